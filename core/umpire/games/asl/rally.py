"""Rally and Self-Rally."""

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.checks import Verdict, roll_against
from umpire.games.asl.original_dr import MORALE_EVENTS


def assess(sheet: Worksheet) -> None:
    def judge(original: int, final: int) -> Verdict:
        if original == 2 and sheet["first_mmc"]:
            return "rally", ("leader-creation",)
        outcome = "casualty" if original == 12 else "rally" if final <= sheet["morale"] else "fail"
        quiet = original == 2 and sheet["self_rally"]
        return outcome, () if quiet else MORALE_EVENTS.get(original, ())

    roll_against(sheet, f"morale {sheet['morale']}", judge)
