"""A stack's progress as text, for the next roll to carry.

Saved matches hold this text in their waiting rolls, so a field may be added but none changed. It
names each unit by its place in `units`.
"""

import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from umpire.errors import InputError
from umpire.games.asl.counters.army import Army, army_of
from umpire.games.asl.counters.counter import NATIONS, NO_NATION
from umpire.games.asl.counters.effects import apply
from umpire.games.asl.counters.notation import MOST_COUNTERS
from umpire.games.asl.counters.profiles import UnclearError
from umpire.games.asl.counters.units import HIGHEST_MORALE, Unit, UnitId, id_of_place
from umpire.games.asl.stacks.checks import Check, LeadersRound, Side
from umpire.games.asl.stacks.progress import (
    Aftermath,
    Columns,
    Progress,
    Selection,
    UnitRoll,
    WeaponRoll,
)
from umpire.games.asl.stacks.results import (
    GUN_DESTROYED,
    GUN_MALFUNCTION,
    NOT_A_GUNNER,
    Gunner,
    Result,
)
from umpire.model.game import Game
from umpire.model.grammar import Grammar

UNREADABLE = "stack is not as an earlier answer gave it. Pass it on unchanged, or leave it out."

_CODE = r"[1-7]KIA|K/[1-4]|[1-4N]MC|PTC|none|casualty|hot|warm|new-die|own-fire"
_RESULT = re.compile(rf"({_CODE})(?: or ({_CODE}))?")

_Place = Annotated[int, Meta(ge=0)]
_Counters = Annotated[list[str], Meta(max_length=99)]
_Inputs = dict[str, bool | int | str]


class _Stored(Struct, omit_defaults=True):
    side: tuple[str, str, Annotated[int, Meta(ge=0, le=6)]]
    """These are its nation, its enemy's nation and its ELR."""
    before: _Counters
    units: _Counters
    urgent: list[tuple[_Place, Check, str]]
    picks: list[tuple[str | list[str], list[_Place]]] = []
    """Each has one result for all of its units, or else a list with one for each."""
    round: list[tuple[_Place, Check]] = []
    owed: list[tuple[_Place, Check]] = []
    in_melee: bool = False
    carried: dict[str, _Inputs] = {}
    reply: _Inputs = {}
    aftermath: Aftermath = Aftermath()
    dice: str = ""
    columns: list[tuple[_Place, Columns]] = []
    weapons: list[tuple[_Place, int, int]] = []
    """Each has its column, and its kill number."""
    is_overrun: bool = False
    aboard_as: str = "no"
    gunners: list[tuple[_Place, Gunner]] = []
    """These belong to the results in `picks`."""
    direct_hit: str = ""


class Stored(Grammar):
    hint = "the text that the roll before gave it"

    def tidy(self, text: str) -> str:
        if not (text.startswith("{") and text.isprintable()):
            raise InputError(UNREADABLE)
        return text


def is_result(code: str) -> bool:
    return re.fullmatch(_CODE, code) is not None


def to_text(progress: Progress) -> str:
    army = progress.side.army
    place_of = {unit.id: place for place, unit in enumerate(progress.units)}
    stored = _Stored(
        side=(army.nation, army.enemy, progress.side.elr),
        before=[str(unit.counter) for unit in progress.before],
        units=[str(unit.counter) for unit in progress.units],
        urgent=[
            (place_of[roll.began.id], roll.check, str(roll.began.counter))
            for roll in progress.urgent
        ],
        picks=[
            (_written_results(selection), [place_of[id] for id in selection.among])
            for selection in progress.selections
        ],
        round=[(place_of[id], check) for id, check in progress.round.items()],
        owed=[(place_of[owed.leader], owed.check) for owed in progress.later_rounds],
        in_melee=progress.in_melee,
        carried={str(kind): dict(inputs) for kind, inputs in progress.carried.items()},
        reply=dict(progress.reply),
        aftermath=progress.aftermath,
        dice=progress.dice,
        columns=[(place_of[id], columns) for id, columns in progress.columns.items()],
        weapons=[
            (place_of[roll.weapon], roll.column, roll.kill_number) for roll in progress.weapon_rolls
        ],
        is_overrun=progress.is_overrun,
        aboard_as=progress.side.aboard_as,
        gunners=[
            (place_of[id], result.gunner)
            for selection in progress.selections
            for id, result in selection.results.items()
            if result.gunner.mans_gun
        ],
        direct_hit=progress.direct_hit,
    )
    return msgspec.json.encode(stored).decode()


def _written_results(selection: Selection) -> str | list[str]:
    written = []
    for result in selection.results.values():
        if result.unless_picked:
            written.append(f"{result.code} or {result.unless_picked}")
        else:
            written.append(result.code)
    return written[0] if len(set(written)) == 1 else written


def from_text(game: Game, text: str, *, nation: str = "") -> Progress | None:
    """Read what `to_text` wrote, as a stack of `nation` if one is given.

    Returns None if it has been tampered with, or if its counters are unclear for that nation.
    """
    try:
        return _Reader(game, msgspec.json.decode(text, type=_Stored), nation).progress()
    except (msgspec.DecodeError, RecursionError, ValueError, LookupError, InputError, UnclearError):
        return None


class _Reader:
    """Checks what types alone cannot, and raises `ValueError` or `LookupError` if it is wrong."""

    def __init__(self, game: Game, stored: _Stored, nation: str) -> None:
        stored_nation, enemy, elr = stored.side
        nation = nation or stored_nation
        _require({nation, enemy} <= {NO_NATION, *NATIONS})
        _require(stored.aboard_as in ("no", "passengers", "riders"))
        _require(stored.direct_hit in ("", GUN_DESTROYED, GUN_MALFUNCTION))
        _check_aftermath(stored.aftermath, army_of(game, enemy, nation))
        self._stored = stored
        self._side = Side(army_of(game, nation, enemy), elr, stored.aboard_as)
        self._units = _units_of(stored.units, self._side.army)

    def progress(self) -> Progress:
        stored = self._stored
        before = _units_of(stored.before, self._side.army)
        ids = [unit.id for unit in self._units]
        _require(len(set(ids)) == len(ids))
        _require([unit.id for unit in before] == ids[: len(before)])
        return Progress(
            side=self._side,
            before=before,
            units=self._units,
            selections=tuple(self._selection(*pick) for pick in stored.picks),
            urgent=tuple(self._urgent_roll(*roll) for roll in stored.urgent),
            round={self._id_at(place): _valid(check) for place, check in stored.round},
            later_rounds=tuple(
                LeadersRound(self._id_at(place), _valid(check)) for place, check in stored.owed
            ),
            in_melee=stored.in_melee,
            carried=stored.carried,
            reply=stored.reply,
            aftermath=stored.aftermath,
            dice=stored.dice,
            columns={self._id_at(place): columns for place, columns in stored.columns},
            weapon_rolls=tuple(self._weapon_roll(*roll) for roll in stored.weapons),
            is_overrun=stored.is_overrun,
            direct_hit=stored.direct_hit,
        )

    def _weapon_roll(self, place: int, column: int, kill_number: int) -> WeaponRoll:
        weapon = self._units[place]
        _require(not weapon.is_personnel)
        return WeaponRoll(weapon.id, column, kill_number)

    def _id_at(self, place: int) -> UnitId:
        unit = self._units[place]
        _require(unit.is_personnel)
        return unit.id

    def _selection(self, written: str | list[str], places: list[int]) -> Selection:
        if isinstance(written, str):
            written = [written] * len(places)
        results = {}
        for place, text in zip(places, written, strict=True):
            found = _RESULT.fullmatch(text)
            if found is None:
                raise ValueError
            gunner = dict(self._stored.gunners).get(place, NOT_A_GUNNER)
            _require(not gunner.near_miss or is_result(gunner.near_miss))
            results[self._id_at(place)] = Result(found[1], found[2] or "", gunner)
        _require(1 < len(results) <= MOST_COUNTERS)
        return Selection(results)

    def _urgent_roll(self, place: int, check: Check, began: str) -> UnitRoll:
        army = self._side.army
        unit = army.unit(army.counters(began)[0], self._id_at(place))
        _require(unit.id == self._id_at(place))
        return UnitRoll(unit, _valid(check))


def _units_of(words: list[str], army: Army) -> tuple[Unit, ...]:
    counters = [army.counters(word)[0] for word in words]
    return tuple(army.unit(each, id_of_place(place)) for place, each in enumerate(counters))


def _check_aftermath(aftermath: Aftermath, army: Army) -> None:
    attackers = army.units(aftermath.attackers)
    apply(aftermath.if_won, attackers, army)
    apply(aftermath.otherwise, attackers, army)


def _valid(check: Check) -> Check:
    _require(-3 <= check.number <= 4 and 0 <= check.morale <= HIGHEST_MORALE)
    return check


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError
