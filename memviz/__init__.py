"""memviz: watch a memory network answer a story, hop by hop."""

from pathlib import Path

from memviz.errors import InputError
from memviz.models.answering import AS_TRAINED, WhatIf, answer
from memviz.models.base import Model
from memviz.models.registry import load_model
from memviz.models.trace import Hop, Trace
from memviz.stories.reader import read_story
from memviz.views.export import notebook_view

__all__ = ["Hop", "InputError", "Trace", "WhatIf", "ask", "load_model"]

Trace._repr_html_ = notebook_view  # type: ignore[attr-defined]


def ask(
    story: str, question: str | None = None, model: str | Path | Model = "memn2n", what_if: WhatIf = AS_TRAINED
) -> Trace:
    """Answer `question`, or else the story's last question. `model` is a shipped model's name, a file, or a model."""
    if isinstance(model, Model):
        return answer(model, read_story(story, question), what_if)
    return answer(load_model(model), read_story(story, question), what_if, str(model))
