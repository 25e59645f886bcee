"""The four trained machines: type an input, and step through time."""

from collections.abc import Callable

import streamlit as st

from memviz.language import N_, _
from memviz.models.family import gpu, nram, ntm, stack
from memviz.models.family.machine import Trace
from memviz.ui.family.controls import dial, marked, stepper, typed
from memviz.ui.widgets import chart, choice, note, say
from memviz.views.family import captions
from memviz.views.family import machines as figures
from memviz.views.family.tables import grid_table

STRUCTURES = {"stack": N_("Stack"), "queue": N_("Queue"), "deque": N_("Deque")}
TASKS = {"reverse": N_("Reverse"), "copy": N_("Copy")}


def trained_or_by_hand(name: str, trained: Callable[[], None], by_hand: Callable[[], None]) -> None:
    modes = {"trained": _("Watch it, trained"), "hand": _("Work it by hand")}
    mode = choice(st.radio, _("View"), f"{name}-mode", modes, horizontal=True, label_visibility="collapsed")
    (trained if mode == "trained" else by_hand)()


def structure_choice() -> str:
    return choice(
        st.segmented_control, _("Structure"), "structure", {name: _(title) for name, title in STRUCTURES.items()}
    )


def _answer(trace: Trace, glue: str = "") -> str:
    return marked(glue.join(trace.answer), all(trace.right))


def _result(trace: Trace, glue: str = "") -> None:
    note(_("Final answer: {answer}", answer=_answer(trace, glue)), "good" if all(trace.right) else "warning")
    if not all(trace.right):
        note(_("True answer: {word}", word=glue.join(trace.expected)), "small")


def _try_longer(trace: Trace) -> None:
    say(
        _("It never saw an input longer than {length} in training. Try a longer one.", length=trace.trained_length),
        kind="small",
    )


def _heads(trace: Trace, name: str) -> None:
    step = stepper(f"{name}-step", len(trace.inputs))
    chart(figures.heads(trace, step), name, _("Where the machine writes and reads at each step, and its memory"))
    note(captions.heads(trace, step))


def turing_machine() -> None:
    side, figure = st.columns((1, 3), gap="medium")
    with side:
        trace = ntm.run(typed(_("Text to copy"), "ntm-text", "memory"))
        _result(trace)
        say(
            _("It takes in a letter a step. After ⏎ it gets nothing more, and must give the text back from its memory.")
        )
        _try_longer(trace)
    with figure:
        _heads(trace, "ntm")


def structures() -> None:
    side, figure = st.columns((1, 3), gap="medium")
    with side:
        text = typed(_("Text"), "stack-text", "memory")
        structure = structure_choice()
        task = choice(st.segmented_control, _("Task"), "stack-task", {name: _(title) for name, title in TASKS.items()})
        runs = {name: {job: stack.run(text, name, job) for job in TASKS} for name in STRUCTURES}
        rows = [(_(STRUCTURES[name]), *map(_answer, traces.values())) for name, traces in runs.items()]
        st.html(grid_table([_("Trained"), *map(_, TASKS.values())], rows))
        say(
            _(
                "A stack gives back the newest first, a queue the oldest, and a deque either. Watch a stack try to copy."
            ),
            kind="small",
        )
    with figure:
        _heads(runs[structure][task], "stack")


def neural_gpu() -> None:
    side, figure = st.columns((1, 3), gap="medium")
    with side:
        trace = gpu.run(typed(_("Two binary numbers"), "gpu-text", "10111111 + 1"))
        _result(trace)
        say(
            _(
                "Replay it, and watch the carry travel from right to left. The same small rule runs in every place, at every step."
            )
        )
        _try_longer(trace)
    with figure:
        step = stepper("gpu-step", len(trace.inputs))
        inside, outside = st.columns(2)
        with inside:
            chart(figures.gpu_state(trace, step), "gpu-state", _("The machine's state at this step"))
        with outside:
            chart(figures.gpu_sums(trace, step), "gpu-sums", _("The sum as it would be read after each step"))
        note(captions.gpu(trace, step))


def random_access() -> None:
    side, figure = st.columns((1, 3), gap="medium")
    with side:
        task = choice(st.segmented_control, _("Task"), "nram-task", {"copy": _("Copy"), "access": _("Access")})
        text, index = typed(_("A list of numbers"), "nram-text", "3 1 4 7"), 0
        if task == "access":
            places = {place: str(place) for place in range(len(nram.parse(text)))}
            index = choice(st.selectbox, _("Item to fetch, counting from 0"), "nram-index", places, 2)
        blur = dial(_("Blur the wiring"), "nram-blur", (1, 1.5, 2, 3, 4, 6, 10), 1)
        trace = nram.run(text, task, index, blur)
        _result(trace, " ")
        say(
            _("Cell 0 says which item to fetch, and the answer replaces it.")
            if task == "access"
            else _("Cell 0 says where the copy should start."),
            kind="small",
        )
        say(
            _("Every number is a spread of chances, and the likeliest is shown. Blur the wiring to see them fade."),
            kind="small",
        )
    with figure:
        step = stepper("nram-step", len(trace.inputs))
        chart(figures.tape(trace, step), "nram", _("The registers and the tape after each step"))
        note(captions.pointers(trace, step))
        note(captions.circuit(trace, step), "small")
