"""Warnings about a roll that the position shows should not be made. None of them forbids it."""

from collections.abc import Iterator

from umpire.games.asl.board.conditions import has_pillbox
from umpire.games.asl.board.lifetimes import MELEE, Status
from umpire.games.asl.board.names import ChartNames
from umpire.games.asl.board.pieces import holder_of, is_broken, is_weapon, name_of
from umpire.games.asl.board.sighting import has_a_watcher
from umpire.games.asl.board.wording import MARKER_NAMES, label_of
from umpire.games.asl.counters.counter import printed
from umpire.games.asl.fire.marked_firers import FIRE_MARKERS
from umpire.model.board import Hexes
from umpire.model.match_view import MatchView

_WEAPON_BY_CHART = {"flamethrower": "ft", "demo-charge": "dc"}


def doubts_about(view: MatchView, names: ChartNames, hexes: Hexes, side: int) -> Iterator[str]:
    if not hexes.own:
        return
    pick = hexes.own[0]
    stack = view.stack(pick.place, side)
    if names.is_one_of("ambush") and any(MELEE in piece.markers for piece in stack):
        yield f"{pick.place} is a Melee already, so there is no Ambush (A11.4)."

    if names.is_one_of("close-combat") and has_pillbox(view, pick.place):
        yield "With a unit in a pillbox there is no Hand-to-Hand, and no Melee follows (B30.6)."
    if names.is_one_of("ift", "to-hit", "flamethrower"):
        for place in [own.place for own in hexes.own if has_pillbox(view, own.place)]:
            yield f"From the pillbox in {place}, fire only in its arc, and with no mortar (B30.2)."

    if names.is_one_of("ift", "to-hit"):
        yield from _about_a_concealed_machine(view, hexes, side)
    if names.is_one_of("repair"):
        for weapon in [piece for piece in stack if piece.id in pick.units and is_weapon(piece)]:
            holder = holder_of(weapon, stack)
            if holder is None or is_broken(holder):
                yield f"{label_of(view, weapon)}: no unit in Good Order possesses it (A9.72)."

    for chart, name in _WEAPON_BY_CHART.items():
        if not names.is_one_of(chart):
            continue
        weapons = [piece for piece in stack if name_of(piece) == name]
        markers = [each for weapon in weapons for each in FIRE_MARKERS if each in weapon.markers]
        if not weapons:
            yield f"Umpire knows of no {printed(name)} in {pick.place}."
        elif len(markers) == len(weapons):
            yield f"{printed(name)}: already marked {MARKER_NAMES[markers[0]]}."


def _about_a_concealed_machine(view: MatchView, hexes: Hexes, side: int) -> Iterator[str]:
    """Say whether a shot will reveal the vehicle or the gun that makes it (A12.14, A12.34)."""
    pick = hexes.own[0]
    is_watched = hexes.target is not None and has_a_watcher(view, hexes.target.place, 1 - side)
    for piece in view.machines(pick.place, side):
        if piece.id not in pick.units or piece.secret is None:
            continue
        if not is_watched:
            yield f"If an enemy in Good Order sees it, say {pick.place} is not concealed (A12.14)."
        elif Status.EMPLACED in piece.markers:
            yield "A coloured 5 or 6 reveals it, but beyond 16 hexes only a 6 (A12.34)."
