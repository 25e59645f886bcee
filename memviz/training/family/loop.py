"""The one training loop. JAX differentiates the same forward passes that the app runs in NumPy."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

import jax
import numpy as np
import optax

from memviz.models.family.layers import Array, Weights

Batch = tuple[Array, ...]
SOLVED = 1e-3  # a loss this low needs no further attempt


@dataclass(frozen=True)
class Recipe:
    initial: Callable[[np.random.Generator], Weights]
    batch: Callable[[np.random.Generator, float], Batch]  # given the share of training done, for a curriculum
    loss: Callable[..., Array]  # of the weights and one example from the batch
    trained_length: int
    updates: int
    learning_rate: float
    attempts: int = 4


def train(recipe: Recipe) -> Weights:
    """Try seeds 0, 1, ... until one solves the task, or else keep the one with the lowest training loss."""
    schedule = optax.cosine_decay_schedule(recipe.learning_rate, recipe.updates, alpha=0.1)
    optimiser = optax.chain(optax.clip_by_global_norm(1.0), optax.adam(schedule, b2=0.99))

    def mean_loss(weights: Weights, batch: Batch) -> jax.Array:
        return jax.vmap(lambda *example: recipe.loss(weights, *example))(*batch).mean()

    @jax.jit
    def update(weights: Weights, state: optax.OptState, batch: Batch) -> tuple[Weights, optax.OptState, Array]:
        loss, gradients = jax.value_and_grad(mean_loss)(weights, batch)
        changes, state = optimiser.update(gradients, state)
        return optax.apply_updates(weights, changes), state, loss

    def attempt(seed: int) -> tuple[float, Weights]:
        random = np.random.default_rng(seed)
        weights: Weights = {name: array.astype(np.float32) for name, array in recipe.initial(random).items()}
        state, losses = optimiser.init(weights), []
        for done in range(recipe.updates):
            weights, state, loss = update(weights, state, recipe.batch(random, done / recipe.updates))
            losses.append(float(loss))
        return float(np.mean(losses[-100:])), {name: np.asarray(array) for name, array in weights.items()}

    lowest, best = np.inf, None
    for seed in range(recipe.attempts):
        loss, weights = attempt(seed)
        print(f"seed {seed}: loss {loss:.2g}", file=sys.stderr)
        if loss < lowest:
            lowest, best = loss, weights
        if loss < SOLVED:
            break
    if best is None:
        raise FloatingPointError("every attempt diverged")
    return best
