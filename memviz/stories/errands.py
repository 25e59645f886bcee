"""Plain stories in which people move about, and take, drop and give things. Their questions come labelled."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from memviz.stories.story import Question, Story
from memviz.stories.wording import invented_word, wording

Roles = dict[str, str]  # a frame's roles -> names
MOVING_THINGS = {"move": 5, "take": 3, "drop": 2}
WHERE = {"person": 1, "thing": 2}
ATTEMPTS = 1000


class Arrival(NamedTuple):
    place: str
    fact: int


@dataclass
class World:
    """What is true after some events, and which facts show it."""

    at: dict[str, Arrival] = field(default_factory=dict)  # people and things, once the story says where they are
    earlier: dict[str, Arrival] = field(default_factory=dict)  # each person's place before that
    holder: dict[str, str] = field(default_factory=dict)  # thing -> person, or "" once it is dropped
    handled: dict[str, int] = field(default_factory=dict)  # thing -> the last fact that took, dropped or gave it

    def place(self, name: str) -> str | None:
        return self.at[name].place if name in self.at else None

    def carried_by(self, person: str) -> list[str]:
        return [thing for thing, holder in self.holder.items() if holder == person]

    def can_take(self, person: str, thing: str) -> bool:
        return not self.holder.get(thing) and self.place(thing) in (self.place(person), None)

    def happen(self, event: str, roles: Roles, fact: int) -> None:
        who = roles["who"]
        if event == "move":
            if who in self.at:
                self.earlier[who] = self.at[who]
            self.at |= dict.fromkeys((who, *self.carried_by(who)), Arrival(roles["place"], fact))
        elif event != "chatter":
            thing, handler = roles["thing"], roles["other"] if event == "give" else who
            self.holder[thing], self.handled[thing] = handler if event in ("take", "give") else "", fact
            if event == "put":
                self.at[thing] = Arrival(roles["place"], fact)
            elif handler in self.at:
                self.at[thing] = self.at[handler]

    def support(self, name: str) -> tuple[int, ...]:
        """The facts that show where someone or something is, in reasoning order."""
        arrived = self.at[name].fact
        handled = self.handled.get(name, arrived)
        return (arrived,) if handled == arrived else (handled, arrived)


@dataclass(frozen=True)
class Setting:
    language: str = "en"
    facts: int = 8
    questions: int = 1  # at most. The last one ends the story
    people: int = 3
    places: int = 5
    things: int = 2
    events: Mapping[str, float] = field(default_factory=lambda: MOVING_THINGS)  # how often each happens
    asks: Mapping[str, float] = field(default_factory=lambda: WHERE)
    styles: tuple[str, ...] = ("plain",)  # each sentence is in one of these, from the wording's frames
    new_names: bool = False  # invent every person, place and thing


def errand_story(rng: Random, setting: Setting) -> Story:
    for _ in range(ATTEMPTS):
        story = _Teller(rng, setting).story()
        if story.questions and story.questions[-1].position == setting.facts:
            return story
    raise ValueError("these events never answer these questions")


def classroom_story(rng: Random, language: str) -> Story:
    """Short, plainly worded, and with an answer."""
    asks = {"thing": 4, "person": 1, "person_before": 1, "thing_before": 2, "holder": 1, "is_at": 1}
    return errand_story(rng, Setting(language, facts=6, people=2, events={**MOVING_THINGS, "give": 3}, asks=asks))


class _Query(NamedTuple):
    kind: str  # of frame
    roles: Roles
    answer: str
    support: tuple[int, ...] = ()


class _Teller:
    def __init__(self, rng: Random, setting: Setting) -> None:
        self.rng, self.setting, self.wording, self.world = rng, setting, wording(setting.language), World()
        self.stranger, *self.people = self._cast(self.wording.women + self.wording.men, 1 + setting.people)
        self.places = self._cast(self.wording.places, setting.places)
        self.things = self._cast(self.wording.things, setting.things)
        self.new_word = invented_word(rng, setting.language)

    def _cast(self, listed: list[str], count: int) -> list[str]:
        """Listed names, and invented ones when those run out."""
        names = [] if self.setting.new_names else self.rng.sample(listed, min(count, len(listed)))
        invented = [invented_word(self.rng, self.setting.language) for _ in range(count - len(names))]
        return names + [name.title() if listed[0].istitle() else name for name in invented]

    def story(self) -> Story:
        total, facts, questions = self.setting.facts, list[str](), list[Question]()
        positions = sorted(self.rng.randint((total + 1) // 2, total) for _ in range(self.setting.questions - 1))
        for position in [*positions, total]:
            while len(facts) < position:
                event, roles = self._next_event()
                self.world.happen(event, roles, len(facts))
                facts.append(self._write(event, roles))
            if query := self._pick_query():
                questions.append(Question(self._write(query.kind, query.roles), position, query.answer, query.support))
        return Story(tuple(facts), tuple(questions))

    def _write(self, kind: str, roles: Roles) -> str:
        frames = self.wording.frames
        styles = [style for style in self.setting.styles if kind in frames[style]]
        style = self.rng.choice(styles) if styles else next(style for style in frames if kind in frames[style])
        return self.wording.write(
            self.rng.choice(frames[style][kind]), roles | {"word": self.new_word}, self.rng.choice
        )

    def _anyone(self) -> Roles:
        listed = {"who": self.people, "other": self.people, "place": self.places, "thing": self.things}
        return {role: self.rng.choice(names) for role, names in listed.items()}

    def _next_event(self) -> tuple[str, Roles]:
        """One that can happen now. Someone can always move, so the setting's events must include that."""
        rng, world, events = self.rng, self.world, self.setting.events
        while True:
            (event,), who = rng.choices(list(events), list(events.values())), rng.choice(self.people)
            here = world.place(who)
            match event:
                case "move":
                    origin = here or rng.choice(self.places)
                    options = {"place": [place for place in self.places if place != origin], "origin": [origin]}
                case "take":
                    options = {"thing": [thing for thing in self.things if world.can_take(who, thing)]}
                case "drop":
                    options = {"thing": world.carried_by(who) if here or rng.random() < 0.2 else []}
                case "put":
                    options = {"thing": world.carried_by(who), "place": self.places}
                case "give":
                    near = [other for other in self.people if other != who and world.place(other) == here]
                    options = {"thing": world.carried_by(who), "other": near}
                case _:
                    return event, self._anyone()
            if all(options.values()):
                return event, {"who": who} | {role: rng.choice(names) for role, names in options.items()}

    def _pick_query(self) -> _Query | None:
        """One that the story allows, if there is any."""
        asks = dict(self.setting.asks)
        while asks:
            (ask,) = self.rng.choices(list(asks), list(asks.values()))
            if queries := list(self._queries(ask)):
                return self.rng.choice(queries)
            del asks[ask]
        return None

    def _queries(self, ask: str) -> Iterator[_Query]:
        world, answers = self.world, self.wording.answers
        role, names = ("thing", self.things) if ask.startswith("thing") else ("who", self.people)
        placed = {name: world.at[name].place for name in names if name in world.at}
        match ask:
            case "person" | "thing":
                yield from (_Query(ask, {role: name}, place, world.support(name)) for name, place in placed.items())
            case "person_before" | "thing_before":
                for name, place in placed.items():
                    carrier = world.holder.get(name, name)
                    if carrier in world.earlier and world.handled.get(name, -1) < world.at[carrier].fact:
                        before, fact = world.earlier[carrier]
                        yield _Query(ask, {role: name, "place": place}, before, (*world.support(name), fact))
            case "is_at":
                for name, place in placed.items():
                    for asked in (place, self.rng.choice(self.places)):
                        answer = answers["yes" if asked == place else "no"]
                        yield _Query(ask, {role: name, "place": asked}, answer, world.support(name))
            case "holder":
                for thing, holder in world.holder.items():
                    if holder:
                        yield _Query(ask, {"thing": thing}, holder, (world.handled[thing],))
            case "absent":
                for kind, role, names in (
                    ("person", "who", [self.stranger, *self.people]),
                    ("thing", "thing", self.things),
                ):
                    yield from (
                        _Query(kind, {role: name}, answers["unknown"]) for name in names if name not in world.at
                    )
            case "other":  # for teaching a model to decline, whatever the story says
                yield _Query(ask, self._anyone(), answers["unknown"])
