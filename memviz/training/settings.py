"""What a visitor can choose about one training run. The settings are the run's name, so a link can retrain it."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, replace
from hashlib import sha256
from typing import Any, Self

from memviz.stories.tasks import TASKS, WORDINGS

UPLOAD = "upload"
PREFIX = "trained"
OPTIONS: Mapping[str, tuple[Any, ...]] = {
    "task": (*TASKS, UPLOAD),
    "kind": ("memn2n", "memnn"),
    "hops": (1, 2, 3, 4),
    "dim": (5, 10, 20, 50, 100),
    "tying": ("adjacent", "layer-wise"),
    "position": (True, False),
    "time": (True, False),
    "linear": (True, False),
    "noise": (True, False),
    "size": (50, 100, 250, 500, 1000, 2000, 5000),
    "seed": tuple(range(1000)),
    "language": tuple(WORDINGS),
}
END_TO_END_ONLY = ("tying", "linear", "noise")


@dataclass(frozen=True)
class Settings:
    task: str = "two-hop"
    kind: str = "memn2n"
    hops: int = 2
    dim: int = 20
    tying: str = "adjacent"
    position: bool = True  # word order: position encoding, or for MemNN n-grams
    time: bool = True
    linear: bool = True
    noise: bool = True
    size: int = 2000  # training questions
    seed: int = 0
    language: str = "en"
    data: str = ""  # a digest of the uploaded files, for the task "upload"

    def with_data(self, texts: Iterable[str]) -> Self:
        """Runs on different files are different runs. The interface's language plays no part in them."""
        digest = sha256(json.dumps(list(texts)).encode()).hexdigest()[:10]
        return replace(self, data=digest, language=Settings.language)

    def same_data(self, other: Self) -> bool:
        """Whether both runs are scored on the same questions, so that one chart may hold them."""
        return (self.task, self.language, self.data) == (other.task, other.language, other.data)

    def same_but_for_size(self, other: Self) -> bool:
        """Whether `other`, of either kind of model, lies on this run's chart of accuracy by training size."""
        return replace(self, kind=other.kind, size=other.size).essential() == other

    def essential(self) -> Self:
        """With the settings that this kind of model ignores at their defaults, so that equal models have one name."""
        ignored = END_TO_END_ONLY if self.kind == "memnn" else ()
        return replace(self, **{name: getattr(Settings, name) for name in ignored})

    @property
    def name(self) -> str:
        return ":".join(map(str, (PREFIX, *astuple(self)))).removesuffix(":")

    @classmethod
    def named(cls, name: str) -> Self | None:
        """A name comes from a link, so each value must be one of the options."""
        prefix, *texts = name.split(":")
        data = texts.pop() if texts and texts[0] == UPLOAD and re.fullmatch("[0-9a-f]{10}", texts[-1]) else ""
        try:
            values = {
                field: {str(option): option for option in options}[text]
                for (field, options), text in zip(OPTIONS.items(), texts, strict=True)
            }
        except (KeyError, ValueError):
            return None
        return cls(**values, data=data) if prefix == PREFIX else None


EXPERIMENTS = {
    "hops": [Settings(hops=hops) for hops in (1, 2)],
    "time": [Settings("one-hop", hops=1, time=time, size=1000) for time in (True, False)],
    "order": [Settings("word-order", position=position, size=1000) for position in (True, False)],
    "labels": [Settings(kind=kind, size=size) for size in (100, 500, 2000) for kind in ("memnn", "memn2n")],
}
