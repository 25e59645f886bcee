"""An ordinary Firefox, driven over WebDriver BiDi. Playwright needs its own build of Firefox."""

import json
import os
import shutil
import time
from contextlib import contextmanager

from harness import Server, require
from websockets.sync.client import connect

PAGE_DOWN, ARROW_RIGHT = "\ue00f", "\ue014"
# A page's script can use these. The stage is inside a shadow root.
_HELPERS = """
const roots = () => [document, ...[...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")].map((host) => host.shadowRoot)];
const all = (selector) => roots().flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])]);
const find = (selector, text = "") => all(selector).find((node) => node.textContent.includes(text) && node.checkVisibility());
"""


@contextmanager
def firefox(profile):
    path = os.environ.get("FIREFOX") or shutil.which("firefox") or shutil.which("firefox-esr")
    require(path, "install Firefox, or set FIREFOX to its path")
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')  # or it calls its maker's services
    command = [path, "--headless", "--no-remote", "--profile", str(profile), "--remote-debugging-port", "{port}"]
    with Server(command) as process, connect(f"ws://127.0.0.1:{process.port}/session", proxy=None) as socket:
        yield Tab(socket)


class Tab:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self.context = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self.context, viewport={"width": 1280, "height": 720})

    def _call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(60)))["type"] == "event":
            if message["params"]["type"] == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def _act(self, kind, actions):
        sources = [{"type": kind, "id": kind, "actions": actions}]
        self._call("input.performActions", context=self.context, actions=sources)

    def open(self, address):
        self._call("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def evaluate(self, expression):
        script = f"{{ {_HELPERS} {expression} }}"
        reply = self._call("script.evaluate", expression=script, target={"context": self.context}, awaitPromise=False)
        assert reply["type"] == "success", reply
        return reply["result"]

    def wait_for(self, selector, text=""):
        """The first visible element that matches and holds the text."""
        deadline = time.monotonic() + 30
        while (found := self.evaluate(f"find({json.dumps(selector)}, {json.dumps(text)})"))["type"] != "node":
            assert time.monotonic() < deadline, f"no {selector} with “{text}”"
            time.sleep(0.05)
        return {"sharedId": found["sharedId"]}

    def click(self, selector, text=""):
        origin = {"type": "element", "element": self.wait_for(selector, text)}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        self._act("pointer", [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}])

    def press(self, keys):
        self._act("key", [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")])
