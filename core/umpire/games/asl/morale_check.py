"""The morale check."""

from umpire.engine.worksheet import Worksheet
from umpire.games.asl import dice_events
from umpire.games.asl.checks import Verdict, roll_against
from umpire.games.asl.original_dr import MORALE_EVENTS
from umpire.model.answers import FollowUp, Reading


def assess(sheet: Worksheet) -> None:
    morale, broken = sheet["morale"], sheet["broken"]

    def outcome(original: int, final: int) -> str:
        if original == 12:
            return "eliminated" if broken else "casualty"
        if final <= morale:
            return "pin" if final == morale and not broken else "pass"
        if broken:
            return "casualty"
        return "replaced" if final - morale > sheet["elr"] else "break"

    def judge(original: int, final: int) -> Verdict:
        events = MORALE_EVENTS.get(original, ()) + dice_events.sniper(sheet, original)
        return outcome(original, final), events

    def follow(reading: Reading) -> list[FollowUp]:
        if "heat-of-battle" not in reading.events:
            return []
        inputs = {"broken": True} if broken or reading.outcome in ("break", "replaced") else {}
        return [FollowUp("heat-of-battle", inputs, "Heat of Battle")]

    roll_against(sheet, f"morale {morale}", judge)
    sheet.follow = follow
