"""Rebuilds the shipped weights from the simulator alone: `python -m memviz.training.shipped [NAME ...]`."""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from memviz.models import storage
from memviz.models.base import Model, Vocabulary
from memviz.models.episode import Episode, common_words, episodes
from memviz.models.matching import MatchingConfig, MatchingMemN2N
from memviz.models.memnn import MemNN, MemNNConfig
from memviz.models.registry import to_bytes
from memviz.stories.clauses import parse
from memviz.stories.lexicon import LANGUAGES, lexicon
from memviz.stories.story import Story
from memviz.training import papers
from memviz.training.curriculum import DRILLS, drill_stories, varied_stories
from memviz.training.losses import matching_loss
from memviz.training.optimisers import Adam, warm_then_cool
from memviz.training.ranking import common_features, ranking_batch, ranking_loss

ANSWERS = tuple(answer for language in LANGUAGES for answer in lexicon(language).answers.values())


def _lessons(stories: Iterable[Story]) -> list[Episode]:
    """The episodes whose answer a model could give. The splitter now and then cuts a name unlike the simulator."""
    return [
        episode
        for story in stories
        for episode in episodes(story, parse(story))
        if episode.answer in ANSWERS
        or any(word.key == episode.answer for clause in episode.clauses() for word in clause)
    ]


def _is_contested(episode: Episode) -> bool:
    """A three-fact question about a place that the story names again later, so that its last mention is no help."""
    if len(episode.support) < 3:
        return False
    arrival = episode.support[1]
    asked, arrived = (
        {word.key for word in clause if word.kind == "noun"}
        for clause in (episode.question, episode.entries[arrival].clause)
    )
    return any(word.key in asked & arrived for entry in episode.entries[arrival + 1 :] for word in entry.clause)


@cache
def _varied() -> tuple[Vocabulary, list[Episode], list[Episode]]:
    short, middling = _lessons(varied_stories(1, 24_000, 1, 7)), _lessons(varied_stories(2, 20_000, 8, 20))
    return Vocabulary(tuple(common_words(short + middling, at_least=50)), ANSWERS, lexicon=True), short, middling


def _schedule(steps: int, rate: float) -> Iterator[tuple[float, float]]:
    """Each step's share of the way, and its learning rate."""
    for step in tqdm(range(steps), mininterval=5):
        yield step / steps, rate * warm_then_cool(step, steps)


# Steps, and how many episodes of each source go into a batch. From answers alone, the three-hop chain forms only if
# its links are learned one at a time, and on stories where no shorter route to the answer pays.
STAGES: list[tuple[int, dict[str, int]]] = [
    (500, {"alone": 24, "where": 8}),
    (800, {"alone": 4, "crowd": 16, "where": 12}),
    (2000, {"crowd": 10, "where": 10, "contested": 20}),
    (1500, {"crowd": 8, "where": 6, "contested": 18, "carried": 8, "short": 8}),
    (5000, {"crowd": 6, "contested": 12, "carried": 4, "short": 22, "middling": 6}),
    (22_000, {"crowd": 2, "contested": 5, "varied contested": 4, "short": 12, "middling": 28}),
]
LONG_BATCHES = 0.3  # of the last stage


@cache
def _sources() -> dict[str, list[Episode]]:
    _, short, middling = _varied()
    drills = {name: _lessons(drill_stories(5, 5000 if name == "carried" else 1500, name)) for name in DRILLS}
    sources = {name: [episode for episode in some if episode.answer not in ANSWERS] for name, some in drills.items()}
    return sources | {
        "contested": list(filter(_is_contested, sources["carried"])),
        "varied contested": list(filter(_is_contested, middling)),
        "short": short,
        "middling": middling,
        "long": _lessons(varied_stories(3, 2500, 25, 160)),
    }


def default_model(rng: np.random.Generator) -> Model:
    model = MatchingMemN2N.untrained(MatchingConfig(), _varied()[0], rng)
    sources = {name: [model.encode(episode) for episode in some] for name, some in _sources().items()}
    mixes = [mix for steps, mix in STAGES for _ in range(steps)]
    optimiser = Adam(model.parameters, decay=0.02, clip=20)
    for mix, (progress, rate) in zip(mixes, _schedule(len(mixes), 0.0015), strict=True):
        if mix is mixes[-1] and rng.random() < LONG_BATCHES:
            mix = {"long": 14}
        batch = model.batch(
            [sources[name][i] for name, size in mix.items() for i in rng.integers(len(sources[name]), size=size)]
        )
        tidy = progress > 0.5  # any earlier, and these stop the hops from forming
        optimiser.step(matching_loss(model, batch, haste=0.02 * tidy, focus=0.01 * tidy)[1], rate)
    return model


def _memnn(
    rng: np.random.Generator, config: MemNNConfig, vocabulary: Vocabulary, lessons: list[Episode], dropout: float = 0
) -> Model:
    lessons = [lessons[i] for i in rng.permutation(len(lessons))]
    features = common_features(MemNN(config, vocabulary, {}), lessons[:40_000], at_least=16)
    model = MemNN.untrained(replace(config, features=features), vocabulary, rng)
    batches = [ranking_batch(model, lessons[start : start + 32]) for start in range(0, len(lessons), 32)]
    optimiser = Adam(model.parameters, decay=0.05)
    for _, rate in _schedule(7 * len(batches), 0.004):
        batch = batches[rng.integers(len(batches))]
        for choices in batch.values():  # dropping features at random stops one word from deciding alone
            present = choices.texts.matrix.data
            present[:] = rng.random(len(present), np.float32) >= dropout
        optimiser.step(ranking_loss(model, batch, margin=1.0)[1], rate)
    return model


def extended_memnn(rng: np.random.Generator) -> Model:
    vocabulary, short, middling = _varied()
    # A question with no known feature scores every answer alike, and then the first one wins.
    vocabulary = replace(vocabulary, answers=tuple(sorted(ANSWERS, key=lambda answer: answer != "unknown")))
    config = MemNNConfig(hops=4, dim=40, stop=True, ngrams=2, nonlinear=True, context=2)
    return _memnn(
        rng, config, vocabulary, short + middling + _sources()["long"][::8] + _sources()["contested"], dropout=0.08
    )


RECIPES: dict[str, Callable[[np.random.Generator], Model]] = {
    "memn2n": default_model,
    "memnn": extended_memnn,
    **papers.RECIPES,
}

if __name__ == "__main__":
    gc.disable()  # millions of long-lived tuples and no cycles: collecting would double the time
    with threadpool_limits(1):
        for name in sys.argv[1:] or RECIPES:
            print(name, file=sys.stderr)
            trained = RECIPES[name](np.random.default_rng(0))
            storage.write_whole(storage.SHIPPED / f"{name}.safetensors", to_bytes(trained, np.float16))
