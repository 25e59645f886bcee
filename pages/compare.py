import streamlit as st

from memviz.language import _
from memviz.ui import comparison, shell
from memviz.ui.widgets import choice, heading

shell.enter()
heading(
    _("Pick one, or blend?"),
    _("[MemNN](memnn) picks one note with each look. The [end-to-end](memn2n) network blends them all."),
)
views = {
    "models": (_("Two trained models"), comparison.two_models),
    "dial": (_("One set of scores"), comparison.dial),
    "tie": (_("A near tie"), comparison.near_tie),
}
views[choice(st.segmented_control, _("View"), "comparison", {name: title for name, (title, _show) in views.items()})][
    1
]()
