"""How often a model is right, and how often it looks where the labels say."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from memviz.models.base import Model
from memviz.models.episode import Episode, episodes
from memviz.stories.answers import same_answer
from memviz.stories.simulator import SIMPLE_EVENTS, Setting, simulate
from memviz.stories.story import Story

BATCH = 64
BATCH_WORDS = 60_000  # padding included. A model needs about a kilobyte for each


class Score(NamedTuple):
    questions: int
    accuracy: float
    # Of the questions with labelled supporting facts, the share where each is the top fact of some hop.
    support_accuracy: float | None


def evaluate(model: Model, stories: Iterable[Story]) -> Score:
    tests = (episode for story in stories for episode in episodes(story, model.vocabulary.parse(story)))
    return score(model, tests)


def score(model: Model, tests: Iterable[Episode]) -> Score:
    right: list[bool] = []
    supported: list[bool] = []
    for batch in _batches(tests):
        for episode, (answer, slots) in zip(batch, model.predict(batch), strict=True):
            right.append(same_answer(answer, episode.answer))
            if labelled := {episode.entries[slot].fact for slot in episode.support}:
                supported.append(labelled <= {episode.entries[slot].fact for slot in slots})
    return Score(len(right), sum(right) / len(right), sum(supported) / len(supported) if supported else None)


def _batches(tests: Iterable[Episode]) -> Iterator[list[Episode]]:
    """Each question brings its own copy of the story, so long stories go a few at a time."""
    batch: list[Episode] = []
    longest = 0
    for episode in tests:
        words = episode.slots + sum(map(len, episode.clauses()))  # a slot costs as much as a word, even when empty
        if batch and (len(batch) == BATCH or (len(batch) + 1) * max(longest, words) > BATCH_WORDS):
            yield batch
            batch, longest = [], 0
        batch.append(episode)
        longest = max(longest, words)
    if batch:
        yield batch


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
