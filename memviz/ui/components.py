"""The plain JS in views/web, as Streamlit components."""

from collections.abc import Callable
from typing import Any

import pandas  # noqa: F401  Streamlit loads it for any component; here the warm-up does that in good time
import streamlit as st

from memviz.views.stage import web_file

# These look after the whole page. They travel with the keeper, as each component costs time on every run.
_WITH_KEEPER = ("keyboard", "typing", "clipboard", "wording")


def component(name: str) -> Callable[..., Any]:
    """Registering again is cheap, and a test's fresh runtime needs it."""
    css = web_file("stage.css") if name == "stage" else None
    files = (*_WITH_KEEPER, name) if name == "keeper" else (name,)
    script = "\n".join(web_file(f"{file}.js") for file in files)
    return st.components.v2.component(f"memviz_{name}", js=script, css=css)
