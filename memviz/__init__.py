"""memviz: watch a memory network answer a story, hop by hop."""

from collections.abc import Iterable
from pathlib import Path

from memviz.errors import InputError
from memviz.models.answering import AS_TRAINED, WhatIf, answer
from memviz.models.base import Model
from memviz.models.registry import load_model, to_bytes
from memviz.models.storage import write_whole
from memviz.models.trace import Hop, Trace
from memviz.stories.reader import read_story
from memviz.views.export import notebook_view

__all__ = ["Hop", "InputError", "Trace", "WhatIf", "ask", "load_model", "save_model", "train"]

Trace._repr_html_ = notebook_view  # type: ignore[attr-defined]


def ask(
    story: str, question: str | None = None, model: str | Path | Model = "memn2n", what_if: WhatIf = AS_TRAINED
) -> Trace:
    """Answer `question`, or else the story's last question. `model` is a shipped model's name, a file, or a model."""
    if isinstance(model, Model):
        return answer(model, read_story(story, question), what_if)
    return answer(load_model(model), read_story(story, question), what_if, str(model))


def train(
    files: str | Path | Iterable[str | Path],
    model: str = "memn2n",
    recipe: str = "paper",
    restarts: int | None = None,
    seed: int = 0,
    progress: bool = False,
) -> Model:
    """Train "memn2n" or "memnn" on bAbI files, by the recipe "paper" or "best". Several files train one joint model."""
    from memviz.training import course, recipes  # asking needs none of this

    paths = [files] if isinstance(files, str | Path) else files
    lessons = course.course([course.read_task(str(path)) for path in paths])
    return recipes.train(lessons, model, recipe, restarts, seed, progress)


def save_model(model: Model, path: str | Path) -> None:
    """Write a file that `load_model`, `--model` and the Train page can open."""
    write_whole(Path(path), to_bytes(model))
