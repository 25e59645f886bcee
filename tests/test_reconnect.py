"""Pages that stay open while their server restarts. They share one restart, as it is slow."""

from types import SimpleNamespace

import pytest
from harness import Server, Visit, document_in, settle, type_in_cell, wait_for_document
from playwright.sync_api import expect

FIRST, SECOND, THIRD = (f"Mia went to the {place}. Where is Mia?" for place in ("porch", "shed", "attic"))


# Losing the message that a page sends when it reconnects makes the user's action the first thing that the new session
# hears, as it is when they act while a cold server is still loading.
LOSE_ONE_MESSAGE = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = () => {
        WebSocket.prototype.send = send;
        window.lostOne = true;
    };
}"""


def write(page, story):
    page.locator("textarea").fill(story)
    expect(page.locator(".stage .fact .text")).to_have_text([story.removesuffix(" Where is Mia?")])
    settle(page)


def wait_for_connection(page, connected):
    app = expect(page.get_by_test_id("stApp"))
    (app.to_have_attribute if connected else app.not_to_have_attribute)("data-test-connection-state", "CONNECTED")


@pytest.fixture(scope="module")
def restarted(browser):
    with Server() as server:
        visits = {
            "table": Visit(browser, server.address("vectors")),  # first, so that it meets a cold server
            "link": Visit(browser, server.address("story?lang=zh", story=FIRST)),
            "bare": Visit(browser, server.address("story")),
            "lesson": Visit(browser, server.address("story?lesson=five.3", story=FIRST)),
            "hops": Visit(browser, server.address("hops", view={"what-if": True})),
        }
        pages = {name: visit.page for name, visit in visits.items()}
        pages["link"].locator(".st-key-menu button").first.click()
        pages["link"].get_by_role("radio", name="English").click()
        expect(pages["link"].get_by_role("link", name="Home")).to_be_visible()
        pages["link"].keyboard.press("Escape")
        for name in ("link", "bare"):
            write(pages[name], SECOND)
        pages["lesson"].locator(".st-key-lesson-next button").first.click()
        wait_for_document(pages["lesson"], lambda document: document.lesson_step == 4)
        settle(pages["lesson"])
        type_in_cell(pages["table"], "0.37")
        expect(pages["table"].locator(".working")).to_contain_text("0.37×")

        server.__exit__()
        for page in pages.values():
            wait_for_connection(page, False)
        expect(pages["table"].get_by_test_id("stDataFrame")).to_have_attribute("inert", "")
        hasty = [pages[name] for name in ("bare", "lesson", "hops")]
        for page in hasty:
            page.evaluate(LOSE_ONE_MESSAGE)
        server.__enter__()
        for page in pages.values():
            wait_for_connection(page, True)
        for page in hasty:
            page.wait_for_function("window.lostOne")
        yield SimpleNamespace(**pages)
        assert [problem for visit in visits.values() for problem in visit.close()] == []


def test_the_latest_work_outlives_a_restart_and_the_link_that_opened_the_page(restarted):
    page = restarted.link
    page.get_by_text("Maths").click()
    wait_for_document(page, lambda document: document.maths)
    assert (document_in(page.url).story, document_in(page.url).language) == (SECOND, "en")
    write(page, THIRD)
    wait_for_document(page, lambda document: document.story == THIRD)
    page.reload()
    expect(page.locator("textarea")).to_have_value(THIRD)


def test_an_edit_counts_when_it_is_the_first_thing_a_new_session_hears(restarted):
    write(restarted.bare, THIRD)
    wait_for_document(restarted.bare, lambda document: document.story == THIRD)
    restarted.bare.get_by_role("button", name="Undo").click()
    expect(restarted.bare.locator("textarea")).to_have_value(SECOND)


def test_a_click_counts_once_when_it_is_the_first_thing_a_new_session_hears(restarted):
    page = restarted.lesson
    page.locator(".st-key-lesson-next button").first.click()
    expect(page.locator("p.lesson")).to_contain_text("5/")
    settle(page)
    page.locator(".st-key-lesson-end button").first.click()
    wait_for_document(page, lambda document: not document.lesson and document.story == FIRST)


def test_a_switch_counts_on_a_page_whose_menus_are_empty(restarted):
    restarted.hops.locator("[class*=st-key-time-] label").first.click()
    wait_for_document(restarted.hops, lambda document: not document.time)


def test_a_table_takes_edits_again(restarted):
    expect(restarted.table.locator(".working")).to_contain_text("0.37×")
    type_in_cell(restarted.table, "0.55")
    expect(restarted.table.locator(".working")).to_contain_text("0.55×")
