import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from memviz.errors import InputError
from memviz.models.family import gpu, nram, ntm, stack, text
from memviz.models.family.machine import SHIPPED, shipped
from memviz.training.family import tasks
from memviz.training.family.trials import NAMES, marks, trial


def at_twice_the_trained_length(name):
    return marks(name, 2 * shipped(name)[0]["trained_length"], count=20, seed=7).mean()


@pytest.mark.parametrize("name", ["ntm-copy", "stack-reverse", "queue-copy", "deque-reverse", "deque-copy", "gpu-add"])
def test_generalises_to_twice_the_trained_length(name):
    assert at_twice_the_trained_length(name) >= 0.99


@pytest.mark.parametrize("name", ["stack-copy", "queue-reverse"])
def test_the_wrong_structure_fails(name):
    assert at_twice_the_trained_length(name) < 0.5


@pytest.mark.parametrize("name", ["nram-access", "nram-copy"])
@pytest.mark.parametrize("length", [1, 5, nram.MAX_LENGTH])
def test_the_nram_solves_random_tapes(name, length):
    assert marks(name, length, count=10, seed=7).all()


@pytest.mark.parametrize("name", NAMES)
def test_every_trace_has_the_shared_form(name):
    trace = trial(name, 4, np.random.default_rng(0))
    time, cells, width = trace.memory.shape
    assert (trace.machine, trace.length) == (name, 4)
    assert len(trace.inputs) == len(trace.outputs) == time
    assert trace.initial_memory.shape == (cells, width)
    for heads in (trace.reads, trace.writes):
        assert heads.shape[::2] == (time, cells)
        assert (heads >= 0).all() and (heads.sum(axis=2) <= 1 + 1e-4).all()
    for field in (trace.memory, *trace.steps):
        assert len(field) == time and np.isfinite(field).all() and not field.flags.writeable


@pytest.mark.parametrize(
    ("run", "typed", "cause"),
    [
        (ntm.run, "", "between 1 and 30"),
        (ntm.run, "a" * 31, "between 1 and 30"),
        (ntm.run, "a\nb", r"'\\n'"),
        (stack.run, "你好", "你"),
        (partial(stack.run, structure="heap"), "abc", "Choose"),
        (partial(stack.run, task="sort"), "abc", "Choose"),
        (gpu.run, "12 + 1", "binary"),
        (gpu.run, "101", "binary"),
        (gpu.run, "1" * 65 + "+1", "64 bits"),
        (nram.run, " ", "between 1 and 15"),
        (nram.run, "1 " * 16, "between 1 and 15"),
        (nram.run, "1 32", "not 32"),
        (nram.run, "1 -2", "not -2"),
        (partial(nram.run, index=2), "1 2", "between 0 and 1"),
        (partial(nram.run, task="sort"), "1 2", "Choose"),
        (partial(nram.run, temperature=0), "1 2", "temperature"),
    ],
)
def test_bad_input_names_its_cause(run, typed, cause):
    with pytest.raises(InputError, match=cause):
        run(typed)


def test_text_goes_in_as_signed_bits_then_a_delimiter():
    inputs = text.to_inputs(text.to_bits("A"))  # 65
    assert inputs.tolist() == [[-1, 1, -1, -1, -1, -1, -1, 1, 0], [0] * 8 + [1], [0] * 9]


def test_the_trained_lengths_are_the_longest_that_training_draws():
    random = np.random.default_rng(0)
    longest = {
        "ntm-copy": lambda: tasks.sequences(random, 1, "copy")[2].sum(axis=1).max(),
        "stack-reverse": lambda: tasks.sequences(random, 1, "reverse")[2].sum(axis=1).max(),
        "gpu-add": lambda: tasks.sums(random, 1)[1].shape[1] - 1,
        "nram-copy": lambda: tasks.tapes(random, 1, "copy")[1].sum(axis=(1, 2)).max(),
    }
    for name, draw in longest.items():
        assert max(draw() for _ in range(20)) == shipped(name)[0]["trained_length"]


def test_the_weights_are_small_and_all_used():
    files = list(SHIPPED.glob("*.safetensors"))
    assert {file.stem for file in files} == {*NAMES, "lstm-recall"}
    assert sum(file.stat().st_size for file in files) < 1_500_000


def test_running_a_machine_does_not_load_jax():
    code = "import sys, memviz.training.family.trials as t; t.marks('ntm-copy', 1, 1, 0); print('jax' in sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=SHIPPED.parents[2])
    assert result.stdout == "False\n"
