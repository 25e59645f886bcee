"""A key-value memory over a table of (subject, relation, object), with key hashing (Miller et al., 2016).

Nothing is learned: A is a multiple of the identity, so each word is a coordinate of its own and any table works.
"""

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
from memviz.stories.words import plain_words

Triple = tuple[str, str, str]
POINTS = 3.0  # for each word that a key shares with the question
COMMON = 4  # a word in more keys than this is not hashed: it would narrow nothing down


class Slot(NamedTuple):
    subject: str  # with the relation, the key
    relation: str
    value: str
    backwards: bool


class Lookup(NamedTuple):
    slots: list[Slot]
    weights: Floats  # [slots]  NaN where hashing left the slot out
    ranking: tuple[Candidate, ...]  # empty if no key shares a word with the question


def words(text: str) -> set[str]:
    return {word.key for word in plain_words(text, ())}


def hashed(keys: Sequence[set[str]], question: set[str]) -> list[int]:
    """The slots whose key shares an uncommon word with the question."""
    counts = Counter(word for key in keys for word in key)
    return [slot for slot, key in enumerate(keys) if any(counts[word] <= COMMON for word in key & question)]


def look_up(triples: Sequence[Triple], question: str, hashing: bool = True) -> Lookup:
    """Each row gives two slots, so that it can be asked from either end."""
    if not triples:
        raise InputError(_("Fill in all three cells of at least one row."))
    slots = [
        slot
        for subject, relation, value in triples
        for slot in (Slot(subject, relation, value, False), Slot(value, relation, subject, True))
    ]
    keys, asked = [words(f"{slot.subject} {slot.relation}") for slot in slots], words(question)
    kept = hashed(keys, asked) if hashing else list(range(len(slots)))
    weights = np.full(len(slots), np.nan)
    if not any(keys[slot] & asked for slot in kept):
        return Lookup(slots, weights, ())
    answers = list(dict.fromkeys(slots[slot].value for slot in kept))
    memory = Explicit(
        keys=np.array([[word in keys[slot] for word in asked] for slot in kept], float),  # other words add 0 to q · k
        values=np.array([[answer == slots[slot].value for answer in answers] for slot in kept], float),
    )
    reading = read(np.full(len(asked), POINTS), memory)
    weights[kept] = reading.weights
    return Lookup(slots, weights, ranked(answers, reading.output))
