"""Reading the heads of a results table's columns: odds, strengths, differences or choices."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from math import inf

from umpire.gamefile.grids import shapes
from umpire.gamefile.grids.grid import RawGrid
from umpire.gamefile.grids.splitting import Row
from umpire.gamefile.grids.spreadsheet import CONVERTED, converted_to, is_dash
from umpire.model.bands import Band, read_band, read_listed, read_ratio
from umpire.model.tables import Heads, Measure
from umpire.text.names import matches
from umpire.text.numbers import Number, show
from umpire.text.wording import quoted

# A number with a leading zero, as in "03-01" or "1/03", marks odds that have become a date.
_PADDED_NUMBER = re.compile(r"(?:^|[-/])0[0-9]")
_BETWEEN_CHOICES = re.compile("[,/;&]")


def read_heads(grid: RawGrid, row: Row, by: Measure) -> Heads:
    """Read a row of heads as bands of numbers, and check that they rise from left to right.

    Dashes at either end are columns that this row of heads does not reach.
    """
    words = ["-" if is_dash(cell) or not cell else cell for cell in row.values]
    reached = [column for column, word in enumerate(words) if word != "-"]
    first = min(reached, default=0)
    last = max(reached, default=0)
    heads = words[first : last + 1]

    if by is Measure.RATIO:
        bands = [_read_ratio_head(grid, row, head) for head in heads]
    else:
        bands = [read_number_head(grid, row, head) for head in heads]
        bands = _with_commas_as_lists(heads, bands)
    _check_order(grid, row, heads, bands, by)
    readable = tuple(band for band in bands if band is not None)
    return Heads(words=tuple(words), bands=readable, start=first)


def read_number_head(grid: RawGrid, row: Row, head: str) -> Band | None:
    """Read a head such as `4-5` or `12+`. Return None after a problem."""
    conversion = converted_to(head)
    band = read_band(head) or read_listed(head)
    if conversion or band is None:
        grid.problem(row, _unreadable_message(head, conversion, "4, 4-5, 12+ or <=0"))
        return None
    return band


def low_end(band: Band) -> Number | float:
    """Return where a band begins, in a form that can be compared even if it has no lower limit."""
    if band.low is None:
        return -inf
    return band.low


def match_choices(
    grid: RawGrid, heads: list[str], choices: Collection[str], *, wanted: str
) -> list[str]:
    """Return the heads spelled as the choices are, and check that each choice has exactly one.

    `wanted` words the problem, as in "Give one column to each choice of terrain".
    """
    spelled = [next(iter(matches(head, choices)), head) for head in heads]
    if sorted(spelled) != sorted(choices):
        grid.problem(grid.header, f"Give one {wanted}: {', '.join(choices)}.")
    return spelled


def split_off_heads(rows: list[Row], choices: Collection[str]) -> tuple[dict[str, Row], list[Row]]:
    """Take apart a table that has a row of heads for each choice, such as each terrain.

    Return those rows by their choice, and the rest of the table under a header that only
    numbers its columns.
    """
    head_rows: dict[str, Row] = {}
    body = []
    for row in rows:
        row.cells[0] = row.label.rstrip(":")
        named = _choices_named(row.label, choices)
        if named and head_rows.keys().isdisjoint(named):
            for choice in named:
                head_rows[choice] = row
        elif row.filled_count > 1 and (head_rows or shapes.is_roll(row.label)):
            body.append(row)

    column_count = max((len(row.values) for row in head_rows.values()), default=0)
    numbers = [str(number) for number in range(1, column_count + 1)]
    first_line = rows[0].line if rows else 1
    return head_rows, [Row(first_line, ["Roll", *numbers]), *body]


def _choices_named(label: str, choices: Collection[str]) -> list[str]:
    """Return the choices in a label such as `woods, town`, or none if it holds anything else."""
    names = [label] if matches(label, choices) else _BETWEEN_CHOICES.split(label)
    named = []
    for name in names:
        named += matches(name.strip(), choices)
    if len(named) != len(names):
        return []
    return named


def _read_ratio_head(grid: RawGrid, row: Row, head: str) -> Band | None:
    conversion = converted_to(head)
    if conversion is None and _PADDED_NUMBER.search(head):
        conversion = "date"
    band = read_ratio(head)
    if conversion or band is None:
        grid.problem(row, _unreadable_message(head, conversion, "3:1, 3-1 or 150%"))
        return None
    return band


def _unreadable_message(head: str, conversion: str | None, examples: str) -> str:
    if conversion is None:
        return f"Cannot read the head {quoted(head)}. Write it as {examples}."
    return (
        f"The head {quoted(head)} looks like a {conversion}: {CONVERTED}. "
        f"Format the cell as text and type it again, as {examples}."
    )


def _with_commas_as_lists(heads: list[str], bands: Sequence[Band | None]) -> list[Band | None]:
    """Read `2,3` as two numbers, unless the other heads show that a comma is a decimal point."""
    as_lists: list[Band | None] = []
    for head, band in zip(heads, bands, strict=True):
        listed = read_listed(head)
        if listed is not None:
            as_lists.append(listed)
        elif "," in head:
            return list(bands)
        else:
            as_lists.append(band)
    if any(_runs_into(left, right) for left, right in pairwise(as_lists)):
        return list(bands)
    return as_lists


def _runs_into(left: Band | None, right: Band | None) -> bool:
    if left is None or right is None:
        return False
    if left.high is None or right.low is None:
        return False
    return right.holds(left.high)


def _check_order(
    grid: RawGrid, row: Row, heads: list[str], bands: list[Band | None], by: Measure
) -> None:
    if _all_fall(bands):
        fix = "Add reverse = true: they then rise, and a negative shift is toward the lowest."
        grid.problem(row, f"The columns fall from {heads[0]} to {heads[-1]}. {fix}")
        return
    for index, (left, right) in enumerate(pairwise(bands)):
        if left is None or right is None:
            continue
        fault = _fault_between(left, right, by)
        if fault:
            grid.problem(row, f"Columns {heads[index]} and {heads[index + 1]} {fault}")


def _all_fall(bands: list[Band | None]) -> bool:
    if len(bands) < 2 or None in bands:
        return False
    lows = [low_end(band) for band in bands if band is not None]
    return all(left > right for left, right in pairwise(lows))


def _fault_between(left: Band, right: Band, by: Measure) -> str | None:
    """Say what is wrong with two neighbouring columns, as the end of "Columns A and B ..."."""
    if left.high is None or right.low is None or right.low < left.high:
        return "overlap or are out of order. They must rise."

    # ">10-1" may begin where "10-1" ends, and "<1-8" may end where "1-8" begins.
    share_a_value = right.low == left.high and not right.low_excluded
    is_lowest_odds = by is Measure.RATIO and left.low is None
    if share_a_value and not is_lowest_odds:
        return "overlap. Give each value one column."

    # A lone number reaches up to the next column, but a range says where it ends.
    is_range = left.low is not None and left.low != left.high
    if by is not Measure.RATIO and is_range and right.low > left.high + 1:
        return f"leave a gap at {show(left.high + 1)}. Widen one."
    return None
