import streamlit as st

from memviz.language import _
from memviz.ui import shelf, shell, state, train_controls, train_details, train_runs
from memviz.ui.train_watch import watch
from memviz.ui.widgets import choice, heading

shell.enter()
heading(_("Watch it learn"), _("It starts from random numbers. Each mistake nudges where its [looks](hop) go."))
if not shelf.runs():
    train_runs.show_example(train_controls.story_language())
train_controls.offer_lost_model()
document = state.document()
on_a_slide = document.projector and document.lesson  # room for the training or for one detail, not for both
if not (on_a_slide and "train.detail" in document.view):
    train_controls.controls()
    watch()
    if on_a_slide:
        st.stop()

details = {
    "runs": (_("Runs and models"), train_details.runs),
    "losses": (_("The two losses"), train_details.losses),
    "benchmark": (_("Against the papers"), train_details.benchmark),
    "hashing": (_("A large memory"), train_details.hashing),
}
titles = {name: title for name, (title, _show) in details.items()}
details[choice(st.segmented_control, _("Details"), "train.detail", titles)][1]()
