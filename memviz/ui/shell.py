"""What surrounds every page: navigation, language, the document in the address, and one place for errors."""

from contextvars import ContextVar
from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from memviz import language
from memviz.errors import InputError
from memviz.language import N_, _
from memviz.turns import turn
from memviz.ui import guide, keeping, state, take_away
from memviz.ui.server import SITE
from memviz.ui.widgets import PICTURES, bound, choice, note, setting
from memviz.views.palette import css_variables

PAGES = {
    "home": N_("Home"),
    "story": N_("Story"),
    "vectors": N_("Vectors"),
    "hops": N_("Hops"),
    "compare": N_("Compare"),
    "train": N_("Train"),
    "practice": N_("Practice"),
    "family": N_("Family"),
}
_STYLE = css_variables() + (Path(__file__).parent / "style.css").read_text("utf-8")
_PROJECTOR = (Path(__file__).parent / "projector.css").read_text("utf-8")
_running: ContextVar[bool] = ContextVar("running", default=False)


def enter() -> None:
    """Each page's first call. A deep link on a cold server runs the page without app.py, so run the shell from here."""
    if not _running.get():
        run()
        st.stop()


def page_file(name: str) -> Path:
    return SITE / "pages" / f"{name}.py"


@turn()
def run() -> None:
    st.set_page_config("memviz", Path(__file__).parent / "icon.svg", layout="wide")
    _speak()  # a damaged link gets its message before there is a document
    keeping.open_link()
    if not st.session_state.resumed:  # after a reconnect, Streamlit's copy of the address is out of date
        _take_language_from_address()
        _speak()
        guide.open_link()
    _speak()
    pages = {
        name: st.Page(page_file(name), title=_(title), url_path=name, default=name == "home")
        for name, title in PAGES.items()
    }
    projector = state.document().projector
    page = st.navigation(list(pages.values()), position="top")
    here = page.url_path or "home"
    if (destination := guide.destination()) and destination != here:
        st.switch_page(pages[destination])
    st.html(f"<style>{_STYLE}{_PROJECTOR * projector}</style>")
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center", width="content"):
        _toolbar(here)
        keeping.keep(here)
    with st.container(key="complaint"):
        st.session_state.last_complaint = st.session_state.pop("complaint", None)
        if st.session_state.last_complaint:
            note(st.session_state.last_complaint, "problem")

    with st.container(key="guide"):
        guide.bar(here)

    token = _running.set(True)
    try:
        page.run()
    except InputError as error:
        note(str(error), "problem")
        with st.container(horizontal=True):
            st.page_link(page_file("story"), label=_("Edit the story"), icon=":material/edit:")
    finally:
        _running.reset(token)


def _take_language_from_address() -> None:
    """Once: after that, the document decides."""
    asked = language.closest(st.query_params.get("lang"))
    if asked and st.session_state.get("asked") != asked:
        st.session_state.asked = asked
        st.session_state.document = state.document().replace(language=asked)


def _speak() -> None:
    wishes = (state.document().language, st.query_params.get("lang"), st.context.locale)
    st.session_state.speaks = next(filter(None, map(language.closest, wishes)), "en")
    language.current.set(st.session_state.speaks)


def _last_language() -> str:
    """Callbacks and fragments run in a new thread, and before the shell."""
    return st.session_state.get("speaks", "en") if get_script_run_ctx(suppress_warning=True) else "en"


language.current.fallback = _last_language


def _toolbar(page: str) -> None:
    setting(st.toggle, _("Projector"), "projector")
    setting(st.toggle, _("Maths"), "maths")
    names = {code: language.own_name(code) for code in language.languages()}
    with st.popover(_("Menu"), icon=":material/tune:", type="tertiary", key="menu", on_change="rerun") as menu:
        if menu.open:
            options = {"options": list(names), "format_func": names.get, "required": True}
            bound(
                st.segmented_control,
                _("Language"),
                "language",
                language.current.get(),
                lambda code: state.edit(language=code),
                **options,
            )
            keeping.invitation()
            keeping.menu(page)
            with st.container(horizontal=True):
                take_away.downloads(page)
            choice(
                st.segmented_control,
                _("Save figures as"),
                "picture",
                PICTURES,
                label_visibility="visible",
            )
