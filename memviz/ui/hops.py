"""The controls over the stage: which model, and what to change about its run."""

from collections.abc import Iterable
from functools import partial

import numpy as np
import streamlit as st

from memviz.language import _
from memviz.models.trace import Trace
from memviz.ui import shelf, state
from memviz.ui.widgets import bound, note, setting
from memviz.views.captions import hop_name
from memviz.views.rows import row_label, shown_facts

PAPER = "memn2n-paper-"
UNFORCED = -1
LISTED = 60  # the most recent facts that a menu offers, besides those on the stage


def fact_options(trace: Trace, facts: Iterable[int]) -> dict[int, str]:
    return {fact: row_label(trace, [fact]) for fact in facts}


def controls() -> None:
    name, names = state.document().model, shelf.model_names()
    counts = (
        (_("1 hop"), _("2 hops"), _("3 hops")) if state.document().maths else (_("1 look"), _("2 looks"), _("3 looks"))
    )
    with st.container(horizontal=True, vertical_alignment="center", key="controls"):
        options = {"options": list(names), "format_func": names.get, "label_visibility": "collapsed", "width": 350}
        bound(
            st.selectbox,
            _("Model"),
            "model",
            name if name in names else None,
            lambda chosen: state.edit(model=chosen),
            **options,
        )
        note(_("or the paper's, with"), "label")
        bound(
            st.segmented_control,
            _("The paper's model, trained separately with each number of hops"),
            "hops",
            name if name.startswith(PAPER) and name in names else None,
            lambda chosen: state.edit(model=chosen or "memn2n"),
            options=[f"{PAPER}{hops}" for hops in (1, 2, 3)],
            format_func=dict(zip((f"{PAPER}{hops}" for hops in (1, 2, 3)), counts, strict=True)).get,
            label_visibility="collapsed",
        )
        setting(
            st.toggle,
            _("Time"),
            "time",
            help=_("Off is an ablation: the same trained model, with its sense of order removed."),
        )
        opened = bool(state.document().view.get("what-if"))
        bound(st.toggle, _("What if…"), "what-if", opened, lambda on: state.show(**{"what-if": on}))
    if opened:  # a row above the stage, so that it does not cover what it changes
        with st.container(horizontal=True):
            _what_if(state.trace())


def _what_if(trace: Trace) -> None:
    document, count = state.document(), len(trace.facts)
    listed = {*shown_facts(trace), *range(count)[-LISTED:], *document.hidden, *document.forced.values()}
    facts = fact_options(trace, sorted(fact for fact in listed if fact < count))
    hidden = [fact for fact in document.hidden if fact in facts]
    bound(
        st.multiselect,
        _("Hide notes"),
        "hidden",
        hidden,
        lambda chosen: state.edit(hidden=chosen),
        placeholder=_("none"),
        options=list(facts),
        format_func=facts.get,
        width=280,
    )
    in_memory = {fact: name for fact, name in facts.items() if not np.isnan(trace.hops[0].scores[fact])}
    targets = {UNFORCED: _("its own choice")} | in_memory
    for hop in range(len(trace.hops)):
        bound(
            st.selectbox,
            _("Force {hop} onto", hop=hop_name(hop + 1, document.maths)),
            f"force-{hop}",
            trace.changes.forced.get(hop, UNFORCED),
            partial(_force, hop),
            options=list(targets),
            format_func=targets.get,
            width=280,
        )


def _force(hop: int, fact: int) -> None:
    forced = {**state.document().forced, hop: fact}
    state.edit(forced={number: onto for number, onto in forced.items() if onto != UNFORCED})
