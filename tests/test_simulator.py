"""The simulator's wording is sound, and its labels are right."""

import re
from itertools import islice
from random import Random

import numpy as np
import pytest

from memviz.models.any_words.response import FIXED_ANSWERS
from memviz.simulator import mixture
from memviz.simulator.tale import REFERENCE, Tale
from memviz.simulator.teller import PEOPLE, Teller
from memviz.simulator.tracking import tracking_tale
from memviz.simulator.wording import pick_alternatives, read_written_story, wording
from memviz.simulator.world import Stay, World
from memviz.simulator.written import written_tale
from memviz.stories.wording import LANGUAGES
from memviz.training.any_words.examples import NOTHING, example, marked_up, tales

each_language = pytest.mark.parametrize("language", LANGUAGES)
SLOTS = {
    "ask_a": "b",
    "name_a": "b",
    "ask_b": "a",
    "name_b": "a",
    **dict.fromkeys(("say", "check", "deny", "change"), "ab"),
}


@each_language
def test_every_relation_names_known_kinds_and_the_right_slots(language):
    rng, words = Random(0), wording(language)
    assert len(words.relations) >= 200
    for relation in words.relations:
        assert set(relation.kinds.values()) <= {*words.kinds, *PEOPLE, "other"}, relation
        for meaning in relation.frames.keys() - {"end"}:
            for frame in relation.frames[meaning]:
                slots = set(re.findall(r"\{(.*?)\}", pick_alternatives(rng, frame)))
                assert slots == set(SLOTS[meaning]), frame


@each_language
def test_every_written_answer_stands_in_a_supporting_note(language):
    for tale in (tale for story in wording(language).stories for tale in story.tales):
        assert len(tale.support) <= 3 and all(0 <= note < len(tale.notes) for note in tale.support), tale
        if tale.answer.startswith("<"):
            assert tale.answer[1:-1] in FIXED_ANSWERS, tale
        else:
            wordings = (pick_alternatives(Random(seed), tale.notes[i]) for seed in range(8) for i in tale.support)
            assert any(tale.answer.lower() in note.lower() for note in wordings), tale


@each_language
@pytest.mark.parametrize("kind", mixture.KINDS)
def test_every_kind_of_tale_can_be_learned_from(language, kind):
    rng = Random(0)
    made = [mixture.make_tale(rng, wording(language), kind) for _ in range(40)]
    assert not any(set(REFERENCE.sub("", " ".join([*tale.notes, tale.question]))) & set("{}()[]|") for tale in made)
    assert sum(example(tale, {}) is not None for tale in made) >= 38


def test_a_seed_gives_the_same_tales():
    assert list(islice(tales(5), 50)) == list(islice(tales(5), 50)) != list(islice(tales(6), 50))


def test_a_thing_follows_its_holder_until_it_is_put_down():
    world = World()
    world.move("Joe", Stay(("kitchen",), (0,)))
    world.hand("milk", "Joe", 1)
    world.move("Joe", Stay(("office",), (2,)))
    assert world.now("milk") == Stay(("office",), (1, 2))
    world.hand("milk", "", 3)
    world.move("Joe", Stay(("bathroom",), (4,)))
    assert (world.now("milk").place, world.carried_by("Joe")) == ("office", [])


def test_where_a_walker_is_agrees_with_the_last_note_about_them():
    rng, checked = Random(1), 0
    for _ in range(300):
        tale = tracking_tale(Teller(rng, wording("en"), plain=True), 12, "walking")
        asked = tale and re.fullmatch(r"where is (\w+)\?", tale.question)
        if asked and (about := [note for note in tale.notes if re.search(rf"\b{asked[1]}\b", note)]):
            assert about[-1][:-1].endswith(f" {tale.answer}"), tale
            checked += 1
    assert checked > 50


STORY = """Nadia lent her[Nadia] camera to Tom. | He[Tom] (carried/took) it[camera] home | [Tom] and lost it[camera].
@ woman: Nadia; man: Tom; thing: camera
? Who lost the camera? = Tom = 3"""


def test_a_slot_is_swapped_everywhere():
    tale = written_tale(Teller(Random(0), wording("en")), read_written_story(STORY), swapped_share=1)
    assert not re.search("Nadia|Tom|camera", " ".join([*tale.notes, tale.question, tale.answer]))
    assert tale.notes[0].endswith(f" to {tale.answer}.") and tale.notes[2].startswith(f"[{tale.answer}]")


def test_a_pronoun_points_to_where_its_name_was_last_spelt_out():
    notes, references = marked_up(Tale(("Ann saw Tom.", "He[Tom] ran", "[Tom] and hid."), "Who hid?", "Tom", (2,)))
    assert [(note, word, notes[source][name][0].text) for note, word, _kind, source, name in references] == [
        (1, 0, "Tom"),
        (2, 0, "Tom"),
    ]


def test_the_note_that_names_a_pronoun_is_needed_too():
    made = example(Tale(("Tom sat.", "Ann ran.", "She[Ann] hid."), "Who hid?", "Ann", (2,)), {})
    assert made.support.tolist() == [2, 1, NOTHING]
    assert made.words.sentence[np.flatnonzero(made.starts)].tolist() == [1, 2]


@each_language
def test_held_out_stories_are_never_trained_on(language, monkeypatch):
    used = []
    monkeypatch.setattr(mixture, "written_tale", lambda _teller, story, _share: used.append(story) or story.tales[0])
    rng = Random(0)
    for _ in range(500):
        mixture.make_tale(rng, wording(language), "written")
    assert any(story.held_out for story in wording(language).stories)
    assert len(used) == 500 and not any(story.held_out for story in used)
