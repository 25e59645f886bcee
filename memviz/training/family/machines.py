"""For each shipped machine: its first weights, its loss and its settings."""

from functools import partial
from typing import cast

import jax.numpy as jnp
import numpy as np
from jax import vmap
from jax.lax import scan
from numpy.typing import ArrayLike
from optax import sigmoid_binary_cross_entropy, softmax_cross_entropy_with_integer_labels

from memviz.models.family import gpu, lstm, nram, ntm, stack, text
from memviz.models.family.layers import Array, Weights
from memviz.training.family import tasks
from memviz.training.family.loop import Recipe

NTM_HIDDEN = 32
LSTM_HIDDEN = 16  # too small to hold a sequence by itself
GPU_CHANNELS = 8
NRAM_HIDDEN = 16
RECALL_HIDDEN = 32
# The pop bias, and the push bias of each head; the same for every structure, to keep their comparison fair.
# Reversing is found when light pushes let a read see several cells. Copying is not found by a deque that pushes
# at both ends, which buries the first symbol.
FIRST_BIASES = {"reverse": (-4, [-1, -4]), "copy": (-1, [1, -4])}


def layer(random: np.random.Generator, name: str, inputs: int, outputs: int, bias: ArrayLike = 0) -> dict[str, Array]:
    return {
        f"{name}.weight": random.normal(0, inputs**-0.5, (inputs, outputs)),
        f"{name}.bias": np.full(outputs, bias, float),
    }


def text_loss(logits: Array, targets: Array, counts: Array) -> Array:
    return sigmoid_binary_cross_entropy(logits, targets).mean(axis=1) @ counts / counts.sum()


def ntm_initial(random: np.random.Generator) -> Weights:
    controls = 3 + len(ntm.SHIFTS) + ntm.WIDTH
    by_location = -4 * np.eye(controls)[1]  # a write head whose gate starts open learns to smear the memory
    return (
        layer(random, "controller", text.CHANNELS + ntm.WIDTH, NTM_HIDDEN)
        | layer(random, "write", NTM_HIDDEN, controls, bias=by_location)
        | layer(random, "read", NTM_HIDDEN, controls)
        | layer(random, "erase", NTM_HIDDEN, ntm.WIDTH)
        | layer(random, "add", NTM_HIDDEN, ntm.WIDTH)
        | layer(random, "output", NTM_HIDDEN, text.BITS)
    )


def ntm_loss(weights: Weights, inputs: Array, targets: Array, counts: Array) -> Array:
    return text_loss(ntm.forward(weights, inputs, scan).logits, targets, counts)


def stack_initial(random: np.random.Generator, structure: str, task: str) -> Weights:
    heads = len(stack.STRUCTURES[structure])
    pop, pushes = FIRST_BIASES[task]
    return (
        layer(random, "controller", text.CHANNELS + heads * stack.WIDTH + LSTM_HIDDEN, 4 * LSTM_HIDDEN)
        | layer(random, "pop", LSTM_HIDDEN, heads, bias=pop)
        | layer(random, "push", LSTM_HIDDEN, heads, bias=pushes[:heads])
        | layer(random, "value", LSTM_HIDDEN, heads * stack.WIDTH)
        | layer(random, "output", LSTM_HIDDEN, text.BITS)
    )


def stack_loss(weights: Weights, inputs: Array, targets: Array, counts: Array, structure: str) -> Array:
    return text_loss(stack.forward(weights, inputs, structure, scan).logits, targets, counts)


def gpu_initial(random: np.random.Generator) -> Weights:
    weights = {"embedding": random.uniform(-1, 1, (2, GPU_CHANNELS))} | layer(random, "output", GPU_CHANNELS, 1)
    for index in range(gpu.LAYERS):
        for name, bias in (("update", 1), ("reset", 1), ("candidate", 0)):
            weights |= layer(random, f"{name}{index}", 9 * GPU_CHANNELS, GPU_CHANNELS, bias)
    return weights


def gpu_loss(weights: Weights, bits: Array, total: Array) -> Array:
    return sigmoid_binary_cross_entropy(gpu.forward(weights, bits, scan).logits[-1], total).mean()


def nram_initial(random: np.random.Generator, task: str) -> Weights:
    registers = nram.REGISTERS[task]
    sources = registers + len(nram.MODULES)
    return (
        layer(random, "controller", registers, NRAM_HIDDEN)
        | layer(random, "wiring", NRAM_HIDDEN, len(nram.MODULES) * 2 * sources)
        | layer(random, "storing", NRAM_HIDDEN, registers * sources)
        | layer(random, "finish", NRAM_HIDDEN, 1, bias=-2)
    )


def nram_loss(weights: Weights, tape: Array, target: Array, allowed: Array) -> Array:
    """-Σ_t P(halt at t) Σ_i log tape_t[i, y_i], over the answer cells."""
    steps = nram.forward(weights, tape, len(allowed), loop=scan)
    out_of_time = jnp.append(allowed[1:], 0) == 0
    halts = nram.halting(cast(Array, jnp.where(out_of_time, 1, steps.finish)))
    return -halts @ (target * jnp.log(steps.tape + 1e-6)).sum(axis=(1, 2)) / target.sum()


def recall_initial(random: np.random.Generator) -> Weights:
    inputs, keeping = lstm.PEOPLE + lstm.PLACES + 1 + RECALL_HIDDEN, np.repeat([0, 2, 0, 0], RECALL_HIDDEN)
    return layer(random, "controller", inputs, 4 * RECALL_HIDDEN, bias=keeping) | layer(
        random, "output", RECALL_HIDDEN, lstm.PLACES
    )


def recall_loss(weights: Weights, sentences: Array, questions: Array, answers: Array) -> Array:
    logits = vmap(partial(lstm.respond, weights))(questions, *lstm.read(weights, sentences, scan))
    return softmax_cross_entropy_with_integer_labels(logits, answers).mean()


RECIPES = {
    lstm.NAME: Recipe(recall_initial, tasks.recollections, recall_loss, tasks.STORY_LENGTH, 12_000, 0.015, attempts=1),
    "ntm-copy": Recipe(ntm_initial, partial(tasks.sequences, task="copy"), ntm_loss, tasks.TEXT_LENGTH, 6000, 0.01),
    **{
        f"{structure}-{task}": Recipe(
            partial(stack_initial, structure=structure, task=task),
            partial(tasks.sequences, task=task),
            partial(stack_loss, structure=structure),
            tasks.TEXT_LENGTH,
            updates=4000,
            learning_rate=0.01,
        )
        for structure in stack.STRUCTURES
        for task in stack.TASKS
    },
    "gpu-add": Recipe(gpu_initial, tasks.sums, gpu_loss, max(tasks.SUM_LENGTHS), 3000, 0.005),
    **{
        f"nram-{task}": Recipe(
            partial(nram_initial, task=task),
            partial(tasks.tapes, task=task),
            nram_loss,
            length,
            updates=2000,
            learning_rate=0.03,
            attempts=12,
        )
        for task, length in tasks.ARRAY_LENGTHS.items()
    },
}
