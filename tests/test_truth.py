"""An answer is called true only when that is known."""

import pytest
from harness import app_test, html_of
from test_own_work import BABI, press, upload
from test_pages import show, stage_of

from memviz.document import on_show
from memviz.document.schema import BLANK, Document, Example
from memviz.stories.presets import PRESETS


def as_written(story):
    return story


def truth(document):
    return on_show.story(document).questions[-1].answer


def test_a_typed_story_is_never_graded():
    app = app_test("story")
    for story in (
        "Leo went to the garden today. Leo went to the kitchen yesterday. Where is Leo?",
        "Anna put the key in the bag. Leo took the bag. Who has the key?",
        "Mia went to New York. Where is Mia?",
        "The cup is in the kitchen. Mia took the cup. Where is the cup?",
        "小陈跟小林借了充电宝。充电宝在谁手上？",
        PRESETS["fails-after"].text("en"),
    ):
        stage = stage_of(show(app, story=story))
        assert stage["right"] is None and "True answer" not in stage["verdict"]
    assert not {"✓", "✗"} & set(html_of(app.switch_page("pages/compare.py").run()))


def test_the_users_answer_line_is_the_truth_and_survives_arranging():
    story = "Mia went to the hall.\nTom went home.\nWhere is Mia?\nA: the moon"
    app = app_test("story", story=story, view={"tool": "arrange"})
    for _again in range(2):
        assert (stage_of(app)["verdict"], stage_of(app)["right"]) == ("True answer: the moon", False)
        press(app, "down-0")


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_knows_its_answer_until_it_is_edited(name, code):
    shown = Document(language=code, example=Example(preset=name))
    story = on_show.story(shown)
    in_a_fact = any(truth(shown) in story.facts[fact] for fact in story.questions[-1].support)
    assert in_a_fact == (name != "fails-sum")  # whose answer has to be worked out
    assert truth(on_show.with_story(shown, "Zoe went home.\n" + on_show.editable_text(shown), as_written)) is None


def test_a_generated_story_knows_its_answer_until_it_is_edited():
    app = press(app_test("story"), "random")
    assert stage_of(app)["verdict"].startswith("True answer") and "\t" not in app.text_area[0].value
    assert not any(row["tag"] for row in stage_of(app)["rows"])
    app.text_area[0].set_value("Zoe went home.\n" + app.text_area[0].value).run()
    assert stage_of(app)["right"] is None


def test_an_uploaded_label_does_not_outlive_an_edit():
    app = upload(app_test("story", view={"tool": "file"}), BABI)
    assert stage_of(app)["verdict"] == "True answer: park"
    box = show(app, view={}).text_area[0]
    assert stage_of(box.set_value(box.value.replace("Mary went to the park", "Mary went home")).run())["right"] is None
    assert stage_of(press(app, "undo"))["verdict"] == "True answer: park"


def test_a_pasted_label_does_not_outlive_an_edit():
    document = BLANK
    for text, known in [
        (BABI, "shop"),
        (BABI.replace("the shop", "the bar"), None),
        (BABI.replace("the shop", "the barn"), None),
        (BABI.replace("the shop", "the barn").replace("shop", "barn"), "barn"),
    ]:
        document = on_show.with_story(document, text, as_written)
        assert truth(document) == known
