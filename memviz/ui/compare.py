"""The three views of the Compare page."""

from random import Random

import numpy as np
import streamlit as st

from memviz.document.vectors import EXAMPLES
from memviz.language import _, listed
from memviz.models.by_hand import tied_for_first
from memviz.models.registry import shipped
from memviz.models.trace import Trace
from memviz.stories.lexicon import story_language
from memviz.training.evaluation import disagreement
from memviz.turns import turn
from memviz.ui import state
from memviz.ui.stage import truth
from memviz.ui.widgets import chart, choice, note, revealed, say, undo_button
from memviz.views import captions
from memviz.views.figures import hops, readouts
from memviz.views.rows import row_label, shown_facts
from memviz.views.working import label

TEMPERATURES = (0, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 1e9)


def two_models() -> None:
    hard, soft = state.trace("memnn"), state.trace("memn2n")
    figure, verdicts = st.columns((5, 2), gap="medium")
    with figure:
        traces = {_("MemNN picks"): hard, _("End-to-end blends"): soft}
        chart(hops.side_by_side(traces, state.document().maths), "compare", _("Where each model looks, note by note"))
    with verdicts:
        note(soft.question, "formula")
        if revealed("compare"):
            _answers(hard, soft)
        with st.container(horizontal=True):
            st.button(
                _("Find a disagreement"),
                key="disagree",
                on_click=_find,
                help=_("Tries generated stories until the two answers differ."),
            )
            undo_button()


def _answers(hard: Trace, soft: Trace) -> None:
    answer, why_not = truth()
    for name, trace, tone in ((_("MemNN"), hard, "warning"), (_("End-to-end"), soft, "soft")):
        mark = "" if answer is None else " ✓" if captions.is_right(trace, answer) else " ✗"
        note(f"{name}: {trace.answer}{mark}", f"{tone} large")
        note(captions.margins(trace, state.document().maths), "small")
    note(why_not or _("True answer: {word}", word=answer), "small")


@turn()
def _find() -> None:
    if story := disagreement(shipped("memnn"), shipped("memn2n"), Random(), story_language()):
        state.show_example(story)
    else:
        state.complain(_("The two models agreed on every story tried. Try again."))


def dial() -> None:
    say(
        _(
            "The notes keep their points here. Only the way of sharing out [attention](attention) changes, so this is not [MemNN](memnn)."
        ),
        _(
            "An [ablation](ablation), not MemNN: one set of scores under softmax(scores / T). At T = 0 it is the [argmax](argmax)."
        ),
    )
    sources = {-1: _("Sam's hand-set scores")} | {
        hop: _("Your story, {hop}", hop=captions.hop_name(hop + 1, state.document().maths)) for hop in range(3)
    }
    which, slider = st.columns((1, 3), gap="large")
    with which:
        source = choice(st.selectbox, _("Scores"), "dial-source", sources)
    with slider:
        names = {value: f"{value:g}" for value in TEMPERATURES} | {0: _("0: pick one"), 1e9: _("∞: all equal")}
        temperature = choice(
            st.select_slider,
            _("Temperature") if state.document().maths else _("How widely to share"),
            "temperature",
            names,
            1,
        )
    if source < 0:
        sam = state.document().vectors.get("sam", EXAMPLES["sam"])
        labels, scores = (
            [label(row) for row in sam.keys],
            sam.work()[0].scores,
        )
    else:
        trace = state.trace("memn2n")
        hop = trace.hops[source]
        facts = [fact for fact in shown_facts(trace) if not np.isnan(hop.scores[fact])]
        labels, scores = (
            [*(row_label(trace, [fact]) for fact in facts), _("nothing")],
            np.append(hop.scores[facts], hop.nothing_score or 0),
        )
    chart(
        readouts.temperature_dial(labels, scores, temperature),
        "dial",
        _("Each note's share of attention, picked and blended"),
    )
    if len(tied := tied_for_first(scores)) > 1:
        note(
            _("Rows {rows} tie. Picking one takes the first of them.", rows=listed(str(row + 1) for row in tied)),
            "warning",
        )


def near_tie() -> None:
    say(
        _(
            "Two notes fit almost equally well. Nudge the question: picking one jumps from A to B, while the blend glides."
        ),
        _(
            "The [argmax](argmax) is flat, then jumps, so it gives no gradient. The [softmax](softmax) has a slope everywhere, and can be trained."
        ),
    )
    nudges = {step: f"{step / 100:+.2f}" for step in range(-100, 101)}
    nudge = choice(st.select_slider, _("Nudge the question"), "nudge", nudges, -2) / 100
    chart(
        readouts.jump_and_glide(nudge),
        "tie",
        _("What is read as the question moves: a step for picking, a smooth curve for blending"),
    )
    if nudge == 0:
        note(_("An exact tie. Picking one takes the first, A."), "warning")
