"""What the chart's screen is about, gathered once for each frame."""

from typing import NamedTuple

import umpire
from umpire.engine.outlook import Outlook
from umpire_tui.desk.desk import Desk
from umpire_tui.desk.form import Form
from umpire_tui.desk.quick import QuickLine
from umpire_tui.desk.rolling import result_of


class Scene(NamedTuple):
    desk: Desk
    form: Form
    """The quick line's preview, while there is one."""
    outlook: Outlook
    result: umpire.Result | None
    dice_error: umpire.InputError | None
    confirmed: bool

    @property
    def assessment(self) -> umpire.Assessment:
        return self.outlook.assessment

    @property
    def trace(self) -> list[umpire.Step]:
        """With no dice yet, also the rulings and corrections that some rolls would meet."""
        if self.result:
            return list(self.result.trace)
        ahead = (
            note
            for note in self.outlook.notes
            if note.id == "correction" or note.source.mark == "ruling"
        )
        return [*self.assessment.trace, *ahead]

    def is_unverified(self, step: umpire.Step) -> bool:
        if step.source.mark != "unverified":
            return False
        game = self.desk.game
        # A step named for another chart stands for all of that chart.
        if step.kind == "basis" and step.id in game.chart_ids:
            return not self.desk.preferences.is_confirmed(game, game.chart(step.id))
        return not self.confirmed


def scene_of(desk: Desk) -> Scene:
    mode = desk.modes[-1] if desk.modes else None
    form = mode.preview if isinstance(mode, QuickLine) and mode.preview else desk.form
    result, error = None, None
    try:
        result = result_of(desk, form)
    except umpire.InputError as unusable:
        error = unusable
    confirmed = desk.preferences.is_confirmed(desk.game, form.chart)
    return Scene(desk, form, desk.outlook(form), result, error, confirmed)
