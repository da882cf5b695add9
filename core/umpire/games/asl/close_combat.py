"""Close combat: one attack, and the other side's reply."""

from fractions import Fraction
from functools import cache
from typing import Any

from umpire.engine import assess as engine
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.checks import Verdict, roll_against
from umpire.games.asl.original_dr import close_combat_events
from umpire.model.answers import FollowUp, Reading, View
from umpire.model.bands import last_reached, read_ratio
from umpire.typed.numbers import show, signed

HAND_TO_HAND = 2

_ratio = cache(read_ratio)


def assess(sheet: Worksheet) -> None:
    grid, attack = sheet.chart.lookups["kills"].grid, sheet.scaled("attack")
    defense = sheet.scaled("defense", first=False)
    ratios = [band for band in map(_ratio, grid.heads) if band]
    origin = last_reached(ratios, Fraction(sheet["attack"]) / sheet["defense"])
    column = last_reached(ratios, Fraction(attack) / defense) + sheet.shift
    column = min(max(column, 0), len(grid.heads) - 1) + sheet.nudge
    kill = sheet.figure("kills", "kill", column) + HAND_TO_HAND * sheet["hand_to_hand"]
    sheet.values |= {"column": grid.heads[column], "kill": kill}
    sheet.views.append(View(grid, (), column, origin))
    events, reply = close_combat_events(sheet["mmc"]), _reply(sheet)

    def judge(original: int, final: int) -> Verdict:
        outcome = "eliminated" if final < kill else "casualty" if final == kill else "none"
        return outcome, events.get(original, ())

    def follow(reading: Reading) -> list[FollowUp]:
        due = []
        if "leader-creation" in reading.events:
            long_odds = max(grid.heads.index("1-1") - column, 0)
            due.append(FollowUp("leader-creation", {"long_odds": long_odds}, "Leader Creation"))
        # With its own figures typed, the reply may be by units that were not attacked.
        wiped_out = reading.outcome == "eliminated" and sheet["reply_attack"] is None
        if reply and not (sheet["ambusher"] and wiped_out):
            survivors = sheet["ambusher"] and reading.outcome != "none"
            reason = "The reply, with the FP left" if survivors else "The reply"
            due.append(FollowUp("close-combat", reply, reason, by_enemy=True))
        return due

    roll_against(sheet, f"kill number {show(kill)}", judge)
    sheet.summary = f"{grid.heads[column]} · kill {show(kill)} · DRM {signed(sheet.drm)}"
    sheet.follow = follow
    if reply:
        sheet.companion = "Reply", lambda: engine.assess(sheet.game, sheet.chart.id, reply)


def _reply(sheet: Worksheet) -> dict[str, Any]:
    defense = sheet["reply_defense"] or sheet["attack"]
    silent = sheet["target_broken"] or sheet["target_withdrawing"]
    if not sheet["reply"] or silent or defense < sheet.chart.inputs["defense"].low:
        return {}
    mirrored = {
        "leadership": "reply_leadership",
        "pinned": "reply_pinned",
        "cx": "target_cx",
        "target_cx": "cx",
        "ambusher": "ambushed",
        "ambushed": "ambusher",
        "hand_to_hand": "hand_to_hand",
    }
    return {
        "attack": sheet["defense"] if sheet["reply_attack"] is None else sheet["reply_attack"],
        "defense": defense,
        **{name: sheet[own] for name, own in mirrored.items() if sheet[own]},
        "reply": False,
    }
