"""Extends the IFT for a hit that leaves some of a stack untouched (C3.4).

They stay in the stack, since the loss of a leader who was hit still shakes them.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.counters.units import Unit
from umpire.games.asl.hits.handing_on import Inputs, if_set
from umpire.games.asl.stacks.groups import group_in_hand, units_hit
from umpire.games.asl.stacks.progress import Progress
from umpire.games.asl.stacks.results import NO_EFFECT
from umpire.model.answers import Procedure, RollOutcome, Scores
from umpire.model.dice import Roll


def all_but(struck: Sequence[Unit], stack: Sequence[Unit]) -> Inputs:
    """Return the IFT's input that spares every unit of a stack but those that are struck."""
    personnel = [unit for unit in stack if unit.is_personnel]
    places = [str(place) for place, unit in enumerate(personnel, 1) if unit not in struck]
    return if_set(missed=tuple(places))


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    """Give no effect to the group of like targets that this sheet is for, if it was missed."""
    stack = sheet.autofill.found(Progress)
    if stack is None:
        return procedure
    first = group_in_hand(sheet.autofill, stack).units[0]
    if first in units_hit(stack, sheet.autofill):
        return procedure

    def read(scores: Scores) -> RollOutcome | Roll:
        outcome = procedure.read(scores)
        return outcome if isinstance(outcome, Roll) else replace(outcome, code=NO_EFFECT)

    return replace(procedure, read=read, branches=None, summary="not hit")
