"""An LSTM that must keep a whole story in one state. It reads "person went to place" a sentence a step, then a question."""

from typing import NamedTuple

import numpy as np

from memviz.models.arrays import namespace, sigmoid
from memviz.models.family.layers import Array, Loop, Weights, linear, scan
from memviz.models.family.machine import shipped
from memviz.models.hop import softmax

NAME = "lstm-recall"
PEOPLE, PLACES = 20, 8
ASKED = PLACES  # stands in a question where a fact has its place


class State(NamedTuple):
    hidden: Array
    carry: Array


def cell(weights: Weights, x: Array, hidden: Array, carry: Array) -> State:
    xp = namespace(x)
    admit, keep, emit, new = linear(weights, "controller", xp.concat([x, hidden])).reshape(4, -1)
    carry = sigmoid(keep) * carry + sigmoid(admit) * xp.tanh(new)
    return State(sigmoid(emit) * xp.tanh(carry), carry)


def encode(people: Array, places: Array) -> Array:
    """[sentences, inputs]  The person and the place, each one-hot."""
    return np.concatenate([np.eye(PEOPLE, dtype=np.float32)[people], np.eye(PLACES + 1, dtype=np.float32)[places]], -1)


def read(weights: Weights, sentences: Array, loop: Loop = scan) -> State:
    """The state after each sentence."""

    def step(state: State, x: Array) -> tuple[State, State]:
        state = cell(weights, x, *state)
        return state, state

    blank = namespace(sentences).zeros(len(weights["output.weight"]))
    return loop(step, State(blank, blank), sentences)[1]


def respond(weights: Weights, question: Array, hidden: Array, carry: Array) -> Array:
    return linear(weights, "output", cell(weights, question, hidden, carry).hidden)


def run(people: Array, places: Array, asked: int) -> Array:
    """[PLACES]  The shipped LSTM's probabilities for where that person is."""
    weights = shipped(NAME)[1]
    hidden, carry = read(weights, encode(people, places))
    return softmax(respond(weights, encode(np.array(asked), np.array(ASKED)), hidden[-1], carry[-1]))
