"""What becomes of a visitor's runs and models on the Train page. The pool is replaced, so that a test ends each run."""

import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from harness import app_test, html_of

from memviz.models.registry import from_bytes
from memviz.stories.story import Question, Story
from memviz.training import jobs, worker
from memviz.training.jobs import GRACE, Job, Pool, Snapshot
from memviz.training.settings import EXPERIMENTS, UPLOAD, Settings
from memviz.ui.train import details, runs

MODEL_FILE = (Path(__file__).parent / "fixtures" / "memn2n-paper-v1.safetensors").read_bytes()
STORY = Story(("Mary went to the park.",), (Question("Where is Mary?", 1, "park", (0,)),))
A, B = (f"1 Mary went to the {place}.\n2 Where is Mary?\t{place}\n".encode() for place in ("park", "office"))


@pytest.fixture(autouse=True)
def submitted(monkeypatch):
    queue = []
    monkeypatch.setattr(runs.POOL, "submit", lambda *some: queue.extend(some))
    monkeypatch.setattr(runs, "_examples", {})
    return queue


def finish(queue):
    for job in queue:
        if job.active:
            job.story, job.trained_on, job.model = STORY, job.settings.size, from_bytes(MODEL_FILE)
            job.epochs = [Snapshot(number, 1, 1.0, 0.5, [[1.0, 0.0]], "park") for number in (0, 1)]
            job.state, job.earlier = "done", None


def train_on(app, *files):
    app.file_uploader(key=runs.FILES).set_value([("train.txt", data, "text/plain") for data in files]).run()
    app.button(key="train").click().run()


def use(app):
    app.button(key="use-model").click().run()
    assert not app.exception
    return app.session_state["document"]


def lines(app):
    """The first chart's named lines, each with its x values."""
    traces = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    return {trace["name"]: trace["x"] for trace in traces}


def test_runs_on_different_files_stay_apart(submitted):
    app = app_test("train", view={"train.task": UPLOAD})
    for data in (A, B):
        train_on(app, data)
        finish(submitted)
    first, second = submitted[-2:]
    assert [app.session_state["runs"][job.settings.name] for job in (first, second)] == [first, second]
    assert len({title for title in app.run().selectbox(key="train.run-en").options if "train.txt" in title}) == 2
    assert len(json.loads(app.get("plotly_chart")[0].proto.spec)["data"]) == 2  # one run's loss and accuracy


def test_a_run_on_an_upload_is_the_last_to_make_room(submitted, monkeypatch):
    monkeypatch.setattr(runs, "MAX_RUNS", 3)
    app = app_test("train", view={"train.task": UPLOAD})
    train_on(app, A)
    mine = submitted[-1]
    for name in ("time", "order"):
        finish(submitted)
        app.run().button(key=f"experiment-{name}").click().run()
    assert list(app.session_state["runs"].values()) == [mine, *submitted[-2:]]


def test_two_uploads_of_one_name_are_both_used(submitted):
    train_on(app_test("train", view={"train.task": UPLOAD}), A, B)
    lessons, _story = worker.material(submitted[-1].settings, submitted[-1].files)
    assert lessons.vocabulary.answers == ("office", "park")


def test_a_model_stays_until_its_replacement_is_finished(submitted):
    app = app_test("train", view={"train.seed": 1})
    app.button(key="train").click().run()
    finish(submitted)
    first = submitted[-1]
    for key in ("train", "train", "stop"):
        app.run().button(key=key).click().run()
        assert app.session_state["runs"][first.settings.name].finished is first
    assert "Stopped. The model from the earlier run is kept." in html_of(app)
    assert use(app).model == first.settings.name and "no longer has" not in html_of(app)


def test_using_a_model_keeps_the_users_story(submitted):
    mine = "Priya took the violin. Where is the violin?"
    app = app_test("train", story=mine)
    finish(submitted)
    document = use(app.run())
    assert (document.model, document.story) == (Settings().name, mine)
    assert STORY.facts[0] in document.example.text


def test_an_opened_model_file_is_the_one_that_is_used(submitted):
    app = app_test("train")
    finish(submitted)
    app.run().file_uploader(key=details.MODEL_FILE).set_value(("mine", MODEL_FILE, "application/octet-stream")).run()
    assert use(app).model.startswith("uploaded:")


def test_a_refused_model_file_is_explained_beside_its_uploader():
    app = app_test("train")
    app.file_uploader(key=details.MODEL_FILE).set_value(("notes.txt", A, "text/plain")).run()
    assert "notes.txt: This is not a memviz model file" in app.main.get("html")[-2].proto.body


def test_each_experiment_charts_its_own_runs(submitted):
    app = app_test("train")
    for name in (*EXPERIMENTS, "hops"):
        app.button(key=f"experiment-{name}").click().run()
        finish(submitted)
        drawn = lines(app.run())
        assert list(drawn.values()) == [[100, 500, 2000] if name == "labels" else [0, 1]] * 2


def test_a_line_by_size_joins_only_runs_that_differ_in_size(submitted):
    app, others = app_test("train", view={"train.chart": "size", "train.run": Settings().name}), []
    for change in ({"size": 100}, {"hops": 1}, {"seed": 1}, {"language": "zh"}, {"kind": "memnn", "time": False}):
        others.append(job := Job(replace(Settings(), **change)))
        app.session_state["runs"][job.settings.name] = job
    finish(submitted + others)
    assert list(lines(app.run()).values()) == [[100, 2000], []]
    app.button(key="train").click().run()
    assert app.session_state["document"].view["train.chart"] == "curves"


def test_a_score_on_the_training_questions_is_not_called_held_out(submitted):
    app = app_test("train", view={"train.task": UPLOAD})
    train_on(app, A)
    Pool(size=1)._run(job := submitted[-1])
    job.state = "done"
    page = html_of(app.run())
    assert "On its training questions: 100% right" in page and "Held out" not in page and "✓" not in page
    assert "held out" not in app.get("plotly_chart")[0].proto.spec
    assert list(app.dataframe[0].value.iloc[-1])[1:3] == ["1", "none held out"]


def test_a_run_outlives_a_short_disconnect_but_not_a_long_one(monkeypatch):
    world = SimpleNamespace(now=1.0, connected=True)
    server = SimpleNamespace(is_active_session=lambda session: world.connected)
    monkeypatch.setattr(jobs, "time", SimpleNamespace(monotonic=lambda: world.now))
    monkeypatch.setattr(runs, "runtime", SimpleNamespace(exists=lambda: True, get_instance=lambda: server))
    monkeypatch.setattr(runs, "get_script_run_ctx", lambda: SimpleNamespace(session_id="visitor"))
    wanted = runs._still_here()

    def after(seconds, connected):
        world.now, world.connected = world.now + seconds, connected
        return wanted()

    assert after(10 * GRACE, False) and after(3, False)  # a long wait in the queue, and then the connection drops
    assert after(1, True) and after(GRACE, False) and after(GRACE - 1, False)
    assert not after(2, False)


def test_the_paper_recipes_departure_is_named_with_its_figure():
    app = app_test("train", view={"train.detail": "benchmark", "train.benchmark": "MemNN"})
    names = [trace["name"] for trace in json.loads(app.get("plotly_chart")[1].proto.spec)["data"]]
    assert len(names) == 4 and all("latest-fact block" in name for name in names if "paper recipe" in name)


@pytest.mark.parametrize("name", [Settings(UPLOAD).with_data(["a file"]).name, "uploaded:0123456789"])
def test_a_reload_explains_a_model_from_files_without_its_code_name(name):
    page = html_of(app_test("story", model=name))
    assert "Upload them again" in page and name not in page
