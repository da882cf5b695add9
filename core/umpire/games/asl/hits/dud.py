"""Extends the IFT for a Panzerfaust's hit, which does nothing on an original 12 (C13.36)."""

from msgspec.structs import replace

from umpire.engine.worksheet import Worksheet
from umpire.games.asl.stacks.results import NO_EFFECT
from umpire.model.answers import Procedure, RollOutcome, Scores
from umpire.model.dice import Roll


def extend(sheet: Worksheet, procedure: Procedure) -> Procedure:
    def read(scores: Scores) -> RollOutcome | Roll:
        outcome = procedure.read(scores)
        if isinstance(outcome, Roll) or sum(scores[0]) < 12:
            return outcome
        return replace(outcome, code=NO_EFFECT, remark="A dud")

    return replace(procedure, read=read, branches=None)
