"""What each phase has for the players to do with their vehicles and guns."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from umpire.games.asl.board import places, repairs
from umpire.games.asl.board.between import smoke_drm
from umpire.games.asl.board.hexes import location_of
from umpire.games.asl.board.lifetimes import FOUGHT, TRIED, USED, Status, phase_code
from umpire.games.asl.board.machines import (
    CREW_OUT_OF_ACTION,
    STUCK,
    first_marker_among,
    in_play,
    is_open_to_small_arms,
    machine_of,
    passengers_of,
    vehicles_in,
)
from umpire.games.asl.board.names import chart_id, inputs_for
from umpire.games.asl.board.pieces import is_broken, is_personnel, state_of
from umpire.games.asl.counters.counter import State
from umpire.games.asl.fire.marked_firers import FIRE_MARKERS
from umpire.games.asl.guns.notation import DISPENSERS
from umpire.games.asl.vehicles.armament import Mounted
from umpire.model.board import Hexes, Job, Pick
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Piece

BOG_TERRAIN = {
    "woods": "woods",
    "foxhole-woods": "woods",
    "wooden": "wooden",
    "stone": "stone",
    "fortified-wooden": "wooden",
    "fortified-stone": "stone",
    "rubble-wooden": "rubble",
    "rubble-stone": "rubble",
    "graveyard": "graveyard",
    "trench": "other",
}
"""Each terrain that calls for a Bog check has its name on that chart (D8.2, B27.55)."""


def machine_jobs(view: MatchView) -> list[Job]:
    return [*_bailing_out(view), *_for_the_phase(view)]


def _bailing_out(view: MatchView) -> Iterator[Job]:
    for piece in _all(view):
        riders = [each for each in passengers_of(view, piece, riding=True) if is_personnel(each)]
        if any(state_of(each) is State.PINNED or is_broken(each) for each in riders):  # D6.23
            text = f"{piece.place}: riders Bail Out, with an NMC. Say {piece.place} is unloaded"
            yield Job(text=text, side=piece.side)


def _for_the_phase(view: MatchView) -> list[Job]:
    phase = phase_code(view)
    if phase == "RPh":
        return list(_in_the_rally_phase(view))
    if phase == "MPh":
        return [*_for_the_mover(view), *_for_the_defenders(view), *_bog_removals(view)]
    if phase == "CCPh":
        return list(_close_combats(view))
    return []


def moving_vehicle(view: MatchView) -> Piece | None:
    """Return the vehicle whose move is under way, if this seat sees it and it is no wreck."""
    move = view.position.move
    if move is None or phase_code(view) != "MPh":
        return None
    return next((each for each in vehicles_in(view, move.place) if each.id in move.units), None)


def first_fire_at_a_vehicle(view: MatchView) -> list[Job]:
    vehicle = moving_vehicle(view)
    move = view.position.move
    if vehicle is None or move is None:
        return []
    if move.owes:
        return [_residual_fire(view, vehicle, move.owes)]
    text = f"{_name(vehicle)}: First Fire, if any"
    return [Job(text=text, side=1 - vehicle.side, chart=chart_id(view.game, "to-hit"))]


def roll_for_entering(view: MatchView, vehicle: Piece) -> str:
    """Name the chart on which residual FP attacks a vehicle in its hex, or return "" (A8.222)."""
    machine = machine_of(vehicle)
    if not (machine.is_vehicle and places.residual_on(view.place(vehicle.place))):
        return ""
    if not machine.is_afv:
        return "soft-vehicle"
    return "collateral" if is_open_to_small_arms(view, vehicle) else ""


def _residual_fire(view: MatchView, vehicle: Piece, chart: str) -> Job:
    """The smoke of its hex counts, and so does the TEM unless it is on a road (A8.2, D5.31)."""
    place = vehicle.place
    move = view.position.move
    is_on_a_road = move is not None and "by-road" in move.manner
    tem = 0 if is_on_a_road else places.tem_of(view, place, "vehicle")
    fp = places.residual_on(view.place(place))
    inputs: dict[str, Value] = {"fp": fp, "tem": tem, "other": smoke_drm(view, place)}
    if chart == "soft-vehicle":
        inputs = {"fp": fp, "other": tem + smoke_drm(view, place)}
    if view.fact("underfoot") in ("mud", "deep-snow"):
        inputs["cushioned"] = "no"
    job = _against(view, vehicle, f"{place} residual FP {fp}, which attacks first", chart, inputs)
    return replace(job, is_due=True)


def _all(view: MatchView) -> Iterator[Piece]:
    for side in (view.attacker, 1 - view.attacker):
        for place in sorted(view.position.machines, key=location_of):
            yield from in_play(view, place, side)


def _name(piece: Piece) -> str:
    return f"{piece.place} {machine_of(piece).label}"


def _job(
    view: MatchView, piece: Piece, text: str, chart: str, inputs: Mapping[str, Value] | None = None
) -> Job:
    """Make a job that a piece does itself."""
    return Job(
        text=text,
        side=piece.side,
        chart=chart_id(view.game, chart),
        hexes=Hexes(own=(Pick(piece.place, (piece.id,), piece.side),)),
        inputs=inputs_for(view.game, chart, inputs or {}),
    )


def _against(
    view: MatchView,
    vehicle: Piece,
    text: str,
    chart: str,
    inputs: Mapping[str, Value] | None = None,
) -> Job:
    """Make a job that a vehicle's enemy does."""
    return Job(
        text=text,
        side=1 - vehicle.side,
        chart=chart_id(view.game, chart),
        hexes=Hexes(target=Pick(vehicle.place, (vehicle.id,), vehicle.side)),
        inputs=inputs_for(view.game, chart, inputs or {}),
    )


def _in_the_rally_phase(view: MatchView) -> Iterator[Job]:
    for piece in _all(view):
        is_shocked = first_marker_among(piece, (Status.SHOCK, Status.UK))
        if is_shocked and TRIED not in piece.markers:  # C7.42
            yield _job(view, piece, f"{_name(piece)}: Shock, at the end of the phase", "shock")
        to_try = repairs.yet_to_try(piece)
        if to_try and not first_marker_among(piece, CREW_OUT_OF_ACTION):
            which = "" if to_try[0] is Mounted.GUN else f" {to_try[0].label}"
            yield _job(view, piece, f"{_name(piece)}: repair{which}", "repair")


def _for_the_mover(view: MatchView) -> Iterator[Job]:
    vehicle = moving_vehicle(view)
    move = view.position.move
    if vehicle is None or move is None:
        return
    yield from first_fire_at_a_vehicle(view)
    is_soft = view.fact("underfoot") in ("mud", "deep-snow")
    if is_soft and Status.CHECKED_IN_SECRET not in vehicle.markers:  # D8.23
        yield _against(view, vehicle, "Secret bog check", "secret-bog")
    if first_marker_among(vehicle, CREW_OUT_OF_ACTION):
        return
    machine = machine_of(vehicle)
    is_checked = Status.CHECKED_FOR_BOG in vehicle.markers or first_marker_among(vehicle, STUCK)
    if places.terrain_of(view, vehicle.place) in BOG_TERRAIN and not (is_checked or move.manner):
        yield _job(view, vehicle, "Bog check", "bog")
    has_fire_left = not first_marker_among(vehicle, (*FIRE_MARKERS, Status.BOUNDING_FIRE))
    enemies = [each for each in view.stack(vehicle.place, 1 - vehicle.side) if is_personnel(each)]
    if has_fire_left and (enemies or view.masked(vehicle.place, 1 - vehicle.side)):
        yield _job(view, vehicle, "Overrun", "overrun")  # D7.1
    if not all(map(is_broken, enemies)):  # D7.2
        yield _close_combat(view, vehicle, "Reaction Fire")
    if has_fire_left and machine.has_gun and "malf" not in machine.traits:  # D3.3
        yield _job(view, vehicle, "Bounding First Fire", "to-hit")
    if _may_dispense_smoke(vehicle):
        yield _job(view, vehicle, "Smoke dispenser", "smoke-dispenser")


def _may_dispense_smoke(vehicle: Piece) -> bool:
    machine = machine_of(vehicle)
    has_one = any(
        name in machine.figures or machine.depends_on_the_year(name) for name in DISPENSERS
    )
    return has_one and vehicle.markers.keys().isdisjoint((USED, Status.DISPENSED))  # D13.2


def _for_the_defenders(view: MatchView) -> Iterator[Job]:
    """Offer these to every vehicle that might, since only the players know which see the mover."""
    for piece in _all(view) if view.position.move else ():
        is_manned = machine_of(piece).is_vehicle and not first_marker_among(
            piece, CREW_OUT_OF_ACTION
        )
        if piece.side == view.attacker or not is_manned:
            continue
        has_tried = Status.TRIED_MOTION in piece.markers
        if not (has_tried or first_marker_among(piece, (*STUCK, *FIRE_MARKERS))):  # D2.401
            yield _job(view, piece, f"{piece.place}: Motion attempt", "motion-attempt")
        if _may_dispense_smoke(piece):
            yield _job(view, piece, f"{piece.place}: smoke dispenser", "smoke-dispenser")


def _bog_removals(view: MatchView) -> Iterator[Job]:
    """A vehicle tries at the start of its MPh, and not in the one in which it bogs (D8.3)."""
    for piece in _all(view):
        is_bogged = first_marker_among(piece, (Status.BOGGED, Status.MIRED))
        cannot = (Status.IMMOBILE, Status.CHECKED_FOR_BOG, *CREW_OUT_OF_ACTION, *FIRE_MARKERS)
        if piece.side == view.attacker and is_bogged and piece.markers.keys().isdisjoint(cannot):
            yield _job(view, piece, f"{_name(piece)}: bog removal", "bog-removal")


def _close_combats(view: MatchView) -> Iterator[Job]:
    for piece in _all(view):
        enemies = [each for each in view.stack(piece.place, 1 - piece.side) if is_personnel(each)]
        is_open_to_it = machine_of(piece).is_vehicle and FOUGHT not in piece.markers
        if is_open_to_it and not all(map(is_broken, enemies)):
            yield _close_combat(view, piece, f"{_name(piece)}: close combat")


def _close_combat(view: MatchView, vehicle: Piece, text: str) -> Job:
    side = 1 - vehicle.side
    hexes = Hexes(
        (Pick(vehicle.place, side=side),), Pick(vehicle.place, (vehicle.id,), vehicle.side)
    )
    return Job(text=text, side=side, chart=chart_id(view.game, "cc-vehicle"), hexes=hexes)
