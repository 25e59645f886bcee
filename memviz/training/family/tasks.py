"""Batches of random examples. `progress` runs from 0 to 1 over training, and examples grow with it."""

import numpy as np

from memviz.models.family import gpu, lstm, nram, text
from memviz.models.family.layers import Array

BATCH = 32
TEXT_LENGTH = 12
SUM_LENGTHS = (3, 6, 10, 16)  # only a few, because JAX compiles once for each shape
TAPE_CELLS = 12
STORY_LENGTH = 40
ARRAY_LENGTHS = {"access": TAPE_CELLS - 2, "copy": (TAPE_CELLS - 2) // 2}


def sequences(random: np.random.Generator, progress: float, task: str) -> tuple[Array, Array, Array]:
    """Inputs, target bits and which steps count, padded to one length."""
    time = 2 * TEXT_LENGTH + 1
    inputs = np.zeros((BATCH, time, text.CHANNELS), np.float32)
    targets = np.zeros((BATCH, time, text.BITS), np.float32)
    counts = np.zeros((BATCH, time), np.float32)
    longest = min(TEXT_LENGTH, 3 + int(3 * progress * TEXT_LENGTH))
    for example, length in enumerate(random.integers(1, longest + 1, BATCH)):
        bits = random.integers(0, 2, (length, text.BITS))
        if example % 4 == 0:  # people repeat letters, and a head that addresses by content confuses the repeats
            bits = bits[random.integers(0, min(length, random.integers(1, 4)), length)]
        end = 2 * length + 1
        inputs[example, :end] = text.to_inputs(bits)
        targets[example, length + 1 : end] = bits[::-1] if task == "reverse" else bits
        counts[example, length + 1 : end] = 1
    return inputs, targets, counts


def sums(random: np.random.Generator, progress: float) -> tuple[Array, Array]:
    """The bits of two numbers, and of their sum."""
    length = int(random.choice(SUM_LENGTHS[: 1 + int(8 * progress)]))
    first = random.integers(0, 2**length, BATCH)
    # A carry runs on where the bits differ. Uniform numbers seldom carry far, so each pair has its own odds.
    differ = random.random((BATCH, length)) < random.uniform(0.2, 1, (BATCH, 1))
    second = first ^ (differ @ 2 ** np.arange(length))
    bits = np.array([[gpu.to_bits(number, length + 1) for number in row] for row in (first, second, first + second)])
    return bits[:2].transpose(1, 2, 0), bits[2].astype(np.float32)


def tapes(random: np.random.Generator, progress: float, task: str) -> tuple[Array, Array, Array]:
    """The tape, a mark on the right value of each answer cell, and which steps are allowed."""
    limit = ARRAY_LENGTHS[task]
    longest = min(limit, 2 + int(2 * progress * limit))
    time = nram.pose(task, [0] * longest, 0, TAPE_CELLS).time
    starts, targets = np.zeros((2, BATCH, TAPE_CELLS, TAPE_CELLS), np.float32)
    allowed = np.zeros((BATCH, time), np.float32)
    for example, length in enumerate(random.integers(1, longest + 1, BATCH)):
        array = random.integers(0, TAPE_CELLS, length).tolist()
        problem = nram.pose(task, array, int(random.integers(length)), TAPE_CELLS)
        starts[example] = nram.certain(problem.tape, TAPE_CELLS)
        targets[example, problem.answer_cells, problem.answer] = 1
        allowed[example, : problem.time] = 1
    return starts, targets, allowed


def recollections(random: np.random.Generator, progress: float) -> tuple[Array, Array, Array]:
    """Sentences, a question after each about someone already mentioned, and its answer."""
    length = STORY_LENGTH if progress > 0.25 else STORY_LENGTH // 4
    people, places = (random.integers(count, size=(BATCH, length)) for count in (lstm.PEOPLE, lstm.PLACES))
    time = np.arange(length)
    asked = np.take_along_axis(people, random.integers(time + 1, size=(BATCH, length)), axis=1)
    latest = np.where((people[:, None] == asked[..., None]) & (time <= time[:, None]), time, -1).max(axis=-1)
    questions = lstm.encode(asked, np.full_like(asked, lstm.ASKED))
    return lstm.encode(people, places), questions, np.take_along_axis(places, latest, axis=1)
