"""The true answer to a typed story, where the simulator's frames cover every sentence. It never answers for a model."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from memviz.stories.clauses import Clause, Parsed, parse
from memviz.stories.lexicon import FIELD, Lexicon, is_chinese, lexicon, nouns_of
from memviz.stories.story import Question, Story
from memviz.stories.world import EVENTS, QUESTIONS, World
from memviz.turns import paced

Shape = tuple[str, ...]  # a clause's words, with "" for each name


LONGEST = 16  # words; no frame is longer
MAX_WORK = 5_000_000  # events times things, since each move takes along whatever is carried


@dataclass(frozen=True)
class Verdict:
    answer: str | None  # None where the simulator cannot tell
    support: tuple[int, ...] = ()
    unclear_fact: int | None = None  # the first that it could not follow
    question: str = ""  # its kind, or "" for one that the simulator never asks


def grade(story: Story, parsed: Parsed | None = None) -> Verdict:
    """The verdict on the story's last question."""
    parsed, world = parsed or parse(story), World()
    unclear = _follow(parsed, world)
    kind, roles = _meaning(parsed.questions[-1], world, QUESTIONS)
    if unclear is not None or not kind:
        return Verdict(None, (), unclear, kind)
    truth = world.answer(kind, roles)
    answers = lexicon("zh" if is_chinese(story.questions[-1].text) else "en").answers
    return Verdict(answers.get(truth.answer, truth.answer), truth.support, question=kind)


def _follow(parsed: Parsed, world: World) -> int | None:
    """Make the facts happen, up to the first that is unclear, which is returned."""
    told = ((fact, clause) for fact, clauses in enumerate(parsed.facts) for clause in clauses)
    for events, (fact, clause) in enumerate(paced(told)):
        event, roles = _meaning(clause, world, EVENTS)
        if not event or events * len(world.holder) > MAX_WORK:
            return fact
        if event != "chatter":
            world.happen(event, roles, fact)
    return None


def _shape(clause: Clause) -> Shape:
    return tuple("" if word.kind == "noun" else word.key for word in clause)


def _meaning(clause: Clause, world: World, kinds: tuple[str, ...]) -> tuple[str, dict[str, str]]:
    if len(clause) > LONGEST:
        return "", {}
    names = [word.key for word in clause if word.kind == "noun"]
    language = "zh" if any(is_chinese(word.key) for word in clause) else "en"
    readings = [
        (kind, dict(zip(roles, names, strict=True)))
        for kind, roles in _readings(language, _shape(clause))
        if kind in kinds
    ]
    if len(readings) < 2:
        return readings[0] if readings else ("", {})
    # "left the kitchen" and "left the milk" have one shape: what the story knows of the names decides.
    places = nouns_of("places", "spots"), world.places
    known: dict[str, tuple[Container[str], ...]] = {
        "place": places,
        "origin": places,
        "thing": (nouns_of("things"), world.handled),
        "other": (nouns_of("women", "men"), world.path),
    }

    def sense(reading: tuple[str, dict[str, str]]) -> float:
        kind, roles = reading
        fitting = sum(any(name in names for names in known.get(role, ())) for role, name in roles.items())
        return fitting - 0.5 * (kind == "exit") - 9 * (kind == "chatter")

    return max(readings, key=sense)


class _Frame(NamedTuple):
    kind: str
    template: str  # with {} for each field
    fields: list[str]  # each a role, or a group of verbs
    roles: int
    verbs: list[frozenset[str]]  # a clause of this frame holds one of each


@cache
def _frames(language: str) -> list[_Frame]:
    wording, frames = lexicon(language), []
    verbs = {group: frozenset(phrase.split()[0] for phrase in phrases) for group, phrases in wording.verbs.items()}
    for kind in EVENTS + QUESTIONS:
        for frame in dict.fromkeys(wording.frames[kind] + wording.held_out.get(kind, [])):
            fields = [name for name, _ in FIELD.findall(frame)]
            needed = [verbs[name] for name in fields if name in verbs]
            frames.append(_Frame(kind, FIELD.sub("{}", frame), fields, len(fields) - len(needed), needed))
    return frames


@lru_cache(maxsize=8192)
def _readings(language: str, shape: Shape) -> list[tuple[str, tuple[str, ...]]]:
    """The kind and the roles of each frame that the parser would give this shape."""
    return [
        (frame.kind, roles)
        for frame in _frames(language)
        if frame.roles <= shape.count("") and not any(group.isdisjoint(shape) for group in frame.verbs)
        for text in _spellings(frame, lexicon(language), shape)
        for found, roles in [_read_frame(text, frame.kind in EVENTS)]
        if found == shape
    ]


@cache
def _read_frame(text: str, statement: bool) -> tuple[Shape, tuple[str, ...]]:
    # The last fact has a verb, which tells the parser that it knows this language.
    parsed = parse(Story((text, "go")) if statement else Story(("go",), (Question(text, 0),)))
    clause = parsed.facts[0][0] if statement else parsed.questions[0]
    return _shape(clause), tuple(word.key.removeprefix("x") for word in clause if word.kind == "noun")


def _spellings(frame: _Frame, wording: Lexicon, shape: Shape) -> Iterator[str]:
    """The frame with each role named after itself, and with those of its verbs that the shape holds."""
    article = {"en": "the x", "zh": "一个 x"}[wording.language]

    def verbs(name: str) -> set[str]:
        phrases = (phrase.split() for phrase in wording.verbs[name])
        return {" ".join([wording.forms(verb)[1], *rest]) for verb, *rest in phrases if verb in shape}

    choices = [sorted(verbs(name)) if name in wording.verbs else [article + name] for name in frame.fields]
    for filling in product(*choices):
        yield frame.template.format(*filling)
