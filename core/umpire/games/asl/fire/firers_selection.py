"""Random Selection among the firers: whose weapon malfunctions, who runs short, and who cowers.

The roll that is due carries the firers as text, as a stack's checks carry the stack. Saved matches
hold that text, so a field of it may be added but none changed.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question
from umpire.engine.worksheet import Worksheet
from umpire.errors import InputError
from umpire.games.asl.counters.army import Army, army_of
from umpire.games.asl.counters.counter import NATIONS, NO_NATION, Marker
from umpire.games.asl.counters.effects import (
    Created,
    Effect,
    Eliminated,
    Fired,
    Malfunctioned,
    Replaced,
)
from umpire.games.asl.counters.notation import MOST_COUNTERS
from umpire.games.asl.counters.profiles import UnclearError
from umpire.games.asl.counters.units import Unit, UnitId, as_text, weapons_of
from umpire.games.asl.stacks import changes
from umpire.games.asl.stacks.checks import Side
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.stacks.targets import USUAL_ELR
from umpire.games.asl.stacks.to_do import names_of, names_of_all, to_do
from umpire.model.answers import Effects, FollowUp, Procedure, RollOutcome
from umpire.model.game import Game
from umpire.model.rosters import CounterChange, Roster, RosterRow, RowStatus
from umpire.text.wording import capitalized, listed

_UNREADABLE = "firers is not as an earlier answer gave it. Pass it on unchanged, or leave it out."


class Mishap(StrEnum):
    MALFUNCTION = "malfunction"  # A9.71
    SHORTAGE = "shortage"  # A19.131
    COWERING = "cowering"  # A7.9


_QUESTIONS = {
    Mishap.MALFUNCTION: "Which malfunctions",
    Mishap.SHORTAGE: "Who is out of ammunition",
    Mishap.COWERING: "Who cowers, and so may not fire again",
}


class Candidate(Struct, frozen=True, omit_defaults=True):
    unit: UnitId
    is_destroyed: bool = False
    """Whether this weapon is removed if it is picked, and not only flipped."""
    weapons: tuple[UnitId, ...] = ()
    """These weapons of the unit keep their ROF, unless it is picked to cower."""
    marker: Marker | None = None
    """If it cowers, it and all its weapons take this marker (A7.9)."""


class FirersSelection(Struct, frozen=True):
    """A mishap that falls on at least one of some firers. Their dice go in this order."""

    mishap: Mishap
    among: tuple[Candidate, ...]


class _Stored(Struct, frozen=True):
    nations: tuple[str, str]
    units: list[tuple[UnitId, str]]
    selections: list[FirersSelection]


class _Waiting(Struct, frozen=True):
    firers: Progress
    selections: list[FirersSelection]


def firers_as_stack(army: Army, units: tuple[Unit, ...], elr: int = USUAL_ELR) -> Progress:
    return Progress(Side(army, elr), units, units)


def effects_of_mishap(mishap: Mishap, picked: Candidate, firers: Progress) -> list[Effect]:
    if mishap is Mishap.SHORTAGE:
        return _run_short(firers.unit(picked.unit))
    if mishap is Mishap.COWERING:
        return _cower(picked, firers)
    if picked.is_destroyed:
        return [Eliminated(picked.unit)]
    return [Malfunctioned(picked.unit)]


def report(
    firers: Progress, selections: Sequence[FirersSelection], more_words: Sequence[str] = ()
) -> Effects:
    """Say what has become of the firers, and call for the first of any selections that are due."""
    remark = capitalized("; ".join([*to_do(firers), *more_words]))
    if any(unit.is_personnel and unit not in firers.units for unit in firers.before):
        # The targets may have counters of the same name.
        remark = f"The firers: {remark}"
    change = CounterChange(
        grammar="counters",
        was=as_text(firers.before),
        now=as_text(firers.units),
        effects=firers.effects,
    )
    following = (_request(firers, selections),) if selections else ()
    return Effects(next=following, remark=remark, left=(change,))


def fill_in(autofill: Autofill) -> None:
    waiting = _from_text(autofill.game, autofill["firers"])
    if waiting is None:
        raise Question(_UNREADABLE, "firers")
    autofill.fix("units", len(waiting.selections[0].among), "the firers decide it")
    autofill.fix("picks", 1, "the firers decide it")
    autofill.keep(waiting)


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    waiting = sheet.autofill.found(_Waiting)
    assert waiting is not None
    rows = []
    for number, candidate in enumerate(waiting.selections[0].among, 1):
        label = waiting.firers.unit(candidate.unit).label
        rows.append(RosterRow(label, f"die {number}", RowStatus.DUE))
    return replace(
        procedure,
        effects_of=(*procedure.effects_of, partial(_after_selection, waiting)),
        roster=Roster("The firers", tuple(rows)),
    )


def _after_selection(waiting: _Waiting, outcome: RollOutcome) -> Effects:
    selection, *later = waiting.selections
    picked = [selection.among[number - 1] for number in outcome.values["selected"]]
    firers = waiting.firers
    for candidate in picked:
        firers = firers.with_effects(effects_of_mishap(selection.mishap, candidate, firers))
    values: dict[str, object] = {"firers": as_text(firers.units)}
    words = []
    if selection.mishap is Mishap.COWERING:
        cowering = [firers.unit(candidate.unit) for candidate in picked]
        words.append(f"mark {names_of_all(cowering, firers.units)} as having finished firing")
        steady = _weapons_of(selection.among, firers)
        steady = [weapon for weapon in steady if weapon not in _weapons_of(picked, firers)]
        values["keeps_rof"] = [weapon.name for weapon in steady]
        if steady:
            words.append(f"ROF for {names_of_all(steady, firers.units)}")
    return replace(report(firers, later, words), values=values)


def _weapons_of(candidates: Sequence[Candidate], firers: Progress) -> list[Unit]:
    ids = {id for candidate in candidates for id in candidate.weapons}
    return [unit for unit in firers.units if unit.id in ids]


def _cower(picked: Candidate, firers: Progress) -> list[Effect]:
    if picked.marker is None:
        return []
    its_own = [weapon.id for weapon in weapons_of(firers.unit(picked.unit), firers.units)]
    ids = dict.fromkeys([picked.unit, *its_own, *picked.weapons])
    return [Fired(id, picked.marker) for id in ids]


def _run_short(unit: Unit) -> list[Effect]:
    """Replace a unit that is out of ammunition, or break one that can get no worse (A19.131)."""
    profile = unit.profile
    if profile.underlined and unit.is_squad and profile.reduced:  # A19.13
        other_half = replace(profile.reduced, state=unit.state, markers=unit.markers)
        return [Replaced(unit.id, profile.reduced), Created(unit.id, other_half)]
    if profile.replaced and not profile.underlined:
        return [Replaced(unit.id, profile.replaced)]
    if unit.is_berserk:
        return []
    return changes.break_unit(unit)


def _request(firers: Progress, selections: Sequence[FirersSelection]) -> FollowUp:
    selection = selections[0]
    names = []
    for candidate in selection.among:
        name = names_of([firers.unit(candidate.unit)], firers.units)
        names.append(f"{name} (removed)" if candidate.is_destroyed else name)
    army = firers.side.army
    units = [(unit.id, str(unit.counter)) for unit in firers.units]
    stored = _Stored((army.nation, army.enemy), units, list(selections))
    inputs = {"units": len(selection.among), "firers": msgspec.json.encode(stored).decode()}
    return FollowUp("random-selection", inputs, f"{_QUESTIONS[selection.mishap]}: {listed(names)}")


def _from_text(game: Game, text: str) -> _Waiting | None:
    """Read what `_request` wrote. Returns None if it has been tampered with."""
    try:
        stored = msgspec.json.decode(text, type=_Stored)
        if not set(stored.nations) <= {NO_NATION, *NATIONS}:
            return None
        army = army_of(game, *stored.nations)
        units = tuple(army.unit(army.counters(word)[0], id) for id, word in stored.units)
    except (msgspec.DecodeError, RecursionError, IndexError, InputError, UnclearError):
        return None
    ids = {unit.id for unit in units}
    if len(ids) < len(units) or not stored.selections:
        return None
    for selection in stored.selections:
        among = {candidate.unit for candidate in selection.among}
        if not (among <= ids and 1 < len(selection.among) == len(among) <= MOST_COUNTERS):
            return None
    return _Waiting(firers_as_stack(army, units), stored.selections)
