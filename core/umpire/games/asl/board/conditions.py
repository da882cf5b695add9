"""What the position knows of the weather and of pillboxes, in the charts' own inputs."""

from collections.abc import Sequence

from umpire.games.asl.board.hexes import location_of
from umpire.games.asl.board.places import height_of, terrain_of
from umpire.games.asl.board.wording import terrain_records
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView

_FOR_A_MOVE = ("weather", "underfoot", "rained", "roads", "plowed", "bocage")
_ENDS_IN_FOG = {
    (True, True): "both",
    (True, False): "firer",
    (False, True): "target",
    (False, False): "neither",
}


def has_pillbox(view: MatchView, place: str) -> bool:
    record = terrain_records(view).get(terrain_of(view, place))
    return bool(record and record.fields["nca"])


def may_be_outside_a_pillbox(view: MatchView, place: str) -> bool:
    """A unit that enters a pillbox's hex is outside it at first, as is any enemy (B30.4)."""
    move = view.position.move
    has_just_entered = move is not None and move.place == place
    return has_pillbox(view, place) and (has_just_entered or len(view.sides_in(place)) > 1)


def lacks_its_depth(view: MatchView, place: str) -> bool:
    """A gully is a level below its surroundings, so one at level 0 has likely been given none."""
    return terrain_of(view, place) == "gully" and height_of(view, place) == 0


def fog_on_the_line(view: MatchView, starts: Sequence[str], end: str) -> dict[str, Value]:
    """Say who is in the fog, if its level is known and the firers are all in it or all above."""
    if not _is_fog_placed(view) or any(_may_lie_in_fog(view, each) for each in (*starts, end)):
        return {}
    inputs = _in_fog(view, end)
    firers = {_is_fogged(view, start) for start in starts}
    if len(firers) == 1:
        inputs["fog"] = _ENDS_IN_FOG[firers.pop(), _is_fogged(view, end)]
    return inputs


def for_a_step(view: MatchView, start: str, end: str) -> dict[str, Value]:
    """Return the movement chart's inputs for the conditions on one step."""
    inputs = {name: view.fact(name) for name in _FOR_A_MOVE}
    inputs["downhill"] = height_of(view, end) < height_of(view, start)
    inputs["along_gully"] = height_of(view, end) == height_of(view, start)
    # Nobody steps between upper levels but within one building.
    if location_of(start).floor and location_of(end).floor:
        inputs["same_building"] = "yes"
    return inputs | (_in_fog(view, end) if _is_fog_placed(view) else {})


def is_known_to_be_fogged(view: MatchView, place: str) -> bool:
    return _is_fog_placed(view) and _is_fogged(view, place)


def _may_lie_in_fog(view: MatchView, place: str) -> bool:
    return lacks_its_depth(view, place) and view.fact("fog_level") == -1


def _in_fog(view: MatchView, place: str) -> dict[str, Value]:
    return {"in_fog": "yes" if _is_fogged(view, place) else "no"}


def _is_fog_placed(view: MatchView) -> bool:
    return view.fact("weather") == "fog" and view.fact("fog_level") is not None


def _is_fogged(view: MatchView, place: str) -> bool:
    level = view.fact("fog_level")
    return isinstance(level, int) and height_of(view, place) <= level
