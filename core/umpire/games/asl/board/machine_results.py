"""What a roll does to the vehicle or the gun that made it, and to the one that it was made on."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from umpire.games.asl.board import machine_states as states
from umpire.games.asl.board import mobility, repairs, sighting
from umpire.games.asl.board.acquisition import has_acquired, without_acquisition_by
from umpire.games.asl.board.lifetimes import FOUGHT, TRIED, Status, phase_code
from umpire.games.asl.board.machine_states import BECOMES, IS_NO_LONGER, Change
from umpire.games.asl.board.machine_telling import with_what_follows
from umpire.games.asl.board.machines import (
    crew_counter,
    crew_of,
    is_a_wreck,
    is_stuck_with_an_able_crew,
    machine_of,
    with_all_aboard_lost,
)
from umpire.games.asl.board.names import ChartNames, events_of
from umpire.games.asl.board.pieces import army_for, marked_as_fired, marked_as_used, with_marker
from umpire.games.asl.board.smoke import with_smoke
from umpire.games.asl.board.telling import with_counters
from umpire.games.asl.counters.counter import Marker, State
from umpire.games.asl.guns.crew import CREW
from umpire.games.asl.stacks.results import GUN_DESTROYED, GUN_MALFUNCTION
from umpire.games.asl.vehicles.armament import Mounted
from umpire.model.answers import Result
from umpire.model.board import Hexes, Pick
from umpire.model.match_view import MatchView
from umpire.model.position import GONE, Piece, unmarked
from umpire.model.rosters import CounterChange

_ATTACKS_ON_A_VEHICLE = (
    "to-kill",
    "flame-kill",
    "soft-vehicle",
    "shelled-afv",
    "mines-vehicle",
    "cc-vehicle",
)
_BY_OUTCOME_OF_AN_ATTACK: dict[str, Change] = {
    "burn": states.burning,
    "eliminated": states.wrecked,
    "immobilized": BECOMES["immobile"],
    "shock": states.shocked,
    "stun": states.stunned,
}
_BY_FATE_OF_THE_CREW: dict[str, Change] = {
    "pin": states.pinned,
    "stun": states.stunned,
    "recall": states.recalled,
    "break": BECOMES["crew-broken"],
    "replaced": BECOMES["crew-broken"],
    "casualty": BECOMES["abandoned"],
    "eliminated": BECOMES["abandoned"],
}
_BY_OUTCOME_OF_ITS_OWN_ROLL: dict[tuple[str, str], Change] = {
    ("shock", "recovered"): IS_NO_LONGER["shocked"],
    ("shock", "uk"): states.unconfirmed_kill,
    ("shock", "eliminated"): states.wrecked,
    ("bog", "bog"): BECOMES["bogged"],
    ("bog-removal", "free"): IS_NO_LONGER["bogged"],
    ("bog-removal", "mired"): BECOMES["mired"],
    ("bog-removal", "immobilized"): BECOMES["immobile"],
    ("starting", "immobilized"): BECOMES["immobile"],
    ("excessive-speed", "immobilized"): BECOMES["immobile"],
    ("motion-attempt", "pass"): mobility.in_motion,
}
_TRIED_BY_CHART = {
    "shock": TRIED,
    "bog": Status.CHECKED_FOR_BOG,
    "bog-removal": Status.CHECKED_FOR_BOG,
    "motion-attempt": Status.TRIED_MOTION,
    "smoke-dispenser": Status.DISPENSED,
}


def machine_in(view: MatchView, pick: Pick | None) -> Piece | None:
    pieces = [view.position.pieces.get(id) for id in pick.units] if pick else []
    return next((each for each in pieces if each and each.is_machine and not each.is_gone), None)


def after_roll(view: MatchView, names: ChartNames, result: Result, hexes: Hexes) -> MatchView:
    if own := machine_in(view, next(iter(hexes.own), None)):
        view = _after_its_own_roll(view, names, result, own, hexes)
    if target := machine_in(view, hexes.target):
        view = _after_an_attack(view, names, result, target)
    return view


# Its own rolls


def _after_its_own_roll(
    view: MatchView, names: ChartNames, result: Result, was: Piece, hexes: Hexes
) -> MatchView:
    piece = _with_its_weapons_as_left(view, result, was)
    if names.is_one_of("repair"):
        piece = repairs.after_a_try(view, piece, result.outcome)
    for chart, marker in _TRIED_BY_CHART.items():
        if names.is_one_of(chart):
            piece = with_marker(view, piece, marker)
    for (chart, outcome), change_by_it in _BY_OUTCOME_OF_ITS_OWN_ROLL.items():
        if names.is_one_of(chart) and result.outcome == outcome:
            piece = change_by_it(view, piece)
    if names.is_one_of("overrun") and "immobilized" in events_of(view.game, result):
        piece = BECOMES["immobile"](view, piece)

    is_a_shot = names.is_one_of("to-hit", "overrun") or (hexes.fills_in and names.is_one_of("ift"))
    if is_a_shot and result.outcome != "no-ammo":  # C8.9
        piece = _having_fired(view, names, result, piece)
        piece = _as_seen_firing(view, names, result, piece, hexes)
        if crew := crew_of(view, piece):
            view = view.with_items(marked_as_fired(view, crew))
    if is_a_shot and names.is_one_of("ift") and not has_acquired(view, piece, hexes.target):
        view = without_acquisition_by(view, piece)  # C6.5
    if names.is_one_of("shock") and is_a_wreck(piece):  # C7.42
        view = with_all_aboard_lost(view, piece)
    if names.is_one_of("smoke-dispenser") and result.outcome == "pass":
        view = _with_dispensed_smoke(view, names, result, piece, hexes)
    return with_what_follows(view, piece)


def _with_its_weapons_as_left(view: MatchView, result: Result, was: Piece) -> Piece:
    piece = was
    for change in result.effects.left:
        if change.is_enemys:
            continue
        if change.grammar == "counters" and machine_of(was).is_vehicle:
            piece = _with_its_mgs_as_left(view, piece, change)
        elif change.grammar == "weapon" and change.was == was.counter and change.now:
            piece = replace(piece, counter=change.now)
        elif change.grammar == "weapon" and change.was == was.counter:
            piece = states.disabled(view, piece)
    if Mounted.GUN in result.values.get("disabled", ()):
        piece = states.disabled(view, piece)
    return piece


def _with_its_mgs_as_left(view: MatchView, vehicle: Piece, change: CounterChange) -> Piece:
    """Copy to a vehicle what the IFT has done to its MGs, which it took as counters."""
    army = army_for(view, vehicle.side)
    machine = machine_of(vehicle)
    left = {counter.name: counter for counter in army.counters(change.now)} if change.now else {}
    fired = [counter.name for counter in army.counters(change.was)]
    for mount, fp in machine.fitted_mgs.items():
        if f"{mount}{fp}" not in fired:
            continue
        counter = left.get(f"{mount}{fp}")
        if counter is None or counter.state is State.ELIMINATED:
            machine = machine.without_mg(mount)
        elif Marker.MALFUNCTIONED in counter.markers:
            machine = machine.with_words(f"malf-{mount}")
        elif Marker.LOW_AMMO in counter.markers:
            machine = machine.with_words("lowammo")
    return replace(vehicle, counter=str(machine))


def _as_seen_firing(
    view: MatchView, names: ChartNames, result: Result, piece: Piece, hexes: Hexes
) -> Piece:
    """Reveal it if its target surely saw the shot. If not, a hidden one is put under a "?"."""
    if piece.secret is None:
        return piece
    target = hexes.target
    is_seen = target is not None and sighting.has_a_watcher(view, target.place, 1 - piece.side)
    distance = result.assessment.inputs.get(names.chart.distance)
    if is_seen and isinstance(distance, int):
        coloured_die = result.scores[0][0]
        is_seen = sighting.is_shot_given_away(piece, distance, coloured_die)
    if is_seen or names.is_one_of("overrun"):
        return states.revealed(view, piece)
    return IS_NO_LONGER["hidden"](view, piece)


def _having_fired(view: MatchView, names: ChartNames, result: Result, piece: Piece) -> Piece:
    piece = marked_as_used(view, piece)
    if names.value_in(result.assessment.inputs, "intensive"):
        return with_marker(view, piece, Status.INTENSIVE_FIRE)
    if "rof" in events_of(view.game, result):
        return piece
    if names.is_one_of("ift"):  # Its MGs do not use up its gun, which may still fire in this phase.
        return with_marker(view, piece, Status.MGS_FIRED)
    if mobility.is_its_mph(view, piece):
        return with_marker(view, piece, Status.BOUNDING_FIRE)  # D3.3
    return marked_as_fired(view, piece)


def _with_dispensed_smoke(
    view: MatchView, names: ChartNames, result: Result, piece: Piece, hexes: Hexes
) -> MatchView:
    """A smoke mortar's lands only if the line has named its hex."""
    place = piece.place
    if names.value_in(result.assessment.inputs, "dispenser") == "sm":
        if hexes.target is None:
            return view
        place = hexes.target.place
    return view.with_items(with_smoke(view, view.place(place), "dispersed", piece.side))


# Attacks on it


def _after_an_attack(view: MatchView, names: ChartNames, result: Result, was: Piece) -> MatchView:
    events = events_of(view.game, result)
    piece = was
    if names.is_one_of("to-hit") and result.outcome in ("hit", "critical"):
        piece = states.revealed(view, piece)  # A12.14
    if not machine_of(piece).is_vehicle:
        on_the_gun = {*events, result.values.get("direct_hit")}
        if GUN_DESTROYED in on_the_gun:
            piece = replace(piece, state=GONE)
        elif GUN_MALFUNCTION in on_the_gun:
            piece = states.malfunctioned(view, piece)
        return with_what_follows(view, piece)

    if names.is_one_of("to-hit") and "immobilized" in events:  # C5.72
        piece = BECOMES["immobile"](view, piece)
    if names.is_one_of(*_ATTACKS_ON_A_VEHICLE) and result.outcome in _BY_OUTCOME_OF_AN_ATTACK:
        piece = _BY_OUTCOME_OF_AN_ATTACK[result.outcome](view, states.revealed(view, piece))
    if names.is_one_of("secret-bog"):
        piece = with_marker(view, piece, Status.CHECKED_IN_SECRET)
    if names.is_one_of("cc-vehicle") and phase_code(view) == "CCPh":
        piece = with_marker(view, piece, FOUGHT)
    if names.is_one_of("cc-vehicle") and is_a_wreck(piece):  # D5.6
        view = with_all_aboard_lost(view, piece)
    for change in result.effects.left:
        if change.grammar == CREW:
            piece = _BY_FATE_OF_THE_CREW[change.now](view, piece)

    view = with_what_follows(view, piece)
    inputs = result.assessment.inputs
    is_for_passengers = names.value_in(inputs, "stack") or names.value_in(inputs, "passengers")
    return view if is_for_passengers else _after_the_crews_roll(view, names, result, piece)


def _after_the_crews_roll(
    view: MatchView, names: ChartNames, result: Result, piece: Piece
) -> MatchView:
    outcome = result.outcome
    if names.is_one_of("crew-survival") and outcome == "pass":
        return _with_its_crew_out(view, piece)
    if names.is_one_of("crew-check", "morale-check") and outcome in _BY_FATE_OF_THE_CREW:
        return with_what_follows(view, _BY_FATE_OF_THE_CREW[outcome](view, piece))
    if not (names.is_one_of("task-check") and outcome == "fail"):
        return view
    purpose = names.value_in(result.assessment.inputs, "purpose")
    if purpose == "abandon":  # D5.5
        return _with_its_crew_out(view, piece)
    change = states.shocked if purpose == "shock" else states.pinned
    return with_what_follows(view, change(view, piece))


def _with_its_crew_out(view: MatchView, vehicle: Piece) -> MatchView:
    """Put its crew beneath it. An unarmed truck has only a driver, who is no unit (D5.1)."""
    machine = machine_of(vehicle)
    has_a_crew = machine.is_afv or machine.has_gun or bool(machine.mgs)
    if not has_a_crew or Status.ABANDONED in vehicle.markers:
        return view
    view = view.with_items(BECOMES["abandoned"](view, unmarked(vehicle, Status.CE)))
    name = crew_counter(view, vehicle.side, of_a_vehicle=True)
    counters = army_for(view, vehicle.side).counters(name)
    view, _ = with_counters(view, vehicle.place, vehicle.side, counters, replaced=())
    return view


def with_the_crews_state(
    view: MatchView, names: ChartNames, hexes: Hexes, inputs: Mapping[str, Any]
) -> Mapping[str, Any]:
    """Add to a waiting roll of a vehicle's crew what only the position knows (D5.34, D5.6)."""
    vehicle = machine_in(view, hexes.target)
    is_for_passengers = names.value_in(inputs, "stack") or names.value_in(inputs, "passengers")
    is_for_passengers = is_for_passengers and not names.is_one_of("to-kill")
    if vehicle is None or is_for_passengers or not machine_of(vehicle).is_vehicle:
        return inputs
    shaken = (Status.SHOCK, Status.UK, Status.STUNNED, Status.CREW_BROKEN)
    known: dict[str, Any] = {}
    if names.is_one_of("crew-survival") and not vehicle.markers.keys().isdisjoint(shaken):
        known["shaken"] = True
    if names.is_one_of("to-kill") and is_stuck_with_an_able_crew(vehicle):
        known["stuck"] = True
    if Status.STUN_PLUS_ONE in vehicle.markers and names.is_one_of("crew-survival", "crew-check"):
        known["stunned"] = True
    if Status.STUN_PLUS_ONE in vehicle.markers and names.is_one_of("task-check"):
        known["other"] = 1
    return {**names.addressed(known), **inputs}
