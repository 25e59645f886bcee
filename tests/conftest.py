import os
from pathlib import Path

import pytest
from harness import CLASSROOM, Server, Visit, chromium_path, require
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from memviz import language

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")
expect.set_options(timeout=30_000)


@pytest.fixture(autouse=True)
def english():
    language.current.set("en")


@pytest.fixture(scope="session")
def babi():
    """The folder that holds en/ and en-10k/."""
    folder = Path(os.environ.get("BABI_FOLDER", "babi"))
    require((folder / "en").is_dir(), "set BABI_FOLDER to a copy of bAbI v1.2")
    return folder


@pytest.fixture(scope="session")
def browser():
    path = require(chromium_path(), "install Chromium, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=[f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1"]
        )


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """visit("hops", story=...) opens a page in a fresh browser profile. Any error or outside request fails the test."""
    visits = []

    def open_page(path="", options=None, **fields):
        visits.append(Visit(browser, server.address(path, **fields), **(options or {})))
        return visits[-1].page

    yield open_page
    problems = [problem for one in visits for problem in one.close()]
    assert problems == []
