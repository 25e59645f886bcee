"""End-To-End Memory Networks (Sukhbaatar, Szlam, Weston and Fergus, 2015), as in the paper.

    m_i = Σ_j l_j * A x_ij + T_A(i)      p = softmax(u · m)      u' = u + o, or H u + o
    c_i = Σ_j l_j * C x_ij + T_C(i)      o = Σ p_i c_i           answer = softmax(W u)

One slot with a constant score and no value stands for the authors' empty slots: somewhere to look at nothing.
Every parameter has a leading axis of runs, so that restarts train side by side.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple, Self

import numpy as np

from memviz.models.arrays import Bools, Floats, Gradients, Ints, gaussian
from memviz.models.base import UNSTEERED, Model, Prediction, Steering, Vocabulary, ranked, top_slots
from memviz.models.episode import Episode
from memviz.models.hop import Reading, read, softmax, softmax_gradient
from memviz.models.trace import Hop, Term
from memviz.stories.clauses import Clause

NOTHING = float(np.log(10))


@dataclass(frozen=True)
class MemN2NConfig:
    hops: int = 3
    dim: int = 20
    tying: Literal["adjacent", "layer-wise"] = "adjacent"
    position: bool = True  # position encoding, by the paper's formula; otherwise a bag of words
    ages: int = 50  # rows of T_A and T_C; older facts share the last. 0 for no temporal encoding


def position_weights(words: int) -> tuple[Floats, Floats]:
    """l_kj = (1 - j/J) - (k/d)(1 - 2j/J) has rank two: l_kj = first[j] + second[j] · k/d."""
    place = np.arange(1, words + 1) / words
    return 1 - place, 2 * place - 1


class Batch(NamedTuple):
    """A bag has three parts: words weighted by `first`, words weighted by `second`, and the fact's age, one-hot."""

    facts: Floats  # [batch, slots, 2 words + ages]
    filled: Bools  # [batch, slots]
    questions: Floats  # [batch, 2 words + ages]
    target: Ints


@dataclass
class Factored:
    """m = bags @ keys and c = bags @ values, never multiplied out: each product goes through the vocabulary."""

    batch: Batch
    keys: Floats  # [runs, 2 words + ages, dim]
    values: Floats

    def spread(self, vectors: Floats, table: Floats) -> Floats:
        """[runs, batch, dim] -> each slot's dot product with it, [runs, batch, slots]."""
        return ((vectors @ table.mT).swapaxes(0, 1) @ self.batch.facts.mT).swapaxes(0, 1)

    def pool(self, weights: Floats) -> Floats:
        """[runs, batch, slots] -> the weighted sum of the bags."""
        return (weights.swapaxes(0, 1) @ self.batch.facts).swapaxes(0, 1)

    def match(self, query: Floats) -> Floats:
        scores = np.where(self.batch.filled, self.spread(query, self.keys), -np.inf)
        return np.concatenate([scores, np.full((*scores.shape[:2], 1), NOTHING, scores.dtype)], -1)

    def gather(self, weights: Floats) -> Floats:
        self.pooled = self.pool(weights[..., :-1])
        return self.pooled @ self.values


class Pass(NamedTuple):
    hops: list[tuple[Factored, Reading]]
    queries: list[Floats]  # u after each hop
    logits: Floats  # [runs, batch, words]
    backward: Callable[[Floats], Gradients]


class MemN2N(Model):
    kind = "memn2n"
    Config = MemN2NConfig
    config: MemN2NConfig

    def shapes(self, runs: int = 1) -> dict[str, tuple[int, ...]]:
        """E stacks the embeddings: A¹ = B, C¹ = A², ..., Cᴷ = Wᵀ if adjacent; B, A, C, Wᵀ if layer-wise."""
        adjacent, dim = self.config.tying == "adjacent", self.config.dim
        tables = self.config.hops + 1 if adjacent else 4
        shapes: dict[str, tuple[int, ...]] = {
            "E": (runs, tables, len(self.vocabulary.words), dim),
            "T": (runs, tables, self.config.ages, dim),
        }
        return shapes if adjacent else shapes | {"H": (runs, dim, dim)}

    @classmethod
    def untrained(cls, config: MemN2NConfig, vocabulary: Vocabulary, rng: np.random.Generator, runs: int = 1) -> Self:
        model = cls(config, vocabulary, {})
        model.parameters = {name: gaussian(rng, 0.1, *shape) for name, shape in model.shapes(runs).items()}
        return model

    # I

    def _weighted(self, clause: Clause) -> list[tuple[int, float, float]]:
        """Each known word's row, and its two position weights. The paper's model has no vector for a new word."""
        index, size = self.vocabulary.index, len(clause)
        first, second = position_weights(size) if self.config.position else (np.ones(size), np.zeros(size))
        return [
            (index[word.key], a, b)
            for word, a, b in zip(clause, first.tolist(), second.tolist(), strict=True)
            if word.key in index
        ]

    def batch(self, episodes: Sequence[Episode], time: bool = True) -> Batch:
        words, ages = len(self.vocabulary.words), self.config.ages
        slots = np.array([episode.slots for episode in episodes])
        bags = np.zeros((len(episodes), max(slots.max(), 1) + 1, 2 * words + ages), np.float32)  # the question last
        for rows, episode in zip(bags, episodes, strict=True):
            for clause, _, slot, share in [*episode.entries, (episode.question, 0, -1, 1.0)]:
                for word, first, second in self._weighted(clause):
                    rows[slot, word] += share * first
                    rows[slot, words + word] += share * second
            if ages and time:
                written = np.arange(episode.slots)
                rows[written, 2 * words + np.minimum(written[::-1], ages - 1)] = 1
        target = np.array([self.vocabulary.index.get(episode.answer, 0) for episode in episodes])
        return Batch(bags[:, :-1], np.arange(bags.shape[1] - 1) < slots[:, None], bags[:, -1], target)

    def forward(self, batch: Batch, steering: Steering = UNSTEERED) -> Pass:
        E, H, words = self.parameters["E"], self.parameters.get("H"), len(self.vocabulary.words)
        ramp = np.arange(1, self.config.dim + 1, dtype=E.dtype) / self.config.dim
        tables = np.concatenate([E, E * ramp, self.parameters["T"]], 2)  # what each column of a bag stands for
        tied = [(hop, hop + 1) if H is None else (1, 2) for hop in range(self.config.hops)]  # A and C, by hop

        query = batch.questions @ tables[:, 0]  # [runs, batch, dim]  u = B q
        hops, queries = [], []
        for hop, (A, C) in enumerate(tied):  # O
            memory = Factored(batch, tables[:, A], tables[:, C])
            reading = read(query, memory, steering.readout(hop))
            query = (query if H is None else query @ H) + reading.output
            hops.append((memory, reading))
            queries.append(query)
        logits = query @ E[:, -1].mT  # R

        def backward(d_logits: Floats) -> Gradients:
            d_tables, gradients = np.zeros_like(tables), {} if H is None else {"H": np.zeros_like(H)}
            d_tables[:, -1, :words] = d_logits.mT @ query
            d_query = d_logits @ E[:, -1]
            for (A, C), (memory, reading) in zip(tied[::-1], hops[::-1], strict=True):
                d_tables[:, C] += memory.pooled.mT @ d_query
                d_scores = softmax_gradient(reading.weights[..., :-1], memory.spread(d_query, memory.values))
                d_pooled = memory.pool(d_scores)
                d_tables[:, A] += d_pooled.mT @ reading.query
                if H is not None:
                    gradients["H"] += reading.query.mT @ d_query
                    d_query = d_query @ H.mT
                d_query = d_query + d_pooled @ memory.keys
            d_tables[:, 0] += batch.questions.T @ d_query
            d_first, d_second, d_T = np.split(d_tables, [words, 2 * words], 2)
            return {**gradients, "E": d_first + d_second * ramp, "T": d_T}

        return Pass(hops, queries, logits, backward)

    def predict(self, episodes: Sequence[Episode]) -> list[Prediction]:
        run = self.forward(self.batch(episodes))
        slots = top_slots([reading.weights[0] for _, reading in run.hops])
        return [
            Prediction(self.vocabulary.words[i], tops) for i, tops in zip(run.logits[0].argmax(1), slots, strict=True)
        ]

    def explain(self, episode: Episode, steering: Steering = UNSTEERED) -> list[Hop]:
        run, W = self.forward(self.batch([episode], steering.time), steering), self.parameters["E"][0, -1]
        return [
            Hop(
                query=reading.query[0, 0],
                scores=reading.scores[0, 0, : episode.slots],
                weights=reading.weights[0, 0, : episode.slots],
                nothing_score=NOTHING,
                nothing_weight=float(reading.weights[0, 0, -1]),
                readout=reading.output[0, 0],
                next_query=query[0, 0],
                ranking=ranked(self.vocabulary.words, softmax(W @ query[0, 0])),
                terms=partial(self._terms, episode, memory, reading.query[0, 0]),
            )
            for (memory, reading), query in zip(run.hops, run.queries, strict=True)
        ]

    def _terms(self, episode: Episode, memory: Factored, query: Floats, slot: int) -> list[Term]:
        names, size = self.vocabulary.words, len(self.vocabulary.words)
        products = memory.batch.facts[0, slot] * (memory.keys[0] @ query)
        rows = (row for entry in episode.entries if entry.slot == slot for row, _, _ in self._weighted(entry.clause))
        words = [Term("word", names[row], float(products[row] + products[size + row])) for row in dict.fromkeys(rows)]
        return [*words, Term("age", "", float(products[2 * size :].sum()))]

    def word_row(self, word: str) -> tuple[str, tuple[int, ...]] | None:
        return ("E", (0, 0, self.vocabulary.index[word])) if word in self.vocabulary.index else None
