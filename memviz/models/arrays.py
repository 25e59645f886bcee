"""Array types and the few primitives that the models share."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


class Rows(NamedTuple):
    """A gradient that touches only some rows of its matrix."""

    rows: Ints
    values: Floats


Parameters = dict[str, Floats]
Gradients = dict[str, Floats | Rows]


def summing(groups: Ints, count: int) -> csc_array:
    """The matrix S for which (S @ x)[g] is the sum of the rows of x in group g."""
    size = len(groups)
    return csc_array((np.ones(size, np.float32), groups, np.arange(size + 1)), shape=(count, size))


def sigmoid(x: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * x)


def softplus(x: Floats) -> Floats:
    return np.maximum(x, 0) + np.log1p(np.exp(-np.abs(x)))


def gaussian(rng: np.random.Generator, scale: float, *shape: int) -> Floats:
    return scale * rng.standard_normal(shape, dtype=np.float32)
