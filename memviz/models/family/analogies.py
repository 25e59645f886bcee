"""Two ways in which today's models look things up, small enough to set beside a hop."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memviz.models.arrays import Floats
from memviz.models.hop import softmax
from memviz.stories.clauses import Clause, Parsed


def attention(queries: Floats, keys: Floats, scaled: bool = True) -> Floats:
    """[queries, keys]  softmax(Q Kᵀ / √d): one head, with identity in place of its learned projections."""
    return softmax(queries @ keys.T / (np.sqrt(keys.shape[1]) if scaled else 1))


class Retrieval(NamedTuple):
    similarities: Floats  # [facts]
    order: list[int]  # the best fact first. Of equal facts, the newer


def retrieve(parsed: Parsed) -> Retrieval:
    """Rank the facts by the cosine between their names and the last question's."""

    def names(clauses: Sequence[Clause]) -> set[str]:
        return {word.key for clause in clauses for word in clause if word.kind == "noun"}

    asked = names(parsed.questions[-1:])
    cosines = [len(asked & told) / (len(asked) * len(told) or 1) ** 0.5 for told in map(names, parsed.facts)]
    return Retrieval(np.array(cosines), sorted(range(len(cosines)), key=lambda fact: (-cosines[fact], -fact)))
