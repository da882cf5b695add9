"""The page that finds any chart, field, term, phase, preset or command."""

from collections.abc import Mapping

from umpire.text.wording import counted
from umpire_tui.find import catalogue
from umpire_tui.session.action import Action
from umpire_tui.session.mode import Item
from umpire_tui.session.picker import Findable, Picker
from umpire_tui.session.session import Session


class Find(Picker):
    """Until something is typed, it lists only the charts of this phase.

    A search needs every chart, and reading all of a large game's takes a third of a second. So the
    page opens without them, and they are read while the player reaches for the first letter.
    """

    shown_by = "umpire_tui.find.screen:FindScreen"

    placeholder = "Type a chart, a modifier, a term or a command"

    def __init__(self, session: Session, actions: Mapping[str, Action]) -> None:
        self._actions = actions
        self._everything: list[Findable] = []
        self._unread_charts = list(session.game.chart_ids)
        every_chart = Item(
            label="Every chart",
            value=f"a list of {counted(len(session.game.chart_ids), 'chart')}",
            help="List the charts of all phases.",
            run=self._list_every_chart,
        )
        at_first = [*catalogue.charts_of_the_phase(session), Findable(every_chart)]
        super().__init__(session, "Find", at_first)

    def read_ahead(self) -> bool:
        """Do a few milliseconds of the reading that a search needs, and say whether any is left."""
        if self._unread_charts:
            self.session.game.chart(self._unread_charts.pop())  # The game keeps what it has read.
            return True
        self._whole_catalogue()
        return False

    def candidates_for(self, text: str) -> list[Findable]:
        if text.strip():
            return self._whole_catalogue()
        return super().candidates_for(text)

    def _whole_catalogue(self) -> list[Findable]:
        if not self._everything:
            self._everything = list(catalogue.everything(self.session, self._actions.values()))
        return self._everything

    def _list_every_chart(self) -> None:
        Picker(self.session, "Every chart", catalogue.all_charts(self.session)).open()
