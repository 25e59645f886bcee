"""Sentences as arrays of numbers, one entry a word."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from memviz.models.arrays import Ints
from memviz.stories.tokens import Token, is_chinese
from memviz.turns import paced

# Rows of the embedding that are not words. Each sentence opens with a mark, which comes to stand for all of it.
NEW_WORD, NOTE_MARK, QUESTION_MARK = 0, 1, 2
RESERVED = ("(new word)", "(note)", "(question)")
ENDINGS, SHAPES, PLACES = 512, 24, 16
MARK = Token("", "", spaced=False)


class Words(NamedTuple):
    stem: Ints  # a row of the embedding
    ending: Ints  # the last two letters, hashed
    shape: Ints  # capitals, digits or script, and whether the word is only implied
    from_start: Ints
    from_end: Ints
    sentence: Ints
    column: Ints  # the same for every use of a stem. Marks and punctuation share column 0


class Text(NamedTuple):
    words: Words
    tokens: list[Token]  # one for each of the words, marks included
    columns: dict[str, int]  # by stem


@lru_cache(maxsize=50_000)
def _looks(token: Token) -> tuple[int, int, str]:
    """A word's ending, its shape, and its column's stem."""
    text = token.text
    if token is MARK or token.is_punctuation:
        kind = 0
    elif is_chinese(text):
        kind = 1
    elif text[0].isdigit():
        kind = 2
    else:
        kind = 3 + text[0].isupper() + (len(text) > 1 and text.isupper())
    ending = crc32(text[-2:].lower().encode(errors="replace")) % ENDINGS if kind > 2 else 0
    return ending, 4 * kind + 2 * token.spaced + token.implied, token.key if kind else ""


def as_text(sentences: Sequence[Sequence[Token]], rows: Mapping[str, int], ends_in_question: bool = False) -> Text:
    table, tokens, columns = [], list[Token](), {"": 0}
    for number, sentence in enumerate(paced(sentences)):
        mark = QUESTION_MARK if ends_in_question and number == len(sentences) - 1 else NOTE_MARK
        tokens += [MARK, *sentence]
        for place, token in enumerate((MARK, *sentence)):
            ending, shape, stem = _looks(token)
            row = rows.get(token.key, NEW_WORD) if place else mark
            column = columns.setdefault(stem, len(columns))
            table.append((row, ending, shape, place, len(sentence) - place, number, column))
    words = Words(*np.array(table, np.int32).reshape(-1, len(Words._fields)).T)
    places = {name: np.minimum(getattr(words, name), PLACES - 1) for name in ("from_start", "from_end")}
    return Text(words._replace(**places), tokens, columns)
