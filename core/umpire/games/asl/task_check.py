"""The task check."""

from umpire.engine.worksheet import Worksheet
from umpire.games.asl import dice_events
from umpire.games.asl.checks import Verdict, passed, roll_against


def assess(sheet: Worksheet) -> None:
    def judge(original: int, final: int) -> Verdict:
        return passed(final <= sheet["morale"]), dice_events.sniper(sheet, original)

    roll_against(sheet, f"morale {sheet['morale']}", judge)
