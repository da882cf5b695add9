"""What the position adds to a roll: inputs, warnings, and at most one question."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from umpire.games.asl.board.names import ChartNames
from umpire.games.asl.counters.counter import Counter, written
from umpire.games.asl.counters.notation import MOST_COUNTERS
from umpire.model.inputs import Value


class Findings(Struct, kw_only=True):
    """Each step of filling in a roll adds to this. Inputs go by the names in ASL's own files."""

    inputs: dict[str, Value] = {}
    shown: dict[str, str] = {}
    warnings: list[str] = []
    question: str = ""
    asks: str = ""
    options: Mapping[str, str] = {}

    def ask(self, question: str, asks: str = "", options: Mapping[str, str] | None = None) -> None:
        """Ask for something that the position lacks, unless an earlier step has a question."""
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

    def name_counters(self, name: str, counters: Sequence[Counter]) -> None:
        """Fill in an input with some counters, or ask for fewer if one roll cannot take them."""
        if len(counters) > MOST_COUNTERS:
            self.ask(f"One roll takes {MOST_COUNTERS} counters at most. Name fewer.", name)
        else:
            self.inputs[name] = written(counters)
