"""A story as the simulator knows it: cut into notes, with what each pronoun stands for, and one answered question."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

# "she[Ann]" is a pronoun that stands for Ann. "[Ann]" at the start of a note is a subject that is left out.
REFERENCE = re.compile(r"\[([^\]]*)\]")
UNKNOWN = "<unknown>"


class Tale(NamedTuple):
    notes: tuple[str, ...]  # one event each. A note with no full stop shares its sentence with the next
    question: str
    answer: str  # a phrase from a supporting note, or a fixed answer such as <yes>
    support: tuple[int, ...]  # the notes that are needed, in the order in which a search finds them


def yes_or_no(true: bool) -> str:
    return "<yes>" if true else "<no>"


def shuffled(rng: Random, needed: Sequence[str], others: Sequence[str], question: str, answer: str) -> Tale:
    """A tale whose facts hold in any order."""
    notes = [*needed, *others]
    order = rng.sample(range(len(notes)), len(notes))
    return Tale(tuple(notes[i] for i in order), question, answer, tuple(map(order.index, range(len(needed)))))
