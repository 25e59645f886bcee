import numpy as np
import pytest
from numpy.testing import assert_allclose

from memviz.models.family import gpu

STATE = np.array([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]])[..., None]
LOWER_PLACE = np.eye(9)[1]  # the kernel that fetches the same row of the place before


def kernel(name, taps, bias=0.0):
    return {f"{name}.weight": np.reshape(taps, (9, 1)), f"{name}.bias": np.array([bias])}


def test_convolution_pads_with_zeros():
    assert_allclose(gpu.convolve(kernel("k", np.ones(9), 1), "k", STATE)[..., 0], [[11, 11], [22, 22], [19, 19]])
    assert_allclose(gpu.convolve(kernel("k", LOWER_PLACE), "k", STATE)[..., 0], [[0, 0], [1, 2], [3, 4]])


def test_gates_shut_and_open_fully():
    assert_allclose(gpu.cutoff(np.array([-3, 0, np.log(3), 3])), [0, 0.5, 0.8, 1])


def test_the_gated_unit():
    weights = kernel("update0", np.zeros(9), np.log(3)) | kernel("reset0", np.zeros(9))
    state, update, reset = gpu.cgru(weights | kernel("candidate0", LOWER_PLACE), 0, STATE)
    assert_allclose(update, 0.8)
    assert_allclose(reset, 0.5)
    assert_allclose(state[:, 0, 0], [0.8, 2.4 + 0.2 * np.tanh(0.5), 4 + 0.2 * np.tanh(1.5)])


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("1011 + 110", "10001"),
        ("0+0", "00"),
        ("１１＋１", "100"),
        ("1" * gpu.MAX_BITS + "+1", "1" + "0" * gpu.MAX_BITS),
    ],
)
def test_adds_what_people_type(typed, total):
    trace = gpu.run(typed)
    assert trace.answer == trace.expected == tuple(total)
