"""MemNN's training, from answers and labelled supporting facts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from memviz.errors import InputError
from memviz.language import _
from memviz.models.memnn import MemNN, MemNNConfig
from memviz.training.course import BATCH, Course, Epoch, finite, recent
from memviz.training.optimisers import Adam, warm_then_cool
from memviz.training.ranking import Choices, choices, features_of, ranking_loss, stacked

MARGIN = 1.0


@dataclass(frozen=True)
class Schedule:
    epochs: int = 40
    rate: float = 0.005
    decay: float = 0.1
    dropout: float = 0.1


def _drop_features(batch: dict[str, Choices], share: float, rng: np.random.Generator) -> None:
    """Dropout, drawn afresh on each visit. A feature is dropped from all of the batch's texts at once."""
    for part in batch.values():
        matrix = part.texts.matrix
        matrix.data[:] = ((rng.random(matrix.shape[1]) >= share) / (1 - share))[matrix.indices]


def fit(course: Course, config: MemNNConfig, schedule: Schedule, seed: int) -> Iterator[Epoch]:
    if not all(episode.support for episode in course.lessons):
        raise InputError(_("MemNN needs supporting facts after every answer. The end-to-end model does not."))
    rng, lessons = np.random.default_rng(seed), recent(course.lessons)
    reader = MemNN(config, course.vocabulary, {})
    made = [list(choices(reader, lessons[i])) for i in rng.permutation(len(lessons))]
    model = MemNN.untrained(replace(config, features=features_of(made, at_least=2)), course.vocabulary, rng)
    batches = [
        stacked(model, [choice for one in made[start : start + BATCH] for choice in one])
        for start in range(0, len(made), BATCH)
    ]
    del made
    optimiser, steps = Adam(model.parameters, schedule.decay), schedule.epochs * len(batches)
    yield Epoch(0, schedule.epochs, None, lambda: model)
    for epoch in range(schedule.epochs):
        total = 0.0
        for number in rng.permutation(len(batches)):
            _drop_features(batches[number], schedule.dropout, rng)
            loss, gradients = ranking_loss(model, batches[number], MARGIN)
            optimiser.step(gradients, schedule.rate * warm_then_cool(optimiser.steps, steps))
            total += loss
        yield Epoch(epoch + 1, schedule.epochs, finite(total / len(lessons)), lambda: model)
