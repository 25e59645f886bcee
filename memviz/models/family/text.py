"""Text as the NTM and the stack meet it: an 8-bit vector a character, a delimiter, then silence while they answer."""

from typing import Any

import numpy as np

from memviz.errors import InputError
from memviz.language import _
from memviz.models.family.layers import Array
from memviz.models.family.machine import Trace

BITS = 8
CHANNELS = BITS + 1  # the last one marks the delimiter
MAX_LENGTH = 30
DELIMITER = "⏎"
UNPRINTABLE = "�"


def to_bits(text: str) -> Array:
    """[characters, BITS] of 0 and 1."""
    if not 1 <= len(text) <= MAX_LENGTH:
        raise InputError(_("Type between 1 and {limit} characters.", limit=MAX_LENGTH))
    for character in text:
        if not (character.isascii() and character.isprintable()):
            raise InputError(
                _("Use English letters, digits, spaces and punctuation, not {character}.", character=repr(character))
            )
    return np.unpackbits(np.frombuffer(text.encode(), np.uint8)[:, None], axis=1)


def to_inputs(bits: Array) -> Array:
    """[2 * characters + 1, CHANNELS]. A bit is -1 or +1, so that 0 can mean silence."""
    length = len(bits)
    inputs = np.zeros((2 * length + 1, CHANNELS), np.float32)
    inputs[:length, :BITS] = 2.0 * bits - 1
    inputs[length, BITS] = 1
    return inputs


def to_answer(logits: Array) -> tuple[str, ...]:
    """The characters given after the delimiter, from the logits of a whole run."""
    codes = np.packbits(logits[len(logits) // 2 + 1 :] > 0, axis=1)[:, 0]
    return tuple(chr(code) if chr(code).isprintable() else UNPRINTABLE for code in codes)


def trace(machine: str, typed: str, wanted: str, steps: Any, memory: Array, reads: Array, writes: Array) -> Trace:
    """A run that started from an empty memory."""
    answer, silence = to_answer(steps.logits), ("",) * len(typed)
    inputs, outputs = (*typed, DELIMITER, *silence), (*silence, "", *answer)
    empty = np.zeros_like(memory[0])
    return Trace(machine, len(typed), inputs, outputs, answer, tuple(wanted), empty, memory, reads, writes, steps)
