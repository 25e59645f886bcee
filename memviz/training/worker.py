"""One run of the Train page, in a process of its own: a JSON request on stdin, then one JSON report a line."""

import base64
import json
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from math import ceil
from typing import Any

from memviz import language
from memviz.errors import InputError
from memviz.language import _
from memviz.models.answering import answer
from memviz.models.registry import to_bytes
from memviz.stories.babi import write_babi
from memviz.stories.story import Story
from memviz.stories.tasks import WORDINGS, task_stories
from memviz.training import end_to_end, supervised
from memviz.training.course import CAPACITY, Course, Epoch, course, read_task
from memviz.training.evaluation import score
from memviz.training.recipes import EXTENDED_MEMNN, paper_config
from memviz.training.settings import UPLOAD, Settings

HELD_OUT = 200
MAX_MEMORY = 10**9  # bytes of address space
MAX_WORDS = 5000
SHOWN_FACTS = 6


def material(settings: Settings, files: Mapping[str, str]) -> tuple[Course, Story]:
    """The course, and one story to watch. Runs of one task share their held-out questions, whatever the seed."""
    if settings.task != UPLOAD:
        held_out = task_stories(settings.task, settings.language, HELD_OUT, "held out")
        stories = task_stories(settings.task, settings.language, settings.size, settings.seed)
        whole = course([stories + held_out], WORDINGS[settings.language].words())
        asked = whole.lessons + whole.held_out
        return replace(whole, lessons=asked[:-HELD_OUT], held_out=asked[-HELD_OUT:]), _telling(held_out)
    tasks = [read_task(name, files.__getitem__) for name in files]
    whole = course(tasks)
    if len(whole.vocabulary.words) > MAX_WORDS:
        raise InputError(_("Upload at most {limit} different words. The command line has no limit.", limit=MAX_WORDS))
    whole = replace(whole, lessons=_spread(whole.lessons, settings.size), held_out=_spread(whole.held_out, HELD_OUT))
    return whole, _telling([story.up_to(0) for story in tasks[0][-1 - len(tasks[0]) // 11 :]])


def _spread(items: list[Any], most: int) -> list[Any]:
    """Evenly spaced, so that every file has its share."""
    return items if len(items) <= most else [items[i * len(items) // most] for i in range(most)]


def _telling(stories: Sequence[Story]) -> Story:
    """A story that fits the page, and whose last supporting fact is not simply the newest."""

    def awkwardness(story: Story) -> tuple[int, bool]:
        return abs(len(story.facts) - SHOWN_FACTS), len(story.facts) - 1 in story.questions[0].support

    return min(stories, key=awkwardness)


def epochs(settings: Settings, lessons: Course) -> Iterator[Epoch]:
    shape: dict[str, Any] = {"hops": settings.hops, "dim": settings.dim}
    if settings.kind == "memnn":
        config = replace(EXTENDED_MEMNN, **shape, ngrams=3 if settings.position else 1, time=settings.time)
        stride = min(ceil(1000 / len(lessons.lessons)), 10)  # few lessons need more passes; scoring each would be slow
        passes = supervised.fit(lessons, config, supervised.Schedule(epochs=20 * stride), settings.seed)
        return islice(passes, 0, None, stride)
    shape |= {"tying": settings.tying, "position": settings.position, "ages": CAPACITY * settings.time}
    schedule = end_to_end.Schedule()
    schedule = replace(
        schedule, linear_epochs=schedule.linear_epochs * settings.linear, noise=schedule.noise * settings.noise
    )
    return end_to_end.fit(lessons, replace(paper_config(lessons), **shape), schedule, 1, settings.seed)


def reports(settings: Settings, files: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    lessons, story = material(settings, files)
    yield {"story": write_babi(story), "trained_on": len(lessons.lessons), "held_out": bool(lessons.held_out)}
    for epoch in epochs(settings, lessons):
        model = epoch.model()
        trace = answer(model, story)
        yield {
            "epoch": {
                "number": epoch.number,
                "total": epoch.total,
                "loss": epoch.loss,
                "accuracy": score(model, lessons.scored_on).accuracy,
                "weights": [[*hop.weights.tolist(), hop.nothing_weight] for hop in trace.hops],
                "answer": trace.answer,
            }
        }
    yield {"model": base64.b64encode(to_bytes(model)).decode()}


def _send(report: dict[str, Any]) -> None:
    print(json.dumps(report), flush=True)


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    request = json.load(sys.stdin)
    language.current.set(request["language"])
    try:
        for report in reports(Settings(**request["settings"]), request["files"]):
            _send(report)
    except (BrokenPipeError, KeyboardInterrupt):  # the server has stopped
        os._exit(1)
    except InputError as error:
        _send({"problem": str(error)})
    except MemoryError:
        _send({"problem": _("Training passed this server's memory limit. Use less data, or the command line.")})


if __name__ == "__main__":
    main()
