"""Endless exercises. A seed and a number fix one, and the core works out its answer."""

from collections.abc import Callable
from random import Random

from memviz.document.vectors import EXAMPLES
from memviz.teaching.exercise import Exercise
from memviz.teaching.story_exercises import defeat_one_hop, g_or_attention, next_hop
from memviz.teaching.vector_exercises import find_readout, find_scores, find_weights, move_the_query, random_vectors

_KINDS: list[Callable[[Random], Exercise]] = [
    next_hop,
    lambda rng: find_scores(random_vectors(rng)),
    g_or_attention,
    lambda rng: find_readout(random_vectors(rng)),
    defeat_one_hop,
    move_the_query,
    lambda rng: find_weights(random_vectors(rng)),
]
SET_SIZE = len(_KINDS) + 1


def exercise(seed: int, number: int) -> Exercise:
    """Number 1 is always the course's own exercise. After it the kinds come round in turn."""
    if number == 1:
        return find_weights(EXAMPLES["exercise"])
    return _KINDS[(number - 2) % len(_KINDS)](Random(f"{seed}/{number}"))
