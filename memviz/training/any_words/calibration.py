"""Make R's confidence match how often it is right, on written stories that training never saw."""

from random import Random

import numpy as np

from memviz.models.answering import answer
from memviz.models.any_words.response import FIXED_ANSWERS
from memviz.models.base import Model
from memviz.simulator.mixture import proofread
from memviz.simulator.tale import REFERENCE
from memviz.simulator.teller import Teller
from memviz.simulator.wording import wording
from memviz.simulator.written import written_tale
from memviz.stories.answers import same_answer
from memviz.stories.reader import read_story
from memviz.stories.story import Story
from memviz.stories.wording import LANGUAGES

TEMPERATURES = np.linspace(0.8, 2.2, 8, dtype=np.float32)


def held_out_stories() -> list[tuple[Story, str]]:
    """Each question of each held-out story, as it was written, and its answer."""
    rng, stories = Random(0), []
    for number, language in enumerate(LANGUAGES):
        for story in wording(language).stories:
            for only in story.tales if story.held_out else ():
                tale = proofread(written_tale(Teller(rng, wording(language)), story._replace(tales=[only]), 0))
                text, question = (REFERENCE.sub("", text) for text in (" ".join(tale.notes), tale.question))
                fixed = FIXED_ANSWERS.get(tale.answer[1:-1]) if tale.answer.startswith("<") else None
                stories.append((read_story(text, question), fixed[number] if fixed else tale.answer))
    return stories


def calibrated(model: Model) -> Model:
    """The temperature divides R's scores and nothing else, so attention stays as it was trained."""
    stories = held_out_stories()

    def at(temperature: np.float32) -> Model:
        parameters = model.parameters | {"answer.temperature": np.array([temperature])}
        return type(model)(model.config, model.vocabulary, parameters)

    def surprise(candidate: Model) -> float:
        best = [(answer(candidate, story).ranking[0], truth) for story, truth in stories]
        chances = [chance if same_answer(said, truth) else 1 - chance for (said, chance), truth in best]
        return -float(np.log(np.maximum(chances, 1e-6)).mean())

    return min(map(at, TEMPERATURES), key=surprise)
