"""Looking for a story that two models answer differently."""

from itertools import count
from random import Random
from time import monotonic

from memviz.models.answering import answer
from memviz.models.base import Model
from memviz.stories.answers import same_answer
from memviz.stories.errands import Setting, errand_story
from memviz.stories.story import Story
from memviz.turns import paced

# Things change hands often, and the questions are those that need the most facts.
EVENTS = {"move": 4, "take": 3, "drop": 2, "give": 8}
ASKS = {"thing": 1, "thing_before": 3}


def disagreement(first: Model, second: Model, rng: Random, language: str, seconds: float = 1.0) -> Story | None:
    """A short generated story, or None if the time runs out."""
    setting, deadline = Setting(language, facts=10, people=2, places=3, events=EVENTS, asks=ASKS), monotonic() + seconds
    for _ in paced(count()):
        story = errand_story(rng, setting)
        if not same_answer(answer(first, story).answer, answer(second, story).answer):
            return story
        if monotonic() > deadline:
            break
    return None
