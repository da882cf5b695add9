"""What one part of the position adds to a roll."""

from collections.abc import Mapping

from msgspec import Struct

from umpire.games.asl.board.names import ChartNames
from umpire.model.board import Pick
from umpire.model.inputs import Value


class Findings(Struct, kw_only=True):
    pick: Pick
    """This names each piece that takes part."""
    inputs: dict[str, Value] = {}
    shown: dict[str, str] = {}
    warnings: list[str] = []
    question: str = ""
    asks: str = ""
    options: Mapping[str, str] = {}

    def ask(self, question: str, asks: str = "", options: Mapping[str, str] | None = None) -> None:
        """The first question stands."""
        if not self.question:
            self.question = question
            self.asks = asks
            self.options = options or {}

    def choose(
        self, names: ChartNames, name: str, options: Mapping[str, str], question: str
    ) -> None:
        """Fill in an input that has only one possible value, or else ask which it has."""
        if len(options) == 1:
            self.inputs[name] = next(iter(options))
            return
        values = " or ".join(options)
        self.ask(f"{question} Set {names.name_for(name)} to {values}.", name, options)
