"""The simulator's stories that the shipped models learn from."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from memviz.stories.simulator import SIMPLE_EVENTS, Setting, simulate
from memviz.stories.story import Story

JOURNEYS = {"move": 8, "take": 3, "drop": 1}
# Plainly worded stories that each need one skill: (people, places, facts, events, questions).
DRILLS = {
    "where": ((2, 3), (4, 7), (3, 12), SIMPLE_EVENTS, {"person": 1, "thing": 3}),
    "alone": ((1, 1), (12, 12), (3, 8), {"move": 1}, {"before person": 1}),
    "crowd": ((2, 3), (4, 7), (6, 18), {"move": 1}, {"before person": 1}),
    "carried": ((2, 4), (3, 6), (6, 22), JOURNEYS, {"before thing": 1}),
}


def varied_setting(rng: Random, facts: int) -> Setting:
    setting = Setting(
        language=rng.choices(("en", "zh"), (3, 2))[0],
        facts=facts,
        questions=min(1 + facts // 3, 12),
        people=rng.randint(1, min(2 + facts // 4, 12)),
        places=rng.randint(3, min(4 + facts // 2, 20)),
        things=rng.randint(1, min(2 + facts // 6, 8)),
        new_words=rng.choice((0.0, 0.3, 0.7, 1.0)),
        variety=rng.choice((0.3, 1.0, 1.0, 1.0)),
    )
    if facts > 6 and rng.random() < 0.2:
        return replace(
            setting,
            people=min(2 + facts // 10, 6),
            places=rng.randint(4, 4 + min(facts, 20) // 2),
            events=JOURNEYS,
            asks={"before": 1},
        )
    if rng.random() < 0.25:  # few places and many returns, so that only the order of events tells
        return replace(setting, people=rng.randint(1, 4), places=rng.randint(3, 6), events=SIMPLE_EVENTS)
    return setting


def varied_stories(seed: int, count: int, shortest: int, longest: int) -> Iterator[Story]:
    rng = Random(seed)
    for _ in range(count):
        yield simulate(rng, varied_setting(rng, rng.randint(shortest, longest)))


def drill_stories(seed: int, count: int, name: str) -> Iterator[Story]:
    rng = Random(seed)
    people, places, facts, events, asks = DRILLS[name]
    for _ in range(count):
        sizes = (rng.randint(*facts), 5, rng.randint(*people), rng.randint(*places), rng.randint(1, 3))
        yield simulate(rng, Setting(rng.choice(("en", "zh")), *sizes, events, asks, new_words=1, variety=0))
