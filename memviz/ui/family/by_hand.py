"""Two mechanisms on sliders, with no trained controller."""

import numpy as np
import streamlit as st

from memviz.language import _
from memviz.models.family import ntm, stack
from memviz.ui import state
from memviz.ui.family.controls import dial
from memviz.ui.family.machines import structure_choice
from memviz.ui.widgets import chart, choice, say
from memviz.views.family import machines as figures

TENTHS = [tenths / 10 for tenths in range(11)]
LETTERS = "ABCADBEC"  # some repeat, so that content alone cannot tell their cells apart
LAST_CELL = 6
MOVES = ((0.0, 0.8), (0.1, 0.5), (0.9, 0.9))  # pop, push


def addressing() -> None:
    maths, alphabet = state.document().maths, sorted(set(LETTERS))
    vectors = np.eye(len(alphabet))
    side, figure = st.columns((1, 3), gap="medium")
    with side:
        key = choice(
            st.segmented_control, _("Look for"), "ntm-key", dict(enumerate(alphabet)), 3, label_visibility="visible"
        )
        strength = dial(_("Key strength β") if maths else _("How choosy"), "ntm-strength", range(11), 3)
        gate = dial(_("Gate g") if maths else _("Stay (0) or jump to the match (1)"), "ntm-gate", TENTHS, 0.8)
        shift = dial(_("Shift"), "ntm-shift", [tenths / 10 for tenths in range(-10, 11)], 0.8)
        sharpness = dial(_("Sharpening γ") if maths else _("Sharpen"), "ntm-sharpness", range(1, 11), 3)
    memory, previous = vectors[[alphabet.index(letter) for letter in LETTERS]], np.eye(len(LETTERS))[LAST_CELL]
    shifts = np.array([max(-shift, 0), 1 - abs(shift), max(shift, 0)])
    address = ntm.address(memory, previous, vectors[key], strength, gate, shifts, sharpness)
    with figure:
        chart(figures.addressing(LETTERS, previous, address), "addressing", _("The head's attention after each stage"))
        say(
            _(
                "The memory is hand-set. Move the second slider to 0: the head ignores what it is looking for, and just steps along."
            ),
            kind="small",
        )


def pushing() -> None:
    side, figure = st.columns((2, 3), gap="large")
    with side:
        structure = structure_choice()
        pops, pushes = np.zeros((2, len(MOVES), len(stack.STRUCTURES[structure])))
        for step, (pop, push) in enumerate(MOVES):
            first, second = st.columns(2)
            with first:
                pops[step, 0] = dial(_("Step {step}: pop", step=step + 1), f"pop-{step}", TENTHS, pop)
            with second:
                pushes[step, 0] = dial(_("then push {item}", item=LETTERS[step]), f"push-{step}", TENTHS, push)
        say(
            _(
                "A pop takes away that much, and a read takes in one whole item's worth. Set the last pop to 0, and see what survives."
            ),
            kind="small",
        )
        if structure == "deque":
            say(_("These sliders work the deque's top. It is read at both ends."), kind="small")
    with figure:
        moves = stack.drive(structure, pops, pushes)
        chart(
            figures.pushes(LETTERS[: len(MOVES)], structure, moves),
            "pushing",
            _("How much of each item is left, and how much is read"),
        )
