"""Reading a results table: its layout, columns, rows, cells and edges.

However a table is laid out in the file, it is first brought to one form, with a row for each
roll. Its heads are then read as numbers or choices, and its cells as the legend's codes.
"""

from collections.abc import Collection, Mapping
from enum import StrEnum

from msgspec import Struct

from umpire.gamefile.grids import shapes
from umpire.gamefile.grids.columns import match_choices, read_heads, split_off_heads
from umpire.gamefile.grids.corrections import apply_corrections
from umpire.gamefile.grids.grid import RawGrid, make_rectangle, read_rows
from umpire.gamefile.grids.range_grids import with_row_for_each_roll
from umpire.gamefile.grids.rows import sort_rows_by_roll
from umpire.gamefile.grids.splitting import Row
from umpire.gamefile.grids.spreadsheet import is_dash
from umpire.gamefile.reading.node import Node
from umpire.gamefile.tables.cells import replace_cells_with_codes
from umpire.gamefile.tables.legend import Legend
from umpire.model.bands import Band
from umpire.model.dice import Roll
from umpire.model.source import Source
from umpire.model.tables import (
    NEAREST,
    NO_EFFECT,
    NOT_ALLOWED,
    Edge,
    Heads,
    Measure,
    Rounding,
    Side,
    Table,
)
from umpire.text.names import matches
from umpire.text.wording import listed, printable


class Layout(StrEnum):
    """Whether a table is headed by its rolls or by its results, and which way they run."""

    ROLLS_DOWN = "rolls-down"
    ROLLS_ACROSS = "rolls-across"
    RESULTS_DOWN = "results-down"
    RESULTS_ACROSS = "results-across"

    @property
    def has_rolls_in_cells(self) -> bool:
        return self in (Layout.RESULTS_DOWN, Layout.RESULTS_ACROSS)

    @property
    def runs_across(self) -> bool:
        return self in (Layout.ROLLS_ACROSS, Layout.RESULTS_ACROSS)


class Use(Struct, frozen=True):
    """How a chart uses its table, which decides what the table must hold."""

    by: Measure | None
    """What finds the column. None if there is no column to find."""
    of: tuple[str, ...] = ()
    """The inputs or formulas that `by` measures."""
    column_choices: Collection[str] = ()
    """The choices that each need a column, if a choice picks the column."""
    roll: Roll | None = None
    """The plain dice whose every total needs a row."""
    row_choices: Collection[str] = ()
    """The choices that each need a row, if a choice picks the row."""
    row_is_figure: bool = False
    """Whether an input or a formula picks the row, in place of dice."""
    heads_by: str = ""
    """The input that picks a row of heads, if the table has several."""
    head_choices: Collection[str] = ()
    """That input's choices."""
    strength_is_rolled: bool = False
    """Whether dice are thrown before the column is found."""
    column_is_rolled: bool = False
    """Whether dice are thrown before the column is settled, shifts included."""
    has_logic: bool = False
    """Whether the chart's own Python finds the column."""
    title: str = "Table"
    """This is shown over the table, unless that has a title of its own."""


def read_table(node: Node, use: Use, legend: Legend | None, inherited: Source) -> Table | None:
    """Read a table, or return None if its grid is beyond reading.

    With no legend, the cells are kept as they are written, for the chart's rules to read.
    """
    source = node.source(inherited)
    rounding = node.member("rounding", Rounding) or Rounding.DOWN
    edges = _read_edges(node.child("edges"), use, legend, source)
    raw_grid, head_rows = _read_grid(node, use)
    if raw_grid is None:
        return None
    if node.flag("reverse"):
        for row in raw_grid.rows:
            row.set_values(row.values[::-1])
        head_rows = {choice: _reversed(row) for choice, row in head_rows.items()}
    if "by" not in node and len(raw_grid.heads) > 1 and not use.has_logic:
        node.problem(
            "", 'Say how to find the column: by = "strength", "ratio", "difference" or "choice".'
        )
    heads = _read_columns(raw_grid, use, head_rows)
    rows = _read_row_labels(raw_grid, use)
    replace_cells_with_codes(raw_grid, legend)

    def read_correction(correction: Node, _column: int, value: str) -> str:
        return _read_result(correction, "value", value, legend)

    grid = apply_corrections(node, raw_grid.to_grid(use.title, source), read_correction)
    standard_columns = _read_standard_columns(node, grid.heads)
    node.finish()
    return Table(
        grid=grid,
        by=use.by,
        of=use.of,
        heads=heads,
        rows=tuple(rows),
        edges=edges,
        heads_by=use.heads_by,
        rounding=rounding,
        row_starts=tuple(row.low or 0 for row in rows[1:]),
        standard_columns=standard_columns,
    )


def _read_standard_columns(node: Node, heads: tuple[str, ...]) -> tuple[int, ...]:
    plain_heads = [head.removesuffix("+") for head in heads]
    wanted = node.words("standard_columns")
    if missing := [head for head in wanted if head not in plain_heads]:
        node.problem("grid", f"Shifts count on the columns {listed(missing, 'and')}. Add them.")
    return tuple(place for place, head in enumerate(plain_heads) if head in wanted)


def _reversed(row: Row) -> Row:
    return row.with_cells([row.label, *reversed(row.values)])


def _read_grid(node: Node, use: Use) -> tuple[RawGrid | None, Mapping[str, Row]]:
    """Return the grid with a row for each roll, and the row of heads for each `heads_by` choice."""
    layout = node.member("layout", Layout) or Layout.ROLLS_DOWN
    rows = read_rows(node)
    if rows is None:
        return None, {}
    if not use.heads_by:
        return _arrange(node, rows, layout, use), {}
    if layout is not Layout.ROLLS_DOWN:
        node.problem("layout", "With heads_by, the rolls run down the side. Remove the layout.")
    return _arrange_under_several_heads(node, rows, use)


def _arrange(node: Node, rows: list[Row], layout: Layout, use: Use) -> RawGrid | None:
    if layout is Layout.ROLLS_DOWN and not use.row_choices:
        return make_rectangle(node, shapes.table_of_rolls(rows, may_lack_header="by" not in node))
    grid = make_rectangle(node, shapes.without_titles(rows), allow_empty=layout.has_rolls_in_cells)
    if grid is None:
        return None
    if layout.runs_across:
        grid = grid.transposed()
    if layout.has_rolls_in_cells:
        return with_row_for_each_roll(grid, use.roll, node.text("otherwise"))
    return grid


def _arrange_under_several_heads(
    node: Node, rows: list[Row], use: Use
) -> tuple[RawGrid | None, Mapping[str, Row]]:
    head_rows, other_rows = split_off_heads(rows, use.head_choices)
    missing = [choice for choice in use.head_choices if choice not in head_rows]
    if missing:
        fix = f"Begin one row with each choice of {use.heads_by}."
        node.problem("heads_by", f"The grid has no row of heads for {listed(missing)}. {fix}")
        return None, {}
    grid = make_rectangle(node, other_rows)
    if grid is not None:
        for head_row in head_rows.values():
            _fit_to_columns(grid, head_row)
    return grid, head_rows


def _fit_to_columns(grid: RawGrid, head_row: Row) -> None:
    """Pad a row of heads with dashes, and report it if its heads cannot be placed for certain."""
    head_count = len(head_row.values)
    column_count = len(grid.heads)
    if head_count > column_count or (head_count < column_count and head_row.split_at_spaces):
        counts = f"{head_row.label} has {head_count} heads for {column_count} columns."
        grid.problem(head_row, f"{counts} Write - for a column that it does not reach.")
    head_row.resize(len(grid.header.cells), padding="-")


def _read_columns(grid: RawGrid, use: Use, head_rows: Mapping[str, Row]) -> dict[str, Heads]:
    """Return the heads for each choice of `heads_by`, or else the only heads under ""."""
    if use.by is None or use.by is Measure.CHOICE:
        if use.column_choices:
            wanted = f"column to each choice of {use.of[0]}"
            choices = match_choices(grid, grid.heads, use.column_choices, wanted=wanted)
            grid.header.set_values(choices)
        return {"": Heads(words=tuple(grid.heads), bands=())}
    if head_rows:
        return {choice: read_heads(grid, row, use.by) for choice, row in head_rows.items()}
    return {"": read_heads(grid, grid.header, use.by)}


def _read_row_labels(grid: RawGrid, use: Use) -> list[Band]:
    """Return the rolls of each row, or none if a choice picks the row."""
    if use.row_choices:
        choices = match_choices(grid, grid.labels, use.row_choices, wanted="row to each choice")
        for row, choice in zip(grid.body, choices, strict=True):
            row.cells[0] = choice
        return []
    return sort_rows_by_roll(
        grid,
        use.roll,
        edges_given=grid.node.table("edges"),
        lone_numbers_reach_up=use.row_is_figure,
    )


def _read_edges(node: Node, use: Use, legend: Legend | None, source: Source) -> dict[Side, Edge]:
    """Read what happens past each edge of the table.

    Unless the file says otherwise, the nearest cell is read, but an attack that is too weak for
    the first column is refused if that is known before the dice.
    """
    after_dice = _sides_reached_after_dice(use)
    edges = dict.fromkeys(Side, Edge(NEAREST, source))
    if Side.LEFT not in after_dice:
        edges[Side.LEFT] = Edge(NOT_ALLOWED, source)
    for side in Side:
        if side.value in node:
            edges[side] = _read_edge(node, side, legend, source, may_refuse=side not in after_dice)
    node.finish()
    return edges


def _sides_reached_after_dice(use: Use) -> list[Side]:
    sides = [Side.TOP, Side.BOTTOM]
    if use.column_is_rolled:
        sides += [Side.SHIFTED_LEFT, Side.SHIFTED_RIGHT]
    if use.strength_is_rolled:
        sides += [Side.LEFT, Side.RIGHT]
    return sides


def _read_edge(
    edges: Node, side: Side, legend: Legend | None, inherited: Source, *, may_refuse: bool
) -> Edge:
    """Read `left = "AE"`, or the longer `left = { reads = "AE", rule = "7.2" }`."""
    written = edges.get(side)
    if not isinstance(written, dict):
        written = {"reads": written}
    node = Node(written, (*edges.place, side.value), edges.problems)
    word = str(node.get("reads"))
    keywords = matches(word, (NEAREST, NOT_ALLOWED))
    if NOT_ALLOWED in keywords and not may_refuse:
        edges.problem(
            side, f'Once dice are thrown it is too late to refuse. Give a result, or "{NEAREST}".'
        )
    reads = keywords[0] if keywords else _read_result(edges, side, word, legend)
    edge = Edge(reads, node.source(inherited))
    node.finish()
    return edge


def _read_result(node: Node, key: str, word: str, legend: Legend | None) -> str:
    """Return the code of a result that is written outside the grid."""
    if legend is not None:
        return legend.code_at(node, key, word)
    if is_dash(word):
        return NO_EFFECT
    return printable(word)
