"""The visitor's document, and what follows from it. Pages read it here, and replace it here."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from pydantic import ValidationError

from memviz.caching import cache_by_size
from memviz.document.schema import BLANK, Document
from memviz.errors import InputError
from memviz.language import _, current
from memviz.models.answering import WhatIf, answer
from memviz.models.base import Model
from memviz.models.trace import Trace
from memviz.stories.clauses import Parsed, parse
from memviz.stories.grader import Verdict, grade
from memviz.stories.presets import PRESETS
from memviz.stories.reader import read_story
from memviz.stories.story import Story
from memviz.ui import shelf

ViewValue = bool | int | float | str
UNDO_STEPS, UNDO_CHARACTERS = 50, 2_000_000


def document() -> Document:
    return st.session_state.get("document", BLANK)


def _history() -> deque[Document]:
    return st.session_state.setdefault("history", deque(maxlen=UNDO_STEPS))


def replace(new: Document) -> None:
    """Put another document in place, so that Undo brings the old one back."""
    if new != document():
        history = _history()
        history.append(document())
        while sum(len(old.story or "") for old in history) > UNDO_CHARACTERS:
            history.popleft()
        st.session_state.document = new


def edit(**changes: object) -> None:
    try:
        replace(document().replace(**changes))
    except ValidationError as error:
        complain(_("That change was not made: {cause}.", cause=error.errors()[0]["msg"]))


def show(**choices: ViewValue) -> None:
    """Change what is on view, which is not worth an Undo."""
    st.session_state.document = document().replace(view={**document().view, **choices})


def can_undo() -> bool:
    return bool(_history())


def undo() -> None:
    if can_undo():
        now, then = document(), _history().pop()
        view = now.view if (now.lesson, now.lesson_step) == (then.lesson, then.lesson_step) else then.view
        st.session_state.document = then.replace(language=now.language, view=view)


def complain(message: str) -> None:
    """The shell shows this at the top of the next run."""
    st.session_state.complaint = message


@contextmanager
def complaining() -> Iterator[None]:
    """For a callback: bad input becomes a complaint."""
    try:
        yield
    except InputError as error:
        complain(str(error))


def story_text() -> str:
    text = document().story
    return PRESETS["football"].text(current.get()) if text is None else text


def set_story(text: str, **changes: object) -> None:
    """Hidden and forced facts follow their sentences through the edit."""
    old, moved = document(), {}
    if old.hidden or old.forced:
        try:
            places: dict[str, list[int]] = {}
            for index, fact in enumerate(_read(text).facts):
                places.setdefault(fact, []).append(index)
            moved = {index: places[fact].pop(0) for index, fact in enumerate(story().facts) if places.get(fact)}
        except InputError:
            pass  # the page will say what is wrong with the text
    hidden = [moved[fact] for fact in old.hidden if fact in moved]
    forced = {hop: moved[fact] for hop, fact in old.forced.items() if fact in moved}
    edit(**{"story": text, "hidden": hidden, "forced": forced, **changes})


_kept = cache_by_size(longest=3000, short=512, long=6)
_read = _kept(read_story)


@_kept
def _parse(text: str) -> Parsed:
    return parse(_read(text))


@_kept
def _grade(text: str) -> Verdict:
    return grade(_read(text), _parse(text))


def story() -> Story:
    return _read(story_text())


def verdict() -> Verdict:
    return _grade(story_text())


def model(name: str = "") -> Model:
    return shelf.model(name or document().model)


def trace(name: str = "", what_if: WhatIf | None = None) -> Trace:
    """The story's trace: under the document's own model and what-ifs, unless others are given."""
    chosen = document().replace(model=name) if name else document()
    reader = model(chosen.model)
    parsed = _parse(story_text()) if reader.vocabulary.lexicon else None
    return answer(reader, story(), what_if or chosen.what_if(), chosen.model, parsed)
