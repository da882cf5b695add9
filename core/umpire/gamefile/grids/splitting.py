"""Splitting the text of a grid into rows of cells.

The text may be saved by a spreadsheet, copied from a web page or typed by hand. These three
lines all give the same cells:

    1-3,AE,DR        | 1-3 | **AE** | DR |        1-3  AE  DR
"""

import csv
import re
from collections import Counter

from msgspec import Struct

from umpire.gamefile import limits
from umpire.gamefile.grids.spreadsheet import clean_cell

# The first wins a tie. The comma comes last, because 1,5 may be a number.
_DELIMITERS = "\t;|,"
_LINES_TO_FIND_DELIMITER = 400

_STROKES = "-:=─━═"
_BORDERS = "|+ │┃║┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬"
# Patterns that are left as text are compiled on first use, so that no start waits for them.
_THREE_STROKES = f"[{_STROKES}]{{3}}"
_DRAWN_BARS_TO_PLAIN = str.maketrans("│┃║", "|||")

_CELL_BETWEEN_SPACES = r"""(?ix)
    (?: [<>]=?[ ] | [≤≥][ ] | up[ ]to[ ](?=[0-9]) )?            # "<= 3", "up to 3"
    \S+
    (?: (?<=[0-9+½]) [ ] (?:to|or|:) [ ] [-+]?[0-9]\S* )?       # "1 to 2", "3 : 1"
    (?: (?<=[0-9%]) [ ] (?:or|and) [ ]                          # "3 or less"
        (?:less|lower|fewer|below|worse|more|higher|greater|above|better) )?
    """
_WIDE_GAP = re.compile(r"\s{2,}")

# This is added as a last line. A quote that is never closed swallows it, and so is found out.
_END_MARK = "\uffff"


class Row(Struct, frozen=True):
    """One line of a grid. Its list of cells is edited in place as the grid is read."""

    line: int
    cells: list[str]
    split_at_spaces: bool = False
    """In such a row, an empty cell cannot be told from a missing one."""

    @property
    def label(self) -> str:
        """The first cell, which heads the row."""
        return self.cells[0]

    @property
    def values(self) -> list[str]:
        """The cells after the label."""
        return self.cells[1:]

    @property
    def filled_count(self) -> int:
        return len(self.cells) - self.cells.count("")

    def with_cells(self, cells: list[str]) -> "Row":
        return Row(self.line, cells, self.split_at_spaces)

    def copy(self) -> "Row":
        return self.with_cells(list(self.cells))

    def set_values(self, values: list[str]) -> None:
        self.cells[1:] = values

    def resize(self, width: int, padding: str) -> None:
        """Cut or pad the row to `width` cells."""
        del self.cells[width:]
        self.cells.extend([padding] * (width - len(self.cells)))


def split_rows(text: str) -> list[Row]:
    """Return the rows that hold something, or raise ValueError with a message for the user."""
    # A spreadsheet may save its empty rows, down to the end of the sheet.
    lines = text.rstrip("\n\t ,;").split("\n")
    if len(lines) > limits.GRID_LINES:
        raise ValueError(f"{len(lines):,} lines are too many. Keep it to 100 by 200 cells.")
    lines = [without_drawing(line) for line in lines]
    delimiter = _find_delimiter(lines)
    if delimiter is None:
        return tidy(_split_without_a_delimiter(lines))
    return tidy(split_as_csv(lines, delimiter))


def tidy(rows: list[Row]) -> list[Row]:
    """Clean each cell, and drop the empty rows and the empty margins to the left and right."""
    cleaned = [_cleaned(row) for row in rows]
    # A title or a note fills only one cell, and may stand outside the table's margin.
    indents = [_indent(row) for row in cleaned if row.filled_count > 1]
    margin = min(indents, default=0)
    return [row.with_cells(row.cells[margin:]) for row in cleaned if len(row.cells) > margin]


def _cleaned(row: Row) -> Row:
    cells = [clean_cell(cell) for cell in row.cells]
    while cells and not cells[-1]:
        cells.pop()
    return row.with_cells(cells)


def _indent(row: Row) -> int:
    """Count the empty cells that a row begins with."""
    return next(index for index, cell in enumerate(row.cells) if cell)


def without_drawing(line: str) -> str:
    """Blank a ruled line, such as Markdown has under its heads, and make drawn bars plain."""
    # A ruled line that has been through a spreadsheet has delimiters and quotes in it.
    is_only_drawing = not line.strip(_STROKES + _BORDERS + _DELIMITERS + '"')
    if is_only_drawing and re.search(_THREE_STROKES, line):
        return ""
    return line.translate(_DRAWN_BARS_TO_PLAIN)


def _find_delimiter(lines: list[str]) -> str | None:
    """Return the delimiter that the lines agree on best, or None if only spaces part the cells.

    `csv.Sniffer` cannot do this, because it fails on a grid that has a title.
    """
    sample = [line for line in lines[:_LINES_TO_FIND_DELIMITER] if line.strip()]
    scores = {delimiter: _agreement(sample, delimiter) for delimiter in _DELIMITERS}
    best = max(scores, key=lambda delimiter: scores[delimiter])
    if scores[best] == 0:
        return None
    return best


def likeliest_delimiter(lines: list[str]) -> str | None:
    """Return the delimiter of a file that is known to have one, though most lines may be notes."""
    sample = lines[:_LINES_TO_FIND_DELIMITER]
    used = [line for line in sample if any(delimiter in line for delimiter in _DELIMITERS)]
    most_used = max(_DELIMITERS, key=lambda delimiter: "".join(used).count(delimiter))
    return _find_delimiter(used) or (most_used if used else None)


def split_at_spaces(line: str) -> list[str]:
    return re.findall(_CELL_BETWEEN_SPACES, " ".join(line.split()))


def _agreement(lines: list[str], delimiter: str) -> int:
    """Score a delimiter by how many lines use it, and how many of those use it equally often."""
    counts = [line.count(delimiter) for line in lines if delimiter in line]
    if len(counts) <= len(lines) / 2:
        return 0
    lines_alike = max(Counter(counts).values())
    return len(counts) + lines_alike


def _split_without_a_delimiter(lines: list[str]) -> list[Row]:
    """Split at every space, or only at gaps of two or more if that alone lines the rows up."""
    at_spaces = [split_at_spaces(line) for line in lines]
    at_gaps = [split_at_wide_gaps(line) for line in lines]
    gap_widths = _widths(at_gaps)
    gaps_line_up = len(gap_widths) == 1 and gap_widths != {1}
    spaces_are_ragged = len(_widths(at_spaces)) > 1
    chosen = at_gaps if spaces_are_ragged and gaps_line_up else at_spaces
    return [Row(line, cells, split_at_spaces=True) for line, cells in enumerate(chosen, start=1)]


def split_at_wide_gaps(line: str) -> list[str]:
    if not line.strip():
        return []
    return _WIDE_GAP.split(line.strip())


def _widths(rows: list[list[str]]) -> set[int]:
    return {len(cells) for cells in rows if cells}


def split_as_csv(lines: list[str], delimiter: str) -> list[Row]:
    marked_lines = [f"{line}\n" for line in (*lines, _END_MARK)]
    reader = csv.reader(marked_lines, delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [Row(reader.line_num, cells) for cells in reader]
    except csv.Error:
        raise ValueError(f"Line {reader.line_num} cannot be read. Check its quotes.") from None
    last_row = rows.pop()
    if last_row.cells != [_END_MARK]:
        opened_on = rows[-1].line + 1 if rows else 1
        raise ValueError(
            f'Line {opened_on} opens a quote (") that is never closed. Close or remove it.'
        )
    return rows
