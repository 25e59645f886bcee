"""What a model is handed: a filled memory, and one question."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from memviz.stories.parsed import Clause, Parsed


class Entry(NamedTuple):
    """A fact in memory. It has a slot to itself, unless G blended it with others."""

    clause: Clause
    fact: int
    slot: int  # slots are numbered by when they were last written
    share: float = 1.0


@dataclass(frozen=True)
class Episode:
    entries: Sequence[Entry]
    question: Clause
    answer: str = ""  # the labels, for training only
    support: tuple[int, ...] = ()  # slots

    @property
    def slots(self) -> int:
        return self.entries[-1].slot + 1 if self.entries else 0

    def clauses(self) -> list[Clause]:
        return [self.question, *(entry.clause for entry in self.entries)]


def episodes(parsed: Parsed) -> Iterator[Episode]:
    """One for each question, with all the facts before it in memory. An entry's fact is its sentence, as in a file's labels."""
    entries = [Entry(clause, parsed.sentence_of(slot), slot) for slot, clause in enumerate(parsed.facts)]
    for question, words in zip(parsed.story.questions, parsed.questions, strict=True):
        yield Episode(entries[: question.position], words, (question.answer or "").lower(), question.support)


def common_words(lessons: Iterable[Episode], at_least: int = 1) -> list[str]:
    """The words that occur in so many episodes, in alphabetical order."""
    counts = Counter(
        key for episode in lessons for key in {word.key for clause in episode.clauses() for word in clause}
    )
    return sorted(key for key, count in counts.items() if count >= at_least)
