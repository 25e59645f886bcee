"""A key-value memory over a table of (subject, relation, object), with key hashing (Miller et al., 2016).

Nothing is learned: A is a multiple of the identity, so any table works. As in the paper, a name is one token however
many words it has. A relation is the mean of its words.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memviz.errors import InputError
from memviz.language import _
from memviz.models.arrays import Floats
from memviz.models.base import ranked
from memviz.models.hop import Explicit, read
from memviz.models.trace import Candidate
from memviz.stories.sentences import HAN

Triple = tuple[str, str, str]
POINTS = 3.0  # for a key's name, and again for its relation
COMMON = 4  # a word in more keys than this is not hashed: it would narrow nothing down
SMALL_WORDS = frozenset(("the", "a", "an", "in", "on", "at", "by", "of", "to", "for", "with", "is", "was", "s"))
_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")


class Slot(NamedTuple):
    subject: str  # with the relation, the key
    relation: str
    value: str
    backwards: bool


class Lookup(NamedTuple):
    slots: list[Slot]
    weights: Floats  # [slots]  NaN where hashing left the slot out
    ranking: tuple[Candidate, ...]  # empty unless some key matches in both its name and its relation
    named: list[Slot]  # those whose subject the question names


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold()))} "


def _relation_words(relation: str) -> set[str]:
    """Each spaced as `_spaced` would. Chinese goes by pairs of characters, since 导演 and 主演 share one by chance."""
    words = []
    for run in re.findall(rf"[{HAN}]+|[^\W_{HAN}]+", relation.casefold()):
        is_chinese = re.match(f"[{HAN}]{{2}}", run)
        words += [run[i : i + 2] for i in range(len(run) - 1)] if is_chinese else [run]
    return set(map(_spaced, set(words) - SMALL_WORDS or words))


def look_up(triples: Sequence[Triple], question: str, hashing: bool = True) -> Lookup:
    """Each row gives two slots, so that it can be asked from either end."""
    if not triples:
        raise InputError(_("Fill in all three cells of at least one row."))
    slots = [
        slot
        for subject, relation, value in triples
        for slot in (Slot(subject, relation, value, False), Slot(value, relation, subject, True))
    ]
    asked = _spaced(question)
    relations = [_relation_words(slot.relation) for slot in slots]
    shared = [{word for word in words if word in asked} for words in relations]
    named = np.array([bool(_spaced(slot.subject).strip()) and _spaced(slot.subject) in asked for slot in slots])
    related = np.array([len(some) / (len(words) or 1) for some, words in zip(shared, relations, strict=True)])

    counts = Counter(word for words in relations for word in words)
    uncommon = np.array([any(counts[word] <= COMMON for word in some) for some in shared])
    kept = np.flatnonzero(named | uncommon) if hashing else np.arange(len(slots))
    weights, named_slots = np.full(len(slots), np.nan), [slots[slot] for slot in np.flatnonzero(named)]
    if not (named * related).any():  # a softmax would make the least bad key look certain
        return Lookup(slots, weights, (), named_slots)

    answers = list(dict.fromkeys(slots[slot].value for slot in kept))
    memory = Explicit(
        keys=np.stack([named, related], axis=1)[kept],  # the question's other words add 0 to q · k
        values=np.array([[answer == slots[slot].value for answer in answers] for slot in kept], float),
    )
    reading = read(np.full(2, POINTS), memory)
    weights[kept] = reading.weights
    return Lookup(slots, weights, ranked(answers, reading.output), named_slots)
