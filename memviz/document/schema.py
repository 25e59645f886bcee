"""The document: the user's own work, an example or a lesson that stands in front of it, and view settings."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from memviz.document.vectors import EXAMPLES, Frozen, HandSet, Number
from memviz.language import languages
from memviz.models.answering import WhatIf
from memviz.models.memory import Policy
from memviz.models.registry import MAX_HOPS
from memviz.stories.presets import PRESETS
from memviz.stories.story import MAX_FACTS, MAX_SENTENCE, MAX_WORDS

VERSION = 2
MAX_TEXT = 600_000  # characters

Name = Annotated[str, Field(max_length=MAX_SENTENCE)]
Fact = Annotated[int, Field(ge=0, lt=MAX_WORDS)]  # a sentence can be several notes
WordVectors = Annotated[dict[Name, Annotated[tuple[Number, ...], Field(max_length=512)]], Field(max_length=100)]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Hidden = Annotated[tuple[Fact, ...], Field(max_length=MAX_FACTS)]
Forced = dict[Annotated[int, Field(ge=0, lt=MAX_HOPS)], Fact]  # hop -> fact
Page = Literal["home", "story", "vectors", "hops", "compare", "train", "practice", "family"]


class Example(Frozen):
    """A story on show that is not the user's own: a preset, or the text of a generated or labelled one."""

    preset: Name | None = None
    text: Text = ""  # as bAbI lines, if its answer is known
    number: int | None = Field(default=None, ge=1)  # which question of an uploaded file it is
    own_hidden: Hidden = ()
    own_forced: Forced = Field(default={})

    @field_validator("preset")
    @classmethod
    def _is_preset(cls, preset: str | None) -> str | None:
        if preset is not None and preset not in PRESETS:
            raise ValueError("unknown preset")
        return preset


class Document(Frozen):
    version: Literal[2] = 2
    language: str | None = None  # None follows the browser
    preset_language: str | None = None  # the sender's, so that a link shows everyone the same story
    maths: bool = False
    projector: bool = False

    story: Text | None = None  # the user's own, as typed, questions included. None is the football story
    outdated_label: bool = False  # the story is bAbI lines, edited since their label was written
    example: Example | None = None  # on show in place of the story

    model: Name = "memn2n"
    policy: Policy = "append"
    capacity: int | None = Field(default=None, ge=1, le=MAX_WORDS)
    time: bool = True
    hidden: Hidden = ()  # facts of the story on show
    forced: Forced = Field(default={})
    word_vectors: dict[Name, WordVectors] = Field(default={}, max_length=20)  # by model, then by word

    vectors: dict[str, HandSet] = Field(default={})  # the hand-set examples that have been edited
    # Open tabs and the like. Each page checks a value against its own options when it reads one.
    view: dict[Name, bool | int | Number | Name] = Field(default={}, max_length=200)

    lesson: Name | None = None
    lesson_step: int = Field(default=1, ge=1)
    own_work: "Document | None" = None  # what the user had before the lesson set the pages up
    lesson_story: Text | None = None  # the last story typed inside a lesson

    # Where a saved file opens. A link says so in its address.
    page: Page | None = None
    step: Annotated[int, Field(ge=0, le=1000)] | Literal["end"] | None = None

    @field_validator("language", "preset_language")
    @classmethod
    def _has_catalogue(cls, language: str | None) -> str | None:
        return language if language in languages() else None

    @field_validator("vectors")
    @classmethod
    def _are_examples(cls, vectors: dict[str, HandSet]) -> dict[str, HandSet]:
        if not vectors.keys() <= EXAMPLES.keys():
            raise ValueError("unknown example")
        return vectors

    def own(self) -> "Document":
        """The user's work, without a lesson's set-up."""
        return (self.own_work or BLANK) if self.lesson else self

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
