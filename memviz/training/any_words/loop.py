"""Batching by length, and the training loop."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import jax
import numpy as np
import optax

from memviz.models.arrays import Parameters, gaussian
from memviz.training.any_words.examples import Example, Stream


class Bucket(NamedTuple):
    """JAX compiles once for each shape of batch, so examples are padded to one of a few."""

    words: int
    sentences: int
    batch: int


BUCKETS = (
    Bucket(44, 6, 48),
    Bucket(60, 8, 48),
    Bucket(84, 12, 48),
    Bucket(128, 16, 40),
    Bucket(240, 32, 24),
    Bucket(560, 66, 10),
)
MATRICES = ("up", "down", "whole", "attend", "merge")  # the hidden layers, which Muon trains

Loss = Callable[..., tuple[Any, dict[str, Any]]]


def bucket_of(example: Example | Stream) -> Bucket | None:
    sentence = example.words.sentence
    return next((one for one in BUCKETS if len(sentence) <= one.words and sentence[-1] <= one.sentences), None)


def stacked(examples: list[Any], bucket: Bucket) -> Any:
    """One batch. Each example's last sentence, the question, gets the bucket's last number, and padding the next."""
    rows, lengths = np.arange(len(examples))[:, None], np.array([len(one.words.stem) for one in examples])
    real = np.arange(bucket.words) < lengths[:, None]

    def stack(path: Any, *arrays: np.ndarray) -> np.ndarray:
        if path[0].name not in ("words", "starts", "note", "cuts", "points"):
            return np.stack(arrays)
        padded = np.zeros((*real.shape, *arrays[0].shape[1:]), arrays[0].dtype)
        padded[real] = np.concatenate(arrays)
        return padded

    batch = jax.tree.map_with_path(stack, *examples)
    sentence = batch.words.sentence
    sentence[sentence == sentence[rows, lengths[:, None] - 1]] = bucket.sentences
    sentence[~real] = bucket.sentences + 1
    return batch


def batches(examples: Iterable[Any], buckets: int = len(BUCKETS)) -> Iterator[tuple[Any, int]]:
    """Each batch, and its number of sentences. Examples too long for the first so many `buckets` are left out."""
    waiting = defaultdict(list)
    for example in filter(None, examples):
        if (bucket := bucket_of(example)) in BUCKETS[:buckets]:
            waiting[bucket].append(example)
            if len(waiting[bucket]) == bucket.batch:
                yield stacked(waiting.pop(bucket), bucket), bucket.sentences


def untrained(shapes: Mapping[str, tuple[int, ...]], rng: np.random.Generator) -> Parameters:
    def start(name: str, shape: tuple[int, ...]) -> np.ndarray:
        if name.startswith("embed") or name.endswith(("neighbours", "cues", "relations")):
            return gaussian(rng, 0.3, *shape)
        if len(shape) == 1 or name.endswith(("bias", "back", "offset")):
            return np.zeros(shape, np.float32)
        return gaussian(rng, shape[-2] ** -0.5 * (1 if name.endswith(("up", "attend")) else 0.4), *shape)

    return {name: start(name, shape) for name, shape in shapes.items()}


def _optimiser(parameters: Parameters, steps: int, rate: float) -> optax.GradientTransformation:
    def schedule(peak: float) -> optax.Schedule:
        """Warm up, hold, then cool in a straight line."""
        return lambda step: peak * jax.numpy.minimum(jax.numpy.minimum((step + 1) / 150, 1), (1 - step / steps) / 0.7)

    def group(name: str) -> str:
        if name.startswith(("encoder", "response")) and name.endswith(MATRICES):
            return "hidden"
        return "fixed" if name == "answer.temperature" else "embedding" if name.startswith("embed") else "rest"

    matrices = optax.contrib.MuonDimensionNumbers(reduction_axis=1, output_axis=2)
    optimisers = {
        "hidden": optax.contrib.muon(
            schedule(3 * rate),
            weight_decay=0.02,
            ns_steps=4,
            muon_weight_dimension_numbers=partial(jax.tree.map, lambda _: matrices),
        ),
        "embedding": optax.adamw(schedule(3 * rate), b2=0.99, weight_decay=0.02),
        "rest": optax.adamw(schedule(rate), b2=0.99, weight_decay=0.01),
        "fixed": optax.set_to_zero(),
    }
    return optax.chain(
        optax.clip_by_global_norm(2), optax.partition(optimisers, {name: group(name) for name in parameters})
    )


def fit(
    parameters: Parameters, loss: Loss, data: Iterator[tuple[Any, int]], steps: int, rate: float
) -> Iterator[Parameters]:
    """Train, and give the parameters at each report and at the end."""
    optimiser = _optimiser(parameters, steps, rate)

    @partial(jax.jit, static_argnums=2)
    def gradient(parameters: Parameters, batch: Any, sentences: int) -> tuple[Parameters, dict[str, Any]]:
        def total(parameters: Parameters) -> tuple[Any, dict[str, Any]]:
            losses, figures = jax.vmap(lambda example: loss(parameters, example, sentences))(batch)
            return losses.sum() / BUCKETS[0].batch, jax.tree.map(lambda values: values.mean(), figures)

        return jax.grad(total, has_aux=True)(parameters)

    @partial(jax.jit, donate_argnums=(0, 1))
    def update(parameters: Parameters, state: Any, gradients: Parameters) -> tuple[Parameters, Any]:
        updates, state = optimiser.update(gradients, state, parameters)
        return optax.apply_updates(parameters, updates), state

    parameters, history, started = jax.device_put(parameters), [], time.process_time()
    state = optimiser.init(parameters)
    for step, (batch, sentences) in enumerate(islice(data, steps), 1):
        gradients, figures = gradient(parameters, batch, sentences)
        parameters, state = update(parameters, state, gradients)
        history.append(figures)
        if step % 500 == 0 or step == steps:
            means = ", ".join(f"{name} {np.mean([past[name] for past in history]):.3f}" for name in figures)
            print(f"step {step} of {steps}, {time.process_time() - started:.0f} CPU s: {means}", file=sys.stderr)
            history.clear()
            yield {name: np.array(value) for name, value in parameters.items()}
