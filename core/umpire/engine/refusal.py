"""When the rules forbid an action."""

from collections.abc import Mapping
from typing import Any

from umpire.model.answers import View
from umpire.model.source import TYPED, Source


class Refusal(Exception):
    """`values` and `view` are as far as the working got."""

    asks = ""

    def __init__(
        self,
        reason: str,
        source: Source,
        values: Mapping[str, Any] | None = None,
        view: View | None = None,
    ) -> None:
        super().__init__(reason)
        self.reason, self.source, self.values, self.view = reason, source, values or {}, view


class Question(Refusal):
    """There is no answer until the player says more in the input that it `asks` about."""

    def __init__(self, reason: str, asks: str) -> None:
        super().__init__(reason, TYPED)
        self.asks = asks
