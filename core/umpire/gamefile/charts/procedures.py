"""A chart's procedure: its rolls, values, modifiers and table, and the rules that decide.

These all refer to each other. An outcome uses a value, the value uses a roll, the roll's span
depends on its modifiers, and a modifier may use another value. So they are read in three passes:

1. Making a `ProcedureDraft` defines every name in the chart's scope, and reads no formula.
2. `read` reads the formulas, those of the modifiers first. Each name is resolved on its first use,
   as `formulas/scope.py` explains.
3. `finish` settles how much of each roll matters, and checks that the odds can be counted. It is a
   pass of its own because the chart's notes and follow-ups, read in between, may use the rolls too.

A built-in chart may have Python for its rules. It is then not data (`is_data` is false), and only
its plain dice, modifiers, values and grid are read here.
"""

from collections.abc import Collection
from functools import partial
from math import prod
from operator import itemgetter

from msgspec.structs import replace

from umpire.gamefile import limits
from umpire.gamefile.charts.follow_ups import read_chain
from umpire.gamefile.charts.modifiers import Declared, ModifierReader, Targets
from umpire.gamefile.charts.outcomes import (
    outcome_of_each_side,
    outcomes_always_decide,
    read_outcomes,
)
from umpire.gamefile.charts.rolls import RollReader, read_plain_roll, read_rolls
from umpire.gamefile.charts.table_reads import TableReader, has_its_own_table
from umpire.gamefile.formulas.conditions import read_condition
from umpire.gamefile.formulas.errors import FormulaError
from umpire.gamefile.formulas.scope import Scope
from umpire.gamefile.formulas.templates import read_lines, read_template
from umpire.gamefile.formulas.values import ValueReader
from umpire.gamefile.reading.node import Node
from umpire.gamefile.tables.legend import Legend
from umpire.model.chart import Modifier
from umpire.model.conditions import Condition
from umpire.model.formulas import Formula, Span, Stage, Template
from umpire.model.rules import DRM, OUTCOME, OutcomeRule, Rules, reads_in
from umpire.model.source import Source
from umpire.model.steps import StepKind
from umpire.model.tables import Measure, Table

_MAIN_ROLL = ""
"""The target of the roll that a modifier is for when it names none."""
_CHARTS_TABLE = ""


class ProcedureDraft:
    """Reads one chart's procedure into its `Rules`."""

    def __init__(
        self, node: Node, scope: Scope, declared: list[Declared], source: Source, *, is_data: bool
    ) -> None:
        self._chart = node
        self._chart_id = str(node.place[-1])
        self._scope = scope
        self._source = source
        self._is_data = is_data
        self._rules = Rules()

        self.legend = Legend(node)
        self.rolls = read_rolls(node, scope) if is_data else read_plain_roll(node, scope)
        self.table: Table | None = None
        """The table, once `read` has read it without a problem."""
        self._tables: dict[str, Table] = {}
        self._table_readers = self._make_table_readers()
        """The chart's table is under "", and a roll's own under that roll's name."""
        if self.rolls:
            main_roll = self._roll_on_the_table or self.rolls[0]
            main_roll.target = _MAIN_ROLL

        self._values = ValueReader(node, scope, source, self._span_added_to_value)
        self.modifiers = ModifierReader(declared, scope, self._targets())
        if is_data:
            self._define_names()

    def read(self, events: Collection[str], rulings: Collection[str]) -> None:
        """Read the procedure's formulas, given the game's events and the chart's rulings."""
        self.modifiers.read(self._chart, self._source)
        if self._table_readers and not self._is_data:
            self.table = self._table_readers[_CHARTS_TABLE].table_for_logic()

        with self._scope.watching() as dependencies:
            for roll in self.rolls:
                roll.read_formulas()
            if self._is_data:
                self._read_tables()
                self._rules = self._read_rules(events)
                self._check_something_decides()
                self._check_column_modifiers()

        dice_rulings = []
        if self.rolls:
            dice_rulings = [name for name in rulings if name in dependencies.uses]
        self._rules = replace(
            self._rules,
            values=self._values.read_all(),
            dice_rulings=tuple(dice_rulings),
            odds_modifiers=tuple(self.modifiers.after_odds),
        )

    def finish(self) -> Rules:
        """Return the rules, once every formula of the chart is read."""
        rolls = [roll.finish() for roll in self.rolls]

        throws = prod(roll.most_scores for roll in rolls)
        if throws > limits.DICE_COMBINATIONS:
            sizes = " x ".join(f"{roll.most_scores:,}" for roll in rolls)
            limit = f"The limit is {limits.DICE_COMBINATIONS:,}. Use fewer dice, or a follow-up."
            self._chart.problem("rolls", f"These rolls have {sizes} results to count. {limit}")

        digits = sum(roll.odds_digits for roll in rolls)
        if digits > limits.ODDS_DIGITS:
            limit = f"The limit is {limits.ODDS_DIGITS:,}. Use fewer dice or rerolls."
            self._chart.problem("rolls", f"Their exact odds run to {digits:,.0f} digits. {limit}")

        return replace(
            self._rules,
            rolls=tuple(roll.rule for roll in rolls),
            stages={stage: tuple(work) for stage, work in sorted(self._scope.stages.items())},
            own_tables={name: table for name, table in self._tables.items() if name},
            throws=throws,
            odds_digits=digits,
        )

    # The first pass: names

    def _make_table_readers(self) -> dict[str, TableReader]:
        reader = partial(TableReader, scope=self._scope, legend=self.legend, source=self._source)
        rolls = [roll for roll in self.rolls if has_its_own_table(roll)]
        if not rolls:
            return (
                {_CHARTS_TABLE: reader(self._chart, self.rolls)} if "table" in self._chart else {}
            )
        if self._chart.get("table") is not None:
            self._chart.problem("table", "A roll has its own table. Move this under its roll too.")
        return {roll.name: reader(roll.node, [roll]) for roll in rolls}

    @property
    def _roll_on_the_table(self) -> RollReader | None:
        reader = self._table_readers.get(_CHARTS_TABLE)
        return reader.roll if reader else None

    def _targets(self) -> Targets:
        rolls_by_prefix = {roll.prefix: roll.name for roll in self.rolls if roll.prefix}
        has_an_obvious_roll = len(self.rolls) <= 1 or self._roll_on_the_table is not None
        return Targets(
            rolls={roll.name: roll.target for roll in self.rolls},
            values=self._values.names,
            rolls_by_prefix=rolls_by_prefix,
            must_be_named=not (has_an_obvious_roll or rolls_by_prefix),
        )

    def _define_names(self) -> None:
        for roll in self.rolls:
            if roll.name in self._values.names:
                self._chart.child("values").problem(roll.name, "A roll has this name. Rename it.")
            roll.define_names(partial(self._span_of_drm, roll.target))
        for reader in self._table_readers.values():
            reader.define_names()
        self._scope.define("outcome", self._outcome_formula)
        if not self._scope.is_defined("drm"):
            self._scope.define("drm", self._drm_formula)

    def _outcome_formula(self) -> Formula:
        span = Span(texts=frozenset(self.legend.codes))
        return Formula("outcome", itemgetter(OUTCOME), span, stage=Stage.OUTCOME)

    def _drm_formula(self) -> Formula:
        return Formula("drm", itemgetter(DRM), self._span_of_drm(_MAIN_ROLL), stage=Stage.MODIFIERS)

    def _span_added_to_value(self, name: str) -> Span | None:
        return self.modifiers.span_added_to_value(name)

    def _span_of_drm(self, target: str) -> Span:
        """Return what the modifiers to a roll can come to.

        The chart's cap can widen this: `add = [2, 4]` makes it 2 even with no modifier at all.
        """
        span = self.modifiers.span_of_sum(StepKind.DRM, target)
        cap = self._chart.table("caps").get("add")
        if not isinstance(cap, list):
            return span
        ends = [end for end in cap if isinstance(end, int)]
        if not ends:
            return span
        return Span(low=min(span.low, max(ends)), high=max(span.high, min(ends)))

    # The second pass: formulas

    def _read_tables(self) -> None:
        for name, reader in self._table_readers.items():
            try:
                if table := reader.finish():
                    self._tables[name] = table
            except FormulaError as error:
                self._chart.problem("table", str(error))
        if self._tables.keys() == self._table_readers.keys():
            self.table = next(iter(self._tables.values()), None)

    def _read_outcomes(self) -> tuple[OutcomeRule, ...]:
        chart = self._chart
        outcomes = read_outcomes(chart, self._scope, self.legend, self._source)
        if outcomes or self.table is None:
            return outcomes
        codes_by_roll: dict[RollReader, list[str]] = {}
        for reader in self._table_readers.values():
            codes_by_roll |= reader.codes_by_roll
        if not codes_by_roll:
            return ()
        return (outcome_of_each_side(chart, codes_by_roll, self.legend, self._source),)

    def _read_rules(self, events: Collection[str]) -> Rules:
        chart = self._chart
        scope = self._scope
        outcomes = self._read_outcomes()
        self.legend.parts.read_formulas(scope)
        raises = chart.child("raises")
        needs = chart.child("needs")
        return Rules(
            outcomes=outcomes,
            raises=self._read_raises(raises, events),
            against=self._read_against(),
            summary=read_lines(chart, "summary", scope, Stage.TABLE),
            remarks=read_lines(chart, "remarks", scope, Stage.OUTCOME),
            needs=self._read_needs(needs),
            chain=read_chain(chart, self._chart_id),
        )

    def _read_raises(self, node: Node, events: Collection[str]) -> dict[str, Condition]:
        """Read when the dice set off each of the game's events."""
        conditions = {}
        for key in self._chart.limited("raises", list(node.raw)):
            event = node.known(key, key, events)
            conditions[event] = read_condition(node, self._scope, Stage.OUTCOME, key=key)
        return conditions

    def _read_against(self) -> Template | None:
        if "against" not in self._chart:
            return None
        return read_template(self._chart, "against", self._scope, Stage.TABLE)

    def _read_needs(self, node: Node) -> dict[str, Template]:
        """Read the words for the rolls that give each result."""
        templates = {}
        for key in self._chart.limited("needs", list(node.raw)):
            code = node.known(key, key, self.legend.codes)
            templates[code] = read_template(node, key, self._scope, Stage.TABLE)
        return templates

    def _check_something_decides(self) -> None:
        """Report a chart that can end with no outcome, unless it only works out figures."""
        chart = self._chart
        if self._table_readers or outcomes_always_decide(chart):
            return
        if "outcomes" in chart:
            chart.problem("outcomes", "End with a rule that has no `when`, for every other case.")
            return
        has_dice = bool(self.rolls) or "dice" in chart
        shows_figures = bool(self._values.names) or "summary" in chart
        if has_dice or not shows_figures:
            table = f"[charts.{self._chart_id}.table]"
            chart.problem("", f"Add the results table, under {table}, or a list of outcomes.")

    def _check_column_modifiers(self) -> None:
        """Report each shift or multiplier that would have no column to move."""
        if self._table_readers and self.table is None:
            return  # The table's own problem has been reported.
        for modifier in self.modifiers.all:
            if modifier.kind in (StepKind.SHIFT, StepKind.TIMES):
                self._check_column_modifier(modifier)

    def _check_column_modifier(self, modifier: Modifier) -> None:
        chart = self._chart
        if self.table is None:
            fix = "Add a table, or use a formula."
            chart.problem("", f"{modifier.id} moves the column, and there is none. {fix}")
            return

        reads = reads_in(self._scope.stages)
        strengths = [strength.text for read in reads for strength in read.of]
        scales_no_strength = bool(modifier.scales) and modifier.scales not in strengths
        read_for_it = next((read.name for read in reads if read.target == modifier.to), "")
        table = self._tables.get(read_for_it, self.table)
        multiplies_a_choice = modifier.kind is StepKind.TIMES and table.by is Measure.CHOICE
        if table.by is None:
            chart.problem("table", f"{modifier.id} moves the column, so the table needs `by`.")
        elif scales_no_strength or multiplies_a_choice:
            chart.problem("table", f"{modifier.id} multiplies nothing that finds the column.")
        elif not modifier.scales and all(read.target != modifier.to for read in reads):
            chart.problem("table", f"{modifier.id} is for a roll that reads no column.")
