"""The modifiers that come of who the targets are, and of the state that they are in."""

from umpire.engine.autofill import Autofill
from umpire.games.asl.counters.stacking import overstacking
from umpire.games.asl.stacks.emplacement import fill_in_emplacement, fill_in_gunshield
from umpire.games.asl.stacks.groups import Exposure, gunners_of
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.stacks.targets import has_concealed_units
from umpire.games.asl.terrain.cover import EMPLACED, GUNSHIELD, deny_tem
from umpire.games.asl.terrain.line_of_fire import line_of_fire
from umpire.model.conditions import ALWAYS, Clause
from umpire.model.source import checked
from umpire.model.steps import Step, StepKind


def fill_in_exposure(autofill: Autofill, stack: Progress, exposure: Exposure) -> None:
    """Fill in the modifiers for those of a stack who have this exposure."""
    _fill_in_concealment(autofill, stack, exposure)
    _fill_in_movement(autofill, exposure)
    _fill_in_gun_cover(autofill, exposure)
    if not autofill.has("other"):  # Nothing at all modifies this attack, as with a backblast.
        return
    if exposure.flamethrowers:
        _subtract(autofill, "ft", "It carries a flamethrower", "A22.4", exposure.flamethrowers)
    # Ordnance has had this on its To Hit roll, and those aboard a vehicle are exempt.
    is_exempt = autofill.get("ordnance", "no") != "no" or autofill.get("aboard") == "crew"
    # With its gun, a crew or a half-squad counts twice, as a whole squad (A5.5).
    gunners = [unit for unit in gunners_of(stack, autofill) if unit.is_mmc and not unit.is_squad]
    excess = max(overstacking([*stack.personnel, *gunners]), autofill.get("overstacked_by", 0))
    if excess and not is_exempt:
        _subtract(autofill, "overstacked", "The target is overstacked", "A5.131", excess)


def _fill_in_concealment(autofill: Autofill, stack: Progress, exposure: Exposure) -> None:
    if has_concealed_units(stack):
        autofill.fix("concealed", exposure.is_concealed)
        return
    # A DC is halved by the concealment of an earlier moment, when it was placed (A23.1).
    is_past = "high_explosive" in autofill.chart.traits
    if exposure.is_shaken and autofill.get("concealed") and not is_past:
        why = "a broken or berserk unit is never concealed"
        autofill.bar("concealed", Clause(ALWAYS, why, checked("A12.12")))


def _fill_in_movement(autofill: Autofill, exposure: Exposure) -> None:
    if autofill.get("dashing") and not exposure.is_dashing:
        why = "a Dash ends when the unit is pinned, broken or berserk"
        autofill.bar("dashing", Clause(ALWAYS, why, checked("A4.63")))
    # A move from trench to trench never takes FFNAM (A4.6), so there the player must say.
    is_in_trench = autofill.get("terrain") == "trench"
    if exposure.is_shaken and line_of_fire(autofill).is_at_movers and not is_in_trench:
        label = "FFNAM, broken" if exposure.is_broken else "FFNAM, berserk"
        autofill.offer("ffnam", True, label, checked("A4.61"))


def _fill_in_gun_cover(autofill: Autofill, exposure: Exposure) -> None:
    fill_in_emplacement(autofill, exposure)
    fill_in_gunshield(autofill, exposure)
    terrain = autofill.get("terrain")
    if terrain == GUNSHIELD and not exposure.has_gunshield:
        deny_tem(autofill, "only for the gun's crew, in Good Order", "C11.5")
    elif terrain == EMPLACED and not exposure.mans_gun:
        deny_tem(autofill, "only for those who man the gun, and never for a squad", "C11.2")


def _subtract(autofill: Autofill, id: str, label: str, rule: str, amount: int) -> None:
    autofill.steps.append(Step(id, StepKind.DRM, label, checked(rule), -amount))
