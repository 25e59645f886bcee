"""The plain JS in views/web, as Streamlit components."""

from collections.abc import Callable
from typing import Any

import pandas  # noqa: F401  Streamlit loads it for any component; here the warm-up does that in good time
import streamlit as st

from memviz.views.stage import web_file


def component(name: str) -> Callable[..., Any]:
    """Registering again is cheap, and a test's fresh runtime needs it."""
    css = web_file("stage.css") if name == "stage" else None
    return st.components.v2.component(f"memviz_{name}", js=web_file(f"{name}.js"), css=css)
