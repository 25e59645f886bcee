"""A trace records the what-ifs that took effect, and its captions say only what happened."""

from types import SimpleNamespace

import numpy as np
import pytest

import memviz
from memviz import WhatIf
from memviz.models.trace import Changes
from memviz.views import captions

STORY = "Mary went to the garden. John took the milk. John went to the office. Mary went to the kitchen. Where is Mary?"
PAPER = "memn2n-paper-2"


def ask(model=PAPER, **what_if):
    return memviz.ask(STORY, model=model, what_if=WhatIf(**what_if))


@pytest.mark.parametrize(
    ("what_if", "phrases"),
    [
        ({"hidden": frozenset({0, 2})}, ["notes 1, 3 hidden"]),
        ({"forced": {1: 2}}, ["Look 2 forced onto note 3"]),
        ({"forced": {0: 1, 1: 2}, "hidden": frozenset({1})}, ["note 2 hidden", "Look 2 forced onto note 3"]),
        ({"forced": {0: 0}, "capacity": 2}, ["memory slots limited to 2", "the oldest note overwritten"]),
        ({"policy": "subject", "capacity": 2}, ["one slot for each subject"]),
        ({"time": False, "temperature": 0.5}, ["time off", "temperature 0.5"]),
    ],
)
def test_what_took_effect_is_named(what_if, phrases):
    assert captions.changes(ask(**what_if)) == phrases


@pytest.mark.parametrize(
    ("model", "what_if"),
    [
        (PAPER, {"forced": {2: 0}}),
        (PAPER, {"forced": {0: 9}, "hidden": frozenset({9})}),
        (PAPER, {"policy": "blend", "capacity": 4}),
        ("memnn-plain", {"temperature": 5}),
    ],
)
def test_what_had_nothing_to_act_on_is_not_claimed(model, what_if):
    trace = ask(model, **what_if)
    assert (trace.changes, captions.changed(trace)) == (Changes(), "")
    assert trace.to_dict() == ask(model).to_dict()


def test_only_words_of_the_story_whose_numbers_differ_count_as_edited():
    model = memviz.load_model(PAPER)
    zeros = np.zeros_like(model.word_vector("mary"))
    edits = {"mary": zeros, "john": model.word_vector("john"), "sandra": zeros, "milk": [1.0]}
    assert ask(word_vectors=edits).changes.edited_words == ("mary",)


@pytest.mark.parametrize("maths", [False, True])
@pytest.mark.parametrize("model", [PAPER, "memnn-plain", "kv", "entnet"])
def test_a_forced_hop_is_never_credited_to_its_scores(model, maths):
    trace = ask(model, forced={0: 1})
    for caption in captions.weigh(trace, trace.hops[0], maths), captions.look(trace, 0, maths):
        assert "Forced" in caption and "note 2" in caption
        assert "Softmax" not in caption and "searches" not in caption
    assert "1: forced onto note 2." in captions.margins(trace, maths)
    assert "by −" not in captions.margins(trace, maths)


def test_a_changed_run_is_not_blamed_on_the_model():
    assert "That is wrong" in captions.answer(ask(), False, "moon")
    assert "this run was changed" in captions.answer(ask(time=False), False, "moon")


def test_time_terms_are_claimed_only_with_time_on():
    on, off = ask(), ask(time=False)
    assert "time terms included" in captions.score(on, on.hops[0], True)
    assert "no time terms" in captions.score(off, off.hops[0], True)


def test_formulas_follow_the_kind_of_model_whatever_its_file_is_called():
    trace = ask(memviz.load_model("entnet"))
    hop = trace.hops[0]
    said = " ".join(step(trace, hop, True) for step in (captions.score, captions.weigh, captions.read))
    assert "Σ p h" in said and "Σ p c" not in said and "u · m" not in said and "Softmax" not in said
    assert "φ(q + H u)" in captions.update(trace, 0, True)


def test_memnn_scores_candidates_not_every_word():
    assert "Each candidate answer" in captions.answer(ask("memnn-plain"), False, None)


@pytest.mark.parametrize(
    ("question", "answer", "truth", "right"),
    [
        ("Where is Mary?", "kitchen", "The Kitchen", True),
        ("Where is Mary?", "kitchen", "Mary is in the kitchen", True),
        ("Where is Mary?", "Mary", "Mary is in the kitchen", False),
        ("Where is Mary?", "kitchen", "not the kitchen", False),
        ("Where is Mary?", "York", "New York", False),
        ("Is Tom in the park or the shop?", "park", "Tom is in the park", True),
        ("What is Mary carrying?", "apple", "apple,milk", False),
        ("小明在哪里？", "厨房", "小明在厨房里", True),
        ("小明在哪里？", "房", "厨房", False),
        ("小明在厨房吗？", "是", "不是", False),
    ],
)
def test_an_answer_may_be_written_as_people_write_it(question, answer, truth, right):
    assert captions.is_right(SimpleNamespace(question=question, answer=answer), truth) is right
