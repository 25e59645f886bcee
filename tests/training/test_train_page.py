import math

import pytest
from harness import app_test, html_of, settle
from playwright.sync_api import expect

from memviz.models.registry import shipped
from memviz.stories.tasks import WORDINGS
from memviz.training import worked
from memviz.training.jobs import Job
from memviz.training.settings import Settings
from memviz.ui.train import runs

PATIENCE = 120_000  # training yields to every other process on the machine


@pytest.fixture
def submitted(monkeypatch):
    """The page's jobs, which stay in the queue."""
    jobs = []
    monkeypatch.setattr(runs.POOL, "submit", lambda *some: jobs.extend(some))
    monkeypatch.setattr(runs, "_examples", {})
    return jobs


def test_train_then_step_through_a_story_then_download_and_upload(visit, tmp_path):
    page = visit("train", view={"train.task": "deduction", "train.size": 500})
    page.locator(".st-key-train button").click()
    expect(page.locator(".st-key-save-model")).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_text("Held out: 100% right")).to_be_visible(timeout=PATIENCE)
    with page.expect_download() as download:
        page.locator(".st-key-save-model button").click()
    download.value.save_as(tmp_path / "mine.safetensors")
    page.get_by_role("button", name="Use it on the other pages").click()
    stage = page.locator(".st-key-stage-hops")
    expect(stage).to_contain_text("fears", timeout=PATIENCE)
    settle(page)
    before = stage.locator("[aria-live]").first.inner_text()
    page.keyboard.press("ArrowRight")
    expect(stage.locator("[aria-live]").first).not_to_have_text(before)

    name = Settings("deduction", size=500).name
    other = visit("hops", model=name)  # another visitor does not get the first one's model
    expect(other.get_by_role("alert")).to_contain_text("no longer has", timeout=PATIENCE)
    other.get_by_role("link", name="Train it again").click()
    expect(other.get_by_role("button", name="Train it again")).to_be_visible(timeout=PATIENCE)
    other.locator(".st-key-train-model-file input").set_input_files(tmp_path / "mine.safetensors")
    expect(other.get_by_text("Yours: mine.safetensors")).to_be_visible(timeout=PATIENCE)


def test_a_lost_model_is_trained_again_from_its_name(submitted):
    settings = Settings("induction", hops=3, seed=7)
    app = app_test("train", model=settings.name)
    app.button(key="retrain").click().run()
    assert submitted[-1].settings == settings
    assert "place 1" in app.get("progress")[0].proto.text


def test_stop_spares_the_shared_example_and_one_visitor_cannot_fill_the_queue(submitted):
    app = app_test("train")
    app.button(key="experiment-labels").click().run()
    app.button(key="experiment-time").click().run()
    assert "Wait for your runs" in html_of(app)
    app.button(key="stop").click().run()
    assert [job.state for job in submitted] == ["waiting", *["stopped"] * 6]
    assert "Stopped." in html_of(app)


def test_settings_from_a_link_are_checked(submitted):
    app = app_test("train", view={"train.size": 10**9, "train.hops": "many", "train.seed": -1, "train.time": False})
    app.button(key="train").click().run()
    assert submitted[-1].settings == Settings(time=False)


@pytest.mark.parametrize("detail", ["losses", "benchmark", "hashing"])
def test_each_detail_shows_its_table_or_chart(submitted, detail):
    app = app_test("train", view={"train.detail": detail})
    assert len(app.dataframe) + len(app.get("plotly_chart")) == 2  # the curves, and the detail


def test_a_finished_run_is_offered_on_the_other_pages_to_its_owner_only():
    settings, mine = Settings(), app_test("hops")
    mine.session_state["runs"] = {settings.name: Job(settings, state="done", model=shipped("memn2n-paper-2"))}
    assert any("Yours" in option for option in mine.run().selectbox[0].options)
    assert not any("Yours" in option for option in app_test("hops").selectbox[0].options)


@pytest.mark.parametrize("language", WORDINGS)
def test_both_losses_fall_with_training(language):
    story, places = worked.example(language)
    before, after = (worked.hinge_terms(story, places, trained) for trained in (False, True))
    assert [term.right for term in before] == [
        *(story.facts[i] for i in story.questions[0].support),
        story.questions[0].answer,
    ]
    assert all(
        old.loss >= 1 - old.lead and old.loss > new.loss and new.lead > 0
        for old, new in zip(before, after, strict=True)
    )
    untrained, trained = (worked.surprise(story, trained) for trained in (False, True))
    assert untrained.loss == pytest.approx(-math.log(untrained.probability), rel=1e-4) and trained.loss < 1
