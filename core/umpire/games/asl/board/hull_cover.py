"""The cover that an AFV or a wreck gives to infantry in its Location (D9.3)."""

from umpire.games.asl.board import mobility, places
from umpire.games.asl.board.findings import Findings
from umpire.games.asl.board.lifetimes import MELEE, Status
from umpire.games.asl.board.machines import WRECK, is_a_wreck, machine_of
from umpire.games.asl.board.roll_in_hand import IN_ONE_LOCATION, RollInHand
from umpire.games.asl.board.wording import terrain_records
from umpire.model.board import Hexes
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Piece

AS_TERRAIN = "wreck"


def fill_in_cover_of_a_hull(roll: RollInHand, hexes: Hexes, findings: Findings) -> None:
    """For this roll alone, give that cover to a target whose terrain gives none."""
    view = roll.view
    names = roll.names
    target = hexes.target
    terrain = str(findings.inputs.get("terrain"))
    if target is None or target.side is None or not _gives_no_tem(view, terrain):
        return
    is_from_inside = any(pick.place == target.place for pick in hexes.own)
    if is_from_inside and not names.is_one_of("overrun"):  # D7.15
        return
    if names.is_one_of(*IN_ONE_LOCATION) or not names.enemy_counters:
        return
    if "vehicle" in findings.inputs or roll.is_typed("vehicle", "aboard", "terrain"):
        return

    cover = cover_of_a_hull(view, target.place, target.side, terrain)
    findings.inputs |= cover
    if "tem" in cover:
        findings.warnings.append("The TEM is that of the AFV or the wreck there (D9.3).")
    _ask_whether_it_has_moved(view, target.place, target.side, findings)
    if any(MELEE in piece.markers for piece in view.stack(target.place)):
        _ask_whether_it_has_moved(view, target.place, 1 - target.side, findings)


def cover_of_a_hull(view: MatchView, place: str, side: int, terrain: str) -> dict[str, Value]:
    """Return the inputs that give one side's infantry that cover, if it has any and needs it."""
    if not (_gives_no_tem(view, terrain) and is_beside_a_hull(view, place, side)):
        return {}
    if places.is_open_ground(view, terrain):
        return {"terrain": AS_TERRAIN}
    # Other terrain has to stay, since a marsh halves HE and grain may burn.
    return {"tem": terrain_records(view)[AS_TERRAIN].fields["tem"]}


def is_beside_a_hull(view: MatchView, place: str, side: int) -> bool:
    """Say whether one side's infantry there is known to have that cover."""
    hulls = _hulls_for(view, place, side)
    return any(mobility.mobility_of(hull).is_moving_target is False for hull in hulls)


def _ask_whether_it_has_moved(view: MatchView, place: str, side: int, findings: Findings) -> None:
    if is_beside_a_hull(view, place, side):
        return
    for hull in _hulls_for(view, place, side):
        if mobility.mobility_of(hull).is_moving_target is None:
            label = machine_of(hull).label
            findings.ask(
                f"The {label} gives cover unless it is a moving target (D9.3). "
                f"Say {place} {label} is not moved, or is moved, or is motion."
            )


def _gives_no_tem(view: MatchView, terrain: str) -> bool:
    record = terrain_records(view).get(terrain)
    return record is not None and not record.fields["tem"]


def _hulls_for(view: MatchView, place: str, side: int) -> list[Piece]:
    return [piece for piece in view.machines(place) if _is_cover(piece, side)]


def _is_cover(piece: Piece, side: int) -> bool:
    """Say whether it is a wreck that does not burn, or an AFV that is friendly or Abandoned."""
    if is_a_wreck(piece):
        return piece.state == WRECK
    return machine_of(piece).is_afv and (piece.side == side or Status.ABANDONED in piece.markers)
