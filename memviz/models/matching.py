"""The default model: an end-to-end memory network that takes any name, and stories of any length.

The hops are the paper's (scores u · m_i, a softmax, o = Σ p_i c_i, u + o), with the same weights in every hop, and it
learns from answers alone. These parts are ours:

- Exact match. u, m_i and c_i have a block of coordinates for each name in the story, and one for the sentence as a
  whole (the gist). A mention fills its own name's block, so a name only ever matches itself, seen before or not.
- Relative time, in place of T_A and T_C: see `Timing`.
- A small ReLU layer between hops, in place of H.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from memviz.models.arrays import Floats, Gradients, Parameters, gaussian, sigmoid, softplus
from memviz.models.base import UNSTEERED, Model, Prediction, Steering, Vocabulary, ranked, top_slots
from memviz.models.episode import Episode
from memviz.models.hop import Reading, read, softmax, softmax_gradient
from memviz.models.matching_input import NEW, Batch, Encoded, embed, encode, make_batch
from memviz.models.trace import Candidate, Hop, Term

DIAL_GAIN = 6.0  # time terms must outweigh a strong match, so they need to grow faster than other weights
RIVAL = 3.0  # the score above which a fact starts to count against older ones
TIMELESS = (0, 0, -np.inf)  # the dials at which both time terms vanish

Backward = Callable[[Floats, Parameters], Floats]  # adds to the parameters' gradients, and returns the input's


@dataclass(frozen=True)
class MatchingConfig:
    hops: int = 3
    dim: int = 32  # of each block
    hidden: int = 96
    reach: int = 4  # how many places each side of a name are told apart


def _later(x: Floats) -> Floats:
    """For each slot, the sum over the slots written after it."""
    sums = np.zeros(x.shape, x.dtype)
    np.add.accumulate(x[:, :0:-1], 1, out=sums[:, -2::-1])
    return sums


def _earlier(x: Floats) -> Floats:
    return _later(x[:, ::-1])[:, ::-1]


class Timing(NamedTuple):
    """score = content + order + recency. Neither time term depends on a story's length."""

    dials: Floats  # [batch, 3] a, b and λ, linear in the gist
    order: Floats  # a · (weight the last hop gave to later facts) + b · (weight it gave to this one)
    recency: Floats  # -softplus(λ) · Σ over later facts of softplus(their score - RIVAL)
    rivals: Floats


@dataclass
class _Memory:
    """The memory as one hop sees it. m_i and c_i are never formed: each mention adds to its own block."""

    batch: Batch
    keys: Floats  # [mentions, dim]
    values: Floats
    previous: Floats  # [batch, slots] the last hop's weights
    dials: Floats

    def match(self, query: Floats) -> Floats:
        filled, dials = self.batch.filled, self.dials
        self.sought = query.take(self.batch.row, 0)
        self.products = np.einsum("md,md->m", self.sought, self.keys)
        content = np.bincount(self.batch.cell, self.products, filled.size).reshape(filled.shape).astype(query.dtype)
        order = dials[:, :1] * _later(self.previous) + dials[:, 1:2] * self.previous
        rivals = content + order - RIVAL
        rivals[~filled] = -np.inf
        recency = -softplus(dials[:, 2:]) * _later(softplus(rivals))
        self.timing = Timing(dials, order, recency, rivals)
        scores = np.zeros((len(filled), filled.shape[1] + 1), query.dtype)  # "nothing" comes last, and scores 0
        np.add(rivals + RIVAL, recency, out=scores[:, :-1])
        return scores

    def gather(self, weights: Floats) -> Floats:
        self.taken = weights[:, :-1].take(self.batch.cell)[:, None]
        return self.batch.told @ (self.taken * self.values)

    def gather_gradient(self, d_output: Floats) -> tuple[Floats, Floats]:
        """-> the gradients of the weights and the values."""
        filled, d_mentions = self.batch.filled, d_output[self.batch.row]
        d_weights = np.bincount(self.batch.cell, np.einsum("md,md->m", d_mentions, self.values), filled.size)
        return d_weights.reshape(filled.shape).astype(d_output.dtype), self.taken * d_mentions

    def match_gradient(self, d_scores: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """-> the gradients of the query, the keys, the dials and the last hop's weights."""
        dials, _, _, rivals = self.timing
        d_content = d_scores - softplus(dials[:, 2:]) * _earlier(d_scores) * sigmoid(rivals)
        parts = (d_content * _later(self.previous), d_content * self.previous, -d_scores * _later(softplus(rivals)))
        d_dials = np.stack([part.sum(1) for part in parts], 1)
        d_dials[:, 2] *= sigmoid(dials[:, 2])
        d_previous = dials[:, :1] * _earlier(d_content) + dials[:, 1:2] * d_content
        d_products = d_content.reshape(-1, 1)[self.batch.cell]
        return self.batch.told @ (d_products * self.keys), d_products * self.sought, d_dials, d_previous


class Step(NamedTuple):
    memory: _Memory
    reading: Reading
    next_query: Floats
    update_backward: Backward


class MatchingMemN2N(Model):
    kind = "memn2n-matching"
    Config = MatchingConfig
    config: MatchingConfig

    @property
    def takes_new_words(self) -> bool:
        return True

    def shapes(self) -> dict[str, tuple[int, ...]]:
        dim, hidden = self.config.dim, self.config.hidden
        return {
            "E": (len(self.vocabulary.words) + 2, hidden),
            "L": (3 * self.config.reach + 2, hidden),
            **dict.fromkeys(("A", "B", "C"), (hidden, dim)),
            "M": (hidden, hidden),
            "T": (dim, 3),
            **dict.fromkeys(("H_in", "H_gate"), (dim, 2 * dim)),
            **dict.fromkeys(("H_out", "H_gist"), (2 * dim, dim)),
            "W": (dim, len(self.vocabulary.answers)),
            "W_name": (dim, dim),
        }

    @classmethod
    def untrained(cls, config: MatchingConfig, vocabulary: Vocabulary, rng: np.random.Generator) -> Self:
        model = cls(config, vocabulary, {})
        scales = {"E": 0.3, "L": 1.0, "T": 0.002, "H_out": 0.03, "H_gist": 0.03}
        for name, shape in model.shapes().items():
            model.parameters[name] = gaussian(rng, scales.get(name, 0.6 / shape[-2] ** 0.5), *shape)
        # Hidden unit 0 starts as "this is a name", and makes any name that the query shares count for a little.
        E, L, A, B, C = (model.parameters[name] for name in "ELABC")
        E[:, 0], L[:, 0] = 1, np.arange(len(L)) == config.reach
        A[0, 0], B[0, 0], C[0, 0] = 1.5, 1.5, 0
        return model

    def encode(self, episode: Episode) -> Encoded:
        return encode(episode, self.vocabulary)

    def batch(self, encoded: Sequence[Encoded]) -> Batch:
        return make_batch(encoded, self.vocabulary, self.config.reach)

    def forward(self, batch: Batch, steering: Steering = UNSTEERED) -> tuple[list[Step], Callable[..., Gradients]]:
        A, B, C = (self.parameters[name] for name in "ABC")
        T = DIAL_GAIN * self.parameters["T"]
        hidden, embed_backward = embed(self.parameters, batch)  # I
        asked, told = hidden[: batch.asked.shape[1]], hidden[batch.asked.shape[1] :] * batch.share
        query = batch.asked @ (asked @ B)  # [rows, dim]
        keys, values = told @ A, told @ C
        previous = np.zeros(batch.filled.shape, query.dtype)
        steps = []
        for hop in range(self.config.hops):  # O
            dials = query.take(batch.gist, 0) @ T if steering.time else np.array([TIMELESS], query.dtype)
            memory = _Memory(batch, keys, values, previous, dials)
            reading = read(query, memory, steering.readout(hop))
            steps.append(Step(memory, reading, *self._update(query + reading.output, batch)))
            query, previous = steps[-1].next_query, reading.weights[:, :-1]

        def backward(d_logits: dict[int, tuple[Floats, Backward]], d_attention: Sequence[Floats]) -> Gradients:
            """`d_logits` holds the answers that the loss reads, by hop. `d_attention` is what it asks of the weights."""
            dense = {name: np.zeros_like(value) for name, value in self.parameters.items() if name not in "ELMABC"}
            d_query, d_keys, d_values = np.zeros_like(query), np.zeros_like(keys), np.zeros_like(values)
            d_previous = np.zeros_like(previous)
            for hop, (memory, reading, _, update_backward) in reversed(list(enumerate(steps))):
                if hop in d_logits:
                    d_query += d_logits[hop][1](d_logits[hop][0], dense)
                d_query = update_backward(d_query, dense)
                d_weights, d_taken = memory.gather_gradient(d_query)
                d_weights = np.pad(d_weights + d_previous, ((0, 0), (0, 1))) + d_attention[hop]
                d_sought, d_matched, d_dials, d_previous = memory.match_gradient(
                    softmax_gradient(reading.weights, d_weights)[:, :-1]
                )
                d_keys += d_matched
                d_values += d_taken
                d_query += d_sought
                d_query[batch.gist] += d_dials @ T.T
                dense["T"] += DIAL_GAIN * reading.query[batch.gist].T @ d_dials
            d_asked = batch.asked.T @ d_query
            gradients: Gradients = {**dense, "A": told.T @ d_keys, "B": asked.T @ d_asked, "C": told.T @ d_values}
            embed_backward(np.concatenate([d_asked @ B.T, (d_keys @ A.T + d_values @ C.T) * batch.share]), gradients)
            return gradients

        return steps, backward

    def _update(self, state: Floats, batch: Batch) -> tuple[Floats, Backward]:
        """u + o through a ReLU layer that treats every name alike, is gated by the gist, and reports to it."""
        H_in, H_gate, H_out, H_gist = map(self.parameters.__getitem__, ("H_in", "H_gate", "H_out", "H_gist"))
        active, gate = np.maximum(state @ H_in, 0), sigmoid(state.take(batch.gist, 0) @ H_gate)
        gates = (gate + gate).take(batch.owner, 0)
        gated = active * gates  # [rows, 2 dim], zero for a name that no hop has touched
        pooled = batch.owned @ gated
        updated = state + gated @ H_out
        updated[batch.gist] = updated.take(batch.gist, 0) + pooled @ H_gist

        def backward(d_updated: Floats, gradients: Parameters) -> Floats:
            d_gist = d_updated[batch.gist]
            d_gated = d_updated @ H_out.T + (d_gist @ H_gist.T)[batch.owner]
            d_active = d_gated * gates * (active > 0)
            d_gate = (batch.owned @ (d_gated * active)) * 2 * gate * (1 - gate)
            gradients["H_in"] += state.T @ d_active
            gradients["H_gate"] += state[batch.gist].T @ d_gate
            gradients["H_out"] += gated.T @ d_updated
            gradients["H_gist"] += pooled.T @ d_gist
            d_state = d_updated + d_active @ H_in.T
            d_state[batch.gist] += d_gate @ H_gate.T
            return d_state

        return updated, backward

    def respond(self, query: Floats, batch: Batch) -> tuple[Floats, Backward]:
        """R: W u scores the fixed answers, and each name in the story is scored from its own block."""
        W, W_name = self.parameters["W"], self.parameters["W_name"]
        gist, named = query[batch.gist], batch.column >= 0
        wanted = (gist @ W_name)[batch.owner]
        logits = np.where(batch.candidates, 0, -np.inf).astype(query.dtype)
        logits[:, : W.shape[1]] = gist @ W
        logits[batch.owner[named], batch.column[named]] += np.einsum("rd,rd->r", query, wanted)[named]

        def backward(d_logits: Floats, gradients: Parameters) -> Floats:
            d_fixed, d_names = d_logits[:, : W.shape[1]], (d_logits[batch.owner, batch.column] * named)[:, None]
            d_wanted = batch.owned @ (d_names * query)
            gradients["W"] += gist.T @ d_fixed
            gradients["W_name"] += gist.T @ d_wanted
            d_query = d_names * wanted
            d_query[batch.gist] += d_fixed @ W.T + d_wanted @ W_name.T
            return d_query

        return logits, backward

    def _candidates(self, encoded: Encoded) -> list[str]:
        return list(dict.fromkeys([*self.vocabulary.answers, *encoded.names]))

    def predict(self, episodes: Sequence[Episode]) -> list[Prediction]:
        encoded = [self.encode(episode) for episode in episodes]
        batch = self.batch(encoded)
        steps, _ = self.forward(batch)
        best = self.respond(steps[-1].next_query, batch)[0].argmax(1)
        slots = top_slots([step.reading.weights for step in steps])
        return [Prediction(self._candidates(one)[i], tops) for one, i, tops in zip(encoded, best, slots, strict=True)]

    def explain(self, episode: Episode, steering: Steering = UNSTEERED) -> list[Hop]:
        encoded = self.encode(episode)
        batch, slots = self.batch([encoded]), episode.slots

        def rank(query: Floats) -> tuple[Candidate, ...]:
            return ranked(self._candidates(encoded), softmax(self.respond(query, batch)[0][0]))

        return [
            Hop(
                query=reading.query,
                scores=reading.scores[0, :slots],
                weights=reading.weights[0, :slots],
                nothing_score=0.0,
                nothing_weight=float(reading.weights[0, -1]),
                readout=reading.output,
                next_query=next_query,
                rank=partial(rank, next_query),
                terms=partial(_terms, memory, encoded.names),
            )
            for memory, reading, next_query, _ in self.forward(batch, steering)[0]
        ]

    def word_row(self, word: str) -> tuple[str, tuple[int, ...]]:
        return "E", (self.vocabulary.index.get(word, NEW),)


def _terms(memory: _Memory, names: list[str], slot: int) -> list[Term]:
    mentions = np.flatnonzero(memory.batch.cell == slot)
    rows, products = memory.batch.row[mentions].tolist(), memory.products[mentions].tolist()
    return [
        *(Term("word", names[row - 1], value) for row, value in zip(rows, products, strict=True) if row),
        Term("sentence", "", sum(value for row, value in zip(rows, products, strict=True) if not row)),
        Term("order", "", float(memory.timing.order[0, slot])),
        Term("recency", "", float(memory.timing.recency[0, slot])),
    ]
