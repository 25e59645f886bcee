"""Small tasks with few words, which a model learns in seconds. Each story ends in one labelled question."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from memviz.stories.errands import World
from memviz.stories.story import Question, Story
from memviz.stories.wording import LANGUAGES, wording


@dataclass(frozen=True)
class TaskWording:
    """Each field lists its choices between bars."""

    people: str
    places: str
    things: str
    animals: str
    colours: str
    sides: str
    move: str
    take: str
    drop: str
    where_person: str
    where_thing: str
    is_a: str
    fears: str
    fears_what: str
    has_colour: str
    what_colour: str
    beside: str
    grammar: str = ""  # the other words, for a language written without spaces

    def words(self) -> list[str]:
        lists = (self.people, self.places, self.things, self.animals, self.colours, self.sides, self.grammar)
        return [word.lower() for listed in lists for word in listed.split("|") if word]


WORDINGS = {language: TaskWording(**wording(language).tasks) for language in LANGUAGES}


def _some(rng: Random, listed: str, count: int) -> list[str]:
    return rng.sample(listed.split("|"), count)


def _wandering(rng: Random, wording: TaskWording, with_things: bool) -> Story:
    """People move, and may carry things. Where a person is takes one fact; where a thing is, two."""
    while True:
        people, things = _some(rng, wording.people, 3), _some(rng, wording.things, 2) if with_things else []
        world, facts = World(), list[str]()
        for fact in range(rng.randint(4, 8)):
            who = rng.choice(people)
            here = world.place(who)
            options = {
                "move": [place for place in wording.places.split("|") if place != here],
                "take": [thing for thing in things if world.can_take(who, thing)],
                "drop": world.carried_by(who) if here else [],
            }
            event = rng.choice([event for event in ("move", "move", "take", "drop") if options[event]])
            target = rng.choice(options[event])
            world.happen(event, {"who": who, "place" if event == "move" else "thing": target}, fact)
            facts.append(_some(rng, getattr(wording, event), 1)[0].format(who, target))
        asked = rng.choice(things or people)
        if answer := world.place(asked):
            text = (wording.where_thing if with_things else wording.where_person).format(asked)
            return Story(tuple(facts), (Question(text, len(facts), answer, world.support(asked)),))


def _shuffled(rng: Random, support: list[str], others: list[str], question: str, answer: str) -> Story:
    facts = rng.sample(support + others, len(support) + len(others))
    return Story(tuple(facts), (Question(question, len(facts), answer, tuple(map(facts.index, support))),))


def _deduction(rng: Random, wording: TaskWording) -> Story:
    names, kinds = _some(rng, wording.people, 3), _some(rng, wording.animals, 3)
    feared = [rng.choice([other for other in wording.animals.split("|") if other != kind]) for kind in kinds]
    members, rules = list(map(wording.is_a.format, names, kinds)), list(map(wording.fears.format, kinds, feared))
    question = wording.fears_what.format(names[0])
    return _shuffled(rng, [members[0], rules[0]], members[1:] + rules[1:], question, feared[0])


def _induction(rng: Random, wording: TaskWording) -> Story:
    (asked, *names), kinds = _some(rng, wording.people, 4), _some(rng, wording.animals, 3)
    colours = _some(rng, wording.colours, 3)
    members, looks = list(map(wording.is_a.format, names, kinds)), list(map(wording.has_colour.format, names, colours))
    support = [wording.is_a.format(asked, kinds[0]), members[0], looks[0]]
    return _shuffled(rng, support, members[1:] + looks[1:], wording.what_colour.format(asked), colours[0])


def _word_order(rng: Random, wording: TaskWording) -> Story:
    """Three places in a line. The two questions about the middle one have the same words, and different answers."""
    (first, middle, last), (side,) = _some(rng, wording.places, 3), _some(rng, wording.sides, 1)
    fact, ask_first, ask_last = wording.beside.split("|")
    facts = [fact.format(first, side, middle), fact.format(middle, side, last)]
    if rng.random() < 0.5:
        return _shuffled(rng, facts[:1], facts[1:], ask_first.format(first, side, middle), first)
    return _shuffled(rng, facts[1:], facts[:1], ask_last.format(middle, side, last), last)


TASKS: dict[str, Callable[[Random, TaskWording], Story]] = {
    "one-hop": partial(_wandering, with_things=False),
    "two-hop": partial(_wandering, with_things=True),
    "deduction": _deduction,
    "induction": _induction,
    "word-order": _word_order,
}


def task_stories(task: str, language: str, count: int, seed: int | str) -> list[Story]:
    rng = Random(seed)
    return [TASKS[task](rng, WORDINGS[language]) for _ in range(count)]
