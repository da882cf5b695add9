"""What a roll leaves on the board: its effects on the units, and the markers that it places."""

from msgspec.structs import replace

from umpire.games.asl.board import machine_results, places
from umpire.games.asl.board.acquisition import marker_name, with_acquisition
from umpire.games.asl.board.conditions import has_pillbox
from umpire.games.asl.board.correcting import recovered
from umpire.games.asl.board.landing import land
from umpire.games.asl.board.lifetimes import FOUGHT, MELEE, TRIED, phase_code
from umpire.games.asl.board.names import ChartNames
from umpire.games.asl.board.pieces import (
    is_personnel,
    is_weapon,
    with_its_secret,
    with_marker,
)
from umpire.games.asl.board.smoke import DISPERSED_SIDE, with_smoke
from umpire.games.asl.board.spent_weapons import after_a_shot
from umpire.games.asl.counters.counter import Marker, State
from umpire.model.answers import Result
from umpire.model.board import FilledIn, Hexes
from umpire.model.match_view import MatchView
from umpire.model.position import GONE, Piece, unmarked


def after_roll(
    view: MatchView, result: Result, filled_in: FilledIn, side: int, chain: int
) -> MatchView:
    hexes = filled_in.hexes
    names = ChartNames(view.game, result.assessment.chart)
    for id in filled_in.reveals:
        seen = unmarked(view.position.pieces[id], Marker.CONCEALED)
        view = view.with_items(with_its_secret(view, seen))

    ids = {id for pick in hexes.picks for id in pick.units}
    for change in result.effects.left:
        if change.grammar == "counters":
            view = land(view, change, ids, 1 - side if change.is_enemys else side, chain)

    own = [piece for pick in hexes.own for piece in view.stack(pick.place) if piece.id in ids]
    view = view.with_items(*_own_pieces_after(view, names, result, own))
    view = after_a_shot(view, names, result, hexes, side)
    if hexes.target:
        view = _with_markers_on_the_target(view, names, result, hexes, side)
    view = machine_results.after_roll(view, names, result, hexes)
    if hexes.picks and names.is_one_of("smoke") and result.outcome == "pass":
        view = _with_grenade(view, names, result, hexes, side)
    if hexes.picks and phase_code(view) == "CCPh":
        view = _after_close_combat(view, names, hexes.picks[0].place)

    move = view.position.move
    if move and names.is_one_of(move.owes) and move.place in [pick.place for pick in hexes.picks]:
        view = view.with_items(replace(move, owes=""))
    return view


def _own_pieces_after(
    view: MatchView, names: ChartNames, result: Result, own: list[Piece]
) -> list[Piece]:
    """Give the results of the charts that have no effects of their own on counters."""
    weapons = [piece for piece in own if is_weapon(piece)]
    if names.is_one_of("repair") and weapons:
        weapon = with_marker(view, weapons[0], TRIED)
        if result.outcome == "eliminated":  # A9.72
            return [replace(weapon, state=GONE)]
        return [unmarked(weapon, Marker.MALFUNCTIONED) if result.outcome == "repaired" else weapon]
    if names.is_one_of("recovery") and weapons:
        weapon = with_marker(view, weapons[0], TRIED)
        stack = view.stack(weapon.place)
        has_a_taker = any(is_personnel(piece) and piece.state == State.GOOD for piece in stack)
        return [recovered(view, weapon) if result.outcome == "pass" and has_a_taker else weapon]
    if names.is_one_of("entrench"):  # A3.2
        return [with_marker(view, piece, Marker.TI) for piece in own if is_personnel(piece)]
    return []


def _with_markers_on_the_target(
    view: MatchView, names: ChartNames, result: Result, hexes: Hexes, side: int
) -> MatchView:
    assert hexes.target is not None
    inputs = result.assessment.inputs
    if gun := marker_name(names, hexes, inputs):
        view = with_acquisition(view, gun, hexes, int(result.values.get("acquired", 0)))

    place = view.place(hexes.target.place)
    if result.values.get("pillbox_eliminated"):  # B30.92
        place = replace(place, terrain="")
        view = view.with_items(place)
    residual = result.values.get("residual")
    if isinstance(residual, int) and residual > places.residual_on(place):  # A8.21
        return view.with_items(places.with_residual(view, place, residual))
    ammo = str(names.value_in(inputs, "ammo"))
    if ammo in DISPERSED_SIDE and result.outcome in ("hit", "critical"):
        kind = ammo if _is_before_all_other_fire(view, side) else DISPERSED_SIDE[ammo]
        return view.with_items(with_smoke(view, place, kind, side))
    return view


def _is_before_all_other_fire(view: MatchView, side: int) -> bool:
    """Smoke is at full strength only if it opens the Prep Fire Phase (A24.5)."""
    pieces = [piece for piece in view.position.pieces.values() if piece.side == side]
    has_fired = any(Marker.PREP_FIRE in piece.markers for piece in pieces)
    return phase_code(view) == "PFPh" and not has_fired


def _with_grenade(
    view: MatchView, names: ChartNames, result: Result, hexes: Hexes, side: int
) -> MatchView:
    """One that is thrown uphill takes a second die, so the player says where that lands."""
    inputs = result.assessment.inputs
    if names.value_in(inputs, "uphill"):
        return view
    kind = "wp-grenade" if names.value_in(inputs, "wp") else "grenade"
    return view.with_items(with_smoke(view, view.place(hexes.picks[-1].place), kind, side))


def _after_close_combat(view: MatchView, names: ChartNames, place: str) -> MatchView:
    """Lock in Melee all who are left and not concealed (A11.15). Nobody stays hidden (A11.19)."""
    stack = view.position.stacks.get(place, [])
    has_fought = any(FOUGHT in piece.markers for piece in stack)
    if not (names.is_one_of("close-combat") or has_fought):
        return view
    is_a_melee = not has_pillbox(view, place)  # B30.6
    changed = []
    for piece in stack:
        piece = with_its_secret(view, unmarked(piece, Marker.HIDDEN))
        if is_personnel(piece):
            piece = with_marker(view, piece, FOUGHT)
        if is_personnel(piece) and Marker.CONCEALED not in piece.markers and is_a_melee:
            piece = with_marker(view, piece, MELEE)
        changed.append(piece)
    return view.with_items(*changed)
