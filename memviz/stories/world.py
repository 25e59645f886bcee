"""What is true after some events, and which facts show it. The simulator and the grader share this."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

Roles = Mapping[str, str]  # a frame's roles -> names
EVENTS = ("move", "exit", "take", "carry", "drop", "put", "lie", "give", "chatter")
QUESTIONS = ("where", "before", "who", "is_at", "has")


class Truth(NamedTuple):
    answer: str  # a name, or yes, no, nobody or unknown
    support: tuple[int, ...] = ()  # facts, in reasoning order


UNKNOWN = Truth("unknown")


@dataclass
class World:
    # Each person's and thing's places in order, with the fact that names the place.
    path: defaultdict[str, list[tuple[str, int]]] = field(default_factory=lambda: defaultdict(list))
    holder: dict[str, str] = field(default_factory=dict)  # thing -> person, or "nobody"
    handled: dict[str, int] = field(default_factory=dict)  # thing -> the last fact that took, gave or left it
    places: set[str] = field(default_factory=set)

    def place(self, name: str) -> str:
        return self.path[name][-1][0] if self.path[name] else "unknown"

    def carried_by(self, person: str) -> list[str]:
        return [thing for thing, holder in self.holder.items() if holder == person]

    def happen(self, event: str, roles: Roles, fact: int) -> None:
        who, place = roles.get("who", ""), roles.get("place")
        things = [roles[role] for role in ("thing", "extra") if role in roles]
        if place:
            self.places.add(place)
        for thing in things:
            self.handled[thing] = fact
            self.holder[thing] = {"take": who, "carry": who, "give": roles.get("other", "")}.get(event, "nobody")
        if event in ("put", "lie") and place:
            self.path[things[0]].append((place, fact))
            if event == "lie":
                del self.holder[things[0]]
        elif place or event == "exit":
            arrival = place or "unknown", fact
            for person in (who, roles["fellow"]) if "fellow" in roles else (who,):
                for name in (person, *self.carried_by(person)):
                    self.path[name].append(arrival)
        else:
            # A thing is where its handler is; a gift, where the receiver is, or else the giver.
            handler = roles["other"] if event == "give" and self.path[roles["other"]] else who
            for thing in things:
                self.path[thing] += self.path[handler][-1:] or [("unknown", fact)]

    def answer(self, question: str, roles: Roles) -> Truth:
        if question in ("who", "has"):
            thing = roles["thing"]
            if thing not in self.holder:
                return Truth("unknown", self._about(thing))
            if question == "who":
                return Truth(self.holder[thing], self._about(thing))
            return Truth("yes" if self.holder[thing] == roles["who"] else "no", self._about(thing))
        if question == "before":
            return self._before(roles["it"], roles.get("place") or self.place(roles["it"]))
        if question == "other" or not self.path[roles["it"]]:
            return UNKNOWN
        place, fact = self.path[roles["it"]][-1]
        support = self._about(roles["it"], fact)
        if question == "where" or place == "unknown":
            return Truth(place, support)
        return Truth("yes" if place == roles["place"] else "no", support)

    def _about(self, name: str, *facts: int) -> tuple[int, ...]:
        return tuple(dict.fromkeys((self.handled[name], *facts) if name in self.handled else facts))

    def _before(self, name: str, place: str) -> Truth:
        path = self.path[name]
        arrivals = [i for i, (at, _) in enumerate(path) if at == place and (i == 0 or path[i - 1][0] != place)]
        if not arrivals:
            return Truth("unknown", self._about(name))
        arrival = arrivals[-1]
        if arrival == 0:
            return Truth("unknown", self._about(name, path[0][1]))
        return Truth(path[arrival - 1][0], self._about(name, path[arrival][1], path[arrival - 1][1]))
