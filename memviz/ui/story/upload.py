"""A story from a file. A bAbI file's questions are examples, to browse one at a time."""

import streamlit as st

from memviz.errors import InputError
from memviz.language import _
from memviz.stories.babi import looks_like_babi, read_babi, write_babi
from memviz.stories.reader import clean, decode, read_story
from memviz.stories.story import Story
from memviz.turns import turn
from memviz.ui import keeping, state
from memviz.ui.story.editor import what_was_read
from memviz.ui.widgets import bound, note, undo_button


def upload() -> None:
    st.file_uploader(_("A story, or a bAbI file, as UTF-8 text"), key="story-file", on_change=_open)
    if questions := st.session_state.get("babi"):
        label = _("Question, of {count}", count=len(questions))
        bound(st.number_input, label, "babi-question", _on_show(), _browse, min_value=1, max_value=len(questions))
        note(_("The supporting facts that the file names are marked “labelled”."), "small")
    with st.container(horizontal=True):
        undo_button()
    what_was_read()


@turn()
def _open() -> None:
    if not (file := st.session_state["story-file"]):
        return
    with state.complaining():
        text = clean(decode(file.getvalue()))
        if text.lstrip().startswith("{"):
            keeping.open_saved(text.encode())
        elif looks_like_babi(text):
            st.session_state.babi = [
                (story, index) for story in read_babi(text) for index in range(len(story.questions))
            ]
            _browse(1)
        else:
            _check(read_story(text))
            state.set_story(text)


def _check(story: Story) -> None:
    """A file that cannot be answered must not replace the story."""
    if not story.facts:
        raise InputError(_("This file holds no facts, so your story stays as it was."))
    if not story.questions:
        raise InputError(
            _("This file holds no question, so your story stays as it was. End it with one, such as: Where is Mary?")
        )


def _question(number: int) -> Story:
    story, index = st.session_state.babi[number - 1]
    return story.up_to(index)


def _browse(number: int | None) -> None:
    if number:
        state.show_example(_question(number), number)


def _on_show() -> int | None:
    """Which of this file's questions is on show, if any."""
    example = state.document().example
    if not example or not example.number or example.number > len(st.session_state.babi):
        return None
    return example.number if example.text == write_babi(_question(example.number)) else None
