"""What the machines share. Each asks its arrays for their library, so one forward pass serves NumPy and JAX."""

from collections.abc import Callable, Mapping
from functools import cache
from types import MappingProxyType
from typing import Any

import numpy as np

from memviz.models import storage

Array = np.ndarray
Weights = Mapping[str, Array]
Loop = Callable[..., tuple[Any, Any]]

SHIPPED = storage.SHIPPED / "machines"


def namespace(array: Array) -> Any:
    return array.__array_namespace__()


def sigmoid(x: Array) -> Array:
    return (1 + namespace(x).tanh(x / 2)) / 2  # unlike 1 / (1 + exp(-x)), this cannot overflow


def softplus(x: Array) -> Array:
    return namespace(x).logaddexp(x, 0)


def softmax(x: Array) -> Array:
    powers = namespace(x).exp(x - x.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def linear(weights: Weights, layer: str, x: Array) -> Array:
    return x @ weights[f"{layer}.weight"] + weights[f"{layer}.bias"]


def scan(step: Callable[[Any, Any], tuple[Any, Any]], state: Any, inputs: Array) -> tuple[Any, Any]:
    """Step through time, and stack the steps' records field by field. Training puts `jax.lax.scan` in its place."""
    records = []
    for x in inputs:
        state, record = step(state, x)
        records.append(record)
    return state, type(records[0])(*map(np.stack, zip(*records, strict=True)))


@cache
def shipped(name: str) -> tuple[Mapping[str, Any], Weights]:
    """The header and weights of a shipped machine, read-only because every visitor shares them."""
    header, weights = storage.unpack((SHIPPED / f"{name}.safetensors").read_bytes())
    for array in weights.values():
        array.flags.writeable = False
    return MappingProxyType(header), MappingProxyType(weights)
