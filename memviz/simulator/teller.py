"""What every kind of tale needs: names for its slots, and sentences from frames."""

import re
from functools import cache
from itertools import pairwise
from random import Random

from memviz.simulator.tale import Tale
from memviz.simulator.wording import Wording, pick_alternatives
from memviz.stories.tokens import is_chinese

PEOPLE = ("man", "woman", "person")
_NEVER_INVENTED = ("year", "month", "date", "day", "time", "duration", "price", "number", "age", "distance", "weight")
_PLACES = ("room", "place", "city", "country", "region", "numbered", "landmark", "container", "surface")
_ARTICLE = re.compile(r"^(the|an?|my|our|his|her|their) ", re.I)


def without_article(phrase: str) -> str:
    return _ARTICLE.sub("", phrase)


def _can_drop(subject: str, note: str) -> bool:
    """Not where the name only owns the subject, as in "Ann's cat"."""
    return note.startswith(subject) and "'s" not in note and not note.startswith(f"{subject}的")


@cache
def _characters(wording: Wording) -> list[str]:
    return sorted(
        {character for names in wording.kinds.values() for character in "".join(names) if is_chinese(character)}
    )


class Teller:
    """One for each tale. `plain` keeps to a few everyday words and frames."""

    def __init__(self, rng: Random, wording: Wording, plain: bool = False) -> None:
        self.rng, self.wording, self.plain = rng, wording, plain
        self.grammar = wording.frames["grammar"]
        self.invented_share = rng.choice((0, 0, 0.1, 0.3, 0.8))
        self.pronouns: dict[str, str] = {}  # each name in use -> he, she or it
        self.places: dict[str, str] = {}  # name -> kind. Nobody goes "to it", or "to the Paris"

    def name(self, kind: str) -> str:
        """A filler of this kind that the tale has not used yet."""
        if kind == "person":
            kind = self.rng.choice(("man", "woman"))
        listed = self.wording.frames["plain kinds"].get(kind) if self.plain else None
        listed = listed or self.wording.kinds.get(kind, [])
        for attempt in range(100):
            invent = self.rng.random() < self.invented_share and kind not in (*_NEVER_INVENTED, "reason")
            name = self._invented(listed) if invent or not listed or attempt > 20 else self.rng.choice(listed)
            if not any(name in other or other in name for other in self.pronouns):
                break
        self.pronouns[name] = {"man": "he", "woman": "she"}.get(kind, "it")
        if kind in _PLACES:
            self.places[name] = kind
        return name

    def names(self, kind: str, count: int) -> list[str]:
        return [self.name(kind) for _ in range(count)]

    def _invented(self, listed: list[str]) -> str:
        """A new name in the shape of a real one: its first or last part may stay, as in "Mr Zof" or "Zof Park"."""
        rng = self.rng
        model = rng.choice(listed or self.wording.kinds["thing"])
        if self.wording.language == "zh":
            parts, glue = list(model), ""
            new = [rng.choice(_characters(self.wording)) if part.isalpha() else part for part in parts]
        else:
            parts, glue = model.split(), " "
            new = ["".join(rng.choices(self.grammar["syllables"], k=rng.randint(1, 3))) for _ in parts]
            new = [word.title() if part[0].isupper() else word for part, word in zip(parts, new, strict=True)]
        if len(parts) > 1 and (_ARTICLE.match(model) or rng.random() < 0.6):
            kept = 0 if _ARTICLE.match(model) else rng.choice((0, -1))
            new[kept] = parts[kept]
        return glue.join(new)

    def fill(self, frames: list[str], **slots: str) -> str:
        return pick_alternatives(self.rng, self.rng.choice(frames)).format_map(slots)

    def say(self, table: str, meaning: str, **slots: str) -> str:
        """A sentence from frames.toml, where the first frame of each list is the plain one."""
        frames = self.wording.frames[table][meaning]
        text = self.fill(frames[:1] if self.plain else frames, **slots)
        for name, kind in self.places.items():
            text = text.replace(f"the {name}", name) if kind in ("city", "numbered") else text
        return text

    def as_prose(self, tale: Tale, pronoun_share: float, sequence: bool = False) -> Tale:
        """Add pronouns and punctuation, and join some notes into one sentence. A `sequence` also gets "then"."""
        rng, notes = self.rng, list[str]()
        for before, note in pairwise(("", *tale.notes)):
            subject = self._subject(before)
            repeated = bool(subject) and subject == self._subject(note) and rng.random() < pronoun_share
            if repeated and not self.plain and _can_drop(subject, note) and rng.random() < 0.3:
                notes[-1] = notes[-1][:-1] + rng.choice(self.grammar["pause"]).strip("_")
                note = self.fill(self.grammar["same subject"], name=subject, rest=note.removeprefix(subject))
            else:
                if not self.plain and rng.random() < pronoun_share / 2:
                    note = self._with_object_pronoun(note, before)
                if repeated:
                    note = self._with_pronoun(note, subject, "subject")
                then_share = (0.8 if repeated else 0) if self.plain else 0.2
                if sequence and before and rng.random() < then_share:
                    note = self.say("grammar", "then", rest=note)
            notes.append(note + rng.choice(self.grammar["stop"]))
        question = tale.question + rng.choice(self.grammar["question mark"])
        return tale._replace(notes=tuple(notes), question=question)

    def _subject(self, note: str) -> str:
        """The name that opens the note, or the two names."""
        opening = [name for name in self.pronouns if note.startswith((name, f"the {name}", f"The {name}"))]
        return max(opening, key=len, default="")

    def _with_object_pronoun(self, note: str, before: str) -> str:
        """Only the first thing or person of the note before can be "it", "him" or "her"."""
        pronoun = self.rng.choice(("it", "it", "it", "he", "she"))
        mentioned = [name for name, own in self.pronouns.items() if own == pronoun and name in before]
        mentioned = [name for name in mentioned if name not in self.places]
        name = min(mentioned, key=before.index, default="")
        return self._with_pronoun(note, name, "object") if name and name != self._subject(note) else note

    def _with_pronoun(self, note: str, name: str, case: str) -> str:
        subject, as_object, owner = self.grammar[self.pronouns[name]]

        def pronoun(match: re.Match[str]) -> str:
            return f"{owner if match[2] else subject if case == 'subject' else as_object}[{name}]"

        return re.sub(rf"(?<![A-Za-z\[])([Tt]he |an? )?{re.escape(name)}('s)?(?![a-z])", pronoun, note, count=1)
