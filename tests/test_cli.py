import json
import os
import subprocess
import sys

import pytest
from harness import MEMVIZ, ROOT

from memviz.cli import main
from memviz.models.registry import from_bytes
from memviz.models.storage import write_whole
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


def test_ask_and_export_say_what_they_skipped(tmp_path, capsys):
    path = tmp_path / "story.txt"
    path.write_text("A: shop\nMary went to the park.\nWhere is Mary?\n")
    for arguments in (["ask", str(path)], ["export", str(path), "--out", "-"]):
        assert main(arguments) == 0
        assert "“shop” on line 1" in capsys.readouterr().err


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


LESSON = "1 Mary went to the park.\n2 Where is Mary?\tpark\t1\n"
WRITERS = {"export": ["export"], "train": ["train", "--model", "memnn"]}


@pytest.fixture
def lesson(tmp_path):
    path = tmp_path / "lesson.txt"
    path.write_text(LESSON)
    return path


@pytest.mark.parametrize("command", WRITERS)
def test_out_never_overwrites_an_input(command, lesson, tmp_path, capsys, monkeypatch):
    (tmp_path / "soft").symlink_to(lesson)
    (tmp_path / "hard").hardlink_to(lesson)
    monkeypatch.chdir(tmp_path)
    with lesson.open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        for source in (str(lesson), "-"):
            for out in ("lesson.txt", "soft", "hard"):
                assert main([*WRITERS[command], source, "--out", out]) == 2
                assert "overwrite an input" in capsys.readouterr().err
    assert lesson.read_text() == LESSON


def test_export_never_overwrites_its_model(lesson, tmp_path):
    model = tmp_path / "model"
    assert main([*WRITERS["train"], str(lesson), "--out", str(model)]) == 0
    assert main(["export", str(lesson), "--model", str(model), "--out", str(model)]) == 2
    assert from_bytes(model.read_bytes()).kind == "memnn"


def test_out_follows_a_symlink_and_keeps_the_files_permissions(milk, tmp_path):
    link, page = tmp_path / "link.html", tmp_path / "page.html"
    page.touch(0o600)
    link.symlink_to(page)
    assert main(["export", milk, "--out", str(link)]) == 0
    assert link.is_symlink() and "<html" in page.read_text("utf-8") and page.stat().st_mode & 0o777 == 0o600


def test_out_may_be_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_whole(pipe, b"page")
    assert os.read(reader, 10) == b"page" and pipe.is_fifo()
    os.close(reader)


def test_out_dash_is_standard_output(lesson, tmp_path, capsysbinary, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["export", str(lesson), "--out", "-"]) == 0
    assert b"<html" in capsysbinary.readouterr().out
    assert main([*WRITERS["train"], str(lesson), "--out", "-"]) == 0
    assert from_bytes(capsysbinary.readouterr().out).kind == "memnn"
    assert list(tmp_path.iterdir()) == [lesson]


def test_importing_memviz_stays_light():
    code = (
        "import memviz, sys; print([name for name in ('streamlit', 'pandas', 'plotly', 'jax') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).strip() == "[]"
