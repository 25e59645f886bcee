"""Sentence -> words. The lexicons say what kind each word is; any word that they do not list is a noun."""

import unicodedata
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from memviz.stories.lexicon import Kind, dictionary, is_chinese, lexicon

# Scripts written without spaces break where the script changes; the rest break at spaces and punctuation.
_LETTER = r"[[\p{L}\p{M}\p{N}\u200c\u200d]--[\p{Han}\p{Hiragana}\p{Katakana}]]"
_TOKEN = regex.compile(
    rf"\p{{Han}}+|\p{{Hiragana}}+|[\p{{Katakana}}ー]+|{_LETTER}+(?:[-'_.·]{_LETTER}+)*|\p{{Extended_Pictographic}}|[,;、]",
    regex.V1,
)
_LOWER_CASE_WORD = regex.compile(r"\b\p{Ll}")
_CONTRACTION = regex.compile(r"(.+?)(n't|'s|'re|'ve|'ll|'d|'m)", regex.I)
_EXPANDED = {
    "n't": "not",
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "'d": "had",
    "'m": "am",
    "wo": "will",
    "ca": "can",
}
_NAMING = (Kind.NOUN, Kind.PRONOUN, Kind.DETERMINER, Kind.ADJECTIVE)
_LONGEST = 5  # the longest listed phrase, in words or Chinese characters


class Word(NamedTuple):
    text: str  # as typed; empty for a subject that the sentence leaves out
    key: str  # what a model reads: lower case, a verb's base form, the name behind a pronoun
    kind: Kind


def _tokens(sentence: str) -> list[str]:
    return _TOKEN.findall(unicodedata.normalize("NFKC", sentence.replace("´", "'")).replace("’", "'"))


def _longest_match(pieces: list[str], known: Container[str], glue: str) -> Iterator[str]:
    start = 0
    while start < len(pieces):
        for end in range(min(start + _LONGEST, len(pieces)), start, -1):
            phrase = glue.join(pieces[start:end])
            if end == start + 1 or phrase.lower() in known:
                yield phrase
                start = end
                break


def plain_words(sentence: str, known: Container[str]) -> tuple[Word, ...]:
    """Words in any language, with no lexicon. Chinese is cut into the `known` words, then single characters."""
    texts: list[str] = []
    for token in _tokens(sentence):
        if token not in ",;、":
            texts += _longest_match(list(token), known, "") if is_chinese(token) else [token]
    return tuple(Word(text, text.lower(), Kind.NOUN) for text in texts)


@lru_cache(maxsize=8192)
def tagged_words(sentence: str) -> tuple[Word, ...]:
    """Words with their kinds. An unlisted Chinese word comes out one character at a time."""
    entries = dictionary()
    if not _LOWER_CASE_WORD.search(sentence):
        sentence = sentence.lower()  # capitals everywhere say nothing about names
    pieces: list[str] = []
    for token in _tokens(sentence):
        if is_chinese(token):
            pieces += _longest_match(list(token), entries, "")
        elif "'" in token and (parts := _CONTRACTION.fullmatch(token)):
            pieces += [_EXPANDED.get(part.lower(), part) for part in parts.groups()]
        else:
            pieces.append(token)
    words = [
        Word(text, "and", Kind.JOINER)
        if text in ",;、"
        else Word(text, *entries.get(text.lower(), (text.lower(), Kind.NOUN)))
        for text in _longest_match(pieces, entries, " ")
    ]
    for index, word in enumerate(words):
        if word.kind is not Kind.NOUN and word.text not in ",;、":
            words[index] = (_in_chinese if is_chinese(word.text) else _in_english)(words, index)
    return tuple(words)


EDGE = Word("", "", Kind.JOINER)  # what stands before a sentence's first word and after its last


def _neighbours(words: list[Word], index: int) -> tuple[Word, Word]:
    return words[index - 1] if index else EDGE, words[index + 1] if index + 1 < len(words) else EDGE


def _as_noun(word: Word) -> Word:
    return Word(word.text, word.text.lower(), Kind.NOUN)


def _in_english(words: list[Word], index: int) -> Word:
    """Settle the words that have two uses: "the store", "an orange", "her keys", "Mary's in"."""
    word, (before, after) = words[index], _neighbours(words, index)
    spelling = word.text.lower()
    opens_name = before.kind in (Kind.DETERMINER, Kind.ADJECTIVE, Kind.POSSESSIVE)
    if word.kind is Kind.POSSESSIVE:
        owns = before.kind is Kind.NOUN and after.kind in (Kind.NOUN, Kind.ADJECTIVE)
        return word if owns else Word(word.text, "be", Kind.VERB)
    if spelling == "her" and after.kind in (Kind.NOUN, Kind.ADJECTIVE):
        return Word(word.text, spelling, Kind.DETERMINER)
    if word.kind is Kind.ADJECTIVE:
        listed = after.text == "," and _neighbours(words, index + 1)[1].kind is Kind.ADJECTIVE  # "a big, red ball"
        return word if listed or after.kind in (Kind.NOUN, Kind.ADJECTIVE) else _as_noun(word)
    if opens_name and word.kind in (Kind.VERB, Kind.FUNCTION, Kind.ADVERB) and spelling not in ("is", "was", "very"):
        return _as_noun(word)
    if word.kind is Kind.VERB and spelling == word.key and before.kind is Kind.NOUN:
        # A bare verb after a noun, late in a statement, ends a name: "went to the toy store".
        placed = any(earlier.kind is Kind.PREPOSITION for earlier in words[1:index])
        if placed and after.kind in (Kind.JOINER, Kind.ADVERB):
            return _as_noun(word)
    if (
        word.kind is Kind.VERB
        and after.kind is Kind.NOUN
        and spelling.endswith("ing")
        and before.kind is Kind.PREPOSITION
    ):
        return _as_noun(word)  # "to living room"
    if word.kind is Kind.VERB and before.key in ("to", "at", "in") and after is EDGE and spelling in ("work", "study"):
        return word if sum(earlier.key == "to" for earlier in words) > 1 else _as_noun(word)
    if spelling == "will" and (before is EDGE or before.kind is not Kind.NOUN) and after.text.lower() != after.key:
        return _as_noun(word)
    return word


def _in_chinese(words: list[Word], index: int) -> Word:
    """A single character is grammar only where grammar can stand; elsewhere it is part of a name (上海, 放大镜)."""
    word, (before, after) = words[index], _neighbours(words, index)
    if word.kind is Kind.LOCATIVE and before.kind is Kind.NOUN and after.key == "有" and "手" not in word.key:
        return Word(word.text, "里", Kind.FUNCTION)  # all that tells 桌上有书 from 小明有书
    if word.key in _DOING and after.kind is Kind.NOUN:
        return _as_noun(word)  # 自习室, 跑步机
    if len(word.text) > 1:
        return word
    opening = all(earlier.kind in (Kind.NOUN, Kind.ADVERB) for earlier in words[:index])
    expects_name = before.kind in (Kind.PARTICLE, Kind.DETERMINER, Kind.ADJECTIVE, Kind.POSSESSIVE)
    match word.kind:
        case Kind.LOCATIVE:
            fits = before.kind is Kind.NOUN and after.kind is not Kind.NOUN and after.kind is not Kind.LOCATIVE
            fits = fits and (not opening or after.key == "的")
        case Kind.ADVERB:
            fits = (
                word.key == "很"
                or (word.key == "也" and after.key == "跟")
                or (after.kind not in (Kind.NOUN, Kind.JOINER) and not expects_name)
            )
        case Kind.JOINER:
            fits = before.kind in (Kind.NOUN, Kind.PRONOUN, Kind.ADVERB) and after is not EDGE
        case Kind.PREPOSITION if word.key == "之前":
            fits = before.kind is Kind.NOUN and (after.key == "在" or after.text == ",")
        case Kind.PREPOSITION if word.key != "在":
            starts = before is EDGE and word.key not in "从把"
            fits = after.kind not in (Kind.PREPOSITION, Kind.JOINER) and not (
                after.kind is Kind.VERB and len(after.text) > 1
            )
            fits = fits and not (starts or expects_name or before.kind is Kind.PREPOSITION or before.key in _MOVES)
        case Kind.VERB if after.kind is not Kind.PARTICLE and word.key not in "去是":
            within = after.kind is Kind.NOUN and (
                expects_name
                or (before is EDGE and word.key != "到")
                or before.key in _MOVES
                or (before.kind is Kind.PREPOSITION and before.key != "在")
            )
            fits = not within and not (before.kind is Kind.NOUN and after.key == "在")
        case Kind.PARTICLE:
            fits = word.key == "了" or before.kind is Kind.VERB or after.kind is Kind.JOINER
        case _:
            fits = True
    return word if fits else _as_noun(word)


_MOVES = frozenset(lexicon("zh").verbs["go"] + lexicon("zh").verbs["take"] + lexicon("zh").verbs["put"])
_DOING = frozenset(lexicon("zh").verbs["idle"]) - {"玩"}
