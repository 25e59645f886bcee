import json
import tracemalloc
from pathlib import Path

import pytest

import memviz
from memviz.cli import main
from memviz.stories.answers import same_answer
from memviz.stories.story import Question, Story
from memviz.training.evaluation import evaluate

MODEL = str(Path(__file__).parent / "fixtures" / "memn2n-best-v1.safetensors")
FACTS = "1 Mary went to the kitchen.\n2 John went to the park.\n"


@pytest.fixture
def run_eval(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "qa.txt").write_text(text)
        assert main(["eval", str(tmp_path / "qa.txt"), "--model", MODEL, *options]) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("kitchen", "The Kitchen."),
        ("厨房", "厨房。"),
        ("the  White House !", "white house"),
        ("under the bed", "under a bed"),
        ("apple,milk", "An apple, the milk."),
        ("苹果、牛奶", "苹果，牛奶"),
        ("n,e", "N, E."),
    ],
)
def test_answers_that_are_the_same(one, other):
    assert same_answer(one, other) and same_answer(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("york", "New York"),
        ("room A", "room"),
        ("a", "the"),
        ("anna smith", "smith"),
        ("apple", "apple,milk"),
        ("apple", "apple,apple"),
        ("-5", "5"),
        ("?", ""),
        ("n,e", "e,n"),
        ("apple,milk", "milk,apple"),
    ],
)
def test_answers_that_differ(one, other):
    assert not same_answer(one, other) and not same_answer(other, one)


def test_eval_takes_an_answer_however_it_is_written(run_eval):
    labels = ("the kitchen", "kitchen.", "Kitchen", "the park")
    asked = "".join(f"{number} Where is Mary?\t{label}\n" for number, label in enumerate(labels, 3))
    assert json.loads(run_eval(FACTS + asked, "--json"))["accuracy"] == 0.75


def test_support_is_scored_only_where_it_is_labelled(run_eval):
    unlabelled = FACTS + "3 Where is Mary?\tkitchen\n"
    assert json.loads(run_eval(unlabelled, "--json"))["support_accuracy"] is None
    assert run_eval(unlabelled).endswith(": 100.0% right, 1 questions\n")
    no_hop_finds_four = "4 Joe left.\n5 Anna left.\n6 Where is Mary?\tkitchen\t1 2 4 5\n"
    assert json.loads(run_eval(unlabelled + no_hop_finds_four, "--json"))["support_accuracy"] == 0


def test_more_questions_on_a_long_story_need_no_more_memory():
    model, facts = memviz.load_model(MODEL), ("Mary went to the kitchen.",) * 3000

    def peak(questions):
        tracemalloc.start()
        result = evaluate(model, [Story(facts, (Question("Where is Mary?", 3000, "kitchen"),) * questions)])
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert result.questions == questions
        return most

    assert peak(12) < min(1.5 * peak(4), 200e6)
