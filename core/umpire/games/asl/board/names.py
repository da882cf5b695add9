"""A chart's inputs under the names in ASL's own files, whatever an overlay has made of those."""

from collections.abc import Mapping

from umpire.model.answers import Result
from umpire.model.chart import Chart
from umpire.model.game import Game
from umpire.model.inputs import Value


class ChartNames:
    def __init__(self, game: Game, chart: Chart) -> None:
        self.chart = chart
        self._aliases = game.aliases

    def is_one_of(self, *charts: str) -> bool:
        return any(self.chart.id == self._aliases.name_for("charts", name) for name in charts)

    def name_for(self, name: str) -> str:
        return self._aliases.name_for("inputs", name, self.chart.id)

    def has(self, name: str) -> bool:
        return self.name_for(name) in self.chart.inputs

    def is_enemys(self, name: str) -> bool:
        return self.has(name) and self.chart.inputs[self.name_for(name)].is_enemys

    def value_in(self, values: Mapping[str, Value], name: str) -> Value:
        return values.get(self.name_for(name))

    def addressed(self, inputs: Mapping[str, Value]) -> dict[str, Value]:
        """Rename inputs as the chart knows them, and leave out those that it lacks."""
        return {self.name_for(name): value for name, value in inputs.items() if self.has(name)}

    @property
    def own_counters(self) -> str:
        """Name the input for the roller's own counters, or return "" if there is none."""
        for name in ("firers", "attackers", "targets"):
            field = self.chart.inputs.get(self.name_for(name))
            if field and not field.is_enemys and not field.hidden:
                return name
        return ""

    @property
    def enemy_counters(self) -> str:
        return next((name for name in ("targets", "defenders") if self.is_enemys(name)), "")


def events_of(game: Game, result: Result) -> tuple[str, ...]:
    return game.aliases.as_built_in("events", result.events)


def chart_id(game: Game, name: str) -> str:
    return game.aliases.name_for("charts", name)


def inputs_for(game: Game, chart: str, inputs: Mapping[str, Value]) -> dict[str, Value]:
    return ChartNames(game, game.chart(chart_id(game, chart))).addressed(inputs)
