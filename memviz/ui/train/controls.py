"""The Train page's settings, kept in the document as `train.task`, `train.hops` and so on."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from memviz.language import N_, _
from memviz.stories.wording import story_language
from memviz.training.jobs import MAX_UPLOAD
from memviz.training.settings import EXPERIMENTS, OPTIONS, UPLOAD, Settings
from memviz.ui import shelf, state
from memviz.ui.train import runs
from memviz.ui.widgets import bound, choice, note, viewed
from memviz.views.runs import KINDS, TASKS, run_title

EXPERIMENT_NAMES = {
    "hops": N_("One hop against two"),
    "time": N_("Time off"),
    "order": N_("Bag of words"),
    "labels": N_("With labels and without"),
}


def chosen() -> Settings:
    values: dict[str, Any] = {
        name: viewed(f"train.{name}", dict.fromkeys(options, ""), getattr(Settings, name))
        for name, options in OPTIONS.items()
    }
    return replace(Settings(**values), language=story_language())


def _menu(widget: Callable[..., Any], label: str, name: str, titles: Mapping[Any, str] = {}, **more: Any) -> None:
    options = {option: _(titles[option]) if titles else str(option) for option in OPTIONS[name]}
    choice(widget, label, f"train.{name}", options, getattr(Settings, name), **more)


def _entry(widget: Callable[..., Any], label: str, name: str, **more: Any) -> None:
    key = f"train.{name}"
    bound(widget, label, key, getattr(chosen(), name), lambda value: state.show(**{key: value}), **more)


def _rarer(memnn: bool) -> None:
    _menu(st.select_slider, _("Training questions"), "size")
    _menu(st.select_slider, _("Numbers in each vector"), "dim")
    order = _("Position encoding; for MemNN, n-grams. Off, a sentence is a bag of words.")
    _entry(st.toggle, _("Word order"), "position", help=order)
    _entry(st.toggle, _("Time"), "time", help=_("Off, the model cannot tell which fact came first."))
    start = _("The first epochs run without the softmax, which helps the hops out of bad habits.")
    _entry(st.toggle, _("Linear start"), "linear", help=start, disabled=memnn)
    noise = _("Empty slots are slipped in at random, so that a fact's exact age matters less.")
    _entry(st.toggle, _("Noise"), "noise", help=noise, disabled=memnn)
    tyings = {"adjacent": N_("Adjacent"), "layer-wise": N_("Layer-wise")}
    tying = _("Adjacent: each hop's values are the next hop's keys. Layer-wise: all hops share keys and values.")
    _menu(st.radio, _("Tying"), "tying", tyings, help=tying, disabled=memnn, horizontal=True)
    _entry(st.number_input, _("Seed"), "seed", min_value=0, max_value=OPTIONS["seed"][-1])


def _experiment(name: str) -> None:
    wanted = [replace(one, language=story_language()) for one in EXPERIMENTS[name]]
    runs.start(wanted, experiment=name)
    state.show(**{f"train.{field}": getattr(wanted[-1], field) for field in OPTIONS if field != "language"})


def controls() -> None:
    settings = chosen()
    with st.container(horizontal=True, vertical_alignment="center"):
        _menu(st.selectbox, _("Task"), "task", TASKS, label_visibility="collapsed", width=210)
        _menu(st.segmented_control, _("Model"), "kind", KINDS)
        hops = {count: _("1 hop") if count == 1 else _("{count} hops", count=count) for count in OPTIONS["hops"]}
        choice(st.segmented_control, _("Hops"), "train.hops", hops, Settings.hops)
        with st.popover(_("More settings"), key="train-more"):
            _rarer(settings.kind == "memnn")
        st.button(_("Train"), key="train", type="primary", on_click=lambda: runs.start([chosen()]))
        st.button(_("Stop"), key="stop", on_click=runs.stop, disabled=not runs.own_active())
    if settings.task == UPLOAD:
        label = _("bAbI training files, in any language. Several train one joint model.")
        st.file_uploader(label, "txt", accept_multiple_files=True, key=runs.FILES, max_upload_size=MAX_UPLOAD)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(_("Or try an experiment:"))
        for name, title in EXPERIMENT_NAMES.items():
            st.button(_(title), key=f"experiment-{name}", on_click=_experiment, args=(name,))


def offer_lost_model() -> None:
    name = state.document().model
    if (settings := shelf.lost(name)) and not (name in shelf.runs() and shelf.runs()[name].active):
        with st.container(horizontal=True, vertical_alignment="center"):
            note(_("This server no longer has your model: {model}.", model=run_title(settings)), "warning")
            st.button(_("Train it again"), key="retrain", on_click=runs.start, args=([settings],))
