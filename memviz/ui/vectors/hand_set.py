"""Editing the hand-set vectors: in a table, from a spreadsheet, or by dragging."""

import numpy as np
import pandas as pd
import streamlit as st

from memviz.document.history import Part
from memviz.document.vectors import EXAMPLES, MAX_DIMENSIONS, MAX_LABEL, MAX_ROWS, HandSet, Row
from memviz.language import _
from memviz.models.by_hand import Worked
from memviz.ui import state
from memviz.ui.components import component
from memviz.ui.tables import cell_text, read_cell, text_table
from memviz.ui.vectors.paste import paste_button
from memviz.ui.widgets import bound, undo_button
from memviz.views import palette
from memviz.views.working import label

_SIGNS = {"keys": "m", "values": "c", "answers": "w"}


def current(example: str) -> HandSet:
    return state.document().vectors.get(example, EXAMPLES[example])


def save(example: str, vectors: HandSet, gesture: str | None = None) -> None:
    others = {name: edited for name, edited in state.document().vectors.items() if name != example}
    state.edit(vectors=others if vectors == EXAMPLES[example] else others | {example: vectors}, gesture=gesture)


def _parts(vectors: HandSet) -> dict[str, str]:
    """The parts on show, and the letter that names their rows."""
    return {part: sign for part, sign in _SIGNS.items() if part != "values" or vectors.values_on}


def _rows(vectors: HandSet) -> dict[str, Row]:
    return {"u": vectors.query} | {
        f"{sign}{i}": row for part, sign in _parts(vectors).items() for i, row in enumerate(getattr(vectors, part), 1)
    }


def _from_rows(vectors: HandSet, rows: dict[str, Row]) -> HandSet:
    parts = {part: [row for name, row in rows.items() if name[0] == sign] for part, sign in _parts(vectors).items()}
    return vectors.replace(query=rows["u"], **parts)


def table(example: str) -> None:
    vectors = current(example)
    rows = _rows(vectors)
    columns = ["label", *(str(dimension + 1) for dimension in range(vectors.dimensions))]
    cells = pd.DataFrame([[label(row), *map(cell_text, row.vector)] for row in rows.values()], list(rows), columns)

    def save_cells(edited: pd.DataFrame) -> None:
        changed = {
            name: Row(
                label=rows[name].label if text == label(rows[name]) else (text or "")[:MAX_LABEL],
                vector=tuple(read_cell(cell, name, column) for column, cell in enumerate(numbers, 1)),
            )
            for name, (text, *numbers) in zip(rows, edited.to_numpy().tolist(), strict=True)
        }
        save(example, _from_rows(vectors, changed))

    widths = {column: st.column_config.TextColumn(width=44) for column in columns[1:]}
    config = {
        "_index": st.column_config.TextColumn("", width=40, disabled=True),
        "label": st.column_config.TextColumn("", width=170),
    }
    advice = _("To replace the whole table, use Paste below.")
    text_table("vectors", cells, save_cells, _("The vectors, a row each"), advice, column_config=config | widths)
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover(_("Shape")):
            _shape(example, vectors)
        paste_button(vectors, lambda read: save(example, read))
        st.button(
            _("Reset"),
            key="reset-vectors",
            disabled=vectors == EXAMPLES[example],
            on_click=save,
            args=(example, EXAMPLES[example]),
        )
        undo_button(Part("vectors", example))


def _shape(example: str, vectors: HandSet) -> None:
    facts, dimensions = range(len(vectors.keys)), list(range(vectors.dimensions))
    add, remove = st.container(horizontal=True), st.container(horizontal=True)
    add.button(
        _("Add a memory"),
        key="add-memory",
        disabled=len(facts) == MAX_ROWS,
        on_click=lambda: save(example, vectors.with_fact(_("new memory"))),
    )
    remove.menu_button(
        _("Remove a memory"),
        facts,
        format_func=lambda fact: f"m{fact + 1}",
        key="remove-memory",
        disabled=len(facts) == 1,
        on_click=lambda: save(example, vectors.without_fact(st.session_state["remove-memory"])),
    )
    add.button(
        _("Add a dimension"),
        key="add-dimension",
        disabled=len(dimensions) == MAX_DIMENSIONS,
        on_click=lambda: save(example, vectors.with_dimensions([*dimensions, len(dimensions)])),
    )
    remove.menu_button(
        _("Remove a dimension"),
        dimensions,
        format_func=lambda dimension: str(dimension + 1),
        key="remove-dimension",
        disabled=len(dimensions) == 1,
        on_click=lambda: save(
            example, vectors.with_dimensions([d for d in dimensions if d != st.session_state["remove-dimension"]])
        ),
    )

    def separate(apart: bool) -> None:
        original = EXAMPLES[example]
        if apart and not vectors.values and vectors.keys == original.keys and original.values:
            save(example, vectors.replace(values=original.values))  # a lesson or a link left the example's values out
        else:
            save(example, vectors.with_values_apart(apart))

    bound(st.toggle, _("Values apart from keys"), "apart", vectors.values_apart, separate, help=_("Off: c = m."))
    options = {"options": (1, 2, 3), "required": True}
    bound(
        st.segmented_control,
        _("Number of looks"),
        "hand-hops",
        vectors.hops,
        lambda hops: save(example, vectors.replace(hops=hops)),
        **options,
    )


def arrows(example: str, hop: Worked) -> None:
    vectors = current(example)
    rows = {name: row for name, row in _rows(vectors).items() if name[0] in "um"}

    def move() -> None:
        try:
            moved = st.session_state.arrows["moved"]
            name = list(rows)[moved["index"]]
            changed = _rows(vectors) | {name: rows[name].replace(vector=moved["vector"])}
            save(example, _from_rows(vectors, changed), gesture=str(moved["drag"]))
        except (LookupError, TypeError, ValueError):
            pass  # a drag that began before the vectors changed shape

    drawn = [
        {
            "label": label(row),
            "colour": palette.QUERY if name == "u" else palette.MEMORY,
            "vector": row.vector,
            "movable": True,
        }
        for name, row in rows.items()
    ]
    drawn.append({"label": _("what is read"), "colour": palette.SOFT, "vector": hop.output.tolist(), "movable": False})
    reach = max(2.5, float(np.abs([row.vector for row in rows.values()]).max()) / 1.08)
    description = _("The vectors as arrows. Drag their tips, or type in the table.")
    component("arrows")(
        data={"arrows": drawn, "reach": reach, "description": description}, key="arrows", on_moved_change=move
    )
