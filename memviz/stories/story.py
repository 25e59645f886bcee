"""A story: facts in the order they were told, and questions between them."""

from dataclasses import dataclass

MAX_FACTS = 3000
MAX_QUESTIONS = 200
MAX_SENTENCE = 500  # characters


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
