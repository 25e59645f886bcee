"""The neural stack, queue and deque (Grefenstette et al., 2015), with an LSTM controller.

Cells are numbered from the bottom. Each has a value and a strength, which says how much of it is still there.
"""

from typing import Literal, NamedTuple

import numpy as np

from memviz.errors import InputError
from memviz.language import _
from memviz.models.arrays import namespace, sigmoid
from memviz.models.family import lstm, text
from memviz.models.family.layers import Array, Loop, Weights, linear, scan
from memviz.models.family.machine import Trace, shipped

End = Literal["top", "bottom"]


class Head(NamedTuple):
    pushes_at: End
    takes_from: End  # where it pops and reads


STRUCTURES = {
    "stack": (Head("top", "top"),),
    "queue": (Head("top", "bottom"),),
    "deque": (Head("top", "top"), Head("bottom", "bottom")),
}
TASKS = ("reverse", "copy")
WIDTH = 10


def strength_ahead(strengths: Array, end: End) -> Array:
    """For each cell, the strength that lies between it and that end."""
    cells = np.arange(len(strengths))
    return (cells > cells[:, None] if end == "top" else cells < cells[:, None]).astype(np.float32) @ strengths


def take(strengths: Array, amount: Array | float, end: End) -> Array:
    """What each cell gives when `amount` is taken from that end: min(s[i], max(0, amount - Σ_ahead s[j]))."""
    xp = namespace(strengths)
    return xp.minimum(strengths, xp.maximum(0, amount - strength_ahead(strengths, end)))


class Move(NamedTuple):
    popped: Array  # [cells]
    pushed: Array  # [heads, cells]
    strengths: Array  # [cells]
    reads: Array  # [heads, cells]


def move(structure: str, strengths: Array, pops: Array, pushes: Array, free: Array) -> Move:
    """Pop, push, then read. `pops` and `pushes` are [heads]; `free` [heads, cells] marks where each push lands."""
    heads, before = STRUCTURES[structure], strengths
    for head, pop in zip(heads, pops, strict=True):
        strengths = strengths - take(strengths, pop, head.takes_from)
    popped, pushed = before - strengths, pushes[:, None] * free
    strengths = strengths + pushed.sum(axis=0)
    reads = [take(strengths, 1.0, head.takes_from) for head in heads]  # a read looks at what a whole pop would take
    return Move(popped, pushed, strengths, namespace(strengths).stack(reads))


def free_cells(structure: str, time: int) -> Array:
    """[time, heads, cells], one-hot. Room for every push is laid out at once, so a deque grows from the middle."""
    heads, steps = STRUCTURES[structure], np.arange(time)
    middle = time * (len(heads) - 1)
    cells = [middle + steps if head.pushes_at == "top" else middle - 1 - steps for head in heads]
    return np.eye(time * len(heads), dtype=np.float32)[np.stack(cells, axis=1)]


def drive(structure: str, pops: Array, pushes: Array) -> Move:
    """Work a structure with no controller: `pops` and `pushes` are [time, heads] in 0..1. Time leads in the result."""
    free = free_cells(structure, len(pops))

    def step(strengths: Array, time: int) -> tuple[Array, Move]:
        moved = move(structure, strengths, pops[time], pushes[time], free[time])
        return moved.strengths, moved

    return scan(step, np.zeros(free.shape[-1]), np.arange(len(pops)))[1]


class Step(NamedTuple):
    pop: Array  # [heads]  u
    push: Array  # [heads]  d
    value: Array  # [heads, WIDTH]  v
    popped: Array  # this and the next three are the fields of Move
    pushed: Array
    strengths: Array
    reads: Array
    values: Array  # [cells, WIDTH]  V
    readout: Array  # [heads, WIDTH]  r
    logits: Array  # [BITS]


def forward(weights: Weights, inputs: Array, structure: str, loop: Loop = scan) -> Step:
    xp = namespace(inputs)
    free = xp.asarray(free_cells(structure, len(inputs)))
    heads, cells = free.shape[1:]

    def step(state: tuple[Array, ...], time: int) -> tuple[tuple[Array, ...], Step]:
        hidden, carry, strengths, values, readout = state
        hidden, carry = lstm.cell(weights, xp.concat([inputs[time], readout.ravel()]), hidden, carry)
        pop, push = sigmoid(linear(weights, "pop", hidden)), sigmoid(linear(weights, "push", hidden))
        value = xp.tanh(linear(weights, "value", hidden)).reshape(heads, WIDTH)
        moved = move(structure, strengths, pop, push, free[time])
        values = values + free[time].T @ value  # a value is written once; only its strength changes
        readout = moved.reads @ values
        record = Step(pop, push, value, *moved, values, readout, linear(weights, "output", hidden))
        return (hidden, carry, moved.strengths, values, readout), record

    blank = xp.zeros(len(weights["output.weight"]))
    start = (blank, blank, xp.zeros(cells), xp.zeros((cells, WIDTH)), xp.zeros((heads, WIDTH)))
    return loop(step, start, xp.arange(len(inputs)))[1]


def run(typed: str, structure: str = "stack", task: str = "reverse") -> Trace[Step]:
    """Reverse or copy 1 to `text.MAX_LENGTH` printable ASCII characters."""
    if structure not in STRUCTURES or task not in TASKS:
        raise InputError(_("Choose a stack, a queue or a deque, and reverse or copy."))
    weights = shipped(f"{structure}-{task}")[1]
    steps = forward(weights, text.to_inputs(text.to_bits(typed)), structure)
    wanted = typed[::-1] if task == "reverse" else typed
    memory = steps.values * steps.strengths[..., None]  # a popped value fades
    return text.trace(f"{structure}-{task}", typed, wanted, steps, memory, steps.reads, steps.pushed)
