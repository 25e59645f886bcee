"""`memviz` with no command: the same app as `streamlit run app.py`, from any folder, with compression."""

import gc
import importlib
import socket
import threading
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from streamlit import net_util
from threadpoolctl import threadpool_limits

from memviz.errors import InputError
from memviz.models.registry import shipped
from memviz.ui.network import own_address

_PACKAGE = Path(__file__).parent.parent
# A wheel carries app.py, pages/ and .streamlit/ inside the package; a checkout has them beside it.
SITE = _PACKAGE.parent if (_PACKAGE.parent / "pages" / "hops.py").exists() else _PACKAGE / "site"
EVERYWHERE = ("0.0.0.0", "::")

# When a page from another site tries to connect, Streamlit asks a web service for this machine's public address.
net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def public_address() -> str | None:
    """Where other people can open the app, base path included and with no final slash. None if they cannot."""
    seen = urlsplit(st.context.url or "")
    base = st.get_option("server.baseUrlPath").strip("/")
    path = f"/{base}" if base else ""
    if seen.hostname not in (None, "localhost", "127.0.0.1", "::1", *EVERYWHERE):
        return f"{seen.scheme}://{seen.netloc}{path}"
    if st.get_option("server.address") in EVERYWHERE and (own := own_address()) != "127.0.0.1":
        return f"http://{own}:{st.get_option('server.port')}{path}"
    return None


def _options(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        yield from _options(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def _warm_up() -> None:
    """While the browser fetches Streamlit's scripts, load what the first page will need."""
    importlib.import_module("memviz.ui.shell")  # a page that arrives early waits on this import
    shipped("memn2n")
    gc.freeze()  # all this lives for good, and scanning it would stall every visitor


def serve(host: str, port: int | None, open_browser: bool) -> None:
    try:
        socket.create_server((host, port or 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host}:{port or 8501}: {error}") from None
    options = dict(_options(tomllib.loads((SITE / ".streamlit" / "config.toml").read_text("utf-8"))))
    options |= {"server.address": host, "server.headless": not open_browser} | ({"server.port": port} if port else {})
    options["browser.serverAddress"] = own_address() if host in EVERYWHERE else host  # the address that it prints
    threadpool_limits(1)  # the arrays are small, and idle BLAS threads spin
    gc.set_threshold(20_000)  # a long story makes many small tuples, and each full collection stops every visitor
    threading.Thread(target=_warm_up, daemon=True).start()
    st.App(SITE / "app.py", middleware=[Middleware(GZipMiddleware, compresslevel=6)]).run(config=options)
