"""Stopping an assessment, because the rules forbid the action or a fact is missing.

These are not errors, and never reach a caller. `assess` catches them, and returns an assessment
whose `refusal` is the reason and whose only outcome is `not-allowed`.
"""

from collections.abc import Mapping
from typing import Any

from umpire.model.answers import FollowUp, View
from umpire.model.source import TYPED, Source


class Refusal(Exception):
    """The rules forbid the action.

    `values` and `view` show how far the working got. `instead` is a roll that play goes on to.
    """

    def __init__(
        self,
        reason: str,
        source: Source,
        values: Mapping[str, Any] | None = None,
        view: View | None = None,
        instead: FollowUp | None = None,
        *,
        asks: str = "",
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.source = source
        self.values = values or {}
        self.view = view
        self.instead = instead
        self.asks = asks
        """If the player could answer it, this names the input."""


class Question(Refusal):
    """There is no answer until the player says more in the input that `asks` names."""

    def __init__(self, reason: str, asks: str) -> None:
        super().__init__(reason, TYPED, asks=asks)
