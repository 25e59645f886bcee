import streamlit as st

from memviz.language import _
from memviz.ui import guide, shell, state
from memviz.ui.stage import stage
from memviz.ui.widgets import heading

shell.enter()
heading(
    _("How a memory network answers"),
    _("Press Next, and watch the [network](network) search its notes."),
)
stage("home")
if not state.document().lesson:
    with st.container(horizontal=True, vertical_alignment="center"):
        guide.starters()
        st.page_link(shell.page_file("story"), label=_("Write your own story"), icon=":material/edit:")
