"""Where sentences end, and which of them ask something. It goes by punctuation and a few small words alone."""

import re
from collections.abc import Iterator, Sequence

from memviz.stories.tokens import HAN

WRAP_WIDTH = 56  # columns, from which a line break may be an editor's doing

_HAN = re.compile(f"[{HAN}]")
_CLOSERS = "\"'”’»」』)）*_"
_TERMINALS = ".!?…。！？．｡؟۔।॥‼⁇⁈⁉։።"
_STOP = re.compile(rf"(?: ?[{_TERMINALS}])+[{_CLOSERS}]*")
_ABBREVIATION = re.compile(r"(?:^|[\s(\"“])(?:mr|mrs|ms|dr|prof|st|mt|jr|sr|vs|q\d*|e\.g|i\.e|[ap]\.m)$", re.I)
_INITIAL = re.compile(r"(?:^|\.\s?)[^\W\d_]$")
_GLUED_SENTENCE = re.compile(r"(?!(?:com|org|net|edu|gov|cn|io|txt|pdf|html)\b)[^\W\d_][\w'’]* ")

_OPENER = re.compile(r"(?:where|who|what|which|whose|why|how|is|are|was|were|does|do|did)\b", re.I)
_ASKS_IN_CHINESE = re.compile("哪|[谁誰]|[吗嗎]$|什[么麼]|在不在|是不是|有[没沒]有|是否|多少|何[处處]")
_MAY_ASK = re.compile(
    r"\b(?:where|who|whom|what|when|which|whose|why|how)\b|^(?:can|could|will|has|have|should|tell|name)\b"
    r"|[几幾啥呢]|怎[么麼]|多[大久远遠长長高重]|[还還]是|[为為]何|([能会會要可])不\1",
    re.I,
)
_ASKS_WHERE = re.compile("^where\\b|在哪[里裡裏儿兒]?[。.]$", re.I)
_QUESTION_MARK = re.compile(r"[?？؟][!！.。\s]*$")
_COMMA = re.compile(r"(?<=[,;，；])")
_THEN = re.compile(r"(?:so|and|but|then|now) ", re.I)
# "Before the office, where was the key?" is one question.
_LEAD_IN = re.compile(
    r"(?:before|after|if|when|while|since|in|at|on|by|of|from|according)\b.*|[a-z]+|right now|.*tell me"
    r"|(?:如果|假如|要是|根据|根據|请|請).*|.*(?:[之以][前后後]|时|時|时候|時候)|.{1,3}",
    re.I,
)
_DANGLING = re.compile(r"\b(?:[Tt]he|an?|to|into|and|of|from|with|THE|TO)$")
_CHINESE_QUESTION = re.compile(rf"[{HAN}]+在哪|[谁誰]")


def sentences(line: str) -> Iterator[str]:
    start = 0
    for stop in _STOP.finditer(line):
        if stop.end() == len(line):
            break
        before, after = line[max(start, stop.start() - 12) : stop.start()], line[stop.end() : stop.end() + 80]
        if stop[0] == "." and (_ABBREVIATION.search(before) or _INITIAL.search(before)):
            continue
        if stop[0].strip()[0].isascii() and not _starts_sentence(after):
            continue
        yield line[start : stop.end()].strip()
        start = stop.end()
    if line[start:].strip():
        yield line[start:].strip()


def _starts_sentence(after: str) -> bool:
    """With no space after it, a mark may sit inside a word: 3.5, example.com, ![x]."""
    if after[0].islower():
        return _GLUED_SENTENCE.match(after) is not None
    return after[0].isalpha() or after[0] in " (（[【"


def has_stop(text: str) -> bool:
    return _STOP.search(text) is not None


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(tuple(_TERMINALS))


def is_question(sentence: str) -> bool:
    sentence = sentence.rstrip(_CLOSERS)
    if _QUESTION_MARK.search(sentence[-20:]):
        return True
    if ends_sentence(sentence):
        return _ASKS_WHERE.search(sentence) is not None
    return bool(_OPENER.match(sentence) or _ASKS_IN_CHINESE.search(sentence))


def may_be_question(sentence: str) -> bool:
    """A looser test, for the last sentence of a story that has no plain question."""
    return not ends_sentence(sentence) and _MAY_ASK.search(sentence) is not None


def split_question(sentence: str) -> tuple[str, str]:
    """“Tom went home, Ann left, where is Tom?” -> the facts, and the question. The facts are "" if there are none."""
    *parts, last = _COMMA.split(sentence)
    asked = last.strip()
    asked = asked[then.end() :] if (then := _THEN.match(asked)) else asked
    asks = _OPENER.match(asked) or _ASKS_IN_CHINESE.search(asked.rstrip(_TERMINALS))
    if not parts or not asks or not is_question(asked) or _OPENER.match(sentence):
        return "", sentence
    while parts and _LEAD_IN.fullmatch(parts[-1][:-1].strip()):
        last = parts.pop() + last
    return "".join(parts)[:-1].strip(), last.strip()


def question_start(pieces: Sequence[str]) -> int:
    """A question's sentence was cut into these pieces. Those before this one are facts that ran on into it."""
    asks = [bool(_OPENER.match(piece) or _ASKS_IN_CHINESE.search(piece) or _MAY_ASK.search(piece)) for piece in pieces]
    start = asks.index(True) if any(asks) else 0
    while start and _LEAD_IN.fullmatch(pieces[start - 1].rstrip(",;，；")):
        start -= 1
    return start


def is_wrapped(lines: Sequence[str], following: str) -> bool:
    """Whether the sentence at the end of these lines runs on. With no sign of that, a line break ends it."""
    if ends_sentence(lines[-1]):
        return bool(_ABBREVIATION.search(lines[-1][-8:-1]))
    *earlier, tail = sentences("".join(lines[-4:])[-500:])
    head = next(sentences(following[:500]))
    if (_OPENER.match(head) and head[0].isupper()) or (_CHINESE_QUESTION.match(head) and len(tail) > 4):
        return False
    full_line = len(lines) > 1 or len(lines[-1]) + len(_HAN.findall(lines[-1][:WRAP_WIDTH])) >= WRAP_WIDTH
    if head[0] in "，、。？":  # no sentence starts so
        return True
    if _HAN.match(head):
        return bool(earlier) or len(lines) > 1 or (full_line and "，" in tail)
    if head[0].islower() and (len(lines) > 1 or not tail[0].islower()) and not _asks_alone(head):
        return bool(earlier or has_stop(following) or full_line or _DANGLING.search(tail))
    return bool(_DANGLING.search(tail)) or (full_line and bool(earlier))


def _asks_alone(sentence: str) -> bool:
    return bool(_OPENER.match(sentence)) and is_question(sentence)
