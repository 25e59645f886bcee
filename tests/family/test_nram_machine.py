import numpy as np
import pytest
from numpy.testing import assert_allclose

from memviz.models.family import nram


@pytest.mark.parametrize(
    ("module", "result"),
    {
        "zero": [1, 0, 0],
        "one": [0, 1, 0],
        "two": [0, 0, 1],
        "increment": [0.4, 0, 0.6],
        "add": [0.2, 0.3, 0.5],
        "subtract": [0.3, 0.5, 0.2],
        "decrement": [0.6, 0.4, 0],
        "less": [1, 0, 0],
        "at_most": [0.7, 0.3, 0],
        "equal": [0.7, 0.3, 0],
        "min": [0.5, 0.5, 0],
        "max": [0, 0.6, 0.4],
    }.items(),
)
def test_modules_on_fuzzy_numbers(module, result):
    one_or_two, zero_or_one = np.array([0, 0.6, 0.4]), np.array([0.5, 0.5, 0])
    assert_allclose(nram.compute(module, one_or_two, zero_or_one), result)


def test_a_fuzzy_pointer_reads_and_writes_a_little_of_each_cell():
    tape, pointer = nram.certain([2, 0, 1], 3), np.array([0.75, 0.25, 0])
    assert_allclose(nram.read(tape, pointer), [0.25, 0, 0.75])
    assert_allclose(nram.write(tape, pointer, np.eye(3)[1]), [[0, 0.75, 0.25], [0.75, 0.25, 0], [0, 1, 0]])


def test_the_last_step_takes_the_remaining_chance_of_halting():
    assert_allclose(nram.halting(np.array([0.2, 0.5, 0.1])), [0.2, 0.4, 0.4])


def test_a_circuit_wired_by_hand_increments_a_cell():
    names = ["register", *nram.MODULES]
    wires = np.zeros((len(nram.MODULES), 2), int)
    wires[nram.MODULES.index("increment"), 0] = names.index("read")
    wires[nram.MODULES.index("write"), 1] = names.index("increment")
    wiring, storing = nram.certain(wires, len(names)), nram.certain([names.index("read")], len(names))
    *_, registers, tape = nram.circuit(nram.certain([1], 4), nram.certain([0, 2, 1, 0], 4), wiring, storing)
    assert_allclose(registers, nram.certain([2], 4))
    assert_allclose(tape, nram.certain([0, 3, 1, 0], 4))


def test_the_tapes_before_and_after():
    access, copy = nram.run("3, 1, 4", "access", index=1), nram.run("3 1 4", "copy")
    assert access.initial_memory.argmax(axis=1).tolist() == [1, 3, 1, 4, 0, 0, 0, 0, 0, 0]
    assert access.answer == ("1",)
    assert copy.memory[-1].argmax(axis=1).tolist() == [4, 3, 1, 4, 3, 1, 4, 0, 0, 0]


def test_temperature_blurs_the_tape_but_keeps_it_a_distribution():
    sharp, blurred = (nram.run("3 1 4 1 5 9 2 6 5 3", "copy", temperature=value).memory[-1] for value in (1, 10))
    assert blurred.max(axis=1).min() < 0.5 < sharp.max(axis=1).min()
    assert_allclose(blurred.sum(axis=1), 1, atol=1e-4)
