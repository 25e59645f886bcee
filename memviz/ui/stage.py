"""The stage on a page, with the true answer and anything the viewer should know about this trace."""

import streamlit as st

from memviz.language import _, listed
from memviz.models.answering import AS_TRAINED
from memviz.models.trace import Trace
from memviz.ui import state
from memviz.ui.components import component
from memviz.ui.unfit_edits import mention_unfit_edits, unfit_edits
from memviz.ui.widgets import note
from memviz.views import captions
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
    staging = Staging(document.maths, detailed, at_answer, answer, why_not, _labelled_facts(trace), scene)
    data = stage_data(trace, staging)
    if trace.changes and not at_answer:  # the banner would give the answer away, so the last step compares instead
        before = state.trace(what_if=AS_TRAINED).answer
        data["steps"][-1]["caption"] += " " + _("Without these changes, the answer is “{before}”.", before=before)
    component("stage")(data={**data, "opened": st.session_state.get("opened")}, key=f"stage-{page}")
    if trace.unknown_words and not state.model().takes_new_words:
        words = listed(trace.unknown_words[:12])
        note(_("This model never saw these words, and skips them: {words}.", words=words), "warning")
    mention_unfit_edits()
    if trace.changes:
        with st.container(horizontal=True, vertical_alignment="center", key="what-if"):
            note(_before_and_after(trace) if at_answer else captions.changed(trace, document.maths), "warning")
            st.button(_("Reset"), key="reset-what-if", on_click=_reset)
    return trace


def _labelled_facts(trace: Trace) -> tuple[int, ...]:
    """Only a file's labels are marked. Marking a preset's would give the search away."""
    document = state.document()
    from_file = document.example.number if document.example else document.story
    labelled = state.story().questions[-1].support if from_file else ()
    return tuple(fact for sentence in labelled for fact in trace.parsed.facts_from(sentence))


def _before_and_after(trace: Trace) -> str:
    before = state.trace(what_if=AS_TRAINED).answer
    words = {
        "before": before,
        "after": trace.answer,
        "changes": listed(captions.changes(trace, state.document().maths)),
    }
    if before == trace.answer:
        return _("With {changes}, the answer is still “{after}”.", **words)
    return _("The answer was “{before}”. With {changes}, it is “{after}”.", **words)


def _reset() -> None:
    document = state.document()
    others = {name: vectors for name, vectors in document.word_vectors.items() if name != document.model}
    if unfit := unfit_edits():  # they change nothing, so there is nothing to reset
        others[document.model] = unfit
    state.edit(hidden=(), forced={}, time=True, policy="append", capacity=None, word_vectors=others)
