"""The document outside the server: in the address bar, in the browser's storage, and in files."""

import secrets
from html import escape

import segno
import streamlit as st

from memviz.document.codec import MAX_LINK, from_json, from_link, to_json, to_link
from memviz.document.schema import BLANK
from memviz.errors import InputError
from memviz.language import _, current
from memviz.ui import state
from memviz.ui.components import component
from memviz.ui.server import public_address
from memviz.ui.widgets import note


def open_link() -> None:
    """Once a session, take the document from the address."""
    if "kept" in st.session_state:
        return
    st.session_state.kept = secrets.token_hex(6)  # the document's name in the browser's storage
    st.session_state.awaited = st.query_params.get("kept")
    if link := st.query_params.get("d"):
        try:
            st.session_state.document = from_link(link)
        except InputError as error:
            state.complain(str(error))
            st.session_state.awaited = "tab"  # go back to what this tab held before


def keep(page: str) -> None:
    """Streamlit's own query parameters would add a history entry for every edit, so the browser writes the address."""
    document = state.document()
    link = "" if document == BLANK else to_link(document)
    data = {
        "link": link,
        "fits": len(link) <= MAX_LINK,
        "kept": st.session_state.kept,
        "awaited": st.session_state.awaited,
        "page": page,
        "language": current.get(),
    }
    component("keeper")(data=data, key="keeper", on_found_change=_restore, on_full_change=_storage_full)


def _restore() -> None:
    awaited, st.session_state.awaited = st.session_state.awaited, None
    link = (st.session_state.keeper.get("found") or {}).get("link")
    with state.complaining():
        if link:
            st.session_state.document = from_link(str(link))
        elif awaited and awaited != "tab":
            state.complain(
                _(
                    "This link's document was too large to carry, and is kept in another browser. Ask for the saved file."
                )
            )
    if awaited == "tab":
        st.session_state.complaint = st.session_state.get("last_complaint")


def _storage_full() -> None:
    state.complain(_("This browser cannot keep a document this large. Save it as a file before you close the page."))


def _open_file() -> None:
    if upload := st.session_state["open-document"]:
        with state.complaining():
            state.replace(from_json(upload.getvalue()))


def menu() -> None:
    document = state.document()
    if len(to_link(document)) <= MAX_LINK:
        note(_("The address bar holds all your work. Copy it to share this page, at this step."))
    else:
        note(_("This document is too large for a link. This browser keeps it; to share it, save a file."))
    st.download_button(
        _("Save as a file"), to_json(document, indent=1), "memviz.json", "application/json", on_click="ignore"
    )
    st.file_uploader(_("Open a saved file"), "json", key="open-document", on_change=_open_file, max_upload_size=4)


def invitation() -> None:
    """The server's address as a QR code, for a class to scan."""
    if address := public_address():
        code = segno.make(address).svg_data_uri(scale=10, border=3, light="white")
        description = escape(_("A QR code of the address below"))
        st.html(f'<img src="{code}" alt="{description}" width="260">')
        note(address, "large")
