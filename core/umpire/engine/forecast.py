"""All that can be said of an assessment before the dice, each part worked out once on demand."""

from functools import cached_property

from umpire.engine import branches as counting
from umpire.engine.assess import assess
from umpire.engine.odds import WhatIf, what_ifs
from umpire.engine.rolls_needed import rolls_needed
from umpire.model.answers import Assessment, Branch, Odds
from umpire.model.steps import Step


class Forecast:
    def __init__(self, assessment: Assessment) -> None:
        self.assessment = assessment

    @cached_property
    def branches(self) -> list[Branch]:
        return counting.branches(self.assessment)

    @cached_property
    def odds(self) -> Odds:
        return counting.outcome_odds(self.assessment, self.branches)

    @cached_property
    def parts(self) -> dict[str, Odds]:
        return counting.part_odds(self.assessment, self.branches)

    @cached_property
    def rolls(self) -> dict[str, str]:
        return rolls_needed(self.assessment, self.branches)

    @cached_property
    def chain(self) -> Odds:
        return counting.odds_through(self.assessment.procedure.chain, self.branches)

    @cached_property
    def fates(self) -> list[tuple[str, Odds]]:
        """Each of the target's counters, and the odds of how it ends up."""
        fates = self.assessment.procedure.fates
        return [(fate.title, counting.odds_through(fate, self.branches)) for fate in fates]

    @cached_property
    def what_ifs(self) -> list[WhatIf]:
        return what_ifs(self.assessment)

    @cached_property
    def notes(self) -> list[Step]:
        """What some rolls would rest on."""
        return counting.notes_behind(self.branches)

    @cached_property
    def companion(self) -> "tuple[str, Forecast] | None":
        own, other = self.assessment, self.assessment.procedure.companion
        if other is None:
            return None
        return other.title, Forecast(assess(own.game, other.chart, other.inputs, own.rulings))
