"""Bringing reinforcements on: they are put down in a hex, and then move into it (A2.5)."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.board.hexes import is_like_a_hex, place_called
from umpire.games.asl.board.machine_names import typed_name_of
from umpire.games.asl.board.pieces import UNKNOWN, is_weapon, name_of
from umpire.model.board import Statement, Told, Verb
from umpire.model.match_view import MatchView
from umpire.model.position import Piece, Position
from umpire.text.wording import quoted

Tell = Callable[[MatchView, Statement], Told]

_ANY_HEX = "A1"


def read_units(view: MatchView, tell: Tell, words: Sequence[str], side: int) -> list[Piece]:
    empty = replace(view, position=Position(), boards=())
    _, new = _put_down(empty, tell, _ANY_HEX, words, side)
    return new


def enter(view: MatchView, tell: Tell, units: Sequence[str], way: Sequence[str], side: int) -> Told:
    if not way or not is_like_a_hex(way[0]):
        raise InputError("Name the hex where they come on, as enter A5.")
    place = place_called(view, way[0])
    view, new = _put_down(view, tell, place, units, side)
    told = Told(view, "")
    for names in _parties(new):
        move = Statement(
            place=place, chosen=names, verb=Verb.MOVES, words=way, side=side, is_from_offboard=True
        )
        moved = tell(told.view, move)
        told = replace(moved, words=f"{told.words} {moved.words}".strip(), named=new)
    return told


def _put_down(
    view: MatchView, tell: Tell, place: str, words: Sequence[str], side: int
) -> tuple[MatchView, list[Piece]]:
    told = tell(view, Statement(place=place, chosen=(), verb=Verb.GAINS, words=words, side=side))
    pieces = told.view.position.pieces.values()
    new = [piece for piece in pieces if piece != view.position.pieces.get(piece.id)]
    if told.others or not new or told.view.place(place).terrain != view.place(place).terrain:
        stray = told.others[0] if told.others else " ".join(words)
        raise InputError(f"{quoted(stray)} is not a unit. Name only counters, as 3x447 8-0.")
    if any(piece.counter == UNKNOWN for piece in new):
        raise InputError("Name the counters under the ?, as 447:concealed.")
    return told.view, new


def _parties(new: Sequence[Piece]) -> list[list[str]]:
    """Name those who move together: each vehicle or gun with its people, and then all on foot."""
    machines = [piece for piece in new if piece.is_machine]
    crews = {machine.holder for machine in machines}
    parties = [[typed_name_of(machine)] for machine in machines]
    on_foot = [
        piece for piece in new if not (piece.aboard or is_weapon(piece) or piece.id in crews)
    ]
    if on_foot or not machines:
        parties.append([f"{name_of(piece)}#{piece.id}" for piece in on_foot or new])
    return parties
