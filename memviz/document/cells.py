"""Pasted text as lines of cells: a spreadsheet's rows, or vectors written out as m1 = [0.9, 0.1]."""

import csv
import io
import re
from itertools import groupby
from typing import NamedTuple

from memviz.document.numbers import is_number
from memviz.errors import InputError
from memviz.language import _

SEPARATORS = "\t;；|，、 ,"  # the first wins a tie, so a comma marks decimals wherever it can
_COMMENT = re.compile(r'"?(# |sep=)')
_WRITTEN_OUT = [
    re.compile(r'(?P<label>[^\[\]]*)\[+(?P<numbers>[^\[\]]+)\]+[,;.。"]?'),
    re.compile(r"(?P<label>[^()]*)(?<![\t;,|])[(（](?P<numbers>[^()]+)[)）][,;.。]?"),
    re.compile(r"(?P<label>[^=:：]+)(=|：|:\s|(?<=[^\W\d]):|(?<=[^\W\d]\d):)(?P<numbers>[^=:：]+)"),
]
_BRACKETED = re.compile(r"\[ ?[-−.]{0,2}\d[\d.]*[ ,;]")  # the start of a vector, unlike the [1] of a footnote
_ENDS_IN_NUMBER = re.compile(r".* ([-−]?[\d.,]*\d)")


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str]  # a comment has none

    def excerpt(self) -> str:
        return " ".join(self.text.split())[:60]


def looks_numeric(cell: str) -> bool:
    """A number, or what was surely meant as one, such as $5 or 1.2.3."""
    if is_number(cell):
        return True
    return any(map(str.isnumeric, cell)) and not any(map(str.isalpha, cell)) and not cell.startswith("#")


def counts_up(cells: list[str]) -> bool:
    """0 1 2, or 1 2 3. A longer run may start anywhere."""
    if len(cells) < 2 or not all(re.fullmatch(r"\d{1,9}\.?", cell) for cell in cells):
        return False
    numbers = [int(cell.rstrip(".")) for cell in cells]
    return numbers == list(range(numbers[0], numbers[0] + len(numbers))) and (numbers[0] <= 1 or len(numbers) > 2)


def _split(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """Each row, with the line on which it starts: a quoted cell may hold a line break."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, start = [], 1
    try:
        for row in reader:
            rows.append((start, [" ".join(cell.split()) for cell in row]))
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(_("This is not a table: {cause}.", cause=error)) from None
    return rows


def _separator(text: str) -> str:
    """The one that yields the most numbers."""

    def numbers(separator: str) -> int:
        return sum(is_number(cell) for _start, row in _split(text, separator) for cell in row)

    return max([separator for separator in SEPARATORS if separator in text], key=numbers, default="\t")


def _written_out(line: str) -> list[str] | None:
    for form in _WRITTEN_OUT:
        if found := form.fullmatch(line.strip()):
            numbers = found["numbers"].strip()
            cells = [cell for _start, row in _split(numbers, _separator(numbers)) for cell in row]
            if len(cells) > 1 and all(map(looks_numeric, cells)):
                return [found["label"].strip(' \t=:：,;|"'), *cells]
    return None


def _join_words(cells: list[str]) -> list[str]:
    """Between spaces, neighbouring words are one label."""
    joined: list[str] = []
    for numeric, run in groupby(filter(None, cells), looks_numeric):
        words = list(run)
        joined += words if numeric else [" ".join(words)]
    return joined


def _check_commas(lines: list[Line]) -> None:
    for line in lines:
        unquoted = re.sub(r'"[^"]*"', "", line.text)
        if re.search(r"\d,\d", unquoted) and re.search(r"\d, +[-−.]?\d", unquoted) and any(map(is_number, line.cells)):
            raise InputError(
                _(
                    "Line {line}: some commas seem to mark decimals. Put semicolons between the numbers.",
                    line=line.number,
                )
            )


def _check_label_ends(lines: list[Line]) -> None:
    """In “garden 0.9, 0.1” the first number has no separator before it. “Room 1” and “Room 2” are labels."""
    rows = [line for line in lines if any(map(is_number, line.cells))]
    ends = [found[1] for line in rows if (found := _ENDS_IN_NUMBER.fullmatch(line.cells[0]))]
    if rows and len(ends) == len(rows) and not counts_up(ends):
        raise InputError(
            _(
                "Line {line}: does the number in “{text}” belong to the vector? Put = between each label and its vector.",
                line=rows[0].number,
                text=rows[0].cells[0][:40],
            )
        )


def read_lines(text: str) -> list[Line]:
    """The lines that hold anything, in order."""
    texts = text.splitlines()
    lines, table = [], []
    for number, line in enumerate(texts, 1):
        if _COMMENT.match(line):
            lines.append(Line(number, line, []))
            line = ""
        elif len(_BRACKETED.findall(line)) > 1:
            raise InputError(_("Line {line} holds several vectors. Give one a row.", line=number))
        elif cells := _written_out(line):
            lines.append(Line(number, line, cells))
            line = ""
        table.append(line)
    written = [line for line in lines if line.cells]

    separator = _separator("\n".join(table))
    rows = [Line(start, texts[start - 1], cells) for start, cells in _split("\n".join(table), separator) if any(cells)]
    _check_commas([line for line in written if "," not in "".join(line.cells[1:])])
    if separator == ",":
        _check_commas(rows)
    if separator == " ":
        rows = [row._replace(cells=_join_words(row.cells)) for row in rows]
    elif separator != "\t" and not written:
        _check_label_ends(rows)
    if written or separator == " ":
        # Here a vector with no label has no empty cell to keep its numbers in line with the others.
        rows = [row._replace(cells=["", *row.cells]) if looks_numeric(row.cells[0]) else row for row in rows]
    return sorted(lines + rows)
