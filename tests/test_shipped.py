"""What the shipped models must do."""

import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import memviz
from memviz import WhatIf
from memviz.models import storage
from memviz.models.episode import episodes
from memviz.models.registry import SHIPPED, shipped
from memviz.stories import errands
from memviz.stories.babi import read_babi
from memviz.stories.presets import FAILURES, PRESETS
from memviz.stories.simulator import Setting, simulate
from memviz.stories.wording import invented_word
from memviz.training.evaluation import evaluate

both = pytest.mark.parametrize("model", ["memn2n", "memnn"])
FOOTBALL = "John is in the playground. John picked up the football. Where is the football?"


def found(trace):
    return [hop.top + 1 for hop in trace.hops if hop.top is not None]


def in_order(facts, tops):
    remaining = iter(tops)
    return all(fact in remaining for fact in facts)


@both
@pytest.mark.parametrize(
    ("story", "facts", "answer"),
    [(PRESETS["sam"].en, [2], "kitchen"), (FOOTBALL, [2, 1], "playground"), (PRESETS["milk"].en, [5, 4], "office")],
)
def test_the_three_teaching_stories(model, story, facts, answer):
    trace = memviz.ask(story, model=model)
    assert trace.answer == answer
    assert in_order(facts, found(trace))
    assert trace.unknown_words == ()


@pytest.mark.parametrize("model", ["memn2n-paper-2", "memn2n-paper-3", "memnn-plain"])
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["sam", "football", "milk"])
def test_the_papers_models_teach_the_three_stories(model, language, name):
    preset = PRESETS[name]
    trace = memviz.ask(preset.text(language), model=model)
    assert (trace.answer, trace.unknown_words) == (preset.answer(language), ())
    assert in_order([fact + 1 for fact in preset.support], found(trace))


@both
@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_preset(model, language):
    for name, preset in PRESETS.items():
        text = preset.text(language)
        truth = preset.answer(language)
        assert (memviz.ask(text, model=model).answer.lower() == truth.lower()) == (name not in FAILURES), text


@both
@pytest.mark.parametrize(
    ("story", "answer"),
    [
        (
            "Priya walked to the library. Priya picked up a violin. Priya went to the rooftop. Where is the violin?",
            "rooftop",
        ),
        ("小明去了厨房。小明拿起了足球。小明去了花园。足球在哪里？", "花园"),
        ("Mia went to the porch. Mia took the umbrella. Where's the umbrella?", "porch"),
        ("Mia went to the hall .\nwhere is MIA？？", "hall"),
        ("Tom went to the shed.Ann went to the yard!Where is Tom?", "shed"),
        ("小明去了厨房。小明在哪里？", "厨房"),
        ("The cup is blue. What colour is the cup?", "unknown"),
        ("Mia went to the hall. Where is Noor?", "unknown"),
        ("Dr. Okafor and Wen hurry to the reading room. They grab a lantern. Where is Dr. Okafor?", "reading room"),
        ("Ravi took the kite and went to the pier. He gave it to Zoe. Who has the kite?", "Zoe"),
        (
            "Ivo took the red ball. Una took the blue ball. Ivo ran to the barn. Una ran to the pond. Where is the red ball?",
            "barn",
        ),
        ("欧阳娜娜走进了图书馆。她把放大镜放在了讲台上。放大镜在哪儿？", "讲台"),
        ("Tom went to the park. Tom didn't go to the shop. Is Tom in the shop?", "no"),
    ],
)
def test_stories_that_people_type(model, story, answer):
    assert memviz.ask(story, model=model).answer == answer


@both
def test_new_words_are_named(model):
    assert memviz.ask(
        "Mia went to the porch. Mia took the umbrella. Where's the umbrella?", model=model
    ).unknown_words == ("mia", "porch", "umbrella")


@both
def test_a_hundred_new_words_stay_apart(model):
    rng = Random(7)
    pairs = [(invented_word(rng, "en"), invented_word(rng, "en")) for _ in range(50)]
    story = " ".join(f"{who} went to the {place}." for who, place in pairs)
    traces = [memviz.ask(story, f"Where is {who}?", model) for who, _ in pairs[::7]]
    assert len(traces[0].unknown_words) == 100
    assert [trace.answer for trace in traces] == [place for _, place in pairs[::7]]


@both
@pytest.mark.parametrize("length", [200, 2000])
def test_the_first_fact_of_a_long_story(model, length):
    rng = Random(length)
    others = (
        f"{rng.choice(['Tom', 'Ann', 'Joe'])} went to the {rng.choice(['park', 'shop', 'yard'])}."
        for _ in range(length - 1)
    )
    trace = memviz.ask(" ".join(["Mia went to the porch.", *others, "Where is Mia?"]), model=model)
    assert (trace.answer, len(trace.facts), found(trace)[0]) == ("porch", length, 1)


@both
def test_order_matters_only_with_time(model):
    facts = ["Mia went to the hall.", "Mia went to the shed."]
    ask = lambda order, **changes: memviz.ask(" ".join(order), "Where is Mia?", model, WhatIf(**changes))  # noqa: E731
    assert (ask(facts).answer, ask(facts[::-1]).answer) == ("shed", "hall")
    forward, backward = ask(facts, time=False).hops[0], ask(facts[::-1], time=False).hops[0]
    assert forward.scores == pytest.approx(backward.scores[::-1], abs=1e-4)


@pytest.mark.parametrize("model", SHIPPED)
def test_a_trace_is_consistent(model):
    trace = memviz.ask(
        "Mary took the milk and went to the garden. Mary went to the park. Mary went to the park. Where is the milk?",
        model=model,
    )
    assert len(trace.facts) == 3
    for hop in trace.hops:
        assert hop.weights.sum() + hop.nothing_weight == pytest.approx(1, abs=1e-5)
        with pytest.raises(ValueError, match="read-only"):
            hop.weights[0] = 1


def named_terms(hop):
    """Each fact's terms summed, without the remainder, which would make any terms add up."""
    return np.array([sum(t.value for t in hop.terms(fact) if t.kind != "rest") for fact in range(len(hop.scores))])


PLAIN = "Mary went to the garden. John took the milk. John went to the office. Where is the milk?"


@pytest.mark.parametrize("model", ["memn2n-paper-1", "memn2n-paper-3"])
def test_words_and_age_add_up_to_the_score(model):
    for hop in memviz.ask(PLAIN, model=model).hops:
        assert named_terms(hop) == pytest.approx(hop.scores, abs=2e-3)


def test_a_lone_keys_terms_add_up_to_its_score():
    for hop in memviz.ask("Mary left. John left. Mary went. Where is Mary?", model="kv").hops:
        assert named_terms(hop) == pytest.approx(hop.scores, abs=2e-3)


def test_a_duel_is_the_difference_between_two_facts_terms():
    for hop in memviz.ask(PLAIN, model="memnn-plain").hops:
        assert named_terms(hop) - named_terms(hop)[hop.top] == pytest.approx(hop.scores, abs=2e-3)


@pytest.mark.parametrize("name", ["memn2n", "memn2n-paper-3"])
def test_weights_do_not_depend_on_the_batch(name):
    model = shipped(name)
    stories = [errands.errand_story(Random(1), errands.Setting(facts=facts)) for facts in (3, 50)]
    short, long = (next(episodes(story, model.read(story))) for story in stories)
    alone, together = (first_hop_weights(model, batch) for batch in ([short], [short, long]))
    assert len(together) > 50
    assert together[together > 0] == pytest.approx(alone, abs=1e-6)  # the padding gets exactly nothing


def first_hop_weights(model, batch):
    if model.kind == "memn2n":
        return model.forward(model.batch(batch)).hops[0][1].weights[0, 0]
    return model.forward(model.batch([model.encode(episode) for episode in batch]))[0][0].reading.weights[0]


def test_a_cold_model_picks_one_fact():
    hop = memviz.ask(PRESETS["milk"].en, what_if=WhatIf(temperature=0)).hops[0]
    assert hop.weights.tolist() == [0, 0, 0, 0, 1, 0]


@both
def test_hiding_and_forcing(model):
    story = PRESETS["milk"].en
    hidden = memviz.ask(story, model=model, what_if=WhatIf(hidden=frozenset({3})))
    assert hidden.answer == "kitchen"
    assert hidden.to_dict()["hops"][0]["scores"][3] is None and hidden.hops[0].weights[3] == 0
    assert memviz.ask(story, model=model, what_if=WhatIf(forced={1: 5})).hops[1].weights[5] == 1


def test_an_edited_word_changes_the_answer_but_not_the_model():
    story, model = "Mary took the milk. Who has the milk?", shipped("memn2n")
    edited = memviz.ask(story, what_if=WhatIf(word_vectors={"take": model.word_vector("drop")}))
    assert (edited.answer, memviz.ask(story).answer) == ("nobody", "Mary")


def test_memnn_scores_are_duels_with_the_winner():
    hop = memviz.ask(PRESETS["milk"].en, model="memnn").hops[0]
    assert hop.scores[hop.top] == 0 and (np.delete(hop.scores, hop.top) < 0).all()


@both
@pytest.mark.parametrize("language", ["en", "zh"])
def test_held_out_wording(model, language):
    rng = Random("held out")
    setting = Setting(language, held_out=True, new_words=0.5)
    assert (
        evaluate(
            shipped(model), [simulate(rng, replace(setting, facts=rng.randint(3, 12))) for _ in range(150)]
        ).accuracy
        > 0.92
    )


@both
def test_babi_with_every_name_new(model, babi):
    text = (babi / "en" / "qa2_two-supporting-facts_train.txt").read_text()
    text = re.sub(
        r"\b(Mary|John|Sandra|Daniel|kitchen|garden|office|hallway|b\w+room|milk|apple|football)\b", r"z\1o", text
    )
    score = evaluate(shipped(model), read_babi(text)[:80])
    assert score.accuracy >= 0.99 and score.support_accuracy >= 0.95


def test_the_weights_are_a_few_megabytes():
    assert sum(path.stat().st_size for path in storage.SHIPPED.rglob("*.safetensors")) < 6e6
