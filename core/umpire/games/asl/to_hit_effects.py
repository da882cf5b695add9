"""What follows a hit: To Kill or the IFT, and the odds of a kill."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from umpire.engine.assess import assess
from umpire.engine.odds import odds, regrouped
from umpire.engine.worksheet import Worksheet
from umpire.model.answers import Chain, FollowUp, Odds, Reading
from umpire.model.chart import Goal
from umpire.model.game import Game

FATES = ("killed", "immobilized", "shock", "possible-shock", "unharmed")
_KILL = Goal("kill", frozenset({"killed"}))
_AFTER_TO_KILL = {"burn": "killed", "eliminated": "killed", "none": "unharmed", "dud": "unharmed"}


def attach(sheet: Worksheet) -> None:
    if sheet["immobilize"]:
        sheet.cite("immobilized")
        return
    sheet.follow = lambda reading: _effect_roll(sheet, reading)
    if sheet["tk"] is None:
        return
    sheet.rests_on("to-kill")

    def odds_of(branch: tuple[str, bool]) -> Odds:
        if branch[0] == "miss":
            return {"unharmed": Fraction(1)}
        return _fate(sheet.game, tuple(_to_kill_inputs(sheet, *branch).items()))

    sheet.chain = Chain("Vehicle", FATES, _KILL, _branch, odds_of)


def _branch(reading: Reading) -> tuple[str, bool]:
    return reading.outcome, "turret" in reading.events


def _effect_roll(sheet: Worksheet, reading: Reading) -> list[FollowUp]:
    if reading.outcome == "miss":
        return []
    if sheet["target"] == "vehicle":
        return [FollowUp("to-kill", _to_kill_inputs(sheet, *_branch(reading)), "To Kill")]
    # Against infantry the TEM has counted on the To Hit roll; a critical hit turns it round.
    kind, tem = ("area", sheet["tem"]) if sheet["target"] == "area" else ("hit", 0)
    if reading.outcome == "critical":
        kind, tem = "critical", -abs(sheet["tem"])
    # Ordnance keeps its firepower in every phase, which is what `prep` gives.
    inputs = {"ordnance": kind, "fire": "prep", "tem": tem}
    inputs |= {"fp": sheet["he_fp"]} if sheet["he_fp"] else {}
    inputs |= {"phase": sheet["phase"]} if sheet["phase"] != "fire" else {}
    inputs |= {"enemy_san": sheet["enemy_san"]} if sheet["enemy_san"] else {}
    reason = "The hit's effect" + ("" if sheet["he_fp"] else ": type the gun's HE firepower")
    return [FollowUp("ift", inputs, reason)]


def _to_kill_inputs(sheet: Worksheet, outcome: str, turret: bool) -> dict[str, Any]:
    own_armor = turret and sheet["turret_armor"] is not None
    inputs = {
        "tk": sheet["tk"],
        "modifier": sheet["modifier"],
        "armor": sheet["turret_armor" if own_armor else "armor"],
        "rear": sheet["rear"],
        "turret": turret,
        "critical": outcome == "critical",
    }
    return {name: value for name, value in inputs.items() if value}


@lru_cache(maxsize=256)
def _fate(game: Game, inputs: tuple[tuple[str, Any], ...]) -> Odds:
    chances = odds(assess(game, "to-kill", dict(inputs)))
    return regrouped(chances, lambda outcome: _AFTER_TO_KILL.get(outcome, outcome))
