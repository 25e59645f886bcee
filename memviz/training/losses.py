"""Each model's loss on a batch, with its gradients."""

import numpy as np

from memviz.models.arrays import Floats, Gradients, Ints
from memviz.models.matching import MatchingMemN2N
from memviz.models.matching_input import Batch


def cross_entropy(logits: Floats, target: Ints) -> tuple[Floats, Floats]:
    """-log p(answer) for each episode, and its gradient. Logits are [..., batch, answers]."""
    gradient, episodes = logits - logits.max(-1, keepdims=True), np.arange(len(target))
    right = gradient[..., episodes, target]
    total = np.exp(gradient, out=gradient).sum(-1, keepdims=True)
    losses = np.log(total[..., 0]) - right
    gradient /= total
    gradient[..., episodes, target] -= 1
    return losses, gradient


def matching_loss(model: MatchingMemN2N, batch: Batch, focus: float = 0.0) -> tuple[Floats, Gradients]:
    """Cross-entropy on the answer, for each episode.

    `focus` charges for the entropy of each hop's weights, and a little for any weight on a fact, so that a hop settles
    on one fact, or on nothing if it is not needed.
    """
    steps, backward = model.forward(batch)
    logits, respond_backward = model.respond(steps[-1].next_query, batch)
    loss, d_logits = cross_entropy(logits, batch.target)
    d_attention = []
    for step in steps:
        weights = step.reading.weights
        price = -focus * np.log(weights + 1e-12)
        price[:, :-1] += focus / 2
        loss = loss + (weights * price).sum(1)
        d_attention.append(price)  # less a constant, which the softmax's gradient ignores
    return loss, backward({len(steps) - 1: (d_logits, respond_backward)}, d_attention)
