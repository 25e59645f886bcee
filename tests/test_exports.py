"""An exported page or table holds all that is needed to read it rightly."""

from dataclasses import replace

import pytest

import memviz
from memviz import WhatIf
from memviz.document.vectors import EXAMPLES
from memviz.views.export import hop_rows, html_page
from memviz.views.figures.hops import attention
from memviz.views.stage import Staging, stage_data
from memviz.views.working_sheet import working_rows

STORY = "# <b>Walk\nMary went to the garden. John took the milk. Mary went to the kitchen. Where is Mary?"


@pytest.fixture(scope="module")
def trace():
    return memviz.ask(STORY, model="memn2n-paper-2", what_if=WhatIf(capacity=2, forced={0: 1}))


def test_an_offline_page_says_what_was_changed_and_skipped(trace):
    page = html_page(trace, Staging())
    assert "<p>This run has Look 1 forced onto note 2, memory slots limited to 2" in page
    assert "<p>Skipped: “&lt;b&gt;Walk” on line 1 (a title).</p>" in page


def test_a_table_holds_the_question_the_answer_and_the_changes(trace):
    rows = hop_rows(trace, "kitchen")
    assert rows[0][2:] == ["Hop 1 (forced): score", "Hop 1 (forced): weight", "Hop 2: score", "Hop 2: weight"]
    assert rows[6:9] == [["Question", "Where is Mary?"], ["Answer", trace.answer], ["True answer", "kitchen"]]
    assert "memory slots limited to 2" in rows[10][1]


def test_the_stage_and_the_grid_mark_a_forced_hop(trace):
    forced, free = stage_data(trace, Staging())["hops"]
    assert (forced["name"], forced["seeks"], free["name"]) == ("Look 1 (forced)", "", "Look 2")
    assert "(forced)" in attention(trace, maths=False).to_json()


@pytest.mark.parametrize("path", [r"C:\Users\ann\mine.safetensors", "/home/ann/mine.safetensors"])
def test_a_models_folders_are_left_out(trace, path):
    named = replace(trace, model=path)
    assert "by the model mine.safetensors.</h1>" in html_page(named, Staging())
    assert ["Model", "mine.safetensors"] in hop_rows(named)


def test_the_working_of_hand_set_vectors():
    rows = {row[0]: row[2:] for row in working_rows(EXAMPLES["sam"]) if row}
    assert rows["m2"] == pytest.approx([0.1, 0.9, 0, 0.73, 2.0751, 0.4579], abs=1e-4)
    assert rows["o"] == pytest.approx([0.3111, 0.4944, 0.1945], abs=1e-4)
    assert rows["w2"][3] == pytest.approx(0.8 + 0.4944, abs=1e-4)


def test_values_are_listed_only_while_they_are_read():
    football = EXAMPLES["football"]
    assert ["c1", "playground", 0, 0, 0, 4, 0] in working_rows(football)
    assert not any(row[:1] == ["c1"] for row in working_rows(football.with_values_apart(False)))


def test_on_vectors_the_table_is_the_vectors_working(visit):
    page = visit("vectors", view={"example": "exercise"})
    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Table (CSV)").click()
    table = download.value.path().read_text("utf-8-sig")
    assert "m2,second memory,0.0,0.9,0.1,0.73," in table and "football" not in table
    assert not page.get_by_role("button", name="Offline page").count()
