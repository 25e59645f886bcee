"""A class on one server, over Streamlit's own websocket on loopback: `python -m benchmarks.classroom [USERS ...]`.

Each user has a different story, and edits it every three seconds, while four others train. `--reruns N` instead
makes N edits as fast as it can, and reports the server's memory along the way.
"""

import argparse
import asyncio
import json
import sys
import time
from random import Random
from string import ascii_lowercase

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.limits import crowded_story
from memviz.stories.errands import classroom_story
from tests.harness import Server

PAUSE, DURATION = 3, 30


class User:
    def __init__(self, socket: ClientConnection, page: str) -> None:
        self.socket, self.page, self.rng = socket, page, Random()
        self.widgets: dict[str, str] = {}  # key -> id, from the last run
        self.refresh: tuple[float, str] | None = None  # a fragment that asked to be rerun
        self.on_stage: list[str] = []  # the sentences that the last run showed there

    async def run(self, *states: WidgetState, fragment: str = "") -> None:
        """One rerun, until the script has finished."""
        message, refresh, self.on_stage = BackMsg(), None, []
        message.rerun_script.page_name, message.rerun_script.fragment_id = self.page, fragment
        message.rerun_script.widget_states.widgets.extend(states)
        await self.socket.send(message.SerializeToString())
        while True:
            data = await asyncio.wait_for(self.socket.recv(decode=False), 60)
            reply = ForwardMsg.FromString(data)
            element = reply.delta.new_element
            if (kind := element.WhichOneof("type")) in ("text_area", "button"):
                self.widgets[getattr(element, kind).id.split("-", 2)[2]] = getattr(element, kind).id
            elif kind == "bidi_component" and element.bidi_component.component_name == "memviz_stage":
                stage = json.loads(element.bidi_component.json)
                sentences = [*(row["spans"] for row in stage["rows"]), stage["question"]]
                self.on_stage = ["".join(span["text"] for span in spans) for spans in sentences]
            elif kind == "exception":
                raise RuntimeError("the page showed an error")
            elif reply.HasField("auto_rerun"):
                refresh = reply.auto_rerun.interval, reply.auto_rerun.fragment_id
            elif reply.HasField("script_finished") and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                if reply.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:  # the whole page, not a fragment
                    self.refresh = refresh
                return

    async def write(self, text: str) -> None:
        await self.run(WidgetState(id=self.widgets["story-en"], string_value=text))

    async def edit(self) -> float:
        story, begun = classroom_story(self.rng, "en"), time.perf_counter()
        await self.write(story.text())
        if not set(story.lines()) <= set(self.on_stage):
            raise RuntimeError("the stage did not show this user's story")
        return time.perf_counter() - begun


def join(server: Server) -> connect:
    return connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", max_size=None, proxy=None, open_timeout=60)


async def student(server: Server, begun: float) -> list[float]:
    await asyncio.sleep(Random().uniform(0, 3 * PAUSE))
    async with join(server) as socket:
        user, waits = User(socket, "story"), list[float]()
        await user.run()
        while time.perf_counter() < begun + DURATION:
            await asyncio.sleep(max(0, PAUSE - sum(waits[-1:])))
            waits.append(await user.edit())
        return waits


async def trainer(server: Server, begun: float) -> list[float]:
    """Trains again and again, and watches the curves as a browser would."""
    async with join(server) as socket:
        user = User(socket, "train")
        await user.run()
        while time.perf_counter() < begun + DURATION:
            if user.refresh:
                await asyncio.sleep(user.refresh[0])
                await user.run(fragment=user.refresh[1])
            else:
                await user.run(WidgetState(id=user.widgets["train"], trigger_value=True))
                await asyncio.sleep(0.5)
    return []


async def hog(server: Server, begun: float) -> list[float]:
    """Sends a story at the word limit, with other names each time and no pause."""
    async with join(server) as socket:
        user = User(socket, "story")
        await user.run()
        while time.perf_counter() < begun + DURATION:
            text = crowded_story().replace(" n", f" {user.rng.choice(ascii_lowercase)}")
            await user.write(text)
            if not user.on_stage:
                raise RuntimeError("the long story was not answered")
    return []


def megabytes(server: Server) -> float:
    """The server with its training processes. Shared pages count once."""
    main, total = psutil.Process(server.process.pid), 0
    for process in (main, *main.children(recursive=True)):
        try:
            total += process.memory_full_info().pss
        except psutil.NoSuchProcess:
            continue
    return total / 1e6


async def lecture(server: Server, users: int, trainers: int, hogs: int) -> None:
    async with join(server) as socket:
        await User(socket, "story").run()  # the teacher has opened the page already
    begun, peak = time.perf_counter(), 0.0
    everyone = [act(server, begun) for act in [student] * users + [trainer] * trainers + [hog] * hogs]
    running = asyncio.gather(*everyone, return_exceptions=True)
    while not running.done():
        peak = max(peak, await asyncio.to_thread(megabytes, server))
        await asyncio.sleep(5)
    errors = [result for result in running.result() if isinstance(result, BaseException)]
    for error in errors[:3]:
        print(repr(error), file=sys.stderr)
    waits = 1000 * np.array([wait for result in running.result() if isinstance(result, list) for wait in result])
    print(
        f"| {users} | {len(waits)} | {np.median(waits):.0f} | {np.percentile(waits, 95):.0f} | {len(errors)} | {peak:.0f} |",
        flush=True,
    )


async def soak(server: Server, reruns: int) -> None:
    async with join(server) as socket:
        user = User(socket, "story")
        await user.run()
        for done in range(1, reruns + 1):
            await user.edit()
            if done % (reruns // 10) == 0:
                print(f"{done} reruns: {megabytes(server):.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("users", nargs="*", type=int, default=[120])
    parser.add_argument("--trainers", type=int, default=4)
    parser.add_argument("--hogs", type=int, default=0, help="users who keep sending a story at the word limit")
    parser.add_argument("--reruns", type=int)
    options = parser.parse_args()
    if options.reruns:
        with Server() as server:
            asyncio.run(soak(server, options.reruns))
        return
    print("| users | edits | median, ms | p95, ms | errors | peak MB |\n|---|---|---|---|---|---|")
    for users in options.users:
        with Server() as server:
            asyncio.run(lecture(server, users, options.trainers, options.hogs))


if __name__ == "__main__":
    main()
