"""The Neural Turing Machine (Graves, Wayne and Danihelka, 2014), with a feed-forward controller."""

from typing import NamedTuple

from memviz.models.arrays import namespace, sigmoid
from memviz.models.family import text
from memviz.models.family.layers import Array, Loop, Weights, linear, scan, softplus
from memviz.models.family.machine import Trace, shipped
from memviz.models.hop import softmax

CELLS = 32
WIDTH = 10
SHIFTS = (-1, 0, 1)
HEADS = ("write", "read")


class Address(NamedTuple):
    """The stages by which a head finds its place. Each is [cells]."""

    similarity: Array
    content: Array
    gated: Array
    shifted: Array
    sharpened: Array


def address(
    memory: Array,
    previous: Array,
    key: Array,
    strength: Array | float,
    gate: Array | float,
    shift: Array,
    sharpness: Array | float,
) -> Address:
    """`previous` is the head's last weighting, and `shift` a distribution over SHIFTS."""
    xp = namespace(memory)
    lengths = xp.sqrt((memory**2).sum(axis=1) * (key**2).sum() + 1e-6)  # an empty cell is like nothing
    similarity = memory @ key / lengths  # cos(k, M(i))
    content = softmax(strength * similarity)  # w_c = softmax(β cos)
    gated = gate * content + (1 - gate) * previous  # w_g = g w_c + (1 - g) w_previous
    shifted = shift @ xp.stack([xp.roll(gated, by) for by in SHIFTS])  # w~(i) = Σ_j w_g(j) s(i - j)
    sharpened = softmax(sharpness * xp.log(shifted + 1e-12))  # w = w~^γ / Σ w~^γ, in logs against underflow
    return Address(similarity, content, gated, shifted, sharpened)


def read(memory: Array, weighting: Array) -> Array:
    return weighting @ memory  # r = Σ w(i) M(i)


def write(memory: Array, weighting: Array, erase: Array, add: Array) -> Array:
    return memory * (1 - weighting[:, None] * erase) + weighting[:, None] * add  # M(i) (1 - w(i) e) + w(i) a


class Step(NamedTuple):
    """`heads` is in the order of HEADS. The write head addresses the old memory, the read head the new."""

    key: Array  # [heads, WIDTH]
    strength: Array  # [heads]
    gate: Array  # [heads]
    shift: Array  # [heads, SHIFTS]
    sharpness: Array  # [heads]
    similarity: Array  # [heads, CELLS], like the next four: the fields of Address
    content: Array
    gated: Array
    shifted: Array
    sharpened: Array
    erase: Array  # [WIDTH]
    add: Array  # [WIDTH]
    memory: Array  # [CELLS, WIDTH]
    readout: Array  # [WIDTH]
    logits: Array  # [BITS]


def controls(weights: Weights, head: str, hidden: Array) -> tuple[Array, Array, Array, Array, Array]:
    """The key, strength, gate, shift and sharpness of one head, each squeezed into its range."""
    raw = linear(weights, head, hidden)
    return namespace(raw).tanh(raw[6:]), softplus(raw[0]), sigmoid(raw[1]), softmax(raw[2:5]), 1 + softplus(raw[5])


def forward(weights: Weights, inputs: Array, loop: Loop = scan) -> Step:
    xp = namespace(inputs)

    def step(state: tuple[Array, Array, Array], x: Array) -> tuple[tuple[Array, Array, Array], Step]:
        memory, previous, readout = state
        hidden = xp.tanh(linear(weights, "controller", xp.concat([x, readout])))
        writing, reading = (controls(weights, head, hidden) for head in HEADS)
        erase, add = sigmoid(linear(weights, "erase", hidden)), xp.tanh(linear(weights, "add", hidden))
        write_at = address(memory, previous[0], *writing)
        memory = write(memory, write_at.sharpened, erase, add)
        read_at = address(memory, previous[1], *reading)
        readout = read(memory, read_at.sharpened)
        heads = [xp.stack(pair) for pair in zip((*writing, *write_at), (*reading, *read_at), strict=True)]
        record = Step._make([*heads, erase, add, memory, readout, linear(weights, "output", hidden)])
        return (memory, record.sharpened, readout), record

    both_at_first_cell = xp.stack([xp.eye(CELLS)[0]] * len(HEADS))
    return loop(step, (xp.zeros((CELLS, WIDTH)), both_at_first_cell, xp.zeros(WIDTH)), inputs)[1]


def run(typed: str) -> Trace[Step]:
    """Copy 1 to `text.MAX_LENGTH` printable ASCII characters."""
    weights = shipped("ntm-copy")[1]
    steps = forward(weights, text.to_inputs(text.to_bits(typed)))
    writes, reads = steps.sharpened[:, :1], steps.sharpened[:, 1:]
    return text.trace("ntm-copy", typed, typed, steps, steps.memory, reads, writes)
