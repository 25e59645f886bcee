import streamlit as st

from memviz.language import _
from memviz.ui import shell
from memviz.ui.stage import stage
from memviz.ui.widgets import heading

shell.enter()
heading(
    _("How a memory network answers"),
    _("No single note holds the answer. Press Next, and watch the [network](network) search."),
)
stage("home")
with st.container(horizontal=True, key="onward"):
    st.page_link(shell.page_file("story"), label=_("Write your own story"), icon=":material/edit:")
    st.page_link(shell.page_file("hops"), label=_("See inside each look"), icon=":material/search:")
