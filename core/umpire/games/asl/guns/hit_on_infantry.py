"""What follows a hit on infantry or a gun: its roll on the IFT, and each unit's odds."""

from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from umpire.engine.assess import assess_built_in
from umpire.engine.forecast import Forecast
from umpire.games.asl.guns import residual
from umpire.games.asl.guns.each_target import units_struck
from umpire.games.asl.guns.firing import MISSES, Firing
from umpire.games.asl.guns.shells import PIERCING, SMOKE
from umpire.games.asl.hits import missed
from umpire.games.asl.hits.handing_on import Inputs, as_typed, if_set
from umpire.games.asl.stacks.fates import chains_for, fate_of
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.stacks.roster import roster
from umpire.games.asl.terrain.pillbox import is_pillbox
from umpire.model.answers import FollowUp, Odds, Procedure, RollOutcome
from umpire.model.game import Game
from umpire.model.inputs import Settings

MOST_PENALTIES = 40


def effect_roll(firing: Firing, outcome: RollOutcome) -> FollowUp:
    shot = firing.shot
    inputs = _hit(firing, outcome) | as_typed(firing.sheet.autofill, "phase", "enemy_san")
    if firing.is_first_fire:
        inputs |= _for_residual(firing, outcome)
    reason = "The hit's effect"
    asks = ""
    if not shot.he_fp:
        asks = "fp"
    elif shot.size != "normal" and shot.at_gun == "no" and not shot.motorcyclist:
        # Only a gun or a vehicle has a size, and each reads the roll in its own way.
        reason += "; say whether it is at a gun or at a vehicle"
        asks = "at_gun"
    elif firing.is_first_fire and shot.other > 0:
        reason += "; add any of its other DRM that lowers residual FP"  # A8.26
        asks = "firer_drm"
    return FollowUp("ift", inputs, reason, asks=asks)


def with_odds(firing: Firing, stack: Progress, to_hit: Procedure) -> Procedure:
    """Add the odds of how each unit of the stack ends up."""
    sheet = firing.sheet
    if not firing.shot.he_fp:
        return to_hit

    def effect_of(outcome: RollOutcome) -> Settings:
        if outcome.code in MISSES or firing.shot.ammo in SMOKE:
            return ()
        return tuple(_hit(firing, outcome).items())

    def fates_after(inputs: Settings) -> list[Odds]:
        unchanged = [{fate_of(unit, unit): Fraction(1)} for unit in stack.personnel]
        if not inputs:
            return unchanged
        after_hit = _fates(sheet.game, inputs, tuple(sheet.rulings.items()))
        return after_hit or unchanged  # A refusal has no fates.

    sheet.cite_charts("ift", "morale-check")
    fates = chains_for(sheet, stack, effect_of, fates_after)
    return replace(to_hit, fates=fates, roster=roster(stack))


@lru_cache(maxsize=64)
def _fates(game: Game, inputs: Settings, rulings: Settings) -> list[Odds]:
    effect = Forecast(assess_built_in(game, "ift", dict(inputs), dict(rulings)))
    return [chances for _, chances in effect.fates]


def _hit(firing: Firing, outcome: RollOutcome) -> Inputs:
    """Return the IFT's inputs for all that decides what the hit does to its targets."""
    shot = firing.shot
    kind = "area" if shot.target == "area" else "hit"
    if outcome.code == "critical":
        kind = "critical"
    inputs: Inputs = {"ordnance": kind, "fire": "first" if firing.is_first_fire else "prep"}
    inputs |= _pillbox(firing) if is_pillbox(firing.sheet.autofill) else _cover(firing, kind)
    inputs |= _ground(firing)
    inputs |= if_set(fp=shot.he_fp, twice="multiple-hits" in outcome.events)
    if kind == "critical":  # C3.71
        for name in ("ffnam", "ffmo", "hazardous"):
            if firing.counts(name):
                inputs[name] = True
    if shot.at_gun != "no":
        inputs |= if_set(at_gun=shot.at_gun, mortar=shot.mortar, piercing=shot.ammo in PIERCING)
        inputs |= as_typed(firing.sheet.autofill, "gunner", "emplaced")
    if firing.infantry:
        inputs |= _targets(firing, firing.infantry, outcome)
        inputs |= if_set(on_area=kind == "critical" and shot.target == "area")
    return inputs | if_set(one_unit=firing.is_panzerfaust)


def _pillbox(firing: Firing) -> Inputs:
    """The IFT finds a pillbox's TEM again, since it must also say whether the pillbox stands."""
    shot = firing.shot
    autofill = firing.sheet.autofill
    inputs = {"terrain": shot.terrain, **as_typed(autofill, "arc", "tem")}
    if shot.range == 0:
        inputs["arc"] = "nca"  # B30.1
    is_area = shot.target == "area"
    return inputs | if_set(mortar=shot.mortar, pierced=autofill["pierced"], on_area=is_area)


def _ground(firing: Firing) -> Inputs:
    """Hand on whether mud or deep snow cushions the hit, which only To Hit can tell."""
    autofill = firing.sheet.autofill
    if not autofill.is_set("cushioned"):
        return {}
    return {"underfoot": autofill["underfoot"], "cushioned": autofill["cushioned"]}


def _cover(firing: Firing, kind: str) -> Inputs:
    """A TEM that has counted To Hit does not count again, but a critical hit reverses it (C.3)."""
    shot = firing.shot
    inputs: Inputs = {"tem": 0, **if_set(air_burst=shot.air_burst)}
    has_hexside = shot.hexside != "none" and not shot.cavalry
    if has_hexside:
        inputs |= if_set(hexside=shot.hexside, mortar=shot.mortar)
    if shot.terrain == "marsh":  # C3.53
        inputs["terrain"] = "marsh"
    if shot.floors:
        inputs["other"] = shot.floors  # Even a critical hit does not reverse this (B23.32, C3.71).
    targets = firing.infantry.personnel if firing.infantry else []
    if shot.terrain == "emplaced" and len(targets) > 1:
        return inputs | {"terrain": "emplaced"}  # The IFT gives it to the crew alone.
    if shot.terrain == "emplaced" and targets and targets[0].is_squad:
        return inputs  # C11.2
    if kind == "critical" and not has_hexside:
        inputs["tem"] = -abs(shot.tem)
    elif kind != "hit":
        inputs["tem"] = shot.tem  # The IFT weighs it against any hexside, and reverses the better.
    return inputs


def _targets(firing: Firing, stack: Progress, outcome: RollOutcome) -> Inputs:
    autofill = firing.sheet.autofill
    inputs = {name: autofill[name] for name in ("targets", "enemy_nationality", "enemy_elr")}
    inputs |= as_typed(autofill, "nationality")
    return inputs | missed.all_but(units_struck(stack, outcome), stack.units)


def _for_residual(firing: Firing, outcome: RollOutcome) -> Inputs:
    """Return the inputs that lower or cancel the hit's residual FP (A8.22-.26)."""
    inputs = if_set(firer_drm=min(residual.penalties(firing), MOST_PENALTIES))
    if residual.leaves_none(firing, outcome):
        inputs["after_shot"] = "spent"
    elif "rof" in outcome.events:
        inputs["after_shot"] = "kept-rof"
    return inputs
