"""Where each person and thing is, who holds what, and which notes say so."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

Support = tuple[int, ...]


class Stay(NamedTuple):
    places: tuple[str, ...]  # one place; two after "either"; none after leaving
    support: Support
    not_at: str = ""

    @property
    def place(self) -> str:
        return self.places[0] if len(self.places) == 1 else ""


NOWHERE = Stay((), ())


@dataclass
class World:
    stays: dict[str, list[Stay]] = field(default_factory=lambda: defaultdict(list))  # of each person and thing
    holders: dict[str, tuple[str, int]] = field(default_factory=dict)  # thing -> who has it, if anyone, and since when
    handled: dict[str, dict[str, int]] = field(default_factory=lambda: defaultdict(dict))  # person -> thing -> note
    taken: dict[str, int] = field(default_factory=dict)  # thing -> the last note in which someone got it
    gifts: list[tuple[dict[str, str], int]] = field(default_factory=list)

    def now(self, name: str) -> Stay:
        return self.stays[name][-1] if self.stays[name] else NOWHERE

    def holder(self, thing: str) -> str:
        return self.holders.get(thing, ("", 0))[0]

    def carried_by(self, person: str) -> list[str]:
        return [thing for thing in self.holders if self.holder(thing) == person]

    def move(self, person: str, stay: Stay) -> None:
        self.stays[person].append(stay)
        for thing in self.carried_by(person):
            self._follow(thing, person)

    def hand(self, thing: str, person: str, note: int) -> None:
        """To a person, or to nobody."""
        for involved in filter(None, (self.holder(thing), person)):
            self.handled[involved][thing] = note
        self.holders[thing] = person, note
        if person:
            self.taken[thing] = note
            self._follow(thing, person)

    def _follow(self, thing: str, person: str) -> None:
        stay, since = self.now(person), self.holders[thing][1]
        self.stays[thing].append(Stay(stay.places, tuple(dict.fromkeys((since, *stay.support)))))
