"""Downloads of what the page shows: a story's trace, or the working of hand-set vectors."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from memviz.document.vectors import EXAMPLES
from memviz.errors import InputError
from memviz.language import _, current, in_language
from memviz.ui import state
from memviz.ui.stage import truth
from memviz.ui.widgets import viewed
from memviz.views.export import hop_rows, html_page, spreadsheet
from memviz.views.stage import Staging
from memviz.views.working_sheet import working_rows


def downloads(page: str) -> None:
    example = viewed("example", dict.fromkeys([*EXAMPLES, "trained"], ""))
    if page == "vectors" and example in EXAMPLES:
        vectors = state.document().vectors.get(example, EXAMPLES[example])
        _button(_("Table (CSV)"), lambda: spreadsheet(working_rows(vectors)), "memviz-vectors.csv", "text/csv")
        return
    try:
        trace, (answer, _why_not) = state.trace(), truth()
    except InputError:
        return  # the page says what is wrong with the story
    staging = Staging(state.document().maths, detailed=True, truth=answer)
    _button(_("Offline page"), lambda: html_page(trace, staging), "memviz.html", "text/html")
    _button(_("Table (CSV)"), lambda: spreadsheet(hop_rows(trace, answer)), "memviz.csv", "text/csv")


def _button(label: str, make: Callable[[], str | bytes], name: str, media_type: str) -> None:
    """The file is made on the click, in another thread."""
    st.download_button(label, partial(in_language, current.get(), make), name, media_type, on_click="ignore")
