"""When two ways of writing an answer are the same answer."""

import re

_ARTICLE = re.compile(r"(?<!\S)(?:the|an?) (?=\S)")  # only before a word, so "room A" keeps its letter
_COMMA = re.compile("[,，、]")
_END = " .!?;:…。！？；："


def same_answer(one: str, other: str) -> bool:
    """Case, articles, end punctuation and spacing do not count. A list's order does: the route "n,e" is not "e,n"."""
    return one == other or _items(one) == _items(other)


def _items(answer: str) -> list[str]:
    spaced = (" ".join(item.split()).rstrip(_END) for item in _COMMA.split(answer.casefold()))
    return [_ARTICLE.sub("", item) for item in spaced if item] or [answer]
