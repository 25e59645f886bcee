"""The end-to-end model's memory, for many episodes and many runs at once.

A sentence is a bag with two halves, its words under each of the two position weights, so its vector is `bag @ table`.
Slots are aligned at the newest fact. A column of slots then has one age, and one row of T serves it.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from memviz.models.arrays import Floats, Ints
from memviz.models.episode import Entry, Episode
from memviz.stories.parsed import Clause
from memviz.turns import paced

DENSE_WORDS = 300  # beyond so many words, or so many cells in all, bags stay sparse
DENSE_CELLS = 20_000_000


class Batch(NamedTuple):
    bags: Floats | csr_array  # [sentences, 2 words], one row for each distinct sentence. Row 0 is the empty slot
    facts: Ints  # [batch, slots] rows of `bags`, the newest last
    questions: Ints  # [batch]
    target: Ints

    @classmethod
    def of(
        cls,
        episodes: Sequence[Episode],
        weighted: Callable[[Clause], Iterable[tuple[int, float, float]]],
        index: dict[str, int],
        capacity: int,
    ) -> Self:
        """`weighted` gives each word's row and its two position weights. Only `capacity` slots are kept, if not 0."""
        rows: dict[tuple[tuple[int, float], ...], int] = {}
        cells: list[tuple[int, int, float]] = [(0, 0, 0.0)]

        def row(slot: Sequence[Entry]) -> int:
            key = tuple((id(entry.clause), entry.share) for entry in slot)  # far quicker to hash than the words
            if key not in rows:
                rows[key] = number = len(rows) + 1
                for entry in slot:
                    for word, first, second in weighted(entry.clause):
                        cells.append((number, word, entry.share * first))
                        cells.append((number, len(index) + word, entry.share * second))
            return rows[key]

        width = max(1, *(episode.slots for episode in episodes))
        facts = np.zeros((len(episodes), min(width, capacity or width)), np.int32)
        for slots, episode in zip(facts, episodes, strict=True):
            oldest = episode.slots - len(slots)
            kept = (entry for entry in episode.entries if entry.slot >= oldest)
            slots[max(-oldest, 0) :] = [row(list(slot)) for _, slot in paced(groupby(kept, attrgetter("slot")))]
        questions = np.array([row([Entry(episode.question, 0, 0)]) for episode in episodes])
        sentence, column, value = zip(*cells, strict=True)
        bags = csr_array((np.array(value, np.float32), (sentence, column)), shape=(len(rows) + 1, 2 * len(index)))
        dense = len(index) <= DENSE_WORDS and bags.shape[0] * bags.shape[1] <= DENSE_CELLS
        target = np.array([index.get(episode.answer, 0) for episode in episodes])
        return cls(bags.toarray() if dense else bags, facts, questions, target)

    def take(self, chosen: Ints | slice) -> "Batch":
        """Some of the episodes, without the slots that are empty in all of them."""
        facts = self.facts[chosen]
        return Batch(self.bags, facts[:, facts.any(0).argmax() :], self.questions[chosen], self.target[chosen])


Credit = Callable[[Floats], None]  # given the gradient of a vector, adds what follows to the tables' gradients


class Factored:
    """m = bags @ table, never multiplied out: each product goes through the vocabulary. Best for few words."""

    def __init__(self, bags: Floats, slots: Ints, questions: Ints, E: Floats, ramp: Floats, times: Floats) -> None:
        self.facts, self.questions, self.ramp, self.bag = bags.take(slots, 0), bags[questions], ramp, bags.shape[1]
        self.tables = np.concatenate([E, E * ramp, times], 2)  # [runs, tables, 2 words + slots, dim]
        self.d_tables: dict[int, Floats] = {}  # a table's first credit is its sum so far, which saves a pass

    def _times(self, table: int, amounts: Floats) -> tuple[Floats, Credit]:
        rows = amounts.shape[-1]

        def credit(gradient: Floats) -> None:
            if table in self.d_tables:
                self.d_tables[table][:, :rows] += amounts.mT @ gradient
            else:
                self.d_tables[table] = amounts.mT @ gradient

        return amounts @ self.tables[:, table, :rows], credit

    def question(self) -> tuple[Floats, Credit]:
        """B q, [runs, batch, dim]."""
        return self._times(0, self.questions)

    def dot(self, table: int, vectors: Floats) -> Floats:
        """[runs, batch, dim] -> each slot's dot product with it, [runs, batch, slots]."""
        by_row = vectors @ self.tables[:, table].mT
        products = np.empty((*vectors.shape[:2], self.facts.shape[1]), vectors.dtype)
        np.matmul(self.facts, by_row[..., : self.bag].transpose(1, 2, 0), out=products.transpose(1, 2, 0))
        products += by_row[..., self.bag :]
        return products

    def mix(self, table: int, weights: Floats) -> tuple[Floats, Credit]:
        """[runs, batch, slots] -> the weighted sum of the slots, [runs, batch, dim]."""
        amounts = np.empty((*weights.shape[:2], self.tables.shape[2]), weights.dtype)
        np.matmul(weights.swapaxes(0, 1), self.facts, out=amounts[..., : self.bag].swapaxes(0, 1))
        amounts[..., self.bag :] = weights
        return self._times(table, amounts)

    def gradients(self) -> tuple[Floats, Floats]:
        """Of E and of the slots' times, from all that was credited."""
        (runs, tables, rows, dim), words = self.tables.shape, self.bag // 2
        d_E, d_times = (np.zeros((runs, tables, size, dim), self.tables.dtype) for size in (words, rows - self.bag))
        for table, d in self.d_tables.items():
            np.add(d[:, :words], d[:, words : self.bag] * self.ramp, out=d_E[:, table])
            if d.shape[1] > self.bag:  # a table that only questions use has no times
                d_times[:, table] = d[:, self.bag :]
        return d_E, d_times


class WrittenOut:
    """The same products with every m_i formed, from sparse bags and only the words in use. Best for many words."""

    def __init__(self, bags: csr_array, slots: Ints, questions: Ints, E: Floats, ramp: Floats, times: Floats) -> None:
        self.E, self.ramp, (runs, tables, words, dim) = E, ramp, E.shape
        bags = bags[np.column_stack([slots, questions]).ravel()]  # the question as a last slot
        half, word = np.divmod(bags.indices, words)
        self.used, word = np.unique(word, return_inverse=True)
        self.bags = csr_array((bags.data, 2 * word + half, bags.indptr), shape=(bags.shape[0], 2 * len(self.used)))
        rows = E.take(self.used, 2).transpose(2, 0, 1, 3)
        vectors = self.bags @ np.stack([rows, rows * ramp], 1).reshape(-1, runs * tables * dim)
        self.vectors = vectors.reshape(len(slots), -1, runs, tables, dim).transpose(3, 2, 0, 1, 4).copy()
        self.vectors[..., :-1, :] += times.swapaxes(0, 1)[:, :, None]
        self.d_vectors = np.zeros_like(self.vectors)  # [tables, runs, batch, slots + 1, dim]

    def question(self) -> tuple[Floats, Credit]:
        def credit(gradient: Floats) -> None:
            self.d_vectors[0, :, :, -1] += gradient

        return self.vectors[0, :, :, -1], credit

    def dot(self, table: int, vectors: Floats) -> Floats:
        return (self.vectors[table, :, :, :-1] @ vectors[..., None])[..., 0]

    def mix(self, table: int, weights: Floats) -> tuple[Floats, Credit]:
        def credit(gradient: Floats) -> None:
            self.d_vectors[table, :, :, :-1] += np.einsum("rbs,rbd->rbsd", weights, gradient)

        return (weights[:, :, None] @ self.vectors[table, :, :, :-1])[:, :, 0], credit

    def gradients(self) -> tuple[Floats, Floats]:
        runs, tables, _, dim = self.E.shape
        d_rows = self.bags.T @ self.d_vectors.transpose(2, 3, 1, 0, 4).reshape(-1, runs * tables * dim)
        d_rows, d_E = d_rows.reshape(-1, 2, runs, tables, dim), np.zeros(self.E.shape, self.E.dtype)
        d_E[:, :, self.used] = (d_rows[:, 0] + d_rows[:, 1] * self.ramp).transpose(1, 2, 0, 3)
        return d_E, self.d_vectors.sum(2)[:, :, :-1].swapaxes(0, 1)
