import pytest

import memviz
from memviz import WhatIf
from memviz.stories.presets import PRESETS

STORY = "Mary went to the park. John took the milk. Mary went to the shop. Tom ran into the park. Where is John?"


@pytest.mark.parametrize(
    ("policy", "capacity", "slots"),
    [
        ("append", None, ((0,), (1,), (2,), (3,))),
        ("append", 2, ((2,), (3,))),
        ("subject", None, ((2,), (1,), (3,))),
        ("least_relevant", 2, ((0,), (3,))),
        ("blend", 2, ((0, 2, 3), (1,))),
    ],
)
def test_where_each_policy_writes(policy, capacity, slots):
    trace = memviz.ask(STORY, what_if=WhatIf(policy=policy, capacity=capacity))
    assert trace.slots == slots
    kept = {fact for slot in slots for fact in slot}
    assert [score is not None for score in trace.to_dict()["hops"][0]["scores"]] == [fact in kept for fact in range(4)]


@pytest.mark.parametrize("model", ["memn2n", "memnn"])
def test_earlier_questions_protect_the_fact_that_they_used(model):
    ask = lambda policy: memviz.ask(PRESETS["questions"].en, model=model, what_if=WhatIf(policy, capacity=2))  # noqa: E731
    assert (ask("least_used").answer, ask("append").answer) == ("kitchen", "unknown")


@pytest.mark.parametrize("model", ["memn2n", "memnn", "memn2n-paper-2"])
def test_a_blended_slot_shares_its_weight(model):
    hop = memviz.ask(STORY, "Where is Mary?", model, WhatIf("blend", capacity=2, forced={0: 0})).hops[0]
    assert hop.weights == pytest.approx([0.25, 0, 0.25, 0.5])


@pytest.mark.parametrize("settings", [{"capacity": 0}, {"temperature": -1}, {"policy": "newest"}])
def test_an_impossible_what_if_is_refused(settings):
    with pytest.raises(memviz.InputError, match=next(iter(settings))):
        WhatIf(**settings)


@pytest.mark.parametrize("model", ["memn2n", "memn2n-paper-2", "kv"])
@pytest.mark.parametrize(
    "story",
    [
        "The cat went to the park. The dog went to the park. A cat went to the shop. Where is the cat?",
        "小猫去了公园。小狗去了公园。小猫去了商店。小猫在哪里？",
    ],
)
def test_a_subject_is_the_first_word_but_an_article_or_the_first_two_characters(model, story):
    assert memviz.ask(story, model=model, what_if=WhatIf(policy="subject")).slots == ((2,), (1,))
