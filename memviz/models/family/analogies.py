"""Two ways in which today's models look things up, small enough to set beside a hop."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from memviz.caching import cache_by_size
from memviz.models.arrays import Floats
from memviz.models.hop import softmax
from memviz.stories.tokens import is_chinese
from memviz.stories.wording import LANGUAGES, wording
from memviz.stories.words import words_and_names
from memviz.turns import paced


def attention(queries: Floats, keys: Floats, scaled: bool = True) -> Floats:
    """[queries, keys]  softmax(Q Kᵀ / √d): one head, with identity in place of its learned projections."""
    return softmax(queries @ keys.T / (np.sqrt(keys.shape[1]) if scaled else 1))


class Retrieval(NamedTuple):
    similarities: Floats  # [facts]
    order: list[int]  # the best fact first. Of equal facts, the newer


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(word for language in LANGUAGES for word in wording(language).stop_words)


@cache_by_size(longest=100)
def search_terms(sentence: str) -> frozenset[str]:
    """Its words, less the commonest. Chinese is indexed by pairs of neighbouring characters."""
    terms: set[str] = set()
    for word in words_and_names(sentence, _stop_words()):
        if word.key in _stop_words():
            continue
        if is_chinese(word.key) and len(word.key) > 2:
            terms.update(first + second for first, second in pairwise(word.key))
        else:
            terms.add(word.key)
    return frozenset(terms)


def retrieve(facts: Sequence[str], question: str) -> Retrieval:
    """Rank the facts by the cosine between their search terms and the question's."""
    asked = search_terms(question)
    cosines = [len(asked & told) / (len(asked) * len(told) or 1) ** 0.5 for told in map(search_terms, paced(facts))]
    return Retrieval(np.array(cosines), sorted(range(len(cosines)), key=lambda fact: (-cosines[fact], -fact)))
