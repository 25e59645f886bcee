"""The two main models are the lecture's arithmetic, on vectors that can be read."""

import numpy as np
import pytest
from harness import app_test
from hypothesis import given
from hypothesis import strategies as st

import memviz
from memviz import WhatIf
from memviz.models.any_words.encoder import encode, encode_in_parts
from memviz.models.any_words.hops import WIDTH
from memviz.models.any_words.model import _words_in
from memviz.models.any_words.words import as_text
from memviz.models.hop import softmax
from memviz.models.registry import from_bytes, shipped, to_bytes
from memviz.stories.answers import same_answer
from memviz.stories.babi import read_babi
from memviz.stories.presets import PRESETS
from memviz.stories.tokens import spelled, tokens
from memviz.training.evaluation import evaluate

both = pytest.mark.parametrize("model", ["memn2n", "memnn"])
FOOTBALL, MILK = PRESETS["football"].en, PRESETS["milk"].en


@both
@pytest.mark.parametrize("what_if", [WhatIf(), WhatIf(time=False), WhatIf(hidden=frozenset({1}))], ids=str)
@pytest.mark.parametrize("story", [MILK, PRESETS["film"].zh])
def test_a_hop_is_the_lectures(model, story, what_if):
    trace, H = memviz.ask(story, model=model, what_if=what_if), shipped(model).parameters["hop.H"]
    for hop, following in zip(trace.hops, [*trace.hops[1:], None], strict=True):
        held = np.isfinite(hop.scores)
        scores = np.append((hop.keys @ hop.query + hop.time)[held], hop.nothing_score)
        weights = np.eye(len(scores))[scores.argmax()] if trace.hard else softmax(scores)
        assert hop.scores[held] == pytest.approx(scores[:-1], abs=1e-3)
        assert [*hop.weights[held], hop.nothing_weight] == pytest.approx(weights, abs=1e-4)
        assert hop.readout == pytest.approx(hop.weights @ hop.values, abs=1e-4)
        assert hop.next_query == pytest.approx((hop.query.reshape(-1, WIDTH) @ H).ravel() + hop.readout, abs=1e-4)
        assert following is None or np.array_equal(following.query, hop.next_query)


def test_blended_notes_share_their_slots_vectors():
    for hop in memviz.ask(MILK, what_if=WhatIf("blend", 3)).hops:
        assert hop.scores == pytest.approx(hop.keys @ hop.query + hop.time, abs=1e-3)
        assert hop.readout == pytest.approx(hop.weights @ hop.values, abs=1e-4)


def largest_word(hop):
    sizes = np.linalg.norm(hop.query.reshape(-1, WIDTH), axis=1)
    return max(zip(sizes[1:], hop.columns[WIDTH::WIDTH], strict=True))[1]


@both
def test_the_query_holds_the_football_and_then_john(model):
    first, second = memviz.ask(FOOTBALL, model=model).hops[:2]
    assert (largest_word(first), largest_word(second)) == ("football", "John")
    assert (first.sought, second.sought) == ("football", "John")


@both
def test_a_score_is_its_words_and_its_time_terms(model):
    for hop in memviz.ask(MILK, model=model).hops:
        named = [sum(term.value for term in hop.terms(fact) if term.kind != "rest") for fact in range(6)]
        assert named == pytest.approx(hop.scores, abs=2e-3)


def stored(hop, fact):
    pairs = zip(hop.columns, hop.keys[fact].round(3), hop.values[fact].round(3), strict=True)
    return sorted((word, key, value) for word, key, value in pairs if key or value)


def test_a_fact_is_stored_alike_whatever_is_asked_and_whatever_stands_beside_it():
    fact = "John picked up the football."
    alone = memviz.ask(fact, "Who has the football?").hops[0]
    among = memviz.ask(f"Zoe ran to the pier. {fact}", "Is Zoe at the pier?").hops[0]
    assert [word for word, *_ in stored(alone, 0)] == [word for word, *_ in stored(among, 1)]
    assert np.allclose([row[1:] for row in stored(alone, 0)], [row[1:] for row in stored(among, 1)], atol=2e-3)


@both
def test_the_answer_comes_from_the_notes_that_were_read(model):
    story = "Tom went to the park. Ann went to the shop. Where is Tom?"
    only_ann = memviz.ask(story, model=model, what_if=WhatIf(forced={0: 1, 1: 1, 2: 1}))
    assert memviz.ask(story, model=model).answer == "park"
    assert not any("park" in word for word, _chance in only_ann.ranking)


@both
def test_without_the_needed_note_it_does_not_know(model):
    assert memviz.ask(FOOTBALL, model=model, what_if=WhatIf(hidden=frozenset({0}))).answer == "unknown"


@both
def test_with_every_note_hidden_it_does_not_know(model):
    trace = memviz.ask(FOOTBALL, model=model, what_if=WhatIf(hidden=frozenset(range(5))))
    assert (trace.answer, trace.hops[0].nothing_weight, trace.hops[0].keys.any()) == ("unknown", 1, False)


@both
def test_answers_are_probabilities(model):
    chances = [chance for _word, chance in memviz.ask(MILK, model=model).ranking]
    assert chances == sorted(chances, reverse=True) and 0.99 < sum(chances) <= 1 + 1e-9


def test_memnn_stops_at_nothing():
    hops = memviz.ask("Tom went to the park. Ann went to the shop. Where is Tom?", model="memnn").hops
    assert [hop.top for hop in hops] == [0, None]


def test_two_copies_of_a_note_tie_without_time_and_the_first_is_picked():
    story = "Tom went to the park. Tom went to the park. Where is Tom?"
    hop = memviz.ask(story, model="memnn", what_if=WhatIf(time=False)).hops[0]
    assert hop.scores[0] == pytest.approx(hop.scores[1]) and hop.weights.tolist() == [1, 0]


def notes(story):
    """Each note, and the names that the segmenter wrote into it."""
    trace = memviz.ask(story)
    implied = ["".join(word.text for word in note if word.implied) for note in trace.parsed.facts]
    return list(zip(trace.facts, implied, strict=True))


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        (
            "Ravi took the kite and went to the pier. Where is the kite?",
            [("Ravi took the kite", ""), ("and went to the pier.", "Ravi")],
        ),
        ("Ann and Tom went home. Who went home?", [("Ann and Tom went home.", "")]),
        (
            "Lucy went to the park. She took a ball. Where is the ball?",
            [("Lucy went to the park.", ""), ("She took a ball.", "Lucy")],
        ),
        ("李雷去了公园，韩梅梅去了厨房，李雷在哪里？", [("李雷去了公园，", ""), ("韩梅梅去了厨房", "")]),
        ("小红拿起了吉他，去了上海。吉他在哪里？", [("小红拿起了吉他，", ""), ("去了上海。", "小红")]),
        (
            "tom went to the park ann went to the shop where is tom",
            [("tom went to the park", ""), ("ann went to the shop", "")],
        ),
    ],
)
def test_the_segmenter_cuts_notes_and_names_who_is_meant(story, expected):
    assert notes(story) == expected


WORDS = ["Mia", "she", "went", "to", "the", "and", "it", ",", "小明", "去了", "他", "，", "'s", "3.5", "é", "😀", "<b>"]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=30))
def test_no_word_is_deleted(words):
    fact = f"Tom saw {' '.join(words)}."
    trace = memviz.ask(fact, "Where is Tom?")
    assert "".join([*trace.facts, trace.question]).replace(" ", "") == f"{fact}Where is Tom?".replace(" ", "")


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Mia's wolves wrote at 3:30.", ["mia", "'s", "wolf", "write", "at", "3:30", "."]),
        ("小明有iPad。", ["小", "明", "有", "ipad", "。"]),
        ("राम रसोई में गया।", ["राम", "रसोई", "में", "गया", "।"]),
        ("Маша пошла в сад", ["маша", "пошла", "в", "сад"]),
    ],
)
def test_words_and_their_stems(text, keys):
    assert [word.key for word in tokens(text)] == keys
    assert spelled(tokens(text)) == text


def test_a_long_story_is_encoded_in_parts_to_the_same_vectors():
    model = shipped("memn2n")
    words = as_text([tokens(f"Tom went to room {number}.") for number in range(400)], model.vocabulary.index).words
    assert np.allclose(encode_in_parts(model.parameters, words), encode(model.parameters, words, 400), atol=1e-4)


def test_punctuation_does_not_count_towards_the_word_limit():
    assert _words_in(tokens("Tom, Ann and 小明 left.")) == 5


@both
def test_a_saved_copy_gives_the_same_weights(model):
    copy = memviz.ask(MILK, model=from_bytes(to_bytes(shipped(model))))
    assert copy.to_dict()["hops"] == memviz.ask(MILK, model=model).to_dict()["hops"]


@pytest.mark.parametrize(
    ("fact", "question"),
    [
        ("Ann went to the shop.", "Who took the key and went to the park?"),
        ("Ann went to the shop.", "Did Ann take the key and go to the park?"),
        ("小红去了花园。", "如果小红去了厨房，她在哪里？"),
    ],
)
def test_no_part_of_a_question_becomes_a_fact(fact, question):
    for trace in (memviz.ask(f"{fact} {question}"), memviz.ask(fact, question)):
        assert (trace.facts, trace.question) == ((fact,), question)


def test_a_label_is_met_by_any_note_of_its_sentence():
    stories = read_babi("1 Mary went to the garden and took the milk.\n2 Where is Mary?\tgarden\t1\n")
    assert evaluate(shipped("memn2n"), stories) == (1, 1, 1)


def test_a_word_is_edited_and_named_as_typed():
    what_if = WhatIf(word_vectors={"library": shipped("memn2n").word_vector("kitchens")})
    trace = memviz.ask('Tom went to the "library". Where is Tom?', what_if=what_if)
    assert (trace.changes.edited_words, trace.unknown_words) == (("library",), ())


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("two", "2", True),
        ("none", "0", True),
        ("两", "2", True),
        ("wolves", "wolf", True),
        ("two", "3", False),
        ("Williams", "William", False),
        ("ann", "anne", False),
    ],
)
def test_counts_and_plurals_are_the_same_answer_but_names_are_not(one, other, same):
    assert same_answer(one, other) == same


def test_hidden_rows_do_not_pass_to_a_model_with_other_rows():
    story = "Mary took the milk and went to the garden. Tom went to the kitchen. Where is the milk?"
    for text, kept in ((story, ()), (MILK, (1,))):
        app = app_test("hops", story=text, hidden=(1,))
        app.selectbox[0].set_value("memn2n-paper-2").run()
        assert app.session_state.document.hidden == kept
