"""The ways in which a table can be read: its layout, its dice and what its columns measure.

Each possibility is tried with the code that reads game files, and is kept if it gives no problem.
So a reading is always something that a game file can say.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from umpire.gamefile import limits
from umpire.gamefile.grids import shapes
from umpire.gamefile.grids.columns import read_heads
from umpire.gamefile.grids.grid import RawGrid, make_rectangle
from umpire.gamefile.grids.range_grids import with_row_for_each_roll
from umpire.gamefile.grids.rows import RARE_DICE, USUAL_DICE, sort_rows_by_roll
from umpire.gamefile.grids.splitting import Row
from umpire.gamefile.grids.spreadsheet import converted_to, is_dash
from umpire.gamefile.importing.dice_fit import Fit, fit_of
from umpire.gamefile.reading.node import GridFile, Node
from umpire.gamefile.tables.table import Layout
from umpire.model.bands import Band, read_band, read_ratio
from umpire.model.dice import Roll, read_roll
from umpire.model.tables import Measure
from umpire.text.wording import plain_dashes, quoted

_TWO_NUMBERS = re.compile(r"([0-9]{1,4}) ?/ ?([0-9]{1,4})")
_LARGEST_TERM_OF_ODDS = 5
"""Odds in which neither side is 1, such as 3/2, have only small numbers."""


class Columns(Struct, frozen=True):
    """What a table's columns may be."""

    by: Measure | None
    """None if there is only one."""
    heads: list[str]
    bands: tuple[Band, ...] = ()
    """Empty unless the heads are figures."""
    reverse: bool = False
    """Whether they are written from the highest down. `heads` and `bands` rise even so."""


class Reading(Struct, frozen=True):
    """A table, if its rolls are where `layout` says."""

    layout: Layout
    rows: list[list[str]]
    """These are the cells as they are written. The first row has the heads."""
    rows_of_heads: list[list[str]]
    """If each terrain, say, has its own heads, these stand in place of that first row."""
    fits: Mapping[str, Fit]
    """These are all the dice whose every roll has a result, the likeliest first."""
    otherwise: str
    """This is the result of a roll that no cell holds. It is empty if the cells hold every roll."""
    columns: list[Columns]
    """The likeliest comes first."""
    codes: list[str]
    """These are the results that the table gives."""

    @property
    def best_fit(self) -> Fit:
        return min(self.fits.values())


def readings_of(
    rows: list[Row], rows_of_heads: list[Row], named_dice: Iterable[str]
) -> list[Reading]:
    """List each layout that gives no problem. Any `named_dice` are tried beside the usual ones."""
    candidates = list(dict.fromkeys([*USUAL_DICE, *RARE_DICE, *named_dice]))
    layouts = [Layout.ROLLS_DOWN] if rows_of_heads else list(Layout)
    readings = [_reading(rows, rows_of_heads, layout, candidates) for layout in layouts]
    return [reading for reading in readings if reading]


def problems_of(origin: str, rows: list[Row], rows_of_heads: list[Row]) -> list[str]:
    """Say why a table has no reading, supposing that its rolls are where they seem to be."""
    node = _scratch_node(origin)
    has_rolls_down = sum(shapes.is_roll(row.label) for row in rows[1:]) * 2 >= len(rows) - 1
    grid = _rectangle(node, rows, Layout.ROLLS_DOWN if has_rolls_down else Layout.ROLLS_ACROSS)
    if grid is not None and not node.problems:
        # The grid is read only for the problems that this reports.
        sort_rows_by_roll(grid, roll=None)
        for header in rows_of_heads or [grid.header]:
            if len(header.values) != len(grid.heads):
                counts = f"{len(header.values)} heads for {len(grid.heads)} columns"
                grid.problem(header, f"{quoted(header.label)} has {counts}.")
            elif len(grid.heads) > 1 and are_mostly_figures(header.values):
                are_odds = any(":" in head or not read_band(head) for head in header.values)
                read_heads(grid, header, Measure.RATIO if are_odds else Measure.STRENGTH)
    if node.problems:
        return [problem.message for problem in node.problems][: limits.PROBLEMS]
    fix = "Check that it has a row of heads, and a row for each roll."
    return [f"{origin}, line {rows[0].line}: The table fits no usual dice. {fix}"]


def are_mostly_figures(heads: Sequence[str]) -> bool:
    written = [head for head in heads if head and not is_dash(head)]
    figures = [
        head for head in written if read_band(head) or read_ratio(head) or converted_to(head)
    ]
    return len(figures) > len(written) / 2


def _reading(
    rows: list[Row], rows_of_heads: list[Row], layout: Layout, candidates: list[str]
) -> Reading | None:
    node = _scratch_node()
    grid = _rectangle(node, rows, layout)
    if grid is None or node.problems:
        return None
    if layout.has_rolls_in_cells and not _may_hold_rolls(grid):
        return None
    columns = _possible_columns(grid, rows_of_heads)
    if not columns:
        return None

    otherwise = ""
    fits = _fitting_dice(grid, layout, otherwise, candidates)
    if not fits and layout.has_rolls_in_cells:
        otherwise = "-"
        fits = _fitting_dice(grid, layout, otherwise, candidates)
    if not fits:
        return None
    as_written = grid.transposed() if layout.runs_across else grid
    return Reading(
        layout=layout,
        rows=[list(row.cells) for row in as_written.rows],
        rows_of_heads=[[cell or "-" for cell in row.cells] for row in rows_of_heads],
        fits=fits,
        otherwise=otherwise,
        columns=columns,
        codes=_distinct_results(grid, layout),
    )


def _may_hold_rolls(grid: RawGrid) -> bool:
    """Rule out most tables at a glance, since trying each kind of dice on every cell is slow."""
    cells = {cell for row in grid.body for cell in row.values}
    has_results = any(cell[:1].isalpha() and not shapes.is_roll(cell) for cell in cells)
    has_only_single_numbers = all(cell.isdigit() or is_dash(cell) for cell in cells)
    return not (has_results or has_only_single_numbers)


def _rectangle(node: Node, rows: list[Row], layout: Layout) -> RawGrid | None:
    """Return a copy of the table, turned so that its rolls or its results run down the side."""
    copies = [row.copy() for row in rows]
    grid = make_rectangle(node, copies, allow_empty=layout.has_rolls_in_cells)
    if grid is not None and layout.runs_across:
        return grid.transposed()
    return grid


def _scratch_node(name: str = "") -> Node:
    """Make a node to collect the problems of one trial. Their messages begin with `name`."""
    return Node({"grid": GridFile(name, "")}, (), [])


def _scratch_copy(grid: RawGrid) -> RawGrid:
    """Copy a grid for one trial, since reading edits its rows and adds to its problems."""
    return RawGrid(_scratch_node(), grid.header.copy(), [row.copy() for row in grid.body])


def _distinct_results(grid: RawGrid, layout: Layout) -> list[str]:
    if layout.has_rolls_in_cells:
        results = grid.labels
    else:
        results = [cell for row in grid.body for cell in row.values]
    return list(dict.fromkeys(results))


def _possible_columns(grid: RawGrid, rows_of_heads: list[Row]) -> list[Columns]:
    """List what the columns may measure. Figures that cannot be read are never taken for names."""
    headers = rows_of_heads or [grid.header]
    heads = headers[0].values
    if any(len(header.values) != len(grid.heads) for header in headers):
        return []
    if len(heads) < 2:
        return [Columns(by=None, heads=heads)]
    as_choices = [Columns(by=Measure.CHOICE, heads=heads)] if not rows_of_heads else []
    if not are_mostly_figures(heads) or any(map(_is_two_figures, heads)):
        return as_choices if len(set(heads)) == len(heads) else []

    measures = [Measure.STRENGTH, Measure.DIFFERENCE, Measure.RATIO]
    if any(_is_signed(head) for head in heads):
        measures = [Measure.DIFFERENCE, Measure.STRENGTH, Measure.RATIO]
    for reverse in (False, True):
        tried = [_as_figures(grid, headers, by, reverse=reverse) for by in measures]
        if as_figures := [columns for columns in tried if columns]:
            return as_figures + as_choices
    return []


def _as_figures(grid: RawGrid, headers: list[Row], by: Measure, *, reverse: bool) -> Columns | None:
    trial = _scratch_copy(grid)
    if reverse:
        headers = [row.with_cells([row.label, *row.values[::-1]]) for row in headers]
    first, *_ = [read_heads(trial, header, by) for header in headers]
    if trial.node.problems:
        return None
    return Columns(by=by, heads=list(first.words), bands=first.bands, reverse=reverse)


def _is_two_figures(head: str) -> bool:
    """Say whether a head such as `4/37` gives two measures of its column, and not odds."""
    found = _TWO_NUMBERS.fullmatch(head)
    if not found:
        return False
    smaller, larger = sorted(map(int, found.groups()))
    return smaller > 1 and larger > _LARGEST_TERM_OF_ODDS


def _is_signed(head: str) -> bool:
    return not is_dash(head) and plain_dashes(head).lstrip("<>= ").startswith(("+", "-"))


def _fitting_dice(
    grid: RawGrid, layout: Layout, otherwise: str, candidates: list[str]
) -> dict[str, Fit]:
    fits = {}
    for name in candidates:
        roll = read_roll(name)
        if roll is None or roll.combinations > limits.DICE_COMBINATIONS:
            continue
        if bands := _try_dice(grid, layout, roll, otherwise):
            # With `otherwise`, any dice at all would fit exactly.
            fits[name] = Fit.FAR_FETCHED if otherwise else fit_of(roll, bands)
    if "d10" in fits and "d0-9" in fits and grid.labels[-1] == "0":
        fits["d0-9"] = Fit.FAR_FETCHED  # A 0 that comes after the 9 stands for 10.
    return dict(sorted(fits.items(), key=lambda fit: fit[1]))


def _try_dice(grid: RawGrid, layout: Layout, roll: Roll, otherwise: str) -> list[Band] | None:
    """Return the rolls of each row, or None if reading them for these dice gives a problem."""
    trial = _scratch_copy(grid)
    if layout.has_rolls_in_cells:
        converted = with_row_for_each_roll(trial, roll, otherwise)
        if converted is None:
            return None
        trial = converted
    bands = sort_rows_by_roll(trial, roll)
    if trial.node.problems:
        return None
    return bands
