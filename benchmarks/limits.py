"""What lies just past each limit, and just within it: `python -m benchmarks.limits`.

Each case runs in a fresh process whose address space is capped at 1 GB (Linux). It exits with 1 if a case that
should be refused is not, or if anything fails in another way than by a message.
"""

import base64
import multiprocessing
import os
import resource
import sys
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count

import memviz
from memviz import InputError, WhatIf
from memviz.document.codec import from_json, from_link
from memviz.document.sheet import read_sheet
from memviz.document.vectors import EXAMPLES
from memviz.models import storage
from memviz.models.answering import AS_TRAINED
from memviz.models.registry import from_bytes, shipped, to_bytes
from memviz.stories.reader import decode
from memviz.stories.story import MAX_SENTENCE
from memviz.teaching.lessons import read_lesson
from memviz.training import worker
from memviz.training.jobs import Job
from memviz.training.settings import UPLOAD, Settings
from memviz.views.stage import Staging, stage_data

CAP = 10**9
QUESTION = "Where is Tom?"
Case = tuple[Callable[[], object], Callable[..., object]]  # makes the input, which is not timed; then uses it


def story(pattern: str, times: int = 3000) -> str:
    """Each # is a new name."""
    names = count()
    return "".join(f"n{next(names)}" if mark == "#" else mark for mark in f"{pattern}\n" * times) + QUESTION


def crowded_story() -> str:
    return story("# went to #, " * 4 + "# left.", 2700)


def packed_link(megabytes: int) -> str:
    packer = zlib.compressobj()
    data = b"".join(packer.compress(b" " * 10**6) for _ in range(megabytes)) + packer.flush()
    return base64.urlsafe_b64encode(data).decode()


def model_with(**settings: int) -> bytes:
    header, arrays = storage.unpack(to_bytes(shipped("memn2n-paper-1")))
    return storage.pack(header | {"config": header["config"] | settings}, arrays)


def lessons(questions: int, words: int) -> dict[str, str]:
    return {"a.txt": "".join(f"1 w{n % words} left.\n2 Who left?\tw{n % words}\t1\n" for n in range(questions))}


def on_the_stage(text: str, model: str = "memn2n", what_if: WhatIf = AS_TRAINED) -> None:
    """All that a page does with a story."""
    trace = memviz.ask(text, model=model, what_if=what_if)
    stage_data(trace, Staging(detailed=True))


def train(files: dict[str, str]) -> None:
    job = Job(Settings(UPLOAD), files)
    worker.material(job.settings, job.files)


sheet = partial(read_sheet, current=EXAMPLES["sam"])
PAST: dict[str, Case] = {
    "3,001 facts": (lambda: story("Tom went home.", 3001), memviz.ask),
    "a million facts": (lambda: "Tom went home.\n" * 10**6, memviz.ask),
    "201 questions": (lambda: story(QUESTION, 200), memviz.ask),
    "a sentence of a million characters": (lambda: "a " * 500_000, memviz.ask),
    "a million full stops": (lambda: ". " * 500_000 + "x" * (MAX_SENTENCE + 1), memviz.ask),
    "one sentence wrapped over 19,000 lines": (lambda: "the\n" * 19_000, memviz.ask),
    "19,000 wrapped sentences": (lambda: "Al ran. The\n" * 19_000, memviz.ask),
    "360,000 words": (lambda: story("Al ran to it, " * 30), memviz.ask),
    "120,000 commas": (lambda: story("Al" + "," * 400, 400), memviz.ask),
    "121 names, for `entnet`": (lambda: story("# went home.", 121), partial(memviz.ask, model="entnet")),
    "a file of 21 MB": (lambda: b"x" * 21 * 10**6, decode),
    "33 dimensions": (lambda: "1," * 32 + "1", sheet),
    "a table of 90,000 numbers": (lambda: ("1 " * 700 + "x\n") * 130, sheet),
    "a document of 5 MB": (lambda: b" " * 5 * 10**6, from_json),
    "a link that unpacks to 2 GB": (lambda: packed_link(2000), from_link),
    "a lesson of a million characters": (lambda: "#" * 10**6, read_lesson),
    "a model file of 101 MB": (lambda: b"x" * 101 * 10**6, from_bytes),
    "a model whose settings ask for 8 GB": (lambda: model_with(span=10**9), from_bytes),
    "training on 150,000 questions": (lambda: lessons(150_000, 10), train),
    "training on 20,000 different words": (lambda: lessons(20_000, 20_000), train),
}
WITHIN: dict[str, Case] = {
    "60,000 words, with 24,000 names": (crowded_story, on_the_stage),
    "the same, MemNN": (crowded_story, partial(on_the_stage, model="memnn")),
    "the same, the paper's model": (crowded_story, partial(on_the_stage, model="memn2n-paper-3")),
    "the same, blended into 1,500 slots": (crowded_story, partial(on_the_stage, what_if=WhatIf("blend", 1500))),
    "120,000 Chinese characters": (lambda: story("小明拿起了足球，去了花园，" * 3 + "他很高兴。", 2400), on_the_stage),
    "clauses of 200 words, MemNN": (
        lambda: story("Tom " + "of to a1 " * 50, 390),
        partial(on_the_stage, model="memnn"),
    ),
    "3,000 things in one hand": (lambda: story("Tom took # and went to #."), on_the_stage),
    "200 questions, 1,500 least used slots": (
        lambda: story("Tom went to #.\n" * 15 + QUESTION, 199),
        partial(on_the_stage, what_if=WhatIf("least_used", 1500)),
    ),
    **{
        f"120 names in 3,000 facts, `{model}`": (
            lambda: story("# went to #.", 59) + "\nTom ran." * 2900 + "\nTom " + "to n1 " * 19 + ".\n" + QUESTION,
            partial(on_the_stage, model=model),
        )
        for model in ("kv", "entnet")
    },
}


def run(name: str) -> tuple[str, float, float]:
    """How the case ended, its seconds, and the process's peak megabytes."""
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    make, use = (PAST | WITHIN)[name]
    given, start = make(), time.perf_counter()
    try:
        use(given)
        outcome = "answered"
    except InputError:
        outcome = "refused"
    except MemoryError:
        outcome = "out of memory"
    return outcome, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def main() -> int:
    os.environ["OPENBLAS_NUM_THREADS"], surprises = "1", 0
    print("| input | outcome | seconds | peak MB |\n|---|---|--:|--:|")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, (outcome, seconds, megabytes) in zip(PAST | WITHIN, pool.map(run, PAST | WITHIN), strict=True):
            print(f"| {name} | {outcome} | {seconds:.2f} | {megabytes:.0f} |", flush=True)
            surprises += outcome != ("refused" if name in PAST else "answered")
    return int(surprises > 0)


if __name__ == "__main__":
    sys.exit(main())
