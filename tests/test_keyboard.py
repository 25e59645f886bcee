"""Clickers and input methods, in a real browser."""

import pytest
from harness import document_in, settle, type_in_cell, wait_for_document
from playwright.sync_api import expect

from memviz.teaching.lessons import lessons

# What a slide can ask for, in the order in which a step's pointer is searched for them.
CONTROLS = ("textarea", "[data-testid=stSlider]", ".dvn-scroller", "[role=radio][aria-checked=false]", "button:enabled")


def drawn(page):
    settle(page)
    expect(page.locator("[data-stale=true], .stSkeleton")).to_have_count(0)


def use(page, control, kind):
    """Change the control as a presenter would, and leave the focus in it."""
    before = page.url
    if kind == "textarea":
        control.click()
        page.keyboard.press("Control+Home")
        page.keyboard.insert_text("Ana went to the shed.\n")
    elif kind == ".dvn-scroller":
        type_in_cell(page, "0.37")
    elif kind == "[data-testid=stSlider]":
        thumb = control.locator("input").first
        is_low = thumb.evaluate("input => input.value - input.min < input.max - input.value")
        track = control.locator("[role=group] > [data-orientation]").first
        box = track.bounding_box()
        track.click(position={"x": box["width"] * (0.95 if is_low else 0.05), "y": box["height"] / 2})
    else:
        control.click()
    page.wait_for_url(lambda address: address != before, wait_until="commit")
    drawn(page)


def do_the_task(page, step):
    """The control that the step points at, or else the page's slider. Gives its kind."""
    area = page.locator(f"[class*=st-key-{step.point}-]" if step.point else ".stMain")
    for kind in CONTROLS if step.point else ["[data-testid=stSlider]"]:
        if (control := area.locator(kind).first).count():
            use(page, control, kind)
            return kind
    return None


@pytest.mark.parametrize("name", lessons())
def test_page_down_steps_after_each_steps_task(visit, name):
    page, steps, used = visit(f"?lesson={name}"), lessons()[name].step, set()
    for number, step in enumerate(steps[:-1], 1):
        expect(page.locator("p.lesson > span").first).to_have_text(f"{number}/{len(steps)}")
        drawn(page)
        if step.point:
            expect(page.locator(f"[class*=st-key-{step.point}-]").first).to_be_visible()
        used.add(do_the_task(page, step))
        while document_in(page.url).lesson_step == number:
            before, on_stage = page.url, page.locator(".stage .next:enabled").count()
            page.keyboard.press("PageDown")
            page.wait_for_url(lambda address, old=before: address != old and "d=" in address, wait_until="commit")
            if not on_stage:
                drawn(page)
    expect(page.locator("p.lesson > span").first).to_have_text(f"{len(steps)}/{len(steps)}")
    assert {"[data-testid=stSlider]", "button:enabled"} < used


def test_arrows_step_after_a_control_is_clicked_and_work_one_that_was_reached_by_tab(visit):
    page = visit("hops")
    controls = (
        page.locator("[class*=st-key-hops-] [role=radio]").nth(1),
        page.locator("[class*=st-key-time-] label").first,
        page.locator("[class*=st-key-figure-] [role=radio]").nth(1),
    )
    for step, control in enumerate(controls, 1):
        use(page, control, "button")
        page.keyboard.press("ArrowRight")
        expect(page.locator(".stage .dot.reached")).to_have_count(step + 1)

    page.locator("[class*=st-key-model-] [role=combobox]").click()
    use(page, page.get_by_role("option").first, "button")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".stage .dot.reached")).to_have_count(3)

    page.keyboard.press("Tab")
    hops = page.locator("[class*=st-key-hops-] [role=radio]")
    hops.first.focus()
    page.keyboard.press("ArrowRight")
    expect(hops.nth(1)).to_be_focused()
    expect(page.locator(".stage .dot.reached")).to_have_count(3)


def test_on_a_projector_arrows_step_from_the_table_and_from_the_tabs(visit):
    page = visit("vectors", projector=True, view={"hand-step": "vectors"})
    use(page, page.locator(".dvn-scroller").first, ".dvn-scroller")
    page.keyboard.press("ArrowRight")
    wait_for_document(page, lambda document: document.view["hand-step"] != "vectors")
    use(page, page.locator("[class*=st-key-hand-step-] [role=radio]").first, "button")
    page.keyboard.press("ArrowRight")
    wait_for_document(page, lambda document: document.view["hand-step"] != "vectors")


def test_in_the_story_box_arrows_move_the_caret_and_page_keys_step(visit):
    page = visit("story", story="Mia went to the porch. Where is Mia?")
    stage, box = page.locator(".stage"), page.locator("textarea")
    expect(stage).to_have_attribute("data-phase", "answer")
    box.click()
    page.keyboard.press("ArrowLeft")
    page.keyboard.insert_text(" now")
    expect(stage).to_have_attribute("data-phase", "answer")
    page.keyboard.press("PageUp")
    expect(stage).not_to_have_attribute("data-phase", "answer")
    wait_for_document(page, lambda document: document.story.endswith("Mia now?"))


def test_a_word_that_is_still_being_composed_is_sent_and_can_be_finished(visit):
    page = visit("story", story="Where is Mia?\nMia went to the ")
    keyboard = page.context.new_cdp_session(page)

    def compose(text):
        keyboard.send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})

    page.locator("textarea").click()
    for text in ("chu", "chufang"):
        compose(text)
        wait_for_document(page, lambda document, text=text: document.story.endswith(f"the {text}"))
        settle(page)
    keyboard.send("Input.insertText", {"text": "厨房"})  # the chosen candidate replaces what was composed
    wait_for_document(page, lambda document: document.story == "Where is Mia?\nMia went to the 厨房")
