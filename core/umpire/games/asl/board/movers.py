"""Who goes when a player moves a stack, who stays behind, and what is dropped."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.board.lifetimes import HALTED, MELEE, has_prep_fired, phase_code
from umpire.games.asl.board.picking import nothing_known_in, pick_in
from umpire.games.asl.board.pieces import (
    UNKNOWN,
    is_broken,
    is_leader,
    is_weapon,
    state_of,
    unit_of,
    with_their_weapons,
)
from umpire.games.asl.board.wording import names_of
from umpire.games.asl.counters.counter import Marker, State
from umpire.games.asl.counters.notation import Notation
from umpire.model.board import Statement
from umpire.model.match_view import MatchView
from umpire.model.position import Move, Piece
from umpire.text.wording import quoted

_MMC_CAPACITY = 3  # A4.42
_SMC_CAPACITY = 1


class Movers(Struct, frozen=True, kw_only=True):
    place: str
    side: int
    pieces: Sequence[Piece]
    is_a_move_of_this_phase: bool
    """If not, the player is only saying where some units have got to."""
    under_way: Move | None = None
    """This is the move that they are going on with."""
    dropped: Sequence[Piece] = ()
    warnings: Sequence[str] = ()
    named: Sequence[Piece] = ()
    """These are all who were put forward to go, with any that stay behind."""

    @property
    def newly_tired(self) -> Sequence[Piece]:
        """List those that Double Time would make CX, if they are not using it already."""
        if self.under_way and "double" in self.under_way.manner:
            return []
        return self.pieces

    def now_in(self, view: MatchView, place: str) -> "Movers":
        pieces = [view.position.pieces[piece.id] for piece in self.pieces]
        return replace(self, place=place, pieces=pieces, dropped=())


def choose_movers(view: MatchView, notation: Notation, statement: Statement) -> Movers:
    """Take those who are named, or else all who can go. Umpire warns, but forbids no move."""
    last_move = view.position.move
    place = statement.place or (last_move.place if last_move else "")
    if not place:
        raise InputError("No stack is on the move. Name its hex first, as F5 to G6.")
    chosen, unread = pick_in(view, notation, place, statement.chosen, view.attacker)
    if unread:
        raise InputError(f"{quoted(unread[0])} is no counter in {place}. Put it after the new hex.")
    side = _side_that_moves(view, place) if chosen.side is None else chosen.side
    stack = [*view.stack(place, side), *view.masked(place, side)]
    if not stack:
        raise InputError(nothing_known_in(view, place))

    is_now = _moves_in_this_phase(view, side, stack)
    under_way = last_move if is_now and last_move and last_move.place == place else None
    named = [piece for piece in stack if piece.id in chosen.units]
    units = [piece for piece in named or stack if not is_weapon(piece)]
    going_on = [piece for piece in units if under_way and piece.id in under_way.units]
    if going_on and (not named or going_on == units):
        units = going_on
    else:
        under_way = None
    if not statement.place and under_way is None:
        raise InputError("None of the last stack is left to move. Name a hex first, as F5 to G6.")

    put_forward = [*units, *named]
    warnings: list[str] = []
    routing = [unit for unit in units if is_broken(unit) and HALTED not in unit.markers]
    may_escort = bool(named or (under_way and routing))
    reasons_to_stay = [_why_it_stays(view, unit, may_escort=may_escort) for unit in units]
    if not statement.place and all(reasons_to_stay):
        raise InputError(
            f"None of the stack in {place} can go on. To move it all the same, name {place} first."
        )
    if is_now:
        units, warnings = _those_who_can(view, units, reasons_to_stay, are_named=bool(named))
    pieces = _with_weapons(units, named, stack)
    dropped = _too_heavy_to_rout_with(view, pieces) if is_now else []
    if dropped:
        warnings.append(f"Too heavy, and dropped in {place}: {names_of(view, dropped)} (A10.4).")
    return Movers(
        place=place,
        side=side,
        pieces=[piece for piece in pieces if piece not in dropped],
        is_a_move_of_this_phase=is_now and bool(units),
        under_way=under_way,
        dropped=[replace(weapon, holder=0) for weapon in dropped],
        warnings=warnings,
        named=put_forward,
    )


def _side_that_moves(view: MatchView, place: str) -> int:
    stack = [piece for piece in view.stack(place) if not is_weapon(piece)]
    sides = {piece.side for piece in (*stack, *view.masked(place))} or set(view.sides_in(place))
    if phase_code(view) == "RtPh":
        sides = {piece.side for piece in stack if is_broken(piece)} or sides
    if len(sides) == 1:
        return sides.pop()
    if not sides or phase_code(view) in ("MPh", "APh"):
        return view.attacker
    example = f"{place} {view.sides[view.attacker].lower()} to"
    raise InputError(f"Both sides are in {place}. Say whose units move, as {example} ...")


def _moves_in_this_phase(view: MatchView, side: int, stack: Sequence[Piece]) -> bool:
    if phase_code(view) == "RtPh":
        return any(map(is_broken, stack))
    return phase_code(view) in ("MPh", "APh") and side == view.attacker


def _those_who_can(
    view: MatchView, units: list[Piece], reasons_to_stay: list[str], *, are_named: bool
) -> tuple[list[Piece], list[str]]:
    """Leave behind those who may not move, unless they were named or there is nobody else."""
    unable: dict[str, list[Piece]] = {}
    able = []
    for unit, why in zip(units, reasons_to_stay, strict=True):
        if why and view.viewer.sees(unit.secret):
            unable.setdefault(why, []).append(unit)
        elif not why:
            able.append(unit)

    all_go = are_named or not able
    warnings = []
    for why, held in unable.items():
        outcome = "Moved all the same; undo takes it back" if all_go else "Left behind"
        warnings.append(f"{names_of(view, held)}: {why}. {outcome}.")
    return (units if all_go else able), warnings


def _why_it_stays(view: MatchView, unit: Piece, *, may_escort: bool) -> str:
    """Say what Umpire has seen that keeps a unit from moving in this phase, if anything."""
    if MELEE in unit.markers:
        return "in Melee (A11.15)"
    if state_of(unit) is State.PINNED:
        return "pinned (A7.8)"
    if HALTED in unit.markers:
        return "pinned by Interdiction (A10.53)"
    if phase_code(view) == "RtPh":
        may_rout = is_broken(unit) or (may_escort and is_leader(unit))  # A10.711
        return "" if may_rout else "not broken (A10.5)"
    if is_broken(unit):
        return "broken (A4.1)"
    if Marker.TI in unit.markers:
        return "TI (A4.8)"
    stack = view.position.stacks[unit.place]
    for piece in with_their_weapons([unit], stack):
        if phase_code(view) == "MPh" and has_prep_fired(view, piece):
            return "marked Prep Fire (A3.3)"
    if phase_code(view) == "MPh" and Marker.OPPORTUNITY in unit.markers:
        return "marked for Opportunity Fire (A3.3)"
    return ""


def _with_weapons(
    units: Sequence[Piece], named: Sequence[Piece], stack: Sequence[Piece]
) -> list[Piece]:
    """Add what the units carry. A weapon that is named beside them is handed to the first."""
    if not units:
        return list(named or stack)
    pieces = with_their_weapons(units, stack)
    handed_over = [weapon for weapon in named if is_weapon(weapon) and weapon not in pieces]
    return pieces + [replace(weapon, holder=units[0].id) for weapon in handed_over]


def _too_heavy_to_rout_with(view: MatchView, pieces: Sequence[Piece]) -> list[Piece]:
    """A broken unit keeps the heaviest weapons that are within its portage capacity (A10.4)."""
    dropped = []
    for piece in pieces:
        if phase_code(view) != "RtPh" or piece.counter == UNKNOWN or not is_broken(piece):
            continue
        capacity = _SMC_CAPACITY if is_leader(piece) else _MMC_CAPACITY
        weapons = [unit_of(view, each) for each in pieces if each.holder == piece.id]
        for weapon in sorted(weapons, key=lambda weapon: -weapon.profile.portage):
            if weapon.profile.portage > capacity:
                dropped.append(view.position.pieces[weapon.id])
            else:
                capacity -= weapon.profile.portage
    return dropped
