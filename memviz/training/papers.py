"""Training the shipped "as in the paper" models, on plain stories that ask where someone or something is."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from random import Random

import numpy as np
from tqdm import tqdm

from memviz.models.arrays import gaussian
from memviz.models.base import Model, Vocabulary
from memviz.models.episode import Episode, common_words, episodes
from memviz.models.memn2n import MemN2N, MemN2NConfig
from memviz.models.memnn import MemNN, MemNNConfig
from memviz.stories.errands import Setting, errand_story
from memviz.stories.parsed import parse_plainly
from memviz.stories.wording import LANGUAGES, wording
from memviz.training.losses import cross_entropy
from memviz.training.optimisers import Adam, warm_then_cool
from memviz.training.ranking import common_features, ranking_batch, ranking_loss

STORIES = 20_000
MOST_FACTS = 10


@cache
def _examples() -> tuple[Vocabulary, list[Episode]]:
    chinese = wording("zh")  # which is cut into these words
    known = chinese.grammar() | {*chinese.women, *chinese.men, *chinese.places, *chinese.things}
    rng, examples = Random(4), list[Episode]()
    for _ in range(STORIES):
        facts = rng.randint(2, MOST_FACTS)
        setting = Setting(
            language=rng.choice(LANGUAGES),
            facts=facts,
            questions=1 + facts // 3,
            people=rng.randint(1, 4),
            places=6,
            things=rng.randint(1, 3),
            styles=("plain", "varied", "varied"),
        )
        story = errand_story(rng, setting)
        examples += episodes(parse_plainly(story, known))
    answers = sorted({example.answer for example in examples})
    return Vocabulary(tuple(common_words(examples)), tuple(answers)), examples


def _rates(steps: int, highest: float) -> Iterator[float]:
    return (highest * warm_then_cool(step, steps) for step in tqdm(range(steps), mininterval=5))


def end_to_end(rng: np.random.Generator, hops: int) -> Model:
    vocabulary, examples = _examples()
    model = MemN2N.untrained(MemN2NConfig(hops, dim=64, ages=12), vocabulary, rng)
    # The embeddings start alike, so that each of some 160 names matches itself from the first step.
    model.parameters["E"] += gaussian(rng, 0.35, len(vocabulary.words), model.config.dim)
    everything, optimiser = model.batch(examples), Adam(model.parameters, decay=0.05, clip=40)
    for rate in _rates(20_000, 0.005):
        batch = everything.take(rng.integers(len(examples), size=48))
        run = model.forward(batch)
        optimiser.step(run.backward(cross_entropy(run.logits, batch.target)[1]), rate)
    return model


def memnn(rng: np.random.Generator) -> Model:
    vocabulary, in_order = _examples()
    examples = [in_order[i] for i in rng.permutation(len(in_order))]
    features = common_features(MemNN(MemNNConfig(), vocabulary, {}), examples, at_least=16)
    model = MemNN.untrained(MemNNConfig(features=features), vocabulary, rng)
    batches = [ranking_batch(model, examples[start : start + 32]) for start in range(0, len(examples), 32)]
    optimiser = Adam(model.parameters, decay=0.05)
    for rate in _rates(7 * len(batches), 0.004):
        optimiser.step(ranking_loss(model, batches[rng.integers(len(batches))], margin=1.0)[1], rate)
    return model


RECIPES: dict[str, Callable[[np.random.Generator], Model]] = {
    **{f"memn2n-paper-{hops}": partial(end_to_end, hops=hops) for hops in (1, 2, 3)},
    "memnn-plain": memnn,
}
