"""The LSTM against the memory network, by the distance back to the needed fact. Needs no JAX."""

from functools import cache
from typing import NamedTuple

import numpy as np

from memviz.models.episode import episodes
from memviz.models.family import lstm
from memviz.models.family.layers import Array
from memviz.models.registry import shipped
from memviz.stories.story import Question, Story
from memviz.stories.wording import plain_sentence, wording

DISTANCES = (0, 1, 2, 4, 8, 16, 32)  # sentences after the needed one
LEAD_IN = 4  # sentences before it, so that "remember the first" does not work
STORIES = 60  # for each distance


class Journeys(NamedTuple):
    """One story, as numbers for the LSTM and as text for the memory network."""

    people: Array
    places: Array
    story: Story


@cache
def cast(language: str) -> tuple[list[str], list[str]]:
    names, half = wording(language), lstm.PEOPLE // 2
    return names.women[:half] + names.men[:half], names.places[: lstm.PLACES]


@cache
def _sentence(language: str, kind: str, person: int, place: int) -> str:
    names, places = cast(language)
    return plain_sentence(language, kind, who=names[person], place=places[place])


def journeys(distance: int, seed: int, language: str) -> Journeys:
    """Only sentence LEAD_IN mentions the person asked about. With one seed, a greater distance continues the story."""
    random, longest = np.random.default_rng(seed), LEAD_IN + 1 + max(DISTANCES)
    asked = random.integers(lstm.PEOPLE)
    people = (asked + random.integers(1, lstm.PEOPLE, longest))[: LEAD_IN + 1 + distance] % lstm.PEOPLE
    places = random.integers(lstm.PLACES, size=longest)[: len(people)]
    people[LEAD_IN] = asked
    facts = tuple(_sentence(language, "move", *pair) for pair in zip(people.tolist(), places.tolist(), strict=True))
    question = Question(_sentence(language, "person", asked, 0), len(facts), cast(language)[1][places[LEAD_IN]])
    return Journeys(people, places, Story(facts, (question,)))


def answers(told: list[Journeys], language: str) -> tuple[list[str], list[str]]:
    """What the LSTM says to each story, and what the default memory network says."""
    model, places = shipped("memn2n"), cast(language)[1]
    read = (model.read(one.story) for one in told)
    asked = [episode for parsed in read for episode in episodes(parsed)]
    recalled = [places[lstm.run(one.people, one.places, one.people[LEAD_IN]).argmax()] for one in told]
    return recalled, [prediction.answer for prediction in model.predict(asked)]


@cache
def accuracies(language: str, stories: int = STORIES, first_seed: int = 0) -> Array:
    """[2, DISTANCES]  The LSTM's, then the memory network's."""
    columns = []
    for distance in DISTANCES:
        told = [journeys(distance, seed, language) for seed in range(first_seed, first_seed + stories)]
        truths = [one.story.questions[0].answer for one in told]
        columns.append((np.array(answers(told, language)) == truths).mean(axis=1))
    return np.transpose(columns)
