"""What the Train page opens on demand: the runs, the two losses, the benchmark and hashing."""

import pandas as pd
import streamlit as st

from memviz.errors import InputError
from memviz.language import _
from memviz.models.registry import to_bytes
from memviz.stories.story import Story
from memviz.stories.wording import story_language
from memviz.training import worked
from memviz.training.jobs import Job
from memviz.training.results import read_table
from memviz.training.supervised import MARGIN
from memviz.ui import shelf, state
from memviz.ui.train import runs
from memviz.ui.train.watch import watched
from memviz.ui.widgets import bound, chart, choice, note, say
from memviz.views.figures import training as figures
from memviz.views.rows import percent
from memviz.views.runs import run_state

MODEL_FILE = "train-model-file"
REFUSAL = "train-model-file-refusal"


def _use(name: str, example: Story | None) -> None:
    """If the model lacks words for the story on show, one from its own task goes in front of it."""
    state.edit(model=name)
    try:
        readable = not state.trace().unknown_words
    except InputError:
        readable = False
    if example and not readable:
        state.show_example(example)


def _choose(name: str) -> None:
    if name in shelf.runs():
        runs.put_on_view(name)
    else:
        state.show(**{"train.upload": name})


def _open_model() -> None:
    st.session_state[REFUSAL] = ""
    if file := st.session_state[MODEL_FILE]:
        try:
            name = shelf.add_upload(file.name, file.getvalue())
        except InputError as error:
            st.session_state[REFUSAL] = f"{file.name}: {error}"
        else:
            state.edit(model=name)
            _choose(name)


def _chosen_model() -> None:
    """The menu of runs and opened files, and the buttons that act on its choice."""
    job, uploads = watched(), shelf.upload_titles()
    titles, upload = shelf.run_titles() | uploads, str(state.document().view.get("train.upload"))
    name, trained = (upload, None) if upload in uploads else (job.settings.name, job.finished)
    menu = {"options": list(titles), "format_func": titles.get, "label_visibility": "collapsed", "width": 520}
    bound(st.selectbox, _("Your runs and model files"), "train.run", name, _choose, **menu)
    if st.button(_("Use it on the other pages"), key="use-model", disabled=name not in shelf.model_names()):
        _use(name, trained.story if trained else None)
        st.switch_page("pages/hops.py")
    if trained and (model := trained.model):
        file_name = f"{job.settings.kind}-{job.settings.task}.safetensors"
        st.download_button(_("Download"), lambda: to_bytes(model), file_name, key="save-model", on_click="ignore")
    st.button(_("Clear the others"), key="clear-runs", on_click=runs.keep_only, args=(job.settings.name,))


def _row(title: str, job: Job) -> dict[str, str]:
    accuracy = percent(job.epochs[-1].accuracy) if job.epochs else ""
    return {
        _("Run"): title,
        _("Training questions"): str(job.trained_on or ""),
        _("Right, held out"): accuracy if job.held_out else _("none held out"),
        _("State"): run_state(job),
    }


def own_runs() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        _chosen_model()
    rows = [_row(title, shelf.runs()[name]) for name, title in shelf.run_titles().items()]
    wide = {_("Run"): st.column_config.TextColumn(width=520)}
    st.dataframe(pd.DataFrame(rows), hide_index=True, column_config=wide, alt=_("Your training runs"))
    choice(st.segmented_control, _("Chart"), "train.chart", {"curves": _("By epoch"), "size": _("By training size")})
    opened = st.file_uploader(_("Open a model file"), key=MODEL_FILE, on_change=_open_model)
    if opened and (refusal := st.session_state.get(REFUSAL)):
        note(refusal, "problem")  # here, since the top of the page is out of sight
    note(
        _("The other pages use this model: {model}", model=shelf.model_names().get(state.document().model, "?")),
        "small",
    )


def losses() -> None:
    story, places = worked.example(story_language())
    question = story.questions[0]
    note(f"{' '.join(story.lines())} → {question.answer}", "soft")
    moments = {"before": _("Before training"), "after": _("After training")}
    trained = choice(st.segmented_control, _("When"), "train.moment", moments) == "after"
    terms, (probability, loss) = worked.hinge_terms(story, places, trained), worked.surprise(story, trained)
    say(
        _(
            "[MemNN](memnn) is told the right note for each look. It pays for each wrong choice that the right one does not beat by {margin} point.",
            margin=f"{MARGIN:g}",
        ),
        _(
            "[MemNN](memnn): each term is Σ max(0, γ − s(right) + s(wrong)) over the wrong candidates, with γ = {margin}. A hop counts each duel both ways round.",
            margin=f"{MARGIN:g}",
        ),
    )
    table = {
        _("Choice"): [_("First note"), _("Second note"), _("Answer")],
        _("Right"): [term.right for term in terms],
        _("Closest wrong one"): [term.rival for term in terms],
        _("Lead over it"): [f"{term.lead:.2f}" for term in terms],
        _("Loss"): [f"{term.loss:.2f}" for term in terms],
    }
    st.dataframe(pd.DataFrame(table), hide_index=True, alt=_("MemNN's three hinge terms"))
    parts = " + ".join(f"{term.loss:.2f}" for term in terms)
    note(f"{_('Loss')} = {parts} = {sum(term.loss for term in terms):.2f}", "formula")
    say(
        _(
            "The [end-to-end model](memn2n) is told only the answer. The less likely it thought that answer, the more it pays."
        ),
        _("The [end-to-end model](memn2n) pays the cross-entropy of the answer alone. No term names a fact."),
    )
    numbers = {"answer": question.answer, "chance": f"{probability:.4f}", "loss": f"{loss:.2f}"}
    plain = _("It gave “{answer}” a chance of {chance}. Loss = {loss}", **numbers)
    maths = _("Loss = −ln p({answer}) = −ln {chance} = {loss}", **numbers)
    note(maths if state.document().maths else plain, "formula")


def benchmark() -> None:
    groups = {"per task": _("End-to-end"), "joint": _("End-to-end, joint"), "MemNN": _("MemNN")}
    group = choice(st.segmented_control, _("Model"), "train.benchmark", groups)
    sources = {
        "published": _("Published"),
        "one block": _("Ours, one block as in the paper"),
        "paper": _("Ours, paper recipe + latest-fact block") if group == "MemNN" else _("Ours, paper recipe"),
        "best": _("Ours, best recipe"),
    }
    table = read_table("babi")
    columns = {
        title: [float(cell) for cell in table[f"{group}: {source}"]]
        for source, title in sources.items()
        if f"{group}: {source}" in table
    }
    colour = figures.COLOURS["memnn" if group == "MemNN" else "memn2n"]
    chart(figures.errors(table["task"], columns, colour), "benchmark", _("Test error on each of the 20 bAbI tasks"))
    say(_("The 20 bAbI tasks, with 1,000 training questions each. Lower is better."), kind="small")
    if group == "MemNN":
        departure = _(
            "Both of our recipes give the latest fact found a block of features of its own. The paper does not: there, all found facts share one."
        )
        say(departure, kind="small")


def hashing() -> None:
    say(
        _(
            "A large memory is slow to score. Hashing files each fact under its words, or under clusters of words that mean alike, and scores only the facts filed with the question. This memory holds 100,000 facts, and some questions use other words than their fact."
        )
    )
    table = read_table("hashing")
    methods = {"none": _("No hashing"), "word": _("By word"), "cluster": _("By cluster")}
    shown = {
        _("Hashing"): [methods[method] for method in table["hashing"]],
        _("Facts scored"): table["facts scored"],
        _("Milliseconds a question"): table["ms a question"],
        _("Right fact found"): table["right fact found"],
    }
    st.dataframe(pd.DataFrame(shown), hide_index=True, alt=_("What hashing saves, and what it costs"))
