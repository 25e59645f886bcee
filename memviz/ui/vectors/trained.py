"""Editing a trained model's vector for one word."""

import numpy as np
import pandas as pd
import streamlit as st

from memviz.document.history import Part
from memviz.language import _
from memviz.ui import state
from memviz.ui.tables import cell_text, read_cell, text_table
from memviz.ui.widgets import choice, say, undo_button

COLUMNS = 8


def word_editor() -> None:
    document, model, trace = state.document(), state.model(), state.trace()
    clauses = trace.parsed.clauses()
    words = [word for clause in clauses for word in clause if not word.is_punctuation]
    keys = {word.key: word.text for word in reversed(words) if word.key in model.vocabulary.index}
    learned = {word: row for word in sorted(keys) if (row := model.word_vector(word)) is not None}
    if not learned:
        say(_("The model has a vector for none of this story's words."))
        return
    edits = document.word_vectors.get(document.model, {})
    found = trace.parsed.facts[trace.hops[0].top] if trace.hops[0].top is not None else ()
    # The word after the subject is usually the verb, and an edit to that shows.
    verb = next((word.key for word in found[1:] if word.key in learned), None)
    word = choice(st.selectbox, _("Word"), "word", {word: keys[word] for word in learned}, verb)
    vector = (
        edits[word]
        if len(edits.get(word, ())) == len(learned[word])
        else np.round(learned[word].astype(float), 3).tolist()
    )

    def save(numbers: object) -> None:
        state.show(word=word)  # the first word on show depends on the trace, which this edit may change
        state.edit(
            word_vectors={
                **document.word_vectors,
                document.model: {**edits, word: np.round(np.array(numbers, float), 6).tolist()},
            }
        )

    def save_cells(edited: pd.DataFrame) -> None:
        cells = edited.to_numpy().ravel()[: len(vector)]
        save([read_cell(cell, i // COLUMNS + 1, i % COLUMNS + 1) for i, cell in enumerate(cells)])

    texts = [*map(cell_text, vector), *[""] * (-len(vector) % COLUMNS)]
    cells = pd.DataFrame(np.reshape(texts, (-1, COLUMNS)), columns=[str(column + 1) for column in range(COLUMNS)])
    widths = {column: st.column_config.TextColumn(width=52) for column in cells.columns}
    text_table("word", cells, save_cells, _("The word's learned numbers"), hide_index=True, column_config=widths)

    def borrow() -> None:
        chosen, st.session_state.borrowed = st.session_state.borrowed, None  # so that it can be chosen again
        if chosen and (other := model.word_vector(chosen)) is not None:
            save(np.round(other.astype(float), 3))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        others = [other for other in model.vocabulary.words if model.word_row(other)]
        st.selectbox(
            _("Copy another word's numbers"),
            others,
            None,
            key="borrowed",
            on_change=borrow,
            placeholder=_("try “drop” or “like”"),
        )
        st.button(_("Zero"), key="zero-word", on_click=save, args=([0] * len(vector),))
        undo_button(Part("word_vectors", document.model))
