import json
import re
from random import Random

import pytest
import streamlit as st
from harness import ROOT, app_test, html_of
from streamlit.testing.v1 import AppTest

from memviz.document.codec import from_link
from memviz.document.vectors import EXAMPLES
from memviz.models.registry import SHIPPED
from memviz.stories.presets import PRESETS
from memviz.teaching.practice import SET_SIZE, exercise
from memviz.ui.family.entries import ENTRIES

MILK = PRESETS["milk"].text("en")
VIEWS = {
    "story": [{"tool": tool} for tool in ("write", "arrange", "file", "input", "memory", "fails")],
    "vectors": [{"example": name, "hand-step": "answer"} for name in (*EXAMPLES, "trained")],
    "hops": [{"figure": figure} for figure in ("grid", "why", "answers", "removed")],
    "compare": [{"comparison": view, "dial-source": 1} for view in ("models", "dial", "tie")],
}


def stage_of(app):
    (data,) = [
        data for element in app.get("bidi_component") if "steps" in (data := json.loads(element.proto.json or "{}"))
    ]
    return data


def show(app, **fields):
    app.session_state.document = app.session_state.document.replace(**fields)
    assert not app.run().exception
    return app


@pytest.mark.parametrize("page", VIEWS)
@pytest.mark.parametrize(
    "fields",
    [
        {"story": "Tom slept. Where is Mia?", "model": "memnn"},
        {
            "story": "Mia went to the porch.\n" + "Tom went to the park.\n" * 200 + "Where is Mia?",
            "capacity": 150,
            "policy": "blend",
        },
        {
            "story": "小明去了厨房。<b>$x$</b>。小明在哪里？",
            "language": "zh",
            "maths": True,
            "model": "memn2n-paper-2",
            "hidden": [0, 9],
            "forced": {0: 7},
        },
    ],
    ids=["short", "long", "odd"],
)
def test_every_view_copes(page, fields):
    app = app_test(page, **fields)
    for view in VIEWS[page]:
        assert "prose problem" not in html_of(show(app, view=view))


def test_every_model_reaches_the_stage():
    app = app_test("hops", story=MILK)
    for name in SHIPPED:
        assert stage_of(show(app, model=name))["steps"][-1]["phase"] == "answer"


def test_the_answer_follows_an_edit_and_survives_a_page_switch():
    app = app_test("story")
    app.text_area[0].set_value("Mia went to the porch. Where is Mia?").run()
    assert (stage_of(app)["answer"], stage_of(app)["right"]) == ("porch", None)
    assert stage_of(app.switch_page("pages/hops.py").run())["answer"] == "porch"
    app.switch_page("pages/story.py").run().button("undo").click().run()
    assert stage_of(app)["answer"] == "playground"


def test_arranging_sentences():
    app = app_test("story", story=PRESETS["sam"].text("en"), view={"tool": "arrange"}, hidden=[2])
    assert stage_of(app.button("down-0").click().run())["answer"] == "garden"
    assert stage_of(app.button("remove-1").click().run())["answer"] == "kitchen"
    assert app.session_state.document.hidden == (1,)  # it followed its sentence
    app.button("add-sentence").click().run()
    assert app.session_state.document.story.splitlines()[-2:] == ["John went to the kitchen.", "Where is Sam?"]


@pytest.mark.parametrize(
    ("text", "cause"), [("Mia went home.", "no question"), ("x" * 6000, "Line 1")], ids=["question", "length"]
)
def test_a_story_that_cannot_be_read_is_kept(text, cause):
    app = app_test("story")
    app.text_area[0].set_value(text).run()
    assert cause in html_of(app) and app.text_area[0].value == text
    assert cause in html_of(app.switch_page("pages/compare.py").run())


def test_arrows_that_can_do_nothing_are_off():
    app = app_test("story", story="Mia left. Mia left. Tom left. Where is Mia?", view={"tool": "arrange"})
    arrows = [button for button in app.button if button.label in "↑↓"]
    assert [button.key for button in arrows if not button.disabled] == ["down-1", "up-2"]
    assert not any(button.help for button in app.button if button.label in "↑↓✕")


def test_the_added_or_moved_sentence_stays_in_view():
    app = app_test("story", story="Mia left. " * 13 + "Where is Mia?", view={"tool": "arrange"})
    assert ">John went to the kitchen.</p>" in html_of(app.button("add-sentence").click().run())
    assert app.button("remove-13")
    app.button("add-sentence").click().run().button("remove-14").click().run()
    assert app.button("remove-14") and not app.exception


def test_the_story_page_says_what_it_read_and_skipped():
    page = html_of(app_test("story", story="# Monday\nMia went home.\nTom left.\nWhere is Mia?"))
    assert "Sentences read: 2. Questions read: 1." in page and "Monday” on line 1" in page


def test_forgetting_shows_before_and_after_but_not_before_the_stage_does():
    app = app_test("story", story=MILK, capacity=2, view={"tool": "memory"})
    assert "The answer was “office”. With memory slots limited to 2" in html_of(app)
    home = html_of(app.switch_page("pages/home.py").run())
    assert "limited to 2" in home and "office" not in home
    assert "the answer is “office”" in stage_of(app)["steps"][-1]["caption"]


def test_compare_runs_the_models_as_trained_and_says_so():
    def seen(app):
        return [chart.proto.spec for chart in app.get("plotly_chart")], re.findall("MemNN: .*", html_of(app))

    app = app_test("compare", story=MILK)
    as_trained = seen(app)
    assert "do not apply" not in html_of(app)
    for what_if in ({"hidden": [4], "forced": {0: 1}}, {"word_vectors": {"memnn": {"milk": [0.0]}}}):
        changed = app_test("compare", story=MILK, **what_if)
        assert seen(changed) == as_trained and "do not apply" in html_of(changed)


def test_the_dial_shares_attention_among_every_fact():
    story = "Mia went to the porch.\n" + "Tom went to the park.\n" * 13 + "Where is Mia?"
    app = app_test("compare", story=story, view={"comparison": "dial", "dial-source": 0, "temperature": 1e9})
    _picked, blended = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    assert len(blended["x"]) < 10 and sum(blended["x"]) == pytest.approx(1)
    assert min(blended["x"]) == pytest.approx(1 / 15)  # 14 facts, and "nothing"


def test_a_link_to_an_untouched_story_keeps_its_language(monkeypatch):
    monkeypatch.setattr(type(st.context), "locale", "zh-CN")
    app = app_test("home")
    (keeper,) = [
        data for element in app.get("bidi_component") if "link" in (data := json.loads(element.proto.json or "{}"))
    ]
    monkeypatch.undo()
    elsewhere = app_test("story", **from_link(keeper["link"]).model_dump(exclude_defaults=True))
    assert elsewhere.text_area[0].value == PRESETS["football"].text("zh")
    assert "Write a story" in html_of(elsewhere)


def test_a_long_story_folds():
    rows = stage_of(
        app_test("home", story="Mia went to the porch.\n" + "Tom went to the park.\n" * 199 + "Where is Mia?")
    )["rows"]
    assert len(rows) < 12 and [row["kind"] for row in rows[:2]] == ["fact", "fold"]


def test_a_tie_is_shown_with_its_rule():
    sam = EXAMPLES["sam"]
    assert "Memories 1, 2 tie" in html_of(app_test("vectors", vectors={"sam": sam.replace(keys=sam.keys[1:2] * 2)}))
    steps = stage_of(app_test("home", story="Mia went home. Mia went home. Where is Mia?", model="memnn", time=False))[
        "steps"
    ]
    assert "Note 1 ties with note 2; a tie keeps the older one" in steps[1]["caption"]


def test_vectors_step_by_step():
    app = app_test("vectors", view={"hand-step": "exponentials"})
    assert "2.0751" in html_of(app) and "0.4579" not in html_of(app)
    assert "0.4579" in html_of(app.button("step-next").click().run())
    assert "[0.3111, 0.4944, 0.1945]" in html_of(app.button("step-next").click().run())


@pytest.mark.parametrize("page", [*VIEWS, "practice", "family"])
def test_a_link_may_hold_any_value_for_any_widget(page):
    rng, app = Random(page), app_test(page)
    junk = [True, -1, 0, 2, 0.5, 10**30, "", "x", "<b>", "1 1", "a\tb"]
    for view in VIEWS.get(page) or ([{"family": name} for name in ENTRIES] if page == "family" else [{}]):
        names = [key.removesuffix("-en") for key in show(app, view=view).session_state.shown]
        assert len(names) > 2
        show(app, view={name: rng.choice(junk) for name in names} | view)  # fails on any exception


def test_a_link_cannot_name_a_file():
    assert "no model called" in html_of(
        app_test("home", model=str(ROOT / "tests" / "fixtures" / "version1.safetensors"))
    )


def test_a_damaged_link_says_so():
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
    app.query_params["d"] = "eJyrVipL"
    assert "damaged" in html_of(app.run())


def test_practice_checks_an_answer():
    app = app_test("practice")
    for box, text in zip(app.text_input, (".271", "0,475", "0.253"), strict=True):
        box.set_value(text)
    assert "✓ Right" in html_of(next(button for button in app.button if button.label == "Check").click().run())
    for number in range(2, SET_SIZE + 1):
        assert exercise(1, number).title in html_of(app.button("next-exercise").click().run())


def test_a_button_acts_in_the_visitors_language():
    assert stage_of(app_test("home", language="zh").button("start-five").click().run())["answer"] == "操场"
