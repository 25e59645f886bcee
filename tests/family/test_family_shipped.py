"""What the shipped key-value network, entity network and LSTM must do."""

from random import Random

import pytest

import memviz
from memviz import WhatIf
from memviz.errors import InputError
from memviz.models.registry import shipped
from memviz.stories.babi import read_babi
from memviz.stories.presets import PRESETS
from memviz.stories.wording import invented_word
from memviz.training.evaluation import evaluate
from memviz.training.family.distance import accuracies

both = pytest.mark.parametrize("model", ["kv", "entnet"])


@both
@pytest.mark.parametrize(
    ("preset", "answers"),
    [
        ("football", ("playground", "操场")),
        ("sam", ("kitchen", "厨房")),
        ("milk", ("office", "办公室")),
        ("before", ("unknown", "不知道")),  # a kind of question that they decline
    ],
)
def test_the_presets_in_both_languages(model, preset, answers):
    assert tuple(memviz.ask(PRESETS[preset].text(language), model=model).answer for language in ("en", "zh")) == answers


@both
def test_names_that_training_never_saw(model):
    story = "Priya walked to the library. Priya picked up a violin. Priya went to the rooftop. Where is the violin?"
    assert memviz.ask(story, model=model).answer == "rooftop"
    assert memviz.ask("欧阳娜娜去了图书馆。她拿起了大提琴。她去了天台。大提琴在哪儿？", model=model).answer == "天台"


@both
def test_every_word_is_read_and_a_run_of_new_characters_is_one_name(model):
    trace = memviz.ask("Mia went to the hall. 欧阳娜娜去了图书馆。欧阳娜娜在哪里？", model=model)
    words = [" ".join(word.key for word in clause) for clause in trace.parsed.clauses()]
    assert words == ["mia went to the hall", "欧阳娜娜 去 了 图书馆", "欧阳娜娜 在 哪里"]
    assert trace.unknown_words == ("mia", "hall", "欧阳娜娜", "图书馆")


@both
@pytest.mark.parametrize(("task", "least"), [("qa1_single-supporting-fact", 0.99), ("qa2_two-supporting-facts", 0.95)])
def test_babi(model, task, least, babi):
    stories = read_babi((babi / "en" / f"{task}_train.txt").read_text())[:60]
    assert evaluate(shipped(model), stories).accuracy >= least


def crowd(people):
    rng = Random(7)
    pairs = [(invented_word(rng, "en"), invented_word(rng, "en")) for _ in range(people)]
    return pairs, " ".join(f"{who} went to the {place}." for who, place in pairs)


@both
def test_new_words_stay_apart_up_to_a_stated_limit(model):
    pairs, story = crowd(15)
    assert [memviz.ask(story, f"Where is {who}?", model).answer for who, _ in pairs[::4]] == [
        at for _, at in pairs[::4]
    ]
    with pytest.raises(InputError, match="at most 120 different names"):
        memviz.ask(crowd(61)[1], "Where is Mia?", model)


@both
@pytest.mark.parametrize(
    "what_if",
    [
        WhatIf(hidden=frozenset(range(6))),
        WhatIf(policy="blend", capacity=2),
        WhatIf(forced={0: 1}),
        WhatIf(time=False),
        WhatIf(temperature=0),
    ],
)
def test_weights_sum_to_one_under_any_what_if(model, what_if):
    for hop in memviz.ask(PRESETS["milk"].en, model=model, what_if=what_if).hops:
        assert hop.weights.min() >= 0
        assert hop.weights.sum() + hop.nothing_weight == pytest.approx(1, abs=1e-5)


@both
def test_a_forced_hop_reads_no_other_fact(model):
    weights = memviz.ask(PRESETS["milk"].en, model=model, what_if=WhatIf(forced={0: 2})).hops[0].weights
    assert weights[2] > 0.5 and weights.sum() == pytest.approx(weights[2], abs=1e-4)


@both
def test_order_matters_only_with_time(model):
    facts = ["Mia went to the hall.", "Mia went to the shed."]
    timed, untimed = (
        [memviz.ask(" ".join(order), "Where is Mia?", model, WhatIf(time=time)) for order in (facts, facts[::-1])]
        for time in (True, False)
    )
    assert [trace.answer for trace in timed] == ["shed", "hall"]
    assert untimed[0].hops[0].weights == pytest.approx(untimed[1].hops[0].weights[::-1], abs=1e-5)


def test_the_lstm_forgets_and_the_memory_network_does_not():
    recalled, found = accuracies("en", 20)
    assert recalled[0] > 0.9 and recalled[-1] < 0.8
    assert found.min() > 0.9
