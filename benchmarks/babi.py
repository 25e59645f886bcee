"""The 20 bAbI tasks beside the published figures: `python -m benchmarks.babi BABI_FOLDER/en`.

It rewrites the table in the docs, and the one that the app plots. With `--validation` it opens no test file and
writes nothing: use that to compare recipes.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks.tables import publish
from memviz.models import memnn_features
from memviz.training.course import course, read_task
from memviz.training.evaluation import evaluate, score
from memviz.training.recipes import train
from memviz.training.results import read_table, write_table

TASKS = range(1, 21)
GROUPS = ("per task", "joint", "MemNN")
COLUMNS = {
    "per task: paper": ("memn2n", "paper"),
    "per task: best": ("memn2n", "best"),
    "joint: paper": ("memn2n", "paper"),
    "MemNN: one block": ("memnn", "paper"),  # without the recipe's block for the latest fact
    "MemNN: paper": ("memnn", "paper"),
    "MemNN: best": ("memnn", "best"),
}
SOURCES = ("published", "one block", "paper", "best")
HEADINGS = {"MemNN: one block": "MemNN: paper, one block", "MemNN: paper": "MemNN: paper + latest-fact block"}


def task_file(folder: Path, task: int, split: str) -> str:
    for path in folder.glob(f"qa{task}_*{split}.txt"):
        return str(path)
    raise SystemExit(f"{folder} holds no qa{task}_*{split}.txt")


def errors(options: argparse.Namespace, column: str, tasks: list[int]) -> tuple[list[float], float]:
    """One model's error in % on each of its tasks, and the CPU seconds that reading, training and testing took."""
    if column == "MemNN: one block":  # each column has processes of its own, so this reaches no other
        memnn_features.EARLIER = memnn_features.LATEST
    start = time.process_time()
    stories = [read_task(task_file(options.folder, task, "train")) for task in tasks]
    model = train(course(stories), *COLUMNS[column], options.restarts, options.seed)
    if options.validation:
        scores = [score(model, course([some]).held_out) for some in stories]
    else:
        scores = [evaluate(model, read_task(task_file(options.folder, task, "test"))) for task in tasks]
    return [100 * (1 - one.accuracy) for one in scores], time.process_time() - start


def with_totals(table: dict[str, list[str]]) -> dict[str, list[str]]:
    shown = {"task": [*table["task"], "**mean**", "failed (over 5%)"]}
    for name in (f"{group}: {source}" for group in GROUPS for source in SOURCES):
        if values := [float(cell) for cell in table.get(name, ())]:
            shown[HEADINGS.get(name, name)] = [
                *table[name],
                f"**{mean(values) + 1e-9:.1f}**",
                str(sum(value > 5 for value in values)),
            ]
    return shown


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--columns", nargs="+", choices=COLUMNS, default=list(COLUMNS))
    parser.add_argument("--restarts", type=int, help="default: each recipe's own")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--processes", type=int, help="default: one for each core")
    parser.add_argument("--validation", action="store_true")
    options = parser.parse_args()
    for column in options.columns:
        start, models = time.perf_counter(), [list(TASKS)] if "joint" in column else [[task] for task in TASKS]
        with ProcessPoolExecutor(options.processes) as pool:
            results = list(pool.map(partial(errors, options, column), models))
        cells, seconds = [f"{error:.1f}" for some, _ in results for error in some], [cpu for _, cpu in results]
        print(f"{column}: mean {mean(map(float, cells)):.2f}% ({' '.join(cells)})")
        each = " ".join(f"{cpu:.1f}" for cpu in seconds)
        print(f"  {time.perf_counter() - start:.0f} s by the clock, {sum(seconds):.0f} s of CPU ({each})", flush=True)
        if not options.validation:
            write_table("babi", read_table("babi") | {column: cells})
    if not options.validation:
        publish("babi", with_totals(read_table("babi")))


if __name__ == "__main__":
    main()
