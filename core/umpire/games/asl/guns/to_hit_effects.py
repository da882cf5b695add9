"""What follows a hit: To Kill or the IFT, and the odds of a kill."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from umpire.engine.assess import assess_for_odds
from umpire.engine.branches import regrouped
from umpire.engine.odds import odds
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.guns.to_hit_inputs import Shot
from umpire.model.answers import Chain, FollowUp, Odds, RollOutcome
from umpire.model.chart import Goal
from umpire.model.game import Game
from umpire.model.steps import StepKind

FATES = ("killed", "immobilized", "shock", "possible-shock", "unharmed")
_KILL = Goal("kill", frozenset({"killed"}))
ON_THE_MOVE = ("ffnam", "ffmo", "hazardous")
NO_PENALTY = (
    *("tem", "smoke", "size", "concealed", "movement", "target_aim", "case_e"),  # in the hex
    "hexside",  # the IFT is given it
    "other",  # its cause is not known
)
_AFTER_TO_KILL = {"burn": "killed", "eliminated": "killed", "none": "unharmed", "dud": "unharmed"}


def fate_of_vehicle(sheet: Worksheet, shot: Shot) -> Chain | None:
    if shot.tk is None or shot.immobilize:
        return None
    sheet.rests_on("to-kill")

    def odds_of(branch: tuple[str, bool]) -> Odds:
        if branch[0] == "miss":
            return {"unharmed": Fraction(1)}
        return _fate(sheet.game, tuple(_to_kill_inputs(shot, *branch).items()))

    return Chain("Vehicle", FATES, _KILL, _branch, odds_of)


def effect_roll(sheet: Worksheet, shot: Shot, outcome: RollOutcome) -> list[FollowUp]:
    if outcome.code == "miss" or shot.immobilize:
        return []
    phase = {"phase": shot.phase} if shot.phase != "fire" else {}
    if shot.target == "vehicle":
        inputs = _to_kill_inputs(shot, *_branch(outcome)) | phase
        return [FollowUp("to-kill", inputs, "To Kill", asks="" if shot.tk else "tk")]
    inputs = _ift_inputs(sheet, shot, outcome) | phase
    return [FollowUp("ift", inputs, "The hit's effect", asks="" if shot.he_fp else "fp")]


def _branch(outcome: RollOutcome) -> tuple[str, bool]:
    return outcome.code, "turret" in outcome.events


def _ift_inputs(sheet: Worksheet, shot: Shot, outcome: RollOutcome) -> dict[str, Any]:
    standing = {step.id for step in sheet.trace if step.effect and not step.dropped}
    is_critical, first_fire = outcome.code == "critical", _is_first_fire(sheet, shot)
    kind = "critical" if is_critical else "area" if shot.target == "area" else "hit"
    # Against infantry the TEM has counted on the To Hit roll; a critical hit turns it round.
    tem = -abs(shot.tem) if is_critical else shot.tem if kind == "area" else 0
    inputs: dict[str, Any] = {
        "ordnance": kind,
        "fire": "first" if first_fire else "prep",
        "tem": tem,
    }
    if shot.hexside != "none" and not shot.cavalry:
        # The IFT weighs the hexside against the TEM, and reverses the better one itself.
        inputs |= {"hexside": shot.hexside, "tem": 0 if kind == "hit" else shot.tem}
        inputs |= {"mortar": True} if shot.mortar else {}
    if is_critical:
        inputs |= {name: True for name in ON_THE_MOVE if name in standing}  # C3.71
    inputs |= _for_residual(sheet, shot, outcome) if first_fire else {}
    carried = {"fp": shot.he_fp, "air_burst": shot.air_burst, "enemy_san": shot.enemy_san}
    return inputs | {name: value for name, value in carried.items() if value}


def _is_first_fire(sheet: Worksheet, shot: Shot) -> bool:
    """With no phase given, only a modifier that belongs to the MPh says so."""
    if sheet.cell("situations", shot.situation, "phase") != "DFPh" or shot.phase == "DFPh":
        return False
    moving = shot.ffnam or shot.ffmo or shot.movement == "dashing" or shot.target_aim != "full"
    return shot.phase == "MPh" or moving


def _for_residual(sheet: Worksheet, shot: Shot, outcome: RollOutcome) -> dict[str, Any]:
    """What lowers or cancels the hit's residual FP (A8.22-.26)."""
    penalties = sum(
        step.value
        for step in sheet.trace
        if step.kind is StepKind.DRM and step.value > 0 and not step.dropped
        if step.id not in NO_PENALTY
    )
    inputs: dict[str, Any] = {"firer_drm": min(penalties, 40)} if penalties else {}
    if shot.intensive or "malfunction" in outcome.events:
        inputs["after_shot"] = "spent"
    elif "rof" in outcome.events:
        inputs["after_shot"] = "kept-rof"
    return inputs


def _to_kill_inputs(shot: Shot, outcome: str, turret: bool) -> dict[str, Any]:
    inputs = {
        "tk": shot.tk,
        "modifier": shot.modifier,
        "armor": shot.turret_armor if turret and shot.turret_armor is not None else shot.armor,
        "rear": shot.rear,
        "turret": turret,
        "critical": outcome == "critical",
    }
    return {name: value for name, value in inputs.items() if value}


@lru_cache(maxsize=256)
def _fate(game: Game, inputs: tuple[tuple[str, Any], ...]) -> Odds:
    chances = odds(assess_for_odds(game, "to-kill", dict(inputs)))
    return regrouped(chances, lambda outcome: _AFTER_TO_KILL.get(outcome, outcome))
