"""The document."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from memviz.document.vectors import EXAMPLES, Frozen, HandSet, Number
from memviz.language import languages
from memviz.models.answering import WhatIf
from memviz.models.memory import Policy
from memviz.models.registry import MAX_HOPS
from memviz.stories.story import MAX_FACTS, MAX_SENTENCE

VERSION = 1
MAX_TEXT = 600_000  # characters

Name = Annotated[str, Field(max_length=MAX_SENTENCE)]
Fact = Annotated[int, Field(ge=0, lt=MAX_FACTS)]
WordVectors = Annotated[dict[Name, Annotated[tuple[Number, ...], Field(max_length=512)]], Field(max_length=100)]


class Document(Frozen):
    version: Literal[1] = 1
    language: str | None = None  # None follows the browser
    maths: bool = False
    projector: bool = False
    story: str | None = Field(
        default=None, max_length=MAX_TEXT
    )  # as typed, questions included. None is the football story

    model: Name = "memn2n"
    policy: Policy = "append"
    capacity: int | None = Field(default=None, ge=1, le=MAX_FACTS)
    time: bool = True
    hidden: tuple[Fact, ...] = Field(default=(), max_length=MAX_FACTS)
    forced: dict[Annotated[int, Field(ge=0, lt=MAX_HOPS)], Fact] = Field(default={})
    word_vectors: dict[Name, WordVectors] = Field(default={}, max_length=20)  # by model, then by word

    vectors: dict[str, HandSet] = Field(default={})  # the hand-set examples that have been edited
    # Open tabs and the like. Each page checks a value against its own options when it reads one.
    view: dict[Name, bool | int | Number | Name] = Field(default={}, max_length=200)

    lesson: Name | None = None
    lesson_step: int = Field(default=1, ge=1)
    own_work: "Document | None" = None  # what the user had before the lesson set the pages up

    @field_validator("language")
    @classmethod
    def _has_catalogue(cls, language: str | None) -> str | None:
        return language if language in languages() else None

    @field_validator("vectors")
    @classmethod
    def _are_examples(cls, vectors: dict[str, HandSet]) -> dict[str, HandSet]:
        if not vectors.keys() <= EXAMPLES.keys():
            raise ValueError("unknown example")
        return vectors

    def what_if(self) -> WhatIf:
        return WhatIf(
            policy=self.policy,
            capacity=self.capacity,
            time=self.time,
            hidden=frozenset(self.hidden),
            forced=self.forced,
            word_vectors=self.word_vectors.get(self.model, {}),
        )


BLANK = Document()
