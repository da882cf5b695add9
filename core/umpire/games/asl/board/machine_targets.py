"""Filling in an attack on a vehicle."""

from umpire.games.asl.board import mobility, places
from umpire.games.asl.board.findings import Findings
from umpire.games.asl.board.from_above import ce_drm_beyond, is_laid_open
from umpire.games.asl.board.lifetimes import Status, phase_code
from umpire.games.asl.board.machine_names import the_one_meant
from umpire.games.asl.board.machines import (
    CREW_OUT_OF_ACTION,
    STUCK,
    first_marker_among,
    is_a_wreck,
    is_buttoned_up,
    is_open_to_small_arms,
    is_stuck_with_an_able_crew,
    machine_of,
    no_vehicle_in,
    passengers_of,
    vehicles_in,
)
from umpire.games.asl.board.names import ChartNames
from umpire.games.asl.board.pieces import counter_of, is_personnel, unit_of
from umpire.games.asl.board.roll_in_hand import RollInHand
from umpire.games.asl.counters.counter import Marker, State, written
from umpire.model.board import Hexes, Pick, WhichUnitError
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Piece

_AIM = {
    "full": "4 MP or more (over three), or since the phase began",
    "restricted": "2 or 3 MP",
    "limited": "1 MP or fewer",
}


def takes_a_vehicle(names: ChartNames) -> bool:
    return names.has("vehicle") or names.is_one_of("cc-vehicle")


def fill_in_target_vehicle(
    roll: RollInHand, hexes: Hexes, side: int, findings: Findings
) -> Pick | None:
    """Fill in the vehicle that is attacked, and pick it. Returns None if the target is not one."""
    view = roll.view
    names = roll.names
    pick = hexes.target
    if pick is None or roll.is_typed("vehicle", "targets"):
        return None
    named = [piece for piece in view.machines(pick.place, side) if piece.id in pick.units]
    vehicles = [piece for piece in named if machine_of(piece).is_vehicle]
    has_infantry_in_sight = any(map(is_personnel, view.stack(pick.place, side)))
    has_infantry = has_infantry_in_sight or bool(view.masked(pick.place, side))
    is_at_infantry = roll.given("target") == "infantry" or not takes_a_vehicle(names)
    if not pick.units and not (has_infantry and is_at_infantry):
        vehicles = vehicles_in(view, pick.place, side)

    if not vehicles and not pick.units and view.masked_machines(pick.place, side):
        findings.ask(
            f"{pick.place} has a concealed vehicle or gun. Its own player can make this roll at "
            "their seat, or say that it is not concealed."
        )
    elif not vehicles and names.is_one_of("cc-vehicle"):
        findings.ask(no_vehicle_in(pick.place, "enemy vehicle"))
    elif not vehicles:
        return None
    elif not takes_a_vehicle(names):
        findings.ask(f"That is a vehicle. {_how_to_attack(view, hexes, vehicles[0])}")
    else:
        try:
            return _fill_in_attack_on(roll, hexes, the_one_meant(view, vehicles), findings)
        except WhichUnitError as question:
            findings.ask(str(question))
    return pick


def _how_to_attack(view: MatchView, hexes: Hexes, vehicle: Piece) -> str:
    """Name the chart for small arms against it."""
    line = f"soft-vehicle {vehicle.place}"
    if is_laid_open(view, hexes, vehicle):
        tem = places.tem_of(view, vehicle.place, "vehicle")
        line += f" ce_drm={ce_drm_beyond(tem, view, hexes, vehicle)}"
    elif machine_of(vehicle).is_afv:
        line = f"collateral {vehicle.place}"
    return f"Attack it with {line}, and the firepower."


def describe_vehicle(view: MatchView, piece: Piece, findings: Findings) -> Pick:
    """Fill in a vehicle as a target, with those aboard, and pick them all."""
    inputs = findings.inputs
    inputs["vehicle"] = piece.counter
    inputs["crew_exposed"] = Status.CE in piece.markers
    inputs["crew_buttoned_up"] = Status.BU in piece.markers
    inputs["concealed"] = Marker.CONCEALED in piece.markers
    inputs["immobile"] = bool(first_marker_among(piece, (*STUCK, *CREW_OUT_OF_ACTION)))
    inputs["stuck"] = is_stuck_with_an_able_crew(piece)
    for name, riding in (("passengers", False), ("riders", True)):
        if units := passengers_of(view, piece, riding=riding):
            inputs[name] = written(counter_of(view, each) for each in units)
    aboard = view.position.aboard(piece.id)
    return Pick(piece.place, (piece.id, *(each.id for each in aboard)), piece.side)


def _fill_in_attack_on(roll: RollInHand, hexes: Hexes, piece: Piece, findings: Findings) -> Pick:
    view = roll.view
    label = machine_of(piece).label
    findings.shown["vehicle"] = f"{piece.place} {label}"
    if is_a_wreck(piece):
        findings.ask(f"The {label} is a wreck.")
    pick = describe_vehicle(view, piece, findings)
    if roll.names.is_one_of("cc-vehicle"):
        findings.inputs |= _for_close_combat(view, piece)
    _fill_in_its_movement(roll, piece, findings)
    if is_laid_open(view, hexes, piece):
        findings.inputs["unarmored"] = True
        findings.warnings.append("From that height it counts as unarmoured (D5.311).")

    move = view.position.move
    if move and piece.id in move.units and move.manner:  # D2.3, B3
        findings.inputs["terrain"] = "open" if "bypass" in move.manner else "road"
    has_infantry = any(map(is_personnel, view.stack(piece.place, piece.side)))
    if roll.names.is_one_of("to-hit") and has_infantry:
        findings.warnings.append("This is at the vehicle. For the infantry there, name a unit.")
    return pick


def _fill_in_its_movement(roll: RollInHand, piece: Piece, findings: Findings) -> None:
    view = roll.view
    names = roll.names
    label = machine_of(piece).label
    known = mobility.mobility_of(piece)
    if names.has("movement"):
        if not roll.is_typed("movement"):
            options = mobility.movements_of(view, piece)
            findings.choose(names, "movement", options, f"How does the {label} stand?")
        movement = names.value_in(roll.typed, "movement") or findings.inputs.get("movement")
        is_first_fire = mobility.is_its_mph(view, piece) and movement in ("moved", "non-stopped")
        if is_first_fire and not roll.is_typed("target_aim"):  # C6.11
            question = f"How many MP has the {label} spent in the firer's sight?"
            findings.choose(names, "target_aim", _AIM, question)

    for name, fact in (("non_stopped", known.is_under_way), ("moving", known.is_moving_target)):
        if not names.has(name) or roll.is_typed(name):
            continue
        if fact is None:
            place = piece.place
            findings.ask(f"Has it stopped? Say {place} is stopped, or {place} is motion.", name)
        findings.inputs[name] = bool(fact)


def _for_close_combat(view: MatchView, piece: Piece) -> dict[str, Value]:
    machine = machine_of(piece)
    top = "closed" if is_buttoned_up(piece) else "exposed"
    if machine.is_open_topped:
        top = "open"
    manned_mgs = machine.working_mgs
    if is_buttoned_up(piece):
        manned_mgs.pop("aamg", None)
    return {
        "top": top if machine.is_afv else "unarmored",
        "no_mg": not manned_mgs,
        "immobile": bool(first_marker_among(piece, STUCK)),
        "unmanned": bool(first_marker_among(piece, (Status.SHOCK, Status.UK, Status.STUNNED))),
        "abandoned": Status.ABANDONED in piece.markers,
        "escorts": _escorts_of(view, piece),
    }


def _escorts_of(view: MatchView, vehicle: Piece) -> int:
    """Count its side's MMCs there that are neither broken nor pinned, in half-squads (A11.51)."""
    beside = [*view.stack(vehicle.place, vehicle.side), *passengers_of(view, vehicle, riding=True)]
    if not is_buttoned_up(vehicle):
        beside += passengers_of(view, vehicle, riding=False)
    units = [unit_of(view, each) for each in beside if is_personnel(each)]
    able = [unit for unit in units if unit.is_mmc and unit.state in (State.GOOD, State.BERSERK)]
    return sum(2 if unit.is_squad else 1 for unit in able)


def doubts_about_vehicles(roll: RollInHand, hexes: Hexes, side: int) -> list[str]:
    """Say what else an attack on the infantry in a hex falls on, outside the MPh (D.8B)."""
    view = roll.view
    names = roll.names
    if phase_code(view) == "MPh" or hexes.target is None:
        return []
    place = hexes.target.place
    doubts = []
    for piece in vehicles_in(view, place, side):
        label = machine_of(piece).label
        if names.is_one_of("oba"):
            chart = "shelled-afv" if machine_of(piece).is_afv else "soft-vehicle"
            doubts.append(f"Read the same dice for the {label}, with {chart} {place}.")
        elif not (is_open_to_small_arms(view, piece) or is_laid_open(view, hexes, piece)):
            continue
        elif names.is_one_of("ift"):
            doubts.append(f"The same dice then attack the {label}, or those exposed on it (D.8B).")
        elif names.is_one_of("to-hit", "flamethrower", "demo-charge"):
            doubts.append(f"This roll is for the infantry. The {label} is attacked apart (D.8).")
    return list(dict.fromkeys(doubts))
