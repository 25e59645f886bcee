"""Editable tables of numbers. Their cells are text, because a number column reads a pasted 0,5 as 5."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from memviz.document.numbers import read_number
from memviz.errors import InputError
from memviz.language import _
from memviz.ui import state
from memviz.ui.components import component
from memviz.ui.widgets import note

ROW_HEIGHT = 30


def cell_text(number: float) -> str:
    return f"{number + 0.0:.15g}"  # adding zero turns -0 into 0


def read_cell(cell: str | None, row: object, column: int) -> float:
    return read_number(cell, _("Row {row}, column {column}", row=row, column=column))


def text_table(
    name: str,
    cells: pd.DataFrame,
    save: Callable[[pd.DataFrame], None],
    description: str,
    paste_advice: str = "",
    **options: Any,
) -> None:
    """`save` gets the edited cells. If it refuses them, they stay in the table with the reason below."""
    # The editor keeps its edits on top of the data it was given. So while its own edits explain the document, it
    # keeps that data and its place; when anything else changes the document, it starts afresh under a new key.
    table = st.session_state.setdefault(f"table-{name}", {"number": 0, "shown": None})
    key = f"{name}-{table['number']}"
    if key not in st.session_state or not (table.pop("saved", False) or cells.equals(table["shown"])):
        table.update(number=table["number"] + 1, start=cells, problem="")
        key = f"{name}-{table['number']}"
    table["shown"] = cells

    def changed() -> None:
        edited = table["start"].astype(object)
        for row, columns in st.session_state[key]["edited_rows"].items():
            for column, text in columns.items():
                edited.iloc[int(row), edited.columns.get_loc(column)] = text
        try:
            save(edited)
            table.update(saved=True, problem="")
        except InputError as error:
            table["problem"] = str(error)

    def refuse_paste() -> None:
        block = st.session_state[f"paste-guard-{name}"].get("refused") or {}
        table["problem"] = _(
            "Nothing was changed: a block of {rows} × {columns} cells does not fit at that cell.",
            rows=block.get("rows"),
            columns=block.get("columns"),
        )
        table["problem"] += f" {paste_advice}".rstrip()

    height = (min(len(cells), 9) + 1) * ROW_HEIGHT + (15 if state.document().projector else 8)
    st.data_editor(
        table["start"], key=key, on_change=changed, row_height=ROW_HEIGHT, height=height, alt=description, **options
    )
    shape = {"rows": len(cells), "columns": len(cells.columns), "first": 0 if options.get("hide_index") else 1}
    st.html('<style>[class*="st-key-paste-guard-"] { display: none; }</style>')
    component("paste")(data={"table": key, **shape}, key=f"paste-guard-{name}", on_refused_change=refuse_paste)
    if table["problem"]:
        note(table["problem"], "problem")
