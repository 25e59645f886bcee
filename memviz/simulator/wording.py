"""The files in wording/, as values. docs/simulator.md describes their formats."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from memviz.simulator.tale import Tale

FOLDER = Path(__file__).parent / "wording"
HELD_OUT = 25  # one written story in so many is never trained on
_ALTERNATIVES = re.compile(r"\(([^()]*)\)")

Frames = dict[str, list[str]]  # the ways of saying each thing


class Relation(NamedTuple):
    kinds: dict[str, str]  # of "a" and of "b"
    topic: str  # relations on one topic may imply one another
    frames: Frames


class WrittenStory(NamedTuple):
    slots: dict[str, str]  # each phrase that can be swapped -> its kind
    tales: list[Tale]  # one for each question
    held_out: bool


@dataclass(frozen=True, eq=False)
class Wording:
    language: str
    kinds: Frames
    frames: dict[str, Frames]  # the tables of frames.toml
    relations: list[Relation]
    stories: list[WrittenStory]


def pick_alternatives(rng: Random, text: str) -> str:
    """(a/b/c) becomes one of the three."""
    return _ALTERNATIVES.sub(lambda match: rng.choice(match[1].split("/")), text)


def _listed(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[|\n]", text) if part.strip()]


def _frames(table: dict[str, str]) -> Frames:
    return {name: _listed(text) for name, text in table.items() if text.strip()}


def _tables(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


def read_relations(path: Path) -> list[Relation]:
    return [
        Relation(dict(zip("ab", table.pop("kinds").split(), strict=True)), table.pop("topic"), _frames(table))
        for table in _tables(path).values()
    ]


def read_written_story(text: str) -> WrittenStory:
    first, *lines = text.strip().splitlines()
    notes, slots, tales = tuple(_listed(first)), dict[str, str](), []
    for line in lines:
        if line.startswith("@"):
            for group in filter(str.strip, line[1:].split(";")):
                kind, phrases = group.split(":", 1)
                slots |= {phrase.strip(): kind.strip() for phrase in phrases.split(", ") if phrase.strip()}
        else:
            question, answer, *support = (part.strip() for part in line.removeprefix("?").split("="))
            tales.append(Tale(notes, question, answer, tuple(int(note) - 1 for note in " ".join(support).split())))
    return WrittenStory(slots, tales, held_out=crc32(first.encode()) % HELD_OUT == 0)


@cache
def wording(language: str) -> Wording:
    folder = FOLDER / language
    relations = [relation for path in sorted(folder.glob("relations/*.toml")) for relation in read_relations(path)]
    stories = [
        read_written_story(text)
        for path in sorted(folder.glob("stories/*.txt"))
        for text in re.split(r"\n\s*\n", path.read_text("utf-8").strip())
    ]
    frames = {name: _frames(table) for name, table in _tables(folder / "frames.toml").items()}
    return Wording(language, _frames(_tables(folder / "kinds.toml")), frames, relations, stories)
