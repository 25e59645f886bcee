"""Ways to make a story: typing, presets, chance, menus and files."""

from random import Random

import streamlit as st

from memviz.language import _
from memviz.stories.babi import looks_like_babi, read_babi, write_babi
from memviz.stories.lexicon import lexicon, story_language
from memviz.stories.presets import FAILURES, PRESETS
from memviz.stories.reader import clean, decode, read_story
from memviz.stories.simulator import classroom_story
from memviz.stories.story import Story
from memviz.stories.writer import plain_sentence
from memviz.turns import turn
from memviz.ui import state
from memviz.ui.widgets import bound, choice, note, undo_button

PAGE = 7  # sentences in view at once


def write() -> None:
    bound(
        st.text_area,
        _("One sentence a line, and a question at the end"),
        "story",
        state.story_text(),
        state.set_story,
        height=290,
    )
    with st.container(horizontal=True):
        names = {name: _(preset.name) for name, preset in PRESETS.items() if name not in FAILURES}
        st.menu_button(_("Examples"), list(names), format_func=names.__getitem__, key="preset", on_click=_use_preset)
        st.button(_("Random"), key="random", icon=":material/casino:", on_click=_use_random)
        undo_button()


def _use_preset() -> None:
    state.show_preset(st.session_state.preset)


def _use_random() -> None:
    state.show_example(classroom_story(Random(), story_language()))


def _set_lines(story: Story, lines: list[str]) -> None:
    state.set_story("\n".join([f"# {story.title}"] * bool(story.title) + lines))


def arrange() -> None:
    story = state.story()
    lines, first = story.lines(), 0
    if len(lines) > PAGE:
        first = (st.pagination(-(-len(lines) // PAGE), key="sentence-page") - 1) * PAGE
    with st.container(key="sentences-list"):
        for i, line in list(enumerate(lines))[first : first + PAGE]:
            with st.container(horizontal=True, vertical_alignment="center"):
                note(line)
                edits = (
                    ("↑", "up", _("Move up"), i > 0, [*lines[: i - 1], line, lines[i - 1], *lines[i + 1 :]]),
                    (
                        "↓",
                        "down",
                        _("Move down"),
                        i + 1 < len(lines),
                        [*lines[:i], *lines[i + 1 : i + 2], line, *lines[i + 2 :]],
                    ),
                    ("✕", "remove", _("Remove"), True, lines[:i] + lines[i + 1 :]),
                )
                for sign, name, meaning, possible, result in edits:
                    st.button(
                        sign,
                        key=f"{name}-{i}",
                        help=meaning,
                        type="tertiary",
                        disabled=not possible,
                        on_click=_set_lines,
                        args=(story, result),
                    )
    _assemble(story)


def _assemble(story: Story) -> None:
    nouns = lexicon(story_language()).nouns
    people = [name for pair in zip(nouns["men"][:6], nouns["women"], strict=False) for name in pair]
    actions = {"move": _("went to"), "take": _("picked up"), "drop": _("dropped"), "where": _("is where?")}
    who, does, what = st.columns(3, gap="xsmall")
    with does:
        action = choice(st.selectbox, _("Does"), "action", actions)
    subject = who.selectbox(_("Who"), people + nouns["things"][:8] * (action == "where"), accept_new_options=True)
    target = what.selectbox(
        _("What"),
        nouns["places" if action == "move" else "things"][:10],
        accept_new_options=True,
        disabled=action == "where",
    )
    sentence = plain_sentence(story_language(), action, subject or "", target or "")
    lines = story.lines()
    if action == "where":
        lines.append(sentence)
    else:
        lines.insert(len(lines) - bool(story.questions), sentence)
    with st.container(horizontal=True):
        st.button(
            _("Add"),
            key="add-sentence",
            icon=":material/add:",
            type="primary",
            on_click=_set_lines,
            args=(story, lines),
        )
        undo_button()


def upload() -> None:
    st.file_uploader(_("A story, or a bAbI file, as UTF-8 text"), key="story-file", on_change=_open)
    if questions := st.session_state.get("babi"):
        label = _("Question, of {count}", count=len(questions))
        st.number_input(
            label, 1, len(questions), key="babi-question", on_change=lambda: _browse(st.session_state["babi-question"])
        )
        note(_("The supporting facts that the file names are marked “labelled”."), "small")
    undo_button()


@turn()
def _open() -> None:
    if not (file := st.session_state["story-file"]):
        return
    with state.complaining():
        text = clean(decode(file.getvalue()))
        if looks_like_babi(text):
            st.session_state.babi = [
                (story, index) for story in read_babi(text) for index in range(len(story.questions))
            ]
            st.session_state["babi-question"] = 1
            _browse(1)
        else:
            read_story(text)  # a file that cannot be read must not replace the story
            st.session_state.babi = None
            state.set_story(text)


def _browse(number: int) -> None:
    story, index = st.session_state.babi[number - 1]
    state.set_story(write_babi(story.up_to(index)))
