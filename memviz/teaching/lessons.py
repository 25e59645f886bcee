"""Guided lessons: TOML files in lessons/, whose steps each set a real page up."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, Literal

from pydantic import Field, ValidationError

from memviz.document.schema import Document
from memviz.document.vectors import Frozen
from memviz.errors import InputError
from memviz.language import _
from memviz.stories.presets import PRESETS

FOLDER = Path(__file__).parent.parent / "lessons"
MAX_BYTES = 200_000


class Step(Frozen):
    page: Literal["home", "story", "vectors", "hops", "compare", "train", "practice", "family"]
    say: str = Field(max_length=400)
    ask: str = Field(default="", max_length=400)  # a prediction to make, or a change to try
    point: str = Field(default="", pattern=r"^[\w-]*$")  # the part of the page to outline
    preset: str | None = None
    set: dict[str, Any] = Field(default={})  # fields of the document

    def document(self, language: str, maths: bool) -> Document:
        """Each step starts from a fresh document, so that it looks the same however it was reached."""
        story = {"story": PRESETS[self.preset].text(language)} if self.preset else {}
        return Document.model_validate({"maths": maths, **story, **self.set})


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
            step.document("en", lesson.maths)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(
            _("This lesson has a mistake at “{field}”: {cause}.", field=field, cause=error.errors()[0]["msg"])
        ) from None
    except KeyError as error:
        raise InputError(_("This lesson names a preset that does not exist: {name}.", name=error)) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(_("This lesson is not valid TOML: {cause}.", cause=error)) from None
    return lesson


@cache
def lessons() -> dict[str, Lesson]:
    """Shortest first."""
    found = {path.stem: read_lesson(path.read_text("utf-8-sig")) for path in FOLDER.glob("*.toml")}
    return dict(sorted(found.items(), key=lambda item: len(item[1].step)))


def at_step(document: Document, name: str, number: int, language: str) -> Document:
    """The document for a lesson's step. It keeps the viewer's own work aside, to come back when the lesson ends."""
    lesson = lessons().get(name)
    if not lesson or not 1 <= number <= len(lesson.step):
        raise InputError(_("There is no such lesson step on this server."))
    staged = lesson.step[number - 1].document(language, document.maths if document.lesson == name else lesson.maths)
    own = document.own_work if document.lesson else document
    return staged.replace(
        language=document.language, projector=document.projector, lesson=name, lesson_step=number, own_work=own
    )


def after_lesson(document: Document) -> Document:
    return (document.own_work or Document()).replace(language=document.language, projector=False)


def messages(file: BinaryIO, *_keywords: object, **_options: object) -> Iterator[tuple[int, str, str, list[str]]]:
    """Babel's extractor for lesson files, so that their words go into the same catalogue as the rest."""
    lesson = read_lesson(file.read().decode("utf-8-sig"))
    for text in (lesson.title, *(text for step in lesson.step for text in (step.say, step.ask) if text)):
        yield 1, "_", text, []
