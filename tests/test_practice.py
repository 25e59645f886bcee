import re

import pytest
from harness import app_test, html_of

from memviz import InputError, language
from memviz.document.vectors import HandSet, Row
from memviz.models.registry import shipped
from memviz.teaching import patterns, story_exercises
from memviz.teaching.patterns import read_patterns, supporting_facts
from memviz.teaching.practice import exercise
from memviz.teaching.vector_exercises import find_scores, find_weights
from memviz.ui import server


@pytest.mark.parametrize(
    ("text", "support", "place"),
    [
        ("Mary went to the park. Mary went to the office. John went to the park. Where is Mary?", [1], "office"),
        (
            "1. mary picked up the KEY\r\n2) Mary went to the park .Joe went to the garden!where is the key",
            [0, 1],
            "park",
        ),
        ("Sam went to the office.\nSam picked up the milk.\nWhere is the milk?", [1, 0], "office"),
        ("小明拿起了书。小明去了厨房。小红去了花园。书在哪里？", [0, 1], "厨房"),
    ],
)
def test_a_story_in_the_patterns_has_a_certain_answer(text, support, place):
    _wording, sentences = read_patterns(text)
    assert supporting_facts(sentences) == support and sentences[support[-1]].place == place


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Joe went to the park. Joe went to the office yesterday. Where is Joe?",
            "“Joe went to the office yesterday.”",
        ),
        ("Joe almost went to the park. Where is Joe?", "fits none"),
        ("Joe went to the park? Where is Joe?", "fits none"),
        ("Joe went to the park. She went to the office. Where is Joe?", "“She went"),
        ("Mary went to New York. Where is Mary?", "fits none"),
        ("小明昨天去了厨房。小明在哪里？", "fits none"),
        ("小明去了厨房。Mary went to the park. Where is Mary?", "“小明去了厨房。”"),
        ("", "end with one question"),
        ("Where is Joe? Joe went to the park.", "end with one question"),
        ("Joe went to the park. Where is the key?", "Nobody picks up “key”"),
        ("Joe picked up the key. Where is the key?", "where Joe went"),
        ("Joe picked up the key. Sam picked up the key. Sam went to the park. Where is the key?", "More than one"),
    ],
)
def test_any_other_story_is_not_judged(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        supporting_facts(read_patterns(text)[1])
    assert cause in exercise(42, 6).check([text]).text


@pytest.mark.parametrize("code", ["en", "zh"])
def test_the_student_is_shown_every_word_that_is_taken(code):
    given, wording = " ".join(language.in_language(code, exercise, 42, 6).given), patterns.WORDINGS[code]
    fixed = re.split(r"\{\w+\}", "{x}".join(wording.patterns.values()))
    assert all(word in given for word in [*fixed, *wording.women, *wording.men, *wording.places, *wording.things])


def test_each_wrong_note_gets_the_hint_for_that_note():
    task = exercise(42, 2)
    holder = next(line.split()[1] for line in task.given if "picked up" in line)
    for choice, line in zip(task.fields, task.given, strict=False):
        hint = task.check([choice]).text
        if [choice] != task.model_answer:
            assert ("read already" if "picked" in line else "right person" if holder in line else "is about") in hint


VECTORS = HandSet(
    query=Row(label="", vector=(1, -0.5, 0.5)),
    keys=tuple(Row(label="", vector=key) for key in [(0.4, -0.6, 0), (0.2, 0, -0.2), (0.6, 0, 0)]),
)  # the scores are .7, .1 and .6, and the weights .4076, .2237 and .3688


@pytest.mark.parametrize(
    ("make", "entries", "hint"),
    [
        (find_scores, ".71 .1 .6", "Check s1 again"),
        (find_scores, ".7 .3 .6", "negative number times a positive"),
        (find_scores, ".1 .1 .6", "two negative numbers"),
        (find_weights, ".41 .22 .37", "Very close"),
        (find_weights, ".408 .228 .369", "Check p2 again"),
        (find_weights, ".5 .071 .429", "divides the scores by their sum"),
        (find_weights, ".7 .1 .6", "Those are the scores"),
        (find_weights, "2,014 1,105 1,822", "Those are the exponentials"),
    ],
)
def test_a_hint_is_given_only_for_its_own_mistake(make, entries, hint):
    assert hint in make(VECTORS).check(entries.split()).text


def test_advice_that_was_followed_is_not_given_again():
    check, told = exercise(42, 6).check, set()
    for place in patterns.WORDINGS["en"].places[1:]:
        start = f"Joe picked up the milk. Joe went to the {place}. "
        assert "Add someone" in check([start + "Where is the milk?"]).text
        told.add(check([start + "Mary went to the kitchen. Where is the milk?"]).text)
    assert not any("Add someone" in text for text in told)


@pytest.mark.parametrize("address", [None, "http://192.0.2.7:8501/class"])
def test_a_link_is_offered_only_if_the_class_can_open_it(monkeypatch, address):
    monkeypatch.setattr(server, "public_address", lambda: address)
    app = app_test("practice", view={"seed": 42})
    (code,) = [block.value for block in app.code]
    if address:
        assert code.startswith(f"{address}/practice?d=")
    else:
        assert code == "memviz --host 0.0.0.0" and "set 42" in html_of(app)


def test_the_next_look_ends_even_if_no_model_finds_the_facts(monkeypatch):
    one_hop = shipped("memn2n-paper-1")
    monkeypatch.setattr(story_exercises, "shipped", lambda name: one_hop if name == "memnn" else shipped(name))
    assert exercise(1, 2).title == "Predict the next look"
    monkeypatch.setattr(story_exercises, "shipped", lambda _name: one_hop)
    with pytest.raises(InputError, match="No story was found"):
        exercise(1, 2)
