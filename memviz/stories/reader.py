"""The one reader of what people type and save: bytes -> text -> Story."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from operator import itemgetter
from pathlib import Path

from memviz.errors import InputError
from memviz.language import _
from memviz.stories.babi import check_size, looks_like_babi, read_babi
from memviz.stories.sentences import has_stop, is_question, is_wrapped, may_be_question, sentences, split_question
from memviz.stories.story import MAX_FACTS, MAX_QUESTIONS, Question, Reason, Skipped, Story
from memviz.stories.tokens import HAN
from memviz.turns import paced

MAX_FILE = 20_000_000  # bytes
MAX_TEXT = 1_500_000  # characters of prose
MAX_LINES = 20_000
MAX_TITLE = 200

_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\x1a]|\x1b\\[[0-9;]*m")
_TYPED_NEWLINE = re.compile(r"(?:\\r)?\\n(?![a-z])|(?<=[.?!])\\n")  # copied out of a program, but not C:\notes

_MARKER = re.compile(
    r"(?:[-*+–—]\s+|[>•·●▪◦‣①-⑳]\s*|[(（]?\d{1,4}(?:[)）、．]|[.:](?!\d))\s*|[(（]?[A-Za-z][)）]\s*|[a-z]\.\s+)+"
)
_WEAK_MARKER = re.compile(r"\d{1,4}\s+|(?!Q)[A-Z]\.\s+")  # only where most lines have one: "3 dogs", "J. Smith"
_LABEL = re.compile(
    r"""[*_]{0,2}(?:
        (?P<question>q|question|query|问题?|問題?|提问)
      | (?P<answer>a|answer|答案?)
      | (?P<facts>i|input|story|facts?|context|passage|故事|事实|输入)
    )\s?\d{0,3}[*_]{0,2}(?:\s?[:：]|\s[-–—]\s|(?(question)\.\s|(?!)))[*_]{0,2}\s*""",
    re.I | re.X,
)
_HEADING_MARK = re.compile(r"^(?:#+(?!\d)|(?:title|标题|题目)\s*[:：])\s*", re.I)
_HEADING = re.compile(rf"{_HEADING_MARK.pattern}.*|《[^》]*》|[^.!?。！？]*[:：]", re.I)
_NAMES_ITSELF = re.compile(r"\b(?:story|example|exercise|task|chapter)\b|故事|例|练习|第.+[题章]", re.I)
_TELLS = re.compile(r"\b(?:is|are|was|were|has|had|went|took|got|left|ran|came|to|\w+ed)\b|[在了是有把去到]", re.I)

_ASIDE = r"[(（\[【][^\s()（）\[\]【】.。?？]{1,12}(?: [^\s()（）\[\]【】.。?？]{1,12})?[)）\]】]"  # a word or two
_FIRST_ASIDE = re.compile(rf"{_ASIDE}(?!\()\s*")
_LAST_ASIDE = re.compile(rf"(?: |(?<=[{HAN}])){_ASIDE}(?=[.。?？!！]?$)")
_INLINE_ANSWER = re.compile(r"[,，]? (?=(?:A|Answer|答案?)[:：])")
_BARE_ANSWER = re.compile(rf"(?!.*了)(?:[{HAN}]{{1,3}}|[A-Za-z,]+)[.。]?(?: \d+)*")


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
    asked = " ".join(clean(question or "").split())
    asked = asked[label.end() :] if (label := _LABEL.match(asked)) and label["question"] else asked
    story = _read_last_babi(text) if looks_like_babi(text) else _read_prose(text, ask_last=not asked)
    if asked:
        check_size(asked, 0, 1)
        story = replace(story, questions=(*story.questions, Question(asked, len(story.facts))))
    return story


def _read_last_babi(text: str) -> Story:
    *earlier, story = read_babi(text)
    if earlier:
        return replace(story, skipped=(Skipped(1, earlier[0].lines()[0], "earlier_stories"),))
    return story


def _too_long() -> InputError:
    return InputError(_("This text is far longer than a story, which may hold at most {limit} facts.", limit=MAX_FACTS))


def _read_prose(text: str, ask_last: bool) -> Story:
    if len(text) > MAX_TEXT or len(text.splitlines()) > MAX_LINES:
        raise _too_long()
    lines = [
        (number, " ".join(part.split()))
        for number, line in enumerate(text.splitlines(), 1)
        for part in _TYPED_NEWLINE.split(line)
        if part.strip()
    ]
    draft, title = _Draft(), _title(lines)
    if title:
        draft.skip(lines.pop(0)[0], title, "title")
    for number, line in _unwrapped(lines):
        draft.read_line(number, line)
    if ask_last:
        draft.ask_last()
    return Story(tuple(draft.facts), tuple(draft.questions), title, tuple(sorted(draft.skipped, key=itemgetter(0))))


@dataclass
class _Draft:
    """A story as it is read. Every piece of text becomes a fact, a question or an answer, or is listed as skipped."""

    facts: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    role: str | None = None  # what a label has said that the next sentence is
    answer_line: int = 0

    def skip(self, number: int, text: str, reason: Reason) -> None:
        self.skipped.append(Skipped(number, text, reason))
        if len(self.skipped) > MAX_LINES:
            raise _too_long()

    def read_line(self, number: int, line: str) -> None:
        if self.role == "answer" and not _BARE_ANSWER.fullmatch(line):  # the "A:" above was left blank
            self.role = None
        if not _LABEL.match(line) and _is_heading(line):
            self.skip(number, line, "heading")
            return
        for sentence, following in pairwise(chain(paced(_parts(line)), [""])):
            sentence = self._unlabelled(number, sentence)
            if self.role == "question" and following and not is_question(sentence) and not _LABEL.match(following):
                self.role = None  # "Question: Tom went home. Where is he?" opens with a fact
            if not sentence:
                continue
            if not _has_words(sentence, digits_count=self.role == "answer"):
                self.skip(number, sentence, "no_words")
            elif not self.role and self._is_bare_answer(sentence):
                self.skip(number, sentence, "stray_answer")  # as a fact, it would give the answer to the model
            else:
                self._add(number, sentence)
            self.role = None

    def _unlabelled(self, number: int, sentence: str) -> str:
        """The sentence without its label, and without remarks in brackets at either end."""
        check_size(sentence, 0, number)
        while aside := _FIRST_ASIDE.match(sentence):
            self.skip(number, aside[0].strip(), "aside")
            sentence = sentence[aside.end() :]
        if label := _LABEL.match(sentence):
            self.role, sentence = label.lastgroup, sentence[label.end() :]
            sentence = sentence.rstrip("*_") if label[0][0] in "*_" else sentence
        if self.role != "answer" and (aside := _LAST_ASIDE.search(sentence)):
            self.skip(number, aside[0].strip(), "aside")
            sentence = sentence[: aside.start()] + sentence[aside.end() :]
        return sentence

    def _just_asked(self) -> bool:
        return bool(self.questions) and self.questions[-1].position == len(self.facts)

    def _is_bare_answer(self, sentence: str) -> bool:
        return self._just_asked() and not is_question(sentence) and _BARE_ANSWER.fullmatch(sentence) is not None

    def _add(self, number: int, sentence: str) -> None:
        if self.role == "answer":
            self._add_answer(number, sentence)
        elif self.role == "question" or is_question(sentence):
            facts, question = split_question(sentence.strip("*_"))
            if facts:
                self.facts.append(facts)
            self.questions.append(Question(question, len(self.facts)))
        else:
            self.facts.append(sentence)
        check_size(sentence, len(self.facts), number)
        if len(self.questions) > MAX_QUESTIONS:
            raise InputError(
                _("Line {line}: a story may hold at most {limit} questions.", line=number, limit=MAX_QUESTIONS)
            )

    def _add_answer(self, number: int, sentence: str) -> None:
        answer = sentence.strip("*_.。!！ ")
        if not self._just_asked():
            self.skip(number, sentence, "stray_answer")
        elif self.questions[-1].answer not in (None, answer):
            raise InputError(
                _(
                    "Line {line}: this question has an answer already. Put each answer after its own question.",
                    line=number,
                )
            )
        else:
            self.questions[-1], self.answer_line = replace(self.questions[-1], answer=answer), number

    def ask_last(self) -> None:
        """Move the last question after the facts that follow it, which its answer knows nothing of."""
        if not self.questions and self.facts and may_be_question(self.facts[-1]):
            self.questions.append(Question(self.facts.pop(), len(self.facts)))
        elif self.questions and not self._just_asked():
            last = self.questions.pop()
            if last.answer:
                self.skip(self.answer_line, last.answer, "outdated_answer")
            self.questions.append(Question(last.text, len(self.facts)))


def _parts(line: str) -> Iterator[str]:
    """Its sentences. "A:" ends a question that has no question mark."""
    for sentence in sentences(line):
        parts = _INLINE_ANSWER.split(sentence, maxsplit=1)
        yield from parts if _LABEL.match(sentence) or is_question(parts[0]) else [sentence]


def _has_words(sentence: str, digits_count: bool) -> bool:
    return any(
        letter.isalpha()
        or letter in "=$"
        or unicodedata.category(letter) == "So"
        or (digits_count and letter.isdigit())
        for letter in sentence
    )


def _is_heading(line: str) -> bool:
    return _HEADING.fullmatch(line) is not None and not is_question(line)


def _title(lines: list[tuple[int, str]]) -> str:
    """A first line is a fact unless it is plainly a title, since a lost fact does more harm than a spare one."""
    if len(lines) < 2 or len(lines[0][1]) > MAX_TITLE or _LABEL.match(lines[0][1]):
        return ""
    (number, first), (next_number, second) = lines[:2]
    if _is_heading(first):
        return _HEADING_MARK.sub("", first) or first
    if has_stop(first) or is_question(first) or _MARKER.match(first) or _TELLS.search(first):
        return ""
    words = first.strip("*_").split()
    short = len(words) <= 3 and len(re.findall(f"[{HAN}]", first)) <= 8
    set_apart = next_number > number + 1 and (len(lines) < 3 or lines[2][0] == next_number + 1)
    capitals = not first.isupper() and first.isascii() and all(word[0].isupper() for word in words if len(word) > 3)
    titled = _NAMES_ITSELF.search(first) or (capitals and len(words) > 1 and words[1][0].isupper())
    punctuated = has_stop(second) and not is_question(next(sentences(second))) and not is_wrapped([first], second)
    if (short and set_apart) or (punctuated and (titled or (short and words[:1] in (["The"], ["A"], ["My"])))):
        return first
    return ""


def _unwrapped(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Lines without their list markers, with sentences that were wrapped over two lines joined again."""
    listed = sum(bool(_WEAK_MARKER.match(line)) for _number, line in lines) * 2 > len(lines)
    held: list[str] = []
    first_number = last_number = 0
    for number, line in lines:
        marker = _MARKER.match(line) or (_WEAK_MARKER.match(line) if listed else None)
        line = line[marker.end() :] if marker else line
        if not line:
            continue
        if held and not marker and number == last_number + 1 and _runs_on(held, line):
            held.append(line if re.match(f"[{HAN}，。？]", line) else f" {line}")
        else:
            if held:
                yield first_number, "".join(held)
            held, first_number = [line], number
        last_number = number
    if held:
        yield first_number, "".join(held)


def _runs_on(lines: list[str], following: str) -> bool:
    line = lines[-1].strip()
    if _LABEL.match(following) or _HEADING.fullmatch(line) or _HEADING.fullmatch(following):
        return False
    *earlier, tail = sentences(line[-500:])
    if _LAST_ASIDE.search(tail) or (
        earlier and is_question(earlier[-1]) and (_LABEL.match(tail) or is_question(following))
    ):
        return False
    return is_wrapped(lines, following)
