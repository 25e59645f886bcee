"""Undo and Redo. Each part of a document has its own steps, so that a page never undoes what it does not show."""

from collections import defaultdict
from typing import Any, Literal, NamedTuple

from memviz.document.schema import Document

MAX_STEPS = 50  # for each part
MAX_CHARACTERS = 2_000_000

Direction = Literal["undo", "redo"]
Snapshot = dict[str, Any]


class Part(NamedTuple):
    field: Literal["story", "vectors", "word_vectors"]
    key: str = ""  # which hand-set example, or which model


STORY = Part("story")
_STORY_FIELDS = ("story", "outdated_label", "example", "hidden", "forced", "policy", "capacity", "time")


class History:
    def __init__(self) -> None:
        self._steps: dict[Direction, dict[Part, list[Snapshot]]] = {
            "undo": defaultdict(list),
            "redo": defaultdict(list),
        }
        self._gesture: str | None = None

    def record(self, old: Document, new: Document, gesture: str | None = None) -> None:
        """Successive changes with the same `gesture`, such as those of one drag, make one step."""
        for part in {*_parts(old), *_parts(new)}:
            if _snapshot(old, part) == _snapshot(new, part):
                continue
            if gesture is None or gesture != self._gesture:
                self._push("undo", part, old)
            # Looking at an example must not cost the user a story that only Redo still holds.
            if part != STORY or old.story != new.story:
                self._steps["redo"][part].clear()
            self._gesture = gesture

    def can(self, direction: Direction, part: Part) -> bool:
        return bool(self._steps[direction][part])

    def step(self, direction: Direction, part: Part, document: Document) -> Document:
        if not self.can(direction, part):
            return document
        self._gesture = None
        snapshot = self._steps[direction][part].pop()
        self._push("redo" if direction == "undo" else "undo", part, document)
        if part == STORY:
            return document.replace(**snapshot)
        others = {key: value for key, value in getattr(document, part.field).items() if key != part.key}
        return document.replace(**{part.field: others | snapshot})

    def _push(self, direction: Direction, part: Part, document: Document) -> None:
        steps = self._steps[direction][part]
        steps.append(_snapshot(document, part))
        while len(steps) > MAX_STEPS or (part == STORY and _characters(steps) > MAX_CHARACTERS):
            del steps[0]


def _parts(document: Document) -> list[Part]:
    hand_set = [Part("vectors", example) for example in document.vectors]
    return [STORY, *hand_set, *(Part("word_vectors", model) for model in document.word_vectors)]


def _snapshot(document: Document, part: Part) -> Snapshot:
    if part == STORY:
        return {field: getattr(document, field) for field in _STORY_FIELDS}
    return {key: value for key, value in getattr(document, part.field).items() if key == part.key}


def _characters(steps: list[Snapshot]) -> int:
    """Steps share a text that did not change between them."""
    texts = {step["story"] or "" for step in steps} | {step["example"].text for step in steps if step["example"]}
    return sum(map(len, texts))
