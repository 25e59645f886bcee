import json
import os
import subprocess
import sys

import pytest
from harness import MEMVIZ, ROOT

from memviz.cli import main
from memviz.stories.presets import PRESETS


@pytest.fixture
def milk(tmp_path):
    path = tmp_path / "milk.txt"
    path.write_text(PRESETS["milk"].en)
    return str(path)


def test_ask_from_standard_input():
    run = subprocess.run(
        [*MEMVIZ, "ask", "-", "--json"], input=PRESETS["milk"].zh.encode(), capture_output=True, check=True, cwd=ROOT
    )
    result = json.loads(run.stdout)
    assert (result["answer"], len(result["facts"]), result["unknown_words"]) == ("办公室", 6, [])
    for hop in result["hops"]:
        assert len(hop["scores"]) == 6
        assert sum(hop["weights"]) + hop["nothing_weight"] == pytest.approx(1, abs=1e-5)


def test_output_is_utf8_whatever_the_locale_and_may_be_cut_short():
    options = {"input": PRESETS["milk"].zh.encode(), "cwd": ROOT, "stderr": subprocess.PIPE}
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert (
        "办公室"
        in subprocess.run([*MEMVIZ, "ask", "-"], stdout=subprocess.PIPE, env=western, **options).stdout.decode()
    )
    closed, pipe = os.pipe()
    os.close(closed)
    assert subprocess.run([*MEMVIZ, "ask", "-"], stdout=pipe, **options).stderr == b""
    os.close(pipe)


def test_ask_another_question(milk, capsys):
    assert main(["ask", milk, "--question", "Where is Fred?", "--model", "memnn"]) == 0
    assert capsys.readouterr().out.endswith("Answer: kitchen\n")


def test_eval_counts_answers_and_support(tmp_path, capsys):
    path = tmp_path / "qa.txt"
    path.write_text(
        "1 Mary went to the park.\n2 Tom went to the shop.\n3 Where is Mary?\tpark\t2\n4 Where is Tom?\tpark\t1\n"
    )
    assert main(["eval", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "file": str(path),
        "questions": 2,
        "accuracy": 0.5,
        "support_accuracy": 0,
    }


def test_bad_input_exits_2_with_one_line(milk, tmp_path, capsys):
    (tmp_path / "facts.txt").write_text("Mary went home.")
    for arguments, cause in [
        (["ask", "missing.txt"], "missing.txt"),
        (["ask", str(tmp_path / "facts.txt")], "no question"),
        (["ask", milk, "--model", "gpt"], "memnn"),
        (["ask", milk, "--model", milk], "not a memviz model"),
        (["eval", milk], "Line 1"),
        (["export", milk, "--out", str(tmp_path / "no" / "page.html")], "cannot write"),
        (["--port", "99999"], "cannot listen"),
        (["nonsense"], "invalid choice"),
    ]:
        assert main(arguments) == 2
        (line,) = capsys.readouterr().err.splitlines()
        assert cause in line


def test_importing_memviz_stays_light():
    code = (
        "import memviz, sys; print([name for name in ('streamlit', 'pandas', 'plotly', 'jax') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).strip() == "[]"
