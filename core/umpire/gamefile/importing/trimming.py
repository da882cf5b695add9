"""Trimming a run of rows to the bare table: a row of heads, and a row for each roll.

Nothing that is trimmed off is lost. It becomes a caption, or a remark that says what was done.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from umpire.gamefile.grids import shapes
from umpire.gamefile.grids.splitting import Row, tidy
from umpire.gamefile.importing.dice_words import mentions_a_roll
from umpire.gamefile.importing.lines import Line
from umpire.gamefile.importing.readings import are_mostly_figures
from umpire.gamefile.importing.runs import SplitLine, is_prose, without_footnote
from umpire.model.bands import read_band

_WORD = re.compile(r"[^\W\d]{3}")
_NAMES_THE_RESULT = re.compile(r"(result|effect|outcome)s?", re.IGNORECASE)
_BEYOND = re.compile(r"[<>] ?(?=[-+−0-9])")


@dataclass
class Trimmed:
    lines: list[Line]
    rows: list[Row]
    written_heads: list[str]
    """These are the cells of the first row. There are none if that row had to be supplied."""
    rows_of_heads: list[Row] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def trimmed(run: list[SplitLine], heads_above: list[SplitLine]) -> Trimmed:
    run = _without_notes_below(run)
    rows = tidy([split.row for split in run])
    table = Trimmed([split.line for split in (*heads_above, *run)], rows, written_heads=[])
    table.rows_of_heads = [split.row for split in heads_above]
    _join_a_corner_at_both_sides(table)
    _take_off_a_caption_at_the_side(table)
    _take_off_captions_above(table)
    _find_the_row_of_heads(table)
    _move_results_to_the_left(table)
    _take_off_footnote_marks(table)
    _close_gaps_at_the_ends(table)
    return table


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(row.filled_count for row in reversed(rows))
    return max(widths, key=lambda width: widths[width])


def _without_notes_below(run: list[SplitLine]) -> list[SplitLine]:
    """Drop the sentences at the foot of a run. With a comma, one looks like a row of cells."""
    width = _usual_width([split.row for split in run])
    run = list(run)
    while len(run) > 2 and run[-1].width != width and not run[-1].is_for_a_roll:
        if not any(map(is_prose, run[-1].filled)):
            break
        run.pop()
    return run


def _join_a_corner_at_both_sides(table: Trimmed) -> None:
    """Make one cell of each "Die Roll", where the rolls are printed on the right as well."""
    for row in table.rows:
        corner = row.cells[:2]
        is_repeated = len(row.cells) > 4 and row.cells[-2:] == corner
        if row.split_at_spaces and is_repeated and shapes.names_dice(" ".join(corner)):
            row.cells[:] = [" ".join(corner), *row.cells[2:-2], " ".join(corner)]


def _take_off_a_caption_at_the_side(table: Trimmed) -> None:
    """Take off a "Die roll" that is written down the left of a table, beside the rolls."""
    body = [row for row in table.rows if len(row.cells) > 2 and shapes.is_roll(row.cells[1])]
    beside = {row.label for row in body} - {""}
    is_a_caption = len(beside) == 1 and mentions_a_roll(next(iter(beside)))
    if len(body) > 2 and len(body) * 2 > len(table.rows) and is_a_caption:
        over_it = [row.label for row in table.rows if row.label and row not in body]
        table.captions += dict.fromkeys([*over_it, *beside])
        table.rows = [row.with_cells(row.values) for row in table.rows if any(row.values)]


def _take_off_captions_above(table: Trimmed) -> None:
    width = _usual_width(table.rows)
    while len(table.rows) > 2 and _starts_with_a_caption(table.rows, width):
        table.captions += [cell for cell in table.rows[0].cells if cell]
        del table.rows[0]


def _starts_with_a_caption(rows: list[Row], width: int) -> bool:
    """Say whether the first row is too narrow for heads, or is words over the true heads."""
    first, second, *others = rows
    if shapes.is_roll(first.label):
        return False
    if first.filled_count < width - 1 or first.filled_count == 1:
        return True
    is_only_words = not any(character.isdigit() for cell in first.values for character in cell)
    has_heads_under_it = not _is_for_a_roll(second) and are_mostly_figures(second.values)
    return is_only_words and has_heads_under_it and any(map(_is_for_a_roll, others))


def _is_for_a_roll(row: Row) -> bool:
    return shapes.is_roll(without_footnote(row.label))


def _find_the_row_of_heads(table: Trimmed) -> None:
    """Leave one row over the rolls, supplying it if the table is a bare list."""
    rows = table.rows
    above = list(takewhile(lambda row: not _is_for_a_roll(row), rows))
    if not above and all(len(row.cells) == 2 for row in rows):
        rows.insert(0, Row(rows[0].line, ["Roll", "Result"]))
        return
    table.written_heads = list(rows[0].cells)
    body = rows[len(above) :]
    if len(above) < 2 or not body:
        return
    of_figures = [
        row for row in above if are_mostly_figures(row.values) and not _numbers_columns(row)
    ]
    if len(of_figures) > 1:
        table.rows_of_heads = of_figures
        _number_the_columns(table, above, body)
    elif all(_WORD.search(row.label) for row in above[1:]) and len(body) > len(above):
        _make_remarks_of_extra_rows(table, above, body)


def _number_the_columns(table: Trimmed, above: list[Row], body: list[Row]) -> None:
    """Put a row of numbers in place of several rows of heads, and make captions of the rest."""
    for row in above:
        if row not in table.rows_of_heads:
            table.captions += [cell for cell in row.cells if cell and not cell.isdigit()]
    # A printed row of numbers stays the header, so that a column which is missing is noticed.
    width = next((len(row.cells) for row in above if _numbers_columns(row)), _usual_width(body))
    table.rows = [Row(above[0].line, ["Roll", *column_numbers(width)]), *body]


def _make_remarks_of_extra_rows(table: Trimmed, above: list[Row], body: list[Row]) -> None:
    heads = above[0].values
    for row in above[1:]:
        pairs = [f"{cell} for {head}" for head, cell in zip(heads, row.values, strict=False)]
        table.remarks.append(f"{row.label}: {', '.join([*pairs, *row.values[len(heads) :]])}")
    table.rows = [above[0], *body]


def column_numbers(width: int) -> list[str]:
    """Number the columns of a row that has so many cells, its label among them."""
    return [str(number) for number in range(1, width)]


def _numbers_columns(row: Row) -> bool:
    """Say whether a row is such as "Die 1 2 3", under the rows that have the real heads."""
    is_for_the_dice = mentions_a_roll(row.label) or not row.label
    return row.values == column_numbers(len(row.cells)) and is_for_the_dice


def _move_results_to_the_left(table: Trimmed) -> None:
    """Put the results first, in a table that has its rolls in the cells and its results last."""
    header = table.rows[0]
    is_a_rectangle = all(len(row.cells) == len(header.cells) for row in table.rows)
    if not (
        is_a_rectangle and len(header.cells) > 2 and _NAMES_THE_RESULT.fullmatch(header.cells[-1])
    ):
        return
    if not mentions_a_roll(header.label):
        table.rows = [row.with_cells([row.cells[-1], *row.cells[:-1]]) for row in table.rows]


def _take_off_footnote_marks(table: Trimmed) -> None:
    header, *body = table.rows
    places = [(header, column) for column in range(1, len(header.cells))]
    for row, column in places + [(row, 0) for row in body]:
        written = row.cells[column]
        bare = without_footnote(written)
        if bare != written and are_mostly_figures([bare]):
            row.cells[column] = bare
            if not written.endswith(":"):
                table.remarks.append(f"The head {bare} is printed as {written}.")


def _close_gaps_at_the_ends(table: Trimmed) -> None:
    """Read `>7` as 7 or more if the head before it ends at 6, since nothing else would hold a 7."""
    header, *body = table.rows
    heads = [(header, column) for column in range(1, len(header.cells))]
    for places in (heads, [(row, 0) for row in body]):
        for (row, column), (next_row, next_column) in pairwise(places):
            lower = read_band(row.cells[column])
            upper = read_band(next_row.cells[next_column])
            if not (lower and upper) or lower.high is None or upper.low != lower.high + 2:
                continue
            if _BEYOND.match(row.cells[column]):
                _make_inclusive(table, row, column)
            elif _BEYOND.match(next_row.cells[next_column]):
                _make_inclusive(table, next_row, next_column)


def _make_inclusive(table: Trimmed, row: Row, column: int) -> None:
    written = row.cells[column]
    row.cells[column] = f"{written[0]}={written[1:].strip()}"
    table.remarks.append(
        f"The head {written} is read as {row.cells[column]}, or there would be a gap."
    )
