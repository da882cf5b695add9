"""The screens of the log and of the dice statistics."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList

from umpire.play import Entry
from umpire_tui.keys import rolling
from umpire_tui.log.details import log_details
from umpire_tui.log.luck import luck_lines
from umpire_tui.log.page import DiceStatistics, Log
from umpire_tui.log.rows import LogTable
from umpire_tui.pages.page import BACK, PageScreen, enter
from umpire_tui.pages.reading import ReadingScreen
from umpire_tui.widgets.item_list import NOTHING_MATCHES, ItemList
from umpire_tui.widgets.line_input import LineInput
from umpire_tui.widgets.lines import Lines


class LogScreen(PageScreen[Log]):
    """A list of rolls and notes, over the details of the one that is highlighted."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar = [
        enter("keep the filter"),
        Binding("slash", "filter", "filter"),
        Binding("f", "filter", show=False),
        Binding("n", "note", "add a note"),
        Binding("s", "statistics", "statistics"),
        Binding("U", "undo", "undo the last roll"),
        Binding("L", "cancel", show=False),
        *BACK,
    ]

    def __init__(self, page: Log) -> None:
        super().__init__(page)
        self._filter = LineInput(placeholder="A side, a chart, a result, or t3 for turn 3")
        self._heads = Lines("heads")
        self._list = ItemList()
        self._details = Lines("details")
        self._entries: list[Entry] = []
        self._rows: list[Content] = []
        self._rows_were_made_from: object = None

    def contents(self) -> ComposeResult:
        yield self._filter
        yield self._heads
        yield self._list
        yield self._details

    def prepare(self) -> None:
        log = self.page
        self._entries = log.entries()
        self._write_the_table()
        if_empty = NOTHING_MATCHES if log.text else "No rolls yet."
        self._list.show_rows(self._rows, log.place, if_empty)
        self._filter.display = log.is_filtering or bool(log.text)
        self._filter.can_focus = log.is_filtering
        self._list.can_focus = not log.is_filtering
        self.set_focus(self._filter if log.is_filtering else self._list)

    def _write_the_table(self) -> None:
        """Write its rows again only if they could differ, since most keys just move among them."""
        made_from = (self._entries, self.session.match.sides, self.text_width)
        if made_from == self._rows_were_made_from:
            return
        self._rows_were_made_from = made_from
        table = LogTable(self._entries, self.page.who, self.text_width)
        self._heads.show_lines([table.heads()])
        self._rows = table.rows()

    def read(self) -> None:
        self.page.place = self._list.highlighted or 0
        if self._filter.value != self.page.text:
            self.page.edit(self._filter.value)

    def show(self) -> None:
        super().show()
        self._details.show(self._draw_details)

    def _draw_details(self, width: int, height: int) -> list[Content]:
        if not self._entries:
            return []
        entry = self._entries[min(self.page.place, len(self._entries) - 1)]
        in_full = self.session.match.entries.find(entry.id)
        return log_details(in_full or entry, self.session.game, width)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Show the details of a row that is tapped."""
        self.page.place = event.option_index
        self.show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "accept":
            return self.page.is_filtering
        return True

    def action_filter(self) -> None:
        self.page.is_filtering = True

    def action_note(self) -> None:
        self.page.ask_for_note()

    def action_statistics(self) -> None:
        DiceStatistics(self.session).open()

    def action_undo(self) -> None:
        rolling.undo(self.session)


class StatisticsScreen(ReadingScreen[DiceStatistics]):
    opened_by = "s"

    def lines(self, width: int) -> list[Content]:
        return luck_lines(self.page.luck, self.session.match.sides, width)
