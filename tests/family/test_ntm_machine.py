import numpy as np
import pytest
from numpy.testing import assert_allclose

from memviz.models.family import ntm

MEMORY = np.array([[2.0, 0.0], [0.0, 3.0], [-1.0, 0.0]])


def test_each_stage_of_addressing():
    found = ntm.address(
        MEMORY,
        previous=np.array([0.0, 0.0, 1.0]),
        key=np.array([5.0, 0.0]),
        strength=np.log(2),
        gate=0.7,
        shift=np.array([0.0, 0.5, 0.5]),
        sharpness=2,
    )
    assert_allclose(found.similarity, [1, 0, -1], atol=1e-6)
    assert_allclose(found.content, np.array([4, 2, 1]) / 7, atol=1e-6)  # 2 ** cos
    assert_allclose(found.gated, [0.4, 0.2, 0.4], atol=1e-6)
    assert_allclose(found.shifted, [0.4, 0.3, 0.3], atol=1e-6)  # half of the last cell wraps round to the first
    assert_allclose(found.sharpened, np.array([16, 9, 9]) / 34, atol=1e-6)


def test_sliders_at_their_ends_on_an_empty_memory():
    found = ntm.address(np.zeros((3, 2)), np.eye(3)[0], np.zeros(2), 1000, 1, np.eye(3)[0], 1000)
    assert_allclose(found.sharpened, [1 / 3] * 3)


def test_read_blends_cells():
    assert_allclose(ntm.read(MEMORY, np.array([0.5, 0.25, 0.25])), [0.75, 0.75])


def test_write_erases_then_adds():
    written = ntm.write(MEMORY, np.array([0.5, 0.5, 0]), erase=np.array([1, 0.5]), add=np.array([4.0, -2.0]))
    assert_allclose(written, [[3, -1], [2, 1.25], [-1, 0]])


def test_the_trace_explains_its_own_memory():
    trace = ntm.run("hello")
    before = trace.initial_memory
    for time, after in enumerate(trace.memory):
        assert_allclose(ntm.write(before, trace.writes[time, 0], trace.steps.erase[time], trace.steps.add[time]), after)
        assert_allclose(ntm.read(after, trace.reads[time, 0]), trace.steps.readout[time])
        before = after


@pytest.mark.parametrize("typed", ["x", "a" * 24, "Hello, hello, hello!"])
def test_copies_what_people_type(typed):
    assert "".join(ntm.run(typed).answer) == typed
