"""The plain story generator, and the search for a disagreement that uses it."""

import hashlib
import re
from random import Random

import pytest

import memviz
from memviz.models.registry import shipped
from memviz.stories.babi import write_babi
from memviz.stories.errands import MOVING_THINGS, Setting, World, classroom_story, errand_story
from memviz.stories.reader import read_story
from memviz.stories.tasks import TASKS, task_stories
from memviz.stories.wording import LANGUAGES, plain_sentence, wording
from memviz.stories.words import words_and_names
from memviz.training.disagreement import disagreement

EVERY_EVENT = {**MOVING_THINGS, "give": 3, "put": 1, "chatter": 1}
EVERY_ASK = dict.fromkeys(("person", "thing", "person_before", "thing_before", "holder", "is_at", "absent", "other"), 1)


def test_a_thing_follows_its_holder_until_it_is_dropped():
    world = World()
    events = [
        ("move", {"who": "Ann", "place": "hall"}),
        ("take", {"who": "Ann", "thing": "key"}),
        ("move", {"who": "Tom", "place": "hall"}),
        ("give", {"who": "Ann", "thing": "key", "other": "Tom"}),
        ("move", {"who": "Ann", "place": "yard"}),
        ("move", {"who": "Tom", "place": "shed"}),
        ("drop", {"who": "Tom", "thing": "key"}),
        ("move", {"who": "Tom", "place": "park"}),
    ]
    places = []
    for fact, (event, roles) in enumerate(events):
        world.happen(event, roles, fact)
        places.append(world.place("key"))
    assert places == [None, "hall", "hall", "hall", "hall", "shed", "shed", "shed"]
    assert (world.support("key"), world.support("Tom")) == ((6, 5), (7,))


def test_before_is_the_place_of_the_carriers_last_move_but_one():
    rng = Random(0)
    for _ in range(50):
        story = errand_story(rng, Setting(events={**MOVING_THINGS, "give": 3}, asks={"thing_before": 1}))
        (question,) = story.questions
        thing, place = re.fullmatch(r"Where was the (\w+) before the (\w+)\?", question.text).groups()
        handling = [fact for fact in story.facts if f"the {thing}" in fact][-1]
        carrier = re.findall("[A-Z][a-z]+", handling)[-1]
        moves = [fact for fact in story.facts if re.match(rf"{carrier} \w+ to the", fact)]
        assert [move.split()[-1] for move in moves[-2:]] == [f"{question.answer}.", f"{place}."]
        assert [story.facts[fact] for fact in question.support] == [handling, moves[-1], moves[-2]]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_frame_is_cut_into_grammar_and_whole_names(language):
    rng, grammar = Random(1), wording(language).grammar()
    setting = Setting(
        language, 30, 20, events=EVERY_EVENT, asks=EVERY_ASK, styles=("plain", "varied", "loose"), new_names=True
    )
    for _ in range(20):
        for sentence in errand_story(rng, setting).lines():
            names = [word.key for word in words_and_names(sentence, grammar) if word.key not in grammar]
            assert names and {len(name) for name in names} == {3 if language == "zh" else 8}, sentence


def test_a_chinese_name_ends_at_a_comma():
    words = words_and_names("欧阳娜娜去了图书馆，小明在哪里？", {"去", "了", "在", "哪里"})
    assert [word.key for word in words] == ["欧阳娜娜", "去", "了", "图书馆", "小明", "在", "哪里"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_classroom_story_reads_back_as_it_was_written(language):
    for seed in range(30):
        story = classroom_story(Random(seed), language)
        assert len(story.facts) == 6 and story.questions[-1].support
        assert read_story(story.text()).lines() == story.lines()


def test_an_impossible_setting_is_refused():
    with pytest.raises(ValueError, match="never"):
        errand_story(Random(0), Setting(events={"move": 1}, asks={"thing": 1}))


def test_plain_sentences():
    assert plain_sentence("en", "take", who="Ann", thing="{map}") == "Ann picked up the {map}."
    assert plain_sentence("zh", "move", who="小明", place="New York") == "小明去了New York。"


def test_a_seed_keeps_its_training_stories():
    stories = [story for task in TASKS for code in LANGUAGES for story in task_stories(task, code, 50, 0)]
    assert hashlib.sha256("".join(map(write_babi, stories)).encode()).hexdigest()[:12] == "14a4163776c9"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_disagreement_is_real_between_models_that_read_differently(language):
    story = disagreement(shipped("memnn-plain"), shipped("kv"), Random(0), language, seconds=60)
    assert memviz.ask(story.text(), model="memnn-plain").answer != memviz.ask(story.text(), model="kv").answer


def test_the_search_for_a_disagreement_gives_up():
    assert disagreement(shipped("kv"), shipped("kv"), Random(0), "en", seconds=0.05) is None
