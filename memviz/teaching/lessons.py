"""Guided lessons: TOML files in lessons/, whose steps each set a real page up."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import Field, ValidationError

from memviz.document.codec import migrated
from memviz.document.schema import Document, Example, Page
from memviz.document.vectors import Frozen
from memviz.errors import InputError
from memviz.language import _
from memviz.stories.presets import PRESETS
from memviz.stories.reader import read_file

FOLDER = Path(__file__).parent.parent / "lessons"
MAX_BYTES = 200_000


class Step(Frozen):
    page: Page
    say: str = Field(max_length=400)
    ask: str = Field(default="", max_length=400)  # a prediction to make, or a change to try
    point: str = Field(default="", pattern=r"^[\w-]*$")  # the part of the page to outline
    preset: str | None = None
    set: dict[str, Any] = Field(default={})  # fields of the document

    def document(self, maths: bool) -> Document:
        """Each step starts from a fresh document, so that it looks the same however it was reached."""
        example = Example(preset=self.preset) if self.preset and "story" not in self.set else None
        return Document.model_validate({"maths": maths, "example": example, **migrated(self.set)})


class Lesson(Frozen):
    title: str = Field(max_length=100)
    maths: bool = False
    step: tuple[Step, ...] = Field(min_length=1, max_length=100)


def read_lesson(text: str) -> Lesson:
    if len(text) > MAX_BYTES:
        raise InputError(_("A lesson may hold at most {limit} characters.", limit=MAX_BYTES))
    try:
        lesson = Lesson.model_validate(tomllib.loads(text))
        for step in lesson.step:
            if step.preset and step.preset not in PRESETS:
                raise InputError(_("This lesson names a preset that does not exist: {name}.", name=step.preset))
            step.document(lesson.maths)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(
            _("This lesson has a mistake at “{field}”: {cause}.", field=field, cause=error.errors()[0]["msg"])
        ) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(_("This lesson is not valid TOML: {cause}.", cause=error)) from None
    return lesson


@cache
def _files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}


@cache
def lessons() -> dict[str, Lesson]:
    """Shortest first. A faulty file is left out, and `faults` says why."""
    found = {}
    for name, path in _files().items():
        with suppress(InputError):
            found[name] = read_lesson(read_file(path))
    return dict(sorted(found.items(), key=lambda item: len(item[1].step)))


def faults() -> dict[str, str]:
    found = {}
    for name, path in _files().items():
        if name not in lessons():
            try:
                read_lesson(read_file(path))
            except InputError as error:
                found[name] = f"{path.name}: {error}"
    return found


def at_step(document: Document, name: str, number: int) -> Document:
    """The document for a lesson's step. It keeps the viewer's own work aside, to come back when the lesson ends."""
    lesson = lessons().get(name)
    if not lesson or not 1 <= number <= len(lesson.step):
        raise InputError(faults().get(name) or _("There is no such lesson step on this server."))
    staged = lesson.step[number - 1].document(document.maths if document.lesson == name else lesson.maths)
    return staged.replace(
        language=document.language,
        projector=document.projector,
        lesson=name,
        lesson_step=number,
        own_work=document.own().replace(lesson_story=None),
        lesson_story=document.lesson_story,
    )


def after_lesson(document: Document) -> Document:
    return document.own().replace(language=document.language, projector=False, lesson_story=document.lesson_story)


def messages(file: BinaryIO, *_keywords: object, **_options: object) -> Iterator[tuple[int, str, str, list[str]]]:
    """Babel's extractor for lesson files, so that their words go into the same catalogue as the rest."""
    lesson = read_lesson(file.read().decode("utf-8-sig"))
    for text in (lesson.title, *(text for step in lesson.step for text in (step.say, step.ask) if text)):
        yield 1, "_", text, []
