"""A story: facts in the order they were told, and questions between them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeVar

from memviz.errors import InputError
from memviz.language import _
from memviz.turns import paced

T = TypeVar("T")

MAX_FACTS = 3000
MAX_QUESTIONS = 200
MAX_SENTENCE = 2000  # characters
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
    answer: str | None = None  # an `A:` line, or a file's or the simulator's label; no model sees it when answering
    support: tuple[int, ...] = ()  # the labelled supporting facts, in reasoning order


Reason = Literal["title", "heading", "aside", "no_words", "stray_answer", "outdated_answer", "earlier_stories"]


class Skipped(NamedTuple):
    """Text that the reader took for neither a fact, a question nor an answer."""

    line: int
    text: str
    reason: Reason


@dataclass(frozen=True)
class Story:
    facts: tuple[str, ...]
    questions: tuple[Question, ...] = ()
    title: str = ""
    skipped: tuple[Skipped, ...] = ()

    def lines(self, with_answers: bool = False) -> list[str]:
        """Every sentence, questions included, in order. An answer shares its question's line."""
        lines = list(self.facts)
        for question in reversed(self.questions):
            answer = f" A: {question.answer}" if with_answers and question.answer else ""
            lines.insert(question.position, question.text + answer)
        return lines

    def text(self, with_answers: bool = False) -> str:
        heading = [f"# {self.title}"] if self.title else []
        return "\n".join(heading + self.lines(with_answers))

    def up_to(self, index: int) -> "Story":
        """The story as it stood when question `index` was asked."""
        return replace(self, facts=self.facts[: self.questions[index].position], questions=self.questions[: index + 1])
