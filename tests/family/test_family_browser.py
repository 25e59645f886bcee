"""Every view of the Family page, in a browser."""

from harness import app_test, html_of, settle
from playwright.sync_api import expect

from memviz.document.vectors import EXAMPLES

expect.set_options(timeout=20_000)


def open_view(page, tab, title):
    page.get_by_role("radio", name=tab, exact=True).click()
    expect(page.locator(".heading h1")).to_have_text(title)
    settle(page)


def shows(page, text):
    expect(page.get_by_test_id("stMain")).to_contain_text(text)
    settle(page)


def type_in(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).fill(text)
    page.keyboard.press("Enter")


def test_from_the_timeline_through_the_readers(visit):
    page = visit("family")
    page.locator(".st-key-open-lstm button").click()
    shows(page, "Guessing")
    expect(page.get_by_text("Memory network: ")).to_contain_text("✓")

    open_view(page, "Transformer", "Now: Transformer attention")
    shows(page, "★ 40%")
    page.get_by_text("Shrink the points").click()
    expect(page.get_by_text("★ 46%")).to_have_count(2)

    open_view(page, "RAG", "Now: search, then read")
    shows(page, "The answer needs note 1")
    page.get_by_role("slider").press("End")
    shows(page, "Search once: playground ✓")

    open_view(page, "EntNet", "Recurrent Entity Network")
    shows(page, "playground ✓")
    shows(page, "Holds at the end")

    open_view(page, "Key-Value", "Key-Value Memory Network")
    expect(page.get_by_role("row").filter(has_text="1. John is in the ___")).to_contain_text("★")
    page.get_by_text("A table of facts").click()
    shows(page, "Answer: Steven Spielberg")
    page.get_by_test_id("stDataFrame").dblclick(position={"x": 450, "y": 165})
    page.locator("#portal textarea").fill("<b>Ann</b>")
    page.keyboard.press("Enter")
    shows(page, "Answer: <b>Ann</b>")


def test_the_machines(visit):
    page = visit("family", view={"family": "ntm"})
    type_in(page, "Text to copy", "<i>hi")
    shows(page, "Final answer: <i>hi ✓")
    page.get_by_role("button", name="Replay").click()
    shows(page, "“<” comes in")
    page.get_by_text("Work it by hand").click()
    shows(page, "4. Sharpen")

    open_view(page, "Stack", "Neural stack, queue and deque")
    expect(page.get_by_role("row").filter(has_text="Stack")).to_contain_text("yromem ✓")
    page.get_by_text("Work it by hand").click()
    shows(page, "How much is left")

    open_view(page, "Neural GPU", "Neural GPU")
    shows(page, "Final answer: 011000000 ✓")
    type_in(page, "Two binary numbers", "12 + 1")
    expect(page.get_by_role("alert")).to_contain_text("Type two binary numbers")

    open_view(page, "Random access", "Neural Random-Access Machine")
    shows(page, "Final answer: 3 1 4 7 ✓")
    page.get_by_role("radio", name="Access", exact=True).click()
    shows(page, "Final answer: 4 ✓")


def test_views_survive_odd_stories_and_links():
    assert "no facts" in html_of(app_test("family", story="Where is Mia?", view={"family": "rag"}))
    assert "no facts" in html_of(app_test("family", story="Where is Mia?", view={"family": "entnet"}))
    table = {
        "family": "kv",
        "kv-mode": "table",
        "triple-0": "a\tb\tc\td",
        "triple-1": 7,
        "kv-question": 3,
        "hashing": "x",
    }
    assert "No key was found" in html_of(app_test("family", view=table))


def test_the_transformer_takes_as_many_notes_as_the_vectors_page():
    sam = EXAMPLES["sam"]
    assert app_test("family", vectors={"sam": sam.replace(keys=sam.keys * 16)}, view={"family": "transformer"}).get(
        "plotly_chart"
    )
