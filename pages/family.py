import streamlit as st

from memviz.language import _
from memviz.ui import shell, state
from memviz.ui.family.entries import ENTRIES, STYLE
from memviz.ui.widgets import choice, heading, viewed

shell.enter()
st.html(f"<style>{STYLE}</style>")
tabs = {name: _(entry.tab) for name, entry in ENTRIES.items()}
entry = ENTRIES[viewed("family", tabs)]
document = state.document()
heading(_(entry.title), _(entry.lead))
if not document.projector:
    choice(st.segmented_control, _("Member of the family"), "family", tabs)
elif entry is not ENTRIES["timeline"] and not document.lesson:
    st.button(
        _("Timeline"),
        key="family-back",
        icon=":material/arrow_back:",
        on_click=state.show,
        kwargs={"family": "timeline"},
    )
entry.show()
