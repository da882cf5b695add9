"""Text as spreadsheets and people save it, turned into rows of cells."""

import re
from collections import Counter
from typing import NamedTuple

from umpire.gamefile import limits
from umpire.typed.text import printable


class Sheet(NamedTuple):
    """A grid's file. Its text is None if it could not be read."""

    name: str
    text: str | None


class Row(NamedTuple):
    line: int
    cells: list[str]


def decode(data: bytes) -> str:
    start = data[:200]
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        text = data.decode("utf-16", "replace")
    elif start.count(0) > len(start) // 4:
        little = start[1::2].count(0) > start[::2].count(0)
        text = data.decode("utf-16-le" if little else "utf-16-be", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def split_rows(text: str) -> list[Row]:
    """Rows that hold something, without the empty columns to their left and right."""
    # A spreadsheet may save its empty rows, down to the end of the sheet.
    lines = text.rstrip("\n\t ,;").split("\n")
    if len(lines) > limits.GRID_LINES:
        raise ValueError(f"{len(lines):,} lines are too many. Keep it to 100 by 200 cells.")
    if delimiter := _delimiter(lines):
        rows = _split_quoted(lines, delimiter)
    else:
        rows = [Row(number, line.split()) for number, line in enumerate(lines, 1)]
    return tidy(rows)


def tidy(rows: list[Row]) -> list[Row]:
    rows = [Row(row.line, [_clean(cell) for cell in row.cells]) for row in rows]
    for row in rows:
        while row.cells and not row.cells[-1]:
            row.cells.pop()
    rows = [row for row in rows if row.cells]
    starts = [_first_filled(row) for row in rows if sum(map(bool, row.cells)) > 1]
    margin = min(starts, default=0)
    return [Row(row.line, row.cells[margin:]) for row in rows if row.cells[margin:]]


def spreadsheet_guess(head: str) -> str:
    """ "date" or "time" if a spreadsheet has made one of this head; else empty."""
    text = head.lower()
    if re.fullmatch(r"\d+:\d\d:\d\d.*|\d+:\d\d ?[ap]m|\d+:0\d|0\d:\d\d|0[.,]\d{5,}", text):
        return "time"
    month = r"(jan|feb|m[aä]r|mrz|a[pbv]r|ma[yig]|ju[nli]|a[ug]|sep|o[ck]t|nov|d[eéi][cz]|ene|fév)"
    dates = (
        rf"\d+[-/. ]+{month}[a-zéû]*\.?([-/., ]+\d+)?|{month}[a-zéû]*[-/. ]+\d+([-/., ]+\d+)?"
        r"|\d+([-/.])\d+[-/.]\d+([ t].*)?|\d+\.\d+\.|[345]\d{4}|\d+月\d+日"
    )
    return "date" if re.fullmatch(dates, text) else ""


def _delimiter(lines: list[str]) -> str:
    """The one that most lines use the same number of times. Commas come last: 1,5 is a number."""
    filled = [line for line in lines[:400] if line.strip()]

    def agreement(delimiter: str) -> int:
        counts = Counter(line.count(delimiter) for line in filled if delimiter in line)
        return counts.total() + max(counts.values()) if counts.total() * 2 > len(filled) else 0

    best = max("\t;|,", key=agreement)
    return best if agreement(best) else ""


def _split_quoted(lines: list[str], delimiter: str) -> list[Row]:
    import csv  # the built-in grids need no more than split()

    reader = csv.reader([f"{line}\n" for line in lines], delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for cells in reader:
            rows.append(Row(reader.line_num, cells))
    except csv.Error:
        raise ValueError(f"Line {reader.line_num} cannot be read. Check its quotes.") from None
    return rows


def _clean(cell: str) -> str:
    text = " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())
    if text.startswith('="') and text.endswith('"'):  # two ways to keep 3:1 from becoming a time
        text = text[2:-1]
    # No single ASCII character means "at most", so heads are kept in a form any terminal shows.
    return printable(text.removeprefix("'").replace("≤", "<=").replace("≥", ">="))


def _first_filled(row: Row) -> int:
    return next(index for index, cell in enumerate(row.cells) if cell)
