"""When a concealed unit gives itself away, by its move or by its fire (A12.14, A12.34)."""

from collections.abc import Mapping

from msgspec import Struct

from umpire.games.asl.board import places
from umpire.games.asl.board.hull_cover import is_beside_a_hull
from umpire.games.asl.board.lifetimes import MELEE, Status
from umpire.games.asl.board.machines import CREW_OUT_OF_ACTION, vehicles_in
from umpire.games.asl.board.pieces import is_personnel
from umpire.games.asl.counters.counter import State
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Piece

FARTHEST_TO_BE_SEEN = 16
_SNOW = ("falling-snow", "heavy-snow", "ground-snow", "deep-snow")


class LineOfSight(Struct, frozen=True, kw_only=True):
    """What the firers can see of their target."""

    watchers_range: int | None
    """This is the range of the nearest firer in Good Order, if there is one."""
    hexside: Value
    denies_ffmo: bool
    """Whether a hindrance or Height Advantage keeps its hex from being Open Ground."""


def is_mover_given_away(
    view: MatchView, place: str, side: int, exposure: Mapping[str, Value], sight: LineOfSight
) -> bool:
    """Say whether a stack loses its concealment to a firer. Open Ground is as in A10.531."""
    if sight.watchers_range is None or sight.watchers_range > FARTHEST_TO_BE_SEEN:
        return False
    hexside = sight.hexside
    is_behind_bocage = hexside == "bocage" or view.fact("bocage") in _bocage_settings(hexside)
    is_careful = is_behind_bocage or not exposure.get("ffnam")  # B9.55
    if not is_careful:
        return True
    if hexside not in (None, "none") or sight.denies_ffmo or is_beside_a_hull(view, place, side):
        return False
    terrain = str(exposure.get("terrain") or places.terrain_of(view, place))
    return places.is_open_ground(view, terrain) and not _is_camouflaged(view, side)


def _bocage_settings(hexside: Value) -> tuple[str, ...]:
    """List the match's settings under which this kind of hexside is bocage."""
    return ("yes", f"{hexside}s") if hexside in ("hedge", "wall") else ()


def _is_camouflaged(view: MatchView, side: int) -> bool:
    """Say whether its infantry may Assault Move into Open Ground unseen (E3.712)."""
    is_snowy = view.fact("weather") in _SNOW or view.fact("underfoot") in _SNOW
    return is_snowy and view.fact("winter_camouflage", side) != "no"


def has_a_watcher(view: MatchView, place: str, side: int) -> bool:
    """Say whether a side has a unit in Good Order in a place, which so sees whoever fires at it."""
    for piece in view.stack(place, side):
        if is_personnel(piece) and piece.state == State.GOOD and MELEE not in piece.markers:
            return True
    vehicles = vehicles_in(view, place, side)
    return any(vehicle.markers.keys().isdisjoint(CREW_OUT_OF_ACTION) for vehicle in vehicles)


def is_shot_given_away(gun: Piece, hexes: int, coloured_die: int) -> bool:
    """Say whether its fire reveals a vehicle or a gun to a watcher at this range."""
    if Status.EMPLACED not in gun.markers or hexes == 0:
        return hexes <= FARTHEST_TO_BE_SEEN
    return coloured_die >= (5 if hexes <= FARTHEST_TO_BE_SEEN else 6)
