"""A saved word vector that the model can no longer use."""

import pytest
from harness import app_test, html_of

from memviz.models.registry import SHIPPED, shipped

NOTICE = "They are kept, but not used."


@pytest.mark.parametrize("model", SHIPPED)
def test_an_edit_of_another_length_is_kept_and_named(model):
    app = app_test("vectors", view={"example": "trained"}, model=model, word_vectors={model: {"the": [1.0]}})
    assert "“the”" in html_of(app) and NOTICE in html_of(app)
    assert app.session_state.document.word_vectors == {model: {"the": (1.0,)}}


def test_reset_spares_an_unfit_edit_and_delete_spares_the_others():
    name = "memn2n-paper-2"
    zeros = (0.0,) * len(shipped(name).word_vector("football"))
    edits = {name: {"football": zeros, "quux": zeros}}  # the model has no vector for the second
    app = app_test("story", model=name, word_vectors=edits)
    assert "“quux”" in html_of(app)
    assert app.button("reset-what-if").click().run().session_state.document.word_vectors == {name: {"quux": zeros}}
    app = app_test("story", model=name, word_vectors=edits)
    app.button("delete-unfit-edits").click().run()
    assert app.session_state.document.word_vectors == {name: {"football": zeros}}
    assert NOTICE not in html_of(app)
