"""Layers that run in NumPy, and that JAX can differentiate."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from memviz.models.arrays import namespace
from memviz.turns import paced

Array = np.ndarray
Weights = Mapping[str, Array]
Loop = Callable[..., tuple[Any, Any]]


def softplus(x: Array) -> Array:
    """The form in models/arrays.py is faster in NumPy, but has a kink in each of its two terms."""
    return namespace(x).logaddexp(x, 0)


def linear(weights: Weights, layer: str, x: Array) -> Array:
    return x @ weights[f"{layer}.weight"] + weights[f"{layer}.bias"]


def scan(step: Callable[[Any, Any], tuple[Any, Any]], state: Any, inputs: Array) -> tuple[Any, Any]:
    """Step through time, and stack the steps' records field by field. Training puts `jax.lax.scan` in its place."""
    records = []
    for x in paced(inputs):
        state, record = step(state, x)
        records.append(record)
    return state, type(records[0])(*map(np.stack, zip(*records, strict=True)))
