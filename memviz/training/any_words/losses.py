"""What each network is asked to get right, for one example. JAX batches and differentiates these."""

from itertools import permutations

import jax
import jax.numpy as jnp
import numpy as np
import optax

from memviz.models.any_words import segmenter
from memviz.models.any_words.encoder import encode
from memviz.models.any_words.hops import ABSENT, ask, run_hops, store
from memviz.models.any_words.response import respond
from memviz.models.arrays import Floats, Ints, Parameters
from memviz.models.hop import softmax
from memviz.training.any_words.examples import HOPS, NO_LABEL, NOTHING, Example, Stream

MOST_WORDS = 60  # that R sees in training
FACT_WEIGHT = 0.6  # of the loss on labelled facts, beside the answer's
MARGIN = 2.0
OTHER_ORDER = 0.7  # the cost of finding the labelled facts in another order
SPARE_HOP = 0.5  # how much it matters that a hop which is not needed picks "nothing"
QUIET = 0.002  # the cost of a large entry, which keeps words that do not matter out of the vectors
_ORDERS = np.array(list(permutations(range(HOPS))))

Figures = dict[str, Floats]


def _argmax(scores: Floats) -> Floats:
    return jax.nn.one_hot(scores.argmax(), len(scores))


def answering_loss(parameters: Parameters, example: Example, slots: int, hard: bool) -> tuple[Floats, Figures]:
    """The notes are sentences 0 to slots - 1. The question is sentence `slots`, and padding comes after it."""
    words = example.words
    h, asked = encode(parameters, words, slots + 2), words.sentence == slots
    memory = store(parameters, h, words.column, words.sentence, jnp.ones(len(h)), slots)
    query, gist = ask(parameters, h, words.column, asked, columns=len(h))
    hops = run_hops(parameters, memory, query, gist, [_argmax if hard else softmax] * HOPS)
    scores, weights = jnp.stack([hop.scores for hop in hops]), jnp.stack([hop.weights for hop in hops])
    if hard:  # MemNN stops when it first picks "nothing"
        weights = weights * jnp.cumprod(1 - weights[:, -1:], 0)
    attention = jnp.pad(weights[:, :slots], ((0, 0), (0, 2))).T[words.sentence]
    seen, phrases, fixed = respond(parameters, h, words, asked.astype(h.dtype), attention, hops, MOST_WORDS)

    is_answer = example.starts[seen][:, None] & (seen - seen[:, None] == example.length - 1)
    right = jnp.where(
        example.fixed == NO_LABEL, jax.nn.logsumexp(jnp.where(is_answer, phrases, ABSENT)), fixed[example.fixed]
    )
    answer_loss = jnp.logaddexp(jax.nn.logsumexp(phrases), jax.nn.logsumexp(fixed)) - right
    within_reach = right > ABSENT / 10  # otherwise the hops missed the note, and R has nothing to learn

    labelled = example.support[0] != NO_LABEL
    missed = labelled * fact_loss(scores, example.support, hard)
    stored = (words.sentence < slots) & (words.column > 0)
    entries = (jnp.abs(memory.keys) + jnp.abs(memory.values)).sum(-1)
    loudness = 10 * entries.mean(where=stored) + jnp.abs(query[1:]).sum()  # about a note's worth, and the question
    loss = jnp.where(within_reach, answer_loss, 0) + FACT_WEIGHT * missed + QUIET * loudness
    found = (scores.argmax(-1) == example.support[:, None]).any(-1) | (example.support < 0)
    figures = {"answers": right >= jnp.maximum(phrases.max(), fixed.max()) - 1e-4, "facts": found.all()}
    return loss, figures | {"surprise": jnp.where(within_reach, answer_loss, 0), "fact loss": missed}


def fact_loss(scores: Floats, support: Ints, hard: bool) -> Floats:
    """Each labelled fact should win some hop, and "nothing" should win the hops that are left."""
    labelled = scores[:, support]  # [hops, labels]  NOTHING is -1, the last score
    if hard:  # the margin ranking loss, against the best of the wrong notes
        is_label = jax.nn.one_hot(support % scores.shape[1], scores.shape[1], dtype=bool)
        costs = jax.nn.relu(MARGIN + jnp.where(is_label, ABSENT, scores[:, None]).max(-1) - labelled)
    else:
        costs = jax.nn.logsumexp(scores, -1, keepdims=True) - labelled
    costs = costs * jnp.where(support == NOTHING, SPARE_HOP, 1)
    moved = np.arange(HOPS) != _ORDERS
    totals = costs[np.arange(HOPS), _ORDERS].sum(-1) + OTHER_ORDER * moved.any(-1)
    return jnp.where((moved & (support == NOTHING)).any(-1), -ABSENT, totals).min()


def segmenting_loss(parameters: Parameters, example: Stream, sentences: int) -> tuple[Floats, Figures]:
    h, real = encode(parameters, example.words, sentences + 2), example.words.sentence <= sentences
    decisions = jnp.concatenate([segmenter.cuts(parameters, h)[:, None], segmenter.points(parameters, h)], -1)
    labels = jnp.concatenate([example.cuts[:, None], example.points], -1)
    loss = (optax.sigmoid_binary_cross_entropy(decisions, labels) * real[:, None]).sum()

    asking, kind, back = example.references[:, 0], example.references[:, 1], example.references[:, 2:]
    scores = segmenter.referents(parameters, h, example.note, asking, kind).transpose(0, 2, 1)
    place = jnp.minimum(segmenter.REACH - back, segmenter.REACH - 1)
    loss += (optax.softmax_cross_entropy_with_integer_labels(scores, place) * (back > 0)).sum()
    wrong = ((decisions > 0) != labels) & real[:, None]
    names = ((scores.argmax(-1) == place) | (back == 0)).all()
    return loss, {"cuts": ~wrong[:, 0].any(), "pronouns": ~wrong[:, 1:].any(), "names": names}
