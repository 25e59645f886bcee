"""Each mechanism against numbers worked out by hand."""

from math import exp, log, sqrt, tanh

import numpy as np
import pytest

from memviz.errors import InputError
from memviz.models.family import analogies, entnet, kv, kv_table, lstm
from memviz.models.family.mentions import BLANK, REACH, Mentions, embed
from memviz.models.hop import softmax

ONE, ZERO = np.ones((1, 1)), np.zeros((1, 1))
CENTRE_ONLY = np.eye(2 * REACH + 1)[:, REACH : REACH + 1]
FILMS = [("Jaws", "directed by", "Spielberg"), ("Jaws", "released in", "1975")]
FILMS += [(film, "directed by", "Scott") for film in ("Alien", "Legend")]


def mentions(words, blocks):
    return Mentions(np.array(words), np.array(blocks), np.ones(len(words)), np.arange(np.max(blocks) + 1) > 0)


def test_a_role_sums_its_neighbours_by_position():
    places = np.zeros((2 * REACH + 1, 1))
    places[REACH - 1 : REACH + 2, 0] = -1, 1, 10
    weights = {"E": np.array([[1.0], [2.0], [3.0]]), "F": places}
    roles, blocks = embed(weights, mentions([[0, 2, 1, BLANK]], [[0, 1, -1, -1]]))
    assert roles[0, :3, 0].tolist() == [1 + 30, -1 + 3 + 20, 0]  # the last is -3 + 2, cut at zero
    assert blocks[0].tolist() == [[1, 0], [0, 1], [0, 0], [0, 0]]


def key_value_hop(clauses, dials=(0, 0, 0), time=False):
    """Every word's vector is 2, and the question names block 1."""
    weights = {"E": 2 * ONE, "F": CENTRE_ONLY, "A": ONE, "A_centre": ZERO, "A_gist": ZERO, "W_fixed": ZERO}
    weights |= {"T": np.array([[dials]]) / 2, "R": 3 * ONE[None], "W_name": np.ones(1)}
    blocks = [[0, 1], *clauses]
    return kv.forward(weights, mentions(np.zeros_like(blocks), blocks), [softmax], time)[0]


def test_a_key_is_matched_and_its_value_is_read():
    step = key_value_hop([[1, 2]])
    assert step.scores.tolist() == [[0, 4]]  # only the pair whose key holds name 1, and whose value is name 2
    low, high = 1 / (2 + exp(4)), exp(4) / (2 + exp(4))
    assert step.weights[0] == pytest.approx([low, high])
    assert step.next_query[:, 0] == pytest.approx([3 * 2, 3 * (2 + 2 * low), 3 * 2 * high])


def test_a_newer_key_that_fits_counts_against_an_older_one():
    step = key_value_hop([[1, 2], [1, 3]], time=True)
    penalty = log(2) * (log(1 + exp(4 - 3)) + log(1 + exp(0 - 3)))
    assert step.scores[:, 1] == pytest.approx([4 - penalty, 4])


def test_an_entity_slot_is_gated_written_and_normalised():
    weights = {"key": np.ones(1), "gate_bias": np.array([-2.0]), "U": ZERO, "V": ZERO, "W": 2 * ONE, "b": ZERO}
    weights |= {"a": ZERO, "write_slopes": np.array([0.25])}
    states, written = entnet.write(weights, np.eye(2)[..., None], np.array([[1.0], [-1.0]]), np.array(1.0))
    assert written.gates == pytest.approx([0.5, 1 / (1 + exp(4))])  # σ(1 + 1 - 2) and σ(-1 - 1 - 2)
    assert states[0, :, 0] == pytest.approx(np.array([2, -0.25]) / sqrt(4.0625))  # [1, 0] + 0.5 [2, -0.5]
    assert written.sizes[0] == pytest.approx(sqrt(1.0625))


def test_authorship_shrinks_older_writes():
    assert entnet.authorship(np.array([[0.0], [1.0], [0.0], [3.0]]))[:, 0] == pytest.approx([1 / 8, 1 / 8, 0, 3 / 4])


def test_an_lstm_cell():
    weights = {
        "controller.weight": np.array([[0, 0, 0, 1.0], [0, 0, 0, 0]]),
        "controller.bias": np.array([0, log(3), 0, 0]),
    }
    hidden, carry = lstm.cell(weights, np.ones(1), np.zeros(1), np.array([2.0]))
    assert carry == pytest.approx([0.75 * 2 + 0.5 * tanh(1)])
    assert hidden == pytest.approx([0.5 * tanh(1.5 + 0.5 * tanh(1))])


def test_attention_is_a_hop_with_scaled_scores():
    query, keys = np.array([[0.1, 0.8, 0.1]]), np.array([[0.8, 0.1, 0.1], [0.1, 0.9, 0], [0.2, 0.2, 0.6]])
    assert analogies.attention(query, keys, scaled=False)[0] == pytest.approx([0.2616, 0.4579, 0.2805], abs=1e-4)
    assert analogies.attention(query, keys)[0] == pytest.approx([0.2922, 0.4037, 0.3042], abs=1e-4)


def test_retrieval_ranks_by_shared_keywords_then_by_age():
    found = analogies.retrieve(["Tom is in the park.", "Tom took the key.", "Ann ran."], "Where is the key?")
    assert found.similarities == pytest.approx([0, 1 / sqrt(3), 0])
    assert found.order == [1, 2, 0]


def test_retrieval_finds_a_chinese_word_inside_a_longer_run():
    found = analogies.retrieve(["诺兰执导盗梦空间。", "小明在操场。"], "盗梦空间的导演是谁？")
    assert found.similarities == pytest.approx([3 / sqrt(4 * 7), 0])


def test_hashing_skips_keys_that_share_only_common_words():
    found = kv_table.look_up(FILMS, "Who directed Jaws?")
    assert np.flatnonzero(np.isfinite(found.weights)).tolist() == [0, 2]
    assert found.ranking[0] == ("Spielberg", pytest.approx(exp(6) / (exp(6) + exp(3))))
    unhashed = kv_table.look_up(FILMS, "Who directed Jaws?", hashing=False)
    assert unhashed.ranking[0] == ("Spielberg", pytest.approx(exp(6) / (exp(6) + 6 * exp(3) + 1)))


@pytest.mark.parametrize("hashing", [True, False])
@pytest.mark.parametrize(
    ("question", "names"),
    [("Who acted in Jaws?", 2), ("Who directed Jawsome?", 0), ("谁导演了变形金刚？", 0), ("谁主演了异形？", 1)],
)
def test_a_table_does_not_answer_from_half_a_key(question, names, hashing):
    found = kv_table.look_up([*FILMS, ("异形", "导演", "斯科特")], question, hashing)
    assert (found.ranking, len(found.named)) == ((), names)


def test_a_table_answers_backwards_in_chinese_or_not_at_all():
    assert kv_table.look_up(FILMS, "What was released in 1975?").ranking[0].word == "Jaws"
    assert (
        kv_table.look_up([("中国", "首都", "北京"), ("法国", "首都", "巴黎")], "法国的首都是哪里？").ranking[0].word
        == "巴黎"
    )
    assert kv_table.look_up(FILMS, "Why?", hashing=False).ranking == ()
    with pytest.raises(InputError, match="at least one row"):
        kv_table.look_up([], "Who?")
