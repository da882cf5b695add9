"""What a shot leaves of the weapons that made it: marked as fired, malfunctioned, or gone."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.games.asl.board.lifetimes import USED
from umpire.games.asl.board.names import ChartNames, events_of
from umpire.games.asl.board.pieces import (
    army_for,
    holder_of,
    is_weapon,
    marked_as_fired,
    marked_as_used,
    name_of,
    unit_of,
    with_marker,
)
from umpire.games.asl.counters.counter import Marker
from umpire.games.asl.fire.marked_firers import FIRE_MARKERS
from umpire.games.asl.guns.notation import read_machine
from umpire.model.answers import Result
from umpire.model.board import Hexes
from umpire.model.match_view import MatchView
from umpire.model.position import GONE, Piece

_WEAPONS_OF_A_SQUAD = 2
"""A squad that fires this many gives up its own FP (A7.351). Any other unit does so for one."""


def after_a_shot(
    view: MatchView, names: ChartNames, result: Result, hexes: Hexes, side: int
) -> MatchView:
    stack = [piece for pick in hexes.own for piece in view.stack(pick.place, side)]
    named = {id for pick in hexes.own for id in pick.units}
    weapons = [piece for piece in stack if is_weapon(piece) and (not named or piece.id in named)]
    if names.is_one_of("demo-charge"):  # A charge is used once.
        return view.with_items(*(replace(dc, state=GONE) for dc in _first_of(weapons, "dc")))

    if names.own_counters == "firers":  # The IFT's own effects have placed the fire markers.
        fired = _in_the_fire_group(view, names, result, weapons, side)
    elif names.is_one_of("flamethrower"):
        fired = [_marked(view, result, each) for each in _first_of(weapons, "ft")]
    elif gun := names.value_in(result.assessment.inputs, "gun"):
        fired = _first_of(weapons, _counter_for(str(gun)))
        fired = [_after_its_to_hit_roll(view, result, each) for each in fired]
    else:
        return view

    view = view.with_items(*(marked_as_used(view, weapon) for weapon in fired))
    holders = _holders_with_no_fire_left(view, fired)
    if names.is_one_of("flamethrower") and _has_cowered(view, result):
        holders = [piece for piece in stack if any(each.holder == piece.id for each in fired)]
    return view.with_items(*(_marked(view, result, holder) for holder in holders))


def _first_of(weapons: Sequence[Piece], name: str) -> list[Piece]:
    """List the one weapon of this name that is likeliest to have fired, if there is any."""
    alike = [weapon for weapon in weapons if name_of(weapon) == name]
    spent = {Marker.MALFUNCTIONED, *FIRE_MARKERS}
    alike.sort(key=lambda weapon: not spent.isdisjoint(weapon.markers))
    return alike[:1]


def _in_the_fire_group(
    view: MatchView, names: ChartNames, result: Result, weapons: Sequence[Piece], side: int
) -> list[Piece]:
    text = str(names.value_in(result.assessment.inputs, "firers") or "")
    idle = {Marker.HOLDS, Marker.MALFUNCTIONED}
    ids = {each.id for each in army_for(view, side).counters(text) if idle.isdisjoint(each.markers)}
    return [weapon for weapon in weapons if weapon.id in ids and unit_of(view, weapon).profile.fp]


def _counter_for(gun: str) -> str:
    """Name the support weapon that a gun's text stands for, or return "" for a true gun."""
    machine = read_machine(gun)
    if "mortar" in machine.traits and not machine.front:
        return "mtr"
    return "baz" if machine.light.startswith("baz") else machine.light


def _after_its_to_hit_roll(view: MatchView, result: Result, weapon: Piece) -> Piece:
    events = events_of(view.game, result)
    if "weapon-destroyed" in events:
        return replace(weapon, state=GONE)
    if "malfunction" in events:
        weapon = with_marker(view, weapon, Marker.MALFUNCTIONED)
    return weapon if "rof" in events else _marked(view, result, weapon)


def _marked(view: MatchView, result: Result, piece: Piece) -> Piece:
    return marked_as_fired(view, piece, has_cowered=_has_cowered(view, result))


def _has_cowered(view: MatchView, result: Result) -> bool:
    return "cower" in events_of(view.game, result)


def _holders_with_no_fire_left(view: MatchView, fired: Sequence[Piece]) -> list[Piece]:
    holders = []
    for weapon in fired:
        holder = holder_of(weapon, view.stack(weapon.place))
        if holder is None or not holder.markers.keys().isdisjoint(FIRE_MARKERS):
            continue
        own = [each for each in view.position.pieces.values() if each.holder == holder.id]
        count = sum(USED in each.markers for each in own)
        most = _WEAPONS_OF_A_SQUAD if unit_of(view, holder).is_squad else 1
        if count >= most:
            holders.append(holder)
    return holders
