"""The screen of the position: a row for each stack, over the units of the highlighted one."""

from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList

from umpire.model.board import UnitRow
from umpire.model.rosters import Health
from umpire_tui.chart.counters import counter
from umpire_tui.keys import rolling
from umpire_tui.pages.page import BACK, PageScreen
from umpire_tui.position.page import PositionPage, StackRow
from umpire_tui.widgets.item_list import ItemList
from umpire_tui.widgets.lines import Lines
from umpire_tui.widgets.text import Tone, clip, fit, flow, paragraph, span

_EMPTY = "No units yet. Press a, or name a hex in any attack."
_WIDEST_SIDE = 10
_HEX_WIDTH = 7


class PositionScreen(PageScreen[PositionPage]):
    BINDINGS: ClassVar = [
        Binding("left", "choose(-1)", show=False),
        Binding("right,space", "choose(1)", "unit", key_display="← →"),
        Binding("m", "move", "move"),
        Binding("c,enter", "change", "change"),
        Binding("x", "remove", "remove"),
        Binding("a", "add", "add"),
        Binding("d", "copy", "copy"),
        Binding("U", "undo", "undo"),
        Binding("P", "cancel", show=False),
        *BACK,
    ]

    def __init__(self, page: PositionPage) -> None:
        super().__init__(page)
        self._list = ItemList()
        self._details = Lines("details")
        self._rows_shown: list[StackRow] | None = None
        self._width_shown = 0

    def contents(self) -> ComposeResult:
        yield self._list
        yield self._details

    def prepare(self) -> None:
        rows = self.page.rows()
        if rows is not self._rows_shown or self.text_width != self._width_shown:
            self._rows_shown = rows
            self._width_shown = self.text_width
            self._list.show_rows([self._line_for(row) for row in rows], self.page.place, _EMPTY)

    def read(self) -> None:
        self.page.move_to(self._list.highlighted or 0)

    def show(self) -> None:
        super().show()
        self.prepare()  # Another terminal may have changed the position.
        self._details.show(self._draw_details)

    def _line_for(self, row: StackRow) -> Content:
        sides = self.session.match.sides
        side_width = min(max(map(len, sides)), _WIDEST_SIDE) + 1
        line = fit(span("" if row.side is None else sides[row.side], Tone.TITLE), side_width)
        line += fit(span(row.place.name, Tone.STRONG), _HEX_WIDTH)
        for _, run in groupby(row.units, key=lambda unit: (unit.label, unit.conditions)):
            unit, *others = run
            line += _in_a_row(unit, 1 + len(others)) + "  "
        return clip(line + span(row.place.words, Tone.DIM), self.text_width - 2)

    def _draw_details(self, width: int, height: int) -> list[Content]:
        row = self.page.row
        if row is None:
            return []
        about = row.place.words or "terrain not known"
        lines = paragraph(f"{row.place.name}: {about}", width, Tone.STRONG)
        chosen = self.page.chosen
        parts = [_mark(is_chosen=chosen is None) + span("all", Tone.DIM)]
        parts += [_mark(is_chosen=unit is chosen) + _unit(unit) for unit in row.units]
        lines += flow(parts, width, " ")
        if chosen and chosen.is_machine:
            lines += paragraph("d makes a copy of it.", width, Tone.DIM)
        if self.session.match.viewer.side is None and any(not unit.id for unit in row.units):
            words = "If these are your own, type :seat and your side's name to see them."
            lines += paragraph(words, width, Tone.DIM)
        return lines

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Show the units of a row that is tapped."""
        self.page.move_to(event.option_index)
        self.show()

    def action_choose(self, by: int) -> None:
        self.page.choose_next(by)

    def action_move(self) -> None:
        self.page.ask_to_move()

    def action_copy(self) -> None:
        self.page.ask_to_copy()

    def action_change(self) -> None:
        self.page.ask_to_change()

    def action_remove(self) -> None:
        self.page.remove()

    def action_add(self) -> None:
        self.page.ask_to_add()

    def action_undo(self) -> None:
        rolling.undo(self.session)


def _in_a_row(unit: UnitRow, count: int) -> Content:
    """A list draws its own background over any other, so here a unit is only coloured text."""
    name = f"{count}x{unit.label}" if count > 1 else unit.label
    tone = Tone.ALERT if unit.health is Health.BROKEN else Tone.STRONG
    return span(name, tone) + _conditions(unit)


def _unit(unit: UnitRow) -> Content:
    return counter(unit.label, unit.health) + _conditions(unit)


def _conditions(unit: UnitRow) -> Content:
    return span(f" ({unit.conditions})" if unit.conditions else "", Tone.WARM)


def _mark(*, is_chosen: bool) -> Content:
    return span("▸" if is_chosen else " ", Tone.RESULT)
