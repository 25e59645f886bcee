"""Hops on vectors set by hand, with every intermediate number kept."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memviz.models.arrays import Floats
from memviz.models.hop import Explicit, argmax, at_temperature, read, softmax

Vector = Sequence[float]
LARGEST_EXPONENT = 12  # beyond this, exponentials are shown after subtracting the top score


class Worked(NamedTuple):
    query: Floats  # [dim]
    products: Floats  # [facts, dim]
    scores: Floats  # [facts]
    shift: float
    exponentials: Floats  # [facts] exp(score - shift)
    weights: Floats
    portions: Floats  # [facts, dim] p_i c_i
    output: Floats
    next_query: Floats  # u + o


def work(query: Vector, keys: Sequence[Vector], values: Sequence[Vector] | None = None, hops: int = 1) -> list[Worked]:
    memory, u = (
        Explicit(np.array(keys, float), np.array(keys if values is None else values, float)),
        np.array(query, float),
    )
    worked = []
    for _ in range(hops):
        _, scores, weights, output = read(u, memory)
        shift = float(scores.max()) if abs(scores.max()) > LARGEST_EXPONENT else 0.0
        portions = weights[:, None] * memory.values
        worked.append(
            Worked(u, u * memory.keys, scores, shift, np.exp(scores - shift), weights, portions, output, u + output)
        )
        u = u + output
    return worked


def respond(last: Worked, answers: Sequence[Vector]) -> tuple[Floats, Floats]:
    """W(u + o), and its softmax."""
    scores = np.array(answers, float) @ last.next_query
    return scores, softmax(scores)


def tied_for_first(scores: Floats) -> list[int]:
    return np.flatnonzero(np.isclose(scores, scores.max(), rtol=1e-12, atol=1e-12)).tolist()


def soften(scores: Floats, temperature: float) -> Floats:
    return at_temperature(temperature)(scores)


def near_tie(nudges: Floats) -> tuple[Floats, Floats]:
    """Two facts with values 0 and 1, and a query nudged from one key towards the other: the hard and soft readouts."""
    memory = Explicit(keys=np.array([[2.0, 0.0], [0.0, 2.0]]), values=np.array([0.0, 1.0]))
    queries = np.stack([1 - nudges, 1 + nudges], 1)
    hard, soft = (np.array([read(query, memory, choose).output for query in queries]) for choose in (argmax, softmax))
    return hard, soft
