"""A results table: its columns, rows, cells and edges."""

from collections.abc import Collection, Mapping
from itertools import pairwise

from umpire.gamefile.grids import Layout, corrected, read_layout
from umpire.gamefile.node import Node
from umpire.gamefile.spreadsheet import Row, spreadsheet_guess
from umpire.model.bands import Band, read_band, read_ratio
from umpire.model.dice import Roll, every_total
from umpire.model.inputs import Input
from umpire.model.source import Source
from umpire.model.tables import NEAREST, NOT_ALLOWED, Edge, Table
from umpire.typed.names import advice, matches
from umpire.typed.numbers import read_number, show
from umpire.typed.text import DASHES, quoted

_INPUTS_NEEDED = {"strength": 1, "ratio": 2, "difference": 2, "choice": 1}
_COLUMN_EDGES = ("left", "right", "shifted_left", "shifted_right")


def no_effect(cell: str) -> bool:
    return bool(cell) and not cell.strip(DASHES)


def read_table(
    node: Node,
    inputs: Mapping[str, Input],
    legend: Collection[str],
    roll: Roll | None,
    inherited: Source,
    *,
    has_logic: bool,
) -> Table | None:
    """`legend` includes `none`, which a dash stands for."""
    source, by = node.source(inherited), node.one_of("by", _INPUTS_NEEDED)
    of, edges = _read_of(node, by, inputs), _read_edges(node.child("edges"), legend, source)
    layout = read_layout(node, rolls=True)
    if layout is None:
        return None
    if "by" not in node and len(layout.header.cells) > 2 and not has_logic:
        node.problem("", 'Say how to find the column: by = "strength", "ratio" or "difference".')
    columns = _read_columns(layout, by) if by and by != "choice" else []
    if by == "choice" and of:
        _match_choices(layout, inputs[of[0]])
    rows = _read_rows(layout, None if has_logic else roll, node.table("edges"))
    _read_cells(layout, legend)

    def read_value(entry: Node, _: int, value: str) -> str:
        return "none" if no_effect(value) else entry.known("value", value, legend)

    grid = corrected(node, layout.grid("Table", source), read_value)
    node.finish()
    return Table(grid, by, of, tuple(columns), tuple(rows), edges)


def _read_of(node: Node, by: str, inputs: Mapping[str, Input]) -> tuple[str, ...]:
    fitting = [
        name
        for name, field in inputs.items()
        if (field.kind == "choice" if by == "choice" else field.is_numeric)
        and field.default is not None
    ]
    if by and len(node.words("of")) != _INPUTS_NEEDED[by]:
        example = '"strength"' if _INPUTS_NEEDED[by] == 1 else '["attack", "defense"]'
        node.problem("of", f"Name the input or inputs that give the {by}, as of = {example}.")
    return tuple(node.several_of("of", fitting))


def _read_edges(node: Node, legend: Collection[str], source: Source) -> dict[str, Edge]:
    edges = {side: Edge(NEAREST, source) for side in (*_COLUMN_EDGES, "top", "bottom")}
    edges["left"] = Edge(NOT_ALLOWED, source)
    for side in edges:
        if side not in node:
            continue
        raw = node.get(side)
        edge = Node(raw if isinstance(raw, dict) else {"reads": raw}, node.place, node.problems)
        # Once the dice are thrown it is too late to refuse.
        allowed = [NEAREST, *([NOT_ALLOWED] if side in _COLUMN_EDGES else []), *legend]
        word = str(edge.get("reads"))
        reads = "none" if no_effect(word) else node.known(side, word, allowed)
        edges[side] = Edge(reads, edge.source(source))
        edge.finish()
    node.finish()
    return edges


def _read_head(layout: Layout, row: Row, head: str, *, ratio: bool = False) -> Band | None:
    guess = spreadsheet_guess(head)
    if (
        ratio
        and not guess
        and any(side[:1] == "0" and side[1:2].isdigit() for side in _sides(head))
    ):
        guess = "date"
    band = None if guess else read_ratio(head) if ratio else read_band(head)
    examples = "3:1 or 3-1" if ratio else "4, 4-5, 12+ or <=0"
    if guess:
        cause = f"The head {quoted(head)} looks like a {guess}: a spreadsheet has converted it."
        layout.problem(row, f"{cause} Format the cell as text and type it again, as {examples}.")
    elif band is None:
        layout.problem(row, f"Cannot read the head {quoted(head)}. Write it as {examples}.")
    return band


def _sides(head: str) -> list[str]:
    return head.replace("/", "-").split("-")


def _read_columns(layout: Layout, by: str) -> list[Band]:
    header, heads = layout.header, layout.header.cells[1:]
    bands = [_read_head(layout, header, head, ratio=by == "ratio") for head in heads]
    for (left_head, left), (right_head, right) in pairwise(zip(heads, bands, strict=True)):
        if left is None or right is None:
            continue
        pair = f"Columns {left_head} and {right_head}"
        # "<1-8" ends where "1-8" begins, and ">10-1" begins where "10-1" ends.
        may_touch = right.low_excluded or (by == "ratio" and left.low is None)
        if left.high is None or right.low is None or right.low < left.high:
            layout.problem(header, f"{pair} overlap or are out of order. They must rise.")
        elif right.low == left.high and not may_touch:
            layout.problem(header, f"{pair} overlap. Give each value one column.")
        elif by != "ratio" and left.low not in (None, left.high) and right.low > left.high + 1:
            layout.problem(header, f"{pair} leave a gap at {show(left.high + 1)}. Widen one.")
    return [band for band in bands if band]


def _match_choices(layout: Layout, field: Input) -> None:
    cells = layout.header.cells
    cells[1:] = [(matches(head, field.choices) or [head])[0] for head in cells[1:]]
    if sorted(cells[1:]) != sorted(field.choices):
        wanted = ", ".join(field.choices)
        layout.problem(layout.header, f"Give one column to each choice of {field.name}: {wanted}.")


def _read_rows(layout: Layout, roll: Roll | None, edges: Collection[str]) -> list[Band]:
    """Also sorts the layout's rows, lowest roll first."""
    found = []
    for row in layout.body:
        head = row.cells[0]
        if roll and roll.high == 100 and head.endswith("00") and not head.endswith("100"):
            head = f"{head[:-2]}100"
        band = _read_head(layout, row, head)
        if band and any(end % 1 for end in band[:2] if end is not None):
            layout.problem(row, f"The head {quoted(head)} is not a roll. Use whole numbers.")
        elif band:
            found.append((band, row))
    found.sort(key=lambda pair: float("-inf") if pair[0].low is None else pair[0].low)
    if len(found) < len(layout.body):
        return []
    layout.body[:] = [row for _, row in found]
    for (lower, lower_row), (upper, row) in pairwise(found):
        pair = f"Rows {lower_row.cells[0]} and {row.cells[0]}"
        if lower.high is None or upper.low is None or upper.low <= lower.high:
            layout.problem(row, f"{pair} overlap. Give each roll one row.")
        elif (missing := _next_roll(int(lower.high), roll)) < upper.low:
            layout.problem(row, f"{pair} leave a gap: no row holds {missing}. Add or widen one.")
    if roll is None:
        return [band for band, _ in found]
    for side, end in (("top", 0), ("bottom", -1)):
        natural = roll.total(every_total(roll)[end][0])
        if side not in edges and not any(band.holds(natural) for band, _ in found):
            gap = f"No row holds a roll of {natural} on {roll}."
            layout.problem(found[end][1], f"{gap} Add one, or set edges.{side}.")
    return [band for band, _ in found]


def _next_roll(after: int, roll: Roll | None) -> int:
    if roll and roll.tens_and_units and after % 10 >= 6:
        return after // 10 * 10 + 11
    return after + 1


def _read_cells(layout: Layout, legend: Collection[str]) -> None:
    meanings = {"": ""}
    for row in layout.body:
        for cell in dict.fromkeys(row.cells[1:]):
            if layout.node.flooded:
                return
            if cell in meanings:
                continue
            found = ["none"] if no_effect(cell) else matches(cell, legend)
            if not found and isinstance(number := read_number(cell), int):
                found = matches(str(number), legend)  # a spreadsheet's 2.0
            meanings[cell] = found[0] if found else ""
            if not found:
                guess = spreadsheet_guess(cell)
                fix = f"A spreadsheet made a {guess} of it: format the cell as text."
                fix = fix if guess else f"Add it under results.{advice(cell, legend)}"
                layout.problem(row, f"The result {quoted(cell)} is not in the legend. {fix}")
        row.cells[1:] = [meanings[cell] for cell in row.cells[1:]]
