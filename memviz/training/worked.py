"""The two losses on one example, term by term, before training and after."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from memviz.models.base import Model
from memviz.models.episode import Episode, episodes
from memviz.models.hop import softmax
from memviz.models.memn2n import MemN2N
from memviz.models.memnn import MemNN
from memviz.models.registry import shipped
from memviz.stories.story import Story
from memviz.stories.tasks import WORDINGS, task_stories
from memviz.training.losses import cross_entropy
from memviz.training.ranking import choices, hinges, leads, stacked
from memviz.training.supervised import MARGIN

Trainable = TypeVar("Trainable", MemNN, MemN2N)


class Hinge(NamedTuple):
    """One of MemNN's three terms."""

    right: str
    rival: str  # the wrong candidate that costs the most
    lead: float  # the right one's score less the rival's; for a hop, in the worse of its two duels
    loss: float  # over all the wrong candidates


class Surprise(NamedTuple):
    probability: float  # of the right answer
    loss: float


@cache
def example(language: str) -> tuple[Story, tuple[str, ...]]:
    """A short two-hop story, and the places that could be its answer."""
    story = min(task_stories("two-hop", language, 50, "losses"), key=lambda one: len(one.facts))
    return story, tuple(WORDINGS[language].places.split("|"))


@cache
def _model(kind: type[Trainable], name: str, trained: bool) -> Trainable:
    model = shipped(name)
    assert isinstance(model, kind)
    return model if trained else kind.untrained(model.config, model.vocabulary, np.random.default_rng(0))


def _episode(model: Model, story: Story) -> Episode:
    return next(episodes(model.read(story)))


def hinge_terms(story: Story, answers: tuple[str, ...], trained: bool) -> list[Hinge]:
    """For the first paper's plain model: the first hop, the second, and the choice among `answers`."""
    whole, terms = _model(MemNN, "memnn-plain", trained), []
    model = MemNN(whole.config, replace(whole.vocabulary, answers=answers), whole.parameters)
    episode = _episode(model, story)
    for choice in choices(model, episode):
        names = [story.facts[entry.fact] for entry in episode.entries] if choice.part == "O" else answers
        batch = stacked(model, [choice])[choice.part]
        lead = leads(model, choice.part, batch, model.embed(choice.part, batch.texts)[0]).min(0)
        wrong = [name for number, name in enumerate(names) if number != choice.right]
        loss = float(hinges(model, choice.part, batch, MARGIN, {}).sum())
        terms.append(Hinge(names[choice.right], wrong[lead.argmin()], float(lead.min()), loss))
    return terms


def surprise(story: Story, trained: bool) -> Surprise:
    model = _model(MemN2N, "memn2n-paper-2", trained)
    batch = model.batch([_episode(model, story)])
    logits = model.forward(batch).logits
    return Surprise(softmax(logits)[0, 0, batch.target].item(), abs(cross_entropy(logits, batch.target)[0].item()))
