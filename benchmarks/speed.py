"""Times every interface on stories drawn afresh: `python benchmarks/speed.py [python] [cli] [start] [page]`."""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

import memviz
from memviz.stories.babi import write_babi
from memviz.stories.simulator import Setting, simulate
from memviz.stories.story import Story

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from harness import MEMVIZ, ROOT, Server, Visit, chromium_path, settle

SIZES = (6, 60, 600, 2000)
EMPTY_APP = "import streamlit as st\nst.text(st.text_area('story') or 'ready')\n"

# Runs `act`, then waits until what `selector` shows has changed (to `wanted`, if given) and has been painted.
TIMER = """async ([act, argument, selector, wanted]) => {
  const roots = () => [document, ...[...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")].map((host) => host.shadowRoot)];
  const all = (selector) => roots().flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])]);
  const shown = () => all(selector).map((node) => node.textContent).join();
  const task = () => new Promise((done) => setTimeout(done));
  const actions = {
    click: () => all(argument)[0].click(),
    key: () => document.body.dispatchEvent(new KeyboardEvent("keydown", { key: argument, bubbles: true })),
    commit: () => all("textarea")[0].dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13, ctrlKey: true, bubbles: true })),
  };
  if (act === "commit") {
    Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value").set.call(all("textarea")[0], argument);
    all("textarea")[0].dispatchEvent(new Event("change", { bubbles: true }));
  }
  await new Promise(requestAnimationFrame);
  if (act !== "key") await task(); // a step is pressed as a frame begins, so that no wait for the display is counted
  const [before, start] = [shown(), performance.now()];
  actions[act]();
  const atOnce = shown() !== before && act === "key";
  while (wanted ? !shown().includes(wanted) : shown() === before || !shown()) {
    if (performance.now() - start > 20000) throw new Error(`${selector} did not change`);
    await task();
  }
  if (!atOnce) await new Promise(requestAnimationFrame);
  await task();
  return performance.now() - start;
}"""

# page, its view, what to click in turn, and what must change
CLICKS = {
    "Hops: time off, to the stage": ("hops", {}, ["[class*=st-key-time-] input"], ".stage, .warning"),
    "Hops: time off, to the heatmaps": ("hops", {}, ["[class*=st-key-time-] input"], ".textpoint"),
    "Hops: another figure": (
        "hops",
        {},
        [f"[class*=st-key-figure-] button:nth-of-type({n})" for n in (2, 3, 4, 1)],
        ".textpoint",
    ),
    "Story: sum or mean": (
        "story",
        {"tool": "input"},
        [f"[class*=st-key-pooling-] button:nth-of-type({n})" for n in (2, 1)],
        ".ytick text",
    ),
    "Story: move a sentence": ("story", {"tool": "arrange"}, [".st-key-down-0 button"], ".st-key-sentences-list"),
    "Compare: another view": (
        "compare",
        {},
        [f"[class*=st-key-comparison-] button:nth-of-type({n})" for n in (2, 3, 1)],
        ".ytick text",
    ),
    "Vectors: next step": ("vectors", {}, [".st-key-step-next button", ".st-key-step-back button"], ".working"),
    "Practice: next exercise": ("practice", {}, [".st-key-next-exercise button"], "h2.task"),
}


def fresh(facts: int) -> Story:
    cast = {"people": 3 + facts // 100, "places": 5 + facts // 50, "things": 2 + facts // 200}
    return simulate(Random(), Setting(facts=facts, new_words=0.5, asks={"thing": 1}, **cast))


def seconds(action: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


def row(name: str, samples: list[list[float]], unit: str = "ms") -> None:
    cells = (f"{np.median(some):.{int(np.median(some) < 10)}f} ({np.percentile(some, 95):.0f})" for some in samples)
    print(f"| {name}, {unit} | {' | '.join(cells)} |{' |' * (len(SIZES) - len(samples))}", flush=True)


def python() -> None:
    for model in ("memn2n", "memnn"):
        memviz.ask(fresh(6).text(), model=model)
        texts = [[fresh(size).text() for _ in range(max(5, 600 // size))] for size in SIZES]
        row(
            f"`memviz.ask`, {model}",
            [[1000 * seconds(memviz.ask, text, model=model) for text in some] for some in texts],
        )
    peaks = []
    for text in (fresh(size).text() for size in SIZES):
        tracemalloc.start()
        memviz.ask(text)
        peaks.append([tracemalloc.get_traced_memory()[1] / 1e6])
        tracemalloc.stop()
    row("`memviz.ask`, peak memory", peaks, "MB")


def cli() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for command in (["ask"], ["eval"], ["export", "--out", f"{folder}/page.html"]):
            write = write_babi if command == ["eval"] else Story.text
            run = {"check": True, "stdout": subprocess.DEVNULL, "cwd": ROOT}
            inputs = [[write(fresh(size)).encode() for _ in range(5)] for size in SIZES]
            times = [
                [1000 * seconds(subprocess.run, [*MEMVIZ, *command, "-"], input=text, **run) for text in some]
                for some in inputs
            ]
            row(f"`memviz {command[0]}`, whole process", times)


def empty_server(folder: str) -> Server:
    Path(folder, "empty.py").write_text(EMPTY_APP)
    return Server(
        [
            sys.executable,
            "-m",
            "streamlit",
            "run",
            f"{folder}/empty.py",
            "--server.headless=true",
            "--server.port={port}",
        ]
    )


def first_picture(browser: Browser, server: Server, selector: str) -> tuple[float, float]:
    """From starting the process: milliseconds, and megabytes transferred."""
    with browser.new_context() as context:
        page, begun = context.new_page(), time.perf_counter()
        with server:
            page.goto(server.address(), wait_until="commit")
            page.wait_for_selector(selector)
            elapsed = time.perf_counter() - begun
            page.wait_for_load_state("networkidle")
            return 1000 * elapsed, page.evaluate(
                "performance.getEntries().reduce((sum, one) => sum + (one.transferSize ?? 0), 0)"
            ) / 1e6


def start(browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as folder:
        runs = [
            (
                first_picture(browser, Server(), ".stage .card"),
                first_picture(browser, empty_server(folder), "[data-testid=stText]"),
            )
            for _ in range(3)
        ]
    row("cold start to first picture", [[ours[0] for ours, _ in runs]])
    row("the same, an empty Streamlit app", [[empty[0] for _, empty in runs]])
    row("first visit to Home", [[ours[1] for ours, _ in runs]], "MB")


def timed(page: Page, *arguments: str | None) -> float:
    elapsed = page.evaluate(TIMER, list(arguments))
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.wait_for_timeout(100)
    return elapsed


def edits(page: Page, story: Story, selector: str) -> Iterator[float]:
    page.wait_for_selector("textarea")
    for number in range(21):
        text = "\n".join([*story.facts, f"Mia went to the porch{number}x.", "Where is Mia?"])
        yield timed(page, "commit", text, selector, f"porch{number}x")


def page(browser: Browser) -> None:
    rows: dict[str, list[list[float]]] = {}
    with Server() as server:
        for size in SIZES:
            story = fresh(size)
            tab = Visit(browser, server.address("story")).page
            rows.setdefault("Story: edit, to the new answer", []).append(list(edits(tab, story, ".stage .result"))[1:])
            keys = ["ArrowLeft"] * 4 + ["ArrowRight"] * 4
            rows.setdefault("step, to paint", []).append(
                [timed(tab, "key", key, ".stage .caption", None) for key in keys * 2]
            )
            tab.wait_for_timeout(300)
            for name, (path, view, targets, selector) in CLICKS.items():
                if size == SIZES[0] or path not in ("vectors", "practice"):
                    tab.goto(server.address(path, story=story.text(), view=view))
                    settle(tab)
                    tab.wait_for_selector(selector)
                    tab.wait_for_selector(targets[0], state="attached")
                    rows.setdefault(name, []).append(
                        [timed(tab, "click", targets[n % len(targets)], selector, None) for n in range(7)][1:]
                    )
            tab.context.close()
    with tempfile.TemporaryDirectory() as folder, empty_server(folder) as server, browser.new_context() as context:
        tab = context.new_page()
        tab.goto(server.address())
        tab.wait_for_selector("textarea")
        rows["an empty Streamlit rerun"] = [list(edits(tab, fresh(6), "[data-testid=stText]"))[1:]]
    for name, samples in rows.items():
        row(name, samples)


def main() -> None:
    parts = sys.argv[1:] or ["python", "cli", "start", "page"]
    print(f"| median (95th percentile), by sentences | {' | '.join(map(str, SIZES))} |\n|---|{'---|' * len(SIZES)}")
    for part in (python, cli):
        if part.__name__ in parts:
            part()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for browsing in (start, page):
            if browsing.__name__ in parts:
                browsing(browser)


if __name__ == "__main__":
    main()
