"""Filling in a chart's plain numbers from the counters and terrain that the player has named.

A player who types `terrain=woods` need not also type `tem=1`: one of the chart's extensions offers
that value before the modifiers are applied. So both ways of asking share one set of rules.

This is also where a built-in game's Python reads its inputs. Each method takes the name that the
game's own files use.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.refusal import Refusal
from umpire.model.aliases import Section
from umpire.model.chart import Chart, ChartExtension
from umpire.model.conditions import Clause
from umpire.model.game import Game
from umpire.model.inputs import Input, Value
from umpire.model.source import Source, checked
from umpire.model.steps import Step, StepKind

Kept = TypeVar("Kept")


class _Cause(Struct, frozen=True):
    """What a filled-in value came from, such as "Woods" for a TEM of 1."""

    label: str
    source: Source


class Autofill:
    def __init__(self, game: Game, chart: Chart, facts: dict[str, Any]) -> None:
        """`facts` starts as the inputs, and is filled in where it stands."""
        self.game = game
        self.chart = chart
        self.facts = facts
        self.values: dict[str, Value] = {}
        """The inputs that have been filled in."""
        self.shown: set[str] = set()
        """The filled-in inputs that stay on the form."""
        self.steps: list[Step] = []
        """The lines that the extensions add to the trace."""
        self.barred: dict[str, Clause] = {}
        """The inputs whose modifiers do not count, each with the reason."""
        self.refusal: Refusal | None = None
        self.extensions: list[ChartExtension] = []
        """The chart's extensions that these inputs have set off."""
        self._causes: dict[str, _Cause] = {}
        self._hidden_modifiers: set[str] = set()
        self._kept: dict[type, object] = {}

    def run(self) -> None:
        """Let each extension that is set off fill in what it can, until one refuses."""
        for extension in self.chart.extensions:
            if extension.triggers and not any(map(self._differs_from_default, extension.triggers)):
                continue
            self.extensions.append(extension)
            if extension.fill_in is None:
                continue
            try:
                extension.fill_in(self)
            except Refusal as refusal:
                self.refusal = refusal
                return

    def name_for(self, name: str, section: Section = "inputs") -> str:
        """Return what a name in this chart's own file goes by. See `model/aliases.py`."""
        return self.game.aliases.name_for(section, name, self.chart.id)

    def __getitem__(self, name: str) -> Any:
        """Return the value of an input or a ruling."""
        if self.has(name):
            return self.facts[self.name_for(name)]
        return self.facts[self.game.aliases.name_for("rulings", name)]

    def get(self, name: str, otherwise: Any = None) -> Any:
        """Return an input's value, or `otherwise` on a chart that lacks the input."""
        name = self.name_for(name)
        return self.facts[name] if name in self.chart.inputs else otherwise

    def has(self, name: str) -> bool:
        """Say whether the chart has this input."""
        return self.name_for(name) in self.chart.inputs

    def field(self, name: str) -> Input:
        """Return an input's declaration."""
        return self.chart.inputs[self.name_for(name)]

    def is_set(self, name: str) -> bool:
        """Say whether the chart has this input, with a value other than its default."""
        return self._differs_from_default(self.name_for(name))

    def is_filled_in(self, name: str) -> bool:
        return self.name_for(name) in self.values

    def offer(
        self,
        name: str,
        value: Value,
        label: str = "",
        source: Source | None = None,
        *,
        shown: bool = False,
    ) -> None:
        """Fill in an input, unless the player has typed it or the chart lacks it.

        `label` and `source` go on the steps that it causes. Its field leaves the form unless it is
        `shown`, which is for a value that the player may well want otherwise.
        """
        name = self.name_for(name)
        if shown:
            self.shown.add(name)
        if name not in self.chart.inputs or self._is_typed(name):
            return
        self._fill_in(name, value)
        if label:
            self._causes[name] = _Cause(label, source or self.chart.source)

    def fix(self, name: str, value: Value, why: str = "the counters decide it") -> None:
        """Fill in an input whatever the player has typed. If they typed otherwise, say `why`."""
        name = self.name_for(name)
        if name not in self.chart.inputs:
            return
        if self._is_typed(name) and self.facts[name] != value:
            overruled = Step(
                id=name,
                kind=StepKind.NOTE,
                label=self.chart.inputs[name].label,
                source=self.chart.source,
                dropped=why,
                input=name,
            )
            self.steps.append(overruled)
        self._fill_in(name, value)

    def override(self, name: str, value: Value, label: str, source: Source) -> None:
        """Fill in an input whatever it was, for a target that differs from the rest."""
        name = self.name_for(name)
        self._fill_in(name, value)
        self._causes[name] = _Cause(label, source)

    def bar(self, name: str, why: Clause) -> None:
        """Keep an input's modifier from counting."""
        if self.has(name):
            self.barred[self.name_for(name)] = why

    def hide(self, modifier: str) -> None:
        """Leave a modifier out of the trace, because the extension applies it itself."""
        self._hidden_modifiers |= self.step_ids(modifier)

    def step_ids(self, *modifiers: str) -> set[str]:
        """Return the ids that these modifiers have in the trace. An input's bears its name."""
        return {self.name_for(self.name_for(name), "modifiers") for name in modifiers}

    def note(self, id: str, words: str, rule: str) -> None:
        """Add a note to the trace."""
        self.steps.append(Step(id, StepKind.NOTE, words, checked(rule)))

    def keep(self, value: object) -> None:
        """Keep something that `fill_in` has worked out, for `extend` to find by its type."""
        self._kept[type(value)] = value

    def found(self, kind: type[Kept]) -> Kept | None:
        """Return the value of this type that was kept, if any was."""
        value = self._kept.get(kind)
        return value if isinstance(value, kind) else None

    def reworded(self, steps: list[Step], ruled_out: Mapping[str, Clause]) -> list[Step]:
        """Return the modifiers' steps, each named for its cause, and then the extensions' own.

        A step is left out if its input was filled in and then ruled out: the player never asked
        for it, so need not be told that it does not count.
        """
        reworded = []
        for step in steps:
            is_unasked = step.input in self.values and step.input in ruled_out
            if not is_unasked and step.id not in self._hidden_modifiers:
                reworded.append(self._named_for_its_cause(step))
        return reworded + self.steps

    def _named_for_its_cause(self, step: Step) -> Step:
        cause = self._causes.get(step.input)
        if cause is None:
            return step
        if step.dropped:  # Its source is the rule that dropped it.
            return replace(step, label=cause.label)
        return replace(step, label=cause.label, source=cause.source)

    def _fill_in(self, name: str, value: Value) -> None:
        self.facts[name] = value
        self.values[name] = value

    def _is_typed(self, name: str) -> bool:
        return name not in self.values and self._differs_from_default(name)

    def _differs_from_default(self, name: str) -> bool:
        field = self.chart.inputs.get(name)
        return field is not None and self.facts[name] != field.default
