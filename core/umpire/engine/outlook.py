"""All that can be said of an assessment before the dice, each part worked out once on demand."""

from functools import cached_property

from umpire.engine import odds
from umpire.engine.odds import WhatIf
from umpire.engine.rolls_needed import rolls_needed
from umpire.model.answers import Assessment, Odds, Step


class Outlook:
    def __init__(self, assessment: Assessment) -> None:
        self.assessment = assessment

    @cached_property
    def branches(self) -> list[odds.Branch]:
        return odds.branches(self.assessment)

    @cached_property
    def odds(self) -> Odds:
        return odds.outcome_odds(self.assessment, self.branches)

    @cached_property
    def rolls(self) -> dict[str, str]:
        return rolls_needed(self.assessment, self.branches)

    @cached_property
    def chain(self) -> Odds:
        return odds.odds_through(self.assessment.chain, self.branches)

    @cached_property
    def what_ifs(self) -> list[WhatIf]:
        return odds.what_ifs(self.assessment)

    @cached_property
    def notes(self) -> list[Step]:
        """What some rolls would rest on."""
        return odds.notes_behind(self.branches)

    @cached_property
    def companion(self) -> "tuple[str, Outlook] | None":
        other = self.assessment.companion
        return (other[0], Outlook(other[1]())) if other else None
