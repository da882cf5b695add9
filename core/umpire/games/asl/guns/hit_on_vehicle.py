"""What follows a hit on a vehicle: To Kill and its odds, or a roll on the IFT."""

from fractions import Fraction
from functools import lru_cache, partial

from msgspec import Struct

from umpire.engine.assess import assess_built_in
from umpire.engine.branches import regrouped
from umpire.engine.odds import odds
from umpire.games.asl.guns.firing import MISSES, Firing
from umpire.games.asl.guns.to_hit_dice import COLOURED
from umpire.games.asl.guns.vehicle import ABOARD, SIDES
from umpire.games.asl.hits.handing_on import Inputs, as_typed, if_set
from umpire.games.asl.ift_figures import HIGHEST_COLUMN, HIGHEST_TEM, heavy_payload
from umpire.games.asl.terrain.bocage import WALLS
from umpire.model.answers import Chain, FollowUp, Odds, RollOutcome
from umpire.model.chart import Goal
from umpire.model.game import Game
from umpire.model.inputs import Settings

FATES = ("killed", "immobilized", "shock", "stun", "possible-shock", "unharmed")
FACINGS_BY_DIE = {1: "rear", 2: "rear", 3: "side", 4: "side", 5: "front", 6: "front"}  # D3.2
_KILL = Goal("kill", frozenset({"killed"}))
_FATES_BY_RESULT = {"burn": "killed", "eliminated": "killed", "none": "unharmed", "dud": "unharmed"}
_FOR_TO_KILL = (
    *("gun", "vehicle", "facing", "turret_facing", "unarmored", "red_cs"),
    *("tk", "modifier", "armor", "turret_armor", "rear"),
)
_EFFECT = "The hit's effect"


class _Hit(Struct, frozen=True):
    """All of a To Hit roll that To Kill depends on."""

    code: str
    is_on_turret: bool
    is_twice: bool
    facing: str
    """This is empty unless the dice have picked it."""


def to_kill(firing: Firing, outcome: RollOutcome) -> FollowUp:
    hit = _hit_of(firing, outcome)
    inputs = _those_aboard(firing) | _to_kill_inputs(firing, hit)
    reason = f"To Kill, on the {hit.facing}" if hit.facing else "To Kill"
    is_armour_unsure = bool(hit.facing) and not (firing.vehicle.is_named or firing.shot.unarmored)
    asks = ""
    if not firing.shot.tk:
        asks = "tk"
    elif is_armour_unsure or _lacks_armour(firing):
        asks = "armor"
    return FollowUp("to-kill", inputs, reason, asks=asks)


def odds_of_a_kill(firing: Firing) -> Chain | None:
    if firing.shot.tk is None or firing.shot.immobilize:
        return None
    firing.sheet.cite_charts("to-kill")

    def odds_of(hit: _Hit) -> Odds:
        if hit.code in MISSES:
            return {"unharmed": Fraction(1)}
        return _fates(firing.sheet.game, tuple(_to_kill_inputs(firing, hit).items()))

    title = "Vehicle, if its armour is 0" if _lacks_armour(firing) else "Vehicle"
    return Chain(title, FATES, _KILL, partial(_hit_of, firing), odds_of)


def on_the_ift(firing: Firing, outcome: RollOutcome) -> list[FollowUp]:
    """Return the roll for a hit that the Vehicle Target Type did not aim (C1.55, C3.332)."""
    shot = firing.shot
    vehicle = firing.vehicle
    if shot.target == "area" and outcome.code == "hit" and shot.he_fp == 1:
        return []  # Half of 1 FP is no attack.
    inputs = as_typed(firing.sheet.autofill, "vehicle") | _those_aboard(firing)
    inputs |= if_set(air_burst=shot.air_burst)
    asks = "" if shot.he_fp else "fp"
    is_afv = vehicle.is_afv if vehicle.is_named else shot.target == "area"
    is_laid_open = shot.air_burst and vehicle.counter.is_open_topped  # D5.311
    if is_laid_open or not is_afv:
        inputs |= _on_the_vehicle_line(firing, outcome)
        return [FollowUp("soft-vehicle", inputs, _EFFECT, asks=asks)]

    inputs |= if_set(fp=shot.he_fp)
    inputs["hit"] = "critical" if outcome.code == "critical" else "area"
    inputs["tem"] = _tem_for_effect(firing)
    inputs |= if_set(other=shot.floors)  # B23.32
    # No wall or hedge shelters those aboard (C3.332).
    tem_aboard = min(shot.tem + firing.cushion, HIGHEST_TEM)
    if inputs["tem"] != tem_aboard:
        inputs["collateral_tem"] = tem_aboard
    if not vehicle.is_named:
        reason = f"{_EFFECT} on an AFV; for a truck, use Unarmoured vehicle"
        return [FollowUp("shelled-afv", inputs, reason, asks=asks or "vehicle")]
    return [FollowUp("shelled-afv", inputs, _EFFECT, asks=asks)]


def _on_the_vehicle_line(firing: Firing, outcome: RollOutcome) -> Inputs:
    shot = firing.shot
    is_area = shot.target == "area"
    full_fp = shot.he_fp or 0
    usual_fp = full_fp // 2 if is_area else full_fp
    fp = usual_fp
    drm = _tem_for_effect(firing)
    if outcome.code == "critical":  # C3.71
        fp = min(2 * full_fp, HIGHEST_COLUMN)
        payload = heavy_payload(2 * full_fp)
        drm = -abs(shot.tem) - firing.cushion - payload
    if shot.air_burst and not firing.vehicle.counter.is_afv:  # D5.311
        drm -= 1
    tem_aboard = shot.tem + firing.cushion + shot.floors if is_area else 0
    inputs = {"other": drm + shot.floors, "collateral_tem": min(tem_aboard, HIGHEST_TEM)}
    return inputs | if_set(fp=fp, collateral_fp=usual_fp, twice="multiple-hits" in outcome.events)


def _tem_for_effect(firing: Firing) -> int:
    """The TEM counts for effect only on the Area Target Type, and not with hull-down (D4.1)."""
    shot = firing.shot
    if shot.target != "area" or shot.hull_down:
        return 0
    shelters = WALLS if shot.mortar else ("hedge",)  # B9.34
    hexside_tem = 1 if shot.hexside in shelters else 0
    return min(max(shot.tem, hexside_tem) + firing.cushion, HIGHEST_TEM)


def _hit_of(firing: Firing, outcome: RollOutcome) -> _Hit:
    facing = ""
    if firing.shot.range == 0 and outcome.code not in MISSES:
        facing = FACINGS_BY_DIE[outcome.facts[COLOURED]]
    return _Hit(outcome.code, "turret" in outcome.events, "multiple-hits" in outcome.events, facing)


def _lacks_armour(firing: Firing) -> bool:
    shot = firing.shot
    return firing.gun is not None and not (firing.vehicle.is_named or shot.armor or shot.unarmored)


def _those_aboard(firing: Firing) -> Inputs:
    autofill = firing.sheet.autofill
    inputs = as_typed(autofill, *ABOARD, "enemy_nationality", "phase")
    if firing.vehicle.passengers or firing.vehicle.riders:
        inputs |= as_typed(autofill, *SIDES)
    return inputs


def _to_kill_inputs(firing: Firing, hit: _Hit) -> Inputs:
    """To Kill works out a named gun's and vehicle's numbers again, so that its working has them."""
    shot = firing.shot
    inputs = as_typed(firing.sheet.autofill, *_FOR_TO_KILL)
    if firing.gun:
        inputs["range"] = shot.range
        inputs["nationality"] = firing.gun.maker.name
        if shot.ammo != "ap":
            inputs["ammo"] = shot.ammo
    elif firing.is_machine_gun:
        inputs["attack"] = "mg"
    if hit.facing and firing.vehicle.is_named:
        inputs["facing"] = hit.facing
    elif hit.facing == "rear":
        inputs["rear"] = True

    if hit.is_on_turret and "turret_armor" in inputs:
        inputs["armor"] = inputs["turret_armor"]
    if not hit.is_twice:
        inputs.pop("turret_armor", None)
    return inputs | if_set(
        turret=hit.is_on_turret,
        critical=hit.code == "critical",
        twice=hit.is_twice,
        hull_down=shot.hull_down and hit.is_twice,
    )


@lru_cache(maxsize=256)
def _fates(game: Game, inputs: Settings) -> Odds:
    chances = odds(assess_built_in(game, "to-kill", dict(inputs)))
    return regrouped(chances, lambda result: _FATES_BY_RESULT.get(result, result))
