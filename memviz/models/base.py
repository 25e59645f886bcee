"""What every model that reads stories provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from memviz.models.arrays import Floats, Parameters
from memviz.models.episode import Episode
from memviz.models.hop import Readout, softmax
from memviz.models.trace import Candidate, Hop
from memviz.stories.parsed import Parsed, parse_plainly
from memviz.stories.story import Story
from memviz.stories.words import base_forms, plain_words


@dataclass(frozen=True)
class Vocabulary:
    words: tuple[str, ...]
    answers: tuple[str, ...]  # what the model can say besides the words of the story
    lexicon: bool = False  # its verbs are base forms, such as "go". So it is in copies of the first release's models

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def answer_index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.answers)}


@dataclass(frozen=True)
class Steering:
    """Interventions inside the hops."""

    time: bool = True
    forced: Mapping[int, Sequence[int]] = field(default_factory=dict)  # hop -> the only slots it may read
    choose: Readout = softmax

    def readout(self, hop: int) -> Readout:
        if hop not in self.forced:
            return self.choose
        return lambda scores: self.choose(
            np.where(np.isin(np.arange(scores.shape[-1]), self.forced[hop]), scores, -np.inf)
        )


UNSTEERED = Steering()


class Prediction(NamedTuple):
    answer: str
    slots: list[int]  # the top slot of each hop that did not prefer "nothing"


class Model(ABC):
    kind: ClassVar[str]  # its name in model files
    Config: ClassVar[Callable[..., Any]]
    hard: ClassVar[bool] = False

    def __init__(self, config: Any, vocabulary: Vocabulary, parameters: Parameters) -> None:
        self.config, self.vocabulary, self.parameters = config, vocabulary, parameters

    @property
    def takes_new_words(self) -> bool:
        return False

    @property
    def uses_time(self) -> bool:
        """Whether it was trained to tell the order of the facts."""
        return True

    def key_of(self, word: str) -> str:
        """How the vocabulary lists a word."""
        return word

    def read(self, story: Story) -> Parsed:
        return parse_plainly(story, self.vocabulary.index, base_forms if self.vocabulary.lexicon else plain_words)

    @abstractmethod
    def shapes(self) -> dict[str, tuple[int, ...]]:
        """The shape of each parameter."""

    def predict(self, episodes: Sequence[Episode]) -> list[Prediction]:
        """The answers to a batch, one at a time unless a model has a faster way."""
        return [
            Prediction(hops[-1].ranking[0].word, [hop.top for hop in hops if hop.top is not None])
            for hops in map(self.explain, episodes)
        ]

    @abstractmethod
    def explain(self, episode: Episode, steering: Steering = UNSTEERED) -> list[Hop]:
        """The hops for a batch of one, with a score and a weight for each slot."""

    @abstractmethod
    def word_row(self, word: str) -> tuple[str, tuple[int, ...]] | None:
        """The parameter, and the place in it, that holds the vector I gives this word."""

    def word_vector(self, word: str) -> Floats | None:
        row = self.word_row(word)
        return self.parameters[row[0]][row[1]] if row else None

    def fits(self, word: str, vector: Sequence[float]) -> bool:
        """Whether `with_word_vectors` would use this edit."""
        learned = self.word_vector(word) if word in self.vocabulary.index else None
        return learned is not None and len(learned) == len(vector)

    def with_word_vectors(self, vectors: Mapping[str, Sequence[float]]) -> Self:
        """A copy with some known words' vectors replaced. Models are shared between visitors, so never edited."""
        edited = copy(self)
        edited.parameters = dict(self.parameters)
        for word, vector in vectors.items():
            if self.fits(word, vector) and (row := self.word_row(word)):
                name, place = row
                if edited.parameters[name] is self.parameters[name]:
                    edited.parameters[name] = self.parameters[name].copy()
                edited.parameters[name][place] = vector
        return edited


def ranked(words: Sequence[str], values: Floats) -> tuple[Candidate, ...]:
    """R: the best answers first."""
    best = (-values).argsort(kind="stable")[:20]
    return tuple(map(Candidate, [words[i] for i in best.tolist()], values[best].tolist()))


def top_slots(weights: Sequence[Floats]) -> list[list[int]]:
    """Each hop's [batch, slots + 1] weights -> each episode's top slots. The last column is "nothing"."""
    tops = np.stack([hop.argmax(-1) for hop in weights], 1).tolist()
    return [[slot for slot in row if slot < weights[0].shape[-1] - 1] for row in tops]
