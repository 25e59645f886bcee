"""Sentence -> words. The lexicons say what kind each word is; any word that they do not list is a noun."""

import unicodedata
from collections.abc import Container, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import regex

from memviz.stories.lexicon import Kind, dictionary, lexicon
from memviz.stories.wording import is_chinese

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
_COMMAS = ",;、"
_PLAIN_IN_ENGLISH = ("preposition", "joiner", "determiner")  # the kinds of word that have one use
_LONGEST = 5  # the longest listed phrase, in words or Chinese characters


class Word(NamedTuple):
    text: str  # as typed; empty for a subject that the sentence leaves out
    key: str  # what a model reads: lower case, a verb's base form, the name behind a pronoun
    kind: Kind = "noun"


def _tokens(sentence: str) -> list[str]:
    return _TOKEN.findall(unicodedata.normalize("NFKC", sentence.replace("´", "'")).replace("’", "'"))


def _longest_match(pieces: Sequence[str], known: Container[str], glue: str, openers: Container[str]) -> list[str]:
    """Join the pieces that spell a `known` phrase. Only one of the `openers` can start a phrase."""
    phrases, start = [], 0
    while start < len(pieces):
        phrase, end = pieces[start], start + 1
        if phrase.lower() in openers:
            for longer in range(min(start + _LONGEST, len(pieces)), end, -1):
                if (joined := glue.join(pieces[start:longer])).lower() in known:
                    phrase, end = joined, longer
                    break
        phrases.append(phrase)
        start = end
    return phrases


@cache
def _openers() -> frozenset[str]:
    return frozenset(
        entry[0] if is_chinese(entry) else entry.split()[0]
        for entry in dictionary()
        if " " in entry or is_chinese(entry)
    )


def plain_words(sentence: str, known: Container[str]) -> tuple[Word, ...]:
    """Words in any language, with no lexicon. Chinese is cut into the `known` words, then single characters."""
    texts: list[str] = []
    for token in _tokens(sentence):
        if token not in _COMMAS:
            texts += _longest_match(token, known, "", openers=token) if is_chinese(token) else [token]
    return tuple(Word(text, text.lower()) for text in texts)


def words_and_names(sentence: str, known: Container[str]) -> tuple[Word, ...]:
    """As `plain_words`, but a run of Chinese characters that spell no `known` word stays whole, as one name."""
    texts: list[str] = []
    for token in _tokens(sentence):
        if is_chinese(token):
            for listed, run in groupby(_longest_match(token, known, "", openers=token), known.__contains__):
                pieces = list(run)
                texts += pieces if listed else ["".join(pieces)]
        elif token not in _COMMAS:
            texts.append(token)
    return tuple(Word(text, text.lower()) for text in texts)


@lru_cache(maxsize=8192)
def _looked_up(text: str) -> Word:
    if text in _COMMAS:
        return Word(text, "and", "joiner")
    return Word(text, *dictionary().get(text.lower(), (text.lower(), "noun")))


def tagged_words(sentence: str) -> tuple[Word, ...]:
    """Words with their kinds. An unlisted Chinese word comes out one character at a time."""
    entries, openers = dictionary(), _openers()
    if not _LOWER_CASE_WORD.search(sentence):
        sentence = sentence.lower()  # capitals everywhere say nothing about names
    pieces: list[str] = []
    for token in _tokens(sentence):
        if "'" in token and (parts := _CONTRACTION.fullmatch(token)):
            pieces += [_EXPANDED.get(part.lower(), part) for part in parts.groups()]
        elif is_chinese(token):
            pieces += _longest_match(token, entries, "", openers)
        else:
            pieces.append(token)
    words = list(map(_looked_up, _longest_match(pieces, entries, " ", openers)))
    for index, (text, _key, kind) in enumerate(words):
        if kind == "noun" or text in _COMMAS:
            continue
        if is_chinese(text):
            words[index] = _in_chinese(words, index)
        elif kind not in _PLAIN_IN_ENGLISH:
            words[index] = _in_english(words, index)
    return tuple(words)


EDGE = Word("", "", "joiner")  # what stands before a sentence's first word and after its last


def _neighbours(words: list[Word], index: int) -> tuple[Word, Word]:
    return words[index - 1] if index else EDGE, words[index + 1] if index + 1 < len(words) else EDGE


def _as_noun(word: Word) -> Word:
    return Word(word.text, word.text.lower(), "noun")


def _in_english(words: list[Word], index: int) -> Word:
    """Settle the words that have two uses: "the store", "an orange", "her keys", "Mary's in"."""
    word, (before, after) = words[index], _neighbours(words, index)
    spelling = word.text.lower()
    opens_name = before.kind in ("determiner", "adjective", "possessive")
    if word.kind == "possessive":
        owns = before.kind == "noun" and after.kind in ("noun", "adjective")
        return word if owns else Word(word.text, "be", "verb")
    if spelling == "her" and after.kind in ("noun", "adjective"):
        return Word(word.text, spelling, "determiner")
    if word.kind == "adjective":
        listed = after.text == "," and _neighbours(words, index + 1)[1].kind == "adjective"  # "a big, red ball"
        return word if listed or after.kind in ("noun", "adjective") else _as_noun(word)
    if opens_name and word.kind in ("verb", "function", "adverb") and spelling not in ("is", "was", "very"):
        return _as_noun(word)
    if word.kind == "verb" and spelling == word.key and before.kind == "noun":
        # A bare verb after a noun, late in a statement, ends a name: "went to the toy store".
        placed = any(earlier.kind == "preposition" for earlier in words[1:index])
        if placed and after.kind in ("joiner", "adverb"):
            return _as_noun(word)
    if word.kind == "verb" and after.kind == "noun" and spelling.endswith("ing") and before.kind == "preposition":
        return _as_noun(word)  # "to living room"
    if word.kind == "verb" and before.key in ("to", "at", "in") and after is EDGE and spelling in ("work", "study"):
        return word if sum(earlier.key == "to" for earlier in words) > 1 else _as_noun(word)
    if spelling == "will" and (before is EDGE or before.kind != "noun") and after.text.lower() != after.key:
        return _as_noun(word)
    return word


def _in_chinese(words: list[Word], index: int) -> Word:
    """A single character is grammar only where grammar can stand; elsewhere it is part of a name (上海, 放大镜)."""
    word, (before, after) = words[index], _neighbours(words, index)
    if word.kind == "locative" and before.kind == "noun" and after.key == "有" and "手" not in word.key:
        return Word(word.text, "里", "function")  # all that tells 桌上有书 from 小明有书
    if word.key in _DOING and after.kind == "noun":
        return _as_noun(word)  # 自习室, 跑步机
    if len(word.text) > 1:
        return word
    opening = all(earlier.kind in ("noun", "adverb") for earlier in words[:index])
    expects_name = before.kind in ("particle", "determiner", "adjective", "possessive")
    match word.kind:
        case "locative":
            fits = before.kind == "noun" and after.kind != "noun" and after.kind != "locative"
            fits = fits and (not opening or after.key == "的")
        case "adverb":
            fits = (
                word.key == "很"
                or (word.key == "也" and after.key == "跟")
                or (after.kind not in ("noun", "joiner") and not expects_name)
            )
        case "joiner":
            fits = before.kind in ("noun", "pronoun", "adverb") and after is not EDGE
        case "preposition" if word.key == "之前":
            fits = before.kind == "noun" and (after.key == "在" or after.text == ",")
        case "preposition" if word.key != "在":
            starts = before is EDGE and word.key not in "从把"
            fits = after.kind not in ("preposition", "joiner") and not (after.kind == "verb" and len(after.text) > 1)
            fits = fits and not (starts or expects_name or before.kind == "preposition" or before.key in _MOVES)
        case "verb" if after.kind != "particle" and word.key not in "去是":
            within = after.kind == "noun" and (
                expects_name
                or (before is EDGE and word.key != "到")
                or before.key in _MOVES
                or (before.kind == "preposition" and before.key != "在")
            )
            fits = not within and not (before.kind == "noun" and after.key == "在")
        case "particle":
            fits = word.key == "了" or before.kind == "verb" or after.kind == "joiner"
        case _:
            fits = True
    return word if fits else _as_noun(word)


_MOVES = frozenset(lexicon("zh").verbs["go"] + lexicon("zh").verbs["take"] + lexicon("zh").verbs["put"])
_DOING = frozenset(lexicon("zh").verbs["idle"]) - {"玩"}
