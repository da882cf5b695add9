"""The sheet on which one assessment is worked out.

A new worksheet has already applied the chart's data, up to the dice. In order, it fills in inputs
from the counters, picks the rows of the lookups, rules out the inputs that do not apply, traces the
modifiers, and adds them up. The chart's procedure then reads the sheet, and adds to its trace.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar

from msgspec.structs import replace

from umpire.engine.autofill import Autofill
from umpire.engine.modifiers import total, trace_modifiers
from umpire.model.answers import View
from umpire.model.chart import Chart
from umpire.model.conditions import Clause, Facts
from umpire.model.formulas import Stage
from umpire.model.game import Game
from umpire.model.inputs import Value
from umpire.model.records import NO_PICK
from umpire.model.rules import DRM, ODDS, Assignment, TableRead, key_of
from umpire.model.source import RULING
from umpire.model.steps import Step, StepKind
from umpire.model.tables import Grid, Lookup, Table
from umpire.text.numbers import Number, exact, read_number, signed

Shape = TypeVar("Shape")

_read_figure = cache(read_number)


class _FactsWithRulings(dict[str, Any]):
    """Takes in a ruling only when it is asked for, which shows what rulings may have mattered."""

    def __init__(self, facts: Facts, rulings: Mapping[str, Value]) -> None:
        super().__init__(facts)
        self._rulings = rulings

    def __missing__(self, name: str) -> Value:
        self[name] = self._rulings[name]
        return self._rulings[name]


class Worksheet:
    def __init__(
        self,
        game: Game,
        chart: Chart,
        inputs: Mapping[str, Value],
        rulings: Mapping[str, Value],
        *,
        names_rulings: bool = True,
        part: object = None,
    ) -> None:
        self.game = game
        self.chart = chart
        self.inputs = inputs
        """The inputs as they were given. `facts` has them as they count."""
        self.rulings = rulings
        self.names_rulings = names_rulings
        """Whether to find the rulings that decide the answer, which doubles the work."""
        self.part = part
        """If the sheet answers for only a part of the situation, such as one target, this is it."""
        self.extra: Sequence[Step] = ()
        """For a what-if: the modifiers that are added."""
        self.nudge = 0
        """For a what-if: how far to move the column once it is found."""
        self.facts = _FactsWithRulings(inputs, rulings)
        self.trace: list[Step] = []
        self.lookup_views: list[View] = []

        self.autofill = Autofill(game, chart, self.facts)
        if part is not None:
            self.autofill.keep(part)
        self.autofill.run()
        corrections = self._pick_lookup_rows()
        self.ruled_out = self._rule_out_inputs()
        self._opening_steps = self._trace_modifiers() + corrections + self._trace_records()
        self._add_up(self._opening_steps)

    @property
    def table(self) -> Table:
        assert self.chart.table is not None, "only the logic of a chart with a table asks for it"
        return self.chart.table

    @property
    def drm(self) -> int:
        return self.sum_of(StepKind.DRM)

    @property
    def shift(self) -> int:
        return self.sum_of(StepKind.SHIFT)

    def sum_of(self, kind: StepKind, to: str = "") -> int:
        """Add up the modifiers of one kind, for the main roll or the roll or value `to`."""
        return total(self.trace, kind, to)

    def scaled(self, amount: Number, name: str, *, first: bool = True, to: str = "") -> Number:
        """Return the strength called `name` after its multipliers.

        A multiplier that names no strength belongs to the `first` strength of its roll, `to`.
        """
        for step in self.trace:
            if step.kind is not StepKind.TIMES or step.dropped:
                continue
            names_this_strength = bool(step.scales) and step.scales == name
            falls_to_it = not step.scales and first and step.to == to
            if names_this_strength or falls_to_it:
                amount *= step.value
        return exact(amount)

    def strengths(self, read: TableRead, facts: Facts) -> list[Any]:
        """Return what finds the column of `read`: a choice, or numbers after their multipliers."""
        strengths = []
        for position, formula in enumerate(read.of):
            value = formula.evaluate(facts)
            if not isinstance(value, str):
                value = self.scaled(value, formula.text, first=position == 0, to=read.target)
            strengths.append(value)
        return strengths

    def all_facts(self) -> dict[str, Any]:
        """Return a plain copy of the facts, for work that may ask for any of the rulings."""
        for name in self.chart.rulings:
            self.facts[name] = self.rulings[name]
        return dict(self.facts)

    def varied(self, *, nudge: int = 0, extra: Sequence[Step] = ()) -> "Worksheet":
        """Return a what-if of this sheet, without reading the counters and modifiers again."""
        what_if = copy(self)
        what_if.nudge = nudge
        what_if.extra = extra
        what_if.names_rulings = False
        what_if.facts = _FactsWithRulings(self.facts, self.rulings)
        what_if._add_up([*self._opening_steps, *extra])
        return what_if

    def rivals(self, ruling: str) -> Iterator["Worksheet"]:
        """Yield the same situation under each other setting of a ruling."""
        for setting in self.game.rulings[ruling].choices:
            if setting != self.rulings[ruling]:
                rulings = {**self.rulings, ruling: setting}
                yield Worksheet(
                    self.game, self.chart, self.inputs, rulings, names_rulings=False, part=self.part
                )

    def rests_on(self, *charts: str) -> None:
        """Name in the trace the other charts that the chained odds come from."""
        for chart in charts:
            title = self.game.title_of(chart)
            self.trace.append(Step(chart, StepKind.BASIS, title, self.game.source_of(chart)))

    def rule(self, name: str) -> Step:
        """Return the note with this id as a line for the trace."""
        note = self.chart.notes[name]
        return Step(name, StepKind.NOTE, note.text, note.source, left_out=note.left_out)

    def ruling(self, name: str) -> Step:
        """Return a line for the trace that says how a ruling is set."""
        ruling = self.game.rulings[name]
        label = f"{ruling.label}: {ruling.show(self.rulings[name])}"
        return Step(name, StepKind.NOTE, label, RULING)

    # A built-in game's Python calls the next methods, with the names in the game's own files.

    def typed(self, shape: type[Shape]) -> Shape:
        """Build `shape` from the inputs and rulings that its fields name.

        A test holds the fields' types to the chart's file.
        """
        values = {name: self.autofill[name] for name in shape.__annotations__}
        return shape(**values)

    def given(self, name: str) -> Value:
        """Return an input as it was given, before anything was filled in or ruled out."""
        return self.inputs[self.autofill.name_for(name)]

    def value(self, name: str) -> Number:
        """Return one of the chart's `values`."""
        number: Number = self.facts[key_of(self.autofill.name_for(name, "values"))]
        return number

    def grid(self, lookup: str) -> Grid:
        """Return the grid of one of the chart's `lookups`."""
        return self.chart.lookups[self.autofill.name_for(lookup, "lookups")].grid

    def cite_note(self, name: str) -> Step:
        """Return one of the chart's `notes` as a line for the trace."""
        return self.rule(self.autofill.name_for(name, "notes"))

    def cite_ruling(self, name: str) -> Step:
        """Return a line for the trace that says how one of the game's rulings is set."""
        return self.ruling(self.game.aliases.name_for("rulings", name))

    def cite_charts(self, *charts: str) -> None:
        """Name in the trace the game's charts that the chained odds come from."""
        for chart in charts:
            self.rests_on(self.game.aliases.name_for("charts", chart))

    def cell(self, lookup: str, row: str, column: str | int) -> str:
        """Return a cell of a lookup. If a user has corrected it, say so in the trace."""
        grid = self.grid(lookup)
        row_index = grid.labels.index(row)
        column_index = column if isinstance(column, int) else grid.heads.index(column)
        if (row_index, column_index) in grid.corrections:
            step = correction(grid, row_index, column_index)
            if step not in self.trace:
                self.trace.append(step)
        return grid.cells[row_index][column_index]

    def figure(self, lookup: str, row: str, column: str | int) -> Number:
        """Return a cell of a lookup as a number."""
        number = _read_figure(self.cell(lookup, row, column))
        assert number is not None, "a correction must be of the same kind as its cell"
        return number

    # The steps that a new worksheet takes, in order.

    def _pick_lookup_rows(self) -> list[Step]:
        """Put the row that an input picks in each lookup among the facts, as `lookup.column`.

        Return a step for each corrected cell in those rows.
        """
        corrections = []
        for name, lookup in self.chart.lookups.items():
            if not lookup.of:
                continue
            grid = lookup.grid
            row = lookup.rows[self.facts[lookup.of]]
            for head, cell in zip(grid.heads, grid.cells[row], strict=True):
                self.facts[f"{name}.{head}"] = cell
            for corrected_row, column in grid.corrections:
                if corrected_row == row:
                    corrections.append(correction(grid, row, column))
            self.lookup_views.append(self._view_of(lookup, row))
        return corrections

    def _view_of(self, lookup: Lookup, row: int) -> View:
        choices = self.chart.inputs[lookup.of].choices
        labels = tuple(choices.get(label, label) for label in lookup.grid.labels)
        column = None
        if lookup.across:
            column = lookup.columns[self.facts[lookup.across]]
        return View(replace(lookup.grid, labels=labels), rows=(row,), column=column)

    def _rule_out_inputs(self) -> dict[str, Clause]:
        """Put each input whose `only` fails back to its default, and return why for each."""
        self._work_out_values(Stage.INPUTS)
        fields = self.chart.inputs
        ruled_out = {
            name: field.only
            for name, field in fields.items()
            if field.only and not field.only.when.holds(self.facts)
        }
        if any(self.facts[name] != fields[name].default for name in ruled_out):
            for name in ruled_out:
                self.facts[name] = fields[name].default
            self._work_out_values(Stage.INPUTS)
        return ruled_out

    def _trace_modifiers(self) -> list[Step]:
        chart = self.chart
        given = {**self.inputs, **self.autofill.values}
        barred = {**self.autofill.barred, **self.ruled_out}
        if Stage.ODDS in chart.rules.stages:
            self._find_odds(given, barred)
        steps = trace_modifiers(chart, chart.modifiers, self.facts, given, barred)
        if self.autofill.extensions:
            return self.autofill.reworded(steps, self.ruled_out)
        return steps

    def _find_odds(self, given: Facts, barred: Mapping[str, Clause]) -> None:
        """Find the ratio of attack to defense, which some modifiers depend on.

        The ratio itself depends on the multipliers, so the other modifiers are traced once first.
        """
        rules = self.chart.rules
        independent = [
            modifier
            for position, modifier in enumerate(self.chart.modifiers)
            if position not in rules.odds_modifiers
        ]
        self.trace = trace_modifiers(self.chart, independent, self.facts, given, barred)
        attack, defense = self.strengths(rules.reads[0], self.facts)
        self.facts[ODDS] = exact(Fraction(attack) / defense) if defense > 0 else 0
        self._work_out_values(Stage.ODDS)

    def _trace_records(self) -> list[Step]:
        """Return a step for each record, such as a unit or a terrain, that an input has picked."""
        steps = []
        for name, field in self.chart.inputs.items():
            picked = self.facts[name]
            if not field.records or picked == NO_PICK:
                continue
            if isinstance(picked, str):
                picked = [picked]
            for entry in dict.fromkeys(picked):
                record = field.records.entries[entry]
                steps.append(Step(name, StepKind.BASIS, record.label, record.source))
        return steps

    def _add_up(self, steps: Sequence[Step]) -> None:
        """Start the trace with `steps`, total them, and work out what waits for the totals."""
        rules = self.chart.rules
        self.trace = list(steps)
        self.facts[DRM] = self.drm
        for roll in rules.rolls:
            self.facts[key_of(roll.name, "drm")] = self.sum_of(StepKind.DRM, roll.target)
        for value in rules.values:
            self.facts[key_of(value.name, "added")] = self.sum_of(StepKind.NUMBER, value.name)
        self._work_out_values(Stage.MODIFIERS)
        for name, note in self.chart.notes.items():
            if name not in rules.dice_notes and note.when.holds(self.facts):
                self.trace.append(self.rule(name))

    def _work_out_values(self, stage: int) -> None:
        for work in self.chart.rules.stages.get(stage, ()):
            assert isinstance(work, Assignment), "tables are read by the procedure"
            self.facts[work.key] = work.formula.evaluate(self.facts)


def correction(grid: Grid, row: int, column: int) -> Step:
    """Return a line for the trace that says that a user's file has corrected this cell."""
    place = f"row {grid.labels[row]}, column {grid.heads[column]}"
    label = f"Corrected cell, {place}: {grid.cells[row][column]}"
    return Step("correction", StepKind.NOTE, label, grid.corrections[row, column])


def sum_words(original: int, drm: int, final: int) -> str:
    """Write out a modified roll, as "7 +1 = 8", or as "7" if nothing modifies it."""
    if drm == 0:
        return str(original)
    return f"{original} {signed(drm)} = {final}"
