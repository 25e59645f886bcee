"""When two ways of writing an answer are the same answer."""

import re

from memviz.stories.tokens import IRREGULAR, stem

_ARTICLE = re.compile(r"(?<!\S)(?:the|an?) (?=\S)")  # only before a word, so "room A" keeps its letter
_COMMA = re.compile("[,，、]")
_NUMBERS = {
    word: str(number)
    for words in (
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
        "零一二三四五六七八九十",
        ["none"],
    )
    for number, word in enumerate(words)
} | {"两": "2"}
_END = " .!?;:…。！？；："


def same_answer(one: str, other: str) -> bool:
    """Case, articles, plurals, end punctuation, spacing and "2" for "two" do not count.

    Order does: the route "n,e" is not "e,n"."""
    ours, theirs = _items(one), _items(other)
    if one[:1].isupper() and other[:1].isupper():  # Williams is not more than one William
        return ours == theirs
    return len(ours) == len(theirs) and all(map(_same_item, ours, theirs))


def _same_item(one: str, other: str) -> bool:
    """A story says that mice fear wolves, and its label says "wolf". But Ann is not Anne, though they share a stem."""
    plural = one.endswith("s") != other.endswith("s") or one in IRREGULAR or other in IRREGULAR
    return one == other or (plural and stem(one) == stem(other))


def _items(answer: str) -> list[str]:
    spaced = (" ".join(item.split()).rstrip(_END) for item in _COMMA.split(answer.casefold()))
    items = [_ARTICLE.sub("", item) for item in spaced if item] or [answer]
    return [_NUMBERS.get(item, item) for item in items]
