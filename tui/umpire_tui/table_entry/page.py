"""The page on which a chart's missing table is typed, and the one that shows how it was read."""

from umpire.errors import InputError
from umpire.typed_table import TypedTable, as_typed, check_table
from umpire_tui.session.mode import Page
from umpire_tui.session.session import Session


class TableEntry(Page):
    """Its `text` starts as the table that was saved before, if there is one."""

    shown_by = "umpire_tui.table_entry.screens:TableEntryScreen"

    def __init__(self, session: Session) -> None:
        session.seat.refuse_if_guest("supply a table, since it would serve every match")
        super().__init__(session)
        chart = session.form.chart
        self._chart_id = chart.id
        self.title = f"The table for {chart.title}"
        self.text = as_typed(session.game.id, chart.id)

    def accept(self) -> None:
        """Read the table and show the outcome. Nothing is saved yet."""
        if not self.text.strip():
            raise InputError("Type the table first, or leave with Backspace.")
        table = check_table(self.session.game.id, self._chart_id, self.text)
        TablePreview(self.session, table).open()


class TablePreview(Page):
    shown_by = "umpire_tui.table_entry.screens:PreviewScreen"
    title = "Is this your table?"

    def __init__(self, session: Session, table: TypedTable) -> None:
        super().__init__(session)
        self.table = table

    def accept(self) -> None:
        """Save the table, and go back to its chart, which can now be rolled on."""
        session = self.session
        self.table.save()
        session.modes.clear()
        session.library.reload_if_edited()
        session.seat.change_game_files(session.seat.reread_game())
        session.form.ask_for_supplied_strengths()
        session.form.focus_on(session.form.chart.main)
        session.say("The table is saved for every match. To change it, press T and then e.")
