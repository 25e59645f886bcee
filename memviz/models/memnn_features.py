"""Φ for MemNN: the sparse features of an input x and of a candidate y, each in blocks of its own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from memviz.caching import cache_by_size
from memviz.stories.parsed import Clause
from memviz.turns import paced

STOP = "stop"
WINDOW = 20  # words further than this from a name are not its context
MAX_CONTEXT = 100  # words; once a repeated name has so many, its further mentions add none
QUESTION, LATEST, EARLIER = "q", "m", "e"  # where in x a word stands: the question, or a fact that a hop found


class Bag(NamedTuple):
    """A clause's features, before they are put in a block."""

    grams: tuple[str, ...]
    names: dict[str, tuple[str, ...]]  # name -> the words to its left and right


@cache_by_size(longest=14)
def bag(clause: Clause, ngrams: int, context: int) -> Bag:
    keys = [word.key for word in clause]
    grams = [" ".join(keys[i : i + n]) for n in range(1, ngrams + 1) for i in range(len(keys) - n + 1)]
    names: dict[str, tuple[str, ...]] = {}
    padded = ["^", *keys, "$"]
    for i, word in enumerate(clause, 1):
        if context and len(names.get(word.key, ())) < MAX_CONTEXT:
            around = [
                f"{j - i:+d}{other}" if abs(j - i) <= context else f"{'<' if j < i else '>'}{other}"
                for j, other in enumerate(padded[max(i - WINDOW, 0) : i + WINDOW + 1], max(i - WINDOW, 0))
                if abs(j - i) <= context or other not in "^$"
            ]
            names[word.key] = (*names.get(word.key, ()), *around)
    return Bag(tuple(grams), names)


@dataclass
class Input:
    """x: the question, and the facts found so far."""

    features: list[str]
    parts: list[tuple[str, Bag]]

    @classmethod
    def of(cls, question: Bag, found: Sequence[Sequence[Bag]], latest_apart: bool) -> "Input":
        x = cls(in_block(QUESTION, question.grams), [(QUESTION, question)])
        for number, slot in enumerate(found, 1):
            block = EARLIER if latest_apart and number < len(found) else LATEST
            for fact in slot:
                x.features += in_block(block, (*fact.grams, *x.matches(fact)))
            x.parts += [(block, fact) for fact in slot]
        return x

    def matches(self, y: Bag) -> Iterator[str]:
        """Exact-match features: for a name in both x and y, what stands around it in each."""
        for block, part in self.parts:
            for name, around in y.names.items():
                if name in part.names:
                    yield from _in_block(around, f"{block}=y")
                    yield from _in_block(part.names[name], f"{block}=x")

    def candidate(self, y: Bag) -> list[str]:
        own = _in_block(y.grams, "y")  # shared between callers, so never edited
        return [*own, *self.matches(y)] if y.names else own


def in_block(block: str, features: Iterable[str]) -> list[str]:
    return [f"{block}|{feature}" for feature in features]


@cache_by_size(longest=40, short=32768)
def _in_block(features: tuple[str, ...], block: str) -> list[str]:
    return in_block(block, features)


def numbered(rows: Iterable[Iterable[str]], index: Mapping[str, int]) -> tuple[list[int], list[int]]:
    """Rows of features -> a sparse matrix's columns and row starts. A feature that training never saw is left out."""
    columns: list[int] = []
    starts = [0]
    for row in paced(rows):
        columns += [number for number in map(index.get, row) if number is not None]
        starts.append(len(columns))
    return columns, starts
