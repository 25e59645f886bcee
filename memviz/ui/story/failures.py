"""Stories that the shipped models get wrong, and why. A test keeps this list true."""

import streamlit as st

from memviz.language import _, current
from memviz.stories.presets import FAILURES, PRESETS
from memviz.ui import state
from memviz.ui.widgets import note


def failures() -> None:
    note(_("The network learned from simple stories. These defeat it."), "small")
    for name in FAILURES:
        text = PRESETS[name].text(current.get())
        chosen = state.story_text() == text
        st.button(
            _(PRESETS[name].name),
            key=name,
            type="primary" if chosen else "secondary",
            on_click=state.set_story,
            args=(text,),
        )
        if chosen:
            note(_(FAILURES[name].why), "warning")
