"""The stage on a page, with the true answer and anything the viewer should know about this trace."""

from dataclasses import replace

import streamlit as st

from memviz.language import _, listed
from memviz.models.answering import AS_TRAINED
from memviz.models.registry import SHIPPED
from memviz.models.trace import Trace
from memviz.stories.presets import TRUE_ANSWERS
from memviz.stories.world import QUESTIONS
from memviz.ui import state
from memviz.ui.components import component
from memviz.ui.widgets import note
from memviz.views.captions import UNKNOWN
from memviz.views.stage import Staging, stage_data


def truth() -> tuple[str | None, str]:
    """The true answer, or why there is none."""
    story = state.story()
    if label := story.questions[-1].answer or TRUE_ANSWERS.get(story.text()):
        return label, ""
    verdict = state.verdict()
    if not verdict.question:
        return None, _("No true answer: the checker does not know this kind of question.")
    if verdict.unclear_fact is not None:
        return None, _("No true answer: the checker cannot follow note {fact}.", fact=verdict.unclear_fact + 1)
    return verdict.answer, ""


def stage(page: str, detailed: bool = False, at_answer: bool = False) -> Trace:
    document, trace = state.document(), state.trace()
    answer, why_not = truth()
    # In a lesson the presenter steps up to the answer, except where the point is that it follows an edit.
    at_answer = at_answer and (bool(document.lesson) or not document.projector)
    scene = f"{page} {document.lesson} {document.lesson_step} {document.projector}"
    staging = Staging(document.maths, detailed, at_answer, answer, why_not, state.story().questions[-1].support, scene)
    component("stage")(data=stage_data(trace, staging), key=f"stage-{page}")
    _warnings(trace)
    return trace


def _warnings(trace: Trace) -> None:
    document, model = state.document(), state.model()
    if trace.unknown_words and not model.takes_new_words:
        words = listed(trace.unknown_words[:12])
        note(_("This model never saw these words, and skips them: {words}.", words=words), "warning")
    learned = QUESTIONS if document.model in ("memn2n", "memnn") else ("where",)
    if document.model in SHIPPED and state.verdict().question not in learned and trace.answer not in UNKNOWN:
        note(_("This model never learned a question worded like this, so do not trust its answer."), "warning")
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
