"""Our end-to-end training against PyTorch, on one thread: `python -m benchmarks.training_speed BABI_FOLDER`.

It needs `pip install torch`. Times are CPU seconds for a best of 10. Ours include building the bags and choosing the
best run; PyTorch's include neither. `--shorten 10` gives both sides a tenth of the epochs.
"""

import argparse
import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from statistics import geometric_mean

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.babi import task_file
from memviz.models.memn2n import MemN2N
from memviz.stories.story import Question, Story
from memviz.training.course import BATCH, Course, course, read_task
from memviz.training.end_to_end import LINEAR, SOFT, Schedule, fit
from memviz.training.losses import cross_entropy
from memviz.training.recipes import paper_config

RESTARTS = 10


def many_words(rng: Random, words: int = 5000) -> Course:
    """Like task 1, with a tenth of the words as places and the rest as people."""
    stories, people = [], iter(rng.sample(range(words * 9 // 10), words * 9 // 10) * 3)
    for number in range(1000):
        moves = [(f"person{next(people)}", f"place{(number + i) % (words // 10)}") for i in range(10)]
        who, where = rng.choice(moves)
        facts = tuple(f"{person} went to the {place}." for person, place in moves)
        stories.append(Story(facts, (Question(f"Where is {who}?", len(facts), where),)))
    return course([stories])


def disagreement(lessons: Course) -> float:
    """The largest relative difference from autograd, in the loss and the gradients, with and without linear start."""
    import torch

    from benchmarks.torch_baseline import Network, tensors

    model = MemN2N.untrained(paper_config(lessons), lessons.vocabulary, np.random.default_rng(0))
    some, differences = lessons.lessons[:BATCH], []
    batch, data = model.batch(some), tensors(some, lessons.vocabulary.index, model.config)
    for steering in (SOFT, LINEAR):
        run, network = model.forward(batch, steering), Network(model)
        losses, d_logits = cross_entropy(run.logits, batch.target)
        gradients, loss = (
            run.backward(d_logits),
            network.loss(data, data.facts, torch.arange(BATCH), steering is LINEAR),
        )
        loss.backward()
        theirs = [loss.item(), np.stack([E.weight.grad[1:] for E in network.E]), np.stack([T.grad for T in network.T])]
        for ours, reference in zip([losses.sum(), gradients["E"][0], gradients["T"][0]], theirs, strict=True):
            differences.append(np.abs(ours - reference).max() / np.abs(reference).max())
    return max(differences)


def race(name: str, lessons: Course, schedule: Schedule) -> float:
    import torch

    from benchmarks import torch_baseline

    torch.set_num_threads(1)
    torch.manual_seed(0)
    start = time.process_time()
    *_, last = fit(lessons, paper_config(lessons), schedule, RESTARTS, seed=0)
    last.model()
    ours = time.process_time() - start

    rng, data = (
        np.random.default_rng(0),
        torch_baseline.tensors(lessons.lessons, lessons.vocabulary.index, paper_config(lessons)),
    )
    networks = [
        torch_baseline.Network(MemN2N.untrained(paper_config(lessons), lessons.vocabulary, rng))
        for _ in range(RESTARTS)
    ]
    torch.optim.SGD(networks[0].parameters())  # the first optimiser imports much of PyTorch, which is not training
    start = time.process_time()
    loss = min(torch_baseline.fit(network, data, schedule, rng) for network in networks)
    theirs = time.process_time() - start
    cells = f"{last.total} | {ours:.2f} | {theirs:.1f} | {theirs / ours:.1f}x | {last.loss:.2f} | {loss:.2f}"
    print(f"| {name} | {cells} | {disagreement(lessons):.0e} |", flush=True)
    return theirs / ours


def epoch_cost(file: str) -> tuple[float, float]:
    """CPU seconds for an epoch, and the process's peak megabytes (as Linux counts them)."""
    with threadpool_limits(1):
        lessons = course([read_task(file)])
        epochs = fit(lessons, paper_config(lessons), Schedule(4, 1), RESTARTS, seed=0)
        first, start = next(epochs), time.process_time()
        *_, last = epochs
        seconds = (time.process_time() - start) / first.total
        last.model()
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds en/ and en-10k/")
    parser.add_argument("--shorten", type=int, default=1)
    options = parser.parse_args()
    # Each in a fresh process, before PyTorch is imported, so that the memory is ours alone.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for task in (1, 2):
            files = [task_file(options.folder / size, task, "train") for size in ("en", "en-10k")]
            (small, _), (large, megabytes) = pool.map(epoch_cost, files)
            print(
                f"task {task}: an epoch takes {small:.3f} s at 1k, and {large / small:.1f}x that at 10k, in {megabytes:.0f} MB"
            )
    schedule = Schedule(Schedule.epochs // options.shorten, Schedule.linear_epochs // options.shorten)
    print(
        "| | epochs | ours, s | PyTorch, s | ratio | our loss | its loss | gradients differ by |",
        "|---" * 8 + "|",
        sep="\n",
    )
    with threadpool_limits(1):
        tasks = {task: course([read_task(task_file(options.folder / "en", task, "train"))]) for task in (1, 2, 3)}
        ratios = [race(f"task {task}", lessons, schedule) for task, lessons in tasks.items()]
        race("5,000 words", many_words(Random(0)), Schedule(4, 1))
    print(f"geometric mean over tasks 1 to 3: {geometric_mean(ratios):.1f}x")


if __name__ == "__main__":
    main()
