"""The kinds of model, the shipped ones, and reading and writing them."""

from dataclasses import asdict
from functools import cache
from pathlib import Path

import numpy as np

from memviz.errors import InputError
from memviz.language import N_, _
from memviz.models import storage
from memviz.models.any_words.model import AnyWordsMemN2N, AnyWordsMemNN
from memviz.models.base import Model, Vocabulary
from memviz.models.episode import Episode
from memviz.models.family.entnet import EntNet
from memviz.models.family.kv import KeyValue
from memviz.models.matching import MatchingMemN2N
from memviz.models.memn2n import MemN2N
from memviz.models.memnn import MemNN

KINDS: dict[str, type[Model]] = {
    model.kind: model for model in (AnyWordsMemN2N, AnyWordsMemNN, MatchingMemN2N, MemN2N, MemNN, KeyValue, EntNet)
}

SHIPPED = {
    "memn2n": N_("End-to-end: ours, for any words"),
    "memnn": N_("MemNN: ours, for any words"),
    "memn2n-paper-1": N_("End-to-end as in the paper, 1 hop"),
    "memn2n-paper-2": N_("End-to-end as in the paper, 2 hops"),
    "memn2n-paper-3": N_("End-to-end as in the paper, 3 hops"),
    "memnn-plain": N_("MemNN as in its first paper"),
    "kv": N_("Key-value"),
    "entnet": N_("Entity network"),
}
MAX_HOPS = 10


def to_bytes(model: Model, dtype: type[np.floating] = np.float32) -> bytes:
    header = {"kind": model.kind, "config": asdict(model.config), "vocabulary": asdict(model.vocabulary)}
    return storage.pack(header, {name: value.astype(dtype) for name, value in model.parameters.items()})


def _settings_fit(settings: dict[str, object]) -> bool:
    """A setting such as `span` has no array whose size would bound it, yet it decides what a story costs."""
    numbers = {name: value for name, value in settings.items() if name not in ("tying", "features")}
    limits = {"hops": range(1, MAX_HOPS + 1), "ngrams": range(1, 6)}
    return all(isinstance(value, int) and value in limits.get(name, range(1001)) for name, value in numbers.items())


def from_bytes(data: bytes) -> Model:
    header, parameters = storage.unpack(data)
    try:
        kind, listed = KINDS[header["kind"]], header["vocabulary"]
        vocabulary = Vocabulary(
            tuple(map(str, listed["words"])), tuple(map(str, listed["answers"])), bool(listed["lexicon"])
        )
        model = kind(kind.Config(**header["config"]), vocabulary, parameters)
        shapes = {name: array.shape for name, array in parameters.items()}
        if not _settings_fit(vars(model.config)) or model.shapes() != shapes:
            raise ValueError
        model.predict([Episode([], ())])  # settings of the wrong type fail here, not in front of a class
    except (KeyError, TypeError, ValueError, IndexError, AttributeError):
        raise InputError(_("This is not a memviz model file, or it is damaged.")) from None
    if vocabulary.lexicon and model.takes_new_words:  # it learned which words are names from rules that are gone
        raise InputError(
            _("This file is a copy of a model that an earlier memviz shipped. Use that model's name instead.")
        )
    return model


@cache
def shipped(name: str) -> Model:
    return from_bytes((storage.SHIPPED / f"{name}.safetensors").read_bytes())


def load_model(name_or_path: str | Path) -> Model:
    """For the command line and Python. Pages call `shipped`, so that a visitor can never name a path."""
    if name_or_path in SHIPPED:
        return shipped(str(name_or_path))
    try:
        with Path(name_or_path).open("rb") as file:
            return from_bytes(file.read(storage.MAX_BYTES + 1))
    except OSError:
        raise InputError(
            _("{name} is neither a model file nor one of: {models}.", name=name_or_path, models=", ".join(SHIPPED))
        ) from None
