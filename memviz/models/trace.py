"""The frozen record of one answer. Every picture, caption and command renders one of these."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import numpy as np

from memviz.models.arrays import Floats
from memviz.models.memory import Policy
from memviz.stories.parsed import Parsed
from memviz.stories.story import Skipped

T = TypeVar("T")
SURE = 0.7  # an answer with less probability than this is shown as a guess


class _once(Generic[T]):
    """`cached_property` without its lock, which in Python 3.11 would make every visitor wait for the slowest."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self.work = work

    def __get__(self, instance: object, owner: type) -> T:
        if instance is None:  # `help` looks at the class
            return self  # type: ignore[return-value]
        value = vars(instance)[self.work.__name__] = self.work(instance)
        return value


class Term(NamedTuple):
    """One part of a score. “rest” is whatever the other terms leave unexplained."""

    kind: Literal["word", "sentence", "age", "order", "recency", "read", "share", "rest"]
    word: str
    value: float
    keys: tuple[str, ...] = ()  # of the words in `word`


class Candidate(NamedTuple):
    word: str
    value: float  # a probability; for the paper's MemNN, a score


class Vectors(NamedTuple):
    """scores = keys @ query + time, and readout = weights @ values."""

    columns: tuple[str, ...]  # what each entry of a vector stands for
    keys: Floats  # [facts, dim]
    values: Floats  # [facts, dim]
    time: Floats  # [facts]


@dataclass(frozen=True, eq=False)
class Hop:
    query: Floats
    scores: Floats  # [facts], NaN for a fact that is not in memory
    weights: Floats  # [facts]
    nothing_score: float | None  # "nothing here", or MemNN's stop fact
    nothing_weight: float
    readout: Floats
    next_query: Floats
    rank: Callable[[], tuple[Candidate, ...]] = field(repr=False)  # worked out on demand: see `ranking`
    terms: Callable[[int], list[Term]] = field(repr=False)  # worked out on demand, for one fact
    write_out: Callable[[], Vectors] | None = field(default=None, repr=False)  # on demand too: they can be large

    def __post_init__(self) -> None:
        for array in (self.query, self.scores, self.weights, self.readout, self.next_query):
            array.setflags(write=False)

    @_once
    def ranking(self) -> tuple[Candidate, ...]:
        """The best answers, were the model to stop here."""
        return self.rank()

    @_once
    def vectors(self) -> Vectors:
        if not self.write_out:
            raise AttributeError("this model's hops have no keys and values to show")
        return self.write_out()

    @property
    def columns(self) -> tuple[str, ...]:
        return self.vectors.columns

    @property
    def keys(self) -> Floats:
        return self.vectors.keys

    @property
    def values(self) -> Floats:
        return self.vectors.values

    @property
    def time(self) -> Floats:
        return self.vectors.time

    @property
    def top(self) -> int | None:
        """The fact with the most weight, or None if "nothing" has more."""
        if not len(self.weights) or self.nothing_weight > self.weights.max():
            return None
        return int(self.weights.argmax())

    @_once
    def sought_term(self) -> Term:
        """The word or name that adds most to the top fact's score. It is empty if none adds to it."""
        terms = [] if self.top is None else self.terms(self.top)
        adding = [term for term in terms if term.kind == "word" and term.value > 0]
        return max(adding, key=lambda term: term.value, default=Term("word", "", 0))

    @property
    def sought(self) -> str:
        return self.sought_term.word


@dataclass(frozen=True)
class Changes:
    """The what-ifs that took effect. One that had nothing to act on, such as a force onto a hidden fact, is not here."""

    hidden: frozenset[int] = frozenset()
    forced: Mapping[int, int] = field(default_factory=dict)  # hop -> fact
    time_off: bool = False
    policy: Policy | None = None  # by which G overwrote or blended facts, if it did
    capacity: int | None = None  # if the memory filled up
    temperature: float | None = None
    edited_words: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self != Changes()


@dataclass(frozen=True, eq=False)
class Trace:
    model: str  # its name, or its file
    kind: str  # the model's class, as in `Model.kind`
    hard: bool  # each hop picks one fact, as MemNN's do
    timed: bool  # the order of the facts was used
    facts: tuple[str, ...]
    question: str
    hops: tuple[Hop, ...]
    unknown_words: tuple[str, ...]
    slots: tuple[tuple[int, ...], ...] = field(repr=False)  # the facts that G left in each slot
    writes: tuple[int, ...] = field(repr=False)  # the slot that each fact was written to
    changes: Changes
    skipped: tuple[Skipped, ...]  # what the reader left out
    parsed: Parsed = field(repr=False)

    @property
    def duels(self) -> bool:
        """The paper's MemNN compares facts in pairs, and gives its answers scores, not probabilities."""
        return self.kind == "memnn"

    @property
    def any_words(self) -> bool:
        return self.kind.startswith("any-words")

    @property
    def unsure(self) -> bool:
        return not self.duels and self.ranking[0].value < SURE

    @property
    def hidden(self) -> frozenset[int]:
        return self.changes.hidden

    @property
    def ranking(self) -> tuple[Candidate, ...]:
        return self.hops[-1].ranking

    @property
    def answer(self) -> str:
        return self.ranking[0].word

    def to_dict(self) -> dict[str, Any]:
        return {
            "model": self.model,
            "question": self.question,
            "answer": self.answer,
            "ranking": [candidate._asdict() for candidate in self.ranking[:5]],
            "facts": list(self.facts),
            "unknown_words": list(self.unknown_words),
            "skipped": [skipped._asdict() for skipped in self.skipped],
            "changes": asdict(self.changes) | {"hidden": sorted(self.hidden)},
            "hops": [
                {
                    "scores": [None if np.isnan(score) else score for score in hop.scores.tolist()],
                    "weights": hop.weights.tolist(),
                    "nothing_weight": hop.nothing_weight,
                }
                for hop in self.hops
            ],
        }
