"""Widgets tied to the document, and ways to show text that keep it text."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any, TypeVar

import plotly.graph_objects as go
import streamlit as st

from memviz.document.history import STORY, Direction, Part
from memviz.language import _, current
from memviz.ui import state
from memviz.views.glossary import with_terms

T = TypeVar("T")
PICTURES = {"png": "PNG", "svg": "SVG"}


def _start_at(widget: Callable[..., Any], value: object, options: Mapping[str, Any]) -> dict[str, object]:
    """A value set through the session is sent only once, which a widget that is still loading would miss."""
    if widget in (st.selectbox, st.radio):
        return {"index": None if value is None else options["options"].index(value)}
    return {"default" if widget in (st.segmented_control, st.multiselect) else "value": value}


def bound(widget: Callable[..., Any], label: str, name: str, value: T, save: Callable[[T], None], **options: Any) -> T:
    """A widget that shows `value` and hands each change to `save`. The document owns the value, not the widget."""
    key = f"{name}-{current.get()}{'-maths' * (state.document().maths and 'options' in options)}"  # new labels need a new widget
    shown = st.session_state.setdefault("shown", {})
    # An entry that `save` refused stays in the widget, to be corrected.
    if key in st.session_state and shown.get(key) != value and st.session_state[key] != value:
        st.session_state[key] = value
    shown[key] = value
    widget(
        label, key=key, on_change=lambda: save(st.session_state[key]), **_start_at(widget, value, options), **options
    )
    return value


def setting(widget: Callable[..., Any], label: str, field: str, **options: Any) -> Any:
    """A widget for one field of the document."""
    return bound(
        widget, label, field, getattr(state.document(), field), lambda value: state.edit(**{field: value}), **options
    )


def viewed(name: str, options: Mapping[T, str], default: T | None = None) -> T:
    """The document's choice among the options. A link may hold anything, so it is checked."""
    wanted = state.document().view.get(name, default)
    return next(option for wish in (wanted, default, *options) for option in options if option == wish)


def counter(name: str) -> int:
    """A whole number from 1 up, kept in the document."""
    value = state.document().view.get(name)
    return value if type(value) is int and 1 <= value <= 999_999 else 1


def choice(
    widget: Callable[..., Any], label: str, name: str, options: Mapping[Any, str], default: Any = None, **more: Any
) -> Any:
    """One of several views, remembered in the document."""
    if widget is st.segmented_control:
        more = {"required": True, "label_visibility": "collapsed", **more}

    def save(value: state.ViewValue) -> None:
        state.show(**{name: value})

    return bound(
        widget,
        label,
        name,
        viewed(name, options, default),
        save,
        options=list(options),
        format_func=options.get,
        **more,
    )


def tabs(label: str, name: str, views: Mapping[str, tuple[str, Callable[[], None]]]) -> Callable[[], None]:
    """A row of titles. Gives the function that draws the chosen view."""
    return views[choice(st.segmented_control, label, name, {key: title for key, (title, _show) in views.items()})][1]


def heading(title: str, lead: str) -> None:
    st.html(f'<div class="heading"><h1>{escape(title)}</h1><p>{with_terms(lead)}</p></div>')


def say(plain: str, maths: str | None = None, kind: str = "") -> None:
    """Our own prose, in which [a term](key) explains itself."""
    st.html(f'<p class="prose ours {kind}">{with_terms(maths if maths and state.document().maths else plain)}</p>')


def note(text: str, kind: str = "") -> None:
    """Text that may quote the user. Streamlit's own message boxes would read it as Markdown."""
    role = ' role="alert"' * (kind == "problem")
    st.html(f'<p class="prose {kind}"{role}>{escape(text)}</p>')


def chart(figure: go.Figure, name: str, description: str) -> None:
    saving = {"format": viewed("picture", PICTURES), "filename": f"memviz-{name}"}
    config = {"displaylogo": False, "modeBarButtons": [["toImage"]], "toImageButtonOptions": saving}
    if state.document().projector:
        large = {"size": 17}
        figure.update_layout(font=large, legend_font=large).update_xaxes(tickfont=large).update_yaxes(tickfont=large)
    st.plotly_chart(figure, key=f"chart-{name}", config=config, alt=description)


def revealed(name: str) -> bool:
    """On a projector, an answer waits for a click. The next key of a clicker gives it."""
    key = f"revealed-{name}"
    if not state.document().projector or st.session_state.get(key) == state.story_text():
        return True
    st.button(
        _("Reveal the answer"),
        key="step-next",
        type="primary",
        on_click=st.session_state.update,
        args=({key: state.story_text()},),
    )
    return False


def undo_button(part: Part = STORY) -> None:
    """Undo and Redo, for the part of the document that this page edits."""
    labels: dict[Direction, str] = {"undo": _("Undo"), "redo": _("Redo")}
    for direction, label in labels.items():
        st.button(
            label,
            key=direction,
            icon=f":material/{direction}:",
            type="tertiary",
            on_click=state.step,
            args=(direction, part),
            disabled=not state.can_step(direction, part),
        )
