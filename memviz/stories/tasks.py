"""Small tasks with few words, which a model learns in seconds. Each story ends in one labelled question."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from memviz.stories.story import Question, Story
from memviz.stories.world import World


@dataclass(frozen=True)
class Wording:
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


WORDINGS = {
    "en": Wording(
        people="John|Mary|Joe|Anna",
        places="kitchen|garden|office|bathroom|playground|park",
        things="football|milk|apple",
        animals="cat|wolf|mouse|swan",
        colours="white|grey|black|brown",
        sides="north|south|east|west",
        move="{0} went to the {1}.|{0} travelled to the {1}.|{0} is in the {1}.",
        take="{0} picked up the {1}.|{0} took the {1}.",
        drop="{0} dropped the {1}.|{0} left the {1}.",
        where_person="Where is {0}?",
        where_thing="Where is the {0}?",
        is_a="{0} is a {1}.",
        fears="Every {0} fears the {1}.",
        fears_what="What does {0} fear?",
        has_colour="{0} is {1}.",
        what_colour="What colour is {0}?",
        beside="The {0} is {1} of the {2}.|What is {1} of the {2}?|What is the {0} {1} of?",
    ),
    "zh": Wording(
        people="小明|小红|约翰|玛丽",
        places="厨房|花园|办公室|浴室|操场|公园",
        things="足球|牛奶|苹果",
        animals="猫|狼|老鼠|天鹅",
        colours="白色|灰色|黑色|棕色",
        sides="北边|南边|东边|西边",
        move="{0}去了{1}。|{0}来到了{1}。|{0}在{1}。",
        take="{0}拿起了{1}。|{0}捡起了{1}。",
        drop="{0}放下了{1}。|{0}丢下了{1}。",
        where_person="{0}在哪里？",
        where_thing="{0}在哪里？",
        is_a="{0}是一只{1}。",
        fears="{0}都害怕{1}。",
        fears_what="{0}害怕什么？",
        has_colour="{0}是{1}的。",
        what_colour="{0}是什么颜色？",
        beside="{0}在{2}的{1}。|什么在{2}的{1}？|{0}在什么的{1}？",
        grammar="来到|拿起|捡起|放下|丢下|哪里|一只|害怕|什么|颜色",
    ),
}


def _some(rng: Random, listed: str, count: int) -> list[str]:
    return rng.sample(listed.split("|"), count)


def _wandering(rng: Random, wording: Wording, with_things: bool) -> Story:
    """People move, and may carry things. Where a person is takes one fact; where a thing is, two."""
    while True:
        people, things = _some(rng, wording.people, 3), _some(rng, wording.things, 2) if with_things else []
        world, facts = World(), list[str]()
        for fact in range(rng.randint(4, 8)):
            who = rng.choice(people)
            here = world.place(who)
            free = [
                t for t in things if world.holder.get(t, "nobody") == "nobody" and world.place(t) in (here, "unknown")
            ]
            options = {
                "move": [place for place in wording.places.split("|") if place != here],
                "take": free,
                "drop": world.carried_by(who) if here != "unknown" else [],
            }
            event = rng.choice([event for event in ("move", "move", "take", "drop") if options[event]])
            target = rng.choice(options[event])
            world.happen(event, {"who": who, "place" if event == "move" else "thing": target}, fact)
            facts.append(_some(rng, getattr(wording, event), 1)[0].format(who, target))
        asked = rng.choice(things or people)
        answer, support = world.answer("where", {"it": asked})
        if answer != "unknown":
            text = (wording.where_thing if with_things else wording.where_person).format(asked)
            return Story(tuple(facts), (Question(text, len(facts), answer, support),))


def _shuffled(rng: Random, support: list[str], others: list[str], question: str, answer: str) -> Story:
    facts = rng.sample(support + others, len(support) + len(others))
    return Story(tuple(facts), (Question(question, len(facts), answer, tuple(map(facts.index, support))),))


def _deduction(rng: Random, wording: Wording) -> Story:
    names, kinds = _some(rng, wording.people, 3), _some(rng, wording.animals, 3)
    feared = [rng.choice([other for other in wording.animals.split("|") if other != kind]) for kind in kinds]
    members, rules = list(map(wording.is_a.format, names, kinds)), list(map(wording.fears.format, kinds, feared))
    question = wording.fears_what.format(names[0])
    return _shuffled(rng, [members[0], rules[0]], members[1:] + rules[1:], question, feared[0])


def _induction(rng: Random, wording: Wording) -> Story:
    (asked, *names), kinds = _some(rng, wording.people, 4), _some(rng, wording.animals, 3)
    colours = _some(rng, wording.colours, 3)
    members, looks = list(map(wording.is_a.format, names, kinds)), list(map(wording.has_colour.format, names, colours))
    support = [wording.is_a.format(asked, kinds[0]), members[0], looks[0]]
    return _shuffled(rng, support, members[1:] + looks[1:], wording.what_colour.format(asked), colours[0])


def _word_order(rng: Random, wording: Wording) -> Story:
    """Three places in a line. The two questions about the middle one have the same words, and different answers."""
    (first, middle, last), (side,) = _some(rng, wording.places, 3), _some(rng, wording.sides, 1)
    fact, ask_first, ask_last = wording.beside.split("|")
    facts = [fact.format(first, side, middle), fact.format(middle, side, last)]
    if rng.random() < 0.5:
        return _shuffled(rng, facts[:1], facts[1:], ask_first.format(first, side, middle), first)
    return _shuffled(rng, facts[1:], facts[:1], ask_last.format(middle, side, last), last)


TASKS: dict[str, Callable[[Random, Wording], Story]] = {
    "one-hop": partial(_wandering, with_things=False),
    "two-hop": partial(_wandering, with_things=True),
    "deduction": _deduction,
    "induction": _induction,
    "word-order": _word_order,
}


def task_stories(task: str, language: str, count: int, seed: int | str) -> list[Story]:
    rng = Random(seed)
    return [TASKS[task](rng, WORDINGS[language]) for _ in range(count)]
