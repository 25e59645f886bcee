"""The stage on a page, with the true answer and anything the viewer should know about this trace."""

from dataclasses import replace

import streamlit as st

from memviz.language import _, listed
from memviz.models.answering import AS_TRAINED
from memviz.models.trace import Trace
from memviz.ui import state
from memviz.ui.components import component
from memviz.ui.widgets import note
from memviz.views.stage import Staging, stage_data


def truth() -> tuple[str | None, str]:
    """The true answer, or why there is none."""
    questions = state.story().questions
    if questions and questions[-1].answer:
        return questions[-1].answer, ""
    return None, _("Not checked. To check it, add a line such as “A: garden”.")


def stage(page: str, detailed: bool = False, at_answer: bool = False) -> Trace:
    document, trace = state.document(), state.trace()
    answer, why_not = truth()
    # In a lesson the presenter steps up to the answer, except where the point is that it follows an edit.
    at_answer = at_answer and (bool(document.lesson) or not document.projector)
    scene = f"{page} {document.lesson} {document.lesson_step} {document.projector}"
    staging = Staging(document.maths, detailed, at_answer, answer, why_not, _labelled_facts(), scene)
    component("stage")(data=stage_data(trace, staging), key=f"stage-{page}")
    _warnings(trace)
    return trace


def _labelled_facts() -> tuple[int, ...]:
    """Only a file's labels are marked. Marking a preset's would give the search away."""
    document = state.document()
    from_file = document.example.number if document.example else document.story
    return state.story().questions[-1].support if from_file else ()


def _warnings(trace: Trace) -> None:
    document, model = state.document(), state.model()
    if trace.unknown_words and not model.takes_new_words:
        words = listed(trace.unknown_words[:12])
        note(_("This model never saw these words, and skips them: {words}.", words=words), "warning")
    what_if = document.what_if()
    changes = {
        _("hidden notes"): what_if.hidden,
        _("a forced look"): what_if.forced,
        _("time off"): not what_if.time,
        _("limited memory"): replace(AS_TRAINED, policy=what_if.policy, capacity=what_if.capacity) != AS_TRAINED,
        _("edited words"): any(
            word.key in what_if.word_vectors for clause in trace.parsed.clauses() for word in clause
        ),
    }
    if active := [name for name, changed in changes.items() if changed]:
        with st.container(horizontal=True, vertical_alignment="center", key="what-if"):
            answers = {
                "before": state.trace(what_if=AS_TRAINED).answer,
                "after": trace.answer,
                "changes": listed(active),
            }
            if answers["before"] == trace.answer:
                note(_("With {changes}, the answer is still “{after}”.", **answers), "warning")
            else:
                note(_("The answer was “{before}”. With {changes}, it is “{after}”.", **answers), "warning")
            st.button(_("Reset"), key="reset-what-if", on_click=_reset)


def _reset() -> None:
    document = state.document()
    others = {name: vectors for name, vectors in document.word_vectors.items() if name != document.model}
    state.edit(hidden=(), forced={}, time=True, policy="append", capacity=None, word_vectors=others)
