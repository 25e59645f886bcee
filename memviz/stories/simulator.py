"""A small world that writes stories, with the answers and the facts that support them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from random import Random

from memviz.stories.lexicon import FIELD, lexicon
from memviz.stories.story import Question, Story
from memviz.stories.world import Roles, Truth, World
from memviz.stories.writer import Writer, invented_word

ALL_EVENTS = {
    "move": 10,
    "take": 4.5,
    "drop": 4,
    "give": 2,
    "put": 1,
    "lie": 0.5,
    "carry": 1,
    "exit": 0.3,
    "chatter": 2,
}
SIMPLE_EVENTS = {"move": 5, "take": 3, "drop": 2}
ALL_QUESTIONS = {
    "person": 2,
    "thing": 6,
    "before": 2.5,
    "who": 1.2,
    "is_at": 2,
    "has": 0.6,
    "absent": 0.7,
    "other": 1.5,
}


@dataclass(frozen=True)
class Setting:
    language: str = "en"
    facts: int = 8
    questions: int = 1  # the last one ends the story
    people: int = 3
    places: int = 5
    things: int = 2
    events: Mapping[str, float] = field(default_factory=lambda: ALL_EVENTS)  # how often each happens
    asks: Mapping[str, float] = field(default_factory=lambda: ALL_QUESTIONS)
    new_words: float = 0.0  # the share of names, places and things that are invented
    variety: float = 1.0  # 0 keeps to the first few frames and verbs of each kind
    held_out: bool = False  # use the frames that training never sees, where there are any


def simulate(rng: Random, setting: Setting) -> Story:
    return _Telling(rng, setting).story()


def classroom_story(rng: Random, language: str, facts: int = 6) -> Story:
    """Short, plainly worded, and with an answer."""
    events, asks = {**SIMPLE_EVENTS, "give": 1}, {"thing": 4, "person": 1, "before": 2, "who": 1, "is_at": 1}
    return simulate(rng, Setting(language, facts, people=2, events=events, asks=asks, variety=0))


@cache
def _roles_in(frame: str) -> list[str]:
    return [name for name, _ in FIELD.findall(frame)]


class _Telling:
    def __init__(self, rng: Random, setting: Setting) -> None:
        self.rng, self.setting, self.wording = rng, setting, lexicon(setting.language)
        varied = [rng.random() < chance * setting.variety for chance in (0.15, 0.25)]
        self.writer = Writer(rng, self.wording, setting.variety, articles=not varied[0], present=varied[1])
        self.world = World()
        nouns = self.wording.nouns
        self.used: set[str] = set()
        self.people = self._cast([n for n in nouns["women"] + nouns["men"] if not n.islower()], setting.people, True)
        self.places = self._cast(nouns["places"], setting.places)
        self.things = self._cast(nouns["things"], setting.things)
        self.spots = self._cast(nouns["spots"], 2)
        self.pronoun = {
            name: "she" if name in nouns["women"] else "he" if name in nouns["men"] else rng.choice(("he", "she"))
            for name in self.people
        }
        self.facts: list[str] = []
        self.subject = ""
        self.carrier: dict[str, str] = {}  # who last had each thing

    def _cast(self, listed: list[str], count: int, people: bool = False) -> list[str]:
        spare = [name for name in listed if name not in self.used]
        self.rng.shuffle(spare)
        names = [
            spare.pop() if spare and self.rng.random() >= self.setting.new_words else self._invent(people)
            for _ in range(count)
        ]
        self.used.update(names)
        return names

    def _invent(self, person: bool = False) -> str:
        name = invented_word(self.rng, self.setting.language)
        if self.setting.language == "en" and self.rng.random() < 0.1 * self.setting.variety:
            name += " " + invented_word(self.rng, "en")
        return name.title() if person else name

    def _pick(self, weights: Mapping[str, float]) -> str:
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def _frame(self, kind: str) -> str:
        frames = self.wording.frames[kind]
        if self.setting.held_out:
            return self.rng.choice(self.wording.held_out.get(kind, frames))
        return self.rng.choice(
            frames if self.rng.random() < self.setting.variety else frames[: 4 if kind == "move" else 2]
        )

    def _trimmed(self, frame: str, event: str) -> str:
        if self.setting.held_out or "{any}" in frame or self.rng.random() >= 0.2 * self.setting.variety:
            return frame
        side = self.rng.choice(("before", "after"))
        trimming = self.rng.choice(self.wording.trimmings[side])
        longer = trimming + frame if side == "before" else frame + trimming
        return frame if longer in self.wording.held_out.get(event, ()) else longer

    def _anything(self) -> str:
        invented = self.rng.random() < self.setting.new_words
        return self._invent() if invented else self.rng.choice(self.wording.nouns["other"])

    def story(self) -> Story:
        total = self.setting.facts
        positions = sorted(self.rng.randint((total + 1) // 2, total) for _ in range(self.setting.questions - 1))
        questions = []
        for position in [*positions, total]:
            while len(self.facts) < position:
                self._tell(self._pick(self.setting.events))
            questions.append(self._ask())
        return Story(tuple(self.facts), tuple(questions))

    def _tell(self, event: str) -> None:
        frame = self._trimmed(self._frame(event), event)
        roles = self._act(event, _roles_in(frame))
        if roles is None:
            return
        self.world.happen(event, roles, len(self.facts))
        self.carrier |= {
            roles[role]: roles.get("other", roles.get("who", "")) for role in ("thing", "extra") if role in roles
        }
        written = dict(roles)
        who = roles.get("who", "") if frame.startswith("{who}") and "fellow" not in roles else ""
        if who and who == self.subject and self.rng.random() < 0.4 * self.setting.variety:
            written["who"] = self.wording.pronouns[self.pronoun[who]][0]
        elif "{who} {go} to" in frame and self.rng.random() < 0.1 * self.setting.new_words * self.setting.variety:
            frame = frame.replace("{go}", invented_word(self.rng, "en") + "ed")
        elif "{who} {go} 了" in frame and self.rng.random() < 0.1 * self.setting.new_words * self.setting.variety:
            frame = frame.replace("{go}", invented_word(self.rng, "zh")[0] + self.rng.choice("到进回"))
        self.subject = who
        self.facts.append(self.writer.sentence(self.writer.clause(frame, written), event))

    def _act(self, event: str, needed: list[str]) -> Roles | None:
        """Cast the roles so that the event makes sense, or None if it cannot happen now."""
        rng, world = self.rng, self.world
        who = self.subject if self.subject and rng.random() < 0.25 else rng.choice(self.people)
        here = world.place(who)
        others = [person for person in self.people if person != who]
        near = [person for person in others if world.place(person) == here or not world.path[person]]
        free = [
            thing
            for thing in self.things
            if world.holder.get(thing, "nobody") == "nobody"
            and (world.place(thing) in (here, "unknown", *self.spots) or rng.random() < 0.2)
        ]
        thing = _one(rng, world.carried_by(who) if event in ("drop", "put", "give") else free)
        if event in ("drop", "put") and not world.path[who] and rng.random() < 0.8:
            return None
        options = {
            "who": [who],
            "thing": [thing] if thing else [],
            "extra": [other for other in free if other != thing],
            "fellow": others,
            "giver": others,
            "other": near if rng.random() < 0.8 else others,
            "place": [place for place in self.places if place != here or rng.random() < 0.2],
            "origin": [here] if here != "unknown" and event != "chatter" else self.places,
            "spot": self.spots,
            "seen": self.things,
        }
        if event in ("put", "lie"):
            options["place"] = [*self.spots, rng.choice(self.places) if here == "unknown" else here]
        if event == "exit" and here not in self.wording.nouns["places"]:
            return None  # "left the zofa" could as well mean a thing
        roles = {name: _one(rng, options[name]) for name in needed if name in options}
        return roles | {"any": self._anything()} if all(roles.values()) else None

    def _ask(self) -> Question:
        for attempt in range(50):
            kind, roles = self._wonder(self._pick(self.setting.asks))
            frame = self._frame(kind)
            truth = self.world.answer(kind, {name: roles[name] for name in _roles_in(frame) if name in roles})
            wanted = truth.answer != "unknown" or kind == "other" or "absent" in roles
            if (wanted or (attempt < 9 and "absent" in self.setting.asks and self.rng.random() < 0.1)) and self._fair(
                kind, roles["it"], truth
            ):
                break
        text = self.writer.sentence(self.writer.clause(frame, roles), kind)
        return Question(text, len(self.facts), self.wording.answers.get(truth.answer, truth.answer), truth.support)

    def _wonder(self, ask: str) -> tuple[str, Roles]:
        rng, world = self.rng, self.world
        person, thing = rng.choice(self.people), rng.choice(self.things)
        ask, _, about = ask.partition(" ")  # "before thing" asks only about things
        it = {"person": person, "thing": thing}.get(about or ask) or rng.choice((person, thing))
        roles = {"who": person, "thing": thing, "it": it, "place": rng.choice(self.places), "any": self._anything()}
        if ask == "absent":
            absent = rng.choice((self._anything(), roles["place"], *self._cast(self.wording.nouns["things"], 1)))
            return rng.choice(("where", "where", "who", "is_at")), roles | {
                "it": absent,
                "thing": absent,
                "absent": absent,
            }
        visited = [place for place, _ in world.path[it] if place != "unknown"]
        if visited and (ask == "before" or (ask == "is_at" and rng.random() < 0.7)):
            roles["place"] = rng.choice(visited[-6:] if ask == "before" else visited[-3:] + visited[-1:])
        if ask == "has" and world.holder.get(thing, "nobody") != "nobody" and rng.random() < 0.5:
            roles["who"] = world.holder[thing]
        return "where" if ask in ("person", "thing") else ask, roles

    def _fair(self, kind: str, name: str, truth: Truth) -> bool:
        """Three hops can follow a thing back along its last carrier's path, but not through several hands."""
        if kind != "before" or name not in self.carrier:
            return True
        steps = {fact for _, fact in self.world.path[self.carrier[name]]}
        return (len(truth.support) == 3 or truth.answer == "unknown") and steps.issuperset(truth.support[1:])


def _one(rng: Random, options: list[str]) -> str:
    return rng.choice(options) if options else ""
