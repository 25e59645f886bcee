import subprocess
import sys

from harness import ROOT, Server, Visit
from playwright.sync_api import expect

from memviz.ui.shell import PAGES


def test_an_installed_wheel_serves_from_any_folder(browser, tmp_path):
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        tmp_path,
        ROOT,
    ]
    subprocess.run(install, check=True)
    assert {path.stem for path in (tmp_path / "memviz" / "site" / "pages").glob("*.py")} == set(PAGES)
    with Server(folder=tmp_path) as server:  # `python -m` finds the package in its own folder first
        visit = Visit(browser, server.address("hops?lang=zh&step=end"))
        expect(visit.page.locator(".result")).to_have_text("操场")
        assert visit.close() == []
