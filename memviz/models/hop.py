"""O: one hop. Address the memory, then read it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from memviz.models.arrays import Floats, namespace

TIE = 1e-4  # scores this close are equal

Readout = Callable[[Floats], Floats]  # scores -> weights, along the last axis


def softmax(scores: Floats) -> Floats:
    exponentials = namespace(scores).exp(scores - scores.max(-1, keepdims=True))
    return exponentials / exponentials.sum(-1, keepdims=True)


def softmax_gradient(weights: Floats, d_weights: Floats) -> Floats:
    return weights * (d_weights - (weights * d_weights).sum(-1, keepdims=True))


def argmax(scores: Floats) -> Floats:
    """One-hot at the highest score. Of equal scores, the first wins."""
    return (np.arange(scores.shape[-1]) == scores.argmax(-1)[..., None]).astype(scores.dtype)


def at_temperature(temperature: float) -> Readout:
    """softmax(scores / T): argmax at 0, and uniform as T grows."""
    if temperature in (0, 1):
        return softmax if temperature else argmax

    def choose(scores: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return softmax((scores - scores.max(-1, keepdims=True)) / temperature)

    return choose


class Memory(Protocol):
    def match(self, query: Floats) -> Floats:
        """u · m_i for every slot."""

    def gather(self, weights: Floats) -> Floats:
        """Σ p_i c_i."""


@dataclass(frozen=True)
class Explicit:
    """A memory whose m_i and c_i are written out."""

    keys: Floats  # [slots, dim]
    values: Floats  # [slots, dim]

    def match(self, query: Floats) -> Floats:
        return self.keys @ query

    def gather(self, weights: Floats) -> Floats:
        return weights @ self.values


class Reading(NamedTuple):
    query: Floats
    scores: Floats
    weights: Floats
    output: Floats


def read(query: Floats, memory: Memory, choose: Readout = softmax) -> Reading:
    scores = memory.match(query)  # [slots]  u · m_i
    weights = choose(scores)  # [slots]  softmax, or one-hot at the argmax
    output = memory.gather(weights)  # [dim]  o = Σ p_i c_i
    return Reading(query, scores, weights, output)
