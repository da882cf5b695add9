"""A K or a KIA that a vehicle's crew and its passengers take together (D.8, A7.301).

A Random Selection says who takes it. The crew has no counter, and so no place in the passengers'
stack. This module therefore makes the selection itself: the first die is the crew's, and the rest
are the passengers'. The stack then goes on to its checks as usual.
"""

from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.reading import army_for
from umpire.games.asl.counters.units import Unit
from umpire.games.asl.guns.crew import Crew
from umpire.games.asl.guns.vehicle import Vehicle
from umpire.games.asl.hits.handing_on import as_typed
from umpire.games.asl.stacks import stored
from umpire.games.asl.stacks.checks import Side
from umpire.games.asl.stacks.follow_on import follow_on
from umpire.games.asl.stacks.progress import Columns, Progress, Selection
from umpire.games.asl.stacks.results import Result, demands_of
from umpire.games.asl.stacks.targets import refuse_the_japanese, under_dm
from umpire.model import answers
from umpire.model.answers import Effects, FollowUp, Procedure, RollOutcome

_CREWS_DIE = 1


class _Shared(Struct, frozen=True):
    """Saved matches hold these fields."""

    code: str
    crew: Crew
    passengers: str
    """This is their stack, as `stored` writes it."""
    places: list[int]
    """These are the places in that stack of those who are Vulnerable."""


def is_shared(code: str, passengers: list[Unit]) -> bool:
    """Say whether dice must choose among a crew and these passengers."""
    return demands_of(code).needs_selection(len(passengers) + 1)


def selection_for(
    sheet: Worksheet, vehicle: Vehicle, crew: Crew, vulnerable: list[Unit], result: answers.Result
) -> FollowUp:
    """Return the request for the Random Selection, given the attack's result on the IFT."""
    autofill = sheet.autofill
    phase = as_typed(autofill, "phase")
    column = int(result.values["column"])
    stack = Progress(
        Side(army_for(autofill, is_enemys=True), autofill["enemy_elr"], "passengers"),
        before=vehicle.passengers,
        units=vehicle.passengers,
        carried={"": phase},  # With no chart named, every later roll is told the phase.
        # This is no critical hit, so the column is the same whether or not a unit is picked.
        columns={unit.id: Columns(column, column) for unit in vulnerable},
    )
    places = [vehicle.passengers.index(unit) for unit in vulnerable]
    shared = _Shared(result.outcome, crew, stored.to_text(stack), places)
    inputs = {
        "units": len(vulnerable) + 1,
        "picks": demands_of(result.outcome).picks,
        "aboard": msgspec.json.encode(shared).decode(),
        **phase,
    }
    reason = f"Who takes the {result.outcome}: the crew, then each passenger"
    return FollowUp("random-selection", inputs, reason)


def fill_in(autofill: Autofill) -> None:
    unreadable = Question(stored.UNREADABLE, "aboard")
    try:
        shared = msgspec.json.decode(autofill["aboard"], type=_Shared)
    except (msgspec.DecodeError, RecursionError):
        raise unreadable from None
    stack = stored.from_text(autofill.game, shared.passengers)
    if stack is None or not _is_sound(shared, stack) or autofill["stack"]:
        raise unreadable
    refuse_the_japanese(stack.personnel)
    autofill.fix("units", len(shared.places) + 1, "those aboard decide it")
    autofill.fix("picks", demands_of(shared.code).picks, "the result decides it")
    autofill.keep(shared)
    autofill.keep(stack)


def _is_sound(shared: _Shared, stack: Progress) -> bool:
    places = {place for place, unit in enumerate(stack.units) if unit in stack.personnel}
    is_a_result = stored.is_result(shared.code) and demands_of(shared.code).picks > 0
    are_units = len(places.intersection(shared.places)) == len(shared.places)
    return is_a_result and are_units and bool(shared.places)


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    return replace(procedure, effects_of=(*procedure.effects_of, partial(_effects, sheet)))


def _effects(sheet: Worksheet, outcome: RollOutcome) -> Effects:
    shared = sheet.autofill.found(_Shared)
    stack = sheet.autofill.found(Progress)
    assert shared is not None and stack is not None
    chosen = outcome.values["selected"]
    ids = [stack.units[place].id for place in shared.places]
    picked = [id for die, id in enumerate(ids, _CREWS_DIE + 1) if die in chosen]
    selection = Selection({id: Result(shared.code) for id in ids})
    now = under_dm(stack).after_selection_with_others(selection, picked)

    phase = as_typed(sheet.autofill, "phase")
    on_the_crew = shared.crew.takes(shared.code, phase, is_picked=_CREWS_DIE in chosen)
    return on_the_crew.and_then(follow_on(sheet, stack, now, by_owner=False))
