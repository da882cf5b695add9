"""Building the request for the roll that follows."""

from typing import Any

from umpire.engine.autofill import Autofill
from umpire.model.answers import FollowUp, Procedure, RollOutcome

Inputs = dict[str, Any]


def as_typed(autofill: Autofill, *names: str) -> Inputs:
    """Return those of these inputs that the player has set. The next chart fills in the others."""
    inputs = {}
    for name in names:
        if autofill.is_set(name) and not autofill.is_filled_in(name):
            inputs[name] = autofill[name]
    return inputs


def if_set(**inputs: Any) -> Inputs:
    """Return those of these inputs that are not empty, off or 0."""
    return {name: value for name, value in inputs.items() if value}


def follow_ups_of(procedure: Procedure, outcome: RollOutcome) -> list[FollowUp]:
    return procedure.follow(outcome) if procedure.follow else []


def by_the_enemy(chart: str, inputs: Inputs, reason: str, asks: str = "") -> FollowUp:
    return FollowUp(chart, inputs, reason, by_enemy=True, asks=asks)
