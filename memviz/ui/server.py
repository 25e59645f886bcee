"""`memviz` with no command: the same app as `streamlit run app.py`, from any folder, with compression."""

import gc
import socket
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware

from memviz.errors import InputError

_PACKAGE = Path(__file__).parent.parent
# A wheel carries app.py, pages/ and .streamlit/ inside the package; a checkout has them beside it.
SITE = _PACKAGE.parent if (_PACKAGE.parent / "pages" / "hops.py").exists() else _PACKAGE / "site"


def _options(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        yield from _options(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def serve(host: str, port: int | None, open_browser: bool) -> None:
    try:
        socket.create_server((host, port or 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host}:{port or 8501}: {error}") from None
    options = dict(_options(tomllib.loads((SITE / ".streamlit" / "config.toml").read_text("utf-8"))))
    options |= {"server.address": host, "server.headless": not open_browser} | ({"server.port": port} if port else {})
    if host not in ("0.0.0.0", "::"):
        options["browser.serverAddress"] = host
    gc.freeze()
    st.App(SITE / "app.py", middleware=[Middleware(GZipMiddleware, compresslevel=6)]).run(config=options)
