"""The two later networks that read the visitor's story."""

import numpy as np
import pandas as pd
import streamlit as st

from memviz.errors import InputError
from memviz.language import N_, _, listed
from memviz.models.answering import AS_TRAINED
from memviz.models.episode import Episode, episodes
from memviz.models.family import kv_table
from memviz.models.family.entnet import EntNet
from memviz.models.family.kv import KeyValue
from memviz.models.trace import Trace
from memviz.ui import state
from memviz.ui.family.controls import switch, typed, verdict
from memviz.ui.story import editor
from memviz.ui.tables import text_table
from memviz.ui.widgets import chart, choice, note, say
from memviz.views.family import entities, tables
from memviz.views.rows import percent

FILMS = (
    (N_("Alien"), N_("directed by"), N_("Ridley Scott")),
    (N_("Alien"), N_("released in"), "1979"),
    (N_("Blade Runner"), N_("directed by"), N_("Ridley Scott")),
    (N_("Blade Runner"), N_("released in"), "1982"),
    (N_("Jaws"), N_("directed by"), N_("Steven Spielberg")),
    (N_("Jaws"), N_("released in"), "1975"),
)
TABLE_ROWS = 8
MAX_CELL = 60  # characters


def _asked(name: str) -> tuple[Trace, Episode]:
    trace = state.trace(name, AS_TRAINED)
    *_earlier, episode = episodes(trace.parsed)
    return trace, episode


def _editor() -> None:
    editor.write()
    say(_("This model learned only where someone or something is now."), kind="small")


def key_value() -> None:
    side, main = st.columns((2, 3), gap="medium")
    with side:
        modes = {"story": _("Your story"), "table": _("A table of facts")}
        mode = choice(st.radio, _("View"), "kv-mode", modes, horizontal=True, label_visibility="collapsed")
        if mode == "story":
            _editor()
        else:
            triples = _triples()
    with main:
        if mode == "story":
            _story_pairs()
        else:
            _table_pairs(triples)


def _story_pairs() -> None:
    (trace, episode), model = _asked("kv"), state.model("kv")
    assert isinstance(model, KeyValue)
    verdict(trace)
    st.html(tables.story_pairs(model.pairs(episode), trace, state.document().maths))
    say(_("Blue is [attention](attention). Ask where a person is, and see which keys fit then."), kind="small")


def _triples() -> list[kv_table.Triple]:
    """The table's complete rows. The document keeps each edited row as one line, with tabs between its cells."""
    view, columns = state.document().view, [_("Subject"), _("Relation"), _("Object")]
    lines = ["\t".join(map(_, film)) for film in FILMS] + [""] * (TABLE_ROWS - len(FILMS))
    lines = [line if isinstance(line := view.get(f"triple-{row}"), str) else given for row, given in enumerate(lines)]
    rows = [[*line.split("\t"), "", ""][:3] for line in lines]

    def save(edited: pd.DataFrame) -> None:
        cells = [[" ".join((cell or "").split()) for cell in row] for row in edited.to_numpy()]
        if any(len(cell) > MAX_CELL for row in cells for cell in row):
            raise InputError(_("A cell may hold at most {limit} characters.", limit=MAX_CELL))
        state.show(**{f"triple-{number}": "\t".join(row) for number, row in enumerate(cells)})

    text_table("triples", pd.DataFrame(rows, columns=columns), save, _("Facts to edit"), hide_index=True)
    st.button(
        _("Reset"),
        key="reset-triples",
        on_click=state.show,
        kwargs={f"triple-{row}": False for row in range(TABLE_ROWS)},
    )
    say(
        _(
            "Nothing is trained here: a key gets points when the question holds its name, and its relation. Add a row, and ask about it."
        ),
        _("Nothing is trained here: the embeddings are one-hot, and there is one hop. Add a row, and ask about it."),
        "small",
    )
    return [(subject, relation, value) for subject, relation, value in rows if subject and relation and value]


def _table_pairs(triples: list[kv_table.Triple]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        question = typed(_("Question"), "kv-question", _("Who directed Jaws?"))
        hashing = switch(_("Key hashing") if state.document().maths else _("Shortlist the keys first"), "hashing")
    found = kv_table.look_up(triples, question, hashing)
    if not found.ranking:
        note(_no_key(found), "warning")
        return
    share = found.ranking[0].value
    tied = [other for other, value in found.ranking if np.isclose(value, share)]
    note(_("Answer: {word} ({share})", word=" / ".join(tied), share=percent(share)), "soft large")
    st.html(tables.table_pairs(found))
    counts = {"scored": int(np.isfinite(found.weights).sum()), "keys": len(found.slots)}
    say(
        _(
            "Keys scored: {scored} of {keys}. Blue is [attention](attention), and ↩ marks a row read backwards.",
            **counts,
        ),
        kind="small",
    )
    if hashing:
        say(
            _(
                "Only keys that share a name or an uncommon word with the question are scored. That is how a memory of millions stays quick."
            ),
            kind="small",
        )


def _no_key(found: kv_table.Lookup) -> str:
    if not found.named:
        return _("No key was found for this question. Use a name from the table.")
    keys = dict.fromkeys(f"{slot.subject} · {slot.relation}" for slot in found.named)
    return _("No key has the relation that you asked about. Use the words of one of these: {keys}.", keys=listed(keys))


def entity_network() -> None:
    side, main = st.columns((1, 3), gap="medium")
    with side:
        _editor()
    with main:
        (trace, episode), model = _asked("entnet"), state.model("entnet")
        assert isinstance(model, EntNet)
        verdict(trace)
        found = model.entities(episode)
        if found.names:
            chart(
                entities.gates(trace, episode, found, state.document().maths),
                "gates",
                _("How far each sentence opens each slot"),
            )
            st.html(tables.holdings(found, entities.shown_slots(found)))
        say(
            _(
                "It reads the story before it sees the question. Move someone who is holding something, and see which slots open."
            ),
            _(
                "This is G, learned: g = σ(s · h + s · w) opens a slot by its content or its key. Move someone who is holding something."
            ),
            "small",
        )
