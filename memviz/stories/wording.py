"""The names and sentence frames of the plain stories, loaded from wordings/."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from pathlib import Path
from random import Random

from memviz.language import current

LANGUAGES = ("en", "zh")
_CHOICES = re.compile(r"\[(.*?)\]")
_ROLE = re.compile(r"\{\w+\}")
_SURNAMES = "王李刘陈杨赵黄周吴徐孙胡朱林何郭罗梁宋郑谢韩唐冯董萧程曹袁邓许傅沈曾彭吕苏卢蒋蔡贾丁魏薛叶阎余潘杜夏钟汪田姜范石姚谭廖邹熊金陆"


@dataclass(frozen=True, eq=False)
class Wording:
    language: str
    stop_words: list[str]
    answers: dict[str, str]
    women: list[str]
    men: list[str]
    places: list[str]
    things: list[str]
    frames: dict[str, dict[str, list[str]]]  # by style, then by the kind of event or question
    tasks: dict[str, str]

    def write(self, frame: str, roles: Mapping[str, str], choose: Callable[[Sequence[str]], str]) -> str:
        chosen = _CHOICES.sub(lambda choices: choose(choices[1].split("|")), frame)
        words = chosen[:-1].split()
        return ("" if self.language == "zh" else " ").join(words).format_map(roles) + chosen[-1]

    def grammar(self) -> set[str]:
        """Every word of the frames, which is to say every word but the names."""
        frames = (frame for style in self.frames.values() for listed in style.values() for frame in listed)
        return set(re.findall(r"[\w']+", _ROLE.sub(" ", " ".join(frames).lower())))


@cache
def wording(language: str) -> Wording:
    tables = tomllib.loads((Path(__file__).with_name("wordings") / f"{language}.toml").read_text("utf-8"))
    names = {group: listed.split() for group, listed in tables.pop("names").items()}
    return Wording(language, tables.pop("stop_words").split(), **names, **tables)


def plain_sentence(language: str, kind: str, **roles: str) -> str:
    """A kind of event or question, in its plainest words."""
    own = wording(language)
    return own.write(own.frames["plain"][kind][0], roles, choose=itemgetter(0))


def invented_word(rng: Random, language: str) -> str:
    """A word that no model has a vector for."""
    if language == "zh":
        return "".join(rng.choices(_SURNAMES, k=3))
    return "".join(rng.choice("bdfgkmnprstvz") + rng.choice("aeiou") for _ in range(4))


def story_language() -> str:
    """The interface may speak a language that the stories do not."""
    return current.get() if current.get() in LANGUAGES else "en"
