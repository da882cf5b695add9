"""A gun's acquisition of a hex (C6.5). The gun is known by its name and the hex it fires from."""

from collections.abc import Mapping

from umpire.games.asl.board.lifetimes import ACQUIRED
from umpire.games.asl.board.machines import (
    CREW_OUT_OF_ACTION,
    crew_of,
    first_marker_among,
    machine_of,
)
from umpire.games.asl.board.names import ChartNames
from umpire.games.asl.board.pieces import is_broken
from umpire.games.asl.board.places import acquiring_gun
from umpire.games.asl.guns.notation import read_machine
from umpire.model.board import Hexes, Pick
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import GOOD, Item, Piece, Place, Placed, marked, unmarked


def marker_name(names: ChartNames, hexes: Hexes, inputs: Mapping[str, Value]) -> str:
    """Name the marker of the gun that fires, or return "" if it has no name or no hex."""
    gun = names.value_in(inputs, "gun")
    if not (gun and hexes.own and names.has("acquired")):
        return ""
    own = hexes.own[0]
    number = f"#{own.units[0]}" if own.units else ""
    return f"{ACQUIRED}{read_machine(str(gun)).label} in {own.place}{number}"


def _markers_by(gun: Piece, place: Place) -> list[str]:
    """List a gun's acquisition markers in a place. `marker_name` ends each with its id."""
    return [name for name in place.markers if name.endswith(f"#{gun.id}")]


def has_acquired(view: MatchView, gun: Piece, target: Pick | None) -> bool:
    return target is not None and bool(_markers_by(gun, view.place(target.place)))


def without_acquisition_by(view: MatchView, gun: Piece) -> MatchView:
    changed = []
    for place in view.position.places.values():
        if own := _markers_by(gun, place):
            changed.append(unmarked(place, *own))
    return view.with_items(*changed)


def without_lapsed_acquisition(view: MatchView) -> MatchView:
    """A gun loses it when it is lost, or has no crew in Good Order to aim it (C6.5)."""
    for place in view.position.places.values():
        for name in place.markers:
            gun = acquiring_gun(view, name)
            if gun and gun.is_machine and not _is_aimed(view, gun):
                view = without_acquisition_by(view, gun)
    return view


def _is_aimed(view: MatchView, gun: Piece) -> bool:
    if gun.state != GOOD or first_marker_among(gun, CREW_OUT_OF_ACTION):
        return False
    crew = crew_of(view, gun)
    return machine_of(gun).is_vehicle or (crew is not None and not is_broken(crew))


def acquisition_of(view: MatchView, name: str, target: str, side: int) -> tuple[int, str]:
    """Return what a gun has on a hex, with a warning if that rests on a line of sight (C6.51)."""
    here = {piece.id for piece in (*view.stack(target, side), *view.machines(target, side))}
    for place in map(view.place, view.position.places):
        marker = place.markers.get(name)
        if marker and place.name == target:
            return int(marker.value), ""
        if marker and here.intersection(marker.units):
            doubt = f"Acquired holds only if it has stayed in sight since {place.name} (C6.51)."
            return int(marker.value), doubt
    return 0, ""


def with_acquisition(view: MatchView, name: str, hexes: Hexes, value: int) -> MatchView:
    """A gun has one acquisition at most, so a shot takes away any other."""
    assert hexes.target is not None
    holding = [place for place in view.position.places.values() if name in place.markers]
    changed: list[Item] = [unmarked(place, name) for place in holding]
    view = view.with_items(*changed)
    if not value:
        return view
    marker = Placed(value=value, units=hexes.target.units)
    return view.with_items(marked(view.place(hexes.target.place), name, marker))
