"""Takes the pictures in docs/images from the running app: `python -m docs.screenshots`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.harness import Server, Visit, chromium_path

IMAGES = Path(__file__).parent / "images"
STILLS = {"home-zh": "?lang=zh&step=end", "story": "story", "vectors": "vectors"}
CROP = {"x": 0, "y": 0, "width": 1280, "height": 590}

with sync_playwright() as playwright, Server() as server:
    browser = playwright.chromium.launch(executable_path=chromium_path())
    for name, path in STILLS.items():
        page = Visit(browser, server.address(path)).page
        page.wait_for_timeout(1500)
        page.screenshot(path=IMAGES / f"{name}.png", clip=CROP)
    page, frames = Visit(browser, server.address()).page, []
    page.wait_for_selector(".dot")
    for _ in range(page.locator(".dot").count()):
        page.wait_for_timeout(600)
        frames.append(Image.open(io.BytesIO(page.screenshot(clip=CROP))))
        page.keyboard.press("ArrowRight")
    frames.insert(0, frames.pop())  # a viewer that does not animate shows the answer
    frames[0].save(IMAGES / "home.gif", save_all=True, append_images=frames[1:], duration=2200, loop=0)
