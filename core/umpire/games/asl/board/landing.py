"""Bringing what a roll did to some counters back to the pieces that they stood for."""

from collections.abc import Collection, Sequence
from typing import cast

from msgspec.structs import replace

from umpire.games.asl.board.lifetimes import DIRECTED, HALTED, ROUTED, TRIED, placed_now
from umpire.games.asl.board.pieces import (
    OF_THE_POSITION,
    army_for,
    name_of,
    showing,
    unit_of,
    with_marker,
)
from umpire.games.asl.counters.counter import Counter, Marker, State
from umpire.games.asl.counters.effects import (
    Captured,
    Created,
    Directed,
    Effect,
    Eliminated,
    Fired,
    Halted,
    Reduced,
    Restored,
    TriedToRally,
    apply,
)
from umpire.games.asl.fire.marked_firers import FIRE_MARKERS
from umpire.model.match_view import MatchView
from umpire.model.position import GONE, Fate, Piece, marked
from umpire.model.rosters import CounterChange

_INHERITED = (*FIRE_MARKERS, Marker.TI, TRIED, ROUTED)


def land(
    view: MatchView, change: CounterChange, ids: Collection[int], side: int, chain: int
) -> MatchView:
    """Apply one stack's effects. `ids` has the units that the chain took from the position."""
    for effect in cast(Sequence[Effect], change.effects):
        piece = view.position.pieces.get(effect.unit)
        if piece and piece.id in ids and (not piece.is_gone or isinstance(effect, Restored)):
            view = view.with_items(_after(view, piece, effect))
    return _with_newcomers(view, change, ids, side, chain)


def _after(view: MatchView, piece: Piece, effect: Effect) -> Piece:
    match effect:
        case Fired(marker=Marker.FIRST_FIRE) if Marker.FINAL_FIRE in piece.markers:
            return piece
        case Fired(marker=marker):
            return with_marker(view, piece, marker)
        case Directed(firers=firers):
            direction = replace(placed_now(view, DIRECTED, piece.side), units=firers)
            return piece if DIRECTED in piece.markers else marked(piece, DIRECTED, direction)
        case TriedToRally():
            return with_marker(view, piece, TRIED)
        case Halted():
            return with_marker(view, piece, HALTED)
        case Created():
            return piece
        case Captured():
            piece = replace(piece, fate=Fate.CAPTURED)
        case Eliminated() | Reduced() | Restored():
            piece = replace(piece, fate=None)
    (unit,) = apply([effect], [unit_of(view, piece)], army_for(view, piece.side))
    return showing(view, piece, _as_its_side_has_it(view, piece, unit.counter))


def _as_its_side_has_it(view: MatchView, piece: Piece, counter: Counter) -> Counter:
    """Leave out what was added to a counter only for the roll."""
    if counter.nation == view.nations[piece.side]:
        counter = replace(counter, nation="")
    return replace(counter, markers=counter.markers - OF_THE_POSITION)


def _with_newcomers(
    view: MatchView, change: CounterChange, ids: Collection[int], side: int, chain: int
) -> MatchView:
    """Follow the units that this chain of rolls has created, such as a hero.

    A roll cannot know which ids are free, so they have none in its counters. They are matched by
    their names with the pieces that were born in the chain.
    """
    army = army_for(view, side)
    was = army.counters(change.was)
    parents = [view.position.pieces.get(each.id or 0) for each in was if each.id in ids]
    born = [piece for piece in view.position.pieces.values() if piece.born_in == chain]
    born = [piece for piece in born if piece.side == side and not piece.is_gone]
    known = []
    for counter in was:
        alike = [piece for piece in born if name_of(piece) == counter.name and piece not in known]
        if counter.id is None and alike:
            known.append(alike[0])
    beside = next((piece for piece in (*parents, *known) if piece), None)
    if beside is None:
        return view

    makers = [effect.unit for effect in change.effects if isinstance(effect, Created)]
    parent = next((piece for piece in parents if piece and piece.id in makers), beside)
    for counter in army.counters(change.now):
        if counter.id is not None or counter.state is State.ELIMINATED:
            continue
        if not known:
            view, newcomer = _born_of(view, parent, chain)
            known.append(newcomer)
        piece = known.pop(0)
        if Marker.TI in piece.markers and counter.state is State.GOOD:
            counter = replace(counter, markers=counter.markers | {Marker.TI})
        view = view.with_items(showing(view, piece, _as_its_side_has_it(view, piece, counter)))
    return view.with_items(*(replace(piece, state=GONE) for piece in known))


def _born_of(view: MatchView, parent: Piece, chain: int) -> tuple[MatchView, Piece]:
    """Make a piece that has fired if its parent has, and is moving if its parent is (A15.21)."""
    piece = Piece(
        id=view.position.new_id(is_secret=parent.secret is not None),
        side=parent.side,
        place=parent.place,
        counter="",
        markers={name: marker for name, marker in parent.markers.items() if name in _INHERITED},
        rank=1 + max(each.rank for each in view.position.pieces.values()),
        secret=parent.secret,
        born_in=chain,
    )
    move = view.position.move
    if move and parent.id in move.units:
        view = view.with_items(replace(move, units=(*move.units, piece.id)))
    return view, piece
