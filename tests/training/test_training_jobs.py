import os
import signal
import time
from threading import Event

import pytest

from memviz.errors import InputError
from memviz.models.registry import to_bytes
from memviz.training import worker
from memviz.training.jobs import Job, Pool
from memviz.training.settings import EXPERIMENTS, UPLOAD, Settings

QUICK, SLOW = Settings("word-order", kind="memnn", size=50, dim=5), Settings(size=5000, dim=100, hops=4)


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


def gone(job):
    try:
        os.kill(job.process_id, 0)
    except ProcessLookupError:
        return True
    return False


def test_a_name_holds_the_settings_and_nothing_else():
    for settings in (
        Settings(),
        Settings(UPLOAD).with_data(["text"]),
        *(one for runs in EXPERIMENTS.values() for one in runs),
    ):
        assert Settings.named(settings.name) == settings
    for name in ("memn2n", "trained:", Settings(size=10**9).name, Settings(task="../x").name, Settings().name + ":1"):
        assert Settings.named(name) is None


def test_names_in_links_stay_as_they_are():
    assert Settings().name == "trained:two-hop:memn2n:2:20:adjacent:True:True:True:True:2000:0:en"


def test_jobs_wait_their_turn_at_low_priority_and_end_when_stopped_left_or_killed():
    pool, left = Pool(size=1, queue=4), Event()
    jobs = stopped, abandoned, killed = Job(SLOW), Job(SLOW, wanted=lambda: not left.is_set()), Job(SLOW)
    pool.submit(*jobs)
    until(lambda: stopped.process_id)
    assert os.getpriority(os.PRIO_PROCESS, stopped.process_id) >= 10
    assert [(job.state, pool.ahead_of(job)) for job in jobs] == [("running", 0), ("waiting", 0), ("waiting", 1)]
    with pytest.raises(InputError, match="queue is full"):
        pool.submit(Job(SLOW), Job(SLOW), Job(SLOW))
    for job, end in zip(
        jobs, (stopped.stop, left.set, lambda: os.kill(killed.process_id, signal.SIGKILL)), strict=True
    ):
        until(lambda job=job: job.process_id)
        end()
        until(lambda job=job: not job.active and gone(job))
    assert [job.state for job in jobs] == ["stopped", "stopped", "killed"]
    assert abandoned.model is None


def test_a_job_has_a_time_limit():
    Pool(size=1, seconds=0).submit(job := Job(SLOW))
    until(lambda: not job.active and gone(job))
    assert job.state == "too slow"


def test_a_bad_upload_is_reported_with_its_file_and_line():
    Pool(size=1).submit(job := Job(Settings(UPLOAD), {"mine.txt": "1 Mary left.\nWho left?"}))
    until(lambda: not job.active)
    assert job.state == "failed" and job.problem.startswith("mine.txt: Line 2")


def test_an_upload_is_limited_to_the_training_size():
    text = "".join(f"1 Mary took {number % 7}.\n2 What did Mary take?\t{number % 7}\t1\n" for number in range(200))
    lessons, story = worker.material(Settings(UPLOAD, size=50), {"mine.txt": text})
    assert (len(lessons.lessons), len(lessons.held_out), len(story.facts)) == (50, 20, 1)
    with pytest.raises(InputError, match="at most 20000 questions"):
        Job(Settings(UPLOAD), {"mine.txt": text * 101})


def test_another_process_trains_the_same_model():
    Pool(size=1).submit(job := Job(QUICK))
    *_, last = worker.epochs(QUICK, worker.material(QUICK, {})[0])
    until(lambda: not job.active)
    assert job.state == "done" and job.epochs[-1].number == last.total
    assert to_bytes(job.model) == to_bytes(last.model())
