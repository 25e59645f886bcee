"""The one reader of what people type and save: bytes -> text -> Story."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal

import regex

from memviz.caching import cache_by_size
from memviz.errors import InputError
from memviz.language import _
from memviz.stories.babi import check_size, looks_like_babi, read_babi
from memviz.stories.lexicon import lexicon
from memviz.stories.story import MAX_FACTS, MAX_QUESTIONS, MAX_SENTENCE, Question, Story
from memviz.stories.words import tagged_words
from memviz.turns import paced

MAX_FILE = 20_000_000  # bytes
MAX_LINES = 20_000

# `re` is the faster, and `regex` knows Unicode's classes.
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")
_HAN = regex.compile(r"\p{Han}")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\x1a]|\x1b\\[[0-9;]*m")
_MARKER = re.compile(r"[-*+>–—]\s+|[•·●▪◦‣①-⑳]\s*|[(（]?\d{1,4}(?:[)）、．]|[.:](?!\d))\s*|[(（]?[a-z][)）]\s+")
_BARE_NUMBER = re.compile(r"\d{1,4}\s+")
_QUESTION_LABEL = re.compile(r"(?:q\d*|question\s*\d*|问题?\d*|提问)\s*[:：]\s*|q\d*\.\s+", re.I)
_ANSWER_LABEL = re.compile(r"(?:a\d*|answer|答案?)\s*[:：]", re.I)
_STORY_LABEL = re.compile(r"(?:story|facts|故事|事实)\s*[:：]\s*", re.I)
_HEADING = re.compile(r"(?:#+\s*|(?:title|标题|题目)\s*[:：]\s*)(.*)|(《.*》|.*[:：])", re.I)
_CLOSERS = "\"'”’»」』)）"
_STOP = regex.compile(rf"(?: ?[\p{{Sentence_Terminal}}…])+[{_CLOSERS}]*")
_ABBREVIATION = re.compile(r"(?:^|[\s(\"“])(?:mr|mrs|ms|dr|prof|st|mt|jr|sr|vs|e\.g|i\.e|[ap]\.m)$", re.I)
_WORTH_KEEPING = regex.compile(r"[\p{L}\p{So}=$]")
_QUESTION_MARK = re.compile(r"[?？؟][!！.。\s]*$")
_FIRST_WORD = regex.compile(r"\p{L}*")
_SPACED_WORD = regex.compile(r"\p{L}+ ")
_ASKS_WHERE = re.compile("在哪[里儿]?[。.]$")
_INITIAL = regex.compile(r"(?:^|\.\s?)\p{L}$")


def decode(data: bytes) -> str:
    if len(data) > MAX_FILE:
        raise InputError(_("A file may hold at most {limit} MB.", limit=MAX_FILE // 10**6))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_utf8(data.count(b"\n", 0, error.start) + 1) from None


def _not_utf8(line: int) -> InputError:
    return InputError(_("Line {line}: this is not UTF-8 text. Save the file as UTF-8 and try again.", line=line))


def read_file(path: str | Path) -> str:
    try:
        with Path(path).open("rb") as file:
            return decode(file.read(MAX_FILE + 1))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def clean(text: str) -> str:
    if bad := _NOT_TEXT.search(text):
        raise _not_utf8(text.count("\n", 0, bad.start()) + 1)
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text))


def read_story(text: str, question: str | None = None) -> Story:
    """The last question, or `question` if given, is asked of the whole story. Of a bAbI file, the last story is read."""
    text = clean(text)
    if looks_like_babi(text):
        story = read_babi(text)[-1]
    else:
        story = _read_prose(text)
        if story.questions and not question and story.questions[-1].position < len(story.facts):
            *earlier, last = story.questions
            story = replace(story, questions=(*earlier, replace(last, position=len(story.facts))))
    if question and (asked := _QUESTION_LABEL.sub("", " ".join(clean(question).split()), count=1)):
        check_size(asked, 0, 1)
        story = replace(story, questions=(*story.questions, Question(asked, len(story.facts))))
    return story


def _read_prose(text: str) -> Story:
    if len(text) > MAX_FACTS * MAX_SENTENCE or len(text.splitlines()) > MAX_LINES:
        raise InputError(
            _("This text is far longer than a story, which may hold at most {limit} facts.", limit=MAX_FACTS)
        )
    lines = [(number, " ".join(line.split())) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    title = _title(lines)
    facts: list[str] = []
    questions: list[Question] = []
    for number, line in _unwrapped(lines[bool(title) :]):
        for sentence in paced(_sentences(line)):
            sentence, role = _sorted(sentence)
            check_size(sentence, len(facts) + (role == "fact"), number)
            if role == "fact":
                facts.append(sentence)
            elif role == "question":
                questions.append(Question(sentence, len(facts)))
            if len(questions) > MAX_QUESTIONS:
                raise InputError(
                    _("Line {line}: a story may hold at most {limit} questions.", line=number, limit=MAX_QUESTIONS)
                )
    return Story(tuple(facts), tuple(questions), title)


@cache_by_size(longest=100)  # an edit leaves most sentences as they were
def _sorted(sentence: str) -> tuple[str, Literal["fact", "question", "neither"]]:
    """The sentence without its label, and what it is."""
    label = _QUESTION_LABEL.match(sentence)
    sentence = sentence[label.end() :] if label else sentence
    if _ANSWER_LABEL.match(sentence) or not _WORTH_KEEPING.search(sentence):
        return sentence, "neither"
    return sentence, "question" if label or _is_question(sentence) else "fact"


def _ends_sentence(line: str) -> bool:
    return line.endswith((".", "?", "。")) or _STOP.match(line.rstrip(_CLOSERS)[-1:]) is not None


def _is_statement(text: str) -> bool:
    """Whether the text could stand alone: a name, a verb or a place, and nothing left dangling."""
    kinds = [word.kind for word in tagged_words(text[:MAX_SENTENCE]) if word.kind != "adverb"]
    predicate = "verb" in kinds[1:] or (bool(kinds) and "在" in text[1:])
    return predicate and kinds[0] != "preposition" and kinds[-1] != "verb" and not _dangles(text)


def _dangles(line: str) -> bool:
    last = tagged_words(line[-40:])[-1:]
    return bool(last) and (last[0].kind in ("determiner", "joiner") or last[0].key in ("to", "into", "把"))


def _title(lines: list[tuple[int, str]]) -> str:
    if len(lines) < 2 or len(lines[0][1]) > MAX_SENTENCE:
        return ""
    (number, first), (next_number, second) = lines[:2]
    if heading := _HEADING.fullmatch(first):
        return heading[1] or heading[2] or first
    if (
        _STOP.search(first)
        or _MARKER.match(first)
        or _BARE_NUMBER.match(first)
        or _is_question(first)
        or _dangles(first)
    ):
        return ""
    set_apart = next_number > number + 1 and (len(lines) < 3 or lines[2][0] == next_number + 1)
    unlike_the_rest = bool(_STOP.search(second) or _MARKER.match(second)) and not _is_question(second)
    if _is_statement(first):
        capitals = (
            all(word[0].isupper() for word in first.split() if len(word) > 3) and first.split()[1][0].isupper()
            if " " in first
            else False
        )
        return first if unlike_the_rest and capitals and not first.isupper() else ""
    wrapped = second[0].islower() and not first[0].islower()
    return (
        first
        if set_apart or (not wrapped and (unlike_the_rest or (_is_statement(second) and len(first.split()) < 4)))
        else ""
    )


def _unwrapped(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Lines without their list markers, with sentences that were wrapped over two lines joined again."""
    numbered = sum(bool(_BARE_NUMBER.match(line)) for _, line in lines) * 2 > len(lines)
    held, held_number, last_number = "", 0, 0
    for number, line in lines:
        marker = _MARKER.match(line) or (numbered and _BARE_NUMBER.match(line)) or _STORY_LABEL.match(line)
        line = line[marker.end() :] if marker else line
        if held and line and not marker and number == last_number + 1 and _continues(held, line):
            held += line if _HAN.match(line) else f" {line}"
            if len(held) > 3 * MAX_SENTENCE:  # hand over all but the last two sentences, so that limits are met early
                kept: list[str] = []
                for sentence in _sentences(held):
                    kept.append(sentence)
                    if len(kept) > 2 or len(kept[0]) > MAX_SENTENCE:
                        yield held_number, kept.pop(0)
                held, held_number = " ".join(kept), number
        else:
            if held:
                yield held_number, held
            held, held_number = line, number
        last_number = number
    if held:
        yield held_number, held


def _continues(line: str, following: str) -> bool:
    if _ends_sentence(line):
        return bool(_ABBREVIATION.search(line[-8:-1]))
    if _QUESTION_LABEL.match(following):
        return False
    *earlier, tail = _sentences(line[-MAX_SENTENCE:])
    head, *later = _sentences(following[:MAX_SENTENCE])
    if _dangles(tail):
        return True
    prose = earlier or later or (_ends_sentence(head) and following[0].islower() and not line[0].islower())
    asks = head.split()[0].lower() in lexicon("en").words["question_openers"] and not head[0].islower()
    whole = all(_is_statement(part) or _is_question(part) for part in (tail, head))
    return bool(prose) and not asks and not whole


def _sentences(line: str) -> Iterator[str]:
    start = 0
    for stop in _STOP.finditer(line):
        if stop.end() == len(line):
            break
        before, after = line[max(start, stop.start() - 12) : stop.start()], line[stop.end() : stop.end() + 80]
        if stop[0] == "." and (_ABBREVIATION.search(before) or _INITIAL.search(before)):
            continue
        # With no space after it, a mark may sit inside a word: 3.5, example.com, ![x].
        glued = stop[0].strip()[0].isascii() and after and not after[0].isspace()
        if glued and not (after[0].isalpha() and (not after[0].islower() or _opens_sentence(after))):
            continue
        yield line[start : stop.end()].strip()
        start = stop.end()
    if line[start:].strip():
        yield line[start:].strip()


def _opens_sentence(text: str) -> bool:
    head = _STOP.split(text)[0]
    return _SPACED_WORD.match(head) is not None and (_is_statement(head) or _is_question(head))


def _is_question(sentence: str) -> bool:
    sentence = sentence.strip().rstrip(_CLOSERS)
    if _QUESTION_MARK.search(sentence[-20:]):
        return True
    opener = _FIRST_WORD.match(sentence)[0].lower()
    if _ends_sentence(sentence):
        return opener == "where" or _ASKS_WHERE.search(sentence) is not None
    return opener in lexicon("en").words["question_openers"] or any(
        mark in sentence for mark in lexicon("zh").words["question_marks"]
    )
