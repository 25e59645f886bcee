"""Numbers and vectors as people type them, or save them from a spreadsheet."""

import csv
import io
import re
import unicodedata

from memviz.document.vectors import MAX_DIMENSIONS, MAX_LABEL, MAX_NUMBER, MAX_ROWS, HandSet, Row
from memviz.errors import InputError
from memviz.language import _
from memviz.stories.reader import clean

MAX_SHEET, MAX_LINE = 200_000, 1500  # characters
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.I)
_SPACED = re.compile(r"\d +[-−]?[.,]?\d[\d.,]*\]?$")  # 0.8 0.1, or 0,8 0,1
_TOTAL = re.compile(r"(grand )?totals?:?|sum|合计|总计", re.I)
_ROLES = {
    "query": r"(q|u|query|question|查询|问题)\b",
    "values": r"(c|value)\s?\d+\b",
    "answers": r"(w|answer)\s?\d+\b",
}


def _plain(cell: str) -> str:
    text = re.sub("[−–‒]", "-", unicodedata.normalize("NFKC", cell)).strip().removeprefix("'").replace(",", ".")
    return f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(_plain(cell)) is not None


def read_number(cell: str | None, where: str) -> float:
    """A point or a comma marks decimals, and any dash is a minus."""
    if not cell or not cell.strip():
        raise InputError(_("{where}: the cell is empty. Type a number.", where=where))
    if not is_number(cell):
        raise InputError(_("{where}: “{text}” is not a number.", where=where, text=cell.strip()[:30]))
    number = float(_plain(cell))
    if abs(number) > MAX_NUMBER:
        raise InputError(_("{where}: keep numbers between -1000000 and 1000000.", where=where))
    return number


def _table(text: str) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, with their line numbers, and without the columns that hold nothing."""
    lines = ["" if re.match(r'"?(#|sep=)', line) else line for line in text.splitlines()]
    # The mark that most rows with numbers share. Decimal commas and labels may hold a comma, so it comes last.
    data = [re.sub(r'"[^"]*"', "", line).strip(" ") for line in lines if len(re.findall(r"\d+", line)) > 1]
    delimiter = next((mark for mark in "\t;；|，" if 2 * sum(mark in line for line in data) > len(data)), ",")
    if delimiter == "," and 2 * sum(
        bool(_SPACED.search(line)) and not re.search(r", |\D,\d", line) for line in data
    ) > len(data):
        delimiter = " "
    try:
        reader = csv.reader(
            io.StringIO(re.sub(r"[\[\]]", "", "\n".join(lines))), delimiter=delimiter, skipinitialspace=True
        )
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader if "".join(row).strip()]
    except csv.Error as error:
        raise InputError(_("This is not a table: {cause}.", cause=error)) from None
    used = sorted({column for _line, row in rows for column, cell in enumerate(row) if cell})
    return [(line, [row[column] for column in used if column < len(row)]) for line, row in rows]


def _too_large() -> InputError:
    return InputError(
        _("A table may hold at most {rows} facts and {columns} dimensions.", rows=MAX_ROWS, columns=MAX_DIMENSIONS)
    )


def read_sheet(text: str, current: HandSet) -> HandSet:
    """A vector a row, with or without labels and a header. A row labelled q is the query; c1, c2, ... are values;
    w1, w2, ... are answers; the rest are memories. With no query row, the current query stays."""
    if len(text) > MAX_SHEET or any(len(line) > MAX_LINE for line in text.splitlines()):
        raise _too_large()
    rows = _table(clean(text))
    numeric = [index for index, (_line, row) in enumerate(rows) if any(map(is_number, row))]
    if not numeric:
        raise InputError(_("The table holds no numbers."))
    rows = [
        (line, row) for line, row in rows[numeric[0] : numeric[-1] + 1] if not _TOTAL.fullmatch(row[0])
    ]  # no titles or notes
    width = max((len(row) for _line, row in rows), default=0)
    rows = [(line, row + [""] * (width - len(row))) for line, row in rows]
    columns = [i for i in range(width) if any(is_number(row[i]) for _line, row in rows)]
    labels = [i for i in range(width) if i not in columns]
    if labels and len(rows) > 1 and rows[0][1][labels[0]].lower() in ("", "label", "row", "name"):
        counting = [[str(n + start) for n in range(len(columns))] for start in (0, 1)]
        rows = rows[[rows[0][1][i] for i in columns] in counting :]  # a header that numbers the dimensions
    if len(columns) > MAX_DIMENSIONS or len(rows) > 3 * MAX_ROWS + 1:
        raise _too_large()

    parts: dict[str, list[Row]] = {"query": [], "keys": [], "values": [], "answers": []}
    for line, row in rows:
        vector = [read_number(row[i], _("Line {line}, column {column}", line=line, column=i + 1)) for i in columns]
        names = [row[i] for i in labels if row[i]] or [""]
        role = next((role for role, name in _ROLES.items() if re.match(name, names[0], re.I)), "keys")
        signed = len(names) > 1 and (
            role != "keys" or re.fullmatch(r"m\d+", names[0])
        )  # copied from the page: m1, then its text
        parts[role].append(Row(label=names[bool(signed)][:MAX_LABEL], vector=tuple(vector)))
    if len(parts["query"]) > 1:
        raise InputError(_("The table has more than one query row."))
    if not 0 < len(parts["keys"]) <= MAX_ROWS or len(parts["answers"]) > MAX_ROWS:
        raise InputError(_("The table needs between 1 and {limit} memories.", limit=MAX_ROWS))
    if len(parts["values"]) not in (0, len(parts["keys"])):
        raise InputError(_("The table needs one value row for each memory, or none."))
    query = parts.pop("query") or [current.with_dimensions(list(range(len(columns)))).query]
    return HandSet(
        query=query[0],
        keys=tuple(parts["keys"]),
        values=tuple(parts["values"]),
        answers=tuple(parts["answers"]),
        hops=current.hops,
    )
