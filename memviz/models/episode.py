"""What a model is handed: a filled memory, and one question."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from memviz.stories.clauses import Clause, Parsed
from memviz.stories.story import Story


class Entry(NamedTuple):
    """A clause in memory. It has a slot to itself, unless G blended it with others."""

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


def episodes(story: Story, parsed: Parsed) -> Iterator[Episode]:
    """One for each question, with all the facts before it in memory."""
    entries: list[Entry] = []
    ends = [0]
    for fact, clauses in enumerate(parsed.facts):
        entries += [Entry(clause, fact, len(entries) + i) for i, clause in enumerate(clauses)]
        ends.append(len(entries))
    for question, words in zip(story.questions, parsed.questions, strict=True):
        support = tuple(ends[fact + 1] - 1 for fact in question.support)
        yield Episode(entries[: ends[question.position]], words, (question.answer or "").lower(), support)


def common_words(lessons: Iterable[Episode], at_least: int = 1) -> list[str]:
    """The words that occur in so many episodes, in alphabetical order."""
    counts = Counter(
        key for episode in lessons for key in {word.key for clause in episode.clauses() for word in clause}
    )
    return sorted(key for key, count in counts.items() if count >= at_least)
