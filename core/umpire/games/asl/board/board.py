"""ASL's answers to what `play` asks of a game that keeps a position. See `model/board.py`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from umpire.games.asl.board import (
    after_a_roll,
    between,
    bystanders,
    entering,
    filling,
    hexes,
    jobs,
    learning,
    listing,
    overtaken,
    statements,
    victory,
    wearing_off,
    weathering,
)
from umpire.games.asl.board.acquisition import without_lapsed_acquisition
from umpire.games.asl.board.layout import boards_in
from umpire.games.asl.board.lifetimes import phase_code
from umpire.games.asl.board.machine_acts import FOR_A_VEHICLE
from umpire.games.asl.board.machine_jobs import machine_jobs
from umpire.games.asl.board.machine_names import MachineNames
from umpire.games.asl.board.machine_results import with_the_crews_state
from umpire.games.asl.board.machine_targets import takes_a_vehicle
from umpire.games.asl.board.machines import (
    in_play,
    machine_of,
    vehicles_in,
    with_guns_beside_their_crews,
)
from umpire.games.asl.board.names import ChartNames, chart_id
from umpire.games.asl.board.own_units import FOR_A_WEAPON
from umpire.games.asl.board.picking import pick_in
from umpire.games.asl.board.pieces import is_weapon, settled
from umpire.games.asl.board.roll_in_hand import IN_ONE_LOCATION, RollInHand
from umpire.games.asl.board.telling import hex_in_words
from umpire.games.asl.counters.counter import Marker
from umpire.games.asl.counters.notation import Notation
from umpire.games.asl.guns.grammar import Machines
from umpire.model.answers import FollowUp, Result
from umpire.model.board import (
    Casualty,
    FilledIn,
    FurtherAttack,
    Hexes,
    Job,
    Pick,
    PlaceRow,
    Statement,
    Told,
)
from umpire.model.card import Layout
from umpire.model.chart import Chart
from umpire.model.game import Game
from umpire.model.grammar import Moment
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Edit, Piece

_ID = re.compile(r"#([0-9]{1,6})")
_FROM_A_HEX = (*FOR_A_WEAPON, *FOR_A_VEHICLE, "entrench", "smoke", "demo-charge", "fire-lane")
"""These charts take no counters of the roller's, but a hex says who acts, or from where."""


class AslBoard:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._notation = Notation(game.records)
        self._machine_names = MachineNames(Machines(game.records))

    def is_like_a_place(self, word: str) -> bool:
        return hexes.is_like_a_hex(word)

    def place_named(self, view: MatchView, word: str) -> str:
        return hexes.place_called(view, word)

    def tell(self, view: MatchView, statement: Statement) -> Told:
        told = statements.tell(view, self._notation, self._machine_names, statement)
        return replace(told, view=_settled(told.view))

    def pick(
        self, view: MatchView, place: str, words: Sequence[str], side: int, *, takes_counters: bool
    ) -> tuple[Pick, list[str]]:
        machine, others = self._machine_names.pick(view, place, words)
        if machine:
            return Pick(place, (machine.id,), machine.side), others
        if not takes_counters:
            return Pick(place), list(words)
        return pick_in(view, self._notation, place, words, side)

    def chart_for(self, view: MatchView, hexes: Hexes) -> str:
        is_one_place = len({pick.place for pick in hexes.picks}) == 1
        if is_one_place and phase_code(view) == "CCPh":
            here = [job for job in jobs.jobs_of(view) if job.hexes.picks[0] == hexes.picks[0]]
            return here[0].chart if here else chart_id(self._game, "close-combat")
        return chart_id(self._game, "ift")

    def roles_of(self, chart: Chart) -> tuple[str | None, str | None]:
        names = ChartNames(self._game, chart)
        own = None
        if names.own_counters:
            own = names.name_for(names.own_counters)
        elif names.has("gun") or names.is_one_of(*_FROM_A_HEX):
            own = ""
        target = None
        if names.enemy_counters:
            target = names.name_for(names.enemy_counters)
        elif takes_a_vehicle(names) or names.is_one_of("smoke", "smoke-dispenser"):
            target = ""
        return own, target

    def roller_of(self, view: MatchView, chart: Chart, hexes: Hexes, usual: int) -> int:
        names = ChartNames(self._game, chart)
        if names.is_one_of("recovery") or "indirect_fire" in chart.traits:
            return usual
        if names.is_one_of("cc-vehicle") and hexes.picks:
            target = hexes.target or Pick(hexes.own[0].place)
            owners = {each.side for each in vehicles_in(view, target.place, target.side)}
            if len(owners) == 1:
                return 1 - owners.pop()
        for pick in hexes.own:
            sides = _sides_with_units(view, pick)
            if names.has("gun") or names.is_one_of(*FOR_A_VEHICLE):
                sides = _sides_with_machines(view, pick) or sides
            if len(sides) == 1 and not names.is_one_of(*IN_ONE_LOCATION):
                return sides[0]
            if pick.side is not None:
                return pick.side
        if hexes.target and not hexes.own and (names.enemy_counters or takes_a_vehicle(names)):
            sides = _sides_with_units(view, hexes.target)
            if len(sides) == 1:
                return 1 - sides[0]
        return usual

    def fill_in(
        self,
        view: MatchView,
        chart: Chart,
        hexes: Hexes,
        side: int,
        implied: Mapping[str, Value],
        typed: Mapping[str, Value],
    ) -> FilledIn:
        names = ChartNames(self._game, chart)
        roll = RollInHand(view=view, names=names, side=side, typed=typed, implied=implied)
        return filling.fill_in(roll, hexes)

    def learn(
        self, view: MatchView, chart: Chart, hexes: Hexes, typed: Mapping[str, Value]
    ) -> Told:
        return learning.learn(view, ChartNames(self._game, chart), hexes, typed)

    def after_roll(
        self, view: MatchView, result: Result, filled_in: FilledIn, side: int, chain: int
    ) -> MatchView:
        return _settled(after_a_roll.after_roll(view, result, filled_in, side, chain))

    def further_attacks(self, view: MatchView, result: Result, hexes: Hexes) -> list[FurtherAttack]:
        return bystanders.further_attacks(view, result, hexes)

    def after_roll_without_hexes(self, view: MatchView, result: Result) -> MatchView:
        return weathering.after_the_weathers_roll(view, result)

    def is_left_to_the_position(self, offer: FollowUp) -> bool:
        return offer.chart == chart_id(self._game, "residual")

    def units_named_in(self, inputs: Mapping[str, object]) -> set[int]:
        texts = [value for value in inputs.values() if isinstance(value, str)]
        return {int(id) for text in texts for id in _ID.findall(text)}

    def next_attack(self, chart: Chart, hexes: Hexes, inputs: Mapping[str, object]) -> Hexes:
        text = inputs.get(ChartNames(self._game, chart).name_for("firers"))
        if not isinstance(text, str):
            return hexes
        counters = self._notation.read(text)
        firing = {counter.id for counter in counters if Marker.HOLDS not in counter.markers}
        own = []
        for pick in hexes.own:
            if ids := tuple(id for id in pick.units if id in firing):
                own.append(replace(pick, units=ids))
        return replace(hexes, own=tuple(own))

    def up_to_date(
        self, view: MatchView, chart: Chart, hexes: Hexes, inputs: Mapping[str, Any]
    ) -> Mapping[str, Any] | None:
        names = ChartNames(self._game, chart)
        return overtaken.up_to_date(view, names, with_the_crews_state(view, names, hexes, inputs))

    def begins_a_unit(
        self, view: MatchView, place: str, words: Sequence[str], *, is_new: bool
    ) -> bool:
        if is_new:
            return self._machine_names.begins_a_name(words)
        return self._machine_names.is_in(view, self.place_named(view, place), words)

    def is_inside_a_name(self, words: Sequence[str], at: int) -> bool:
        return self._machine_names.is_inside_a_name(words, at)

    def chart_called_for(self, view: MatchView, hexes: Hexes) -> str:
        """A gun fires on To Hit if it is named, or if its crew is all the infantry in its hex."""
        if len(hexes.own) != 1:
            return ""
        pick = hexes.own[0]
        guns = [each for each in in_play(view, pick.place, pick.side) if machine_of(each).has_gun]
        crews = {gun.holder for gun in guns}
        units = [each for each in view.stack(pick.place, pick.side) if not is_weapon(each)]
        is_named = any(gun.id in pick.units for gun in guns)
        is_alone = guns and not pick.units and all(each.id in crews for each in units)
        return chart_id(self._game, "to-hit") if is_named or is_alone else ""

    def beside_a_target(self, view: MatchView, place: str, words: Sequence[str]) -> list[str]:
        return [between.as_a_hindrance(view, place, word) for word in words]

    def jobs(self, view: MatchView) -> list[Job]:
        return jobs.jobs_of(view) + machine_jobs(view)

    def check_layout(self, layout: Layout) -> None:
        boards_in(layout)

    def read_units(self, view: MatchView, words: Sequence[str], side: int) -> list[Piece]:
        return entering.read_units(view, self.tell, words, side)

    def enter(self, view: MatchView, units: Sequence[str], way: Sequence[str], side: int) -> Told:
        return entering.enter(view, self.tell, units, way, side)

    def casualties_of_edits(
        self, view: MatchView, edits: Sequence[Edit], *, is_told: bool
    ) -> list[Casualty]:
        return victory.casualties_of_edits(view, edits, is_told=is_told)

    def casualties_of_counters(
        self, view: MatchView, was: str, now: str, side: int, effects: Sequence[Mapping[str, Any]]
    ) -> list[Casualty]:
        return victory.casualties_of_counters(view, was, now, side, effects)

    def worn_off(self, view: MatchView, later: Moment) -> str:
        return wearing_off.worn_off(view, later)

    def in_words(self, view: MatchView, place: str) -> str:
        return f"{hex_in_words(view, place)}."

    def rows(self, view: MatchView) -> list[PlaceRow]:
        return listing.rows_of(view)


def _sides_with_units(view: MatchView, pick: Pick) -> list[int]:
    if pick.side is not None:
        return [pick.side]
    units = [piece for piece in view.stack(pick.place) if not is_weapon(piece)]
    on_foot = sorted({piece.side for piece in (*units, *view.masked(pick.place))})
    return on_foot or _sides_with_machines(view, pick)


def _sides_with_machines(view: MatchView, pick: Pick) -> list[int]:
    machines = [*in_play(view, pick.place, pick.side), *view.masked_machines(pick.place, pick.side)]
    return sorted({piece.side for piece in machines})


def _settled(view: MatchView) -> MatchView:
    return without_lapsed_acquisition(with_guns_beside_their_crews(settled(view)))
