"""Rebuilds the shipped weights from the simulator alone: `python -m memviz.training.shipped [NAME ...]`."""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from memviz.models import storage
from memviz.models.base import Model, Vocabulary
from memviz.models.episode import Episode, common_words, episodes
from memviz.models.matching import MatchingConfig, MatchingMemN2N
from memviz.models.memn2n import MemN2N, MemN2NConfig
from memviz.models.memnn import MemNN, MemNNConfig
from memviz.models.registry import to_bytes
from memviz.stories.clauses import parse
from memviz.stories.lexicon import LANGUAGES, lexicon
from memviz.stories.story import Story
from memviz.training.curriculum import plain_stories, varied_stories
from memviz.training.losses import cross_entropy, matching_loss
from memviz.training.optimisers import Adam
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


def _asks_before(episode: Episode) -> bool:
    return any(word.key in ("before", "之前") for word in episode.question)


@cache
def _varied() -> tuple[Vocabulary, list[Episode], list[Episode]]:
    short, middling = _lessons(varied_stories(1, 24_000, 1, 7)), _lessons(varied_stories(2, 20_000, 8, 20))
    return Vocabulary(tuple(common_words(short + middling, at_least=50)), ANSWERS, lexicon=True), short, middling


@cache
def _plain() -> tuple[Vocabulary, list[Episode]]:
    lessons = [episode for episode in _lessons(plain_stories(4, 30_000, 12)) if episode.answer not in ANSWERS]
    answers = tuple(sorted({episode.answer for episode in lessons}))
    return Vocabulary(tuple(common_words(lessons)), answers, lexicon=True), lessons


def _schedule(steps: int, rate: float) -> Iterator[tuple[float, float]]:
    """Each step's share of the way, and its learning rate: a short warm-up, level, then down to zero."""
    for step in tqdm(range(steps), mininterval=5):
        yield step / steps, rate * min(1, (step + 1) / 100, 2 * (1 - step / steps))


def default_model(rng: np.random.Generator) -> Model:
    vocabulary, *lessons = _varied()
    model = MatchingMemN2N.untrained(MatchingConfig(), vocabulary, rng)
    lessons.append(_lessons(varied_stories(3, 1200, 30, 200)))
    lessons.append([one for one in lessons[0] + lessons[1] if one.slots <= 10 and _asks_before(one)])
    sources = [[model.encode(episode) for episode in some] for some in lessons]
    optimiser = Adam(model.parameters, decay=0.02, clip=20)
    for progress, rate in _schedule(36_000, 0.004):
        # "Before" questions come first: once easier ones have set the hops, the three-hop chain never forms.
        mix = (0, 0, 0, 1) if progress < 0.05 else (0.4, 0.3, 0, 0.3) if progress < 0.25 else (0.2, 0.62, 0.06, 0.12)
        source = rng.choice(len(sources), p=mix)  # short, middling, long, before
        batch = model.batch(
            [sources[source][i] for i in rng.integers(len(sources[source]), size=16 if source == 2 else 48)]
        )
        optimiser.step(matching_loss(model, batch, haste=0.1, focus=0.02 * (progress > 0.25))[1], rate)
    return model


def paper_model(rng: np.random.Generator, hops: int) -> Model:
    vocabulary, lessons = _plain()
    model = MemN2N.untrained(MemN2NConfig(hops, dim=48, ages=12), vocabulary, rng)
    optimiser = Adam(model.parameters, decay=0.02, clip=40)
    for _, rate in _schedule(12_000, 0.01):
        batch = model.batch([lessons[i] for i in rng.integers(len(lessons), size=48)])
        run = model.forward(batch)
        optimiser.step(run.backward(cross_entropy(run.logits, batch.target)[1]), rate)
    return model


def _memnn(rng: np.random.Generator, config: MemNNConfig, vocabulary: Vocabulary, lessons: list[Episode]) -> Model:
    lessons = [lessons[i] for i in rng.permutation(len(lessons))]
    features = common_features(MemNN(config, vocabulary, {}), lessons[:40_000], at_least=16)
    model = MemNN.untrained(replace(config, features=features), vocabulary, rng)
    batches = [ranking_batch(model, lessons[start : start + 32]) for start in range(0, len(lessons), 32)]
    optimiser = Adam(model.parameters, decay=0.05)
    for _, rate in _schedule(4 * len(batches), 0.004):
        optimiser.step(ranking_loss(model, batches[rng.integers(len(batches))], margin=1.0)[1], rate)
    return model


def extended_memnn(rng: np.random.Generator) -> Model:
    vocabulary, short, middling = _varied()
    return _memnn(
        rng, MemNNConfig(hops=4, dim=40, stop=True, ngrams=2, nonlinear=True, context=2), vocabulary, short + middling
    )


def plain_memnn(rng: np.random.Generator) -> Model:
    return _memnn(rng, MemNNConfig(), *_plain())


RECIPES: dict[str, Callable[[np.random.Generator], Model]] = {
    "memn2n": default_model,
    "memnn": extended_memnn,
    **{f"memn2n-paper-{hops}": partial(paper_model, hops=hops) for hops in (1, 2, 3)},
    "memnn-plain": plain_memnn,
}

if __name__ == "__main__":
    gc.disable()  # millions of long-lived tuples and no cycles: collecting would double the time
    with threadpool_limits(1):
        for name in sys.argv[1:] or RECIPES:
            print(name, file=sys.stderr)
            trained = RECIPES[name](np.random.default_rng(0))
            storage.write_whole(storage.SHIPPED / f"{name}.safetensors", to_bytes(trained, np.float16))
