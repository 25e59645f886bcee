"""The end-to-end paper's training: SGD on the answers alone, with linear start and time noise."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from memviz.models.arrays import Floats, Ints
from memviz.models.base import Steering
from memviz.models.memn2n import MemN2N, MemN2NConfig, linear, quick_softmax
from memviz.models.memn2n_memory import Batch
from memviz.training.course import BATCH, Course, Epoch, finite
from memviz.training.losses import cross_entropy
from memviz.training.optimisers import clipped_sgd

CLIP = 40.0
LINEAR, SOFT = Steering(choose=linear), Steering(choose=quick_softmax)


@dataclass(frozen=True)
class Schedule:
    epochs: int = 100  # the rate is halved after each quarter of these
    linear_epochs: int = 20  # before them, with no softmax in the hops
    noise: float = 0.1  # the most empty memories to insert, as a share of the facts
    rate: float = 0.005  # for the loss summed over a batch

    def rates(self) -> list[float]:
        halved = [self.rate / 2 ** (4 * epoch // self.epochs) for epoch in range(self.epochs)]
        return [self.rate] * self.linear_epochs + halved


def with_noise(facts: Ints, share: float, rng: np.random.Generator) -> Ints:
    """Insert empty slots at random among each row's facts, which jitters their ages and keeps their order."""
    counts = (facts > 0).sum(1)
    spans = counts + rng.integers(np.ceil(share * counts).astype(int) + 1)
    ages = np.arange(max(spans.max(), 1))[::-1]
    draws = np.where(ages < spans[:, None], rng.random((len(facts), len(ages))), np.inf)
    noisy = np.zeros(draws.shape, facts.dtype)
    noisy[draws.argsort(1).argsort(1) < counts[:, None]] = facts[facts > 0]
    return noisy


def mistakes(model: MemN2N, batch: Batch) -> Floats:
    """For each run, its share of wrong answers. Less than one answer's worth is added for the loss, to break ties."""
    wrong, loss = np.zeros((2, len(model.parameters["E"])))
    for start in range(0, len(batch.target), 2 * BATCH):
        some = batch.take(slice(start, start + 2 * BATCH))
        logits = model.forward(some).logits
        wrong += (logits.argmax(-1) != some.target).sum(1)
        loss += cross_entropy(logits, some.target)[0].sum(1)
    return np.nan_to_num(wrong + loss / (1 + loss), nan=np.inf) / len(batch.target)


def fit(course: Course, config: MemN2NConfig, schedule: Schedule, restarts: int, seed: int) -> Iterator[Epoch]:
    """The restarts train side by side on the same batches, each from its own random weights."""
    rng = np.random.default_rng(seed)
    model = MemN2N.untrained(config, course.vocabulary, rng, restarts)
    everything, size, rates = model.batch(course.lessons + course.scored_on), len(course.lessons), schedule.rates()

    def best() -> MemN2N:
        if restarts == 1:
            return model.run(0)
        seen, unseen = everything.take(slice(size)), everything.take(slice(size, None))
        return model.run(int((mistakes(model, seen) + mistakes(model, unseen)).argmin()))

    yield Epoch(0, len(rates), None, best)
    for epoch, rate in enumerate(rates):
        steering = LINEAR if epoch < schedule.linear_epochs else SOFT
        shuffled, total = everything.take(rng.permutation(size)), np.zeros(restarts)
        if schedule.noise:
            shuffled = shuffled._replace(facts=with_noise(shuffled.facts, schedule.noise, rng))
        with np.errstate(all="ignore"):  # one run may diverge while the others go on
            for start in range(0, size, BATCH):
                batch = shuffled.take(slice(start, start + BATCH))
                run = model.forward(batch, steering)
                losses, d_logits = cross_entropy(run.logits, batch.target)
                clipped_sgd(model.parameters, run.backward(d_logits), rate, CLIP)
                total += losses.sum(1)
        yield Epoch(epoch + 1, len(rates), finite(float(np.fmin.reduce(total)) / size), best)
