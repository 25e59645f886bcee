"""Running the real app, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from streamlit.testing.v1 import AppTest

from memviz.document.codec import from_link, to_link
from memviz.document.schema import Document

ROOT = Path(__file__).parent.parent
MEMVIZ = [sys.executable, "-m", "memviz"]
CLASSROOM = (
    "teacher.test"  # the tests' Chromium takes this name to 127.0.0.1, but does not trust it as it does localhost
)


def require(found, advice):
    """Skip a test that lacks a program or its data. Under CI nothing may be left untested, so there it fails."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return found


def chromium_path():
    return os.environ.get("CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )


def app_test(page, **fields):
    """A page under AppTest, with a document made of `fields`."""
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
    app.query_params["d"] = to_link(Document(**fields))
    app.run()
    if page != "home":
        app.switch_page(f"pages/{page}.py").run()
    assert not app.exception
    return app


def html_of(app):
    """Everything that a page under AppTest wrote with st.html."""
    return "\n".join(element.proto.body for element in app.get("html"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, command=None, port=None, folder=ROOT):
        self.port, self.folder = port or free_port(), folder
        self.command = [
            part.format(port=self.port) for part in command or [*MEMVIZ, "--no-browser", "--port", "{port}"]
        ]

    def __enter__(self):
        self.process = subprocess.Popen(self.command, cwd=self.folder, stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            try:
                socket.create_connection(("127.0.0.1", self.port)).close()
                return self
            except OSError:
                time.sleep(0.02)
        raise RuntimeError("the server did not start")

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    def address(self, path="", **fields):
        link = f"{'&' if '?' in path else '?'}d={to_link(Document(**fields))}" if fields else ""
        return f"http://127.0.0.1:{self.port}/{path}{link}"


def settle(page):
    """Wait until the page's script has finished."""
    page.wait_for_selector(".st-key-keeper", state="attached")
    page.wait_for_selector("[data-test-script-state=notRunning]")


def answer(page):
    return page.locator(".stage .result")


def open_page(page, title):
    page.get_by_test_id("stHeader").get_by_role("link", name=title).click()


def select_cell(page):
    """The query's first number, in the table on Vectors."""
    page.locator("[class*=st-key-vectors-] .dvn-scroller").click(position={"x": 280, "y": 50})
    page.wait_for_selector("[data-testid=stDataFrame] [aria-selected=true]:focus", state="attached")


def type_in_cell(page, text):
    select_cell(page)
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill(text)
    page.keyboard.press("Enter")


def document_in(address):
    return from_link(parse_qs(urlsplit(address).query)["d"][0])


def wait_for_document(page, holds):
    """Wait until the address carries a document of which `holds` is true."""
    page.wait_for_url(lambda address: "d=" in address and holds(document_in(address)), wait_until="commit")


class Visit:
    def __init__(self, browser, address, **options):
        self.context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}, "locale": "en-US", **options})
        self.page, self.problems = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("request", self._check)
        self.page.goto(address)
        settle(self.page)

    def _check(self, request):
        if urlsplit(request.url).scheme.startswith("http") and urlsplit(request.url).hostname not in (
            "127.0.0.1",
            CLASSROOM,
        ):
            self.problems.append(f"outside request: {request.url}")

    def close(self):
        self.problems += self.page.get_by_test_id("stException").all_inner_texts()
        self.context.close()
        return self.problems
