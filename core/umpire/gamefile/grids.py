"""Grids: their shape, and corrections to their cells."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from umpire.gamefile import limits
from umpire.gamefile.node import Node
from umpire.gamefile.spreadsheet import Row, Sheet, split_rows, spreadsheet_guess, tidy
from umpire.model.bands import read_band
from umpire.model.source import Source
from umpire.model.tables import Grid
from umpire.typed.names import advice, matches
from umpire.typed.numbers import read_number
from umpire.typed.text import quoted


class Layout(NamedTuple):
    """A grid's rows as found, with the means to place a problem in them."""

    node: Node
    name: str
    header: Row
    body: list[Row]

    def problem(self, row: Row, message: str) -> None:
        self.node.problem("grid", f"{self.name}, line {row.line}: {message}")

    def grid(self, title: str, source: Source) -> Grid:
        corner, *heads = self.header.cells
        labels = tuple(row.cells[0] for row in self.body)
        cells = tuple(tuple(row.cells[1:]) for row in self.body)
        return Grid(self.node.text("title", title), corner, tuple(heads), labels, cells, source)


def read_layout(node: Node, *, rolls: bool) -> Layout | None:
    """With `rolls` the rows are headed by numbers, which tells them from titles and notes."""
    node.get("file")
    name, rows = _rows(node)
    if rows is None:
        return None
    if rolls:
        rows = _without_titles(rows)
    if len(rows) < 2 or max(len(row.cells) for row in rows) < 2:
        node.problem("grid", f"{name} needs a row of column heads, and rows of cells below it.")
        return None
    header, *body = _without_empty_columns(rows)
    width = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    short, long = sorted((max(len(row.cells) for row in (header, *body)) - 1, len(body)))
    if short > limits.GRID_SIDES[0] or long > limits.GRID_SIDES[1]:
        node.problem("grid", f"{name} is {short} by {long} cells. Keep it to 100 by 200.")
        return None
    if len(header.cells) == width - 1 and header.cells[0][:1] in tuple("0123456789<"):
        header = Row(header.line, ["", *header.cells])  # no corner cell
    layout = Layout(node, name, header, body)
    if len(header.cells) < 2 or not all(header.cells[1:]):
        layout.problem(header, "A column has no head. Give each one.")
        return None
    for row in body:
        _square_off(layout, row)
    return layout


def read_lookup_grid(node: Node, name: str, inherited: Source) -> Grid | None:
    layout = read_layout(node, rolls=False)
    if layout is None:
        return None
    grid = layout.grid(name, node.source(inherited))

    def same_kind(cell: Node, column: int, value: str) -> str:
        others = sorted({row[column] for row in grid.cells})
        figures = [number for other in others if (number := read_number(other)) is not None]
        number = read_number(value)
        if not figures or number is None:
            return cell.known("value", value, others)
        whole = all(isinstance(figure, int) for figure in figures)
        if not -999 <= number <= 999 or (whole and number % 1) or (not whole and number < 0):
            cell.problem("value", f"Give a figure like this column's others, not {quoted(value)}.")
        return value

    return corrected(node, grid, same_kind)


def corrected(node: Node, grid: Grid, read_value: Callable[[Node, int, str], str]) -> Grid:
    """The grid with its `cells` put in."""
    cells, corrections = [list(row) for row in grid.cells], {}
    for entry in node.entries("cells"):
        row, column = _position(entry, "row", grid.labels), _position(entry, "column", grid.heads)
        value, source = entry.get("value"), entry.source(grid.source)
        if value is None:
            entry.problem("", 'Add value = "...": what the cell should say.')
        elif row is not None and column is not None:
            cells[row][column] = read_value(entry, column, str(value))
            corrections[row, column] = source
        entry.finish()
    return grid._replace(cells=tuple(map(tuple, cells)), corrections=corrections)


def _position(entry: Node, key: str, heads: tuple[str, ...]) -> int | None:
    if key not in entry:
        if len(heads) > 1:
            entry.problem("", f'Add {key} = "...", one of: {", ".join(heads)}.')
        return 0 if len(heads) == 1 else None
    word = str(entry.get(key))
    if found := matches(word, heads):
        return heads.index(found[0])
    bands = [read_band(head) for head in heads]
    if (band := read_band(word)) and band in bands:
        return bands.index(band)
    entry.problem(key, f"The grid has no {key} {quoted(word)}.{advice(word, heads)}")
    return None


def _rows(node: Node) -> tuple[str, list[Row] | None]:
    raw = node.get("grid")
    sheet = raw if isinstance(raw, Sheet) else Sheet("The grid", raw)
    try:
        if isinstance(sheet.text, str):
            return sheet.name, split_rows(sheet.text)
    except ValueError as error:
        node.problem("grid", f"{sheet.name}: {error}")
        return sheet.name, None
    if isinstance(raw, list) and all(isinstance(row, list) for row in raw):
        return sheet.name, tidy([Row(n, list(map(str, row))) for n, row in enumerate(raw, 1)])
    if not isinstance(raw, Sheet):
        node.problem("grid", 'Give grid = """...""" with a row a line, or file = "table.csv".')
    return sheet.name, None


def _without_titles(rows: list[Row]) -> list[Row]:
    """Drop what stands above the column heads, and lone notes below the last row."""

    def is_roll(row: Row) -> bool:
        return bool(read_band(row.cells[0]) or spreadsheet_guess(row.cells[0]))

    def filled(row: Row) -> int:
        return sum(map(bool, row.cells))

    first = next((i for i, row in enumerate(rows) if i and is_roll(row) and filled(row) > 1), 1)
    # A row as full as the table is never a title: skipping it could hide a mistyped roll.
    full = max(filled(rows[first]) - 1, 2) if first < len(rows) else 2
    header = next((i for i, row in enumerate(rows[:first]) if filled(row) >= full), first - 1)
    rows = rows[header:]
    while len(rows) > 2 and filled(rows[-1]) == 1 and not is_roll(rows[-1]):
        rows.pop()
    return rows


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    used = {0, *(at for row in rows for at, cell in enumerate(row.cells) if cell)}
    return [Row(row.line, [c for at, c in enumerate(row.cells) if at in used]) for row in rows]


def _square_off(layout: Layout, row: Row) -> None:
    width, label = len(layout.header.cells), quoted(row.cells[0])
    if len(row.cells) != width:
        counts = f"Row {label} has {len(row.cells) - 1} cells for {width - 1} columns."
        layout.problem(row, f"{counts} Give each column one cell, and - for no effect.")
    elif not all(row.cells[1:]):
        head = layout.header.cells[row.cells.index("", 1)]
        layout.problem(row, f"Row {label} is empty in column {head}. Write - for no effect.")
    row.cells[:] = [*row.cells, *[""] * width][:width]
