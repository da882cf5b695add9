"""Putting vehicles and guns on the board, and saying what has become of them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.board import mobility
from umpire.games.asl.board.lifetimes import Status
from umpire.games.asl.board.machine_names import the_one_meant
from umpire.games.asl.board.machine_states import BECOMES, FOR_A_GUN_TOO, IS_NO_LONGER, SPELLINGS
from umpire.games.asl.board.machines import (
    BURNING,
    is_a_light_mortar,
    is_a_wreck,
    machine_of,
    unloaded,
    vehicles_in,
    with_all_aboard_lost,
    with_its_people_as_secret,
)
from umpire.games.asl.board.pieces import is_weapon, with_marker, with_their_weapons
from umpire.games.asl.board.smoke import with_smoke
from umpire.games.asl.counters.counter import Counter
from umpire.games.asl.guns.grammar import are_figures
from umpire.games.asl.guns.notation import Machine
from umpire.model.match_view import MatchView
from umpire.model.position import Piece
from umpire.text.names import fold, pick

MOST_MACHINES = 10
CARRYING = "carrying"
RIDERS = "riders"
LOADS = ("aboard", "riding")
UNLOADED = "unloaded"


class NewMachine(Struct):
    """A vehicle or a gun as a line describes it."""

    machine: Machine
    side: int
    states: list[str] = []
    passengers: list[Counter] = []
    riders: list[Counter] = []


def state_called(word: str) -> str:
    """Return the state that a whole word names, or "" if it names none."""
    word = SPELLINGS.get(fold(word), fold(word))
    return word if word in BECOMES else ""


def with_machine(
    view: MatchView, place: str, new: NewMachine, spare: list[Piece]
) -> tuple[MatchView, Piece]:
    """Add one. If it is like one that the line has made `spare`, it keeps that one's id."""
    machine = new.machine
    if not (machine.is_vehicle or machine.has_gun):
        raise InputError(f"Add the {machine.label}'s calibre or its armour, as 75L 8/3.")
    there = view.position.machines.get(place, [])
    if sum(piece.side == new.side for piece in view.machines(place)) >= MOST_MACHINES:
        raise InputError(f"A hex holds {MOST_MACHINES} vehicles and guns of one side at most.")
    rank = 1 + max((piece.rank for piece in there), default=0)
    piece = Piece(
        id=0, side=new.side, place=place, counter=str(machine), rank=rank, is_machine=True
    )
    if machine.is_vehicle and mobility.has_had_its_move(view, new.side):
        piece = with_marker(view, piece, Status.UNTOLD)
    elif not (machine.is_vehicle or is_a_light_mortar(piece)):
        piece = with_marker(view, piece, Status.EMPLACED)  # C11.2
    for state in new.states:
        piece = _with_state(view, piece, state, is_denied=False)

    same = next((old for old in spare if _is_the_same_type(old, piece)), None)
    if same:
        spare.remove(same)
    id = same.id if same else view.position.new_id(is_secret=piece.secret is not None)
    piece = replace(piece, id=id)
    return view.with_items(piece), piece


def _is_the_same_type(old: Piece, new: Piece) -> bool:
    return old.side == new.side and machine_of(old).label == machine_of(new).label


def with_words(view: MatchView, piece: Piece, words: Sequence[str]) -> MatchView:
    """Change one as the words after `is` say."""
    is_denied = False
    for word in words:
        if fold(word) in ("not", "no"):
            is_denied = True
            continue
        if fold(word) == UNLOADED:
            view = view.with_items(*unloaded(view, piece))
        elif not state_called(word) and are_figures([word]):
            piece = replace(piece, counter=str(machine_of(piece).with_words(word)))
        else:
            known = IS_NO_LONGER if is_denied else BECOMES
            missing = f"A vehicle or a gun cannot be{' not' * is_denied}"
            state = pick(state_called(word) or word, known, missing, prefix=True)
            piece = _with_state(view, piece, state, is_denied=is_denied)
        is_denied = False
    if is_denied:
        raise InputError(f"Say what comes off after 'not', as {piece.place} is not bogged.")
    return with_what_follows(view, piece)


def _with_state(view: MatchView, piece: Piece, state: str, *, is_denied: bool) -> Piece:
    machine = machine_of(piece)
    needs_armour = state in ("ce", "bu", "shocked", "uk", "stunned")
    is_for_it = state != "emplaced" if machine.is_vehicle else state in FOR_A_GUN_TOO
    if not is_for_it or (needs_armour and not machine.is_afv):
        raise InputError(f"The {machine.label} cannot be {state}.")
    return (IS_NO_LONGER if is_denied else BECOMES)[state](view, piece)


def with_what_follows(view: MatchView, vehicle: Piece) -> MatchView:
    """Store a change. Those aboard go with one that burns or leaves play, and get off any wreck."""
    view = view.with_items(vehicle)
    if vehicle.state == BURNING:  # B25.14
        view = view.with_items(with_smoke(view, view.place(vehicle.place), "blaze", vehicle.side))
    if vehicle.is_gone or vehicle.state == BURNING:
        return with_all_aboard_lost(view, vehicle)
    view = with_its_people_as_secret(view, vehicle)
    if is_a_wreck(vehicle):
        return view.with_items(*unloaded(view, vehicle))
    return view


def loaded(view: MatchView, units: Sequence[Piece], vehicle: Piece, *, riding: bool) -> MatchView:
    pieces = with_their_weapons(units, view.stack(vehicle.place))
    if riding:
        pieces = [with_marker(view, piece, Status.RIDING) for piece in pieces]
    return view.with_items(*(replace(piece, aboard=vehicle.id) for piece in pieces))


def with_units_loaded(
    view: MatchView, place: str, ids: Sequence[int], vehicle: Piece | None, word: str
) -> MatchView:
    """Put the chosen units, or else all of its side, on a vehicle."""
    units = [piece for piece in view.stack(place) if not is_weapon(piece)]
    units = [piece for piece in units if not ids or piece.id in ids]
    vehicles = [each for each in vehicles_in(view, place) if each.side in {u.side for u in units}]
    if not (units and vehicles):
        raise InputError(f"It takes a unit and a vehicle of its own side in {place}.")
    vehicle = vehicle or the_one_meant(view, vehicles)
    units = [piece for piece in units if piece.side == vehicle.side]
    return loaded(view, units, vehicle, riding=word == "riding")
