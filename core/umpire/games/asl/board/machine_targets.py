"""Filling in an attack on a vehicle."""

from collections.abc import Mapping

from umpire.games.asl.board import mobility, places
from umpire.games.asl.board.findings import Findings
from umpire.games.asl.board.lifetimes import Status
from umpire.games.asl.board.machine_names import the_one_meant
from umpire.games.asl.board.machines import (
    CREW_OUT_OF_ACTION,
    STUCK,
    WRECK,
    first_marker_among,
    is_a_wreck,
    is_buttoned_up,
    machine_of,
    passengers_of,
    vehicles_in,
)
from umpire.games.asl.board.names import ChartNames
from umpire.games.asl.board.pieces import counter_of, is_personnel, unit_of
from umpire.games.asl.board.wording import terrain_records
from umpire.games.asl.counters.counter import Marker, State, written
from umpire.model.board import Pick, WhichUnitError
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


def findings_for_a_vehicle(
    view: MatchView, names: ChartNames, pick: Pick, side: int, typed: Mapping[str, Value]
) -> Findings | None:
    """Return None if the attack is not on a vehicle that the position has."""
    if any(names.name_for(name) in typed for name in ("vehicle", "targets")):
        return None
    named = [piece for piece in view.machines(pick.place, side) if piece.id in pick.units]
    vehicles = [piece for piece in named if machine_of(piece).is_vehicle]
    has_infantry = any(map(is_personnel, view.stack(pick.place, side)))
    is_at_infantry = names.value_in(typed, "target") == "infantry" or not takes_a_vehicle(names)
    if not pick.units and not (has_infantry and is_at_infantry):
        vehicles = vehicles_in(view, pick.place, side)

    findings = Findings(pick=pick)
    if not vehicles and not pick.units and view.masked_machines(pick.place, side):
        findings.ask(
            f"{pick.place} has a concealed vehicle or gun. Its own player can make this roll at "
            "their seat, or say that it is not concealed."
        )
    elif not vehicles and names.is_one_of("cc-vehicle"):
        findings.ask(
            f"Umpire knows of no enemy vehicle in {pick.place}. Say so, as {pick.place} + Tiger."
        )
    elif not vehicles:
        return None
    elif not takes_a_vehicle(names):
        chart = "collateral" if machine_of(vehicles[0]).is_afv else "soft-vehicle"
        findings.ask(f"That is a vehicle. Attack it with {chart} {pick.place}, and the firepower.")
    else:
        try:
            _describe(view, names, the_one_meant(view, vehicles), typed, findings)
        except WhichUnitError as question:
            findings.ask(str(question))
    return findings


def _describe(
    view: MatchView, names: ChartNames, piece: Piece, typed: Mapping[str, Value], findings: Findings
) -> None:
    machine = machine_of(piece)
    aboard = view.position.aboard(piece.id)
    findings.pick = Pick(piece.place, (piece.id, *(each.id for each in aboard)), piece.side)
    findings.shown["vehicle"] = f"{piece.place} {machine.label}"
    if is_a_wreck(piece):
        findings.ask(f"The {machine.label} is a wreck.")
    inputs = findings.inputs
    inputs["vehicle"] = piece.counter
    inputs["crew_exposed"] = Status.CE in piece.markers
    inputs["crew_buttoned_up"] = Status.BU in piece.markers
    inputs["concealed"] = Marker.CONCEALED in piece.markers
    inputs["immobile"] = bool(first_marker_among(piece, (*STUCK, *CREW_OUT_OF_ACTION)))
    for name, riding in (("passengers", False), ("riders", True)):
        if units := passengers_of(view, piece, riding=riding):
            inputs[name] = written(counter_of(view, each) for each in units)
    if names.is_one_of("cc-vehicle"):
        inputs |= _for_close_combat(view, piece)
    _fill_in_its_movement(view, names, piece, typed, findings)

    move = view.position.move
    if move and piece.id in move.units and move.manner:  # D2.3, B3
        inputs["terrain"] = "open" if "bypass" in move.manner else "road"
    if names.is_one_of("to-hit") and first_marker_among(piece, STUCK):
        findings.warnings.append(
            "It is bogged or immobilized. If it survives a hit that would have killed or "
            "shocked it on an original 5, its crew takes a TC (D5.5)."
        )
    if names.is_one_of("to-hit") and any(map(is_personnel, view.stack(piece.place, piece.side))):
        findings.warnings.append("This is at the vehicle. For the infantry there, name a unit.")


def _fill_in_its_movement(
    view: MatchView, names: ChartNames, piece: Piece, typed: Mapping[str, Value], findings: Findings
) -> None:
    label = machine_of(piece).label
    known = mobility.mobility_of(piece)
    if names.has("movement"):
        if names.name_for("movement") not in typed:
            options = mobility.movements_of(view, piece)
            findings.choose(names, "movement", options, f"How does the {label} stand?")
        movement = names.value_in(typed, "movement") or findings.inputs.get("movement")
        is_first_fire = mobility.is_its_mph(view, piece) and movement in ("moved", "non-stopped")
        if is_first_fire and names.name_for("target_aim") not in typed:  # C6.11
            question = f"How many MP has the {label} spent in the firer's sight?"
            findings.choose(names, "target_aim", _AIM, question)

    for name, fact in (("non_stopped", known.is_under_way), ("moving", known.is_moving_target)):
        if not names.has(name) or names.name_for(name) in typed:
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
    manned_mgs = machine.mgs.split("/")  # These are the bow, coaxial and AA MGs.
    if is_buttoned_up(piece):
        manned_mgs = manned_mgs[:2]
    return {
        "top": top if machine.is_afv else "unarmored",
        "no_mg": not any(fp.strip("-0") for fp in manned_mgs),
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


def doubts_about_vehicles(view: MatchView, place: str) -> list[str]:
    """Say what a vehicle in the hex has to do with fire at the infantry there."""
    doubts = []
    for piece in view.machines(place):
        machine = machine_of(piece)
        is_standing = is_a_wreck(piece) or mobility.mobility_of(piece).is_moving_target is False
        is_cover = piece.state == WRECK or (machine.is_afv and not is_a_wreck(piece))
        if is_cover and is_standing and _has_no_cover(view, place):
            doubts.append(f"Under the {machine.label}, infantry may have +1 TEM (D9.3).")
        if machine.is_vehicle and not (is_a_wreck(piece) or is_buttoned_up(piece)):
            doubts.append(f"The same dice attack the {machine.label} or its exposed crew (D.6).")
    return list(dict.fromkeys(doubts))


def _has_no_cover(view: MatchView, place: str) -> bool:
    terrain = terrain_records(view).get(places.terrain_of(view, place))
    return terrain is not None and not terrain.fields["tem"]
