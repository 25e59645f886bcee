"""One exercise, with its check and its worked solution."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Feedback(NamedTuple):
    right: bool
    text: str


@dataclass(frozen=True)
class Exercise:
    title: str
    prompt: str
    given: Sequence[str]
    form: Literal["numbers", "choice", "story"]
    fields: Sequence[str]  # a label for each number, or the choices
    solution: Sequence[str]
    model_answer: Sequence[str]  # entries that `check` accepts
    check: Callable[[Sequence[str]], Feedback] = field(repr=False)
