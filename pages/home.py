import streamlit as st

from memviz.errors import InputError
from memviz.language import _
from memviz.ui import guide, shell, state
from memviz.ui.stage import stage
from memviz.ui.widgets import heading, note

shell.enter()
heading(
    _("How a memory network answers"),
    _("Press Next, and watch the [network](network) search its notes."),
)
try:
    stage("home")
except InputError as error:  # the lessons need no story, so they stay on offer
    note(str(error), "problem")
if not state.document().lesson:
    with st.container(horizontal=True, vertical_alignment="center"):
        guide.starters()
        label = _("Write your own story") if state.document().story is None else _("Edit the story")
        st.page_link(shell.page_file("story"), label=label, icon=":material/edit:")
