"""The help page, and the page of a chart's tables and rules."""

from collections.abc import Mapping

from umpire_tui.session.action import Action
from umpire_tui.session.mode import Page
from umpire_tui.session.session import Session


class Help(Page):
    shown_by = "umpire_tui.help.screens:HelpScreen"
    title = "Help"

    def __init__(self, session: Session, actions: Mapping[str, Action]) -> None:
        """`actions` are the keys that work on a chart."""
        super().__init__(session)
        self.actions = actions


class Tables(Page):
    shown_by = "umpire_tui.help.screens:TablesScreen"
    title = "Tables"

    @property
    def is_confirmed(self) -> bool:
        """Say whether the player has compared the chart, as it now is, with their own copy."""
        return self.session.preferences.is_confirmed(self.session.game, self.session.form.chart)

    def switch_confirmation(self) -> None:
        """Confirm the chart, or take its confirmation back."""
        session = self.session
        session.seat.refuse_if_guest("confirm a chart for every match")
        session.preferences.confirm(session.game, session.form.chart, not self.is_confirmed)

    def type_table(self) -> None:
        from umpire_tui.table_entry.page import TableEntry  # The importer would slow every start.

        TableEntry(self.session).open()
