import csv
import io
import re

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from harness import ROOT

import memviz
from memviz import WhatIf, language
from memviz.stories.presets import PRESETS
from memviz.teaching.practice import SET_SIZE, exercise
from memviz.teaching.worksheet import worksheet
from memviz.views import captions
from memviz.views.export import hop_rows, html_page, spreadsheet
from memviz.views.figures.grid import literal
from memviz.views.stage import Staging, stage_data


@pytest.mark.parametrize("code", ["en", "zh"])
def test_each_exercise_accepts_its_answer_and_no_other(code):
    language.current.set(code)
    for number in range(1, 2 * SET_SIZE):
        task = exercise(5, number)
        assert task.check(task.model_answer).right
        assert task.given == exercise(5, number).given
        wrong = {
            "numbers": [["0"] * 3],
            "choice": [[c] for c in task.fields if [c] != task.model_answer],
            "story": [["Mary went to the park. Where is Mary?"]],
        }
        assert not any(task.check(entries).right for entries in wrong[task.form])


@pytest.mark.parametrize(
    ("entries", "hint"),
    [
        ([".271", ".475", ".253"], "Right"),
        ([".17", ".73", ".1"], "Those are the scores"),
        (["1.185", "2.075", "1.105"], "Now divide"),
        (["0", "1", "0"], "argmax"),
        (["0.27", "0.48", "0.25"], "close"),
    ],
)
def test_the_usual_slips_get_their_own_hints(entries, hint):
    assert hint in exercise(9, 1).check(entries).text


def test_the_worksheet_keeps_its_answers_for_the_key():
    questions, key = worksheet(3).split('class="key"')
    assert "0.4753" in key and "0.4753" not in questions
    assert questions.count("<section>") == key.count("<section>") == SET_SIZE


@pytest.mark.parametrize("code", ["en", "zh"])
def test_the_lessons_claims_about_one_hop_hold(code):
    story = PRESETS["football"].text(code)
    one, two, truth = (memviz.ask(story, model=name).answer for name in ("memn2n-paper-1", "memn2n-paper-2", "memnn"))
    assert one != truth and two == truth


def test_captions_stay_true():
    story = "Mia went to the hall. Mia went to the shed. Where is Mia?"
    assert "torn" in captions.look(memviz.ask(story, what_if=WhatIf(time=False)), 0, maths=False)
    assert "nothing" in captions.look(memviz.ask("Tom went home. Where is Tom?"), 2, maths=False)
    assert "wrong" in captions.answer(memviz.ask(story), maths=False, truth="hall")


@pytest.mark.parametrize("model", ["memn2n", "memnn"])
def test_plain_words_have_no_symbols_or_jargon(model):
    data = stage_data(memviz.ask(PRESETS["milk"].en, model=model), Staging(detailed=True))
    words = " ".join([*(step["caption"] + step["name"] for step in data["steps"]), *data["labels"].values()])
    assert not re.search(r"[Σ=+]|softmax|argmax|vector|query|\bhop", words, re.I)


def test_markup_stays_text_in_figures_and_spreadsheets():
    assert literal("<b>$x$") == "&lt;b&gt;&#36;x&#36;"
    assert literal("明" * 40).replace("<br>", "") == "明" * 40
    data = spreadsheet(hop_rows(memviz.ask("小明去了厨房。\n=1+1\n@SUM(A1)\n小明在哪里？")))
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert [row[1] for row in rows[1:4]] == ["小明去了厨房。", "'=1+1", "'@SUM(A1)"]


def test_an_export_stays_small_for_the_longest_story():
    trace = memviz.ask("Mia went to the porch.\n" * 3000 + "Where is Mia?")
    assert len(html_page(trace, Staging(detailed=True)).encode()) < 200_000


@pytest.mark.parametrize("code", language.languages()[1:])
def test_no_message_is_missing_from_a_catalogue(code):
    with (language.LOCALE / "babel.cfg").open() as file:
        messages = {found[2] for found in extract_from_dir(ROOT, *parse_mapping_cfg(file))}
    catalogue = language._catalogue(code)
    assert len(messages) > 300
    assert sorted(messages - catalogue.keys()) == []
    marks = lambda text: sorted(set(re.findall(r"\{[\w:.%]+\}|\]\(\w+\)", text)))  # noqa: E731
    assert [message for message in messages if marks(message) != marks(catalogue[message])] == []


def test_a_set_has_one_answer_key_in_every_language():
    for seed in range(6):
        english, chinese = (language.in_language(code, exercise, seed, 2) for code in ("en", "zh"))
        assert english.model_answer == chinese.model_answer and english.given != chinese.given
