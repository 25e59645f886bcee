"""The language of the interface, from the gettext catalogues in locale/."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
LOCALE = Path(__file__).parent / "locale"


class _Current:
    """The language now in use. Each visitor's script runs in a thread of its own, so it is kept in a context variable."""

    def __init__(self) -> None:
        self._variable: ContextVar[str] = ContextVar("language")
        self.set, self.reset = self._variable.set, self._variable.reset
        self.fallback: Callable[[], str] = lambda: "en"

    def get(self) -> str:
        return self._variable.get(None) or self.fallback()


current = _Current()


@cache
def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in LOCALE.glob("*.po"))]


def closest(wish: str | None) -> str | None:
    """The catalogue for a tag such as pt-BR: that region's, or else the language's, or else another region's."""
    tags = {code.replace("_", "-").lower(): code for code in languages()}
    tag = (wish or "").replace("_", "-").lower()
    related = sorted(other for other in tags if other.partition("-")[0] == tag.partition("-")[0])
    return tags.get(tag) or (tags[related[0]] if related else None)


@cache
def own_name(language: str) -> str:
    """What its speakers call it."""
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language.replace("-", "_")).display_name or language
    except (ValueError, UnknownLocaleError):
        return language


@cache
def _catalogue(language: str) -> dict[str, str]:
    """A fuzzy entry is a draft that no translator has accepted, so it is left out, as gettext leaves it."""
    if language == "en":
        return {}
    from babel.messages.pofile import read_po

    with (LOCALE / f"{language}.po").open("rb") as file:
        accepted = [message for message in read_po(file) if message.id and message.string and not message.fuzzy]
    return {str(message.id): str(message.string) for message in accepted}


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its {fields}."""
    text = _catalogue(current.get()).get(message, message)
    return text.format(**values) if values else text


def listed(items: Iterable[object]) -> str:
    return _(", ").join(map(str, items))


def N_(message: str) -> str:
    """Mark a message for the catalogue; `_` translates it later, when the language is known."""
    return message


def in_language(language: str, make: Callable[..., T], *arguments: object) -> T:
    """Call `make` in a language, from a thread that has none of its own."""
    token = current.set(language)
    try:
        return make(*arguments)
    finally:
        current.reset(token)
