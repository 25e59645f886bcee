"""Word vectors that were edited for another version of a model. They stay in the document, unused."""

import streamlit as st

from memviz.language import _, listed
from memviz.ui import state
from memviz.ui.widgets import note

LISTED = 12


def unfit_edits() -> dict[str, tuple[float, ...]]:
    """Those for the model in use: it has no vector for the word, or one of another length."""
    document, model = state.document(), state.model()
    edits = document.word_vectors.get(document.model, {})
    return {word: vector for word, vector in edits.items() if not model.fits(word, vector)}


def mention_unfit_edits() -> None:
    if words := list(unfit_edits()):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            note(
                _(
                    "Your numbers for “{words}” were made for another version of this model, and do not fit it. They are kept, but not used.",
                    words=listed([*words[:LISTED], "…"] if len(words) > LISTED else words),
                ),
                "warning",
            )
            st.button(_("Delete them"), key="delete-unfit-edits", on_click=_delete, args=(words,))


def _delete(words: list[str]) -> None:
    document = state.document()
    kept = {word: vector for word, vector in document.word_vectors[document.model].items() if word not in words}
    state.edit(word_vectors={**document.word_vectors, document.model: kept})
