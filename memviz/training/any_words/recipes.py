"""How the shipped `memn2n` and `memnn` are trained."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice

import numpy as np
from opencc import OpenCC

from memviz.models.any_words import encoder, hops, response, segmenter
from memviz.models.any_words.model import SEGMENTER, AnyWordsConfig, AnyWordsMemN2N, AnyWordsMemNN
from memviz.models.arrays import Parameters
from memviz.models.base import Model, Vocabulary
from memviz.models.registry import shipped
from memviz.training.any_words.calibration import calibrated
from memviz.training.any_words.examples import common_stems, example, stream, tales
from memviz.training.any_words.loop import batches, fit, untrained
from memviz.training.any_words.losses import answering_loss, segmenting_loss

CONFIG = AnyWordsConfig()
STEPS = {"segmenter": 8000, "memn2n": 22_000, "memnn": 2000}


def stems() -> tuple[str, ...]:
    return common_stems(list(islice(tales(seed=0), 100_000)), at_least=8)


def train_segmenter(rng: np.random.Generator, rows: Mapping[str, int]) -> Iterator[Parameters]:
    start = untrained(segmenter.shapes(len(rows), CONFIG.segmenter_dim, CONFIG.encoder_layers), rng)
    data = batches((stream(tale, rows, rng) for tale in tales(seed=1)), buckets=4)
    return fit(start, segmenting_loss, data, STEPS["segmenter"], rate=0.003)


def train_soft(rng: np.random.Generator, rows: Mapping[str, int]) -> Iterator[Parameters]:
    shapes = encoder.shapes(len(rows), CONFIG.dim, CONFIG.encoder_layers) | hops.shapes(CONFIG.dim)
    start = untrained(shapes | response.shapes(CONFIG.dim, CONFIG.response_layers, CONFIG.hops), rng)
    start["hop.H"] = 0.7 * np.eye(hops.WIDTH, dtype=np.float32)
    start["time.offset"][:] = 0, 0, -3, -2, 0, 1, 1  # at first it prefers notes that are unread, and late
    start["answer.temperature"][:] = 1
    data = batches(example(tale, rows, rng) for tale in tales(seed=2))
    return fit(start, partial(answering_loss, hard=False), data, STEPS["memn2n"], rate=0.003)


def train_hard(rng: np.random.Generator, soft: Model) -> Iterator[Parameters]:
    start = {name: array for name, array in soft.parameters.items() if not name.startswith(SEGMENTER)}
    start["answer.temperature"] = np.ones(1, np.float32)
    data = batches(example(tale, soft.vocabulary.index, rng) for tale in tales(seed=3))
    return fit(start, partial(answering_loss, hard=True), data, STEPS["memnn"], rate=0.0008)


def assembled(known: tuple[str, ...], network: Parameters, cutting: Parameters) -> Model:
    """One model. Each traditional character gets a copy of its simplified form's embeddings."""
    rows, simplified = {stem: row for row, stem in enumerate(known)}, OpenCC("t2s").convert
    for character in map(chr, range(0x4E00, 0xA000)):
        if character not in rows and simplified(character) in rows:
            rows[character] = rows[simplified(character)]
    parameters = network | {SEGMENTER + name: array for name, array in cutting.items()}
    for name in ("embed.stem", SEGMENTER + "embed.stem"):
        parameters[name] = parameters[name][list(rows.values())]
    return AnyWordsMemN2N(CONFIG, Vocabulary(tuple(rows), answers=()), parameters)


def _finished(training: Iterator[Parameters]) -> Parameters:
    return deque(training, maxlen=1)[0]


def memn2n(rng: np.random.Generator) -> Model:
    known = stems()
    rows = {stem: row for row, stem in enumerate(known)}
    return calibrated(assembled(known, _finished(train_soft(rng, rows)), _finished(train_segmenter(rng, rows))))


def memnn(rng: np.random.Generator) -> Model:
    soft = shipped("memn2n")
    return calibrated(AnyWordsMemNN(CONFIG, soft.vocabulary, soft.parameters | _finished(train_hard(rng, soft))))


RECIPES: dict[str, Callable[[np.random.Generator], Model]] = {"memn2n": memn2n, "memnn": memnn}
