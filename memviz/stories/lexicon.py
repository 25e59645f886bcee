"""The wording of each language, loaded from lexicons/."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from memviz.stories.wording import LANGUAGES

FIELD = re.compile(r"\{(\w+)(:base)?\}")


# Every word that no lexicon lists is a noun. "function" is any other word that the models read, such as "not".
# Strings, because an Enum's members are slow to look up, and the parser does little else.
Kind = Literal[
    "noun", "verb", "preposition", "joiner", "pronoun", "function",
    "determiner", "adjective", "possessive", "locative", "particle", "adverb",
]  # fmt: skip


@dataclass(frozen=True, eq=False)
class Lexicon:
    language: str
    answers: dict[str, str]
    nouns: dict[str, list[str]]
    words: dict[str, list[str]]
    pronouns: dict[str, list[str]]
    same: dict[str, list[str]]
    irregular: dict[str, list[str]]
    verbs: dict[str, list[str]]
    frames: dict[str, list[str]]
    trimmings: dict[str, list[str]]
    held_out: dict[str, list[str]]

    def forms(self, verb: str) -> list[str]:
        """Third person, past, then any other forms."""
        if self.language != "en":
            return [verb, verb]
        stem = re.sub(r"(?<=[^aeiou])y$", "i", verb)
        third = stem + "es" if re.search(r"(i|s|sh|ch|x)$", stem) else verb + "s"
        regular = [third, stem.removesuffix("e") + "ed"]
        return [*self.irregular.get(verb, regular), verb.removesuffix("e") + "ing"]


@cache
def lexicon(language: str) -> Lexicon:
    tables = tomllib.loads((Path(__file__).parent / "lexicons" / f"{language}.toml").read_text("utf-8"))
    lists = {
        name: {key: re.split(r",\s+", text) for key, text in tables.get(name, {}).items()}
        for name in ("nouns", "words", "pronouns", "same", "irregular", "verbs")
    }
    frames = {name: tables[name] for name in ("frames", "trimmings", "held_out")}
    return Lexicon(language, tables["answers"], **frames, **lists)


@cache
def dictionary() -> dict[str, tuple[str, Kind]]:
    """Each listed spelling, in every language -> the word it stands for, and its kind. Later entries win."""
    entries: dict[str, tuple[str, Kind]] = {}
    for wording in map(lexicon, LANGUAGES):
        phrases = [phrase for phrases in wording.verbs.values() for phrase in phrases]
        frames = [FIELD.sub(" ", frame) for frames in wording.frames.values() for frame in frames]
        for word in re.findall(r"\w{2,}|[^\W\da-zA-Z]", " ".join(frames + phrases)):
            entries[word] = word, "function"
        for word in wording.words.get("question_openers", []):
            entries[word] = word, "function"
        for verb in sorted({phrase.split()[0] for phrase in phrases} | set(wording.irregular)):
            entries |= dict.fromkeys([verb, *wording.forms(verb)], (verb, "verb"))
        for name, kind in _KINDS.items():
            entries |= {word: (word, kind) for word in wording.words.get(name, [])}
        for nouns in wording.nouns.values():
            for noun in map(str.lower, nouns):
                if entries.get(noun, (noun, "function"))[1] == "function":
                    entries[noun] = noun, "noun"
        for pronoun, spellings in wording.pronouns.items():
            entries |= dict.fromkeys(spellings, (pronoun, "pronoun"))
        for word, spellings in wording.same.items():
            entries |= dict.fromkeys(spellings, entries.get(word, (word, "noun")))
    return entries | {"'s": ("'s", "possessive"), "的": ("的", "possessive")}


_KINDS: dict[str, Kind] = {
    "prepositions": "preposition",
    "joiners": "joiner",
    "adjectives": "adjective",
    "adverbs": "adverb",
    "asides": "adverb",
    "determiners": "determiner",
    "locatives": "locative",
    "particles": "particle",
}


@cache
def nouns_of(*groups: str) -> frozenset[str]:
    return frozenset(noun.lower() for name in LANGUAGES for group in groups for noun in lexicon(name).nouns[group])
