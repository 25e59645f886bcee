"""The Neural GPU (Kaiser and Sutskever, 2016): one convolutional gated unit applied again and again, with no heads."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

from memviz.errors import InputError
from memviz.language import _
from memviz.models.arrays import namespace, sigmoid
from memviz.models.family.layers import Array, Loop, Weights, linear, scan
from memviz.models.family.machine import Trace, shipped

LAYERS = 2
MAX_BITS = 64


def convolve(weights: Weights, layer: str, state: Array) -> Array:
    """A zero-padded 3 x 3 convolution over [places, rows, channels]: every cell looks at its eight neighbours."""
    xp = namespace(state)
    places, rows = state.shape[:2]
    padded = xp.pad(state, ((1, 1), (1, 1), (0, 0)))
    neighbours = [padded[i : i + places, j : j + rows] for i in range(3) for j in range(3)]
    return linear(weights, layer, xp.concat(neighbours, axis=-1))


def cutoff(x: Array) -> Array:
    """A sigmoid that reaches 0 and 1, so that a shut gate does not leak over many steps."""
    return namespace(x).clip(1.2 * sigmoid(x) - 0.1, 0, 1)


def cgru(weights: Weights, layer: int, state: Array) -> tuple[Array, Array, Array]:
    """The new state, and the update and reset gates that made it."""
    update = cutoff(convolve(weights, f"update{layer}", state))  # u = σ(U' * s + B')
    reset = cutoff(convolve(weights, f"reset{layer}", state))  # r = σ(U'' * s + B'')
    candidate = namespace(state).tanh(convolve(weights, f"candidate{layer}", reset * state))
    return update * state + (1 - update) * candidate, update, reset  # u s + (1 - u) tanh(U * (r s) + B)


def embed(weights: Weights, bits: Array) -> Array:
    """[places, rows] bits, a row for each number and the lowest place first, to the first state."""
    return weights["embedding"][bits]


class Step(NamedTuple):
    update: Array  # [LAYERS, places, rows, channels]  1 keeps the old state
    reset: Array  # [LAYERS, places, rows, channels]
    state: Array  # [places, rows, channels]
    logits: Array  # [places]  the sum as it would be read now; only the last step's is trained
    ones: Array  # [places]  the same, as the probability of a 1


def forward(weights: Weights, bits: Array, loop: Loop = scan) -> Step:
    xp = namespace(bits)

    def step(state: Array, _time: int) -> tuple[Array, Step]:
        updates, resets = [], []
        for layer in range(LAYERS):
            state, update, reset = cgru(weights, layer, state)
            updates.append(update)
            resets.append(reset)
        logits = linear(weights, "output", state[:, 0])[:, 0]
        return state, Step(xp.stack(updates), xp.stack(resets), state, logits, sigmoid(logits))

    return loop(step, embed(weights, bits), xp.arange(len(bits)))[1]  # as many steps as places


def to_bits(number: int, places: int) -> list[int]:
    return [number >> place & 1 for place in range(places)]


def run(typed: str) -> Trace[Step]:
    """Add two binary numbers of up to MAX_BITS bits, typed as `1011 + 110`. Cell 0 is the lowest place."""
    match = re.fullmatch(r"\s*([01]+)\s*\+\s*([01]+)\s*", unicodedata.normalize("NFKC", typed))
    if not match:
        raise InputError(_("Type two binary numbers with a plus between them, such as 1011 + 110."))
    length = max(map(len, match.groups()))
    if length > MAX_BITS:
        raise InputError(_("Each number may have at most {limit} bits.", limit=MAX_BITS))
    places = length + 1  # room for the last carry
    first, second = (int(digits, 2) for digits in match.groups())
    bits = np.array([to_bits(first, places), to_bits(second, places)]).T
    weights = shipped("gpu-add")[1]
    steps = forward(weights, bits)
    sums = tuple("".join("1" if logit > 0 else "0" for logit in logits[::-1]) for logits in steps.logits)
    no_heads = np.zeros((places, 0, places))
    return Trace(
        machine="gpu-add",
        length=length,
        inputs=(" + ".join(match.groups()), *[""] * length),
        outputs=sums,
        answer=tuple(sums[-1]),
        expected=tuple(f"{first + second:0{places}b}"),
        initial_memory=embed(weights, bits).reshape(places, -1),
        memory=steps.state.reshape(places, places, -1),
        reads=no_heads,
        writes=no_heads,
        steps=steps,
    )
