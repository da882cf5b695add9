"""Takes a wreck's passengers or riders through Crew survival, one unit to a roll (D6.9)."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.army import Army
from umpire.games.asl.counters.counter import NO_NATION
from umpire.games.asl.counters.effects import Eliminated, apply
from umpire.games.asl.counters.reading import read_stack
from umpire.games.asl.counters.units import Unit, as_text, weapons_of
from umpire.games.asl.hits.handing_on import if_set
from umpire.model.answers import Effects, FollowUp, Procedure, RollOutcome
from umpire.model.rosters import CounterChange


class _Passengers(Struct, frozen=True):
    army: Army
    units: tuple[Unit, ...]
    survivors: int
    """This many have rolled and survived. They are the first in the stack."""
    roller: Unit


def roll_for(units: Sequence[Unit], survivors: int, number: int | None, army: Army) -> FollowUp:
    """Return the request for the next unit's roll."""
    inputs = if_set(passengers=as_text(units), survivors=survivors, cs=number)
    if army.nation != NO_NATION:
        inputs["nationality"] = army.nation
    if army.enemy != NO_NATION:
        inputs["enemy_nationality"] = army.enemy
    reason = f"Survival for the {_personnel(units)[survivors].label}"
    return FollowUp("crew-survival", inputs, reason, asks="" if number else "cs")


def fill_in(autofill: Autofill) -> None:
    army, units = read_stack(autofill, "passengers")
    survivors = autofill["survivors"]
    waiting = _personnel(units)[survivors:]
    if not waiting:
        raise Question("No unit is left to roll. Type those that were aboard.", "passengers")
    roller = waiting[0]
    autofill.keep(_Passengers(army, units, survivors, roller))
    autofill.fix("shaken", roller.is_broken)
    autofill.fix("stunned", False, "only for the crew")


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    passengers = sheet.autofill.found(_Passengers)
    assert passengers is not None
    return replace(procedure, effects_of=(partial(_effects, passengers, sheet.autofill["cs"]),))


def _effects(passengers: _Passengers, number: int, outcome: RollOutcome) -> Effects:
    roller = passengers.roller
    survivors = passengers.survivors
    lost = []
    if outcome.code == "pass":
        survivors += 1
    else:
        lost = [roller, *weapons_of(roller, passengers.units)]
    effects = tuple(Eliminated(unit.id) for unit in lost)
    now = apply(effects, passengers.units, passengers.army)

    due = []
    if survivors < len(_personnel(now)):
        due.append(roll_for(now, survivors, number, passengers.army))
    change = CounterChange("counters", as_text(passengers.units), as_text(now), effects=effects)
    values = {"stack": as_text(now)}
    return Effects(values, tuple(due), left=(change,), subject=f"the {roller.label}")


def _personnel(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.is_personnel and not unit.is_gone]
