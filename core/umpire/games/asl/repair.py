"""Repairing a weapon."""

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.checks import Verdict, roll_against


def assess(sheet: Worksheet) -> None:
    def judge(original: int, final: int) -> Verdict:
        if original == 6:
            return "eliminated", ()
        return "repaired" if final <= sheet["number"] else "none", ()

    roll_against(sheet, f"repair number {sheet['number']}", judge)
