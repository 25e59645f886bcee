"""What every training loop is given, and what it reports."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from memviz.errors import InputError
from memviz.language import _
from memviz.models.base import Model, Vocabulary
from memviz.models.episode import Episode, episodes
from memviz.stories.babi import read_babi
from memviz.stories.parsed import Clause, Parsed
from memviz.stories.reader import clean, read_file
from memviz.stories.story import Story
from memviz.stories.words import plain_words

BATCH = 32
CAPACITY = 50  # the latest facts that a question is trained on


@dataclass(frozen=True)
class Course:
    vocabulary: Vocabulary
    lessons: list[Episode]
    held_out: list[Episode]  # never trained on. Empty if no task has ten questions
    tasks: int

    @property
    def scored_on(self) -> list[Episode]:
        """The questions that measure a run, and choose among restarts."""
        return self.held_out or self.lessons


def read_task(name: str, text_of: Callable[[str], str] = read_file) -> list[Story]:
    """A bAbI file's stories. A complaint names the file."""
    try:
        return read_babi(clean(text_of(name)))
    except InputError as error:
        raise InputError(f"{name}: {str(error).removeprefix(f'{name}: ')}") from None


def course(tasks: Sequence[Sequence[Story]], known: Collection[str] = ()) -> Course:
    """Plain words, so any language will do. The last tenth of each task's questions is held out.

    Text without spaces is cut into the answers and the `known` words, and otherwise into characters.
    """
    answers = {(question.answer or "").lower() for task in tasks for story in task for question in story.questions}
    whole, words = {*answers, *known}, set(answers)

    @cache  # a repeated sentence is then one object, which the models encode once
    def read(sentence: str) -> Clause:
        clause = plain_words(sentence, whole)
        words.update(word.key for word in clause)
        return clause

    lessons, held_out = [], []
    for task in tasks:
        parsed = (
            Parsed(list(map(read, story.facts)), [read(one.text) for one in story.questions], story) for story in task
        )
        asked = [episode for story in parsed for episode in episodes(story)]
        kept = len(asked) - len(asked) // 10
        lessons += asked[:kept]
        held_out += asked[kept:]
    if not lessons:
        raise InputError(_("There are no questions to train on."))
    return Course(Vocabulary(tuple(sorted(words)), tuple(sorted(answers))), lessons, held_out, len(tasks))


def recent(lessons: Iterable[Episode]) -> list[Episode]:
    """Each episode with only its latest facts, or as many more as reach back to its supporting facts."""
    cut = []
    for episode in lessons:
        if (lost := min([episode.slots - CAPACITY, *episode.support])) > 0:
            entries = [entry._replace(slot=entry.slot - lost) for entry in episode.entries[lost:]]
            episode = Episode(entries, episode.question, episode.answer, tuple(s - lost for s in episode.support))
        cut.append(episode)
    return cut


class Epoch(NamedTuple):
    """A training loop yields one of these before it starts, and one after each pass over the lessons."""

    number: int
    total: int
    loss: float | None  # the mean for a question, during the pass
    model: Callable[[], Model]  # as it stands until the loop goes on; of several runs, the best


def finite(loss: float) -> float:
    if not np.isfinite(loss):
        raise InputError(_("Training diverged: the loss is no longer a number. Try another seed, or fewer hops."))
    return loss
