import streamlit as st

from memviz.language import _
from memviz.stories.wording import story_language
from memviz.ui import shelf, shell, state
from memviz.ui.train import controls, details, runs
from memviz.ui.train.watch import watch
from memviz.ui.widgets import heading, tabs

shell.enter()
heading(_("Watch it learn"), _("It starts from random numbers. Each mistake nudges where its [looks](hop) go."))
if not shelf.runs():
    runs.show_example(story_language())
controls.offer_lost_model()
document = state.document()
on_a_slide = document.projector and document.lesson  # room for the training or for one detail, not for both
if not (on_a_slide and "train.detail" in document.view):
    controls.controls()
    watch()
    if on_a_slide:
        st.stop()

views = {
    "runs": (_("Runs and models"), details.own_runs),
    "losses": (_("The two losses"), details.losses),
    "benchmark": (_("Against the papers"), details.benchmark),
    "hashing": (_("A large memory"), details.hashing),
}
tabs(_("Details"), "train.detail", views)()
