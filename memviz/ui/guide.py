"""The bar above a page while a lesson or an example stands in front of the user's work, with the way back."""

from html import escape

import streamlit as st

from memviz.language import _
from memviz.teaching.lessons import Step, after_lesson, at_step, faults, lessons
from memviz.ui import state
from memviz.ui.widgets import note
from memviz.views.glossary import with_terms


def go(name: str, number: int) -> None:
    with state.complaining():
        state.restore(at_step(state.document(), name, number))
        st.session_state.destination = lessons()[name].step[number - 1].page


def open_link() -> None:
    """?lesson=five.3 is the third step of five.toml."""
    if (asked := st.query_params.get("lesson")) and st.session_state.get("lesson_asked") != asked:
        st.session_state.lesson_asked = asked
        name, _dot, number = asked.partition(".")
        go(name, int(number) if number.isdecimal() and len(number) < 4 else 1)


def _step() -> Step | None:
    document = state.document()
    lesson = lessons().get(document.lesson or "")
    return lesson.step[document.lesson_step - 1] if lesson and document.lesson_step <= len(lesson.step) else None


def destination() -> str | None:
    """The page to switch to, just after a lesson's step was taken or a saved file opened."""
    return st.session_state.pop("destination", None)


def starters() -> None:
    for name, lesson in lessons().items():
        st.button(_(lesson.title), key=f"start-{name}", icon=":material/school:", on_click=go, args=(name, 1))
    for fault in faults().values():
        note(fault, "warning small")


def bar(page: str) -> None:
    document = state.document()
    if document.lesson:
        _lesson_bar(page)
    elif document.example and document.story is not None and _shows_story(page):
        with st.container(key="on-show", horizontal=True, vertical_alignment="center"):
            if _edits_story(page):
                note(_("This is an example. Your own story is kept, unless you edit this one in its place."), "soft")
            else:
                note(_("This is an example. Your own story is kept."), "soft")
            st.button(_("Back to your story"), key="own-story", on_click=state.show_own_story)


def _edits_story(page: str) -> bool:
    view = state.document().view
    member = view.get("family") if page == "family" else None
    return page == "story" or member == "entnet" or (member == "kv" and view.get("kv-mode") != "table")


def _shows_story(page: str) -> bool:
    view = state.document().view
    return _edits_story(page) or {
        "home": True,
        "hops": True,
        "vectors": view.get("example") == "trained",
        "compare": view.get("comparison") != "tie",
        "family": view.get("family") == "rag",
    }.get(page, False)


def _lesson_bar(page: str) -> None:
    document, step = state.document(), _step()
    if not step or not document.lesson:  # a link from a server with other lessons
        with st.container(key="lesson", horizontal=True, vertical_alignment="center", gap="xsmall"):
            note(_("There is no such lesson step on this server."), "lesson paused")
            _end_button()
        return
    name, number, total = document.lesson, document.lesson_step, len(lessons()[document.lesson].step)
    with st.container(key="lesson", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if page == step.page:
            outline = (
                f'<style>[class*="st-key-{step.point}-"]{{outline:var(--pointer);outline-offset:3px;border-radius:.5rem}}</style>'
                * bool(step.point)
            )
            words = f"{with_terms(_(step.say))} <strong>{escape(_(step.ask) if step.ask else '')}</strong>"
            st.html(f'<p class="lesson" role="status"><span>{number}/{total}</span> {words}</p>{outline}')
            st.button(
                "←",
                key="lesson-back",
                help=_("Previous step"),
                disabled=number == 1,
                on_click=go,
                args=(name, number - 1),
            )
            st.button(
                "→",
                key="lesson-next",
                help=_("Next step"),
                type="primary",
                disabled=number == total,
                on_click=go,
                args=(name, number + 1),
            )
        else:
            note(_("The lesson waits at step {number}.", number=number), "lesson paused")
            st.button(_("Resume"), key="lesson-resume", type="primary", on_click=go, args=(name, number))
        _end_button()


def _end_button() -> None:
    st.button(
        "✕",
        key="lesson-end",
        help=_("End the lesson, and go back to your own work"),
        type="tertiary",
        on_click=lambda: state.restore(after_lesson(state.document())),
    )
