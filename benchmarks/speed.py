"""Times every interface on stories drawn afresh: `python -m benchmarks.speed [python] [cli] [start] [page]`."""

import gc
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

import memviz
from memviz.stories.babi import write_babi
from memviz.stories.errands import Setting, classroom_story, errand_story
from memviz.stories.presets import PRESETS
from memviz.stories.story import Story
from memviz.stories.tasks import task_stories
from tests.harness import MEMVIZ, ROOT, Server, Visit, chromium_path, settle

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


def fresh(facts: int) -> Story:
    cast = {"people": 3 + facts // 100, "places": 5 + facts // 50, "things": 2 + facts // 200}
    return errand_story(
        Random(), Setting(facts=facts, styles=("varied", "loose"), new_names=True, asks={"thing": 1}, **cast)
    )


def seconds(action: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


def row(name: str, samples: list[list[float]], unit: str = "ms") -> None:
    def cell(some: list[float]) -> str:
        median, high = np.percentile(some, (50, 95))
        digits = 2 if median < 2 else 1 if median < 20 else 0
        return f"{median:.{digits}f}" + f" ({high:.{digits}f})" * (len(some) > 1)

    cells = map(cell, samples)
    print(f"| {name}, {unit} | {' | '.join(cells)} |{' |' * (len(SIZES) - len(samples))}", flush=True)


def answer(text: str, model: str = "memn2n") -> str:
    return memviz.ask(text, model=model).answer


def python() -> None:
    def asking(texts: list[str], model: str = "memn2n") -> list[float]:
        gc.collect()  # the simulator's garbage is not the model's
        return [1000 * seconds(answer, text, model) for text in texts]

    answer(fresh(6).text()), answer(fresh(6).text(), "memnn")
    row("`memviz.ask`, Home's story again and again", [asking([PRESETS["football"].en] * 500)])
    row("`memviz.ask`, a new plain story", [asking([classroom_story(Random(), "en").text() for _ in range(500)])])
    for model in ("memn2n", "memnn"):
        texts = [[fresh(size).text() for _ in range(max(9, 3000 // size))] for size in SIZES]
        row(f"`memviz.ask`, varied wording, {model}", [asking(some, model) for some in texts])
    peaks = []
    for text in (fresh(size).text() for size in SIZES):
        tracemalloc.start()
        answer(text)
        peaks.append([tracemalloc.get_traced_memory()[1] / 1e6])
        tracemalloc.stop()
    row("`memviz.ask`, peak memory", peaks, "MB")
    with tempfile.TemporaryDirectory() as folder:
        lessons, saved, times = Path(folder, "lessons"), Path(folder, "model"), []
        for size in SIZES:
            lessons.write_text(lesson_file(size), "utf-8")
            start, model = time.perf_counter(), memviz.train(lessons)
            times.append([1000 * (time.perf_counter() - start)])
        row("`memviz.train`, by questions", times)
        saving = [seconds(memviz.save_model, model, saved) + seconds(memviz.load_model, saved) for _ in range(9)]
        row("`save_model` and `load_model`", [[1000 * some for some in saving]])


def lesson_file(questions: int) -> str:
    return "".join(map(write_babi, task_stories("two-hop", "en", questions, Random().randrange(10**9))))


def cli() -> None:
    with tempfile.TemporaryDirectory() as folder:
        commands: list[tuple[list[str], Callable[[int], str]]] = [
            (["ask"], lambda size: fresh(size).text()),
            (["eval"], lambda size: write_babi(fresh(size))),
            (["export", "--out", f"{folder}/page.html"], lambda size: fresh(size).text()),
            (["train", "--model", "memn2n", "--out", f"{folder}/model"], lesson_file),
        ]
        for command, make in commands:
            run = partial(subprocess.run, [*MEMVIZ, *command, "-"], check=True, capture_output=True, cwd=ROOT)
            times = [[1000 * seconds(run, input=make(size).encode()) for _ in range(5)] for size in SIZES]
            row(f"`memviz {command[0]}`, whole process" + ", by questions" * (make is lesson_file), times)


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


def flips(page: Page, selector: str) -> list[float]:
    page.wait_for_selector(selector)
    return [timed(page, "click", "[class*=st-key-time-] input", selector, None) for _ in range(11)][1:]


def page(browser: Browser) -> None:
    rows: defaultdict[str, list[list[float]]] = defaultdict(list)
    with Server() as server:
        for size in SIZES:
            story = fresh(size)
            tab = Visit(browser, server.address("story")).page
            rows["Story: edit, to the new answer"].append(list(edits(tab, story, ".stage .result"))[1:])
            keys = ["ArrowLeft"] * 4 + ["ArrowRight"] * 4
            rows["step, to paint"].append([timed(tab, "key", key, ".stage .caption", None) for key in keys * 2])
            moved = "Mia went to the hall.", "Mia went to the shed.", "Where is Mia?"  # so that time matters
            tab.goto(server.address("hops?step=end", story="\n".join(story.facts + moved)))
            settle(tab)
            rows["Hops: time on or off, to the Plotly heatmaps"].append(flips(tab, ".textpoint"))
            rows["Hops: the same, to the stage"].append(flips(tab, ".stage"))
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
