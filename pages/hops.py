from dataclasses import replace

import numpy as np
import streamlit as st

from memviz.language import _
from memviz.ui import shell, state
from memviz.ui.hops import controls, fact_options
from memviz.ui.stage import stage
from memviz.ui.widgets import chart, choice, heading, say
from memviz.views.figures import hops as figures
from memviz.views.rows import shown_facts

shell.enter()
heading(
    _("Inside each look"),
    _("Every [look](hop) scores the notes, weighs them, reads, and updates the question. Use ← and →."),
)
controls()
trace, maths = stage("hops", detailed=True), state.document().maths
if state.document().projector and state.document().lesson:
    st.stop()  # a lesson step fills the screen with the stage alone

views = {
    "grid": _("Every look at once"),
    "why": _("Why this score"),
    "answers": _("The answer so far"),
    "removed": _("Remove each note"),
}
view = choice(st.segmented_control, _("Figure"), "figure", views)
present = [fact for fact in shown_facts(trace) if not np.isnan(trace.hops[0].scores[fact])]
if view == "answers":
    chart(figures.rankings(trace, maths), "answers", _("The best answers after each look"))
elif view == "why" and present:
    fact = choice(st.selectbox, _("Note"), "why", fact_options(trace, present), trace.hops[0].top)
    chart(
        figures.score_parts(trace, fact, maths), "why", _("The words and time terms that add up to this note's score")
    )
    if trace.duels:
        say(
            _(
                "MemNN's score is a duel with the winner. A word's part is what the note's own score loses without that word."
            ),
            kind="small",
        )
    elif trace.any_words:
        say(
            _(
                "These time terms are ours, not the paper's: they compare notes with each other, so they work at any length."
            ),
            kind="small",
        )
elif view == "removed" and present:
    what_if = state.document().what_if()
    without = {fact: state.trace(what_if=replace(what_if, hidden=what_if.hidden | {fact})) for fact in present}
    chart(
        figures.removals(trace, without),
        "removed",
        _("Each note's attention, beside the change in the answer without it"),
    )
    say(
        _("High [attention](attention) does not prove that a note caused the answer. Removing the note tests that."),
        kind="small",
    )
else:
    chart(figures.attention(trace, maths), "grid", _("The score and the attention of each note in each look"))
