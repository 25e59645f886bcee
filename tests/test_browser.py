import subprocess
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from harness import MEMVIZ, ROOT, Server, Visit, answer, open_page, settle, type_in_cell, wait_for_document
from playwright.sync_api import expect

from memviz.document.codec import to_json
from memviz.document.schema import Document
from memviz.language import _, current
from memviz.stories.wording import invented_word
from memviz.teaching.lessons import lessons
from memviz.ui.shell import PAGES

PRIYA = "Priya walked to the library. Priya picked up a theremin. Priya went to the rooftop. Where is the theremin?"
MARKUP = [
    "Mia went to the porch.",
    "<b>bold</b> </script>",
    "<img src=x onerror=window.ran=1>",
    "**x** $x$ [a](b)",
    "=1+1",
]


@pytest.mark.parametrize("name", PAGES)
def test_every_page_opens_and_passes_axe(visit, name):
    page = visit(name.replace("home", ""))
    expect(page.locator(".heading h1")).to_be_visible()
    expect(page.locator(".problem")).to_have_count(0)
    report = Axe().run(page, context="[data-testid=stHtml], [data-testid=stBidiComponentIsolated]").response
    assert report["passes"]
    assert [
        (v["id"], v["nodes"][0]["html"]) for v in report["violations"] if v["impact"] in ("serious", "critical")
    ] == []


def test_work_outlives_the_server(browser):
    with Server() as server:
        first = Visit(browser, server.address("story"))
        page, entries = first.page, first.page.evaluate("history.length")
        page.locator("textarea").fill(PRIYA)  # no Enter and no click: a pause is enough
        expect(answer(page)).to_have_text("rooftop")
        expect(page.locator(".stage .question .new")).to_have_text("theremin")
        assert page.evaluate("history.length") == entries

        open_page(page, "Vectors")
        type_in_cell(page, "1e308")
        expect(page.get_by_role("alert")).to_contain_text("Row u, column 1")
        type_in_cell(page, "−2,5")
        expect(page.locator(".working")).to_contain_text("(−2.5)×0.8")

        open_page(page, "Hops")
        expect(page.locator(".stage .hop")).to_have_count(3)
        expect(page.locator(".stage")).to_have_attribute("data-phase", "question")
        for _press in range(2):
            page.keyboard.press("ArrowRight")
        expect(page.locator(".caption")).to_contain_text("note 2")
        link = page.url
    first.close()
    with Server(port=server.port):
        second = Visit(browser, link)
        expect(second.page.locator(".stage .question")).to_contain_text("theremin")
        expect(second.page.locator(".stage")).to_have_attribute("data-phase", "weigh")
        open_page(second.page, "Vectors")
        expect(second.page.locator(".working")).to_contain_text("(−2.5)×0.8")
        assert second.close() == []


def test_a_document_too_large_for_a_link(visit, browser):
    rng = Random(0)
    story = "".join(f"{invented_word(rng, 'en')} went to {invented_word(rng, 'en')}.\n" for _fact in range(900)) + PRIYA
    page = visit("story")
    page.locator("textarea").fill(story)
    expect(answer(page)).to_have_text("rooftop")
    page.wait_for_url("**kept=*")
    elsewhere = Visit(browser, page.url)
    expect(elsewhere.page.get_by_role("alert")).to_contain_text("another browser")
    assert elsewhere.close() == []
    page.reload()
    expect(answer(page)).to_have_text("rooftop")


def test_a_bad_link_or_file_leaves_the_work_alone(visit, server):
    page = visit("story", story=PRIYA)
    expect(answer(page)).to_have_text("rooftop")
    page.goto(server.address("story?d=eJyrVipL"))
    expect(answer(page)).to_have_text("rooftop")
    expect(page.get_by_role("alert")).to_contain_text("damaged")

    page.get_by_role("button", name="Menu").click()
    upload = page.locator(".st-key-open-document input")
    upload.set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": b'{"version": 9}'})
    expect(page.get_by_role("alert")).to_contain_text("newer")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save as a file").click()
    assert b"theremin" in saving.value.path().read_bytes()
    saved = to_json(Document(story="Mia went to the porch. Where is Mia?"))
    upload.set_input_files({"name": "b.json", "mimeType": "application/json", "buffer": saved})
    expect(answer(page)).to_have_text("porch")


def test_a_saved_file_opens_at_its_page_and_step(visit, server):
    page = visit("hops", story=PRIYA)
    page.locator(".stage .dot").nth(2).click()
    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save as a file").click()

    page.goto(server.address())
    page.get_by_role("button", name="Menu").click()
    page.locator(".st-key-open-document input").set_input_files(
        {"name": "memviz.json", "mimeType": "application/json", "buffer": saving.value.path().read_bytes()}
    )
    page.wait_for_url("**/hops?*")
    expect(page.locator(".st-key-stage-hops .question")).to_contain_text("theremin")
    expect(page.locator(".stage .dot.reached")).to_have_count(3)


def test_a_lessons_link_keeps_the_story_that_the_tab_held(visit, server):
    page = visit("story", story=PRIYA)
    expect(answer(page)).to_have_text("rooftop")
    page.goto(server.address("?lesson=five.2"))
    wait_for_document(page, lambda document: document.lesson_step == 2)
    settle(page)
    page.locator(".st-key-lesson-end button").first.click()
    expect(page.locator("textarea")).to_have_value(PRIYA)


def test_a_widget_that_loads_after_a_rerun_shows_the_documents_value(browser, server):
    with browser.new_context() as context:
        page, held = context.new_page(), []
        page.route("**/Selectbox.*.js", lambda route: held.append(route))
        page.goto(server.address("story", policy="blend", view={"tool": "memory"}))
        page.get_by_text("Projector").click()
        page.wait_for_url(
            lambda url: url != server.address("story", policy="blend", view={"tool": "memory"}) and "d=" in url
        )
        settle(page)
        assert held
        for route in held:
            route.continue_()
        expect(page.get_by_role("combobox")).to_have_value("Blend into the most alike")


def test_browsing_a_babi_file(visit):
    text = b"1 Mary went to the park.\n2 Where is Mary?\tpark\t1\n3 Tom went to the shop.\n4 Where is Tom?\tshop\t3\n"
    page = visit("story", view={"tool": "file"})
    page.locator(".st-key-story-file input").set_input_files(
        {"name": "qa.txt", "mimeType": "text/plain", "buffer": text}
    )
    expect(answer(page)).to_have_text("park")
    page.get_by_test_id("stNumberInputStepUp").click()
    expect(page.locator(".card:has(.tag)")).to_have_text("2Tom went to the shop.labelled")


def test_dragging_an_arrow(visit):
    page = visit("vectors", view={"example": "arrows"})
    expect(page.locator("tr:has-text('★')")).to_contain_text("kitchen")
    page.locator("circle[data-index='0']").drag_to(page.locator("circle[data-index='3']"), force=True)
    expect(page.locator("tr:has-text('★')")).to_contain_text("office")


def test_markup_stays_text_on_the_page(visit):
    page = visit("hops", story="\n".join([*MARKUP, "Where is Mia?"]))
    expect(page.locator(".fact .text")).to_have_text(MARKUP)
    expect(page.locator(".ytick text").nth(1)).to_have_text(f"2. {MARKUP[1]}")
    expect(page.locator(".ytick text").nth(3)).to_have_text(f"4. {MARKUP[3]}")
    assert page.evaluate("window.ran") is None


def test_the_export_steps_offline(browser, tmp_path):
    out, story = tmp_path / "story.html", "\n".join([*MARKUP, "Where is Mia?"])
    subprocess.run([*MEMVIZ, "export", "-", "--out", out], input=story.encode(), check=True, cwd=ROOT)
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(out.as_uri())
        expect(page.locator(".fact .text")).to_have_text(MARKUP)
        expect(answer(page)).to_have_text("?")
        for _press in range(13):
            page.keyboard.press("PageDown")
        expect(answer(page)).to_have_text("porch")
        assert page.evaluate("window.ran") is None


def test_a_phone_needs_no_sideways_scroll(visit):
    page = visit("story", {"viewport": {"width": 390, "height": 844}, "locale": "zh-CN"})
    expect(answer(page)).to_have_text("操场")  # the language followed the browser
    assert page.locator(".stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize("name", lessons())
def test_a_lesson_by_clicker_on_a_projector(visit, name, code):
    current.set(code)
    page, steps = visit("", projector=True, language=code), lessons()[name].step
    page.locator(f".st-key-start-{name} button").press("Enter")
    for number, step in enumerate(steps, 1):
        expect(page.locator("p.lesson")).to_contain_text(f"{number}/{len(steps)}")
        expect(page.locator("p.lesson")).to_contain_text(_(step.ask))
        while True:
            settle(page)
            expect(page.locator("[data-stale=true], .stSkeleton")).to_have_count(0)
            expect(page.locator(".problem, [data-testid=stException]")).to_have_count(0)
            if step.point:
                expect(page.locator(f"[class*=st-key-{step.point}-]").first).to_be_visible()
            assert page.locator(".stMain").evaluate("main => main.scrollHeight - main.clientHeight") <= 0, (
                f"step {number} scrolls"
            )
            inner = page.locator(".stage .next:enabled, .st-key-step-next button:enabled").count()
            before = page.url
            if not inner and number == len(steps):
                break
            page.keyboard.press("PageDown")
            page.wait_for_function("before => location.href !== before", arg=before)
            if not inner:
                break


def test_wandering_off_a_lesson_and_back(visit):
    page = visit("?lesson=five.3", story=PRIYA, projector=True)
    expect(page.locator("p.lesson")).to_contain_text("3/")
    page.mouse.move(600, 2)  # brings the navigation out
    open_page(page, "Vectors")
    page.get_by_role("button", name="Resume").click()  # which must not then cover this
    expect(page.locator("textarea")).to_contain_text("football")
    page.locator(".st-key-lesson-end button").first.click()
    expect(answer(page)).to_have_text("rooftop")


def test_narrow_screens_hide_no_page_and_no_tab(visit):
    page = visit("story", maths=True)  # with the longer titles
    tabs = page.locator("[class*=st-key-tool-] [role=radiogroup]")
    for width in (1024, 780):
        page.set_viewport_size({"width": width, "height": 768})
        assert tabs.evaluate("row => row.scrollWidth <= row.clientWidth")
        navigation = page.get_by_test_id("stTopNav").bounding_box()
        assert navigation["x"] + navigation["width"] <= page.locator(".st-key-toolbar").bounding_box()["x"]
    page.get_by_test_id("stHeader").get_by_role("link", name="Family").click()
    page.wait_for_url("**/family*")


def test_streamlits_own_words_follow_the_language(visit):
    page = visit("story", language="zh", view={"tool": "file"})
    uploader = page.locator(".stMain [data-testid=stFileUploaderDropzone]")
    expect(uploader.get_by_role("button", name="上传")).to_be_visible()
    expect(uploader).to_contain_text("每个文件不超过 20MB")
    page.locator(".st-key-menu button").first.click()
    page.get_by_role("radio", name="English").click()
    expect(uploader).to_contain_text("20MB per file")
