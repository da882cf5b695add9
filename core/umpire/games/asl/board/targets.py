"""The units in a hex that an attack falls on, and how their move exposes them."""

from msgspec import Struct
from msgspec.structs import replace

from umpire.games.asl.board import places
from umpire.games.asl.board.lifetimes import MELEE, phase_code
from umpire.games.asl.board.pieces import (
    UNKNOWN,
    counter_of,
    is_personnel,
    is_weapon,
    unit_of,
    with_their_weapons,
)
from umpire.games.asl.board.sighting import LineOfSight, is_mover_given_away
from umpire.games.asl.counters.counter import Counter, Marker
from umpire.games.asl.counters.stacking import overstacking
from umpire.model.board import Pick
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Move, Piece


class Targets(Struct, frozen=True, kw_only=True):
    pieces: list[Piece]
    counters: list[Counter]
    inputs: dict[str, Value]
    warnings: list[str]
    reveals: tuple[int, ...]
    has_unseen: bool
    """Whether the attack also falls on units that this seat may not see."""
    is_masked: bool
    """Whether the board shows a question mark there, for units that are not in `pieces`."""
    has_unknown: bool
    """Whether Umpire itself has not been told what is under such a question mark."""


def move_under_fire(view: MatchView) -> Move | None:
    """Return the move that First Fire would be at (A8.1), if any of its units is left there."""
    move = view.position.move
    if move is None or phase_code(view) != "MPh":
        return None
    stack = view.position.stacks.get(move.place, [])
    return move if any(piece.id in move.units and not is_weapon(piece) for piece in stack) else None


def targets_in(
    view: MatchView, pick: Pick, side: int, sight: LineOfSight, *, at_movers: bool
) -> Targets:
    place = pick.place
    stack = view.stack(place, side)
    unseen = view.unseen(place, side)
    move = move_under_fire(view) if at_movers else None
    warnings = []
    if move and (move.place, move.side) != (place, side):
        move = None
    if at_movers and move is None and phase_code(view) == "MPh" and side == view.attacker:
        warnings.append(
            f"Umpire has not seen a move into {place}, so all there are hit, with no FFNAM."
        )

    ids = pick.units or (move.units if move else ())
    units = [piece for piece in stack if not ids or piece.id in ids]
    unseen = [piece for piece in unseen if not ids or piece.id in ids]
    pieces = with_their_weapons([piece for piece in units if is_personnel(piece)], stack)
    has_unknown = any(piece.counter == UNKNOWN for piece in units)
    is_masked = has_unknown or any(piece in unseen for piece in view.masked(place, side))

    inputs = _exposure(view, move) if move else {}
    is_given_away = move is not None and is_mover_given_away(view, place, side, inputs, sight)
    counters = [counter_of(view, piece) for piece in pieces]
    reveals = tuple(piece.id for piece in pieces if is_given_away and piece.secret)
    if is_given_away:
        counters = [replace(each, markers=each.markers - {Marker.CONCEALED}) for each in counters]
    if is_given_away and (reveals or is_masked):
        warnings.append("Seen moving like that, it loses its concealment (A12.14).")
    elif is_masked and not pieces:
        inputs["concealed"] = True

    crowd = [unit_of(view, piece) for piece in stack if is_personnel(piece)]
    if excess := overstacking(crowd):  # A5.131
        inputs |= {"overstacked_by": excess, "target_overstacked": excess}
    if any(MELEE in piece.markers for piece in pieces) and phase_code(view) not in ("MPh", "CCPh"):
        warnings.append("Fire into a Melee hits both sides, with the same dice (A11.15).")
    return Targets(
        pieces=pieces,
        counters=counters,
        inputs=inputs,
        warnings=warnings,
        reveals=reveals,
        has_unseen=bool(unseen),
        is_masked=is_masked,
        has_unknown=has_unknown,
    )


def for_a_sniper(targets: Targets) -> Targets:
    """Leave out hidden units, which no sniper attacks (A14.22)."""
    pieces = [piece for piece in targets.pieces if not (piece.secret and piece.secret.is_hidden)]
    ids = {piece.id for piece in pieces}
    counters = [counter for counter in targets.counters if counter.id in ids]
    return replace(targets, pieces=pieces, counters=counters, has_unseen=False)


def _exposure(view: MatchView, move: Move) -> dict[str, Value]:
    inputs: dict[str, Value] = {}
    is_assault = "assault" in move.manner and len(move.path) == 2  # A4.61
    is_in_trenches = all(places.terrain_of(view, place) == "trench" for place in move.path[-2:])
    if not (is_assault or is_in_trenches):  # A4.6
        inputs["ffnam"] = True
    if "bypass" in move.manner:  # A4.34
        inputs["terrain"] = "open"
    if "by-road" in move.manner:  # A4.132
        inputs["terrain"] = "road"
    return inputs
