"""Inputs that the Family views share. Each keeps its value in the document."""

from collections.abc import Iterable

import streamlit as st

from memviz.language import _
from memviz.models.trace import Trace
from memviz.stories.story import MAX_SENTENCE
from memviz.ui import state
from memviz.ui.stage import truth
from memviz.ui.widgets import bound, choice, note, viewed
from memviz.views.captions import is_right


def typed(label: str, name: str, default: str) -> str:
    text = str(state.document().view.get(name, default))
    return bound(st.text_input, label, name, text, lambda new: state.show(**{name: new[:MAX_SENTENCE]}))


def dial(label: str, name: str, values: Iterable[float], default: float) -> float:
    return choice(st.select_slider, label, name, {value: f"{value:g}" for value in values}, default)


def switch(label: str, name: str) -> bool:
    """A toggle that starts on."""
    return bound(st.toggle, label, name, viewed(name, {True: "", False: ""}), lambda on: state.show(**{name: on}))


def stepper(name: str, steps: int) -> int:
    """The index of the step in view. It stays on the last until it is moved, whatever the input's length."""
    step = viewed(name, dict.fromkeys(range(1, steps + 1), ""), steps)

    def go(to: int) -> None:
        state.show(**{name: to % steps})

    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        if steps > 1:
            bound(st.slider, _("Step"), f"{name}-of-{steps}", step, go, min_value=1, max_value=steps)
        st.button(_("Back"), key="step-back", disabled=step == 1, on_click=go, args=(step - 1,))
        onward = _("Next") if step < steps else _("Replay")
        st.button(onward, key="step-next", type="primary", disabled=steps == 1, on_click=go, args=(step % steps + 1,))
    return step - 1


def marked(text: str, right: bool) -> str:
    return f"{text} {'✓' if right else '✗'}"


def graded(trace: Trace) -> str:
    """The answer to the visitor's story, with a mark if the true one is known."""
    answer = truth()[0]
    return trace.answer if answer is None else marked(trace.answer, is_right(trace, answer))


def verdict(trace: Trace) -> None:
    answer, why_not = truth()
    note(f"{trace.question} {graded(trace)}", "soft large")
    if answer is None or not is_right(trace, answer):
        note(why_not or _("True answer: {word}", word=answer), "small")
