"""A page that has outlived its session: the server restarted, or the browser was offline for minutes.

Streamlit starts a new session from the address that the page first loaded, and calls no widget's callback, since it
has drawn none yet. So the browser sends its latest document along (reconnect.js), and what the user did meanwhile is
carried out once the page has been drawn. That needs Streamlit's internals, which this file keeps to itself.
"""

import streamlit as st
from streamlit.runtime.scriptrunner import ScriptRunContext, get_script_run_ctx
from streamlit.runtime.state.session_state import Serialized, WStates

from memviz.ui.components import component

_CLICKS = ("trigger_value", "string_trigger_value")  # how a button and a menu button send one


def held_work() -> dict[str, object] | None:
    """The `link` that the browser held when its connection last dropped, and its `kept` name."""
    heard = (st.session_state.get("offer", {}).get("held") or {}).get("number")  # a new session: from its second run
    # A widget's id depends on the script that draws it, and on a cold server that is the page's, not app.py.
    with _context().run_with_active_hash(_context().pages_manager.main_script_hash), st.container(key="reconnect"):
        return component("reconnect")(data={"heard": heard}, key="offer", on_held_change=lambda: None).get("held")


def _context() -> ScriptRunContext:
    context = get_script_run_ctx()
    assert context
    return context


def _widgets() -> WStates:
    return _context().session_state._state._new_widget_state


def is_behind() -> bool:
    return "missed_clicks" in st.session_state


def note_missed_clicks() -> None:
    """A click is sent only once, so keep those on buttons that the new server session has not drawn."""
    widgets, missed = _widgets(), st.session_state.setdefault("missed_clicks", {})
    for name, sent in list(widgets.states.items()):
        if name in widgets.widget_metadata or not isinstance(sent, Serialized):
            continue
        if sent.value.WhichOneof("value") in _CLICKS:
            missed[name] = sent.value


def catch_up() -> None:
    """A widget's default is the document's value. Any other value is a change that the document has missed."""
    if not is_behind():
        return
    widgets, missed = _widgets(), st.session_state.pop("missed_clicks")
    for name in [*(name for name in widgets.states if name not in missed), *missed]:  # typing comes before a click
        widget = widgets.widget_metadata.get(name)
        if not widget or not widget.callback or widget.disabled or widget.value_type == "file_uploader_state_value":
            continue  # an uploaded file went with the old session
        if name in missed:
            widgets.set_widget_from_proto(missed[name])
        elif widget.value_type in _CLICKS:
            continue  # a fresh click, which Streamlit handles
        if widgets[name] != widget.deserializer(None):
            widgets.call_callback(name)
