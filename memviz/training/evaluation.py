"""How often a model is right, and how often it looks where the labels say."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from memviz.models.base import Model
from memviz.models.episode import Episode, episodes
from memviz.stories.simulator import SIMPLE_EVENTS, Setting, simulate
from memviz.stories.story import Story


class Score(NamedTuple):
    questions: int
    accuracy: float
    support_accuracy: float  # every labelled supporting fact is the top fact of some hop


def evaluate(model: Model, stories: Iterable[Story]) -> Score:
    return score(model, [episode for story in stories for episode in episodes(story, model.vocabulary.parse(story))])


def score(model: Model, tests: Sequence[Episode]) -> Score:
    right = supported = 0
    tests = sorted(tests, key=lambda episode: episode.slots)  # so that a batch holds little padding
    for start in range(0, len(tests), 64):
        batch = tests[start : start + 64]
        for episode, (answer, slots) in zip(batch, model.predict(batch), strict=True):
            right += answer == episode.answer
            supported += {episode.entries[s].fact for s in episode.support} <= {episode.entries[s].fact for s in slots}
    return Score(len(tests), right / len(tests), supported / len(tests))


def disagreement(first: Model, second: Model, rng: Random, language: str, tries: int = 1500) -> Story | None:
    """A short generated story that the two models answer differently. Both must read with the lexicons."""
    setting = Setting(
        language,
        facts=8,
        people=2,
        events={**SIMPLE_EVENTS, "give": 3, "carry": 1},
        asks={"thing": 1, "before": 3},
        variety=0,
    )
    for _ in range(tries // 25):
        stories = [simulate(rng, setting) for _ in range(25)]
        asked = [episode for story in stories for episode in episodes(story, first.vocabulary.parse(story))]
        for story, one, other in zip(stories, first.predict(asked), second.predict(asked), strict=True):
            if one.answer != other.answer:
                return story
    return None
