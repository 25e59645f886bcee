"""Runs the shipped machines on random typed inputs, as a user would. Needs no JAX."""

import numpy as np

from memviz.models.family import gpu, nram, ntm, stack
from memviz.models.family.machine import Trace

NAMES = (
    "ntm-copy",
    *(f"{structure}-{task}" for structure in stack.STRUCTURES for task in stack.TASKS),
    "gpu-add",
    *(f"nram-{task}" for task in nram.REGISTERS),
)


def trial(name: str, length: int, random: np.random.Generator) -> Trace:
    machine, task = name.split("-")
    if machine == "gpu":
        return gpu.run("+".join("".join(map(str, bits)) for bits in random.integers(0, 2, (2, length))))
    if machine == "nram":
        numbers = random.integers(0, random.integers(nram.MIN_CELLS, nram.MAX_CELLS + 1), length)
        return nram.run(" ".join(map(str, numbers)), task, index=int(random.integers(length)))
    typed = "".join(map(chr, random.integers(ord(" "), ord("~") + 1, length)))
    return ntm.run(typed) if machine == "ntm" else stack.run(typed, machine, task)


def marks(name: str, length: int, count: int, seed: int) -> np.ndarray:
    """[count, symbols]  which symbols of each answer were right."""
    random = np.random.default_rng(seed)
    return np.array([trial(name, length, random).right for _ in range(count)])
