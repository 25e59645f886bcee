"""Training pads each story and batches it. It must still be the network that the app runs."""

from functools import partial

import jax
import numpy as np
import pytest

import memviz
from memviz.models.registry import shipped
from memviz.simulator.tale import Tale
from memviz.training.any_words.examples import NOTHING, example
from memviz.training.any_words.loop import BUCKETS, stacked
from memviz.training.any_words.losses import MARGIN, OTHER_ORDER, SPARE_HOP, answering_loss, fact_loss

NOTES = ("John is in the playground.", "Mary went to the kitchen.", "John picked up the football.")
QUESTION = "Where is the football?"


def test_a_padded_story_has_the_losses_that_its_trace_implies():
    model, bucket = shipped("memn2n"), BUCKETS[1]
    batch = stacked([example(Tale(NOTES, QUESTION, "playground", (2, 0)), model.vocabulary.index)], bucket)
    loss = jax.vmap(partial(answering_loss, slots=bucket.sentences, hard=False), in_axes=(None, 0))
    _loss, figures = jax.jit(loss)(model.parameters, batch)
    trace = memviz.ask(" ".join(NOTES), QUESTION)
    first, second, third = trace.hops
    found = first.weights[2] * second.weights[0] * third.nothing_weight**SPARE_HOP
    assert figures["fact loss"][0] == pytest.approx(-np.log(found), abs=1e-3)
    assert figures["surprise"][0] == pytest.approx(-np.log(dict(trace.ranking)["playground"]), abs=1e-3)


def test_the_margin_loss_by_hand():
    # Two notes and "nothing". Hop 1 leads by 0.5 only, and the other hops by more than the margin.
    scores = np.array([[1.0, 0.5, -9], [-9, 9, 0], [-9, -9, 9]])
    assert fact_loss(scores, np.array([0, 1, NOTHING]), hard=True) == pytest.approx(MARGIN - 0.5)
    assert fact_loss(scores, np.array([1, 0, NOTHING]), hard=True) == pytest.approx(MARGIN - 0.5 + OTHER_ORDER)
