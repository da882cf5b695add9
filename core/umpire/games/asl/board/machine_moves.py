"""Moving a vehicle or a gun: `F5 to G6 stop`, `F5 pak40 to F6`, and `F5 to G6 copy`."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.board import mobility, places
from umpire.games.asl.board.acquisition import without_acquisition_by
from umpire.games.asl.board.hexes import is_like_a_hex, place_called
from umpire.games.asl.board.lifetimes import Status, has_prep_fired
from umpire.games.asl.board.machine_jobs import (
    BOG_TERRAIN,
    first_fire_at_a_vehicle,
    roll_for_entering,
)
from umpire.games.asl.board.machine_states import BECOMES
from umpire.games.asl.board.machine_telling import NewMachine, state_called
from umpire.games.asl.board.machines import (
    CREW_OUT_OF_ACTION,
    STUCK,
    crew_of,
    first_marker_among,
    is_a_wreck,
    machine_of,
    machines_in_words,
    passengers_of,
    with_its_people_as_secret,
)
from umpire.games.asl.board.moving import OFFBOARD
from umpire.games.asl.board.pieces import hiding_markers_of, with_its_secret, with_their_weapons
from umpire.games.asl.board.telling import hex_in_words, with_new_machine
from umpire.games.asl.counters.counter import Marker
from umpire.model.board import Statement, Told
from umpire.model.match_view import MatchView
from umpire.model.position import Move, Piece, unmarked
from umpire.text.names import fold
from umpire.text.wording import quoted

COPY = "copy"
_SAID_OF_A_MOVE = ("stopped", "motion", "ce", "bu")
_FOR_ONE_STEP = ("bypass", "by-road")


def move_machine(view: MatchView, piece: Piece, statement: Statement) -> Told:
    view, path, said = _read(view, piece, statement.words)
    start = piece.place
    end = path[-1]
    if COPY in said:
        return _copied(view, piece, end)
    if end == start and len(path) == 1 and not statement.is_from_offboard:
        raise InputError(f"It is in {end} already. Name the hex that it goes to.")

    # It stops at residual FP that can harm it, since that attack comes before anything else.
    rest: list[str] = []
    if mobility.is_its_mph(view, piece):
        owing = [each for each in path if roll_for_entering(view, replace(piece, place=each))]
        stop = path.index(owing[0]) + 1 if owing else len(path)
        rest = path[stop:]
        path = path[:stop]
        end = path[-1]
    warnings = list(_doubts(view, piece, end))
    if rest:
        warnings.append(f"It stops here for that roll. Then go on with: to {' '.join(rest)}")
        said = [state for state in said if state in ("ce", "bu")]
    view = without_acquisition_by(view, piece)
    company = view.position.aboard(piece.id)
    if crew := crew_of(view, piece):
        company = with_their_weapons([crew], view.position.stacks[start])
    piece = unmarked(replace(piece, place=end), Status.EMPLACED, Marker.HIDDEN)  # C11.2
    piece = mobility.having_entered_a_hex(view, with_its_secret(view, piece))
    if not machine_of(piece).is_vehicle:
        piece = unmarked(mobility.stopped(view, piece), Status.MOVING_TARGET)
    for state in said:
        piece = BECOMES[state](view, piece) if state in _SAID_OF_A_MOVE else piece
    view = view.with_items(piece, *(replace(each, place=end) for each in company))
    view = with_its_people_as_secret(view, piece)

    opens = None
    if mobility.is_its_mph(view, piece):
        units = (piece.id, *(each.id for each in company))
        manner = tuple(word for word in said if word in _FOR_ONE_STEP)
        steps = (start, *path)
        move = Move(when=view.now, side=piece.side, units=units, path=steps, manner=manner)
        view = view.with_items(replace(move, owes=roll_for_entering(view, piece)))
        opens = next(iter(first_fire_at_a_vehicle(view)), None)
    who = f"{view.sides[piece.side]} {machines_in_words(view, [piece])}"
    way = f"{OFFBOARD if statement.is_from_offboard else start} to {end}"
    words = ", ".join(filter(None, [f"{who}: {way}", places.place_in_words(view, end)]))
    return Told(view, " ".join([f"{words}.", *warnings]), opens=opens, named=[piece])


def _read(
    view: MatchView, piece: Piece, words: Sequence[str]
) -> tuple[MatchView, list[str], list[str]]:
    """Take in what is said of the hexes, and return those with what is said of the move."""
    path: list[str] = []
    said: list[str] = []
    for word in places.with_figures_joined(words):
        if is_like_a_hex(word):
            path.append(place_called(view, word))
            said = [each for each in said if each not in _FOR_ONE_STEP]
        elif not path:
            raise InputError(f"{quoted(word)} is not a hex. After 'to', type one such as G6.")
        elif fold(word) in (COPY, *_FOR_ONE_STEP):
            said.append(fold(word))
        elif state_called(word) in _SAID_OF_A_MOVE and machine_of(piece).is_vehicle:
            said.append(state_called(word))
        elif place := places.described(view, view.place(path[-1]), word, piece.side):
            view = view.with_items(place)
        elif fold(word) != "to":
            fix = "Try a terrain, stop, motion, ce, bu, bypass or copy."
            raise InputError(f"{quoted(word)} says nothing of its move. {fix}")
    if not path:
        raise InputError("After 'to', type the hex that it goes to.")
    return view, path, said


def _doubts(view: MatchView, piece: Piece, end: str) -> list[str]:
    if not mobility.is_its_mph(view, piece):
        return []
    doubts = []
    why = first_marker_among(piece, (*STUCK, *CREW_OUT_OF_ACTION))
    if is_a_wreck(piece):
        why = "a wreck"
    if why or has_prep_fired(view, piece):
        doubts.append(f"It should not move: {why or 'Prep Fire'}. Undo takes it back.")
    is_close_terrain = places.terrain_of(view, end) in (*BOG_TERRAIN, "orchard")
    if is_close_terrain and passengers_of(view, piece, riding=True):
        doubts.append(
            "Unless it is on a road or in bypass, its riders may have to Bail Out (D6.21)."
        )
    return doubts


def _copied(view: MatchView, piece: Piece, place: str) -> Told:
    """A copy is fresh, but as secret as the one that it is made from."""
    machine = machine_of(BECOMES["repaired"](view, piece))
    hiding = [str(marker) for marker in hiding_markers_of(piece)]
    view, copy = with_new_machine(view, place, NewMachine(machine, piece.side, hiding), spare=[])
    return Told(view, f"{hex_in_words(view, place)}.", named=[copy, *view.stack(place)])
