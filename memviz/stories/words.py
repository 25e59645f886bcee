"""Sentence -> words, for the papers' models and for those that users train. Punctuation is left out."""

import unicodedata
from collections.abc import Container
from itertools import groupby

import regex

from memviz.stories.tokens import IRREGULAR, Token, is_chinese, stem

# Scripts written without spaces break where the script changes; the rest break at spaces and punctuation.
_LETTER = r"[[\p{L}\p{M}\p{N}\u200c\u200d]--[\p{Han}\p{Hiragana}\p{Katakana}]]"
_TOKEN = regex.compile(
    rf"\p{{Han}}+|\p{{Hiragana}}+|[\p{{Katakana}}ー]+|{_LETTER}+(?:[-'_.·]{_LETTER}+)*|\p{{Extended_Pictographic}}",
    regex.V1,
)
_LONGEST = 5  # Chinese characters in a known word


def _tokens(sentence: str) -> list[str]:
    return _TOKEN.findall(unicodedata.normalize("NFKC", sentence.replace("´", "'")).replace("’", "'"))


def _longest_match(characters: str, known: Container[str]) -> list[str]:
    """Cut Chinese into the longest `known` words, and otherwise into single characters."""
    words, start = [], 0
    while start < len(characters):
        longer = (characters[start:end] for end in range(min(start + _LONGEST, len(characters)), start + 1, -1))
        words.append(next((word for word in longer if word in known), characters[start]))
        start += len(words[-1])
    return words


def plain_words(sentence: str, known: Container[str]) -> tuple[Token, ...]:
    texts: list[str] = []
    for token in _tokens(sentence):
        texts += _longest_match(token, known) if is_chinese(token) else [token]
    return tuple(Token(text, text.lower()) for text in texts)


def base_forms(sentence: str, known: Container[str]) -> tuple[Token, ...]:
    """As `plain_words`, but "went" is read as "go" where only that is `known`."""
    words = []
    for word in plain_words(sentence, known):
        forms = (word.key, IRREGULAR.get(word.key), stem(word.key))
        words.append(word._replace(key=next((form for form in forms if form and form in known), word.key)))
    return tuple(words)


def words_and_names(sentence: str, known: Container[str]) -> tuple[Token, ...]:
    """As `plain_words`, but a run of Chinese characters that spell no `known` word stays whole, as one name."""
    texts: list[str] = []
    for token in _tokens(sentence):
        pieces = _longest_match(token, known) if is_chinese(token) else [token]
        for listed, run in groupby(pieces, known.__contains__):
            words = list(run)
            texts += words if listed else ["".join(words)]
    return tuple(Token(text, text.lower()) for text in texts)
