"""G: writing facts to memory, and what to give up when it is full."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import hypot
from typing import Literal

from memviz.models.episode import Entry
from memviz.stories.clauses import Clause, Parsed
from memviz.stories.lexicon import Kind

Policy = Literal["append", "subject", "least_used", "least_relevant", "blend"]


@dataclass
class Slot:
    facts: dict[int, float]  # each fact in the slot -> its share
    written: int
    words: Counter[str]
    subject: str
    used: float = 0.0  # the attention that questions have given it


@dataclass
class Slots:
    parsed: Parsed
    policy: Policy = "append"
    capacity: int | None = None
    slots: list[Slot] = field(default_factory=list)
    writes: list[int] = field(default_factory=list)  # the slot that each fact went to

    def write(self, fact: int) -> None:
        words = [word for clause in self.parsed.facts[fact] for word in clause]
        subject = next((word.key for word in words if word.kind is Kind.NOUN), "")
        new = Slot({fact: 1.0}, fact, Counter(word.key for word in words), subject)
        place = self._place_for(new)
        self.writes.append(len(self.slots) if place is None else place)
        if place is None:
            self.slots.append(new)
            return
        if self.policy == "blend":
            # m <- (m + x) / 2. A share too small to matter is let go, which bounds a slot's size.
            old = self.slots[place]
            new.facts = {older: share / 2 for older, share in old.facts.items() if share > 1e-3} | {fact: 0.5}
            new.words += old.words
        self.slots[place] = new

    def _place_for(self, new: Slot) -> int | None:
        """H(x): the slot to write over, or None for the next free one."""
        if self.policy == "subject":
            for place, slot in enumerate(self.slots):
                if slot.subject == new.subject:
                    return place
        if self.capacity is None or len(self.slots) < self.capacity:
            return None
        worth: dict[str, Callable[[Slot], float]] = {
            "least_used": lambda slot: round(slot.used, 2),
            "least_relevant": lambda slot: _likeness(slot.words, new.words),
            "blend": lambda slot: -_likeness(slot.words, new.words),
        }
        value = worth.get(self.policy, lambda slot: 0)
        return min(range(len(self.slots)), key=lambda place: (value(self.slots[place]), self.slots[place].written))

    def entries(self, hidden: frozenset[int]) -> list[Entry]:
        """What a model reads, oldest write first."""
        entries: list[Entry] = []
        for slot in sorted(self.slots, key=lambda slot: slot.written):
            number = entries[-1].slot + 1 if entries else 0
            clauses: list[tuple[Clause, int, float]] = [
                (clause, fact, share)
                for fact, share in slot.facts.items()
                if fact not in hidden
                for clause in self.parsed.facts[fact]
            ]
            apart = len(slot.facts) == 1  # a sentence's clauses keep their order, unless it was blended
            entries += [
                Entry(clause, fact, number + i * apart, share) for i, (clause, fact, share) in enumerate(clauses)
            ]
        return entries


def _likeness(first: Counter[str], second: Counter[str]) -> float:
    """The cosine of two bags of words."""
    shared = sum(count * first[word] for word, count in second.items() if word in first)
    return shared / (hypot(*first.values()) * hypot(*second.values())) if shared else 0.0
