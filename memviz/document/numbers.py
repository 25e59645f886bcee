"""One number, as people type it: 0.5, 0,5, −2, (2), 1e-3, 10% or 1/2."""

import re
import unicodedata

from memviz.document.vectors import MAX_NUMBER
from memviz.errors import InputError
from memviz.language import _

_NUMBER = re.compile(
    r"(?P<top>[-+]?\d{1,9})/(?P<bottom>[1-9]\d{0,8})"
    r"|(?P<decimal>[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?)(?P<percent> ?%)?",
    re.IGNORECASE,
)
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?P<mark>[.,])\d{3}")


def _plain(cell: str) -> str:
    text = re.sub("[−–‒]", "-", unicodedata.normalize("NFKC", cell)).strip().removeprefix("'")
    return f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text


def is_number(cell: str) -> bool:
    text = _plain(cell)
    if any(unicodedata.category(letter) == "No" for letter in cell):
        return False  # 10² is not 102
    return _NUMBER.fullmatch(text) is not None and not text.endswith(",")


def decimal_marks(cells: list[str]) -> str:
    """The marks that cannot be grouping thousands in a table of these cells."""
    numbers = [_plain(cell) for cell in cells if is_number(cell)]
    certain = "".join(number for number in numbers if not _MAYBE_THOUSANDS.fullmatch(number))
    if "," not in certain:
        return "."
    return "" if "." in certain else ","


def read_number(cell: str | None, where: str, marks: str = ".") -> float:
    """A point or a comma marks decimals. Where it could group thousands instead, it must be one of `marks`."""
    if not cell or not cell.strip():
        raise InputError(_("{where}: the cell is empty. Type a number.", where=where))
    text = _plain(cell)
    found = _NUMBER.fullmatch(text)
    if not found or not is_number(cell):
        raise InputError(_("{where}: “{text}” is not a number.", where=where, text=cell.strip()[:30]))
    if (grouped := _MAYBE_THOUSANDS.fullmatch(text)) and grouped["mark"] not in marks:
        spellings = {"whole": text.replace(grouped["mark"], ""), "decimal": text.replace(",", ".") + "0"}
        raise InputError(
            _(
                "{where}: “{text}” can be read two ways. Write {whole} or {decimal}.",
                where=where,
                text=text,
                **spellings,
            )
        )
    if found["top"]:
        number = int(found["top"]) / int(found["bottom"])
    else:
        number = float(found["decimal"].replace(",", ".")) / (100 if found["percent"] else 1)
    if abs(number) > MAX_NUMBER:
        raise InputError(_("{where}: keep numbers between -1000000 and 1000000.", where=where))
    return number
