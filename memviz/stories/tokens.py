"""Text -> words, with nothing left out. Chinese and Japanese are split into characters, other scripts at spaces."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from snowballstemmer.english_stemmer import EnglishStemmer

HAN = "\u3400-\u9fff"
_UNSPACED = f"\u3005\u3007\u3041-\u30fa{HAN}\uf900-\ufaff\U00020000-\U0003ffff"
_ACCENTS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0eff"  # \w leaves out combining marks
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[{_ACCENTS}])"
_WORD = re.compile(rf"(\s*)(\d+(?:[.,:]\d+)+|{_LETTER}+|(?<=\w)['’](?i:s|t|d|m|re|ve|ll)\b|\S)")
_CHINESE = re.compile(f"[{HAN}]")
IRREGULAR = {
    form: line.split()[0]
    for line in Path(__file__).with_name("irregular_forms.txt").read_text("utf-8").splitlines()
    for form in line.split()[1:]
}


class Token(NamedTuple):
    text: str  # as typed
    key: str  # its stem, which its other forms share: "wrote" and "Written" are both "write"
    spaced: bool = True  # a space stands before it
    implied: bool = False  # not typed here: it is what a pronoun or a missing subject points to

    @property
    def is_punctuation(self) -> bool:
        return len(self.text) == 1 and unicodedata.category(self.text).startswith("P")


def is_chinese(text: str) -> bool:
    return not text.isascii() and _CHINESE.search(text) is not None


def stem(text: str) -> str:
    word = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    if not (word.isascii() and word.isalpha()):
        return word
    return str(EnglishStemmer().stemWord(IRREGULAR.get(word, word)))  # a stemmer holds state, so none is shared


@lru_cache(maxsize=50_000)
def _token(space: str, text: str) -> Token:
    return Token(text, stem(text), bool(space))


def tokens(text: str) -> list[Token]:
    return [_token(space[:1], word) for space, word in _WORD.findall(" " + text.strip()) if word]


def spelled(words: Iterable[Token]) -> str:
    """The words as they were typed."""
    return "".join(" " + word.text if word.spaced else word.text for word in words).strip()
