"""The document as a saved file (JSON), and as the text that a link carries (that JSON, compressed)."""

import base64
import json
import zlib
from typing import Any

from pydantic import ValidationError

from memviz.document.schema import VERSION, Document
from memviz.errors import InputError
from memviz.language import _

MAX_BYTES = 4_000_000
MAX_LINK = 7000  # characters; servers and proxies refuse much longer addresses


def to_json(document: Document, indent: int | None = None) -> bytes:
    fields = {"version": VERSION, **document.model_dump(mode="json", exclude_defaults=True)}
    return json.dumps(fields, ensure_ascii=False, indent=indent, separators=(",", ": " if indent else ":")).encode()


def from_json(data: bytes) -> Document:
    if len(data) > MAX_BYTES:
        raise InputError(_("A document may hold at most {limit} MB.", limit=MAX_BYTES // 10**6))
    try:
        fields = json.loads(data)
        newer = fields["version"] > VERSION
        if not newer:
            return Document.model_validate(migrated(fields))
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))[:60]
        raise InputError(
            _("This document is damaged: “{field}” has a value that is not allowed.", field=field)
        ) from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(_("This is not a memviz document, or it is damaged.")) from None
    raise InputError(_("This document comes from a newer memviz. Upgrade memviz to open it."))


def migrated(fields: dict[str, Any]) -> dict[str, Any]:
    """Version 2 only adds fields. The work that a lesson put aside is a document too."""
    if isinstance(fields.get("own_work"), dict):
        fields = fields | {"own_work": migrated(fields["own_work"])}
    return fields | {"version": 2} if fields.get("version") == 1 else fields


def to_link(document: Document) -> str:
    return base64.urlsafe_b64encode(zlib.compress(to_json(document))).decode().rstrip("=")


def from_link(text: str) -> Document:
    unzip = zlib.decompressobj()
    try:
        data = unzip.decompress(base64.urlsafe_b64decode(text + "=="), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        data = b""
    if not unzip.eof and len(data) <= MAX_BYTES:
        raise InputError(_("This link is damaged or cut short. Ask for it again, and copy all of it."))
    return from_json(data)
