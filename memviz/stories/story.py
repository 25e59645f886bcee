"""A story: facts in the order they were told, and questions between them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from memviz.errors import InputError
from memviz.language import _
from memviz.turns import paced

T = TypeVar("T")

MAX_FACTS = 3000
MAX_QUESTIONS = 200
MAX_SENTENCE = 500  # characters
MAX_WORDS = 60_000  # that a model reads


def within_word_limit(sentences: Iterable[T], words: Callable[[T], int]) -> list[T]:
    """The sentences, read only for as long as they fit."""
    kept, total = [], 0
    for sentence in paced(sentences):
        kept.append(sentence)
        if (total := total + words(sentence)) > MAX_WORDS:
            raise InputError(_("A story may hold at most {limit} words.", limit=MAX_WORDS))
    return kept


@dataclass(frozen=True)
class Question:
    text: str
    position: int  # how many facts come before it
    answer: str | None = None  # a label from a file or the simulator; no model sees it when answering
    support: tuple[int, ...] = ()  # the labelled supporting facts, in reasoning order


@dataclass(frozen=True)
class Story:
    facts: tuple[str, ...]
    questions: tuple[Question, ...] = ()
    title: str = ""

    def lines(self) -> list[str]:
        """Every sentence, questions included, in order."""
        lines = list(self.facts)
        for question in reversed(self.questions):
            lines.insert(question.position, question.text)
        return lines

    def text(self) -> str:
        return "\n".join([f"# {self.title}"] * bool(self.title) + self.lines())

    def up_to(self, index: int) -> "Story":
        """The story as it stood when question `index` was asked."""
        return Story(self.facts[: self.questions[index].position], self.questions[: index + 1], self.title)
