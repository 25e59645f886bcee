"""Training the key-value and entity networks on plain stories. They learn where someone or something is."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
from jax.lax import scan
from optax import softmax_cross_entropy_with_integer_labels as cross_entropy

from memviz.models.base import Vocabulary
from memviz.models.episode import Episode, episodes
from memviz.models.family import entnet, kv
from memviz.models.family.layers import Array, Weights
from memviz.models.family.mentions import BLANK, NAME, REACH, MentionModel, Mentions
from memviz.models.hop import softmax
from memviz.stories.errands import MOVING_THINGS, Setting, errand_story
from memviz.stories.wording import LANGUAGES, wording
from memviz.training.family.loop import Batch, Recipe, train

BATCH = 32
PLACES = 9  # the longest clause in training, with its opening mark
# Clauses, blocks and stories. There are only two sizes, because JAX compiles once for each shape.
SIZES = ((8, 9, 16_000), (20, 12, 10_000))
DRILLS = 25_000  # further stories of each size
# The first weights' spread. A large A makes names match from the start, which the chain of two hops grows from.
SCALES = {"E": 0.3, "F": 1.0, "T": 0.01, "A": 0.35, "A_centre": 0.03, "A_gist": 0.03, "a": 0.05, "b": 0.05}
EVENTS = {**MOVING_THINGS, "give": 2, "put": 0.6, "chatter": 0.8}
HANDLING = {"move": 5, "take": 4, "drop": 5}
ASKS = {"person": 2, "thing": 5, "absent": 0.4}
DECLINED = dict.fromkeys(("person_before", "thing_before", "holder", "is_at"), 1.0) | {
    "other": 3.0
}  # taught as "unknown"
UNKNOWN = {language: wording(language).answers["unknown"] for language in LANGUAGES}
USUAL, LOOSE = ("plain", "varied", "varied", "varied"), ("varied", "loose")
GRAMMAR = sorted(word for language in LANGUAGES for word in wording(language).grammar())
VOCABULARY = Vocabulary(tuple(GRAMMAR), tuple(UNKNOWN.values()))
READER = kv.KeyValue(kv.KeyValueConfig(), VOCABULARY, {})  # both networks read alike


def _episodes(rng: Random, setting: Setting) -> Iterator[Episode]:
    story = errand_story(rng, setting)
    return episodes(READER.read(story))


def _lessons(rng: Random, longest: int, blocks: int, stories: int) -> Iterator[Episode]:
    for _ in range(stories):
        facts, declined = rng.randint(longest // 3, longest), rng.random() < 0.08
        setting = Setting(
            language=rng.choices(LANGUAGES, (3, 2))[0],
            facts=facts,
            questions=1 + facts // 2,
            people=rng.randint(1, blocks // 3),
            places=rng.randint(3, blocks // 2),
            things=rng.randint(1, blocks // 4),
            events=rng.choice((MOVING_THINGS, HANDLING, EVENTS)),
            asks=DECLINED if declined else ASKS,
            styles=rng.choice((USUAL, LOOSE)),
        )
        for episode in _episodes(rng, setting):
            yield replace(episode, answer=UNKNOWN[setting.language]) if declined else episode


def _drills(rng: Random, longest: int, blocks: int) -> Iterator[Episode]:
    """More things left behind. The lessons hold so few that a network learns those by heart."""
    for _ in range(DRILLS):
        facts = rng.randint(max(6, longest // 2), longest)
        cast = rng.randint(2, blocks // 3), rng.randint(3, blocks // 2), rng.randint(1, blocks // 4)
        styles = rng.choice((USUAL, USUAL, LOOSE))
        setting = Setting(rng.choice(LANGUAGES), facts, facts // 2, *cast, HANDLING, {"thing": 1}, styles)
        yield from filter(_left_behind, _episodes(rng, setting))


def _padded(lessons: list[Episode], clauses: int, blocks: int) -> Batch:
    """The fields of Mentions and the answer, for each lesson that fits the shape and can be answered."""
    shape = (len(lessons), clauses + 1, PLACES)
    words, names = np.full(shape, BLANK, np.int16), np.full(shape, -1, np.int16)
    shares, named = np.zeros((len(lessons), clauses + 1), np.float32), np.zeros((len(lessons), blocks), bool)
    targets = np.full(len(lessons), -1)
    for i, episode in enumerate(lessons):
        mentions, listed = READER.mentions(episode)
        (rows, places), answers = mentions.words.shape, [*VOCABULARY.answers, *listed]
        if rows <= clauses + 1 and places <= PLACES and len(listed) < blocks and episode.answer in answers:
            words[i, :rows, :places], names[i, :rows, :places] = mentions.words, mentions.blocks
            shares[i, :rows], named[i, : len(listed) + 1] = mentions.shares, mentions.named
            targets[i] = answers.index(episode.answer)
    return tuple(array[targets >= 0] for array in (words, names, shares, named, targets))


def _chained(episode: Episode) -> bool:
    return len(episode.support) == 2 and episode.answer not in UNKNOWN.values()


def _left_behind(episode: Episode) -> bool:
    """The thing was picked up and put down in one place, and its handler has done more since. An entity network
    finds these hard, because the thing's own slot never heard of the place."""
    if not _chained(episode):
        return False
    handled, arrived = episode.support
    keys = [{word.key for word in entry.clause if word.key not in VOCABULARY.index} for entry in episode.entries]
    thing, handler = keys[handled] - keys[arrived], keys[handled] & keys[arrived]
    mentions_since = sum(bool(thing & names) for names in keys[arrived:])
    return mentions_since > 1 and any(handler & names for names in keys[handled + 1 :])


@cache
def _course() -> list[Batch]:
    """Six sets: short stories, then long; of each, all the questions, the chained, and those left behind."""
    lessons = [list(_lessons(Random(seed), *size)) for seed, size in enumerate(SIZES)]
    sets = []
    for some, (clauses, blocks, _) in zip(lessons, SIZES, strict=True):
        left_behind = [*filter(_left_behind, some), *_drills(Random(clauses), clauses, blocks)]
        sets += [_padded(part, clauses, blocks) for part in (some, list(filter(_chained, some)), left_behind)]
    return sets


def _batch(random: np.random.Generator, progress: float) -> Batch:
    """Questions that need two facts come first: once easier ones have set the hops, the chain does not form."""
    mix = (0, 6, 4, 0, 0, 0) if progress < 0.15 else (4, 2, 4, 0, 0, 0) if progress < 0.3 else (2, 0, 2, 4, 0, 2)
    arrays = _course()[random.choice(len(mix), p=np.divide(mix, sum(mix)))]
    chosen = random.integers(len(arrays[0]), size=BATCH)
    return tuple(array[chosen] for array in arrays)


def _random_weights(model: MentionModel, random: np.random.Generator) -> dict[str, Array]:
    weights = {}
    for name, shape in model.shapes().items():
        inputs = shape[-2] if len(shape) > 1 else shape[0]
        weights[name] = random.normal(0, SCALES.get(name, inputs**-0.5), shape)
    return weights


def _recipe(
    initial: Callable[[np.random.Generator], Weights], logits: Callable[[Weights, Mentions], Array], updates: int
) -> Recipe:
    def loss(weights: Weights, *example: Array) -> Array:
        return cross_entropy(logits(weights, Mentions(*example[:-1])), example[-1])

    return Recipe(initial, _batch, loss, SIZES[-1][0], updates, learning_rate=0.006, attempts=1)


def key_value(updates: int = 4000) -> MentionModel:
    """Whether the chain of two hops forms is settled early, and by luck. So the best of several short starts goes on."""
    config = kv.KeyValueConfig()
    model = kv.KeyValue(config, VOCABULARY, {})

    def initial(random: np.random.Generator) -> Weights:
        weights = _random_weights(model, random)
        # A name's role starts much the same whatever stands around it.
        weights["F"] *= 0.3
        weights["E"][NAME], weights["F"][REACH] = 0.4, 1
        return weights | {"R": np.stack([np.eye(config.dim)] * config.hops)}

    def logits(weights: Weights, mentions: Mentions) -> Array:
        return kv.forward(weights, mentions, [softmax] * config.hops)[-1].logits

    start = train(replace(_recipe(initial, logits, 1000), batch=lambda random, _: _batch(random, 0), attempts=8))
    model.parameters = dict(train(_recipe(lambda _: start, logits, updates)))
    return model


def entity_network(updates: int = 14_000) -> MentionModel:
    config = entnet.EntNetConfig()
    model = entnet.EntNet(config, VOCABULARY, {})

    def initial(random: np.random.Generator) -> Weights:
        slopes = dict.fromkeys(("write_slopes", "read_slopes"), np.ones(config.dim))
        return _random_weights(model, random) | slopes | {"gate_bias": np.full(1, -2.0)}

    def logits(weights: Weights, mentions: Mentions) -> Array:
        return entnet.forward(weights, mentions, loop=scan).logits

    model.parameters = dict(train(_recipe(initial, logits, updates)))
    return model


READERS = {"kv": key_value, "entnet": entity_network}
