"""When two ways of writing an answer are the same answer."""

import re

_ARTICLE = re.compile(r"(?<!\S)(?:the|an?) (?=\S)")  # only before a word, so "room A" keeps its letter
_COMMA = re.compile("[,，、]")
_END = " .!?;:…。！？；："
_STEP = re.compile(r"[nsew]|north|south|east|west|left|right|up|down|[往向]?[东南西北左右上下][边面]?")


def same_answer(one: str, other: str) -> bool:
    """Case, articles, end punctuation and the order of a list do not count. A route such as "n,e" keeps its order."""
    return one == other or _items(one) == _items(other)


def _items(answer: str) -> list[str]:
    spaced = (" ".join(item.split()).rstrip(_END) for item in _COMMA.split(answer.casefold()))
    items = [_ARTICLE.sub("", item) for item in spaced if item] or [answer]
    is_route = all(_STEP.fullmatch(item) for item in items)
    return items if is_route else sorted(items)
