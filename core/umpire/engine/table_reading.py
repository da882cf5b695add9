"""Finding the column of a results table, and reading a roll on it."""

from collections.abc import Callable
from fractions import Fraction
from math import floor

from umpire.engine.worksheet import Refusal, Worksheet, correction, sum_words
from umpire.model.answers import Reading, Step, View
from umpire.model.bands import last_reached
from umpire.model.dice import Faces, Roll
from umpire.model.tables import NEAREST, NOT_ALLOWED, Table
from umpire.typed.numbers import Number, show, signed

_EDGE_WORDS = {
    "left": "Below the first column",
    "right": "Past the last column",
    "shifted_left": "Shifted off the left of the table",
    "shifted_right": "Shifted off the right of the table",
    "top": "Below the lowest row",
    "bottom": "Above the highest row",
}


def roll_on_table(sheet: Worksheet) -> None:
    """The whole procedure of a plain table chart."""
    table, roll, drm = sheet.chart.table, sheet.roll, sheet.drm
    assert table is not None and roll is not None
    sheet.views.insert(0, View(table.grid))
    sheet.values["drm"] = drm
    origin, column, automatic = find_column(sheet, table)
    sheet.views[0] = View(
        table.grid, (), column, origin if table.columns and not automatic else None
    )
    where = f" on column {table.grid.heads[column]}" if table.by else ""
    sheet.summary = " · ".join(filter(None, [sheet.summary, f"DRM {signed(drm)}"]))

    def read(faces: Faces) -> Reading:
        original = roll.total(faces)
        final = roll.modified(original, drm)
        if automatic:
            return Reading(automatic, {"final": final}, "off the table")
        outcome, cell, notes = read_cell(table, final, column)
        working = sum_words(original, drm, final) + where
        return Reading(outcome, {"final": final}, working, (), notes, cell)

    sheet.read = read


def adjust_readings(sheet: Worksheet, adjust: Callable[[Faces, Reading], Reading]) -> None:
    """Pass each reading of the table through a chart's own exceptions."""
    read = sheet.read

    def adjusted(faces: Faces) -> Reading | Roll:
        reading = read(faces)
        return adjust(faces, reading) if isinstance(reading, Reading) else reading

    sheet.read = adjusted


def find_column(sheet: Worksheet, table: Table) -> tuple[int, int, str]:
    """The column before and after shifts, and the result if an edge gives one outright."""
    if not table.by:
        return 0, 0, ""
    heads, last = table.grid.heads, len(table.grid.heads) - 1
    automatic, shift = "", sheet.shift
    if table.by == "choice":
        origin, words = heads.index(sheet[table.of[0]]), ""
    else:
        measure, words = _measure(sheet, table)
        origin = last_reached(table.columns, measure)
        highest = table.columns[last].high
        if origin < 0:
            origin, automatic = 0, _cross(sheet, table, "left", heads[0])
        elif highest is not None and measure >= floor(highest) + 1:
            automatic = _cross(sheet, table, "right", heads[last])
    column = min(max(origin + shift, 0), last)
    if column != origin + shift and not automatic:
        edge = "shifted_left" if shift < 0 else "shifted_right"
        automatic = _cross(sheet, table, edge, heads[column])
    column += sheet.nudge
    sheet.values["column"] = column_value(table, column)
    if shift:
        sheet.values["shift"] = shift
    sheet.summary = f"Column {heads[column]}"
    if words and words != heads[column]:
        sheet.summary = f"{words} → column {heads[column]}"
    return origin, column, automatic


def column_value(table: Table, column: int) -> Number | str:
    """A head that is one plain number is that number; any other is its text."""
    if table.by in ("strength", "difference"):
        band = table.columns[column]
        if band.low is not None and band.low == band.high:
            return band.low
    return table.grid.heads[column]


def read_cell(
    table: Table, final: int, column: int
) -> tuple[str, tuple[int, int] | None, tuple[Step, ...]]:
    """The result, its place in the grid, and any edge or correction that it rests on."""
    notes: tuple[Step, ...] = ()
    for row, (low, high, _) in enumerate(table.rows):  # noqa: B007 - the row is the answer
        if (high is None or final <= high) and (low is None or final >= low):
            break
    else:
        lowest = table.rows[0].low
        side, row = ("top", 0) if lowest is not None and final < lowest else ("bottom", row)
        notes = (_edge_step(table, side, f"row {table.grid.labels[row]}"),)
        if table.edges[side].reads != NEAREST:
            return table.edges[side].reads, None, notes
    if (row, column) in table.grid.corrections:
        notes += (correction(table.grid, row, column),)
    return table.grid.cells[row][column], (row, column), notes


def _measure(sheet: Worksheet, table: Table) -> tuple[Number, str]:
    first = sheet.scaled(table.of[0])
    if table.by == "strength":
        return first, show(first)
    second = sheet.scaled(table.of[1], first=False)
    if table.by == "difference":
        return first - second, f"{show(first)} - {show(second)}"
    if second <= 0:
        name = sheet.chart.inputs[table.of[1]].label
        raise Refusal(f"{name} must be above 0 to give odds.", table.grid.source)
    return Fraction(first) / second, f"{show(first)} to {show(second)}"


def _cross(sheet: Worksheet, table: Table, side: str, head: str) -> str:
    edge = table.edges[side]
    if edge.reads == NOT_ALLOWED:
        raise Refusal(f"{_EDGE_WORDS[side]} ({head}).", edge.source)
    sheet.trace.append(_edge_step(table, side, f"column {head}"))
    return "" if edge.reads == NEAREST else edge.reads


def _edge_step(table: Table, side: str, nearest: str) -> Step:
    edge = table.edges[side]
    effect = f"reads {nearest}" if edge.reads == NEAREST else f"the result is {edge.reads}"
    return Step(side, "note", f"{_EDGE_WORDS[side]}: {effect}", edge.source)
