"""G: writing facts to memory, and what to give up when it is full."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from memviz.models.arrays import Floats
from memviz.models.episode import Entry
from memviz.stories.parsed import Parsed
from memviz.stories.tokens import is_chinese

Policy = Literal["append", "subject", "least_used", "least_relevant", "blend"]
ARTICLES = ("the", "a", "an")


class Slots:
    def __init__(self, parsed: Parsed, policy: Policy = "append", capacity: int | None = None) -> None:
        self.parsed, self.policy, self.capacity = parsed, policy, capacity or len(parsed.facts)
        self.slots: list[dict[int, float]] = []  # each fact in a slot -> its share
        self.writes: list[int] = []  # the slot that each fact went to
        self.written = np.zeros(len(parsed.facts), int)  # [slots] the newest fact in each
        self.used = np.zeros(len(parsed.facts))  # [slots] the attention that questions have given it
        self.overflowed = False  # a fact arrived when every slot was taken
        self._subjects: dict[str, int] = {}
        self._bags = _Bags.of(parsed) if policy in ("least_relevant", "blend") else None

    def write(self, fact: int) -> None:
        place = self._subjects.get(self._subject(fact)) if self.policy == "subject" else None
        if place is None:
            self.overflowed |= len(self.slots) == self.capacity
            place = len(self.slots) if len(self.slots) < self.capacity else self._give_up(fact)
        if place == len(self.slots):
            self.slots.append({})
        old, self.slots[place] = self.slots[place], {fact: 1.0}
        if blends := bool(old) and self.policy == "blend":
            # m <- (m + x) / 2. A share too small to matter is let go, which bounds a slot's size.
            self.slots[place] = {older: share / 2 for older, share in old.items() if share > 1e-3} | {fact: 0.5}
        if self.policy == "subject":
            for older in old:
                del self._subjects[self._subject(older)]
            self._subjects[self._subject(fact)] = place
        if self._bags:
            self._bags.put(fact, place, blends)
        self.writes.append(place)
        self.written[place], self.used[place] = fact, 0

    def _subject(self, fact: int) -> str:
        """The first word that is no article. Chinese has no spaces to go by, so there, the first two characters."""
        keys = (word.key for word in self.parsed.facts[fact])
        words = (key for key in keys if key not in ARTICLES and any(map(str.isalnum, key)))
        first = next(words, "")
        return (first + next(words, ""))[:2] if is_chinese(first) else first

    def _give_up(self, fact: int) -> int:
        """H(x) in a full memory: the slot that is worth least, and of equal slots the oldest."""
        worth: Floats = self.used[: self.capacity].round(2)  # all zero, unless questions are counted
        if self._bags:
            worth = self._bags.likeness(fact, self.capacity) * (-1 if self.policy == "blend" else 1)
        least = np.flatnonzero(worth <= worth.min() + 1e-12)
        return int(least[self.written[least].argmin()])

    def entries(self, hidden: frozenset[int]) -> list[Entry]:
        """What a model reads, oldest write first."""
        entries: list[Entry] = []
        for facts in sorted(self.slots, key=max):
            slot = entries[-1].slot + 1 if entries else 0
            shown = [(fact, share) for fact, share in facts.items() if fact not in hidden]
            entries += [Entry(self.parsed.facts[fact], fact, slot, share) for fact, share in shown]
        return entries


@dataclass
class _Bags:
    """Each slot as a bag of words: the sum of the bags of the facts that went into it."""

    counts: csr_array  # [facts, words]
    place: np.ndarray  # [facts] one more than the fact's slot, and 0 while it is in none
    squares: Floats  # [slots] each bag's squared length

    @classmethod
    def of(cls, parsed: Parsed) -> "_Bags":
        columns: dict[str, int] = {}
        cells = [
            (fact, columns.setdefault(word.key, len(columns)))
            for fact, clause in enumerate(parsed.facts)
            for word in clause
            if not word.is_punctuation
        ]
        facts = len(parsed.facts)
        counts = csr_array((np.ones(len(cells)), np.array(cells, int).reshape(-1, 2).T), shape=(facts, len(columns)))
        return cls(counts, np.zeros(facts, int), np.zeros(facts))

    def _own(self, fact: int) -> slice:
        return slice(*self.counts.indptr[fact : fact + 2])

    def _square(self, fact: int) -> float:
        return float((self.counts.data[self._own(fact)] ** 2).sum())

    def _products(self, fact: int) -> Floats:
        """[slots] each bag's dot product with the fact's."""
        bag = np.zeros(self.counts.shape[1])
        bag[self.counts.indices[self._own(fact)]] = self.counts.data[self._own(fact)]
        return np.bincount(self.place, self.counts @ bag)[1:].astype(float)

    def likeness(self, fact: int, slots: int) -> Floats:
        """[slots] the cosine between each bag and the fact's."""
        return self._products(fact) / np.sqrt(np.maximum(self.squares[:slots] * self._square(fact), 1))

    def put(self, fact: int, slot: int, blends: bool) -> None:
        if blends:  # |m + x|² = |m|² + 2 m · x + |x|²
            self.squares[slot] += 2 * self._products(fact)[slot] + self._square(fact)
        else:
            self.place[self.place == slot + 1] = 0
            self.squares[slot] = self._square(fact)
        self.place[fact] = slot + 1
