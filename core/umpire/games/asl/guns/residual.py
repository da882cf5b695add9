"""The residual FP that a gun's hit leaves in Defensive First Fire (A8.2, A8.25).

The IFT finds it for a hit on infantry. A hit on a vehicle has it from To Hit, which alone knows
the modifiers that lower it.
"""

from msgspec.structs import replace

from umpire.games.asl.fire.residual import left_by_fp, offer_of
from umpire.games.asl.guns.firing import MISSES, Firing
from umpire.games.asl.guns.shells import PIERCING, SMOKE
from umpire.model.answers import Effects, RollOutcome
from umpire.model.source import Mark, Source
from umpire.model.steps import Step, StepKind
from umpire.text.wording import sentences

_NO_PENALTY = (
    *("tem", "smoke", "smoke_within", "size", "concealed", "movement", "target_aim", "case_e"),
    "hexside",  # It counts even where it only could have modified the roll.
    *("mist", "rain", "snowfall", "camouflage", "fog_at_target"),  # E3.1
    "cushion",  # It counts apart, even where it modifies only the roll for effect.
    "other",  # Only the player knows where it comes from.
)
"""These modifiers do not lower a hit's residual FP. The first come from within the hex (A8.26)."""
_DIRECT_HEXSIDE_TEM = {"none": 0, "hedge": 1, "wall": 2, "bocage": 2}  # B9.3
_INDIRECT_HEXSIDE_TEM = {"none": 0, "hedge": 0, "wall": 1, "bocage": 1}  # B9.34
_CRITICAL_TO_KILL = Step(
    "critical_residual",
    StepKind.NOTE,
    "A critical hit that goes to To Kill leaves the residual FP of a normal one",
    Source(Mark.RULING, "A8.2, C7.23"),
)


def penalties(firing: Firing) -> int:
    """Add up the To Hit modifiers that come from outside the target's hex (A8.26)."""
    exempt = firing.sheet.autofill.step_ids(*_NO_PENALTY)
    total = 0
    for step in firing.steps_that_count():
        if step.kind is StepKind.DRM and step.value > 0 and step.id not in exempt:
            total += int(step.value)
    return total


def leaves_none(firing: Firing, outcome: RollOutcome) -> bool:
    """Say whether the round, or what befell the weapon, rules residual FP out (A8.221, C8.31)."""
    shot = firing.shot
    is_solid_shot = shot.ammo in PIERCING or shot.apcr or firing.is_atr
    if is_solid_shot and not firing.is_machine_gun:
        return True
    is_stick_bomb = shot.ammo == "heat" and firing.gun is not None and firing.gun.has_stick_bomb
    has_broken = not {"malfunction", "weapon-destroyed"}.isdisjoint(outcome.events)
    return firing.is_panzerfaust or is_stick_bomb or has_broken or shot.intensive


def on_a_vehicle(firing: Firing, outcome: RollOutcome) -> Effects:
    """Say what a hit on a vehicle leaves, and offer its attack on the next unit to enter."""
    shot = firing.shot
    # Deliberate Immobilization has no roll for effect, and so uses no column.
    if outcome.code in MISSES or shot.ammo in SMOKE or shot.immobilize:
        return Effects()
    if leaves_none(firing, outcome):
        return Effects({"residual": 0}, remark="Leaves no residual FP")
    fp = _firepower(firing, outcome)
    if fp is None:
        return Effects(remark="HE, HEAT or an MG leaves residual FP: name the gun for how much")

    left = left_by_fp(firing.sheet.game, fp, _shift(firing))
    if not left:
        return Effects({"residual": 0}, remark="Leaves no residual FP")
    effects = Effects({"residual": left}, remark=f"Leaves {left} residual FP")
    if "rof" in outcome.events:  # A8.23
        values = {"residual": 0, "residual_without_rof": left}
        effects = Effects(values, remark=f"Leaves {left} residual FP if it gives up its ROF")
    if shot.target == "vehicle":
        effects = replace(effects, remark=sentences(effects.remark, "A dud leaves none"))
    if shot.other > 0:
        words = "Each point of Other DRM from outside the hex takes a column off it"
        effects = replace(effects, remark=sentences(effects.remark, words))
    if shot.target == "vehicle" and outcome.code == "critical":
        effects = replace(effects, notes=(_CRITICAL_TO_KILL,))
    return effects.and_then(offer_of(firing.sheet, left))


def _firepower(firing: Firing, outcome: RollOutcome) -> int | None:
    """Return the firepower that the hit has on the IFT, or None if that is not known."""
    shot = firing.shot
    if shot.target == "vehicle":
        return firing.shell.firepower() if firing.shell else None
    if shot.he_fp is None:
        return None
    if outcome.code == "critical":
        return 2 * shot.he_fp  # C3.71
    return shot.he_fp // 2 if shot.target == "area" else shot.he_fp  # C3.33


def _shift(firing: Firing) -> int:
    shot = firing.shot
    hexside_tem = _INDIRECT_HEXSIDE_TEM if shot.mortar else _DIRECT_HEXSIDE_TEM
    shift = -penalties(firing) - hexside_tem[shot.hexside] - firing.cushion
    return shift + 1 if shot.air_burst else shift
