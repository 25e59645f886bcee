"""The first half of I: where each note ends, and what its pronouns and its missing subject point to."""

from collections.abc import Mapping, Sequence

import numpy as np

from memviz.models.any_words import encoder
from memviz.models.any_words.hops import ABSENT
from memviz.models.any_words.words import Words, as_text
from memviz.models.arrays import Bools, Floats, Ints, Parameters, namespace
from memviz.stories.tokens import Token
from memviz.turns import paced

REACH = 56  # how many words back a pronoun can point
LONGEST_NAME = 12  # words
NOTES_BACK, MATCH = 8, 16
PRONOUN, SUBJECT = 0, 1


def shapes(vocabulary: int, dim: int, layers: int) -> dict[str, tuple[int, ...]]:
    return encoder.shapes(vocabulary, dim, layers) | {
        "cut": (dim, 1),
        "point.whether": (dim, 2),
        "point.kind": (2, dim),
        "point.from": (dim, 2 * MATCH),
        "point.to": (dim, 2 * MATCH),
        "point.words_back": (2, REACH, 2),
        "point.notes_back": (2, NOTES_BACK, 2),
    }


def cuts(parameters: Parameters, h: Floats) -> Floats:
    """[words] above 0 where a note ends after the word."""
    return (h @ parameters["cut"])[:, 0]


def points(parameters: Parameters, h: Floats) -> Floats:
    """[words, 2] above 0 if the word is a PRONOUN, or the first after a missing SUBJECT."""
    return h @ parameters["point.whether"]


def referents(parameters: Parameters, h: Floats, note: Ints, asking: Ints, kind: Ints) -> Floats:
    """[asking, REACH, 2] how well each earlier word would start, and end, the name that an `asking` word points to.

    The words run from the farthest to the nearest."""
    xp = namespace(h)
    earlier = asking[:, None] + xp.arange(-REACH, 0)  # [asking, REACH]
    in_story, earlier = earlier >= 0, xp.maximum(earlier, 0)
    wanted = (h[asking] + parameters["point.kind"][kind]) @ parameters["point.from"]
    offered = (h @ parameters["point.to"])[earlier]
    fit = (wanted.reshape(-1, 1, 2, MATCH) * offered.reshape(-1, REACH, 2, MATCH)).sum(-1) * MATCH**-0.5
    notes_back = xp.minimum(note[asking][:, None] - note[earlier], NOTES_BACK - 1)
    nearness = parameters["point.words_back"][kind] + parameters["point.notes_back"][kind[:, None], notes_back]
    return xp.where(in_story[..., None], fit + 4 * nearness, ABSENT)


def notes_of(
    parameters: Parameters, rows: Mapping[str, int], sentences: Sequence[list[Token]]
) -> list[list[list[Token]]]:
    """Each sentence's notes. Every word stays, and the name that a word points to is written in beside it."""
    if not sentences:
        return []
    words, flat, _columns = as_text(sentences, rows)
    h = encoder.encode_in_parts(parameters, words)
    is_word = words.from_start > 0
    ends_note = (words.from_end == 0) | (is_word & (cuts(parameters, h) > 0) & ~_only_a_stop_follows(words))
    note = np.cumsum(ends_note) - ends_note
    opens_note = (words.from_start == 1) | np.roll(ends_note, 1)
    asking, kind = np.nonzero((points(parameters, h) > 0) & np.stack([is_word, is_word & opens_note], -1))
    names = {}
    for start in paced(range(0, len(asking), 500)):  # in parts, to bound the memory that a long story takes
        part = slice(start, start + 500)
        spans = _best_spans(referents(parameters, h, note, asking[part], kind[part]), asking[part], note, is_word)
        for word, how, (first, last) in zip(asking[part].tolist(), kind[part].tolist(), spans, strict=True):
            names[word, how] = [token._replace(implied=True) for token in flat[first : last + 1]]

    notes: list[list[list[Token]]] = [[] for _ in sentences]
    current: list[Token] = []
    for word in paced(np.flatnonzero(is_word).tolist()):
        current += [*names.get((word, SUBJECT), ()), flat[word], *names.get((word, PRONOUN), ())]
        if ends_note[word]:
            notes[words.sentence[word]].append(current)
            current = []
    return notes


def _only_a_stop_follows(words: Words) -> Bools:
    """A full stop is not a note by itself."""
    return np.roll((words.column == 0) & (words.from_end == 0), -1)


def _best_spans(scores: Floats, asking: Ints, note: Ints, is_word: Bools) -> list[tuple[int, int]]:
    """For each asking word, the best run of words within one note. It is empty if no word comes before."""
    earlier = asking[:, None] + np.arange(-REACH, 0)
    usable, their_note = (earlier >= 0) & is_word[np.maximum(earlier, 0)], note[np.maximum(earlier, 0)]
    length = np.arange(REACH) - np.arange(REACH)[:, None]
    possible = (
        usable[:, :, None] & (their_note[:, :, None] == their_note[:, None]) & (length >= 0) & (length < LONGEST_NAME)
    )
    best = (
        np.where(possible, scores[:, :, None, 0] + scores[:, None, :, 1], -np.inf).reshape(len(asking), -1).argmax(-1)
    )
    return [
        (row[place // REACH], row[place % REACH]) if any_word else (1, 0)
        for row, place, any_word in zip(earlier.tolist(), best.tolist(), usable.any(-1), strict=True)
    ]
