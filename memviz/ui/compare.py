"""The three views of the Compare page."""

from random import Random

import numpy as np
import streamlit as st

from memviz.document.vectors import EXAMPLES
from memviz.language import _, listed
from memviz.models.answering import AS_TRAINED
from memviz.models.arrays import Floats
from memviz.models.by_hand import tied_for_first
from memviz.models.registry import shipped
from memviz.models.trace import Trace
from memviz.stories.wording import story_language
from memviz.training.disagreement import disagreement
from memviz.turns import turn
from memviz.ui import state
from memviz.ui.stage import truth
from memviz.ui.widgets import chart, choice, note, revealed, say
from memviz.views import captions
from memviz.views.figures import hops, readouts
from memviz.views.rows import folded, row_label, shown_facts
from memviz.views.working import label

TEMPERATURES = (0, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 1e9)


def two_models() -> None:
    hard, soft = state.trace("memnn", AS_TRAINED), state.trace("memn2n", AS_TRAINED)
    figure, verdicts = st.columns((5, 2), gap="medium")
    with figure:
        traces = {_("MemNN picks"): hard, _("End-to-end blends"): soft}
        chart(hops.side_by_side(traces, state.document().maths), "compare", _("Where each model looks, note by note"))
    with verdicts:
        note(soft.question, "formula")
        if revealed("compare"):
            _answers(hard, soft)
        st.button(
            _("Find a disagreement"),
            key="disagree",
            on_click=_find,
            help=_("Tries generated stories for a second, until the two answers differ."),
        )
    say(
        _(
            "These two are ours, for any words. They read and answer in the same way, and in training both were shown which notes matter. The paper's end-to-end model needs only the answers: see Train."
        ),
        kind="small",
    )
    _mention_what_ifs()


def _mention_what_ifs() -> None:
    document = state.document()
    if document.what_if() != AS_TRAINED or any(document.word_vectors.values()):
        note(_("The models run as trained here. Your what-ifs and edited words do not apply."), "warning small")


def _answers(hard: Trace, soft: Trace) -> None:
    answer, why_not = truth()
    for name, trace, tone in ((_("MemNN"), hard, "warning"), (_("End-to-end"), soft, "soft")):
        mark = "" if answer is None else " ✓" if captions.is_right(trace, answer) else " ✗"
        guess = " ({})".format(_("only a guess")) if trace.unsure else ""
        note(f"{name}: {trace.answer}{guess}{mark}", f"{tone} large")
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
        hop: _("The story, {hop}", hop=captions.hop_name(hop + 1, state.document().maths)) for hop in range(3)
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
    labels, rows, scores = _hand_set_scores() if source < 0 else _story_scores(source)
    chart(
        readouts.temperature_dial(labels, rows, scores, temperature),
        "dial",
        _("Each note's share of attention, picked and blended"),
    )
    if len(tied := tied_for_first(scores)) > 1:
        numbers = [str(row + 1) for row in tied]
        shown = numbers if len(numbers) <= 8 else [*numbers[:7], "…"]
        note(_("Rows {rows} tie. Picking one takes the first of them.", rows=listed(shown)), "warning")
    if source >= 0:
        _mention_what_ifs()


def _hand_set_scores() -> tuple[list[str], list[list[int]], Floats]:
    sam = state.document().vectors.get("sam", EXAMPLES["sam"])
    return [label(key) for key in sam.keys], [[row] for row in range(len(sam.keys))], sam.work()[0].scores


def _story_scores(number: int) -> tuple[list[str], list[list[int]], Floats]:
    """Each row's label, the scores that it stands for, and the scores."""
    trace = state.trace("memn2n", AS_TRAINED)
    hop, count = trace.hops[number], len(trace.facts)
    rows = folded(count, shown_facts(trace))
    labels = [row_label(trace, row) for row in rows]
    if hop.nothing_score is None:
        return labels, rows, hop.scores
    return [*labels, _("nothing")], [*rows, [count]], np.append(hop.scores, hop.nothing_score)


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
