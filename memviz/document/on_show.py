"""Which story is on show, the user's own or an example, and what is known to be true of it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from memviz.caching import cache_by_size
from memviz.document.schema import Document, Example
from memviz.errors import InputError
from memviz.language import current
from memviz.stories.babi import looks_like_babi
from memviz.stories.presets import PRESETS, Preset
from memviz.stories.reader import read_story
from memviz.stories.story import Story

read = cache_by_size(longest=3000, short=512, long=6)(read_story)


def preset(document: Document) -> Preset | None:
    if document.example:
        return PRESETS.get(document.example.preset or "")
    return PRESETS["football"] if document.story is None else None


def _preset_language(document: Document) -> str:
    return document.language or document.preset_language or current.get()


def source(document: Document) -> str:
    """The text that the story is read from."""
    if chosen := preset(document):
        return chosen.text(_preset_language(document))
    return document.example.text if document.example else document.story or ""


def editable_text(document: Document) -> str:
    """An example is offered without its labels, which an edit could make untrue."""
    text = source(document)
    if document.example and looks_like_babi(text):
        with suppress(InputError):
            return read(text).text()
    return text


def story(document: Document) -> Story:
    """Its last question has an `answer` only if that is known to be true."""
    told = read(source(document))
    if not told.questions:
        return told
    *earlier, last = told.questions
    if chosen := preset(document):
        last = replace(last, answer=chosen.answer(_preset_language(document)), support=chosen.support)
    elif document.outdated_label and not document.example:
        last = replace(last, answer=None, support=())
    return replace(told, questions=(*earlier, last))


def with_example(document: Document, example: Example) -> Document:
    """Hidden and forced facts belong to one story, so the user's wait in the example until they go back."""
    shown = document.example
    hidden, forced = (shown.own_hidden, shown.own_forced) if shown else (document.hidden, document.forced)
    example = example.replace(own_hidden=hidden, own_forced=forced)
    return document.replace(example=example, hidden=(), forced={}, preset_language=None)


def without_example(document: Document) -> Document:
    if not (shown := document.example):
        return document
    return document.replace(example=None, hidden=shown.own_hidden, forced=shown.own_forced)


def with_story(document: Document, text: str, as_notes: Callable[[Story], Story]) -> Document:
    """The user's edit of what is on show, which makes it their story. Hidden and forced facts follow their notes."""
    if text == editable_text(document):
        return document
    moved = _new_places(source(document), text, as_notes) if document.hidden or document.forced else {}
    return document.replace(
        story=text,
        outdated_label=_keeps_old_label(document, text),
        example=None,
        lesson_story=text if document.lesson else document.lesson_story,
        hidden=[moved[fact] for fact in document.hidden if fact in moved],
        forced={hop: moved[fact] for hop, fact in document.forced.items() if fact in moved},
    )


def _new_places(old: str, new: str, as_notes: Callable[[Story], Story]) -> dict[int, int]:
    try:
        before, after = as_notes(read(old)).facts, as_notes(read(new)).facts
    except InputError:
        return {}  # the page will say what is wrong with the text
    places: dict[str, list[int]] = {}
    for index, fact in enumerate(after):
        places.setdefault(fact, []).append(index)
    return {index: places[fact].pop(0) for index, fact in enumerate(before) if places.get(fact)}


def _keeps_old_label(document: Document, text: str) -> bool:
    """Whether pasted bAbI lines were edited, and their last label left as it was."""
    old = source(document)
    if document.example or not (looks_like_babi(old) and looks_like_babi(text)):
        return False
    try:
        before, after = read(old), read(text)
    except InputError:
        return True
    same_label = before.questions[-1].answer == after.questions[-1].answer
    return same_label and (document.outdated_label or before.lines() != after.lines())
