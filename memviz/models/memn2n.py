"""End-To-End Memory Networks (Sukhbaatar, Szlam, Weston and Fergus, 2015), as in the paper.

    m_i = Σ_j l_j * A x_ij + T_A(i)      p = softmax(u · m)      u' = u + o, or H u + o
    c_i = Σ_j l_j * C x_ij + T_C(i)      o = Σ p_i c_i           answer = softmax(W u)

One slot with a constant score and no value stands for the authors' empty slots: somewhere to look at nothing.
Every parameter has a leading axis of runs, so that restarts train side by side.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal, NamedTuple, Self

import numpy as np

from memviz.models.arrays import Floats, Gradients, gaussian
from memviz.models.base import UNSTEERED, Model, Prediction, Steering, Vocabulary, ranked, top_slots
from memviz.models.episode import Episode
from memviz.models.hop import Reading, read, softmax
from memviz.models.memn2n_memory import Batch, Factored, WrittenOut
from memviz.models.trace import Hop, Term
from memviz.stories.parsed import Clause

NOTHING = float(np.log(10))


@dataclass(frozen=True)
class MemN2NConfig:
    hops: int = 3
    dim: int = 20
    tying: Literal["adjacent", "layer-wise"] = "adjacent"
    position: bool = True  # position encoding; otherwise a bag of words
    ages: int = 50  # rows of T_A and T_C; older facts share the last. 0 for no temporal encoding
    span: int = 0  # position encoding as in the authors' code, with J fixed at this; 0 for the paper's formula
    capacity: int = 0  # only so many of the latest facts are read; 0 for all


def position_weights(words: int) -> tuple[Floats, Floats]:
    """l_kj = (1 - j/J) - (k/d)(1 - 2j/J) has rank two: l_kj = first[j] + second[j] · k/d."""
    place = np.arange(1, words + 1) / words
    return 1 - place, 2 * place - 1


def centred_weights(words: int, dim: int) -> tuple[Floats, Floats]:
    """The same for the authors' code: l_kj = 1 + 4 (k - (d+1)/2)(j - (J+1)/2) / (d J), which averages 1.

    There J is the same for every sentence, and a fact's age is one more word, in place J.
    """
    second = 4 * (np.arange(1, words + 1) - (words + 1) / 2) / words
    return 1 - second * (dim + 1) / (2 * dim), second


def linear(scores: Floats) -> Floats:
    """Linear start: p_i = u · m_i, with no softmax. An empty slot gets no weight."""
    return np.where(scores > -np.inf, scores, 0)


def quick_softmax(scores: Floats) -> Floats:
    """For training. Reducing short rows is slow, and "nothing" keeps each sum from underflowing, so skip the shift."""
    if not scores.max() < 80:
        return softmax(scores)
    exponentials = np.exp(scores)
    exponentials *= 1 / (exponentials @ np.ones((scores.shape[-1], 1), scores.dtype))
    return exponentials


@dataclass
class _Memory:
    """The memory as one hop sees it: keys from table A, values from table C."""

    slots: Factored | WrittenOut
    A: int
    C: int
    offsets: Floats  # [batch, slots + 1] -inf at an empty slot, then the score of "nothing"

    def match(self, query: Floats) -> Floats:
        scores = self.slots.dot(self.A, query)
        scores += self.offsets
        return scores

    def gather(self, weights: Floats) -> Floats:
        output, self.credit_values = self.slots.mix(self.C, weights)
        return output


class Pass(NamedTuple):
    hops: list[tuple[_Memory, Reading]]
    queries: list[Floats]  # u after each hop
    times: Floats  # [runs, tables, slots + 1, dim] each slot's row of T
    logits: Floats  # [runs, batch, words]
    backward: Callable[[Floats], Gradients]


class MemN2N(Model):
    kind = "memn2n"
    Config = MemN2NConfig
    config: MemN2NConfig

    @property
    def uses_time(self) -> bool:
        return self.config.ages > 0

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

    def run(self, number: int) -> Self:
        """One of the runs, as a model of its own."""
        own = {name: value[number : number + 1].copy() for name, value in self.parameters.items()}
        return type(self)(self.config, self.vocabulary, own)

    # I

    def _places(self, words: int) -> tuple[Floats, Floats]:
        if not self.config.position:
            return np.ones(words), np.zeros(words)
        if self.config.span:
            return centred_weights(max(self.config.span, words), self.config.dim)
        return position_weights(words)

    def _weighted(self, clause: Clause) -> list[tuple[int, float, float]]:
        """Each known word's row, and its two position weights. The paper's model has no vector for a new word."""
        index, (first, second) = self.vocabulary.index, self._places(len(clause))
        return [
            (index[word.key], a, b)
            for word, a, b in zip(clause, first.tolist(), second.tolist(), strict=False)
            if word.key in index
        ]

    def _ramp(self) -> Floats:
        return np.arange(1, self.config.dim + 1, dtype=self.parameters["E"].dtype) / self.config.dim

    @cached_property
    def _time_weights(self) -> Floats | float:
        if not self.config.span:
            return 1.0
        first, second = self._places(1)
        return float(first[-1]) + float(second[-1]) * self._ramp()

    def batch(self, episodes: Sequence[Episode]) -> Batch:
        return Batch.of(episodes, self._weighted, self.vocabulary.index, self.config.capacity)

    def forward(self, batch: Batch, steering: Steering = UNSTEERED) -> Pass:
        E, T, H = self.parameters["E"], self.parameters["T"], self.parameters.get("H")
        width, rows = batch.facts.shape[1], np.zeros((len(batch.facts), batch.facts.shape[1] + 1), np.intp)
        rows[:, :-1] = batch.facts  # "nothing" is one more slot, with an empty bag and no time
        offsets = np.where(rows, 0, -np.inf).astype(E.dtype)
        offsets[:, -1] = NOTHING
        times, aged = np.zeros((*E.shape[:2], width + 1, E.shape[3]), E.dtype), min(width, T.shape[2] * steering.time)
        if aged:
            times[:, :, :-1] = T.take(np.arange(width)[::-1], 2, mode="clip") * self._time_weights
        form = Factored if isinstance(batch.bags, np.ndarray) else WrittenOut
        slots = form(batch.bags, rows, batch.questions, E, self._ramp(), times)

        query, credit_question = slots.question()  # [runs, batch, dim]  u = B q
        hops, queries = [], list[Floats]()
        for hop in range(self.config.hops):  # O
            memory = _Memory(slots, hop, hop + 1, offsets) if H is None else _Memory(slots, 1, 2, offsets)
            reading = read(query, memory, steering.readout(hop))
            query = (query if H is None else query @ H) + reading.output
            hops.append((memory, reading))
            queries.append(query)
        logits = query @ E[:, -1].mT  # R

        def backward(d_logits: Floats) -> Gradients:
            d_query, d_H = d_logits @ E[:, -1], []
            for memory, reading in reversed(hops):
                memory.credit_values(d_query)
                d_scores = slots.dot(memory.C, d_query)  # so far, the weights' gradient
                if steering.choose is linear:
                    d_scores *= rows > 0
                else:  # the softmax's gradient, in which Σ p_i (c_i · ∂o) is o · ∂o
                    d_scores -= np.vecdot(reading.output, d_query)[..., None]
                    d_scores *= reading.weights
                d_sought, credit_keys = slots.mix(memory.A, d_scores)
                credit_keys(reading.query)
                if H is not None:
                    d_H.append(reading.query.mT @ d_query)
                    d_query = d_query @ H.mT
                d_query = d_query + d_sought
            credit_question(d_query)
            (d_E, d_times), d_T = slots.gradients(), np.zeros(T.shape, T.dtype)
            d_E[:, -1] += d_logits.mT @ query
            if aged:
                by_age = d_times[:, :, width - 1 :: -1] * self._time_weights
                d_T[:, :, :aged] = by_age[:, :, :aged]
                d_T[:, :, aged - 1] += by_age[:, :, aged:].sum(2)
            return {"E": d_E, "T": d_T} | ({} if H is None else {"H": np.sum(d_H, 0)})

        return Pass(hops, queries, times, logits, backward)

    def predict(self, episodes: Sequence[Episode]) -> list[Prediction]:
        batch = self.batch(episodes)
        run, width = self.forward(batch), batch.facts.shape[1]
        tops = top_slots([reading.weights[0] for _, reading in run.hops])
        return [
            Prediction(self.vocabulary.words[best], [slot + episode.slots - width for slot in slots])
            for episode, best, slots in zip(episodes, run.logits[0].argmax(1), tops, strict=True)
        ]

    def explain(self, episode: Episode, steering: Steering = UNSTEERED) -> list[Hop]:
        batch, W = self.batch([episode]), self.parameters["E"][0, -1]
        held = min(episode.slots, batch.facts.shape[1])
        lost = episode.slots - held  # the facts beyond the memory's capacity
        forced = {hop: [slot - lost for slot in slots] for hop, slots in steering.forced.items() if max(slots) >= lost}
        run = self.forward(batch, replace(steering, forced=forced))
        return [
            Hop(
                query=reading.query[0, 0],
                scores=np.concatenate([np.full(lost, -np.inf, W.dtype), reading.scores[0, 0, :held]]),
                weights=np.concatenate([np.zeros(lost, W.dtype), reading.weights[0, 0, :held]]),
                nothing_score=NOTHING,
                nothing_weight=float(reading.weights[0, 0, -1]),
                readout=reading.output[0, 0],
                next_query=query[0, 0],
                rank=partial(ranked, self.vocabulary.words, softmax(W @ query[0, 0])),
                terms=partial(self._terms, episode, memory.A, run.times[0, memory.A, :-1], reading.query[0, 0]),
            )
            for (memory, reading), query in zip(run.hops, run.queries, strict=True)
        ]

    def _terms(self, episode: Episode, table: int, times: Floats, query: Floats, slot: int) -> list[Term]:
        A, ramp = self.parameters["E"][0, table], self._ramp()
        if episode.slots - slot > len(times):
            return []
        parts: dict[str, float] = {}
        for entry in episode.entries:
            for row, first, second in self._weighted(entry.clause) if entry.slot == slot else ():
                word = self.vocabulary.words[row]
                parts[word] = parts.get(word, 0) + entry.share * float((first + second * ramp) * A[row] @ query)
        age = Term("age", "", float(times[slot - episode.slots] @ query))
        return [*(Term("word", word, value) for word, value in parts.items()), age]

    def word_row(self, word: str) -> tuple[str, tuple[int, ...]] | None:
        return ("E", (0, 0, self.vocabulary.index[word])) if word in self.vocabulary.index else None
