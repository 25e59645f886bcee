"""A bounded pool of low-priority training processes, so that training never slows a page."""

import base64
import json
import os
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from threading import Lock, Thread
from typing import Literal, NamedTuple

from memviz.errors import InputError
from memviz.language import _, current
from memviz.models.base import Model
from memviz.models.registry import from_bytes
from memviz.stories.babi import count_questions, read_babi
from memviz.stories.story import Story
from memviz.training.settings import Settings

WORKER = (sys.executable, "-P", "-m", "memviz.training.worker")
MAX_UPLOAD = 5  # MB
MAX_QUESTIONS = 20_000
GRACE = 60  # seconds that a run goes on without its visitor, whose connection may only have dropped
NICENESS = 10  # a tenth of a busy core; any lower a priority, and a run would hardly move on a busy machine


class Snapshot(NamedTuple):
    """A run after one epoch."""

    number: int
    total: int
    loss: float | None
    accuracy: float  # on the held-out questions, or on the training questions if there are none
    weights: list[list[float]]  # [hops, facts + 1] on the run's story, "nothing" last
    answer: str


@dataclass
class Presence:
    """Whether a visitor is connected, or may be about to reconnect."""

    connected: Callable[[], bool]
    missed_at: float | None = None

    def expected(self) -> bool:
        if self.connected():
            self.missed_at = None
            return True
        now = time.monotonic()
        self.missed_at = missed_at = self.missed_at or now
        return now - missed_at < GRACE


@dataclass(eq=False)
class Job:
    settings: Settings
    files: dict[str, str] = field(default_factory=dict)  # each upload's text, by name
    wanted: Callable[[], bool] = lambda: True  # false once its user has left
    language: str = field(default_factory=current.get)  # of its messages
    earlier: "Job | None" = None  # the finished run of this name, whose model serves until this one has its own
    file_names: tuple[str, ...] = field(init=False)  # they outlast the texts

    state: Literal["waiting", "running", "done", "stopped", "failed", "killed", "too slow"] = "waiting"
    story: Story | None = None
    trained_on: int = 0  # questions. An upload may have fewer than the settings ask for
    held_out: bool = True  # false for an upload with too few questions to spare any
    epochs: list[Snapshot] = field(default_factory=list)
    model: Model | None = None
    problem: str = ""
    process_id: int | None = None

    def __post_init__(self) -> None:
        """An upload that is too large is refused now, not after its wait in the queue."""
        self.file_names = tuple(self.files)
        if sum(map(len, self.files.values())) > MAX_UPLOAD * 10**6:
            raise InputError(_("Upload at most {limit} MB in all. The command line has no limit.", limit=MAX_UPLOAD))
        if sum(map(count_questions, self.files.values())) > MAX_QUESTIONS:
            raise InputError(_("Upload at most {limit} questions. The command line has no limit.", limit=MAX_QUESTIONS))

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")

    @property
    def finished(self) -> "Job | None":
        """The latest run of this name that gave a model."""
        earlier = self.earlier  # read first, since another thread clears it once there is a model
        return self if self.model else earlier

    def stop(self) -> None:
        if self.active:
            self.state = "stopped"


class Pool:
    def __init__(self, size: int, queue: int = 100, seconds: float = 180) -> None:
        self.size, self.queue, self.seconds = size, queue, seconds
        self._waiting: deque[Job] = deque()
        self._threads, self._lock = 0, Lock()

    def submit(self, *jobs: Job) -> None:
        with self._lock:
            self._waiting = deque(job for job in self._waiting if job.active)
            if len(self._waiting) + len(jobs) > self.queue:
                raise InputError(_("The training queue is full. Try again in a minute."))
            self._waiting.extend(jobs)
            while self._threads < self.size:
                self._threads += 1
                Thread(target=self._work, daemon=True).start()

    def ahead_of(self, job: Job) -> int:
        """How many waiting jobs will start before this one."""
        with self._lock:
            waiting = [other for other in self._waiting if other.active]
        return waiting.index(job) if job in waiting else 0

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._threads -= 1
                    return
                job = self._waiting.popleft()
            if not job.wanted():
                job.stop()
            if job.active:
                job.state = "running"
                with suppress(OSError):  # no process could be started
                    self._run(job)
                if job.active:
                    job.state = "done" if job.model else "failed" if job.problem else "killed"
            job.files = {}

    def _run(self, job: Job) -> None:
        deadline = time.monotonic() + self.seconds
        with _start() as process:
            job.process_id = process.pid
            listener = Thread(target=_listen, args=(job, process), daemon=True)
            listener.start()
            while listener.is_alive() and job.active:
                listener.join(0.1)
                if not job.wanted():
                    job.stop()
                elif job.active and time.monotonic() > deadline:
                    job.state = "too slow"
            process.kill()
            listener.join()


def _start() -> subprocess.Popen[bytes]:
    paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
    process = subprocess.Popen(
        WORKER,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **threads, "PYTHONPATH": os.pathsep.join(paths)},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),  # Windows
    )
    if hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, process.pid, min(os.getpriority(os.PRIO_PROCESS, 0) + NICENESS, 19))
    return process


def _listen(job: Job, process: subprocess.Popen[bytes]) -> None:
    assert process.stdin and process.stdout
    request = {"settings": asdict(job.settings), "files": job.files, "language": job.language}
    with suppress(OSError, ValueError):  # a killed process breaks off in mid-line
        with process.stdin:
            process.stdin.write(json.dumps(request).encode())
        for line in process.stdout:
            match json.loads(line):
                case {"story": text, "trained_on": count, "held_out": held_out}:
                    job.story, job.trained_on, job.held_out = read_babi(text)[0], count, held_out
                case {"epoch": epoch}:
                    job.epochs.append(Snapshot(**epoch))
                case {"model": text} if job.active:
                    job.model = from_bytes(base64.b64decode(text))
                    job.earlier = None
                case {"problem": text}:
                    job.problem = text
