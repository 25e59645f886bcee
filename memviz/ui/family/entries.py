"""The Family page's views, by the name that a link gives them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from memviz.language import N_
from memviz.ui.family import by_hand, machines, readers, then_and_now
from memviz.ui.family.timeline import timeline

STYLE = (Path(__file__).parent / "style.css").read_text("utf-8")


class Entry(NamedTuple):
    tab: str
    title: str
    lead: str
    show: Callable[[], None]


ENTRIES = {
    "timeline": Entry(
        N_("Timeline"), N_("The family"), N_("What each model added. Open one to watch it run."), timeline
    ),
    "lstm": Entry(
        N_("LSTM"),
        N_("Before: one running summary"),
        N_("An LSTM squeezes the whole story into a few numbers. A memory network keeps every note."),
        then_and_now.lstm,
    ),
    "transformer": Entry(
        N_("Transformer"),
        N_("Now: Transformer attention"),
        N_("The same three steps as a [look](hop): score, share out, blend."),
        then_and_now.transformer,
    ),
    "rag": Entry(
        N_("RAG"),
        N_("Now: search, then read"),
        N_("Many assistants fetch a few notes once, and read only those. That is RAG."),
        then_and_now.rag,
    ),
    "kv": Entry(
        N_("Key-Value"),
        N_("Key-Value Memory Network"),
        N_("A note is found by one part, its [key](key), and gives back another, its value."),
        readers.key_value,
    ),
    "entnet": Entry(
        N_("EntNet"),
        N_("Recurrent Entity Network"),
        N_("Each name has a slot, and the network learns which slots a sentence should change."),
        readers.entity_network,
    ),
    "ntm": Entry(
        N_("Turing Machine"),
        N_("Neural Turing Machine"),
        N_("One head writes to a memory and another reads it. Both learn where to move."),
        lambda: machines.trained_or_by_hand("ntm", machines.turing_machine, by_hand.addressing),
    ),
    "stack": Entry(
        N_("Stack"),
        N_("Neural stack, queue and deque"),
        N_("Push and pop can be done by halves, so a network can learn when to do them."),
        lambda: machines.trained_or_by_hand("stack", machines.structures, by_hand.pushing),
    ),
    "gpu": Entry(
        N_("Neural GPU"),
        N_("Neural GPU"),
        N_("No heads: every cell looks at its neighbours and changes, all at once."),
        machines.neural_gpu,
    ),
    "nram": Entry(
        N_("Random access"),
        N_("Neural Random-Access Machine"),
        N_("It learns to wire fixed parts into a program that follows pointers."),
        machines.random_access,
    ),
}
