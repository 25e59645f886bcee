"""What the four machines share: their weights, and one form of trace that one view can step through."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from memviz.models import storage
from memviz.models.family.layers import Array, Weights

SHIPPED = storage.SHIPPED / "machines"
Steps = TypeVar("Steps", bound=tuple)


@cache
def shipped(name: str) -> tuple[Mapping[str, Any], Weights]:
    """The header and weights of a shipped machine, read-only because every visitor shares them."""
    header, weights = storage.unpack((SHIPPED / f"{name}.safetensors").read_bytes())
    for array in weights.values():
        array.flags.writeable = False
    return MappingProxyType(header), MappingProxyType(weights)


@dataclass(frozen=True, eq=False)
class Trace(Generic[Steps]):
    machine: str  # the name of its weights
    length: int  # of the input
    inputs: tuple[str, ...]  # [time]  what came in at each step; "" for nothing
    outputs: tuple[str, ...]  # [time]  what came out, or the answer so far; "" for nothing
    answer: tuple[str, ...]  # symbol by symbol
    expected: tuple[str, ...]  # the right answer, of the same length
    initial_memory: Array  # [cells, width]
    memory: Array  # [time, cells, width]  after each step
    reads: Array  # [time, heads, cells]  in 0..1
    writes: Array  # [time, heads, cells]  in 0..1
    steps: Steps  # the machine's own Step, with time as the first axis of every field

    def __post_init__(self) -> None:
        for array in (self.initial_memory, self.memory, self.reads, self.writes, *self.steps):
            array.flags.writeable = False

    @property
    def trained_length(self) -> int:
        """The longest input in training."""
        return shipped(self.machine)[0]["trained_length"]

    @property
    def right(self) -> tuple[bool, ...]:
        """For each symbol of the answer, whether it is the expected one."""
        return tuple(given == wanted for given, wanted in zip(self.answer, self.expected, strict=True))
