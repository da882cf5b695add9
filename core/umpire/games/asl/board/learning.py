"""Remembering what a form has been told of its hexes, so that nobody types it twice."""

from collections.abc import Mapping

from msgspec.structs import replace

from umpire.games.asl.board.between import range_for_fire, with_line
from umpire.games.asl.board.conditions import has_pillbox
from umpire.games.asl.board.filling import place_with_the_terrain
from umpire.games.asl.board.hexes import hexes_between
from umpire.games.asl.board.hull_cover import AS_TERRAIN
from umpire.games.asl.board.machine_results import machine_in
from umpire.games.asl.board.machines import machine_of, machines_in_words
from umpire.games.asl.board.mobility import with_movement, with_situation
from umpire.games.asl.board.names import ChartNames
from umpire.games.asl.board.places import place_in_words, terrain_of
from umpire.games.asl.board.smoke import smoke_in, with_smoke
from umpire.games.asl.board.targets import move_under_fire
from umpire.games.asl.terrain.cover import OF_A_GUN
from umpire.games.asl.terrain.hindrances import IN, Hindrances
from umpire.model.board import Hexes, Told
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.records import NO_PICK

_OF_NO_HEX = (NO_PICK, AS_TERRAIN, *OF_A_GUN)
"""The last three are listed as terrain, but are cover that goes where its vehicle or gun does."""


def learn(view: MatchView, names: ChartNames, hexes: Hexes, typed: Mapping[str, Value]) -> Told:
    known = []
    news = []
    named = []
    terrain = names.value_in(typed, "terrain")
    place = place_with_the_terrain(names, hexes)
    if place and terrain and terrain not in _OF_NO_HEX and not _is_only_for_this_shot(view, place):
        view = view.with_items(replace(view.place(place), terrain=str(terrain)))
        known.append(names.name_for("terrain"))
        news.append(f"{place}: {place_in_words(view, place)}.")

    # With firers in several hexes, there is no telling whose line of fire is meant.
    if hexes.target and len(hexes.own) == 1:
        start = hexes.own[0].place
        end = hexes.target.place
        if said := _said_of_the_line(view, names, start, end, typed):
            view = _with_smoke_at_its_ends(view, start, end, str(said.get("through", "")))
            view = with_line(view, start, end, said)
            known += [_input_for(names, name) for name in said]
            news.append(f"From {start} to {end}: {_line_in_words(said)}.")

    own = next(iter(hexes.own), None)
    answers = (("situation", own, with_situation), ("movement", hexes.target, with_movement))
    for name, pick, with_answer in answers:
        vehicle = machine_in(view, pick)
        answer = names.value_in(typed, name)
        if not (vehicle and answer and machine_of(vehicle).is_vehicle):
            continue
        if now := with_answer(view, vehicle, str(answer)):
            view = view.with_items(now)
            known.append(names.name_for(name))
            news.append(f"{now.place}: {machines_in_words(view, [now])}.")
            named.append(now)
    return Told(view, " ".join(news), known, named=named)


def _is_only_for_this_shot(view: MatchView, place: str) -> bool:
    """A mover may be on a road, or in bypass, and so not in the terrain that its hex has.

    Nor need a target in a pillbox's hex be in the pillbox.
    """
    if has_pillbox(view, place):
        return True
    move = move_under_fire(view)
    return bool(move and move.place == place and terrain_of(view, place))


def _said_of_the_line(
    view: MatchView, names: ChartNames, start: str, end: str, typed: Mapping[str, Value]
) -> dict[str, Value]:
    facts = ["through", "hindrance", "hexside", "arc", "same_building"]
    if not hexes_between(start, end, view.boards) and range_for_fire(view, start, end) != 0:
        facts.append("range")
    said = {}
    for name in facts:
        if _input_for(names, name) in typed:
            said[name] = typed[_input_for(names, name)]
    return said


def _input_for(names: ChartNames, fact: str) -> str:
    return names.chart.distance if fact == "range" else names.name_for(fact)


def _with_smoke_at_its_ends(view: MatchView, start: str, end: str, text: str) -> MatchView:
    for hindrance in Hindrances(view.game.records).read(text):
        place = end if hindrance.where == IN else start
        if hindrance.where and hindrance.name not in smoke_in(view, place):
            smoky = with_smoke(view, view.place(place), hindrance.name, view.attacker)
            view = view.with_items(smoky)
    return view


def _line_in_words(said: Mapping[str, Value]) -> str:
    words = []
    for name, value in said.items():
        if name in ("range", "hindrance"):
            words.append(f"{name} {value}")
        elif name in ("arc", "same_building"):
            words.append(f"{name}={value}")
        elif value and value != NO_PICK:
            words.append(str(value))
        else:
            words.append("no hindrance" if name == "through" else "no wall or hedge")
    return ", ".join(words)
