"""One run of any machine, in the form that one view can step through."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from memviz.models.machines.arrays import Array

Steps = TypeVar("Steps", bound=tuple)


@dataclass(frozen=True, eq=False)
class Trace(Generic[Steps]):
    machine: str  # the name of its weights
    hand_set: bool  # True when the weights were written by hand, not learned
    trained_length: int  # the longest input in training
    length: int  # this input, in the same unit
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
    def right(self) -> tuple[bool, ...]:
        """For each symbol of the answer, whether it is the expected one."""
        return tuple(given == wanted for given, wanted in zip(self.answer, self.expected, strict=True))
