"""Stories that the shipped models get wrong, and why. A test keeps this list true."""

import streamlit as st

from memviz.language import _
from memviz.stories.presets import FAILURES, PRESETS
from memviz.ui import state
from memviz.ui.widgets import note


def failures() -> None:
    note(_("The network learned from simple stories. These defeat it."), "small")
    example = state.document().example
    for name, why in FAILURES.items():
        chosen = example is not None and example.preset == name
        st.button(
            _(PRESETS[name].name),
            key=name,
            type="primary" if chosen else "secondary",
            on_click=state.show_preset,
            args=(name,),
        )
        if chosen:
            note(_(why), "warning")
