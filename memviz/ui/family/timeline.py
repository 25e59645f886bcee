"""Who added what, and when."""

from typing import NamedTuple

import streamlit as st

from memviz.language import N_, _
from memviz.ui import state
from memviz.ui.shell import PAGES, page_file
from memviz.ui.widgets import say


class Milestone(NamedTuple):
    year: int  # of the paper's first version
    name: str
    added: str
    link: str  # a view of this page, or another page


LANES = {
    N_("Networks that read stories"): (
        Milestone(
            2014,
            N_("Memory Network"),
            N_("Keeps each fact apart, and picks the ones that a question needs."),
            "compare",
        ),
        Milestone(
            2015, N_("End-To-End Memory Network"), N_("Blends the facts, so it can learn from answers alone."), "hops"
        ),
        Milestone(2016, N_("Key-Value Memory Network"), N_("Finds a fact by one part of it, and reads another."), "kv"),
        Milestone(
            2016,
            N_("Recurrent Entity Network"),
            N_("Learns how to write: it keeps a slot up to date for each name."),
            "entnet",
        ),
    ),
    N_("Machines with a memory"): (
        Milestone(
            2014,
            N_("Neural Turing Machine"),
            N_("Learns to move heads that read and write, by content or by place."),
            "ntm",
        ),
        Milestone(
            2015,
            N_("Neural stack, queue and deque"),
            N_("Gives a network a memory that grows, with a push and a pop to learn."),
            "stack",
        ),
        Milestone(
            2015,
            N_("Neural Random-Access Machine"),
            N_("Stores addresses as numbers, and learns to follow them."),
            "nram",
        ),
        Milestone(2015, N_("Neural GPU"), N_("Drops the heads, and updates the whole memory at every step."), "gpu"),
    ),
    N_("Then and now"): (
        Milestone(1997, N_("LSTM"), N_("Carries one running summary, and learns what to keep in it."), "lstm"),
        Milestone(
            2017, N_("Transformer"), N_("Lets every word look at the other words, layer after layer."), "transformer"
        ),
        Milestone(
            2020,
            N_("Retrieval-augmented generation"),
            N_("Searches a library first, then writes an answer from what it found."),
            "rag",
        ),
    ),
}


def timeline() -> None:
    for column, (lane, milestones) in zip(st.columns(len(LANES), gap="medium"), LANES.items(), strict=True):
        with column:
            say(_(lane), kind="large")
            for milestone in milestones:
                _card(milestone)
            if lane == list(LANES)[-1]:
                say(
                    _(
                        "These three are here for comparison. A likeness of form does not mean that one came from another."
                    ),
                    kind="small",
                )
                say(_("Each year is when the paper first appeared, usually as a preprint."), kind="small")


def _card(milestone: Milestone) -> None:
    year, name, added, link = milestone
    with st.container(gap=None, key=f"milestone-{link}"):
        label = f":gray-badge[{year}] :primary[**{_(name)}** →]"
        opening = {} if link in PAGES else {"family": link}
        if st.button(label, key=f"open-{link}", type="tertiary", on_click=state.show, kwargs=opening) and not opening:
            st.switch_page(page_file(link))
        say(_(added), kind="small")
