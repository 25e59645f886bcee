"""Downloads of the current trace."""

from functools import partial

import streamlit as st

from memviz.errors import InputError
from memviz.language import _, current, in_language
from memviz.ui import state
from memviz.ui.stage import truth
from memviz.views.export import hop_rows, html_page, spreadsheet
from memviz.views.stage import Staging


def downloads() -> None:
    try:
        trace, (answer, why_not) = state.trace(), truth()
    except InputError:
        return  # the page says what is wrong with the story
    staging = Staging(state.document().maths, detailed=True, truth=answer, truth_note=why_not)
    later = partial(partial, in_language, current.get())  # made on the click, in another thread
    st.download_button(
        _("Offline page"), later(html_page, trace, staging), "memviz.html", "text/html", on_click="ignore"
    )
    st.download_button(
        _("Table (CSV)"), later(lambda: spreadsheet(hop_rows(trace))), "memviz.csv", "text/csv", on_click="ignore"
    )
