"""Hand-written gradients against finite differences, and the two forms of memory against the paper's equations."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from memviz.models.arrays import Rows, counting
from memviz.models.base import UNSTEERED
from memviz.models.hop import Explicit, read
from memviz.models.memn2n import NOTHING, MemN2N, MemN2NConfig, centred_weights
from memviz.models.memnn import MemNN, MemNNConfig, duel, scan, time_flags
from memviz.stories.tasks import task_stories
from memviz.training.course import course
from memviz.training.end_to_end import LINEAR, SOFT, with_noise
from memviz.training.losses import cross_entropy
from memviz.training.ranking import common_features, ranking_batch, ranking_loss

COURSE = course([task_stories("two-hop", "en", 6, 0)])


def precise(model):
    model.parameters = {name: 3 * value.astype(float) for name, value in model.parameters.items()}
    return model


def assert_gradients(model, loss_and_gradients):
    rng, gradients = np.random.default_rng(1), loss_and_gradients()[1]
    assert gradients.keys() == model.parameters.keys()
    for name, start in model.parameters.items():
        direction, losses = rng.standard_normal(start.shape), []
        for step in (1e-6, -1e-6):
            model.parameters[name] = start + step * direction
            losses.append(loss_and_gradients()[0])
        model.parameters[name] = start
        rows, values = gradients[name] if isinstance(gradients[name], Rows) else (slice(None), gradients[name])
        assert (values * direction[rows]).sum() == pytest.approx((losses[0] - losses[1]) / 2e-6, rel=1e-4), name


def end_to_end(runs=2, **settings):
    config = MemN2NConfig(**{"dim": 5, "ages": 6, **settings})  # fewer ages than facts, so some share the last
    return precise(MemN2N.untrained(config, COURSE.vocabulary, np.random.default_rng(0), runs))


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("steering", [UNSTEERED, SOFT, LINEAR], ids=["softmax", "quick softmax", "linear start"])
@pytest.mark.parametrize("settings", [{"span": 8}, {"tying": "layer-wise"}, {"position": False, "ages": 0}])
def test_end_to_end_gradients(settings, steering, sparse):
    model = end_to_end(**settings)
    batch = model.batch(COURSE.lessons)
    batch = batch._replace(facts=with_noise(batch.facts, 0.3, np.random.default_rng(0)))
    batch = batch._replace(bags=csr_array(batch.bags)) if sparse else batch

    def loss():
        run = model.forward(batch, steering)
        losses, d_logits = cross_entropy(run.logits, batch.target)
        return losses.sum(), run.backward(d_logits)

    assert_gradients(model, loss)


@pytest.mark.parametrize("settings", [{}, {"hops": 4, "stop": True, "ngrams": 3, "nonlinear": True, "context": 2}])
def test_memnn_gradients(settings):
    config = MemNNConfig(dim=5, **settings)
    features = common_features(MemNN(config, COURSE.vocabulary, {}), COURSE.lessons)
    model = precise(MemNN.untrained(replace(config, features=features), COURSE.vocabulary, np.random.default_rng(0)))
    batch = ranking_batch(model, COURSE.lessons)
    assert_gradients(model, lambda: ranking_loss(model, batch, margin=0.1))


@pytest.mark.parametrize("sparse", [False, True])
def test_both_memories_give_the_papers_equations(sparse):
    model, episode = end_to_end(runs=1, ages=50), COURSE.lessons[0]
    (E,), (T,) = model.parameters["E"], model.parameters["T"]

    def embedded(clause, table):
        J, k = len(clause), np.arange(1, 6) / 5
        rows = [E[table, model.vocabulary.index[word.key]] for word in clause]
        return sum(((1 - j / J) - k * (1 - 2 * j / J)) * row for j, row in enumerate(rows, 1))

    def memories(table):
        return np.array([embedded(e.clause, table) + T[table, episode.slots - 1 - e.slot] for e in episode.entries])

    def with_nothing(scores):
        return np.exp(scores) / (np.exp(scores).sum() + np.exp(NOTHING))

    query = embedded(episode.question, 0)
    for hop in range(3):
        query = query + read(query, Explicit(memories(hop), memories(hop + 1)), with_nothing).output
    batch = model.batch(COURSE.lessons)
    logits = model.forward(batch._replace(bags=csr_array(batch.bags)) if sparse else batch).logits
    assert logits[0, 0] == pytest.approx(E[3] @ query, abs=1e-5)


def test_centred_position_encoding_is_the_authors_code():
    (first, second), j, k = centred_weights(3, 4), np.arange(1, 4)[:, None], np.arange(1, 5)
    assert first[:, None] + second[:, None] * k / 4 == pytest.approx(1 + 4 * (k - 2.5) * (j - 2) / 12)


def test_runs_side_by_side_do_not_touch_each_other():
    model = end_to_end(runs=3)
    batch = model.batch(COURSE.lessons)
    assert model.run(1).forward(batch).logits[0] == pytest.approx(model.forward(batch).logits[1])


def test_noise_keeps_every_fact_in_order():
    facts = np.array([[0, 0, 0, 0, 0, 0], [0, 0, 0, 1, 2, 3], [1, 2, 3, 4, 5, 6]] * 30)
    noisy = with_noise(facts, 0.5, np.random.default_rng(0))
    assert [row[row > 0].tolist() for row in noisy] == [row[row > 0].tolist() for row in facts]
    assert noisy.shape[1] == 9 and len(np.unique(noisy, axis=0)) > 10


@given(st.lists(st.integers(-3, 3), min_size=4, max_size=12), st.integers(0, 8), st.booleans())
def test_the_scan_is_a_series_of_duels(numbers, age, stop):
    timing, content = np.split(np.array(numbers, np.float32), [3])
    slots = [-1] * (stop or len(content) == 1) + list(range(len(content) - 1))
    winner = slots[0]
    for challenger in slots[1:]:
        if duel(content[challenger] - content[winner], time_flags(age, challenger, winner), timing) > 0:
            winner = challenger
    assert scan(content, age, timing, slots) == winner


def test_counting_dense_or_sparse():
    dense, sparse = (counting(np.array([0, 0, 0, 2]), np.array([1, 2, 1, 0]), (4, 3), form) for form in (True, False))
    assert dense.tolist() == sparse.toarray().tolist() == [[0, 2, 1], [0, 0, 0], [1, 0, 0], [0, 0, 0]]
