"""The Key-Value Memory Network (Miller et al., 2016), with the paper's window slots.

Each mention of a name is a pair: the key is the rest of its clause, and the value is the name. "John took the ball"
gives "_ took the ball" -> John and "John took _" -> ball. The blocks (see mentions.py) and the time terms are ours.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from memviz.models.arrays import namespace
from memviz.models.base import UNSTEERED, Steering
from memviz.models.episode import Entry, Episode
from memviz.models.family.layers import Array, Weights, softplus
from memviz.models.family.mentions import FLOOR, NEVER, MentionModel, Mentions, by_slot, embed, respond
from memviz.models.hop import softmax
from memviz.models.trace import Hop, Term

RECENCY_THRESHOLD = 3.0  # the score above which a key starts to count against older ones


@dataclass(frozen=True)
class KeyValueConfig:
    hops: int = 2
    dim: int = 16  # of each block
    hidden: int = 32


class Step(NamedTuple):
    query: Array  # [blocks, dim]
    products: Array  # [clauses, places]  what each word adds to the keys that hold it
    centred: Array  # [clauses, places]  what the value's role adds to its key
    order: Array  # [clauses]
    recency: Array  # [clauses]
    scores: Array  # [clauses, places]  of the pair whose value is that word
    weights: Array  # [clauses, places]  what they lack of 1 went to "nothing", which scores 0
    output: Array
    next_query: Array
    logits: Array


def _later(x: Array) -> Array:
    return x.sum() - namespace(x).cumsum(x)


def forward(
    weights: Weights, mentions: Mentions, readouts: Sequence[Callable[[Array], Array]], time: bool = True
) -> list[Step]:
    """One hop for each readout."""
    xp = namespace(mentions.words)
    roles, blocks = embed(weights, mentions)
    query = blocks[0].T @ (roles[0] @ weights["A"])  # q = A Φ_X(x)
    roles, blocks, shares = roles[1:] * mentions.shares[1:, None, None], blocks[1:], mentions.shares[1:]
    vectors, centres, gists = (roles @ weights[name] for name in ("A", "A_centre", "A_gist"))
    is_pair, previous, steps = mentions.blocks[1:] > 0, xp.zeros_like(shares), []
    for hop, choose in enumerate(readouts):
        products = ((blocks @ query) * vectors).sum(axis=-1)
        # q · A Φ_K(k): every word of the clause but the value, which leaves a mark of its role (centre encoding)
        centred = centres @ query[0]
        content = products.sum(axis=1, keepdims=True) - products + centred
        dials = query[0] @ weights["T"][hop]
        order = time * (
            dials[0] * (xp.cumsum(previous) - previous) + dials[1] * previous
        )  # after, or at, the last hop's find
        scores = xp.where(is_pair, content + order[:, None], NEVER)
        rivals = _later(softplus(scores - RECENCY_THRESHOLD).sum(axis=1))  # newer keys that fit too
        recency = time * -softplus(dials[2]) * rivals
        scores = scores + recency[:, None]
        attention = choose(xp.concat([scores.ravel(), xp.zeros(1)]))[:-1].reshape(scores.shape)  # p
        output = xp.einsum("cpb,cpd->bd", blocks, attention[..., None] * vectors)  # o = Σ p A Φ_V(v)
        output = output + ~mentions.named[:, None] * (attention[..., None] * gists).sum(axis=(0, 1))
        next_query = (query + output) @ weights["R"][hop]  # q' = R_j (q + o)
        logits = respond(weights, next_query, mentions.named)
        steps.append(Step(query, products, centred, order, recency, scores, attention, output, next_query, logits))
        query, previous = next_query, attention.sum(axis=1)
    return steps


class Pair(NamedTuple):
    entry: Entry
    place: int  # of the value, in the entry's clause
    weights: tuple[float, ...]  # in each hop


class KeyValue(MentionModel):
    kind = "kv"
    Config = KeyValueConfig
    config: KeyValueConfig

    def shapes(self) -> dict[str, tuple[int, ...]]:
        hops, dim = self.config.hops, self.config.dim
        maps = dict.fromkeys(("A", "A_centre", "A_gist"), (self.config.hidden, dim))
        return super().shapes() | maps | {"T": (hops, dim, 3), "R": (hops, dim, dim)}

    def pairs(self, episode: Episode) -> list[Pair]:
        mentions = self.mentions(episode)[0]
        steps = forward(self.parameters, mentions, [softmax] * self.config.hops)
        return [
            Pair(episode.entries[clause], place - 1, tuple(float(step.weights[clause, place]) for step in steps))
            for clause, place in np.argwhere(mentions.blocks[1:] > 0).tolist()
        ]

    def explain(self, episode: Episode, steering: Steering = UNSTEERED) -> list[Hop]:
        """A slot's weight is the sum over its pairs."""
        mentions, names = self.mentions(episode)
        slots = np.array([entry.slot for entry in episode.entries], int)
        slot_of_pair = slots.repeat(mentions.words.shape[1])
        forced = {hop: np.flatnonzero(np.isin(slot_of_pair, to)).tolist() for hop, to in steering.forced.items()}
        readouts = [replace(steering, forced=forced).readout(hop) for hop in range(self.config.hops)]

        def terms(step: Step, slot: int) -> list[Term]:
            """Of the slot's best pair."""
            clause = int(np.searchsorted(slots, slot))
            value = step.scores[clause].argmax()
            parts = [
                Term("word", names[block - 1], float(step.products[clause, place]))
                for place, block in enumerate(mentions.blocks[clause + 1].tolist())
                if block > 0 and place != value
            ]
            parts += [Term("order", "", float(step.order[clause])), Term("recency", "", float(step.recency[clause]))]
            other_words = step.products[clause, mentions.blocks[clause + 1] <= 0].sum()
            return [*parts, Term("sentence", "", float(other_words + step.centred[clause, value]))]

        hops = []
        for step in forward(self.parameters, mentions, readouts, steering.time):
            clause_scores = np.logaddexp.reduce(step.scores, axis=1)
            clause_scores[clause_scores <= NEVER / 2] = FLOOR
            scores, weights = by_slot(episode, clause_scores, step.weights.sum(axis=1))
            nothing = max(0.0, 1 - float(weights.sum()))
            later = partial(self.ranking, step.logits, names), partial(terms, step)
            hops.append(Hop(step.query, scores, weights, 0.0, nothing, step.output, step.next_query, *later))
        return hops
