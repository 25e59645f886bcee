"""The visitor's document, and what follows from it. Pages read it here, and replace it here."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from pydantic import ValidationError

from memviz.caching import cache_by_size
from memviz.document import on_show
from memviz.document.history import Direction, History, Part
from memviz.document.schema import BLANK, Document, Example
from memviz.errors import InputError
from memviz.language import _, current
from memviz.models.answering import WhatIf, answer
from memviz.models.base import Model
from memviz.models.registry import SHIPPED
from memviz.models.trace import Trace
from memviz.stories.babi import write_babi
from memviz.stories.parsed import Parsed
from memviz.stories.story import Story
from memviz.ui import shelf

ViewValue = bool | int | float | str


def document() -> Document:
    return st.session_state.get("document", BLANK)


def shared() -> Document:
    """The document as a link or a file carries it."""
    now = document()
    if now.language or now.preset_language or not on_show.preset(now) or (now == BLANK and current.get() == "en"):
        return now
    return now.replace(preset_language=current.get())


def _history(in_lesson: bool) -> History:
    return st.session_state.setdefault("lesson_history" if in_lesson else "history", History())


def restore(new: Document) -> None:
    """Put a document in place without an Undo step: the work that a session starts from, or a lesson's set-up."""
    st.session_state.document = new.replace(page=None, step=None)
    st.session_state.lesson_history = History()
    if new.page:
        st.session_state.destination = new.page


def restore_behind_lesson(earlier: Document) -> None:
    """A lesson's link was opened in a tab that held `earlier`. That work comes back when the lesson ends."""
    now = document()
    if now.lesson:
        earlier = now.replace(own_work=earlier.own(), lesson_story=earlier.lesson_story)
    st.session_state.document = earlier.replace(language=now.language or earlier.own().language)


def replace(new: Document) -> None:
    """Open another document. On each page, Undo brings back what it replaced there."""
    _history(in_lesson=False).record(document().own(), new.own())
    restore(new)


def _commit(new: Document, gesture: str | None = None) -> None:
    _history(bool(new.lesson)).record(document(), new, gesture)
    st.session_state.document = new


def edit(*, gesture: str | None = None, **changes: object) -> None:
    """Change fields of the document. Successive edits with the same `gesture`, such as one drag's, make one Undo step."""
    with complaining():
        new = document().replace(**changes)
        if (new.hidden or new.forced) and new.model != document().model and not _same_rows(document().model, new.model):
            new = new.replace(hidden=(), forced={})
        _commit(new, gesture)


def _same_rows(one: str, other: str) -> bool:
    """Hidden and forced facts are row numbers, and one model may cut a sentence that another keeps whole."""
    try:
        return model(one).read(story()).story.facts == model(other).read(story()).story.facts
    except InputError:
        return True  # the page will say what is wrong


def show(**choices: ViewValue) -> None:
    """Change what is on view, which is not worth an Undo."""
    st.session_state.document = document().replace(view={**document().view, **choices})


def can_step(direction: Direction, part: Part) -> bool:
    return _history(bool(document().lesson)).can(direction, part)


def step(direction: Direction, part: Part) -> None:
    with complaining():
        st.session_state.document = _history(bool(document().lesson)).step(direction, part, document())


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
    except ValidationError as error:
        complain(_("That change was not made: {cause}.", cause=error.errors()[0]["msg"]))


def set_story(text: str) -> None:
    """The user's own edit, the only thing that replaces their story."""
    with complaining():
        _commit(on_show.with_story(document(), text, lambda story: model().read(story).story))


def show_example(example: Story | str, number: int | None = None) -> None:
    """Put a story on show in front of the user's own. A labelled `Story` brings its true answer along."""
    if isinstance(example, Story):
        labelled = example.questions and all(question.answer for question in example.questions)
        example = write_babi(example) if labelled else example.text()
    with complaining():
        _commit(on_show.with_example(document(), Example(text=example, number=number)))


def show_preset(name: str) -> None:
    _commit(on_show.with_example(document(), Example(preset=name)))


def show_own_story() -> None:
    _commit(on_show.without_example(document()))


def story_text() -> str:
    return on_show.editable_text(document())


def story() -> Story:
    """The story on show. Its last question has an `answer` only if that is known to be true."""
    return on_show.story(document())


@cache_by_size(longest=3000, short=512, long=6)
def _parse(text: str, shipped_model: str) -> Parsed:
    return model(shipped_model).read(on_show.read(text))


def model(name: str = "") -> Model:
    return shelf.model(name or document().model)


def trace(name: str = "", what_if: WhatIf | None = None) -> Trace:
    """The story's trace: under the document's own model and what-ifs, unless others are given."""
    chosen = document().replace(model=name) if name else document()
    reader = model(chosen.model)
    parsed = _parse(on_show.source(chosen), chosen.model) if chosen.model in SHIPPED else None
    return answer(reader, story(), what_if or chosen.what_if(), chosen.model, parsed)
