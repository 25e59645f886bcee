import os
from pathlib import Path

import pytest
from harness import Server, Visit, chromium_path
from hypothesis import settings
from playwright.sync_api import sync_playwright

from memviz import language

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english():
    language.current.set("en")


@pytest.fixture(scope="session")
def babi():
    """The folder that holds en/ and en-10k/."""
    folder = Path(os.environ.get("BABI_FOLDER", "babi"))
    if not (folder / "en").is_dir():
        pytest.skip("set BABI_FOLDER to a copy of bAbI v1.2")
    return folder


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install Chromium, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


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
