"""The recipes of `memviz train`: each paper's, and our own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from memviz.errors import InputError
from memviz.language import _
from memviz.models.base import Model
from memviz.models.matching import MatchingConfig
from memviz.models.memn2n import MemN2NConfig
from memviz.models.memnn import MemNNConfig
from memviz.models.registry import MAX_HOPS
from memviz.training import best, end_to_end, supervised
from memviz.training.course import CAPACITY, Course, Epoch
from memviz.training.evaluation import score

MAX_RESTARTS = 100
EXTENDED_MEMNN = MemNNConfig(MAX_HOPS, dim=50, stop=True, ngrams=3, nonlinear=True)


def paper_config(course: Course) -> MemN2NConfig:
    longest = max(len(clause) for episode in course.lessons for clause in episode.clauses())
    return MemN2NConfig(span=longest + 1, capacity=CAPACITY)


def _paper_memn2n(course: Course, restarts: int, seed: int) -> Iterator[Epoch]:
    if course.tasks == 1:
        return end_to_end.fit(course, paper_config(course), end_to_end.Schedule(), restarts, seed)
    joint = end_to_end.Schedule(epochs=60, linear_epochs=30)
    return end_to_end.fit(course, replace(paper_config(course), dim=50), joint, restarts, seed)


def _in_turn(fit: Callable[..., Iterator[Epoch]], course: Course, restarts: int, seed: int) -> Iterator[Epoch]:
    """One restart after another. The best on the held-out questions wins, and a perfect one ends the search."""
    winner, record = None, -1.0
    for restart in range(restarts):
        for epoch in fit(course, seed=seed * MAX_RESTARTS + restart):
            yield epoch._replace(number=restart * epoch.total + epoch.number, total=restarts * epoch.total)
        if (accuracy := score(epoch.model(), course.scored_on).accuracy) > record:
            winner, record = epoch, accuracy
        if record == 1:
            break
    assert winner
    yield winner._replace(number=restarts * winner.total, total=restarts * winner.total)


def _memnn(config: MemNNConfig, course: Course, restarts: int, seed: int) -> Iterator[Epoch]:
    return _in_turn(partial(supervised.fit, config=config, schedule=supervised.Schedule()), course, restarts, seed)


def _best_memn2n(course: Course, restarts: int, seed: int) -> Iterator[Epoch]:
    config = MatchingConfig(hops=3, dim=24, hidden=48)
    return _in_turn(partial(best.fit, config=config, schedule=best.Schedule()), course, restarts, seed)


# (model, recipe) -> its epochs, and its usual number of restarts
RECIPES: dict[tuple[str, str], tuple[Callable[[Course, int, int], Iterator[Epoch]], int]] = {
    ("memn2n", "paper"): (_paper_memn2n, 10),
    ("memn2n", "best"): (_best_memn2n, 3),
    ("memnn", "paper"): (partial(_memnn, EXTENDED_MEMNN), 1),
    ("memnn", "best"): (partial(_memnn, replace(EXTENDED_MEMNN, context=2)), 1),
}


def train(
    course: Course, kind: str, recipe: str, restarts: int | None = None, seed: int = 0, progress: bool = False
) -> Model:
    if (kind, recipe) not in RECIPES:
        raise InputError(_("The model must be memn2n or memnn, and the recipe paper or best."))
    epochs, usual = RECIPES[kind, recipe]
    if restarts is not None and not 1 <= restarts <= MAX_RESTARTS:
        raise InputError(_("The number of restarts must be from 1 to {limit}.", limit=MAX_RESTARTS))
    if seed < 0:
        raise InputError(_("The seed must not be negative."))
    with threadpool_limits(1):  # the products are small, so more threads only wait for each other
        passes = epochs(course, restarts or usual, seed)
        epoch = next(passes)  # bad input is refused here, before a bar is drawn
        with tqdm(total=epoch.total, unit="epoch", disable=not progress) as bar:
            for epoch in passes:
                if epoch.loss is not None:
                    bar.set_postfix(loss=f"{epoch.loss:.3f}", refresh=False)
                bar.update(epoch.number - bar.n)
        return epoch.model()
