import pytest
from harness import app_test, html_of

from memviz import InputError
from memviz.document import on_show
from memviz.document.schema import Document
from memviz.stories.presets import PRESETS
from memviz.teaching import lessons
from memviz.teaching.lessons import after_lesson, at_step, read_lesson

LESSON = 'title = "T"\n[[step]]\npage = "story"\nsay = "Hello"\n'


def test_a_lesson_gives_the_users_work_back():
    own = Document(story="Mia went home. Where is Mia?", capacity=3)
    later = at_step(at_step(own, "five", 1), "twenty", 4)
    assert on_show.source(later) == PRESETS["milk"].text("en")
    assert after_lesson(later) == own


def test_a_lessons_story_follows_the_language():
    story = on_show.story(at_step(Document(), "twenty", 1).replace(language="zh"))
    assert (story.text(), story.questions[-1].answer) == (PRESETS["milk"].text("zh"), "办公室")


def test_a_step_may_bring_its_own_story_copied_from_a_version_1_file():
    (step,) = read_lesson(LESSON + 'preset = "milk"\nset = { version = 1, story = "Zoe left. Where is Zoe?" }').step
    assert on_show.source(step.document(maths=False)) == "Zoe left. Where is Zoe?"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('preset = "mlik"', "mlik"),
        ('point = "a b"', "point"),
        ("set = { capacity = 0 }", "capacity"),
        ("other = 1", "other"),
        ("ask = [", "TOML"),
    ],
)
def test_a_faulty_lesson_names_its_fault(line, cause):
    with pytest.raises(InputError, match=cause):
        read_lesson(LESSON + line)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(lessons, "FOLDER", tmp_path)
    caches = lessons._files, lessons.lessons
    for cache in caches:
        cache.cache_clear()
    yield tmp_path
    for cache in caches:
        cache.cache_clear()


def test_a_faulty_lesson_file_stops_only_itself(folder):
    (folder / "good.toml").write_text(LESSON, "utf-8-sig")
    (folder / "typo.toml").write_text(LESSON.replace("story", "stroy"))
    (folder / "wide.toml").write_text(LESSON, "utf-16")
    app = app_test("home")
    assert "typo.toml: This lesson has a mistake" in html_of(app) and "wide.toml: Line 1" in html_of(app)
    assert "Hello" in html_of(app.button("start-good").click().run())
    assert ".toml" not in html_of(app_test("hops"))


def test_a_lesson_that_this_server_lacks_can_be_ended():
    own = Document(story="Mia went home. Where is Mia?")
    app = app_test("home", lesson="elsewhere", own_work=own)
    assert app.button("lesson-end").click().run().session_state.document == own


def test_home_offers_the_lessons_with_an_empty_story():
    app = app_test("home", story="")
    assert "prose problem" in html_of(app)
    assert app.button("start-five").click().run().session_state.document.lesson == "five"
