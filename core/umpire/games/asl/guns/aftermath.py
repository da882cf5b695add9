"""What follows for those aboard a vehicle that is destroyed, immobilized or may be shocked."""

from functools import partial

from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.army import Army
from umpire.games.asl.counters.counter import NO_NATION
from umpire.games.asl.counters.effects import Eliminated
from umpire.games.asl.counters.reading import army_for
from umpire.games.asl.counters.units import as_text
from umpire.games.asl.guns import survival
from umpire.games.asl.guns.vehicle import Vehicle, read_vehicle
from umpire.games.asl.hits.handing_on import by_the_enemy, follow_ups_of, if_set
from umpire.model.answers import Effects, FollowUp, Procedure, RollOutcome
from umpire.model.rosters import CounterChange

_UNSCATHED = ("none", "dud", "possible-shock")


def extend(sheet: Worksheet, procedure: Procedure, *, insists: bool = True) -> Procedure:
    """Add the rolls for those aboard. Unless it `insists`, one that lacks its CS# is an offer."""
    vehicle = read_vehicle(sheet.autofill)

    def follow(outcome: RollOutcome) -> list[FollowUp]:
        rolls = []
        if outcome.code == "eliminated":
            rolls = _survival_rolls(
                vehicle, army_for(sheet.autofill, is_enemys=True), insists=insists
            )
        elif outcome.code == "immobilized":
            rolls = [check_to_stay_aboard(sheet.autofill, vehicle)]
        elif outcome.code == "possible-shock":  # C7.41
            reason = "The crew's check against Shock"
            rolls = [_task_check(sheet.autofill, vehicle, "shock", reason)]
        if outcome.code in _UNSCATHED and _was_a_near_thing(sheet):
            rolls.append(check_to_stay_aboard(sheet.autofill, vehicle))
        return rolls + follow_ups_of(procedure, outcome)

    effects_of = (*procedure.effects_of, partial(_effects, vehicle))
    return replace(procedure, follow=follow, effects_of=effects_of)


def _was_a_near_thing(sheet: Worksheet) -> bool:
    """Say whether a 5 would have destroyed or shocked a vehicle that cannot move (D5.5)."""
    return bool(sheet.autofill.get("stuck") and sheet.value("_is_a_near_thing"))


def check_to_stay_aboard(autofill: Autofill, vehicle: Vehicle) -> FollowUp:
    """Return the roll that the crew of an immobilized vehicle makes (D5.5)."""
    reason = _for_the_crew("The crew's check to stay aboard", vehicle)
    return _task_check(autofill, vehicle, "abandon", reason)


def _task_check(autofill: Autofill, vehicle: Vehicle, purpose: str, reason: str) -> FollowUp:
    inputs = {"purpose": purpose, "phase": autofill["phase"], "morale": vehicle.crew_morale}
    asks = "morale" if vehicle.nation.name == NO_NATION else ""
    return by_the_enemy("task-check", inputs, reason, asks)


def _survival_rolls(vehicle: Vehicle, army: Army, *, insists: bool) -> list[FollowUp]:
    """The crew rolls, and then each passenger and each rider (D5.6, D6.9)."""
    number = vehicle.survival_number
    reason = _for_the_crew("Crew survival", vehicle)
    crews = by_the_enemy("crew-survival", if_set(cs=number), reason)
    if number is None:
        crews = replace(crews, asks="cs", optional=not insists)
    rolls = [crews]
    for units in (vehicle.passengers, vehicle.riders):
        if units:
            first = survival.roll_for(units, 0, number, army)
            rolls.append(replace(first, by_enemy=True))
    return rolls


def _for_the_crew(reason: str, vehicle: Vehicle) -> str:
    return reason if vehicle.has_crew else f"{reason}, if it is armed"


def _effects(vehicle: Vehicle, outcome: RollOutcome) -> Effects:
    if outcome.code == "stun" and vehicle.has_one_man_turret:
        return Effects(remark="With a one-man turret it is Recalled too")  # D1.322
    stacks = [units for units in (vehicle.passengers, vehicle.riders) if units]
    if outcome.code != "burn" or not stacks:
        return Effects()
    changes = []
    for units in stacks:
        losses = tuple(Eliminated(unit.id) for unit in units)
        changes.append(CounterChange("counters", as_text(units), "", True, effects=losses))
    return Effects(remark="All who are aboard are eliminated", left=tuple(changes))  # C7.6
