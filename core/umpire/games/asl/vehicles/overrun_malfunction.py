"""What an overrun's high roll does to the vehicle's weapons (D7.17, A9.71, D3.71).

`extend` adds to the overrun. If several weapons are at risk it calls for Random Selection, which
`fill_in_selection` and `extend_selection` then add to.
"""

from collections.abc import Collection, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.units import USUAL_BREAKDOWN
from umpire.games.asl.dice_events import Weapon
from umpire.games.asl.guns.notation import read_machine
from umpire.games.asl.low_ammo import LOW_AMMO, Supply
from umpire.games.asl.vehicles.armament import Mounted, after_malfunction
from umpire.games.asl.vehicles.overrunner import Overrunner
from umpire.model.answers import Effects, FollowUp, Procedure, RollOutcome
from umpire.model.rosters import CounterChange
from umpire.text.wording import capitalized, listed, sentences


class Overrun(Struct, frozen=True):
    """The inputs of an overrun that say which weapons take part, and how sound they are."""

    gun: str
    base: str
    mg: int
    ft: int
    breakdown: int
    frost: int
    ammo_shortage: bool


class _Arms(Struct, frozen=True):
    """The weapons that added firepower, each with its figures for this attack."""

    weapons: dict[Mounted, Weapon]
    main: Mounted | None
    is_each_known: bool
    """Whether the MGs are known one by one, and it is known whose the typed B# is."""


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    return replace(procedure, effects_of=(*procedure.effects_of, partial(_wear, sheet)))


def _wear(sheet: Worksheet, outcome: RollOutcome) -> Effects:
    overrun = sheet.typed(Overrun)
    original = outcome.values["final"] - sheet.drm
    arms = _arms_of(sheet.autofill, overrun)
    runs_low = arms.main is not None and arms.weapons[arms.main].runs_low(original)
    if runs_low and overrun.gun:
        overrun = replace(overrun, gun=str(read_machine(overrun.gun).with_words("lowammo")))

    effects = Effects()
    if "malfunction" in outcome.events:
        effects = _malfunction(overrun, arms, original)
    if not runs_low:
        return effects
    left = effects.left
    if overrun.gun:
        now = left[0].now if left else overrun.gun
        left = (CounterChange("weapon", str(read_machine(sheet.autofill["gun"])), now),)
    return replace(
        effects,
        values={**effects.values, LOW_AMMO: True},
        remark=sentences(effects.remark, "Mark the vehicle with Low Ammo"),
        left=left,
    )


def _arms_of(autofill: Autofill, overrun: Overrun) -> _Arms:
    named = autofill.found(Overrunner)
    has_unlisted_mgs = bool(overrun.mg) and (named is None or named.mg_fp != overrun.mg)
    usual = Weapon(USUAL_BREAKDOWN, overrun.frost, rof=0)
    weapons = dict.fromkeys(_weapons_known_to_fire(named, overrun), usual)
    supply = Supply(breakdown=USUAL_BREAKDOWN, is_in_a_shortage=overrun.ammo_shortage)
    if named:
        supply = named.supply

    # A typed B# is the lowest of them all, so only a lone weapon is known to have it.
    has_typed_breakdown = autofill.is_set("breakdown") and not autofill.is_filled_in("breakdown")
    is_alone = len(weapons) == 1 and not has_unlisted_mgs
    if has_typed_breakdown and is_alone:
        supply = replace(supply, breakdown=overrun.breakdown)
        weapons = dict.fromkeys(weapons, Weapon(overrun.breakdown, overrun.frost, rof=0))
    is_each_known = is_alone or not (has_unlisted_mgs or has_typed_breakdown)

    main = named.main_armament if named else Mounted.GUN
    if main is None or main not in weapons:
        return _Arms(weapons, None, is_each_known)
    weapons[main] = supply.weapon(overrun.frost)
    return _Arms(weapons, main, is_each_known)


def _weapons_known_to_fire(named: Overrunner | None, overrun: Overrun) -> list[Mounted]:
    """List them, without the MGs if the typed firepower is not that of a named vehicle's own."""
    weapons = []
    if overrun.base == "gun":
        weapons.append(Mounted.GUN)
    if named and named.mg_fp == overrun.mg:
        weapons += [weapon for weapon, fp in named.weapons.items() if fp]
    if overrun.ft:
        weapons.append(Mounted.FT)
    return weapons


def _malfunction(overrun: Overrun, arms: _Arms, original: int) -> Effects:
    fails_any_weapon = original + overrun.frost >= USUAL_BREAKDOWN
    if not arms.is_each_known and not fails_any_weapon:
        return _one_of_those(overrun, original, f"whose B# is {original + overrun.frost} or less")
    has_unknown_mgs = overrun.mg and set(arms.weapons) <= {Mounted.GUN, Mounted.FT}
    if not arms.is_each_known and has_unknown_mgs:
        return _one_of_those(overrun, original, "that took part")

    at_risk = _in_order([name for name, each in arms.weapons.items() if each.breaks_down(original)])
    for_good = [name for name in at_risk if arms.weapons[name].is_destroyed(original)]
    if len(at_risk) == 1:
        return _broken(overrun.gun, at_risk, for_good)
    inputs: dict[str, object] = {"units": len(at_risk), "weapons": tuple(map(str, at_risk))}
    if for_good:
        inputs["for_good"] = tuple(map(str, for_good))
    if overrun.gun:
        inputs["gun"] = overrun.gun
    reason = f"Which malfunctions: {listed(weapon.label for weapon in at_risk)}"
    return Effects(next=(FollowUp("random-selection", inputs, reason),))


def _in_order(weapons: Collection[str]) -> list[Mounted]:
    return [weapon for weapon in Mounted if weapon in weapons]


def _one_of_those(overrun: Overrun, original: int, which: str) -> Effects:
    """Offer Random Selection, where only the player knows how many weapons are at risk."""
    reason = f"which malfunctions, of several weapons {which}"
    selection = FollowUp("random-selection", {}, reason, asks="units", optional=True)
    remark = f"A weapon {which} malfunctions; of several, Random Selection picks"
    if overrun.frost and original >= overrun.breakdown:  # A.11
        remark = sentences(remark, f"One whose printed B# is {original} or less is disabled")
    return Effects(next=(selection,), remark=remark)


def _broken(
    named_vehicle: str, weapons: Sequence[Mounted], for_good: Collection[Mounted]
) -> Effects:
    """Say which weapons malfunction, and leave a named vehicle without them."""
    # A flamethrower has an X#, and so cannot be repaired (D1.8, A9.7).
    disabled = [weapon for weapon in weapons if weapon is Mounted.FT or weapon in for_good]
    sayings = []
    for weapon in weapons:
        fate = "is disabled for good" if weapon in disabled else "malfunctions"
        sayings.append(f"{weapon.label} {fate}")
    values = {"malfunctioned": [str(weapon) for weapon in weapons]}
    if disabled:
        values["disabled"] = [str(weapon) for weapon in disabled]
    effects = Effects(values, remark=capitalized(listed(sayings, "and")))
    if not named_vehicle:
        return effects
    vehicle = read_machine(named_vehicle)
    now = after_malfunction(vehicle, weapons, disabled)
    return replace(effects, left=(CounterChange("weapon", str(vehicle), str(now)),))


def fill_in_selection(autofill: Autofill) -> None:
    at_risk = _in_order(autofill["weapons"])
    if len(at_risk) == 1:
        raise Question("Random Selection needs two weapons or more.", "weapons")
    autofill.fix("units", len(at_risk), "the weapons decide it")
    autofill.fix("picks", 1, "the weapons decide it")


def extend_selection(sheet: Worksheet, procedure: Procedure) -> Procedure:
    at_risk = _in_order(sheet.autofill["weapons"])
    for_good = _in_order(sheet.autofill["for_good"])

    def effects_of(outcome: RollOutcome) -> Effects:
        selected = outcome.values["selected"]
        picked = [weapon for place, weapon in enumerate(at_risk, 1) if place in selected]
        return _broken(sheet.autofill["gun"], picked, for_good)

    return replace(procedure, effects_of=(*procedure.effects_of, effects_of))
