"""Model files that `memviz train` wrote in format 1, and what they answered then. Never regenerate them.

Each learned from 150 English "two-hop" and 150 Chinese "one-hop" stories of `memviz.stories.tasks`, with seed 0.
"""

import json
from pathlib import Path

import numpy as np
import pytest

import memviz

FIXTURES = Path(__file__).parent / "fixtures"
RECORDED = json.loads((FIXTURES / "answers-v1.json").read_text("utf-8"))


@pytest.mark.parametrize("story", RECORDED["stories"])
@pytest.mark.parametrize("file", RECORDED["models"])
def test_a_version_1_model_answers_as_it_did(file, story):
    trace, recorded = memviz.ask(RECORDED["stories"][story], model=FIXTURES / file), RECORDED["models"][file][story]
    assert (trace.answer, list(trace.unknown_words)) == (recorded["answer"], recorded["unknown_words"])
    weights = [[*hop.weights, hop.nothing_weight] for hop in trace.hops]
    np.testing.assert_allclose(weights, recorded["weights"], atol=1e-3)
