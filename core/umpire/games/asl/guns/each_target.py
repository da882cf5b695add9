"""Giving each unit of a stack its own To Hit DRM, so that a shot may hit only some (C3.4)."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from umpire.games.asl.counters.units import Unit
from umpire.games.asl.guns.firing import MISSES, Firing
from umpire.games.asl.guns.shells import SMOKE
from umpire.games.asl.stacks.groups import assess_group, groups_of
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.stacks.to_do import name_of
from umpire.model.answers import Procedure, RollOutcome, Scores
from umpire.model.dice import Roll
from umpire.model.source import Mark, Source, checked
from umpire.model.steps import Step, StepKind
from umpire.text.wording import listed, sentences

_MISSED = "missed"
"""A hit has the ids of the units that it misses under this fact."""
_BEST_FIRST = ("critical", "hit", *MISSES)
_CRITICAL_FOR_ANY = Step(
    "critical_for_any",
    StepKind.NOTE,
    "A hit that is critical for some may fall as critical on any unit that is hit",
    Source(Mark.RULING, "C3.74"),
)


class _Aim(Struct, frozen=True):
    """The shot as it is aimed at some like targets."""

    units: tuple[Unit, ...]
    to_hit: Procedure


def units_struck(stack: Progress, outcome: RollOutcome) -> list[Unit]:
    missed = outcome.facts.get(_MISSED, ())
    return [unit for unit in stack.personnel if unit.id not in missed]


def read_for_each(firing: Firing, stack: Progress, to_hit: Procedure) -> Procedure:
    """Return To Hit for a whole stack. `to_hit` is for its most exposed units."""
    if firing.shot.ammo in SMOKE:  # It fills the Location, and one Known unit is enough (C6.2).
        return to_hit
    most_exposed, *others = groups_of(stack, firing.sheet.autofill)
    aims = [_Aim(most_exposed.units, to_hit)]
    differs = False
    for group in others:
        own = assess_group(firing.sheet, group).procedure
        aims.append(_Aim(group.units, own))
        if own.summary != to_hit.summary:
            differs = True
            words = f"For {_names(group.units, stack)}: {own.summary}"
            firing.sheet.trace.append(Step("target", StepKind.NOTE, words, checked("C3.4")))
    if not differs:
        return to_hit
    return replace(to_hit, read=partial(_read, stack, aims))


def _read(stack: Progress, aims: list[_Aim], scores: Scores) -> RollOutcome | Roll:
    """Read the dice for each aim, and answer for the units that fare worst."""
    outcomes = []
    missed: list[Unit] = []
    for aim in aims:
        outcome = aim.to_hit.read(scores)
        if isinstance(outcome, Roll):
            return outcome
        outcomes.append(replace(outcome, values={**aim.to_hit.values, **outcome.values}))
        if outcome.code in MISSES:
            missed += aim.units
    best = min(outcomes, key=lambda outcome: _BEST_FIRST.index(outcome.code))
    if best.code == "critical" and any(outcome.code == "hit" for outcome in outcomes):
        best = replace(best, notes=(*best.notes, _CRITICAL_FOR_ANY))
    if best.code in MISSES or not missed:
        return best
    remark = sentences(best.remark, f"It misses {_names(missed, stack)}")
    ids = tuple(unit.id for unit in missed)
    return replace(best, remark=remark, facts={**best.facts, _MISSED: ids})


def _names(units: Sequence[Unit], stack: Progress) -> str:
    return listed([name_of(unit, stack) for unit in units], "and")
