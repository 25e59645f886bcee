"""Starting and stopping a visitor's training runs, in the one pool that all visitors share."""

import os
from collections.abc import Callable, Sequence

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from memviz.errors import InputError
from memviz.language import _
from memviz.stories.reader import decode
from memviz.training.jobs import Job, Pool, Presence
from memviz.training.settings import UPLOAD, Settings
from memviz.ui import shelf, state

POOL = Pool(size=max(1, min(4, (os.cpu_count() or 1) - 1)))  # one core stays free for everyone else's pages
MAX_RUNS = 12  # that a visitor keeps
MAX_ACTIVE = 6  # so that one visitor cannot fill the queue
FILES = "train-files"

_examples: dict[str, Job] = {}


def _still_here() -> Callable[[], bool]:
    """Whether this visitor's browser is connected, on any page, or was a moment ago."""
    context = get_script_run_ctx()
    if not (context and runtime.exists()):
        return lambda: True
    server, session = runtime.get_instance(), context.session_id
    return Presence(lambda: server.is_active_session(session)).expected


def _files() -> dict[str, str]:
    files: dict[str, str] = {}
    for number, file in enumerate(st.session_state.get(FILES) or (), 1):
        name = f"{file.name} ({number})" if file.name in files else file.name  # two folders may each hold a train.txt
        try:
            files[name] = decode(file.getvalue())
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    if not files:
        raise InputError(_("Upload one or more bAbI training files first."))
    return files


def _job(settings: Settings, wanted: Callable[[], bool]) -> Job:
    files = _files() if settings.task == UPLOAD else {}
    settings = (settings.with_data(files.values()) if files else settings).essential()
    earlier = shelf.runs().get(settings.name)
    return Job(settings, files, wanted, earlier=earlier and earlier.finished)


def start(wanted: Sequence[Settings], experiment: str = "") -> None:
    """Queue these runs, and watch the last. Each takes the place of an earlier run with its settings and data."""
    runs, still_here = shelf.runs(), _still_here()
    try:
        jobs = [_job(one, still_here) for one in wanted]
        names = [job.settings.name for job in jobs]
        if len({*names, *(job.settings.name for job in own_active())}) > MAX_ACTIVE:
            raise InputError(_("Wait for your runs to finish, or stop them."))
        POOL.submit(*jobs)
    except InputError as error:
        state.complain(str(error))
        return
    for name, job in zip(names, jobs, strict=True):
        _drop(name)
        runs[name] = job
    for name in sorted(_spare(), key=lambda name: _worth(runs[name]))[: max(len(runs) - MAX_RUNS, 0)]:
        _drop(name)
    put_on_view(names[-1], experiment)


def _worth(job: Job) -> int:
    """Which runs make room first: those without a model, then those that their name alone can train again."""
    if not job.finished:
        return 0
    return 2 if job.settings.task == UPLOAD else 1


def put_on_view(name: str, experiment: str = "") -> None:
    """An experiment has the chart to itself until another run is put on view."""
    view: dict[str, state.ViewValue] = {
        "train.run": name,
        "train.upload": "",
        "train.epoch": -1,  # no such epoch, so the last
        "train.experiment": experiment,
        "train.chart": "size" if experiment == "labels" else "curves",
    }
    state.show(**view)


def show_example(language: str) -> None:
    """A first visit shows the default run. It holds nothing of anyone's, so the server trains it once for all."""
    example = _examples.get(language)
    if not example or not (example.active or example.model):
        example = Job(Settings(language=language))
        POOL.submit(example)
        _examples[language] = example
    shelf.runs()[example.settings.name] = example


def own_active() -> list[Job]:
    return [job for job in shelf.runs().values() if job.active and job not in _examples.values()]


def stop() -> None:
    for job in own_active():
        job.stop()


def _spare() -> list[str]:
    return [name for name, job in shelf.runs().items() if not job.active and name != state.document().model]


def _drop(name: str) -> None:
    if (job := shelf.runs().pop(name, None)) and job not in _examples.values():
        job.stop()


def keep_only(name: str) -> None:
    """Runs that are under way stay too, and so does the model in use."""
    for other in _spare():
        if other != name:
            _drop(other)
