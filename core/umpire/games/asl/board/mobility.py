"""What is known of a vehicle's movement, and the To Hit cases that follow from it (C.8).

Players count MP aloud, so Umpire is told little. Each fact here is true, false, or None if only
the players know it. A shot asks for it then, and offers only the answers that could be right.
"""

from msgspec import Struct

from umpire.games.asl.board.lifetimes import Status, phase_code, phase_of_this_turn
from umpire.games.asl.board.machines import CREW_OUT_OF_ACTION, STUCK, first_marker_among
from umpire.games.asl.board.pieces import with_marker
from umpire.model.match_view import MatchView
from umpire.model.position import Piece, unmarked

Options = dict[str, str]
"""These are the values of an input that could be right, each with its words."""


class Mobility(Struct, frozen=True, kw_only=True):
    has_entered: bool | None
    """Whether it has entered a new hex in this player turn."""
    is_moving_target: bool | None
    is_under_way: bool | None
    """Whether it is in Motion, or has not stopped."""


def mobility_of(piece: Piece) -> Mobility:
    markers = piece.markers
    may_have_changed = not markers.keys().isdisjoint((Status.MOTION, Status.UNSURE, Status.UNTOLD))
    is_under_way: bool | None = Status.MOTION in markers
    if first_marker_among(piece, (*STUCK, *CREW_OUT_OF_ACTION)):
        is_under_way = False
    elif may_have_changed and Status.SETTLED not in markers:
        is_under_way = None

    has_entered = None if Status.UNTOLD in markers else Status.ENTERED in markers
    is_moving_target: bool | None = Status.MOVING_TARGET in markers or Status.MOTION in markers
    if not is_moving_target and None in (has_entered, is_under_way):
        is_moving_target = None
    return Mobility(
        has_entered=has_entered, is_moving_target=is_moving_target, is_under_way=is_under_way
    )


def has_had_its_move(view: MatchView, side: int) -> bool:
    """Say whether that side's MPh has begun in this player turn."""
    return side == view.attacker and view.now >= phase_of_this_turn(view, "MPh")


def is_its_mph(view: MatchView, piece: Piece) -> bool:
    return piece.side == view.attacker and phase_code(view) == "MPh"


# What a player says


def having_entered_a_hex(view: MatchView, piece: Piece) -> Piece:
    """Note a move. If it was one of an earlier player turn, only how it ended still matters."""
    if has_had_its_move(view, piece.side):
        piece = with_marker(view, piece, Status.ENTERED)
        piece = with_marker(view, piece, Status.MOVING_TARGET)
    piece = unmarked(piece, Status.UNTOLD, Status.SETTLED, Status.MOTION, Status.CHECKED_FOR_BOG)
    return with_marker(view, piece, Status.UNSURE)


def stopped(view: MatchView, piece: Piece) -> Piece:
    """One that was in Motion stays a moving target for the rest of the player turn (C6.1)."""
    if Status.MOTION in piece.markers:
        piece = with_marker(view, piece, Status.MOVING_TARGET)
    return with_marker(view, unmarked(piece, Status.MOTION, Status.UNSURE), Status.SETTLED)


def in_motion(view: MatchView, piece: Piece) -> Piece:
    piece = with_marker(view, unmarked(piece, Status.UNSURE), Status.MOTION)
    return with_marker(view, piece, Status.SETTLED)


def never_having_moved(view: MatchView, piece: Piece) -> Piece:
    moves = (Status.MOTION, Status.MOVING_TARGET, Status.ENTERED, Status.UNTOLD)
    return stopped(view, unmarked(piece, *moves))


# As a target


def movements_of(view: MatchView, piece: Piece) -> Options:
    """List what To Hit's `movement` could be for a shot at a vehicle."""
    known = mobility_of(piece)
    may_have_moved = known.is_moving_target is None and has_had_its_move(view, piece.side)
    options = {}
    if not known.is_moving_target:
        options["stationary"] = "stationary: it has stood still in this player turn"
    if not known.is_under_way and (known.is_moving_target or may_have_moved):
        options["moved"] = "halted: it has stopped"
    if known.is_under_way is not False:
        still = "it has not stopped" if is_its_mph(view, piece) else "it has a Motion counter"
        options["non-stopped"] = f"moving: {still}"
    return options


def with_movement(view: MatchView, piece: Piece, movement: str) -> Piece | None:
    """Remember an answer. Returns None for one that holds only for this shot."""
    if movement == "stationary":
        return never_having_moved(view, piece)
    if movement == "moved":
        return stopped(view, with_marker(view, piece, Status.MOVING_TARGET))
    if movement == "non-stopped" and not is_its_mph(view, piece):
        return in_motion(view, piece)
    return None


# As a firer


def situations_of(view: MatchView, piece: Piece) -> Options:
    """List the rows of the To Hit card that a vehicle could be firing on."""
    known = mobility_of(piece)
    phase = phase_code(view)
    row = {"PFPh": "prep", "AFPh": "advancing", "CCPh": "cc"}.get(phase, "defensive")
    standing = f"{row}-stopped"
    going = f"{row}-motion"
    if is_its_mph(view, piece):
        standing = "move-stopped"
        going = "move-non-stopped"

    options = {}
    if not known.is_under_way:
        options[standing] = "stopped"
    if known.is_under_way is not False:
        options[going] = "moving"
    if phase != "AFPh" or known.has_entered is False:
        return options
    in_a_new_hex = {f"{row}-moved": f"new hex, {words}" for row, words in options.items()}
    in_the_same_hex = {row: f"same hex, {words}" for row, words in options.items()}
    return in_a_new_hex if known.has_entered else in_the_same_hex | in_a_new_hex


def with_situation(view: MatchView, piece: Piece, situation: str) -> Piece | None:
    """Remember an answer. Returns None for one that holds only for this shot."""
    if situation == "move-non-stopped":
        return None
    if situation.endswith("-moved"):
        piece = having_entered_a_hex(view, piece)
    elif situation.startswith("advancing"):
        piece = unmarked(piece, Status.UNTOLD, Status.ENTERED)
    return in_motion(view, piece) if "motion" in situation else stopped(view, piece)
