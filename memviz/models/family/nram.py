"""The Neural Random-Access Machine (Kurach, Andrychowicz and Sutskever, 2016).

Every number is fuzzy: a distribution over 0..size-1. At each step a controller wires fixed modules into a circuit.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from memviz.errors import InputError
from memviz.language import _
from memviz.models.arrays import namespace, sigmoid
from memviz.models.family.layers import Array, Loop, Weights, linear, scan
from memviz.models.family.machine import Trace, shipped
from memviz.models.hop import softmax

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "zero": lambda a, b: 0,
    "one": lambda a, b: 1,
    "two": lambda a, b: 2,
    "increment": lambda a, b: a + 1,
    "add": lambda a, b: a + b,
    "subtract": lambda a, b: a - b,
    "decrement": lambda a, b: a - 1,
    "less": lambda a, b: a < b,
    "at_most": lambda a, b: a <= b,
    "equal": lambda a, b: a == b,
    "min": min,
    "max": max,
}
MODULES = ("read", *ARITHMETIC, "write")
ARGUMENTS = dict.fromkeys(MODULES, 2) | {"zero": 0, "one": 0, "two": 0, "read": 1, "increment": 1, "decrement": 1}
REGISTERS = {"access": 2, "copy": 4}
MIN_CELLS, MAX_CELLS = 10, 32
MAX_LENGTH = (MAX_CELLS - 2) // 2


def certain(numbers: Sequence[int] | Array, size: int) -> Array:
    """Plain numbers as fuzzy ones."""
    return np.eye(size, dtype=np.float32)[np.asarray(numbers)]


@cache
def truth_table(module: str, size: int) -> Array:
    return certain([ARITHMETIC[module](a, b) % size for a in range(size) for b in range(size)], size)


def compute(module: str, a: Array, b: Array) -> Array:
    return (a[:, None] * b).ravel() @ truth_table(module, len(a))  # P(c) = Σ P(a) P(b) [module(a, b) = c]


def read(tape: Array, pointer: Array) -> Array:
    return pointer @ tape


def write(tape: Array, pointer: Array, value: Array) -> Array:
    return (1 - pointer[:, None]) * tape + pointer[:, None] * value


def halting(finish: Array) -> Array:
    """[time]  P(halt at t) = f_t Π_(i<t) (1 - f_i), where the last step takes what is left."""
    xp = namespace(finish)
    running = xp.concat([xp.ones(1), xp.cumprod(1 - finish[:-1])])
    return running * xp.concat([finish[:-1], xp.ones(1)])


class Step(NamedTuple):
    """The sources are the registers as they were, then the modules' outputs in the order of MODULES."""

    is_zero: Array  # [registers]  all that the controller sees
    wiring: Array  # [MODULES, 2, sources]  where each argument comes from; ARGUMENTS says how many matter
    storing: Array  # [registers, sources]  where each register's new value comes from
    finish: Array  # []  f
    arguments: Array  # [MODULES, 2, size]
    sources: Array  # [sources, size]
    registers: Array  # [registers, size]
    tape: Array  # [size, size]  a row is a cell


def circuit(registers: Array, tape: Array, wiring: Array, storing: Array) -> tuple[Array, Array, Array, Array]:
    """Run every module once. Gives the last four fields of Step."""
    xp = namespace(tape)
    sources, arguments = registers, []
    for module, wires in zip(MODULES, wiring, strict=True):
        a, b = pair = wires[:, : len(sources)] @ sources
        if module == "read":
            output = read(tape, a)
        elif module == "write":
            tape, output = write(tape, a, b), compute("zero", a, b)
        else:
            output = compute(module, a, b)
        # A sum that rounding has moved off 1 would be squared by each module after it.
        sources = xp.concat([sources, output[None] / output.sum()])
        arguments.append(pair)
    return xp.stack(arguments), sources, storing @ sources, tape


def forward(weights: Weights, tape: Array, time: int, temperature: float = 1, loop: Loop = scan) -> Step:
    xp = namespace(tape)
    count = len(weights["controller.weight"])
    sources = count + len(MODULES)
    is_earlier = np.arange(sources) < count + np.arange(len(MODULES))[:, None, None]

    def step(state: tuple[Array, Array], _time: int) -> tuple[tuple[Array, Array], Step]:
        registers, tape = state
        is_zero = registers[:, 0]
        hidden = xp.tanh(linear(weights, "controller", 2 * is_zero - 1))
        wires = linear(weights, "wiring", hidden).reshape(len(MODULES), 2, sources)
        wiring = softmax(xp.where(is_earlier, wires / temperature, -np.inf))
        storing = softmax(linear(weights, "storing", hidden).reshape(count, sources) / temperature)
        finish = sigmoid(linear(weights, "finish", hidden))[0]
        record = Step(is_zero, wiring, storing, finish, *circuit(registers, tape, wiring, storing))
        return (record.registers, record.tape), record

    return loop(step, (xp.asarray(certain([0] * count, len(tape))), tape), xp.arange(time))[1]


class Problem(NamedTuple):
    tape: list[int]
    answer_cells: range
    answer: list[int]
    time: int  # the most steps allowed


def pose(task: str, array: list[int], index: int, size: int) -> Problem:
    """Access: the tape is k, A; put A[k] in cell 0. Copy: the tape is p, A; put A again from cell p, just after it."""
    length = len(array)
    blanks = [0] * (size - 1 - length)
    if task == "access":
        return Problem([index, *array, *blanks], range(1), [array[index]], 3)
    return Problem([length + 1, *array, *blanks], range(length + 1, 2 * length + 1), array, length + 1)


def parse(typed: str) -> list[int]:
    words = unicodedata.normalize("NFKC", typed).replace(",", " ").split()
    if not 1 <= len(words) <= MAX_LENGTH:
        raise InputError(_("Type between 1 and {limit} numbers, with spaces between them.", limit=MAX_LENGTH))
    for word in words:
        if not re.fullmatch("[0-9]{1,2}", word) or int(word) >= MAX_CELLS:
            raise InputError(
                _("A cell holds a whole number from 0 to {limit}, not {word}.", limit=MAX_CELLS - 1, word=word[:20])
            )
    return [int(word) for word in words]


def run(typed: str, task: str = "access", index: int = 0, temperature: float = 1) -> Trace[Step]:
    """Fetch item `index` of an array typed as `3 1 4`, or copy the array. A temperature above 1 blurs the wiring."""
    if task not in REGISTERS:
        raise InputError(_("Choose access or copy."))
    if not 0.01 <= temperature <= 100:
        raise InputError(_("The temperature must be between 0.01 and 100."))
    array = parse(typed)
    if task == "access" and not 0 <= index < len(array):
        raise InputError(_("The index must be between 0 and {limit}.", limit=len(array) - 1))
    size = max(MIN_CELLS, max(array) + 1, len(array) * (2 if task == "copy" else 1) + 2)
    problem = pose(task, array, index, size)
    weights = shipped(f"nram-{task}")[1]
    tape = certain(problem.tape, size)
    steps = forward(weights, tape, problem.time, temperature)
    time = int(halting(steps.finish).argmax()) + 1  # stop where it most probably halts
    steps = Step._make(field[:time] for field in steps)
    answers = steps.tape[:, problem.answer_cells].argmax(axis=-1).astype(str).tolist()
    return Trace(
        machine=f"nram-{task}",
        length=len(array),
        inputs=(" ".join(map(str, problem.tape)), *[""] * (time - 1)),
        outputs=tuple(" ".join(answer) for answer in answers),
        answer=tuple(answers[-1]),
        expected=tuple(map(str, problem.answer)),
        initial_memory=tape,
        memory=steps.tape,
        reads=steps.arguments[:, :1, 0],  # the pointers given to the first module and the last
        writes=steps.arguments[:, -1:, 0],
        steps=steps,
    )
