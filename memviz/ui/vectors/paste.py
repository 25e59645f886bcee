"""Taking the hand-set vectors from a pasted or uploaded sheet, and saying what was read."""

from collections.abc import Callable

import streamlit as st

from memviz.document.sheet import read_sheet
from memviz.document.vectors import HandSet
from memviz.errors import InputError
from memviz.language import _
from memviz.stories.reader import decode
from memviz.ui.widgets import note

MAX_REMARKS = 8
SAMPLE = "q, 0.1, 0.8\ngarden, 0.8, 0.1\nkitchen, 0.1, 0.9"


def paste_button(vectors: HandSet, save: Callable[[HandSet], None]) -> None:
    session = st.session_state
    upload_key = f"sheet-file-{session.setdefault('sheet-uploads', 0)}"

    def use(given: str | bytes) -> None:
        remarks: list[str] = []
        try:
            read = read_sheet(given if isinstance(given, str) else decode(given), vectors, remarks.append)
        except InputError as error:
            session["sheet-problem"] = _("Nothing was changed. {cause}", cause=error)
            return
        save(read)
        session.update({"sheet-read": (read, remarks), "sheet-problem": "", "paste": False})

    def upload() -> None:
        if file := session[upload_key]:
            session["sheet-uploads"] += 1  # an empty uploader, which takes the same file again
            use(file.getvalue())

    with st.popover(_("Paste"), key="paste", on_change=lambda: session.pop("sheet-problem", None)):
        if problem := session.get("sheet-problem"):
            note(problem, "problem")
        else:
            note(
                _(
                    "A vector a row. Label the query row q, values c1, c2, … and answers w1, w2, …; other rows are memories."
                ),
                "small",
            )
        pasting, opening = st.columns((3, 2))
        with pasting.form("sheet-form", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_area(_("Paste from a spreadsheet"), key="sheet", placeholder=SAMPLE)
            st.form_submit_button(_("Apply"), key="apply-sheet", type="primary", on_click=lambda: use(session["sheet"]))
        opening.file_uploader(_("Or open a CSV file"), key=upload_key, on_change=upload, max_upload_size=1)


def what_was_read(vectors: HandSet) -> None:
    """For as long as the table holds the sheet as it was read."""
    read, remarks = st.session_state.get("sheet-read", (None, []))
    if read != vectors:
        return
    counts = {name: len(getattr(vectors, name)) for name in ("keys", "values", "answers")}
    summary = _(
        "Read into the table. Memories: {keys}. Values: {values}. Answers: {answers}. Dimensions: {dimensions}.",
        dimensions=vectors.dimensions,
        **counts,
    )
    if len(remarks) > MAX_REMARKS:
        remarks = [*remarks[: MAX_REMARKS // 2], "…", *remarks[-MAX_REMARKS // 2 :]]
    lines = [summary, *(remarks or [_("Nothing was left out.")])]
    note("\n".join(lines), "small lines warning" if remarks else "small lines good")
