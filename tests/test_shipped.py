"""What the shipped models must do."""

import re
from pathlib import Path
from random import Random

import numpy as np
import pytest

import memviz
from memviz import WhatIf
from memviz.models import storage
from memviz.models.answering import answer
from memviz.models.episode import episodes
from memviz.models.registry import SHIPPED, from_bytes, shipped, to_bytes
from memviz.stories import errands
from memviz.stories.answers import same_answer
from memviz.stories.babi import read_babi
from memviz.stories.presets import FAILURES, PRESETS
from memviz.stories.wording import invented_word
from memviz.training.any_words.calibration import held_out_stories
from memviz.training.evaluation import evaluate

both = pytest.mark.parametrize("model", ["memn2n", "memnn"])
BEST = Path(__file__).parent / "training" / "fixtures" / "memn2n-best-v1.safetensors"
FOOTBALL = "John is in the playground. John picked up the football. Where is the football?"


def found(trace):
    return [hop.top + 1 for hop in trace.hops if hop.top is not None]


def in_order(facts, tops):
    remaining = iter(tops)
    return all(fact in remaining for fact in facts)


@both
@pytest.mark.parametrize(
    ("story", "facts", "truth"),
    [(PRESETS["sam"].en, [2], "kitchen"), (FOOTBALL, [2, 1], "playground"), (PRESETS["milk"].en, [5, 4], "office")],
)
def test_the_three_teaching_stories(model, story, facts, truth):
    trace = memviz.ask(story, model=model)
    assert trace.answer == truth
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
def test_new_words_are_named(model):
    story = "Zorblax went to the porch. Zorblax took the Quibbets. Where are the quibbets?"
    assert memviz.ask(story, model=model).unknown_words == ("zorblax", "quibbets")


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
    assert len(trace.facts) == (4 if trace.any_words else 3)
    for hop in trace.hops:
        assert hop.weights.sum() + hop.nothing_weight == pytest.approx(1, abs=1e-5)
        with pytest.raises(ValueError, match="read-only"):
            hop.weights[0] = 1


def named_terms(hop):
    """Each fact's terms summed, without the remainder, which would make any terms add up."""
    return np.array([sum(t.value for t in hop.terms(fact) if t.kind != "rest") for fact in range(len(hop.scores))])


PLAIN = "Mary went to the garden. John took the milk. John went to the office. Where is the milk?"


@pytest.mark.parametrize("model", ["memn2n-paper-1", "memn2n-paper-3", BEST])
def test_words_and_age_add_up_to_the_score(model):
    for hop in memviz.ask(PLAIN, model=model).hops:
        assert named_terms(hop) == pytest.approx(hop.scores, abs=2e-3)


def test_a_lone_keys_terms_add_up_to_its_score():
    for hop in memviz.ask("Mary left. John left. Mary went. Where is Mary?", model="kv").hops:
        assert named_terms(hop) == pytest.approx(hop.scores, abs=2e-3)


def test_a_duel_is_the_difference_between_two_facts_terms():
    for hop in memviz.ask(PLAIN, model="memnn-plain").hops:
        assert named_terms(hop) - named_terms(hop)[hop.top] == pytest.approx(hop.scores, abs=2e-3)


@pytest.mark.parametrize("name", ["memn2n-paper-3", BEST])
def test_weights_do_not_depend_on_the_batch(name):
    model = memviz.load_model(name)
    stories = [errands.errand_story(Random(1), errands.Setting(facts=facts)) for facts in (3, 50)]
    short, long = (next(episodes(model.read(story))) for story in stories)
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
    hop = memviz.ask(PRESETS["milk"].en, model="memnn-plain").hops[0]
    assert hop.scores[hop.top] == 0 and (np.delete(hop.scores, hop.top) < 0).all()


@both
def test_written_stories_that_training_never_saw(model):
    stories = held_out_stories()[::3]
    best = [(answer(shipped(model), story).ranking[0], truth) for story, truth in stories]
    right = np.array([same_answer(said, truth) for (said, _chance), truth in best])
    sure = np.array([chance >= 0.9 for (_said, chance), _truth in best])
    assert len(right) > 150 and right.mean() > {"memn2n": 0.6, "memnn": 0.52}[model]
    assert sure.sum() > 10 and right[sure].mean() > 0.9


@both
def test_babi_with_every_name_new(model, babi):
    text = (babi / "en" / "qa2_two-supporting-facts_train.txt").read_text()
    text = re.sub(
        r"\b(Mary|John|Sandra|Daniel|kitchen|garden|office|hallway|b\w+room|milk|apple|football)\b", r"z\1o", text
    )
    score = evaluate(shipped(model), read_babi(text)[:80])
    assert score.accuracy >= 0.99 and score.support_accuracy >= 0.95


def test_each_model_is_under_five_megabytes():
    assert max(path.stat().st_size for path in storage.SHIPPED.rglob("*.safetensors")) < 5e6


def test_a_copy_of_a_model_that_needed_word_rules_is_refused_with_the_cure():
    header, arrays = storage.unpack(to_bytes(shipped("kv")))
    with pytest.raises(memviz.InputError, match="model's name"):
        from_bytes(storage.pack(header | {"vocabulary": header["vocabulary"] | {"lexicon": True}}, arrays))
