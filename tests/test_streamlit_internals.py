"""What memviz takes from Streamlit beyond its public interface. Run these before raising its version.

The rest needs a browser: test_reconnect.py covers its widget state, test_keyboard.py its Ctrl+Enter and focus, and
test_hosting.py its clipboard.
"""

import re
from importlib.metadata import version
from pathlib import Path

import pytest
import requests
import streamlit
from harness import ROOT
from streamlit.web.server import server_util

from memviz.ui import server  # noqa: F401  it replaces Streamlit's look-up of the public address


@pytest.fixture(scope="module")
def frontend():
    return "\n".join(path.read_text("utf-8") for path in (Path(streamlit.__file__).parent / "static").rglob("*.js"))


def test_the_requirement_admits_only_the_minor_version_under_test():
    minor = version("streamlit").rpartition(".")[0]
    assert f"streamlit~={minor}.0" in (ROOT / "requirements.txt").read_text().splitlines()


def test_every_name_in_our_selectors_is_still_in_its_frontend(frontend):
    ours = "\n".join(path.read_text("utf-8") for kind in ("css", "js") for path in ROOT.glob(f"memviz/**/*.{kind}"))
    names = {
        *re.findall(r'data-testid="?(\w+)', ours),
        *re.findall(r"\.(st[A-Z]\w+)", ours),
        *re.findall(r"\b(data-(?:test-[\w-]+|stale))\b", ours),
    }
    assert {"stHeader", "stMain", "data-test-connection-state"} < names
    assert sorted(name for name in names if f"`{name}`" not in frontend and f'"{name}"' not in frontend) == []
    assert sorted(name for name in ("st-key-", "notRunning") if name not in frontend) == []


def test_it_tells_a_host_of_the_address_as_we_do(frontend):
    assert re.search(r"type:`SET_QUERY_PARAM`,queryParams:\w+\?`\?\$", frontend)
    assert "{stCommVersion:1," in frontend


def test_it_still_says_the_words_that_we_translate(frontend):
    phrases = ("`Upload`", "} per file`", "} more`", "+Enter to ${", "`submit form`:`apply`")
    assert [phrase for phrase in phrases if phrase not in frontend] == []


def test_a_foreign_origin_is_refused_without_asking_a_web_service(monkeypatch):
    asked = []
    monkeypatch.setattr(requests, "get", lambda url, **options: asked.append(url))
    monkeypatch.setattr(streamlit.net_util, "get_internal_ip", lambda: None)
    assert not server_util.is_url_from_allowed_origins("http://elsewhere.test")
    assert asked == []
