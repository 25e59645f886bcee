"""How often a model is right, and how often it looks where the labels say."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from memviz.models.base import Model
from memviz.models.episode import Episode, episodes
from memviz.stories.answers import same_answer
from memviz.stories.story import Story

BATCH = 64
BATCH_WORDS = 60_000  # padding included. A model needs about a kilobyte for each


class Score(NamedTuple):
    questions: int
    accuracy: float
    # Of the questions with labelled supporting facts, the share where each is the top fact of some hop.
    support_accuracy: float | None


def evaluate(model: Model, stories: Iterable[Story]) -> Score:
    tests = (episode for parsed in map(model.read, stories) for episode in episodes(parsed))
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
