"""Extends the charts that a stack rolls on, so that each roll knows its unit and calls the next."""

from typing import Any

from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.engine.refusal import Question, Refusal
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.counter import State
from umpire.games.asl.counters.effects import Halted, TriedToRally
from umpire.games.asl.counters.reading import basis_of
from umpire.games.asl.counters.units import UnitId
from umpire.games.asl.stacks import nations, stored
from umpire.games.asl.stacks.checks import CHARTS, Check, Kind
from umpire.games.asl.stacks.follow_on import (
    Due,
    follow_on,
    inputs_for,
    is_rolled_by_owner,
    what_to_throw,
)
from umpire.games.asl.stacks.progress import Progress, Selection, UnitRoll
from umpire.games.asl.stacks.roster import roster
from umpire.games.asl.stacks.targets import read_targets, under_dm
from umpire.games.asl.stacks.to_do import name_of
from umpire.model.answers import NO_RULING, Effects, Procedure, RollOutcome

_FOR_EVERY_UNIT = ("other", "cover", "terrain")
"""What the player sets in these inputs counts for each unit's roll."""
_FOR_EXTREME_WINTER = ("extreme_winter", "year", "month")
_DECIDED_BY_THE_COUNTERS = (
    "morale",
    "leadership",
    "broken",
    "smc",
    "hero",
    "berserk",
    "crew",
    "commissar",
    "wounded",
    "dm",
    "self_rally",
    "unpinnable",
    "first_mmc",
)
_WHY_NOBODY_ROLLS = {
    Kind.RALLY: "None of these may rally: it takes a broken unit, typed as 467:broken or 467:dm, "
    "and a leader in Good Order or Self-Rally. For the turn's first MMC, set First MMC.",
    Kind.LLMC: "None of these takes the check: the berserk and commissars are exempt.",
    Kind.PTC: "None of these can be pinned, so none takes the check.",
    Kind.INTERDICTION: "Only a broken unit is interdicted. Type it as 447:broken.",
}


def fill_in(autofill: Autofill) -> None:
    progress = _carry_on(autofill) if autofill["stack"] else _begin(autofill)
    if isinstance(progress.due, Selection):
        autofill.fix("units", len(progress.due.among), "the stack decides it")
        autofill.fix("picks", progress.due.picks, "the stack decides it")
    autofill.keep(progress)


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    was = sheet.autofill.found(Progress)
    assert was is not None and was.due is not None
    due = was.due
    by_owner = is_rolled_by_owner(was, due)

    def effects_of(outcome: RollOutcome) -> Effects:
        if isinstance(due, Selection):
            now = was.after_selection(outcome.values["selected"])
            return follow_on(sheet, was, now, by_owner=by_owner)
        if outcome.code == NO_RULING:  # The later checks may depend on what became of this unit.
            return Effects(
                remark="Take any checks that remain without counters", subject=_subject(was, due)
            )
        events = sheet.game.aliases.as_built_in("events", outcome.events)
        now = was.after_roll(outcome.code, events)
        if due.check.kind is Kind.RALLY:
            now = now.with_effects([TriedToRally(due.began.id)])
        if due.check.kind is Kind.INTERDICTION and outcome.code == "pin":
            now = now.with_effects([Halted(due.began.id)])
        effects = follow_on(sheet, was, now, by_owner=by_owner)
        return replace(effects, subject=_subject(was, due))

    return replace(
        procedure,
        effects_of=(*procedure.effects_of, effects_of),
        roster=roster(was, what_to_throw(sheet.chart, procedure)),
    )


def _subject(progress: Progress, roll: UnitRoll) -> str:
    """Name the unit that a result is for, unless it is the only one that there could be."""
    if sum(unit.is_personnel for unit in progress.units) == 1:
        return ""
    return name_of(progress.roller_of(roll), progress)


def _carry_on(autofill: Autofill) -> Progress:
    """Take up the stack that the roll before has handed on."""
    progress = stored.from_text(autofill.game, autofill["stack"])
    if progress is None or progress.due is None or not _is_rolled_here(autofill, progress.due):
        raise Question(stored.UNREADABLE, "stack")
    if nations.is_missing_for_the_roll(progress) and autofill.is_set("nationality"):
        progress = _as_of_the_nation_given(autofill, progress)
    if nations.is_missing_for_the_roll(progress):
        nations.ask_if_it_matters(autofill, progress)
    autofill.steps += basis_of(progress.units)
    autofill.fix("targets", "", "this roll has its stack")
    return progress


def _as_of_the_nation_given(autofill: Autofill, nameless: Progress) -> Progress:
    """Read again a stack that set out with no nation, now that the player has named one."""
    assert isinstance(nameless.due, UnitRoll)
    if nameless.due.check.kind is Kind.SNIPER:  # The nation on that chart is the sniper's.
        return nameless
    progress = nations.as_of(autofill.game, nameless, autofill["nationality"])
    if progress is None or not isinstance(progress.due, UnitRoll):
        return nameless
    if not _is_rolled_here(autofill, progress.due):
        return nameless
    inputs = inputs_for(progress, progress.due)
    _fix_inputs(autofill, inputs, [*inputs_for(nameless, nameless.due), *inputs])
    return progress


def _fix_inputs(autofill: Autofill, inputs: dict[str, Any], names: list[str]) -> None:
    """Give each of the named inputs its value in `inputs`, or else its default."""
    for name in dict.fromkeys(names):
        if autofill.has(name):
            autofill.fix(name, inputs.get(name, autofill.field(name).default))


def _is_rolled_here(autofill: Autofill, due: Due) -> bool:
    """Say whether this is the chart for the roll that is due. Random Selection takes no check."""
    kind = autofill.chart.traits.get("check")
    if isinstance(due, Selection):
        return kind is None
    return kind is not None and CHARTS[Kind(str(kind))] == CHARTS[due.check.kind]


def _begin(autofill: Autofill) -> Progress:
    """Start a round of checks for counters that were typed on the check's own chart."""
    kind = Kind(str(autofill.chart.traits["check"]))
    if autofill.get("leader_loss"):
        kind = Kind.LLMC
    progress = read_targets(autofill)
    if kind is Kind.MC:
        progress = under_dm(progress)
    common = {name: autofill[name] for name in _FOR_EVERY_UNIT if autofill.is_set(name)}
    if autofill.get("extreme_winter"):
        common |= {name: autofill[name] for name in _FOR_EXTREME_WINTER if autofill.is_set(name)}
    progress = replace(progress, carried={**progress.carried, kind: common})
    progress = replace(progress, round=_first_round(autofill, progress, kind))
    nations.ask_if_it_matters(autofill, progress)
    progress = progress.checking(progress.round)
    due = progress.due
    if not isinstance(due, UnitRoll):
        raise Refusal(_WHY_NOBODY_ROLLS[kind], autofill.chart.source)

    inputs = inputs_for(progress, due)
    decided = [name for name in (*_DECIDED_BY_THE_COUNTERS, *inputs) if name not in common]
    _fix_inputs(autofill, inputs, decided)
    autofill.offer("stack", stored.to_text(progress))
    return progress


def _first_round(autofill: Autofill, progress: Progress, kind: Kind) -> dict[UnitId, Check]:
    # The player has chosen who takes a leader loss check, so all do, as they would for a commissar.
    check = Check(kind, autofill.get("check", 0), by_commissar=kind is Kind.LLMC)
    round = {unit.id: check for unit in progress.personnel}
    # A disrupted unit may not be the one that tries for a leader (A18.11).
    broken_mmcs = [
        unit for unit in progress.personnel if unit.is_mmc and unit.state is State.BROKEN
    ]
    if autofill.get("first_mmc") and broken_mmcs:
        round[broken_mmcs[0].id] = Check(kind, 1)
    return round
