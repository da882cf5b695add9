"""Counting the MF of a move whose every hex is named. The movement chart has the rules."""

from collections.abc import Collection
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.assess import assess_built_in
from umpire.games.asl.board import conditions
from umpire.games.asl.board.hexes import hexes_between, location_of
from umpire.games.asl.board.lifetimes import phase_code
from umpire.games.asl.board.movers import Movers
from umpire.games.asl.board.pieces import UNKNOWN, counter_of, is_personnel, unit_of
from umpire.games.asl.board.places import height_of, terrain_of
from umpire.games.asl.board.smoke import smoke_in
from umpire.games.asl.counters.counter import NO_NATION, Marker, written
from umpire.games.asl.counters.stacking import overstacking
from umpire.model.match_view import MatchView
from umpire.model.position import Move
from umpire.text.numbers import exact, show


class Cost(Struct, frozen=True):
    spent: str = ""
    """This is the whole move's cost so far, or empty if it cannot be counted."""
    words: str = ""
    tires: bool = False
    """Whether the step is an advance into Difficult Terrain, which makes a unit CX (A4.72)."""


def count_step(
    view: MatchView, movers: Movers, place: str, manner: Collection[str], so_far: Move | None
) -> Cost:
    """Add one step to a move's cost, if it is to the next hex and that hex's terrain is known."""
    is_counted = so_far is None or bool(so_far.spent)
    is_known = all(piece.counter != UNKNOWN for piece in movers.pieces)
    terrain = "road" if "by-road" in manner else terrain_of(view, place)
    if not (movers.is_a_move_of_this_phase and is_counted and is_known and terrain):
        return Cost()
    start = location_of(movers.place)
    end = location_of(place)
    is_on_stairs = start.ground == end.ground and abs(start.floor - end.floor) == 1
    is_next_door = hexes_between(movers.place, place, view.boards) == 1 and start.floor == end.floor
    comes_from_offboard = movers.place == place
    if not (is_on_stairs or is_next_door or comes_from_offboard):
        return Cost()

    if conditions.has_pillbox(view, place) or conditions.has_pillbox(view, movers.place):
        return Cost(words="MF not counted: it costs 1 more to get into a pillbox, or out (B30.4)")
    ends = (movers.place, place)
    gullies = [each for each in ends if conditions.lacks_its_depth(view, each)]
    if len(gullies) == 1 and height_of(view, place) == height_of(view, movers.place):
        return Cost(words=f"MF not counted: give the gully's level, as {gullies[0]} is level -1")

    spent = Fraction(so_far.spent) if so_far else Fraction(0)
    path = [*(so_far.path[1:] if so_far else ()), place]
    inputs = {
        "attackers": _counters(view, movers),
        "nationality": view.nations[movers.side] or NO_NATION,
        "phase": phase_code(view),
        "terrain": terrain,
        "spent": exact(spent),
        "stairs": is_on_stairs,
        "uphill": height_of(view, place) > height_of(view, movers.place),
        "crossing": view.position.between(movers.place, place).facts.get("hexside", "none"),
        "in_smoke": bool(smoke_in(view, place)),
        "bypass": "short" if "bypass" in manner else "no",
        "double_time": _double_time(manner),
        "road": all(terrain_of(view, each) == "road" for each in path),
        "overstacked": _overstacked_by(view, movers, place),
        **conditions.for_a_step(view, movers.place, place),
    }
    step = assess_built_in(view.game, "movement", inputs)
    if step.refusal:
        return Cost(words=f"MF not counted: {step.refusal.rstrip('.')}")

    aliases = view.game.aliases
    cost, allowance, is_minimum_move = (
        step.values[aliases.name_for("values", name, step.chart.id)]
        for name in ("cost", "allowance", "minimum_move")
    )
    spent += cost
    if phase_code(view) == "APh":
        difficult = aliases.name_for("notes", "difficult", step.chart.id)
        tires = any(line.id == difficult for line in step.trace)
        return Cost(str(spent), "CX for Difficult Terrain (A4.72)" if tires else "", tires)
    words = f"{show(exact(spent))} of {show(allowance)} MF"
    if is_minimum_move:
        words += ": a Minimum Move, so pinned and CX after all First Fire (A4.134)"
    elif spent > allowance:
        words += ", which is too far"
    return Cost(str(spent), words)


def _counters(view: MatchView, movers: Movers) -> str:
    """The chart takes a CX counter for an earlier turn's, and that is off by the MPh (A4.51)."""
    counters = [counter_of(view, piece) for piece in movers.pieces]
    if phase_code(view) == "MPh":
        counters = [replace(each, markers=each.markers - {Marker.CX}) for each in counters]
    return written(counters)


def _double_time(manner: Collection[str]) -> str:
    if "double" not in manner:
        return "no"
    return "later" if "late" in manner else "start"


def _overstacked_by(view: MatchView, movers: Movers, place: str) -> int:
    there = [piece for piece in view.stack(place, movers.side) if piece not in movers.pieces]
    together = [*there, *movers.pieces]
    return overstacking(unit_of(view, piece) for piece in together if is_personnel(piece))
