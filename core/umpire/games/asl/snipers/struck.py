"""Extends a sniper's attack with the counters in the Location that it strikes."""

from umpire.engine.filling import Filling
from umpire.engine.worksheet import Worksheet
from umpire.games.asl.stacks import to_do
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.stacks.sequel import sequel_of
from umpire.games.asl.stacks.targets import read_targets, under_dm
from umpire.model.answers import Procedure, RollOutcome, Sequel


def fill_in(filling: Filling) -> None:
    if not filling["stack"]:
        filling.keep(stack := read_targets(filling))
        filling.fix("target", "stack")
        if stack.personnel[1:]:
            words = "A tie goes to the unit typed first: type the sniper's choice first"
            filling.note("tie", words, "A14.2")


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    stack = sheet.filling.found(Progress)
    if stack is None or sheet.filling["stack"]:
        return procedure

    def after(outcome: RollOutcome) -> Sequel:
        now = stack if outcome.code == "none" else under_dm(stack)
        return sequel_of(
            sheet, stack, now.struck([(outcome.code, stack.personnel)]), by_owner=False
        )

    return procedure._replace(sequels=(after,), roster=to_do.roster(stack))
