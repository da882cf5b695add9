"""The table that the answer is read from, and the others that were consulted."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from textual.content import Content

from umpire.model.answers import View
from umpire.model.steps import StepKind
from umpire.text.wording import capitalized
from umpire_tui.chart.grid import Cell, grid_lines
from umpire_tui.chart.panel import Panel
from umpire_tui.chart.scene import Scene
from umpire_tui.chart.wording import with_labels
from umpire_tui.widgets.text import BLANK, Tone, flow, heading, span, window

_LEAST_ROWS = 4
_LEAST_REFERENCE = 6


class TableView(Struct, frozen=True):
    view: View
    cell: Cell | None = None
    """This is the cell that the dice gave."""
    reach: range | None = None
    """These are the rows that the dice can give."""
    best_row: int | None = None
    """This is the end of the reach that matters more, for when not all of it fits."""

    totals: int = 0
    """The roll has this many totals."""
    shifts: tuple[str, ...] = ()
    """These are the shifts that lead from the first column to the one in use, as "Ridge 2L"."""

    @property
    def rows_wanted(self) -> int:
        """Return a row for each total, whatever the modifiers are, so that no other panel moves."""
        rows = len(self.view.grid.labels)
        return min(max(self.totals, len(self.reach)), rows) if self.reach else rows

    @property
    def head_height(self) -> int:
        return 1 if self.view.origin is None else 2

    @property
    def height(self) -> int:
        return self.head_height + len(self.view.grid.labels)


class TablePanel(Panel[TableView]):
    def view_of(self, scene: Scene) -> TableView | None:
        if not _has_table(scene):
            return None
        view = _in_words(scene, scene.assessment.procedure.views[0])
        view = _with_column_of_the_dice(scene, view)
        cell = scene.result.rolled.cell if scene.result else None
        shifts = _shifts(scene) if view.origin is not None else ()
        outcomes = _outcomes_by_row(scene)
        if not outcomes:
            return TableView(view, cell, shifts=shifts)
        first = min(outcomes)
        last = max(outcomes)
        goal = scene.form.chart.goal
        hoped_for = goal.outcomes if goal else frozenset()
        high_is_good = outcomes[last] in hoped_for and outcomes[first] not in hoped_for
        return TableView(
            view=view,
            cell=cell,
            reach=range(first, last + 1),
            best_row=last if high_is_good else first,
            totals=len({sum(branch.scores[0]) for branch in scene.forecast.branches}),
            shifts=shifts,
        )

    def title_of(self, view: TableView) -> str:
        return view.view.grid.title

    def measure(self, view: TableView, width: int) -> Sequence[int]:
        least_rows = 1 if view.view.rows else _LEAST_ROWS
        most = view.head_height + view.rows_wanted
        least = min(view.head_height + least_rows, most)
        causes = len(_shift_lines(view, width))
        return range(least + causes, most + causes + 1)

    def draw(self, view: TableView, width: int, height: int) -> list[Content]:
        causes = _shift_lines(view, width)
        return _table_lines(view, width, height - len(causes)) + causes


class ReferencePanel(Panel[tuple[TableView, ...]]):
    """Shows as many of the other grids as fit whole, or else a part of the first."""

    def view_of(self, scene: Scene) -> tuple[TableView, ...] | None:
        views = scene.assessment.procedure.views
        others = views[1:] if _has_table(scene) else views
        return tuple(TableView(_in_words(scene, view)) for view in others) or None

    def title_of(self, view: tuple[TableView, ...]) -> str:
        return view[0].view.grid.title

    def measure(self, view: tuple[TableView, ...], width: int) -> Sequence[int]:
        first, *others = view
        heights = list(range(min(_LEAST_REFERENCE, first.height), first.height + 1))
        for table in others:
            heights.append(heights[-1] + 2 + table.height)
        return heights

    def draw(self, view: tuple[TableView, ...], width: int, height: int) -> list[Content]:
        first, *others = view
        lines = _table_lines(first, width, min(height, first.height))
        for table in others:
            above = [BLANK, heading(table.view.grid.title, width)]
            if len(lines) + len(above) + table.height <= height:
                lines += above + _table_lines(table, width, table.height)
        return lines


def _shifts(scene: Scene) -> tuple[str, ...]:
    shifts = []
    for step in scene.trace:
        if step.kind is StepKind.SHIFT and step.value and not step.dropped:
            shifts.append(f"{capitalized(step.label)} {step.effect}")
    return tuple(shifts)


def _shift_lines(table: TableView, width: int) -> list[Content]:
    """Name the cause of each shift that the marks over the table show."""
    if not table.shifts:
        return []
    lead = span("○→▼", Tone.KEY)
    return flow([lead, *(span(shift, Tone.STRONG) for shift in table.shifts)], width)


def _with_column_of_the_dice(scene: Scene, view: View) -> View:
    """Light the column that a first roll has picked, while the next roll is still to be typed."""
    if view.column is not None:
        return view
    cells = [scene.result.rolled.cell] if scene.result else []
    if not scene.result and scene.form.throw.dice and scene.forecast.has_odds:
        cells = [branch.outcome.cell for branch in scene.forecast.branches]
    columns = {cell[1] for cell in cells if cell}
    if len(columns) != 1:
        return view
    # The column that awaited the roll is no longer in use. It is only where the shift began.
    before_the_shift, *others = view.other_columns or (None,)
    return replace(view, column=columns.pop(), origin=before_the_shift, other_columns=tuple(others))


def _in_words(scene: Scene, view: View) -> View:
    return replace(view, grid=with_labels(view.grid, scene.form.chart))


def _has_table(scene: Scene) -> bool:
    """Say whether the procedure's first grid is the one that gives the answer."""
    views = scene.assessment.procedure.views
    chart = scene.form.chart
    if not views:
        return False
    return chart.table is not None or chart.roll is None or views[0].origin is not None


def _outcomes_by_row(scene: Scene) -> dict[int, str]:
    if not scene.forecast.has_odds:
        return {}
    outcomes = (branch.outcome for branch in scene.forecast.branches)
    return {outcome.cell[0]: outcome.code for outcome in outcomes if outcome.cell}


def _table_lines(table: TableView, width: int, height: int) -> list[Content]:
    about = table.reach or table.view.rows or (0,)
    centre = about[len(about) // 2]
    rows = window(len(table.view.grid.labels), centre, height - table.head_height)
    if table.best_row is not None:
        rows = _slid_to_show(rows, table.best_row)
    if table.cell:
        rows = _slid_to_show(rows, table.cell[0])
    return grid_lines(table.view, width, rows, cell=table.cell, reach=table.reach)


def _slid_to_show(rows: range, row: int) -> range:
    start = min(max(rows.start, row - len(rows) + 1), row)
    return range(start, start + len(rows))
