"""Typing a story, or starting from an example."""

from contextlib import suppress
from random import Random

import streamlit as st

from memviz.errors import InputError
from memviz.language import _
from memviz.stories.errands import classroom_story
from memviz.stories.presets import FAILURES, PRESETS
from memviz.stories.wording import story_language
from memviz.ui import state
from memviz.ui.widgets import bound, note, undo_button
from memviz.views import captions

FROM_LESSON = "from-lesson"


def write() -> None:
    bound(
        st.text_area,
        _("One sentence a line, and a question at the end"),
        "story",
        state.story_text(),
        state.set_story,
        height=290,
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        names = {name: _(preset.name) for name, preset in PRESETS.items() if name not in FAILURES}
        if state.document().lesson_story:
            names[FROM_LESSON] = _("What you typed in the lesson")
        st.menu_button(_("Examples"), list(names), format_func=names.__getitem__, key="preset", on_click=_use_example)
        st.button(_("Random"), key="random", icon=":material/casino:", on_click=_use_random)
        undo_button()
    what_was_read()


def what_was_read() -> None:
    with suppress(InputError):  # the stage's place says what is wrong
        story = state.story()
        if not state.document().projector:
            counts = {"facts": len(story.facts), "questions": len(story.questions)}
            note(_("Sentences read: {facts}. Questions read: {questions}.", **counts), "small")
        if story.skipped:
            note(captions.skipped(story.skipped), "warning small")


def _use_example() -> None:
    if st.session_state.preset == FROM_LESSON:
        state.show_example(state.document().lesson_story or "")
    else:
        state.show_preset(st.session_state.preset)


def _use_random() -> None:
    state.show_example(classroom_story(Random(), story_language()))
