"""Our own training of the end-to-end model, still from answers alone: exact match, relative time and AdamW."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from memviz.models.matching import MatchingConfig, MatchingMemN2N
from memviz.models.matching_input import NEW, Encoded
from memviz.training.course import BATCH, Course, Epoch, finite, recent
from memviz.training.losses import matching_loss
from memviz.training.optimisers import Adam, warm_then_cool


@dataclass(frozen=True)
class Schedule:
    epochs: int = 50
    rate: float = 0.004
    decay: float = 0.1
    disguise: float = 0.1  # the chance that a word is treated as new
    # The price of each hop's entropy. For the first half it is a reward: a hop that settles early settles on a
    # shortcut, and the longer chain never forms. Then it is a small charge, which leaves hops that are easy to read.
    early_focus: float = -0.05
    late_focus: float = 0.01


def disguised(episode: Encoded, share: float, rng: np.random.Generator) -> Encoded:
    """Some words become new words throughout the episode, which leaves only exact match to follow them by."""
    hidden = rng.random(len(episode.column)) < share
    return episode._replace(word=np.where(hidden[episode.row] & (episode.row > 0), NEW, episode.word))


def fit(course: Course, config: MatchingConfig, schedule: Schedule, seed: int) -> Iterator[Epoch]:
    rng = np.random.default_rng(seed)
    model = MatchingMemN2N.untrained(config, course.vocabulary, rng)
    lessons = [model.encode(episode) for episode in recent(replace(one, support=()) for one in course.lessons)]
    starts = range(0, len(lessons), BATCH)
    optimiser, steps = Adam(model.parameters, schedule.decay, clip=20), schedule.epochs * len(starts)
    yield Epoch(0, schedule.epochs, None, lambda: model)
    for epoch in range(schedule.epochs):
        order, total = rng.permutation(len(lessons)), 0.0
        focus = schedule.early_focus if epoch < schedule.epochs / 2 else schedule.late_focus
        for start in starts:
            batch = model.batch([disguised(lessons[i], schedule.disguise, rng) for i in order[start : start + BATCH]])
            losses, gradients = matching_loss(model, batch, focus=focus)
            optimiser.step(gradients, schedule.rate * warm_then_cool(optimiser.steps, steps))
            total += float(losses.sum())
        yield Epoch(epoch + 1, schedule.epochs, finite(total / len(lessons)), lambda: model)
