"""The screens of the help, and of a chart's tables and rules."""

from typing import ClassVar

from textual.binding import Binding
from textual.content import Content

from umpire_tui.chart.scene import scene_of
from umpire_tui.help.pages import Help, Tables
from umpire_tui.help.tables import table_lines
from umpire_tui.help.text import help_lines
from umpire_tui.pages.reading import ReadingScreen


class HelpScreen(ReadingScreen[Help]):
    opened_by = "?"

    def lines(self, width: int) -> list[Content]:
        return help_lines(scene_of(self.session), self.page.actions.values(), width)


class TablesScreen(ReadingScreen[Tables]):
    BINDINGS: ClassVar = [
        Binding("c", "confirm", "confirm, or take that back"),
        Binding("e", "type_table", "type the table"),
    ]

    opened_by = "T"

    def lines(self, width: int) -> list[Content]:
        chart = self.session.form.chart
        return table_lines(self.session.match, chart, width, is_confirmed=self.page.is_confirmed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "type_table":
            return self.session.form.chart.awaits_table
        return True

    def action_confirm(self) -> None:
        self.page.switch_confirmation()

    def action_type_table(self) -> None:
        self.page.type_table()
