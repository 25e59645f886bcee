"""Nothing but the user's own edit replaces their work."""

from random import Random

import pytest
from harness import app_test, html_of

from memviz.document import on_show
from memviz.document.codec import to_json
from memviz.document.history import MAX_STEPS, STORY, History, Part
from memviz.document.schema import BLANK, Document
from memviz.document.vectors import EXAMPLES
from memviz.stories.presets import PRESETS

MINE = "Mia went to the porch.\nTom went to the shed.\nWhere is Mia?"
BABI = "1 Mary went to the park.\n2 Where is Mary?\tpark\t1\n3 Tom went to the shop.\n4 Where is Tom?\tshop\t3\n"


def document(app):
    return app.session_state.document


def go(app, page):
    return app.switch_page(f"pages/{page}.py").run()


def press(app, key):
    assert not app.button(key).click().run().exception
    return app


def can_press(app, key):
    return any(button.key == key and not button.disabled for button in app.button)


def upload(app, content, name="story.txt"):
    return app.file_uploader("story-file").set_value((name, content.encode(), "text/plain")).run()


def sam(x):
    return {"sam": EXAMPLES["sam"].replace(query=EXAMPLES["sam"].query.replace(vector=(x, 0, 0)))}


def test_undo_on_vectors_leaves_the_story_alone():
    app = app_test("story")
    app.text_area[0].set_value(MINE).run()
    press(go(app, "vectors"), "add-memory")
    press(app, "undo")
    assert (document(app).vectors, document(app).story) == ({}, MINE)
    assert not can_press(app, "undo")
    assert len(press(app, "redo").session_state.document.vectors["sam"].keys) == 4
    press(go(app, "story"), "undo")
    assert document(app).story is None and len(document(app).vectors["sam"].keys) == 4
    assert press(app, "redo").text_area[0].value == MINE


def test_undo_leaves_view_settings_and_lessons_alone():
    app = app_test("story")
    app.text_area[0].set_value(MINE).run()
    app.toggle("projector-en").set_value(True).run()
    app.toggle("maths-en").set_value(True).run()
    press(app, "undo")
    assert (document(app).story, document(app).projector, document(app).maths) == (None, True, True)
    press(go(press(app, "redo"), "home"), "start-five")
    go(press(app, "lesson-next"), "story")
    assert not can_press(app, "undo")
    go(press(app, "lesson-end"), "story")
    assert document(app).story == MINE and document(press(app, "undo")).story is None


def test_an_example_does_not_cost_a_story_that_only_redo_holds():
    app = app_test("story")
    app.text_area[0].set_value(MINE).run()
    assert press(press(press(app, "undo"), "random"), "redo").text_area[0].value == MINE


def test_one_drag_is_one_step():
    history, now, part = History(), BLANK, Part("vectors", "sam")
    for x, drag in [(1, "a"), (2, "a"), (3, "a"), (4, "b"), (5, "b")]:
        history.record(now, now := now.replace(vectors=sam(x)), drag)
    now = history.step("undo", part, now)
    assert now.vectors == sam(3)
    now = history.step("undo", part, now)
    assert now == BLANK and not history.can("undo", part)
    assert history.step("redo", part, now).vectors == sam(3)


@pytest.mark.parametrize(("length", "kept"), [(10, MAX_STEPS), (500_000, 4)])
def test_history_is_bounded(length, kept):
    history, now, steps = History(), BLANK, 0
    for number in range(MAX_STEPS + 5):
        history.record(now, now := now.replace(story=str(number).ljust(length)))
    while history.can("undo", STORY):
        now, steps = history.step("undo", STORY, now), steps + 1
    assert steps == kept


def test_a_disagreement_never_takes_the_storys_place(monkeypatch):
    found = iter(on_show.read(PRESETS[name].text("en")) for name in ("milk", "sam"))
    monkeypatch.setattr("memviz.ui.compare.disagreement", lambda *_: next(found))
    app = app_test("compare", story=MINE, hidden=[1], capacity=2)
    press(press(app, "disagree"), "disagree")
    assert "Where is Sam?" in html_of(app) and document(app).hidden == ()
    reloaded = app_test("hops", **document(app).model_dump(exclude_defaults=True))
    assert document(press(reloaded, "own-story")) == Document(story=MINE, hidden=[1], capacity=2)


@pytest.mark.parametrize("member", ["timeline", "rag", "kv", "entnet", "gpu"])
def test_the_example_bar_stands_over_the_story_and_warns_where_it_can_be_edited(member):
    app = app_test("family", story=MINE, example={"preset": "milk"}, view={"family": member})
    page = html_of(app)
    assert ("This is an example" in page) == (member not in ("timeline", "gpu"))
    assert ("unless you edit this one" in page) == bool(app.text_area)


def test_editing_an_example_makes_it_the_story_until_undo():
    app = press(app_test("story", story=MINE), "random")
    assert "unless you edit this one" in html_of(app)
    edited = "Zoe went to the hall.\n" + app.text_area[0].value
    app.text_area[0].set_value(edited).run()
    assert (document(app).story, document(app).example) == (edited, None)
    assert press(press(app, "undo"), "own-story").text_area[0].value == MINE


def test_a_story_typed_in_a_lesson_is_on_offer_afterwards():
    app = press(app_test("home", story=MINE), "start-five")
    go(press(app, "lesson-next"), "story").text_area[0].set_value("Zoe went home. Where is Zoe?").run()
    go(press(press(app, "lesson-next"), "lesson-end"), "story")
    assert app.text_area[0].value == MINE
    app.text_area[0].set_value(MINE.replace("porch", "roof")).run()
    assert app.menu_button("preset").click("from-lesson").run().text_area[0].value == "Zoe went home. Where is Zoe?"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no facts"),
        ("\ufeff \r\n", "no facts"),
        ("Where is Mary?", "no facts"),
        ("Mary went home.", "no question"),
        ('{"name": "something else"}', "not a memviz document"),
    ],
)
def test_a_file_that_holds_no_story_is_refused(content, cause):
    app = upload(app_test("story", story=MINE, view={"tool": "file"}), content)
    assert cause in html_of(app) and on_show.source(document(app)) == MINE


def test_a_saved_document_opens_from_the_file_tool_and_can_be_undone():
    saved = Document(story="Zoe went home. Where is Zoe?", vectors=sam(2))
    app = upload(app_test("story", story=MINE, view={"tool": "file"}), to_json(saved, 1).decode(), "memviz.json")
    assert document(app) == saved
    assert document(press(app, "undo")).story == MINE


def test_the_question_counter_follows_what_is_on_show():
    app = upload(app_test("story", story=MINE, view={"tool": "file"}), BABI)
    app.number_input[0].set_value(2).run()
    assert go(go(app, "hops"), "story").number_input[0].value == 2
    assert press(app, "undo").number_input[0].value == 1
    assert press(app, "own-story").number_input[0].value is None
    assert on_show.source(document(app)) == MINE


class Wanderer:
    """Uses the app at random, and remembers by itself which story it should find again."""

    def __init__(self, seed):
        self.rng, self.app, self.page = Random(seed), app_test("story"), "story"
        self.typed = [None]  # outside lessons
        self.story = None  # changes only by typing, Undo or Redo
        self.redoable = False  # no reload since the last story was typed

    def go(self, page):
        self.page = page
        go(self.app, page)

    def press(self, page, key):
        self.go(page)
        if can_press(self.app, key):
            press(self.app, key)

    def type(self):
        self.go("story")
        text = f"Mia went to the porch.\nTom took {self.rng.randrange(10**9)} apples.\nWhere is Mia?"
        if self.app.text_area:  # a lesson may have opened another tool
            self.app.text_area[0].set_value(text).run()
            if document(self.app).lesson:
                assert document(self.app).lesson_story == text
            else:
                self.typed.append(text)
                self.story, self.redoable = text, True

    def undo_or_redo(self):
        page = self.rng.choice(["story", "story", "vectors"])
        self.press(page, self.rng.choice(["undo", "undo", "redo"]))
        if page == "story" and not document(self.app).lesson:
            self.story = document(self.app).story
            assert self.story in self.typed

    def reload(self):
        self.app = app_test(self.page, **document(self.app).model_dump(exclude_defaults=True))
        self.redoable = False

    def something_else(self):
        choices = [("story", "random"), ("vectors", "add-memory"), ("home", "start-five"), ("hops", "own-story")]
        self.press(*self.rng.choice([*choices, ("home", "lesson-resume"), ("story", "lesson-next")]))

    def end_lesson(self):
        self.press(self.page, "lesson-end")

    def stories_found(self):
        """By the buttons alone."""
        self.end_lesson()
        self.press("story", "own-story")
        found = [self.app.text_area[0].value]
        while can_press(self.app, "redo"):
            found.append(press(self.app, "redo").text_area[0].value)
        return found


@pytest.mark.parametrize("seed", range(6))
def test_the_last_story_is_always_recoverable(seed):
    user = Wanderer(seed)
    user.type()
    actions = [user.type, user.undo_or_redo, user.something_else, user.end_lesson, user.reload]
    for action in user.rng.choices(actions, weights=[2, 4, 5, 2, 1], k=18):
        action()
        assert document(user.app).own().story == user.story
    found = user.stories_found()
    assert found[0] == (user.story or PRESETS["football"].text("en"))
    assert user.typed[-1] in found or not user.redoable
