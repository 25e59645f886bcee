import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from memviz.document.vectors import EXAMPLES
from memviz.models.by_hand import near_tie, respond, soften, tied_for_first, work
from memviz.models.hop import Explicit, argmax, read
from memviz.models.memn2n import position_weights


def worked(name, **changes):
    return EXAMPLES[name].replace(**changes).work()


def test_sam_to_four_decimals():
    (hop,) = worked("sam")
    assert hop.scores == pytest.approx([0.17, 0.73, 0.24])
    assert hop.weights == pytest.approx([0.2616, 0.4579, 0.2805], abs=5e-5)
    assert hop.output == pytest.approx([0.3111, 0.4944, 0.1945], abs=5e-5)


def test_exercise_to_four_decimals():
    (hop,) = worked("exercise")
    assert hop.scores == pytest.approx([0.17, 0.73, 0.10])
    assert hop.weights == pytest.approx([0.2715, 0.4753, 0.2532], abs=5e-5)


def test_football_needs_values_apart_from_keys():
    hops = worked("football")
    assert [hop.weights.argmax() for hop in hops] == [1, 0]
    assert respond(hops[-1], [row.vector for row in EXAMPLES["football"].answers])[1].argmax() == 0
    assert [hop.weights.argmax() for hop in worked("football", values=())] == [1, 1]


def test_the_answer_comes_from_query_plus_output():
    (hop,) = work([1, 0], [[0, 0]], [[0, 0.5]])
    assert respond(hop, [[1, 0], [0, 1]])[0].tolist() == [1, 0.5]


def test_one_hot_weights_read_exactly_that_value():
    values = np.array([[0.1, 0.7], [9.0, -3.0]])
    assert read(np.array([1.0]), Explicit(np.array([[1.0], [0.0]]), values), argmax).output.tolist() == [0.1, 0.7]


def test_position_encoding_is_the_papers_formula():
    first, second = position_weights(4)
    weights = first[:, None] + second[:, None] * np.arange(1, 5) / 4
    assert weights[0] == pytest.approx([0.625, 0.5, 0.375, 0.25])
    assert weights[3] == pytest.approx([0.25, 0.5, 0.75, 1])


def test_soft_tends_to_hard_as_the_temperature_falls():
    scores = np.array([0.17, 0.73, 0.24])
    gaps = [np.abs(soften(scores, temperature) - [0, 1, 0]).max() for temperature in (10, 1, 0.1, 0.01, 1e-320, 0)]
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[-3] < 1e-12 and gaps[-1] == 0
    assert soften(scores, 1e9) == pytest.approx([1 / 3] * 3)


def test_argmax_jumps_where_softmax_glides():
    hard, soft = near_tie(np.array([-0.01, 0.01]))
    assert hard.tolist() == [0, 1]
    assert soft == pytest.approx([0.49, 0.51], abs=1e-4)


def test_a_tie_is_found_and_the_first_wins():
    scores = np.array([0.1, 0.5, 0.5])
    assert tied_for_first(scores) == [1, 2]
    assert argmax(scores).tolist() == [0, 1, 0]


@given(st.lists(st.lists(st.floats(-1e6, 1e6), min_size=3, max_size=3), min_size=2, max_size=6))
def test_any_allowed_vectors_give_finite_weights(rows):
    for hop in work(rows[0], rows[1:], hops=3):
        assert all(np.isfinite(part).all() for part in hop)
        assert (hop.weights >= 0).all() and hop.weights.sum() == pytest.approx(1)
        assert hop.exponentials / hop.exponentials.sum() == pytest.approx(hop.weights)
