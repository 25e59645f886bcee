"""Hand-set vectors from a pasted or saved sheet. What is left out is reported, and what is ambiguous is refused."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from memviz.document.cells import Line, counts_up, looks_numeric, read_lines
from memviz.document.numbers import decimal_marks, is_number, read_number
from memviz.document.vectors import MAX_DIMENSIONS, MAX_LABEL, MAX_ROWS, HandSet, Row
from memviz.errors import InputError
from memviz.language import _, listed
from memviz.stories.reader import clean

Report = Callable[[str], object]

MAX_SHEET, MAX_LINE = 200_000, 1500  # characters
MAX_LINES, MAX_WORDS = 1000, 20_000

# A sign says what a row is. The row's own text may follow it: “q: Where is Sam?”, “c1 playground”.
_SIGNS = {
    "query": r"(?:(?:the )?(?:query|question)(?: vector)?(?: [qu])?|(?:查询|问题)(?:向量)? ?[qu]?|[qu])(?= ?[:=(]|$)",
    "keys": r"m_?(?P<number>\d{1,3})\b",
    "values": r"(?:c_?|value ?)(?P<number>\d{1,3})\b",
    "answers": r"(?:w_?|answer ?)(?P<number>\d{1,3})\b",
}
_LIST_MARK = re.compile(r"^([-*•]|\d{1,3}[.)、]) ")
_MAYBE_QUERY = re.compile(r"([qu]\d?( |$)|.*(query|question|查询|问题)|.*[?？]$)", re.IGNORECASE)
_LABEL_HEADS = re.compile(
    r"(label|row|name|vector|word|dim|dimension)s?|memory|维度|向量|词|名称|标签|记忆", re.IGNORECASE
)
_INDEX_HEADS = re.compile(r"#|no\.|nr\.?|id|index|row|slot|unnamed: 0|序号|编号|行", re.IGNORECASE)
_TOTALS = re.compile(r"((grand )?totals?|合计|总计)[:：]?", re.IGNORECASE)


class Entry(NamedTuple):
    line: Line
    part: str  # the field of HandSet that it goes to
    number: int | None  # the 2 of m2
    row: Row


def read_sheet(text: str, current: HandSet, report: Report = lambda remark: None) -> HandSet:
    """A vector a row. A row labelled q is the query; c1, c2, ... are values; w1, w2, ... are answers; the rest are
    memories. `report` is told of everything that is left out."""
    texts = text.splitlines()
    if len(text) > MAX_SHEET or len(texts) > MAX_LINES or any(len(line) > MAX_LINE for line in texts):
        raise _too_large()
    if len(re.findall(r"[^\s,;|]+", text)) > MAX_WORDS:
        raise _too_large()
    header, rows = _header_and_rows(read_lines(clean(text)), report)
    labels, dimensions = _columns(header, rows, report)
    if len(dimensions) > MAX_DIMENSIONS or len(rows) > 3 * MAX_ROWS + 2:
        raise _too_large()
    marks = decimal_marks([row.cells[column] for row in rows for column in dimensions])
    entries = _without_total([_entry(row, labels, dimensions, marks) for row in rows], report)
    return _hand_set(entries, current, report)


def _too_large() -> InputError:
    return InputError(
        _("A table may hold at most {rows} facts and {columns} dimensions.", rows=MAX_ROWS, columns=MAX_DIMENSIONS)
    )


def _no_numbers() -> InputError:
    return InputError(_("The table holds no numbers that can be read. Give one vector a row, such as: m1, 0.9, 0.1"))


def _sign(label: str) -> tuple[str, int | None, str] | None:
    """The part that a label names, its number there, and the rest of the label."""
    label = _LIST_MARK.sub("", label)
    plain = "".join(unicodedata.normalize("NFKC", letter)[0] for letter in label)  # m₁ is m1, and lengths agree
    for part, pattern in _SIGNS.items():
        if found := re.match(pattern, plain, re.IGNORECASE):
            number = None if part == "query" else int(found["number"])
            return part, number, label[found.end() :].lstrip(" :：=")
    return None


def _leave_out(line: Line, report: Report) -> None:
    report(_("Line {line} was left out: “{text}”", line=line.number, text=line.excerpt()))


def _is_vector(line: Line) -> bool:
    filled = [cell for cell in line.cells if cell]
    if filled and _sign(filled[0]) and (len(filled) == 1 or "=" in line.text):
        return True  # its numbers may be missing or mistyped, which is not to be passed over
    return any(map(is_number, filled)) or sum(map(looks_numeric, filled)) > 1


def _header_and_rows(lines: list[Line], report: Report) -> tuple[Line | None, list[Line]]:
    """Text above and below the vectors is left out. Text between them may be a vector gone wrong, so it stays."""
    vectors = [line for line in lines if _is_vector(line)]
    if not any(is_number(cell) for line in vectors for cell in line.cells):
        raise _no_numbers()
    first, last = vectors[0], vectors[-1]
    above = [line for line in lines if line.number < first.number and re.search(r"\w|#", "".join(line.cells))]
    header = above[-1] if above and len(above[-1].cells) == len(first.cells) and all(above[-1].cells[1:2]) else None
    if len(vectors) > 1 and _numbers_the_columns(first, vectors[1], has_header=header is not None):
        header = first
    if header and sum(bool(re.fullmatch(r"m\d+|q|query", cell, re.IGNORECASE)) for cell in header.cells) > 1:
        raise InputError(
            _("Line {line}: the vectors seem to run down the columns. Give one a row.", line=header.number)
        )
    rows = []
    for line in lines:
        inside = first.number <= line.number <= last.number
        if inside and line.cells and not (header and line.cells == header.cells):
            rows.append(line)
        else:
            _leave_out(line, report)
    if not rows:
        raise _no_numbers()
    width = max(len(row.cells) for row in rows)
    return header, [row._replace(cells=row.cells + [""] * (width - len(row.cells))) for row in rows]


def _numbers_the_columns(first: Line, second: Line, has_header: bool) -> bool:
    """Whether the first line is a header such as “vector 1 2 3”."""
    words = [cell for cell in first.cells if cell and not looks_numeric(cell)]
    numbers = [cell for cell in first.cells if looks_numeric(cell)]
    if words and _sign(words[0]):
        return False
    named = bool(words) and all(_LABEL_HEADS.fullmatch(word) or _INDEX_HEADS.fullmatch(word) for word in words)
    if not (counts_up(numbers) or (named and numbers in (["0"], ["1"]))):
        return False
    corner_is_empty = not words and any(
        below and not cell for cell, below in zip(first.cells, second.cells, strict=False)
    )
    if named or corner_is_empty:
        return True
    if has_header:
        return False
    raise InputError(
        _(
            "Line {line} could be a header or a vector. Delete it if it is a header; if not, write {whole} as {whole}.0.",
            line=first.number,
            whole=numbers[-1].rstrip("."),
        )
    )


def _columns(header: Line | None, rows: list[Line], report: Report) -> tuple[list[int], list[int]]:
    """The columns that label the rows, and those that are dimensions."""
    columns = {column: list(cells) for column, cells in enumerate(zip(*(row.cells for row in rows), strict=True))}
    columns = {column: cells for column, cells in columns.items() if any(cells)}
    heads = dict(enumerate(header.cells)) if header else {}
    numeric = [column for column, cells in columns.items() if any(map(looks_numeric, cells))]
    labels = [column for column in columns if column not in numeric]

    dimensions = []
    for column in numeric:
        if _numbers_the_rows(column, columns, heads.get(column), numeric):
            report(_("The row numbers were left out."))
            if any(map(_sign, columns[column])):
                labels.insert(0, column)
        else:
            dimensions.append(column)
    if not dimensions:
        raise _no_numbers()
    # Text among the numbers, or that starts as a number does, is a dimension gone wrong. Reading it names the cell.
    for column in list(labels):
        starts_as_number = all(re.match(r"[-−+]?\.?\d", cell) for cell in columns[column])
        if dimensions[0] < column and (column < dimensions[-1] or starts_as_number):
            labels.remove(column)
            dimensions = sorted([*dimensions, column])

    if all(heads.get(column) for column in dimensions):
        report(_("The dimensions, in order: {names}", names=listed(heads[column][:20] for column in dimensions)))

    signs = [column for column in labels if any(map(_sign, columns[column]))][:1]
    used = signs + [column for column in labels if column not in signs][:1]
    for column in labels:
        if column not in used:
            sample = heads.get(column) or next(filter(None, columns[column]))
            report(_("A column of text was left out: “{text}”", text=sample[:60]))
    return used, dimensions


def _numbers_the_rows(column: int, columns: dict[int, list[str]], head: str | None, numeric: list[int]) -> bool:
    cells = [cell for cell in columns[column] if cell and not _sign(cell) and not _TOTALS.fullmatch(cell)]
    if head and _INDEX_HEADS.fullmatch(head) and all(map(str.isdigit, cells)):
        return True
    if column != numeric[0] or len(numeric) == 1 or not counts_up(cells):
        return False
    before_labels = any(column < other < numeric[1] for other in columns)
    if head == "" or before_labels or any(map(_sign, columns[column])):
        return True
    first_column = columns[min(columns)]
    if column != min(columns) and len(cells) == 2 and len(set(first_column)) > 1:
        return False  # “a 1” over “b 2” is common, but “memory 1” over “memory 2” numbers the rows
    raise InputError(
        _(
            "The first numbers of the rows count up. Delete them if they number the rows; if not, write {whole} as {whole}.0.",
            whole=cells[0].rstrip("."),
        )
    )


def _entry(line: Line, labels: list[int], dimensions: list[int], marks: str) -> Entry:
    if not any(looks_numeric(cell) for cell in line.cells):
        raise InputError(
            _("Line {line} holds no vector that can be read: “{text}”", line=line.number, text=line.excerpt())
        )
    vector = tuple(
        read_number(line.cells[column], _("Line {line}, number {count}", line=line.number, count=count), marks)
        for count, column in enumerate(dimensions, 1)
    )
    names = [line.cells[column] for column in labels if line.cells[column] and not is_number(line.cells[column])]
    part, number, rest = (_sign(names[0]) if names else None) or ("keys", None, "")
    label = rest or (names[-1] if names else "")
    if len(label) > MAX_LABEL:
        raise InputError(
            _("Line {line}: a label may hold at most {limit} characters.", line=line.number, limit=MAX_LABEL)
        )
    return Entry(line, part, number, Row(label=label, vector=vector))


def _without_total(entries: list[Entry], report: Report) -> list[Entry]:
    """A last row labelled “sum” is a memory, unless it adds up: then it could be either."""
    *others, last = entries
    if others and _TOTALS.fullmatch(last.row.label):
        _leave_out(last.line, report)
        return others
    sums = np.sum([entry.row.vector for entry in others], axis=0)
    if last.row.label.lower() == "sum" and np.allclose(last.row.vector, sums, atol=0.011):
        raise InputError(
            _("Line {line} could be a total or a memory. Delete it, or give it another label.", line=last.line.number)
        )
    return entries


def _in_order(entries: list[Entry], part: str) -> tuple[Row, ...]:
    """By their numbers, if they all have one, so that c2 is the value of m2 wherever it stands."""
    chosen = [entry for entry in entries if entry.part == part]
    numbers = [entry.number for entry in chosen if entry.number is not None]
    if len(numbers) == len(chosen):
        chosen.sort(key=lambda entry: entry.number or 0)
    for index, entry in enumerate(chosen):
        if entry.number is not None and entry.number in [other.number for other in chosen[:index]]:
            raise InputError(_("Line {line}: an earlier row has the same number in its label.", line=entry.line.number))
    return tuple(entry.row for entry in chosen)


def _hand_set(entries: list[Entry], current: HandSet, report: Report) -> HandSet:
    queries, keys, values, answers = (_in_order(entries, part) for part in _SIGNS)
    if len(queries) > 1:
        raise InputError(_("The table has more than one query row."))
    if not 0 < len(keys) <= MAX_ROWS or len(answers) > MAX_ROWS:
        raise InputError(_("The table needs between 1 and {limit} memories.", limit=MAX_ROWS))
    if len(values) not in (0, len(keys)):
        raise InputError(_("The table needs one value row for each memory, or none."))
    query = queries[0] if queries else _kept_query(entries, current, report)
    return HandSet(query=query, keys=keys, values=values, answers=answers, hops=current.hops)


def _kept_query(entries: list[Entry], current: HandSet, report: Report) -> Row:
    for entry in entries:
        if entry.number is None and _MAYBE_QUERY.match(entry.row.label):
            raise InputError(
                _("Line {line} could be the query or a memory. Label the query row q.", line=entry.line.number)
            )
    dimensions = len(entries[0].row.vector)
    if dimensions == current.dimensions:
        report(_("No row is labelled q, so the query stays as it was."))
    else:
        report(_("No row is labelled q, so the old query was cut or padded with zeros to fit. Check it."))
    return current.with_dimensions(list(range(dimensions))).query
