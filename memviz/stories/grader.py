"""The true answer to a typed story, where the simulator's frames cover every sentence. It never answers for a model."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

from memviz.stories.clauses import Clause, Parsed, parse
from memviz.stories.lexicon import FIELD, Lexicon, is_chinese, lexicon, nouns_of
from memviz.stories.story import Question, Story
from memviz.stories.world import EVENTS, QUESTIONS, World

Shape = tuple[str, ...]  # a clause's words, with "" for each name


@dataclass(frozen=True)
class Verdict:
    answer: str | None  # None where the simulator cannot tell
    support: tuple[int, ...] = ()
    unclear_facts: tuple[int, ...] = ()
    question: str = ""  # its kind, or "" for one that the simulator never asks


def grade(story: Story, parsed: Parsed | None = None) -> Verdict:
    """The verdict on the story's last question."""
    parsed, world = parsed or parse(story), World()
    unclear = []
    for fact, clauses in enumerate(parsed.facts):
        for clause in clauses:
            event, roles = _meaning(clause, world, EVENTS)
            if not event:
                unclear.append(fact)
            elif event != "chatter":
                world.happen(event, roles, fact)
    kind, roles = _meaning(parsed.questions[-1], world, QUESTIONS)
    if unclear or not kind:
        return Verdict(None, (), tuple(dict.fromkeys(unclear)), kind)
    truth = world.answer(kind, roles)
    answers = lexicon("zh" if is_chinese(story.questions[-1].text) else "en").answers
    return Verdict(answers.get(truth.answer, truth.answer), truth.support, question=kind)


def _shape(clause: Clause) -> Shape:
    return tuple("" if word.kind == "noun" else word.key for word in clause)


def _meaning(clause: Clause, world: World, kinds: tuple[str, ...]) -> tuple[str, dict[str, str]]:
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
    places = nouns_of("places", "spots") | {place for path in world.path.values() for place, _ in path}
    things = nouns_of("things") | world.handled.keys()

    def sense(reading: tuple[str, dict[str, str]]) -> float:
        kind, roles = reading
        fits = {
            "place": places,
            "origin": places,
            "thing": things,
            "other": nouns_of("women", "men") | world.path.keys(),
        }
        return (
            sum(name in fits.get(role, ()) for role, name in roles.items())
            - 0.5 * (kind == "exit")
            - 9 * (kind == "chatter")
        )

    return max(readings, key=sense)


@lru_cache(maxsize=8192)
def _readings(language: str, shape: Shape) -> list[tuple[str, tuple[str, ...]]]:
    """The kind and the roles of each frame that the parser would give this shape."""
    wording = lexicon(language)
    return [
        (kind, roles)
        for kind in EVENTS + QUESTIONS
        for frame in dict.fromkeys(wording.frames[kind] + wording.held_out.get(kind, []))
        if sum(name not in wording.verbs for name, _ in FIELD.findall(frame)) <= shape.count("")
        for text in _spellings(frame, wording, shape)
        for found, roles in [_read_frame(text, kind in EVENTS)]
        if found == shape
    ]


@cache
def _read_frame(text: str, statement: bool) -> tuple[Shape, tuple[str, ...]]:
    # The last fact has a verb, which tells the parser that it knows this language.
    parsed = parse(Story((text, "go")) if statement else Story(("go",), (Question(text, 0),)))
    clause = parsed.facts[0][0] if statement else parsed.questions[0]
    return _shape(clause), tuple(word.key.removeprefix("x") for word in clause if word.kind == "noun")


def _spellings(frame: str, wording: Lexicon, shape: Shape) -> Iterator[str]:
    """The frame with each role named after itself, and with those of its verbs that the shape holds."""
    article = {"en": "the x", "zh": "一个 x"}[wording.language]

    def verbs(name: str) -> set[str]:
        phrases = (phrase.split() for phrase in wording.verbs[name])
        return {" ".join([wording.forms(verb)[1], *rest]) for verb, *rest in phrases if verb in shape}

    choices = [sorted(verbs(name)) if name in wording.verbs else [article + name] for name, _ in FIELD.findall(frame)]
    for filling in product(*choices):
        yield FIELD.sub("{}", frame).format(*filling)
