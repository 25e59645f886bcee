"""Array types and the few primitives that the models share."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array, sparray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Matrix: TypeAlias = Floats | sparray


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


def counting(rows: Ints, columns: Ints, shape: tuple[int, int], dense: bool) -> Matrix:
    """The matrix that counts how often each (row, column) is listed. `rows` must be in order."""
    if dense:
        return np.bincount(rows * shape[1] + columns, minlength=shape[0] * shape[1]).astype(np.float32).reshape(shape)
    starts = rows.searchsorted(np.arange(shape[0] + 1))
    return csr_array((np.ones(len(rows), np.float32), columns, starts), shape=shape)


def namespace(array: Floats) -> Any:
    """NumPy, or JAX while it trains shipped weights."""
    return np if type(array) is np.ndarray else array.__array_namespace__()


def sigmoid(x: Floats) -> Floats:
    return 0.5 + 0.5 * namespace(x).tanh(0.5 * x)  # unlike 1 / (1 + exp(-x)), this cannot overflow


def softplus(x: Floats) -> Floats:
    xp = namespace(x)
    return xp.maximum(x, 0) + xp.log1p(xp.exp(-xp.abs(x)))


def sum_by(groups: Ints, rows: Floats, count: int) -> Floats:
    """[count, ...] the sum of the rows in each group."""
    totals = namespace(rows).zeros((count, *rows.shape[1:]), rows.dtype)
    if type(rows) is not np.ndarray:  # JAX's arrays cannot be changed in place
        return totals.at[groups].add(rows)
    width = totals[0].size  # NumPy's add.at is several times faster on flat arrays
    np.add.at(totals.reshape(-1), (groups[:, None] * np.int64(width) + np.arange(width)).ravel(), rows.ravel())
    return totals


def gaussian(rng: np.random.Generator, scale: float, *shape: int) -> Floats:
    return scale * rng.standard_normal(shape, dtype=np.float32)
