import numpy as np
from numpy.testing import assert_allclose

from memviz.models.family import stack

POPS = np.array([[0], [0.1], [0.9]])
PUSHES = np.array([[0.8], [0.5], [0.9]])


def test_a_stack_pops_and_reads_the_newest():
    moves = stack.drive("stack", POPS, PUSHES)
    assert_allclose(moves.strengths, [[0.8, 0, 0], [0.7, 0.5, 0], [0.3, 0, 0.9]], atol=1e-9)
    assert_allclose(moves.popped, [[0, 0, 0], [0.1, 0, 0], [0.4, 0.5, 0]], atol=1e-9)
    assert_allclose(moves.reads[:, 0], [[0.8, 0, 0], [0.5, 0.5, 0], [0.1, 0, 0.9]], atol=1e-9)


def test_a_queue_pops_and_reads_the_oldest():
    moves = stack.drive("queue", POPS, PUSHES)
    assert_allclose(moves.strengths, [[0.8, 0, 0], [0.7, 0.5, 0], [0, 0.3, 0.9]], atol=1e-9)
    assert_allclose(moves.reads[:, 0], [[0.8, 0, 0], [0.7, 0.3, 0], [0, 0.3, 0.7]], atol=1e-9)


def test_a_deque_works_at_both_ends():
    moves = stack.drive("deque", pops=np.array([[0, 0], [0.9, 0.2]]), pushes=np.array([[0.8, 0.6], [0.5, 0.9]]))
    assert_allclose(moves.strengths, [[0, 0.6, 0.8, 0], [0.9, 0.3, 0, 0.5]], atol=1e-9)
    assert_allclose(moves.reads[0], [[0, 0.2, 0.8, 0], [0, 0.6, 0.4, 0]], atol=1e-9)
    assert_allclose(moves.reads[1], [[0.2, 0.3, 0, 0.5], [0.9, 0.1, 0, 0]], atol=1e-9)


def test_popping_more_than_there_is_empties_it():
    moves = stack.drive("stack", np.array([[1.0], [1.0]]), np.array([[0.3], [0.0]]))
    assert_allclose(moves.strengths, [[0.3, 0], [0, 0]])


def test_the_controller_works_the_same_structure_as_the_sliders():
    trace = stack.run("hello", "deque", "copy")
    moves = stack.drive("deque", trace.steps.pop, trace.steps.push)
    assert_allclose(moves.reads, trace.reads, atol=1e-5)
    assert_allclose(trace.reads @ trace.steps.values, trace.steps.readout, atol=1e-5)
