"""Finding the table in rows of cells, among titles, notes and repeated heads.

Combat Results          a title
Die  1:1  2:1  Die      the header: a corner, then the head of each column
1-3  AR   DR   1-3      the body: each row has a label, here repeated on the right
4-6  DR   DE   4-6
AR = Attacker retreats  a note
"""

import re

from umpire.gamefile.grids.splitting import Row
from umpire.gamefile.grids.spreadsheet import converted_to
from umpire.model.bands import read_band
from umpire.text.names import fold

# Such as "Die", "DR", "2d6" or "Dice roll".
_DICE_WORD = re.compile(r"(die|dice|dr|[0-9]?d[0-9]+|roll)([- ]roll)?")
# What follows the 2 in "2, 12", "2 & 12" or "2 or 12".
_AFTER_FIRST_ROLL = re.compile("[,&]| or [0-9]")
_STARTS_OF_FIGURES = tuple("0123456789<-+")


def is_roll(label: str) -> bool:
    """Say whether a label names rolls, or did before a spreadsheet converted it."""
    first_roll = _AFTER_FIRST_ROLL.split(label)[0]
    return read_band(first_roll) is not None or converted_to(label) is not None


def table_of_rolls(rows: list[Row], *, may_lack_header: bool) -> list[Row]:
    """Return the header and then the body of a table whose rows are labelled with rolls."""
    if may_lack_header:
        rows = _with_header_supplied(rows)
    rows = rows[_find_header(rows) :]
    while len(rows) > 2 and _is_note(rows[-1]):
        rows.pop()
    if rows and _has_one_named_column(rows[0]):
        return [_with_words_joined(row) for row in rows]
    return rows


def without_titles(rows: list[Row]) -> list[Row]:
    """Drop the rows above the first that fills several cells."""
    for index, row in enumerate(rows):
        if row.filled_count > 1:
            return rows[index:]
    return rows


def without_empty_columns(rows: list[Row]) -> list[Row]:
    """Drop each column that holds nothing, except that of the labels."""
    used = {0}
    for row in rows:
        used.update(column for column, cell in enumerate(row.cells) if cell)
    narrowed = []
    for row in rows:
        cells = [cell for column, cell in enumerate(row.cells) if column in used]
        narrowed.append(row.with_cells(cells))
    return narrowed


def without_repeats(header: Row, body: list[Row]) -> tuple[Row, list[Row]]:
    """Drop the heads that a printed table repeats below, and the labels repeated on its right."""
    other_rows = [row for row in body if row.cells != header.cells]
    if other_rows:
        body = other_rows
    if not _repeats_labels(body):
        return header, body

    width = len(body[0].cells)
    narrowed = [row.with_cells(row.cells[:-1]) for row in body]
    last_head = header.cells[-1]
    repeats_corner = last_head == header.label or names_dice(last_head)
    if len(header.cells) == width and repeats_corner:
        return header.with_cells(header.cells[:-1]), narrowed

    header_width = len(header.cells)
    if _lacks_corner(header):
        header_width += 1
    if header_width == width - 1:
        return header, narrowed
    return header, body


def with_one_corner(header: Row, width: int) -> Row:
    """Give the header exactly one cell above the labels, for a body that is `width` cells wide.

    Split at its spaces, `Modified Die Roll` is three cells, and an empty corner is none.
    """
    corner_length = len(header.cells) - width + 1
    if header.split_at_spaces and corner_length > 1:
        corner_words = header.cells[:corner_length]
        if names_dice(corner_words[-1]):
            return header.with_cells([" ".join(corner_words), *header.cells[corner_length:]])
    if corner_length == 0 and _lacks_corner(header):
        return header.with_cells(["", *header.cells])
    return header


def _is_body_row(row: Row) -> bool:
    return is_roll(row.label) and row.filled_count > 1


def _with_header_supplied(rows: list[Row]) -> list[Row]:
    """Put a header in place of the titles, if the rows are a bare list of rolls and results."""
    if any(row.filled_count > 2 for row in rows):
        return rows
    table = without_titles(rows)
    if table and _is_body_row(table[0]):
        return [Row(table[0].line, ["Roll", "Result"]), *table]
    return rows


def _find_header(rows: list[Row]) -> int:
    """Return the index of the first row above the body that is about as full as the body."""
    # The top row is never the body's, though a header with no corner looks like it.
    body_rows = (index for index in range(1, len(rows)) if _is_body_row(rows[index]))
    body_start = next(body_rows, None)
    if body_start is None:
        return 0
    # A row as full as the table is never a title: skipping it could hide a mistyped roll.
    full = max(rows[body_start].filled_count - 1, 2)
    for index in range(body_start):
        if rows[index].filled_count >= full:
            return index
    return body_start - 1


def _is_note(row: Row) -> bool:
    if is_roll(row.label.rstrip(":")):
        return False
    is_legend = " = " in " ".join(row.cells) or row.label.endswith(":")
    return is_legend or row.filled_count == 1


def _has_one_named_column(header: Row) -> bool:
    return len(header.values) == 1 and header.values[0].isalpha()


def _with_words_joined(row: Row) -> Row:
    """Make one cell of all that follows the label, since a result may be several words."""
    if not row.split_at_spaces:
        return row
    return row.with_cells([row.label, " ".join(row.values)])


def _repeats_labels(body: list[Row]) -> bool:
    """Say whether every row ends with its own label, with at least one cell between the two."""
    width = len(body[0].cells)
    if width < 3:
        return False
    return all(len(row.cells) == width and row.cells[-1] == row.label for row in body)


def _lacks_corner(header: Row) -> bool:
    """Say whether the header begins with a column's head, such as `1:2`."""
    return header.label.startswith(_STARTS_OF_FIGURES) and not names_dice(header.label)


def names_dice(cell: str) -> bool:
    return _DICE_WORD.fullmatch(fold(cell)) is not None
