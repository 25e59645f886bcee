"""The Train page's main picture: the curves, and one story's attention epoch by epoch."""

from dataclasses import replace

import streamlit as st

from memviz.language import _
from memviz.stories.story import Question
from memviz.training.jobs import Job, Snapshot
from memviz.training.settings import EXPERIMENTS
from memviz.turns import turn
from memviz.ui import shelf, state
from memviz.ui.train.runs import POOL, own_active
from memviz.ui.widgets import bound, chart, note, viewed
from memviz.views.figures import training as figures
from memviz.views.rows import percent
from memviz.views.runs import run_label, run_state

REFRESH = 0.5  # seconds


def watched() -> Job:
    runs = shelf.runs()
    return runs[viewed("train.run", dict.fromkeys(runs, ""), next(reversed(runs)))]


def watch() -> None:
    if active := own_active() or [job for job in [watched()] if job.active]:
        _live(active)
    else:
        _picture(watched(), live=False)


@st.fragment(run_every=REFRESH)
@turn()
def _live(active: list[Job]) -> None:
    if not (left := [job for job in active if job.active]):
        st.rerun()
    _picture(left[0], live=True, queued=len(left) - 1)


def _picture(job: Job, live: bool, queued: int = 0) -> None:
    seen = {snapshot.number: snapshot for snapshot in list(job.epochs)}
    last = max(seen, default=0)
    epoch = last if live or not seen else viewed("train.epoch", dict.fromkeys(seen, ""), last)
    peers = _peers(job)
    curves, story = st.columns(2, gap="medium")
    with curves:
        if viewed("train.chart", {"curves": "", "size": ""}) == "size":
            chart(
                figures.by_size(peers, job), "sizes", _("Each run's accuracy against its number of training questions")
            )
        else:
            chart(figures.curves(peers, job, epoch), "curves", _("Each run's loss and held-out accuracy, by epoch"))
    with story:
        if live:
            st.progress(last / seen[0].total if seen else 0.0, _progress(job, queued))
        elif not job.model:
            note(run_state(job), "warning" if job.state == "stopped" else "problem")
        if not live and last > 0:
            label = _("Epoch: drag back to see this run before it had learned")
            bound(
                st.slider,
                label,
                "train.epoch",
                epoch,
                _show_epoch,
                min_value=0,
                max_value=last,
                step=last // (len(seen) - 1),
            )
        if seen and job.story:
            heat = figures.attention(job.story, seen[epoch], job.settings.kind, state.document().maths)
            chart(heat, "learning", _("The attention that each note gets in each look, after this epoch"))
            note(_caption(job.story.questions[0], seen[epoch], job.held_out), "small")


def _peers(job: Job) -> list[Job]:
    """The runs that share this one's chart: those of the experiment on view, or else all on the same data."""
    experiment = EXPERIMENTS.get(str(state.document().view.get("train.experiment")), [])
    tried = [replace(settings, language=job.settings.language) for settings in experiment]
    if job.settings in tried:
        return [other for other in shelf.runs().values() if other.settings in tried]
    return [other for other in shelf.runs().values() if other.settings.same_data(job.settings)]


def _caption(question: Question, snapshot: Snapshot, held_out: bool) -> str:
    words = {"answer": snapshot.answer, "truth": question.answer}
    if question.support:
        answers = _("It answers “{answer}”; the truth is “{truth}”, from the notes marked ✓.", **words)
    else:
        answers = _("It answers “{answer}”; the truth is “{truth}”.", **words)
    share = percent(snapshot.accuracy)
    if held_out:
        score = _("Held out: {share} right.", share=share)
    else:
        score = _("On its training questions: {share} right. A file needs ten questions to hold one out.", share=share)
    return f"{answers} {score}"


def _show_epoch(epoch: int) -> None:
    state.show(**{"train.epoch": epoch})


def _progress(job: Job, queued: int) -> str:
    if job.state == "waiting":
        return _("Waiting in the queue, at place {place}.", place=POOL.ahead_of(job) + 1)
    if queued:
        return _("Training {run}. Your runs after it: {count}.", run=run_label(job.settings), count=queued)
    return _("Training {run}.", run=run_label(job.settings))
