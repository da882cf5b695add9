"""Which weapon an overrun's high roll breaks (D7.17, A9.71).

`extend` adds to the overrun. If several weapons are at risk it calls for Random Selection, which
`fill_in_selection` and `extend_selection` then add to.
"""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.units import USUAL_BREAKDOWN
from umpire.games.asl.guns.notation import read_machine
from umpire.games.asl.vehicles.armament import Mounted, after_malfunction
from umpire.games.asl.vehicles.overrunner import Overrunner
from umpire.model.answers import Effects, FollowUp, Procedure, RollOutcome
from umpire.model.rosters import CounterChange
from umpire.text.wording import capitalized, listed


class Overrun(Struct, frozen=True):
    """The inputs of an overrun that say which weapons take part."""

    gun: str
    base: str
    mg: int
    ft: int


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    return replace(procedure, effects_of=(*procedure.effects_of, partial(_malfunction, sheet)))


def _malfunction(sheet: Worksheet, outcome: RollOutcome) -> Effects:
    if "malfunction" not in outcome.events:
        return Effects()
    overrun = sheet.typed(Overrun)
    weapons = _taking_part(overrun, sheet.autofill.found(Overrunner))
    # In Extreme Winter a roll reaches a printed B# that is so much higher (E3.741).
    original = outcome.values["final"] - sheet.drm + sheet.autofill["frost"]
    if weapons and len(weapons) == 1:
        return _broken(overrun.gun, weapons)

    if original < USUAL_BREAKDOWN:
        is_printed = sheet.autofill.is_filled_in("breakdown")
        if is_printed and weapons and Mounted.GUN in weapons and not overrun.ft:
            return _broken(overrun.gun, [Mounted.GUN])
        return _one_of_those(f"whose B# is {original} or less")
    if weapons is None:
        return _one_of_those("that took part")

    inputs: dict[str, object] = {"units": len(weapons), "weapons": tuple(map(str, weapons))}
    if overrun.gun:
        inputs["gun"] = overrun.gun
    reason = f"Which malfunctions: {listed(weapon.label for weapon in weapons)}"
    return Effects(next=(FollowUp("random-selection", inputs, reason),))


def _taking_part(overrun: Overrun, named: Overrunner | None) -> list[Mounted] | None:
    """List the weapons that added firepower, or return None if the MGs are only a number."""
    weapons = []
    if overrun.base == "gun":
        weapons.append(Mounted.GUN)
    if overrun.mg:
        if named is None or named.mg_fp != overrun.mg:
            return None
        weapons += [weapon for weapon, fp in named.weapons.items() if fp]
    if overrun.ft:
        weapons.append(Mounted.FT)
    return _in_order(weapons)


def _in_order(weapons: Sequence[str]) -> list[Mounted]:
    return [weapon for weapon in Mounted if weapon in weapons]


def _one_of_those(which: str) -> Effects:
    """Offer Random Selection, where only the player knows how many weapons are at risk."""
    reason = f"which malfunctions, of several weapons {which}"
    selection = FollowUp("random-selection", {}, reason, asks="units", optional=True)
    remark = f"A weapon {which} malfunctions; of several, Random Selection picks"
    return Effects(next=(selection,), remark=remark)


def _broken(named_vehicle: str, weapons: Sequence[Mounted]) -> Effects:
    """Say which weapons malfunction, and leave a named vehicle without them."""
    sayings = []
    for weapon in weapons:
        if weapon is Mounted.FT:  # It has an X#, and so cannot be repaired (D1.8, A9.7).
            sayings.append(f"{weapon.label} is disabled for good")
        else:
            sayings.append(f"{weapon.label} malfunctions")
    values = {"malfunctioned": [str(weapon) for weapon in weapons]}
    effects = Effects(values, remark=capitalized(listed(sayings, "and")))
    if not named_vehicle:
        return effects
    vehicle = read_machine(named_vehicle)
    change = CounterChange("weapon", str(vehicle), after_malfunction(vehicle, weapons))
    return replace(effects, left=(change,))


def fill_in_selection(autofill: Autofill) -> None:
    at_risk = _in_order(autofill["weapons"])
    if len(at_risk) == 1:
        raise Question("Random Selection needs two weapons or more.", "weapons")
    autofill.fix("units", len(at_risk), "the weapons decide it")
    autofill.fix("picks", 1, "the weapons decide it")


def extend_selection(sheet: Worksheet, procedure: Procedure) -> Procedure:
    at_risk = _in_order(sheet.autofill["weapons"])

    def effects_of(outcome: RollOutcome) -> Effects:
        selected = outcome.values["selected"]
        picked = [weapon for place, weapon in enumerate(at_risk, 1) if place in selected]
        return _broken(sheet.autofill["gun"], picked)

    return replace(procedure, effects_of=(*procedure.effects_of, effects_of))
