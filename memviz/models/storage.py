"""Model files: safetensors, with a versioned JSON header. No pickle, so a file cannot run code."""

import json
import os
import shutil
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from memviz.errors import InputError
from memviz.language import _

VERSION = 1
MAX_BYTES = 100_000_000
SHIPPED = Path(__file__).parent.parent / "weights"


def pack(header: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> bytes:
    text = json.dumps({"version": VERSION, **header}, ensure_ascii=False, separators=(",", ":"))
    return save({name: np.ascontiguousarray(array) for name, array in arrays.items()}, {"memviz": text})


def unpack(data: bytes) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The header, and the arrays as float32."""
    if len(data) > MAX_BYTES:
        raise InputError(_("A model file may hold at most {limit} MB.", limit=MAX_BYTES // 10**6))
    try:
        arrays = {name: array.astype(np.float32) for name, array in load(data).items()}
        (length,) = struct.unpack_from("<Q", data)  # safetensors gives metadata for paths only, not for bytes
        header = json.loads(json.loads(data[8 : 8 + length])["__metadata__"]["memviz"])
        newer = header["version"] > VERSION
    except (SafetensorError, ValueError, KeyError, TypeError, RecursionError):
        raise InputError(_("This is not a memviz model file, or it is damaged.")) from None
    if newer:
        raise InputError(_("This model file comes from a newer memviz. Upgrade memviz to open it."))
    if not all(np.isfinite(array).all() for array in arrays.values()):
        raise InputError(_("This model file holds weights that are not finite numbers."))
    return header, arrays


def write_whole(path: Path, data: bytes) -> None:
    """Write beside the target and rename, so that a failed write leaves the old file whole."""
    if path.exists() and not path.is_file():  # a pipe or a device, which a rename would replace
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))  # a symlink stays, and what it points to is written
    draft = target.with_name(f".{target.name}.part")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
