"""Vectors set by hand, and the examples to start from."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from memviz.language import N_
from memviz.models.by_hand import Worked, work

MAX_ROWS = 50
MAX_DIMENSIONS = 32
MAX_NUMBER = 1e6
MAX_LABEL = 200

Number = Annotated[float, Field(ge=-MAX_NUMBER, le=MAX_NUMBER, allow_inf_nan=False)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def replace(self, **changes: object) -> Self:
        """A changed copy, checked as a value from a link would be."""
        return type(self)(**{**vars(self), **changes})


class Row(Frozen):
    label: str = Field(max_length=MAX_LABEL)
    vector: tuple[Number, ...] = Field(min_length=1, max_length=MAX_DIMENSIONS)


class HandSet(Frozen):
    query: Row
    keys: tuple[Row, ...] = Field(min_length=1, max_length=MAX_ROWS)
    values: tuple[Row, ...] = ()  # none: each fact's value is its key
    values_on: bool = True  # switched off, the values are kept but the keys are read
    answers: tuple[Row, ...] = Field(default=(), max_length=MAX_ROWS)  # the rows of W
    hops: int = Field(default=1, ge=1, le=3)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if len({len(row.vector) for row in (self.query, *self.keys, *self.values, *self.answers)}) > 1:
            raise ValueError("vectors differ in length")
        if len(self.values) not in (0, len(self.keys)):
            raise ValueError("each key needs one value")
        return self

    @property
    def dimensions(self) -> int:
        return len(self.query.vector)

    @property
    def values_apart(self) -> bool:
        return self.values_on and bool(self.values)

    @property
    def values_read(self) -> tuple[Row, ...]:
        return self.values if self.values_apart else self.keys

    def work(self) -> list[Worked]:
        keys, values = ([row.vector for row in rows] for rows in (self.keys, self.values_read))
        return work(self.query.vector, keys, values, self.hops)

    def with_dimensions(self, kept: list[int]) -> "HandSet":
        """Only the `kept` dimensions. One past the last is a new dimension, of zeros."""

        def cut(row: Row) -> Row:
            return Row(label=row.label, vector=tuple((*row.vector, 0.0)[min(i, len(row.vector))] for i in kept))

        rows = {name: tuple(map(cut, getattr(self, name))) for name in ("keys", "values", "answers")}
        return self.replace(query=cut(self.query), **rows)

    def with_values_apart(self, apart: bool) -> "HandSet":
        """New values start as copies of the keys. Copies that are still unchanged need no keeping."""
        if apart:
            return self.replace(values=self.values or self.keys, values_on=True)
        return self.replace(values=()) if self.values == self.keys else self.replace(values_on=False)

    def with_fact(self, label: str) -> "HandSet":
        row = Row(label=label, vector=(0.0,) * self.dimensions)
        return self.replace(keys=(*self.keys, row), values=(*self.values, row) if self.values else ())

    def without_fact(self, fact: int) -> "HandSet":
        return self.replace(
            keys=self.keys[:fact] + self.keys[fact + 1 :], values=self.values[:fact] + self.values[fact + 1 :]
        )


def _rows(*rows: tuple[str, list[float]]) -> tuple[Row, ...]:
    return tuple(Row(label=label, vector=tuple(vector)) for label, vector in rows)


EXAMPLES = {
    "sam": HandSet(
        query=Row(label=N_("Where is Sam?"), vector=(0.1, 0.8, 0.1)),
        keys=_rows(
            (N_("Sam moved to garden."), [0.8, 0.1, 0.1]),
            (N_("Sam went to kitchen."), [0.1, 0.9, 0]),
            (N_("Sam drops apple there."), [0.2, 0.2, 0.6]),
        ),
        answers=_rows((N_("garden"), [1, 0, 0]), (N_("kitchen"), [0, 1, 0]), (N_("apple"), [0, 0, 1])),
    ),
    "exercise": HandSet(
        query=Row(label=N_("the query"), vector=(0.1, 0.8, 0.1)),
        keys=_rows(
            (N_("first memory"), [0.9, 0.1, 0]),
            (N_("second memory"), [0, 0.9, 0.1]),
            (N_("third memory"), [0.1, 0, 0.9]),
        ),
    ),
    # The dimensions stand for football, John, Mary, playground and kitchen.
    "football": HandSet(
        query=Row(label=N_("Where is the football?"), vector=(1, 0, 0, 0, 0)),
        keys=_rows(
            (N_("John is in the playground."), [0, 4, 0, 0, 0]),
            (N_("John picked up the football."), [4, 0, 0, 0, 0]),
            (N_("Mary is in the kitchen."), [0, 0, 4, 0, 0]),
        ),
        values=_rows(
            (N_("playground"), [0, 0, 0, 4, 0]),
            (N_("John, not football"), [-1, 1, 0, 0, 0]),
            (N_("kitchen"), [0, 0, 0, 0, 4]),
        ),
        answers=_rows((N_("playground"), [0, 0, 0, 1, 0]), (N_("kitchen"), [0, 0, 0, 0, 1])),
        hops=2,
    ),
    "arrows": HandSet(
        query=Row(label=N_("the query"), vector=(0.9, 1.1)),
        keys=_rows((N_("garden"), [2, 0.2]), (N_("kitchen"), [0.2, 2]), (N_("office"), [-1.6, -0.8])),
    ),
}
