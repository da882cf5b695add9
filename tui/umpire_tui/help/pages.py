"""The help page, and the page of a chart's tables and rules."""

from umpire_tui.session.mode import Page


class Help(Page):
    title = "Help"


class Tables(Page):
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
