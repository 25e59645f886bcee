from harness import app_test, html_of, settle
from playwright.sync_api import expect

from memviz.document.vectors import EXAMPLES
from memviz.stories.presets import PRESETS

SHEET = "vector;1;2\nq;1;0\na;0,5;−2\nb;1;1"
FOOTBALL = EXAMPLES["football"]


def edited(app, example="sam"):
    return app.session_state.document.vectors.get(example)


def paste(app, text):
    app.text_area("sheet").set_value(text)
    assert not app.button("apply-sheet").click().run().exception
    return html_of(app)


def test_a_paste_says_what_it_read_and_can_be_repeated():
    app = app_test("vectors")
    for _time in range(2):
        page = paste(app, SHEET)
        assert "Memories: 2. Values: 0. Answers: 0. Dimensions: 2." in page
        assert "Line 1 was left out: “vector;1;2”" in page
        assert [row.vector for row in edited(app).keys] == [(0.5, -2), (1, 1)]
        assert "left out" not in html_of(app.button("reset-vectors").click().run()) and not edited(app)


def test_an_unclear_paste_changes_nothing():
    app = app_test("vectors")
    paste(app, SHEET)
    app.button("add-dimension").click().run()
    assert "Nothing was changed. Line 1, number 2" in paste(app, "5;1e308")
    assert [row.vector for row in edited(app).keys] == [(0.5, -2, 0), (1, 1, 0)]


def test_values_return_after_being_switched_off():
    own = FOOTBALL.replace(values=FOOTBALL.values[::-1])
    app = app_test("vectors", view={"example": "football"}, vectors={"football": own})
    app.toggle("apart-en").set_value(False).run()
    assert [hop.weights.argmax() for hop in edited(app, "football").work()] == [1, 1]
    assert "c1" not in app.dataframe[0].value.index
    app.button("add-dimension").click().run()
    app.toggle("apart-en").set_value(True).run()
    assert edited(app, "football") == own.with_dimensions(list(range(6)))


def test_the_exercise_opens_without_its_answer():
    assert "0.4753" not in html_of(app_test("vectors", view={"example": "exercise"}))
    app = app_test("vectors", view={"hand-step": "weights"})
    assert "0.4753" not in html_of(app.button_group("example-en").set_value("exercise").run())
    assert "0.4753" in html_of(app.button_group("hand-step-en").set_value("weights").run())


def test_a_hint_goes_when_its_numbers_do():
    sam = EXAMPLES["sam"]
    assert "leans towards" in html_of(app_test("vectors", vectors={"sam": sam.replace(hops=2)}))
    assert "leans towards" not in html_of(app_test("vectors", vectors={"sam": sam.replace(query=sam.keys[0])}))


def test_blend_shows_the_values_that_it_blends():
    page = html_of(app_test("vectors", view={"example": "football", "hand-step": "readout"}))
    assert "value = [−1, 1, 0, 0, 0]" in page and "[4, 0, 0, 0, 0]" not in page


def test_the_word_editor_stays_on_its_word():
    app = app_test("vectors", view={"example": "trained"}, story=PRESETS["milk"].text("en"))

    def numbers():
        return app.session_state.document.word_vectors.get("memn2n", {})

    word, other = app.selectbox("word-en").value, app.selectbox("borrowed").options[5]
    assert app.button("zero-word").click().run().selectbox("word-en").value == word
    assert list(numbers()) == [word] and not any(numbers()[word])
    for _time in range(2):
        app.selectbox("borrowed").set_value(other).run()
        copied = numbers()[word]
        assert any(copied) and app.selectbox("borrowed").value is None
        app.selectbox("borrowed").set_value(None).run()
        assert numbers()[word] == copied
        app.button("undo").click().run()
        assert not any(numbers()[word])


def test_one_drag_is_one_undo_step(visit):
    page = visit("vectors", view={"example": "arrows"})
    winner = page.locator("tr:has-text('★')")
    page.locator("circle[data-index='0']").hover()
    page.mouse.down()
    for index, label in ((3, "office"), (1, "garden")):
        box = page.locator(f"circle[data-index='{index}']").bounding_box()
        for nudge in range(2000):  # a drag reports only as it moves
            page.mouse.move(box["x"] + nudge % 2, box["y"])
            if label in winner.inner_text():
                break
        expect(winner).to_contain_text(label)
    page.mouse.up()
    settle(page)
    page.locator(".st-key-undo button:visible").click()
    expect(winner).to_contain_text("kitchen")
    expect(page.locator(".st-key-undo button:visible")).to_be_disabled()


def test_a_block_that_does_not_fit_the_table_is_refused(visit):
    permissions = ["clipboard-read", "clipboard-write"]
    page = visit("vectors", {"permissions": permissions}, view={"example": "exercise", "hand-step": "products"})

    def paste_block(rows, columns):
        page.evaluate("text => navigator.clipboard.writeText(text)", ("\t".join("7" * columns) + "\n") * rows)
        page.locator(".dvn-scroller").click(position={"x": 250, "y": 78})
        page.wait_for_selector("#glide-cell-2-1[aria-selected=true]", state="attached")
        page.keyboard.press("Control+v")

    paste_block(4, 4)
    expect(page.get_by_role("alert")).to_contain_text("4 × 4 cells does not fit")
    assert "7" not in "".join(page.locator(".working th").all_inner_texts())
    page.locator("h1").click()
    paste_block(3, 3)
    expect(page.locator(".working th", has_text="[7, 7, 7]")).to_have_count(3)
    expect(page.get_by_role("alert")).to_have_count(0)
