"""Making a story without typing: moving and removing its sentences, and building new ones from menus."""

import math

import streamlit as st

from memviz.language import _
from memviz.stories.babi import looks_like_babi
from memviz.stories.story import Story
from memviz.stories.wording import plain_sentence, story_language, wording
from memviz.ui import state
from memviz.ui.widgets import bound, choice, counter, note, undo_button
from memviz.views import captions

PAGE = 7  # sentences in view at once


def arrange() -> None:
    story, document = state.story(), state.document()
    # An answer that the user typed stays with its question. A label does not outlive an edit.
    typed = document.story is not None and not document.example and not looks_like_babi(document.story)
    lines = story.lines(with_answers=typed)
    first = (_page(math.ceil(len(lines) / PAGE)) - 1) * PAGE
    with st.container(key="sentences-list"):
        for i in range(first, min(first + PAGE, len(lines))):
            with st.container(horizontal=True, vertical_alignment="center"):
                note(lines[i])
                _buttons(story, lines, i)
    _assemble(story, lines)
    if dropped := [skipped for skipped in story.skipped if skipped.reason != "title"]:
        note(f"{captions.skipped(dropped)} {_('A change here leaves that out of your text.')}", "warning small")


def _page(pages: int) -> int:
    if pages <= 1:
        return 1
    return bound(
        lambda _label, value, **options: st.pagination(pages, default=value, **options),
        "",
        "sentence-page",
        min(counter("sentence-page"), pages),
        lambda page: state.show(**{"sentence-page": page}),
    )


def _buttons(story: Story, lines: list[str], i: int) -> None:
    """They have no tooltips, which would cover the next row's buttons and take the click."""
    for sign, name, to in (("↑", "up", i - 1), ("↓", "down", i + 1)):
        moved = lines[:i] + lines[i + 1 :]
        moved.insert(to, lines[i])
        possible = _can_swap(story, lines, min(i, to))
        st.button(sign, f"{name}-{i}", type="tertiary", disabled=not possible, on_click=_save, args=(story, moved, to))
    st.button("✕", f"remove-{i}", type="tertiary", on_click=_save, args=(story, lines[:i] + lines[i + 1 :], i))


def _can_swap(story: Story, lines: list[str], upper: int) -> bool:
    """Whether swapping a line with the next changes the story. The last question always comes after the last fact."""
    if not 0 <= upper < len(lines) - 1 or lines[upper] == lines[upper + 1]:
        return False
    at_the_end = sum(question.position == len(story.facts) for question in story.questions)
    return upper < len(lines) - 2 or at_the_end != 1


def _save(story: Story, lines: list[str], in_view: int) -> None:
    state.set_story("\n".join([f"# {story.title}", *lines] if story.title else lines))
    if len(lines) > PAGE:
        state.show(**{"sentence-page": in_view // PAGE + 1})


def _sentence(action: str, subject: str, target: str) -> str:
    if action == "where":
        kind = "thing" if subject[:1].islower() else "person"  # a thing takes "the"
        return plain_sentence(story_language(), kind, who=subject, thing=subject)
    sentence = plain_sentence(story_language(), action, who=subject, place=target, thing=target)
    if target[:1].isupper():  # "went to Paris"
        sentence = sentence.replace(f" the {target}", f" {target}")
    return f"The {sentence}" if subject[:1].islower() else sentence


def _assemble(story: Story, lines: list[str]) -> None:
    names = wording(story_language())
    people = [name for pair in zip(names.men[:6], names.women, strict=False) for name in pair]
    actions = {"move": _("went to"), "take": _("picked up"), "drop": _("dropped"), "where": _("is where?")}
    who, does, what = st.columns(3, gap="xsmall")
    with does:
        action = choice(st.selectbox, _("Does"), "action", actions)
    subject = who.selectbox(_("Who"), people + names.things[:8] * (action == "where"), accept_new_options=True) or ""
    target = what.selectbox(
        _("What"),
        (names.places if action == "move" else names.things)[:10],
        accept_new_options=True,
        disabled=action == "where",
    )
    sentence = _sentence(action, subject, target or "")
    place = len(lines) - 1 if story.questions and action != "where" else len(lines)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            _("Add"),
            key="add-sentence",
            icon=":material/add:",
            type="primary",
            on_click=_save,
            args=(story, [*lines[:place], sentence, *lines[place:]], place),
        )
        undo_button()
