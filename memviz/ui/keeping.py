"""The document outside the server: in the address bar, in the browser's storage, and in files."""

import secrets
from html import escape

import segno
import streamlit as st

from memviz.document.codec import MAX_LINK, from_json, from_link, to_json, to_link
from memviz.document.schema import BLANK
from memviz.errors import InputError
from memviz.language import _, current
from memviz.ui import reconnect, state
from memviz.ui.components import component
from memviz.ui.server import public_address
from memviz.ui.widgets import note


def open_link() -> None:
    """Once a session, take the document from the browser if it has reconnected, and otherwise from the address."""
    held = reconnect.held_work()
    if "kept" not in st.session_state:
        st.session_state.update(resumed=bool(held), awaited=None)
        if held:
            reconnect.note_missed_clicks()
            with state.complaining():
                state.restore(from_link(str(held["link"])) if held["link"] else BLANK)
        else:
            _open_address()
        st.session_state.kept = str(held["kept"]) if held else secrets.token_hex(6)  # its name in the browser's storage
    elif reconnect.is_behind():
        reconnect.note_missed_clicks()


def _open_address() -> None:
    if link := st.query_params.get("d"):
        try:
            state.restore(from_link(link))
        except InputError as error:
            state.complain(str(error))
            st.session_state.awaited = "tab"  # go back to what this tab held before
    elif "kept" in st.query_params:
        st.session_state.awaited = st.query_params["kept"]
    elif "lesson" in st.query_params:
        st.session_state.awaited = "tab"  # its work comes back when the lesson ends


def keep(page: str) -> None:
    """Streamlit's own query parameters would add a history entry for every edit, so the browser writes the address."""
    document = state.shared()
    link = "" if document == BLANK else to_link(document)
    data = {
        "link": link,
        "fits": len(link) <= MAX_LINK,
        "kept": st.session_state.kept,
        "awaited": st.session_state.awaited,
        "behind": reconnect.is_behind(),
        "page": page,
        "projector": document.projector,
        "language": current.get(),
        "wording": _streamlit_wording(),
    }
    component("keeper")(
        data=data,
        key="keeper",
        on_found_change=_restore,
        on_full_change=_storage_full,
        on_drawn_change=reconnect.catch_up,
        on_step_change=lambda: None,
    )


def _streamlit_wording() -> list[tuple[str, str]]:
    """Patterns for the English in Streamlit's own widgets, and their translations. See wording.js."""
    return [
        ("Upload", _("Upload")),
        (r"(\S+) per file", _("{size} per file", size="$1")),
        (r"(\d+) more", _("{count} more", count="$1")),
        (r"Press (\S+) to apply", _("Press {keys} to apply", keys="$1")),
        (r"Press (\S+) to submit form", _("Press {keys} to submit", keys="$1")),
    ]


def _restore() -> None:
    awaited, st.session_state.awaited = st.session_state.awaited, None
    link = (st.session_state.keeper.get("found") or {}).get("link")
    if awaited == "tab":
        st.session_state.complaint = st.session_state.get("last_complaint")
    with state.complaining():
        if awaited and link:
            state.restore_behind_lesson(from_link(str(link)))
        elif awaited and awaited != "tab":
            state.complain(
                _(
                    "This link's document was too large to carry, and is kept in another browser. Ask for the saved file."
                )
            )


def _storage_full() -> None:
    state.complain(_("This browser cannot keep a document this large. Save it as a file before you close the page."))


def open_saved(data: bytes) -> None:
    """Open a saved file, at its page and step."""
    saved = from_json(data)
    state.replace(saved)
    st.session_state.opened = None if saved.step is None else {"id": secrets.token_hex(4), "step": saved.step}


def _open_file() -> None:
    if upload := st.session_state["open-document"]:
        with state.complaining():
            open_saved(upload.getvalue())


def _stage_step() -> int | str | None:
    """As keeper.js last read it in the address."""
    step = str(st.session_state.get("keeper", {}).get("step"))
    if step.isdecimal() and len(step) < 4:
        return int(step)
    return "end" if step == "end" else None


def menu(page: str) -> None:
    document = state.shared()
    if len(to_link(document)) <= MAX_LINK:
        note(_("The address bar holds all your work. Copy it to share this page, at this step."))
    else:
        note(_("This document is too large for a link. This browser keeps it; to share it, save a file."))
    saved = to_json(document.replace(page=page, step=_stage_step()), indent=1)
    st.download_button(_("Save as a file"), saved, "memviz.json", "application/json", on_click="ignore")
    st.file_uploader(_("Open a saved file"), "json", key="open-document", on_change=_open_file, max_upload_size=4)


def invitation() -> None:
    """The server's address as a QR code, for a class to scan."""
    if address := public_address():
        code = segno.make(address).svg_data_uri(scale=10, border=3, light="white")
        description = escape(_("A QR code of the address below"))
        st.html(f'<img src="{code}" alt="{description}" width="260">')
        note(address, "large")
