"""Times every control of every page in Chromium: `python -m benchmarks.interactions [PAGE ...] [--sizes N ...]`.

It finds the controls on the page, so a new one is timed without being listed. One that an action reveals or enables is
tried next. Each control's own times go to stderr, and a summary for each page to stdout.
"""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.speed import SIZES, fresh
from memviz.document.codec import to_json
from memviz.document.schema import Document
from memviz.document.vectors import EXAMPLES
from memviz.models.registry import shipped, to_bytes
from memviz.stories.babi import write_babi
from memviz.stories.story import Story
from memviz.ui.family.entries import ENTRIES
from tests.harness import Server, Visit, chromium_path, settle

# Each page's views. Those marked True show the visitor's story, and are timed at every size.
VIEWS: dict[str, list[tuple[dict[str, object], bool]]] = {
    "home": [({}, True)],
    "story": [({"tool": tool}, True) for tool in ("write", "arrange", "file", "input", "memory", "fails")],
    "vectors": [({"example": name}, name == "trained") for name in (*EXAMPLES, "trained")],
    "hops": [({"figure": figure}, True) for figure in ("grid", "why", "answers", "removed")],
    "compare": [({"comparison": view, "dial-source": 0}, view != "tie") for view in ("models", "dial", "tie")],
    "train": [
        *(({"train.detail": detail}, False) for detail in ("losses", "benchmark", "hashing", "runs")),
        ({"train.task": "upload"}, False),
    ],
    "practice": [({"exercise": number}, False) for number in (1, 2, 6)],
    "family": [
        *(({"family": name}, name in ("rag", "kv", "entnet")) for name in ENTRIES),
        ({"family": "kv", "kv-mode": "table"}, False),
        ({"family": "nram", "nram-task": "access"}, False),
        *(({"family": name, f"{name}-mode": "hand"}, False) for name in ("ntm", "stack")),
    ],
}
# Notes the last input event, and the paint after the last change to the page's text or elements.
RECORDER = """() => {
  window.clock = { input: 0, changed: 0, painted: 0 };
  for (const type of ["pointerup", "keydown", "change"]) addEventListener(type, (event) => {
    if (type === "change" ? event.target.type === "file" : event.isTrusted) clock.input = performance.now();
  }, true);
  const observer = new MutationObserver((changes) => {
    // Inside a table's canvas there is only a copy for screen readers, which follows 200 ms later.
    const shown = (node) => node.getRootNode().host || (node.closest?.("[data-testid=stMain], [data-testid=stPopoverBody]") && !node.closest("canvas"));
    if (!changes.some(({ target }) => shown(target.nodeType === Node.TEXT_NODE ? target.parentNode ?? target : target))) return;
    clock.changed = performance.now();
    requestAnimationFrame(() => setTimeout(() => (clock.painted = performance.now())));
  });
  const watch = (root) => (observer.observe(root, { subtree: true, childList: true, characterData: true }), root);
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) { return watch(attach.call(this, options)); };
  watch(document);
}"""
# A page that shows a training run never rests, so there the clock stops before its first refresh.
QUIET = """() => {
  const has = (selector) => document.querySelector(selector);
  const waited = performance.now() - (has("[data-testid=stProgress]") ? clock.input + 150 : Math.max(clock.input, clock.changed));
  return waited > 300 && has("[data-test-script-state=notRunning]") && !has("[data-testid=stSkeleton]");
}"""
# Marks each enabled control with its name, and lists them with their kinds.
FIND = """(kinds) => [...document.querySelectorAll(kinds.map((kind) => `[data-testid=${kind}]`).join())].flatMap((node) => {
  const parts = [...node.querySelectorAll("button, input, textarea, canvas, summary, a, circle")];
  if (!node.checkVisibility() || parts.every((part) => part.disabled)) return [];
  const key = node.closest("[data-testid=stElementContainer], [data-testid=stLayoutWrapper]").className.match(/st-key-(\\S+)/);
  const name = key?.[1].replace(/-(en|zh)(-maths)?$/, "") ?? node.innerText.split("\\n")[0];
  return [[(node.dataset.control = name), node.dataset.testid]];
})"""
# Playwright's `fill` takes many seconds over 2,000 lines.
PASTE = """(box, text) => {
  box.focus();
  Object.getOwnPropertyDescriptor(box.constructor.prototype, "value").set.call(box, text);
  box.dispatchEvent(new Event("change", { bubbles: true }));
}"""
Action = Callable[[], object]


class Control(NamedTuple):
    page: Page
    node: Locator
    name: str
    story: Story


def press(control: Control) -> Iterator[Action]:
    yield control.node.locator("button, a, summary").locator("visible=true").first.click


def toggle(control: Control) -> Iterator[Action]:
    yield from [control.node.locator("label").first.click] * 3


def each_option(control: Control) -> Iterator[Action]:
    """Round all the options twice, to end on the one that was chosen."""
    options = control.node.locator("button[role=radio], label:has(input[type=radio])")
    chosen = options.evaluate_all(
        "all => all.findIndex(one => one.ariaChecked === 'true' || one.querySelector(':checked'))"
    )
    count = options.count()
    for turn in range(1, 2 * count + 1):
        yield options.nth((chosen + turn) % count).click


def slide(control: Control) -> Iterator[Action]:
    thumb = control.node.get_by_role("slider")
    keys = ("ArrowRight", "ArrowLeft")[:: 1 if thumb.evaluate("thumb => thumb.value === thumb.min") else -1]
    for key in keys * 2:
        yield lambda key=key: thumb.press(key)


def pick(control: Control) -> Iterator[Action]:
    control.node.scroll_into_view_if_needed()
    control.page.wait_for_timeout(100)  # scrolling closes a menu
    control.node.locator("input, button").first.click()
    entries = control.page.locator("[role=option], [role=menuitem]")
    entries.first.wait_for()
    others = entries.and_(control.page.locator(":not([aria-selected=true])"))
    yield (others.nth(min(1, others.count() - 1)) if others.count() else entries.first).click


def retype(control: Control) -> Iterator[Action]:
    box = control.node.locator("input, textarea").first
    old = box.input_value()
    if control.node.get_attribute("data-testid") == "stNumberInput":
        new = str(int(old) + 1)
    elif control.name.startswith("story"):
        new = f"Mia went to the porch.\n{old}\nWhere is Mia?"
    else:
        new = old[1:] or "1 2"
    for text in (new, old or "2 1"):
        box.evaluate(PASTE, text)
        yield lambda: box.press("Control+Enter" if box.evaluate("box => box.type") == "textarea" else "Enter")


def edit_cell(control: Control) -> Iterator[Action]:
    for text in ("2", "3"):
        control.node.click(position={"x": 280, "y": 48})
        control.page.wait_for_timeout(200)
        control.page.keyboard.press("Enter")
        control.page.locator("#portal textarea").fill(text)
        yield lambda: control.page.keyboard.press("Enter")


def upload(control: Control) -> Iterator[Action]:
    data = {
        "sheet-file": lambda: b"q,1,0\na,0.5,2\nb,1,1",
        "open-document": lambda: to_json(Document(story=control.story.text() + " ")),
        "train-model-file": lambda: to_bytes(shipped("memnn")),
    }.get(control.name.rstrip("-0123456789"), lambda: write_babi(control.story).encode())()
    name = "a.json" if control.name == "open-document" else "a.txt"
    yield lambda: control.node.locator("input").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )


def drag(control: Control) -> Iterator[Action]:
    tips = control.node.locator("circle")
    for tip in range(1, tips.count()):
        yield lambda tip=tip: tips.first.drag_to(tips.nth(tip), force=True)


# In this order: those that may leave the view come last.
KINDS = {
    "stCheckbox": toggle,
    "stSlider": slide,
    "stButtonGroup": each_option,
    "stRadio": each_option,
    "stTextArea": retype,
    "stTextInput": retype,
    "stNumberInput": retype,
    "stDataFrame": edit_cell,
    "stBidiComponentIsolated": drag,
    "stSelectbox": pick,
    "stMultiSelect": pick,
    "stExpander": press,
    "stDownloadButton": press,
    "stPopover": press,
    "stFormSubmitButton": press,
    "stPagination": lambda control: iter([control.node.locator("button").last.click]),
    "stFileUploader": upload,
    "stMenuButton": pick,
    "stButton": press,
    "stPageLink": press,
}
LEAVING = list(KINDS)[list(KINDS).index("stSelectbox") :]  # the view is opened afresh after one of these
SHELL = ("projector", "maths", "menu")  # timed on Home only


class Walk:
    """One page at one size."""

    def __init__(self, page: Page, story: Story, skipped: tuple[str, ...]) -> None:
        self.page, self.story, self.skipped = page, story, skipped
        self.times: dict[str, float] = {}

    def controls(self) -> list[tuple[str, str]]:
        found = self.page.evaluate(FIND, list(KINDS))
        return sorted(map(tuple, found), key=lambda control: list(KINDS).index(control[1]))

    def view(self, address: str, label: str) -> None:
        def open_afresh() -> None:
            self.page.goto(address)
            settle(self.page)
            self.page.wait_for_function(QUIET)
            self.page.locator("[data-testid=stProgress]").wait_for(state="detached", timeout=60_000)

        open_afresh()
        for name, kind in self.controls():
            if self.use(name, kind, label) and (kind in LEAVING or kind == "stCheckbox"):
                open_afresh()

    def use(self, name: str, kind: str, label: str) -> bool:
        """Time a control, unless one like it has been timed, and then those that it brought up."""
        alike, before = re.sub(r"-[\d-]+(-en-Check)?$", "", name), self.controls()
        title = f"{label}: {alike}" if kind not in ("stButtonGroup", "stRadio") and "family" in label else alike
        only_read = kind == "stDataFrame" and alike == name
        if title in self.times or alike in self.skipped or (name, kind) not in before or only_read:
            return False
        node, times = self.page.locator(f"[data-testid={kind}][data-control={name!r}]").first, []
        for act in KINDS[kind](Control(self.page, node, name, self.story)):
            times.append(self.timed(act, kind))
            if (name, kind) not in self.controls():
                break
        self.times[title] = max(times[len(times) // 2 :], default=0)  # the first half may load code into the browser
        if kind != "stPageLink" and not name.startswith(("open-", "use-model", "start-")):  # those go to other views
            for revealed in self.controls():
                if revealed not in before and revealed[1] != "stPageLink":
                    if kind == "stPopover" and revealed not in self.controls():  # the last one closed it
                        self.timed(node.locator("button").first.click, kind)
                    self.use(*revealed, label)
        return bool(times)

    def timed(self, act: Action, kind: str) -> float:
        if kind == "stDownloadButton":
            with self.page.expect_download():
                act()
            return self.page.evaluate("performance.now() - clock.input")
        act()
        self.page.wait_for_function(QUIET, timeout=60_000)
        if errors := self.page.get_by_test_id("stException").all_inner_texts():
            raise RuntimeError(errors[0])
        return self.page.evaluate("Math.max(clock.painted - clock.input, 0)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", default=list(VIEWS))
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES)
    options = parser.parse_args()
    print(
        f"| median (slowest), ms | controls | {' | '.join(map(str, options.sizes))} |\n|---|--:|{'--:|' * len(options.sizes)}"
    )
    with sync_playwright() as playwright, Server() as server:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for name in options.pages:
            columns, each = [], defaultdict(list)
            for size in options.sizes:
                visit, story = Visit(browser, server.address()), fresh(size)
                visit.context.add_init_script(f"({RECORDER})()")
                visit.page.set_default_timeout(10_000)
                walk = Walk(visit.page, story, () if name == "home" else SHELL)
                for view, shows_story in VIEWS[name]:
                    if shows_story or size == options.sizes[0]:
                        label = " ".join(f"{key}={value}" for key, value in view.items()) or name
                        walk.view(server.address(name.replace("home", ""), story=story.text(), view=view), label)
                if problems := visit.close():
                    raise RuntimeError(problems[0])
                # A form's field changes nothing on the page, and so has no time.
                changing = {title: taken for title, taken in walk.times.items() if taken}
                columns.append(list(changing.values()))
                for title, milliseconds in changing.items():
                    each[title].append(f"{milliseconds:6.0f}")
            print(*(f"{name:9}{title:60}{''.join(times)}" for title, times in each.items()), sep="\n", file=sys.stderr)
            cells = (f"{np.median(times):.0f} ({max(times):.0f})" if times else "" for times in columns)
            print(f"| {name.title()} | {len(columns[0])} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
