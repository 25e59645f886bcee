import json

import numpy as np
import pytest

import memviz
from memviz.cli import main
from memviz.models.hashing import HashedMemory, cluster_buckets, word_buckets
from memviz.models.memn2n import MemN2N, MemN2NConfig
from memviz.models.memnn import MemNNConfig
from memviz.models.registry import to_bytes
from memviz.stories.babi import write_babi
from memviz.stories.story import Question, Story
from memviz.stories.tasks import TASKS, WORDINGS, task_stories
from memviz.stories.words import plain_words
from memviz.training import end_to_end, supervised
from memviz.training.course import course, read_task, recent
from memviz.training.evaluation import evaluate
from memviz.training.recipes import RECIPES, paper_config, train


def task_file(folder, task="one-hop", language="en", count=300, seed=0):
    path = folder / f"{task}-{language}-{seed}.txt"
    path.write_text("".join(map(write_babi, task_stories(task, language, count, seed))), "utf-8")
    return str(path)


@pytest.mark.parametrize(("kind", "recipe"), RECIPES)
def test_the_same_seed_gives_the_same_model(tmp_path, kind, recipe):
    file = task_file(tmp_path, "word-order", count=8)
    first, again, other = (to_bytes(memviz.train(file, kind, recipe, 1, seed)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(("kind", "recipe"), RECIPES)
def test_each_recipe_learns_unspaced_chinese_from_the_command_line(tmp_path, capsys, kind, recipe):
    lessons, tests = (task_file(tmp_path, "one-hop", "zh", 250 if recipe == "paper" else 120, seed) for seed in (0, 1))
    out = str(tmp_path / "model")
    assert main(["train", lessons, "--model", kind, "--recipe", recipe, "--restarts", "1", "--out", out]) == 0
    assert "100%" in capsys.readouterr().err  # the progress bar
    assert main(["eval", tests, "--model", out, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["accuracy"] > 0.8


def test_several_files_train_one_model(tmp_path):
    model = memviz.train([task_file(tmp_path, task, count=200) for task in ("one-hop", "word-order")], "memnn")
    memviz.save_model(model, tmp_path / "joint")
    for task in ("one-hop", "word-order"):
        assert evaluate(memviz.load_model(tmp_path / "joint"), task_stories(task, "en", 50, 9)).accuracy > 0.9


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("Mary left.", [], "Line 1"),
        ("1 Mary left.\n", [], "no bAbI question"),
        ("1 Mary left.\n2 Who left?\tMary\n", ["--model", "memnn"], "supporting facts"),
        ("1 Mary left.\n2 Who left?\tMary\n", ["--restarts", "0"], "restarts"),
        ("1 Mary left.\n2 Who left?\tMary\n", ["--seed", "-1"], "seed"),
        ("1 Mary left.\n2 Who left?\tMary\n", ["--out", "no/such/folder"], "cannot write"),
    ],
)
def test_bad_input_is_one_line(tmp_path, capsys, text, options, cause):
    (tmp_path / "in").write_text(text)
    assert main(["train", str(tmp_path / "in"), "--model", "memn2n", "--out", str(tmp_path / "out"), *options]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and not (tmp_path / "out").exists()


@pytest.mark.parametrize(("kind", "recipe"), RECIPES)
@pytest.mark.parametrize("text", ["1 Who left?\tMary\n", "1 ...\n2 ?\tMary\t1\n"], ids=["no facts", "no words"])
def test_a_bare_file_trains_or_is_refused(tmp_path, kind, recipe, text):
    (tmp_path / "in").write_text(text)
    try:
        model = memviz.train(tmp_path / "in", kind, recipe, 1)
    except memviz.InputError as error:
        assert "supporting facts" in str(error)
    else:
        assert evaluate(model, read_task(str(tmp_path / "in"))).accuracy == 1


def test_divergence_is_reported():
    lessons = course([task_stories("one-hop", "en", 64, 0)])
    with pytest.raises(memviz.InputError, match="diverged"):
        list(end_to_end.fit(lessons, paper_config(lessons), end_to_end.Schedule(rate=1e12), 1, 0))


@pytest.mark.parametrize("place", range(3))
def test_the_best_restart_is_kept(monkeypatch, place):
    """Side by side, one restart starts from trained weights, one diverges, and one has a single epoch to learn in."""
    lessons = course([task_stories("one-hop", "en", 200, 0)])
    config = paper_config(lessons)
    *_, last = end_to_end.fit(lessons, config, end_to_end.Schedule(80, 0), 1, 0)
    good, three = last.model(), MemN2N.untrained(config, lessons.vocabulary, np.random.default_rng(0), 3)
    for name, value in three.parameters.items():
        value[place], value[place - 1] = good.parameters[name][0], np.nan
    monkeypatch.setattr(MemN2N, "untrained", lambda *_: three)
    *_, last = end_to_end.fit(lessons, config, end_to_end.Schedule(1, 0), 3, 0)
    assert np.array_equal(last.model().parameters["E"][0], three.parameters["E"][place])


@pytest.mark.parametrize("place", range(3))
def test_the_best_of_restarts_in_turn_is_kept(monkeypatch, place):
    lessons, fit, models = course([task_stories("two-hop", "en", 200, 0)]), supervised.fit, []

    def one_learns(course, config, schedule, seed):
        """Its last epoch stands for a whole restart. The others stay untrained."""
        epochs = fit(course, config, supervised.Schedule(epochs=4), seed)
        epoch = list(epochs)[-1] if seed == place else next(epochs)
        models.append(epoch.model())
        yield epoch

    monkeypatch.setattr(supervised, "fit", one_learns)
    assert train(lessons, "memnn", "paper", restarts=3) is models[place]
    assert len(models) == 3


@pytest.mark.parametrize(("count", "said"), [(9, "on 9 training questions"), (10, "on 1 validation questions")])
def test_a_training_score_is_not_called_validation(tmp_path, capsys, count, said):
    assert main(["train", task_file(tmp_path, count=count), "--model", "memnn", "--out", str(tmp_path / "out")]) == 0
    assert said in capsys.readouterr().out


def test_facts_beyond_the_capacity_are_forgotten():
    vocabulary = course([task_stories("one-hop", "en", 50, 0)]).vocabulary
    model = MemN2N.untrained(MemN2NConfig(capacity=2), vocabulary, np.random.default_rng(0))
    short = "Joe went to the park. Mary went to the office. Where is Joe?"
    for what_if in (memviz.WhatIf(), memviz.WhatIf(forced={0: 0})):
        trace = memviz.ask(f"Anna is in the garden. {short}", model=model, what_if=what_if)
        assert trace.to_dict()["hops"][0]["scores"][0] is None and trace.hops[0].terms(0) == []
        assert trace.hops[2].weights[1:] == pytest.approx(memviz.ask(short, model=model).hops[2].weights)


def test_a_long_lesson_keeps_its_supporting_facts():
    facts = tuple(f"fact {number}" for number in range(80))
    story = Story(facts, (Question("which?", 80, "a", (70,)), Question("which?", 80, "b", (75, 10))))
    near, far = recent(course([[story]]).lessons)
    assert (near.slots, far.slots) == (50, 70)
    assert [far.entries[slot].fact for slot in far.support] == [75, 10]


@pytest.mark.parametrize("language", WORDINGS)
@pytest.mark.parametrize("task", TASKS)
def test_a_tasks_last_supporting_fact_names_its_answer(task, language):
    hops = {"one-hop": 1, "two-hop": 2, "deduction": 2, "induction": 3, "word-order": 1}[task]
    for story in task_stories(task, language, 50, 0):
        (question,) = story.questions
        assert len(set(question.support)) == hops and question.answer in story.facts[question.support[-1]]


def test_cluster_hashing_finds_a_synonym_that_word_hashing_misses():
    facts = tuple(f"name{number} here" for number in range(12))
    asked = [Question(f"{word}{number}?", 12, "yes", (number,)) for number in range(12) for word in ("name", "alias")]
    lessons = course([[Story(facts, tuple(asked * 4))]])
    *_, last = supervised.fit(lessons, MemNNConfig(hops=1, dim=32, time=False), supervised.Schedule(), 0)
    model, clauses = last.model(), [plain_words(fact, ()) for fact in facts]
    name, alias = plain_words("name3", ()), plain_words("alias3", ())
    assert HashedMemory(model, clauses).find(alias) == (3, 12)
    by_word = HashedMemory(model, clauses, word_buckets(model))
    assert (by_word.find(name), by_word.find(alias)) == ((3, 1), (None, 0))
    found = HashedMemory(model, clauses, cluster_buckets(model, 6, np.random.default_rng(0))).find(alias)
    assert found.fact == 3 and found.scored < 12
