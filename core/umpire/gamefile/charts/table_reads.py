"""How a chart reads its table, and what formulas see of the cell that is read.

The grid itself is read in `tables/`. This module finds what picks its column (`of` and `shift`) and
its row (a roll, or `row`). Together those are a `TableRead`, which the engine carries out at the
first stage when all of them are known.

Most charts read their table once, and formulas call the cell `result`. But each side may read it
for itself, on its own column:

    rolls.attacker = { dice = "d6", of = "attack" }
    rolls.defender = { dice = "d6", of = "defense" }

Then there are two reads, each named for its roll, and the cells are `attacker.result` and
`defender.result`. A roll with `table = true` reads for itself too, on the table's own column.
A roll whose `table` has a grid reads that, and gets a `TableReader` of its own.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, partial
from operator import itemgetter

from msgspec.structs import replace

from umpire.gamefile import limits
from umpire.gamefile.charts.outcomes import outcomes_always_decide
from umpire.gamefile.charts.rolls import RollReader
from umpire.gamefile.formulas.errors import FormulaError
from umpire.gamefile.formulas.scope import AFTER_ALL_ROLLS, PLACEHOLDER, Scope, formula_of_input
from umpire.gamefile.formulas.spans import span_of
from umpire.gamefile.reading.node import Node
from umpire.gamefile.tables.legend import Legend
from umpire.gamefile.tables.records import typed_cells
from umpire.gamefile.tables.table import Use, read_table
from umpire.model.conditions import Facts
from umpire.model.domains import InputKind
from umpire.model.formulas import Formula, Span, Stage
from umpire.model.records import Field
from umpire.model.rules import ODDS, TableRead, key_of
from umpire.model.source import Source
from umpire.model.tables import NEAREST, NO_EFFECT, NOT_ALLOWED, Measure, Table
from umpire.text.names import matches
from umpire.text.wording import quoted

_STRENGTHS_NEEDED = {
    Measure.STRENGTH: 1,
    Measure.RATIO: 2,
    Measure.DIFFERENCE: 2,
    Measure.CHOICE: 1,
}
_ONLY_READ = ""
"""The name of the read in a chart that reads its table once."""


class TableReader:
    """Reads a chart's table and its reads, when a formula first needs them or else at `finish`.

    A chart of data calls `define_names` before it reads any formula, and `finish` after the last.
    A chart with Python of its own calls only `table_for_logic`.
    """

    def __init__(
        self, owner: Node, rolls: list[RollReader], scope: Scope, legend: Legend, source: Source
    ) -> None:
        """`owner` is the chart or the roll under which the table is written."""
        self._chart = legend.chart
        self._node = owner.child("table")
        self._scope = scope
        self._legend = legend
        self._source = source
        self._by = self._node.member("by", Measure)
        self._reads: dict[str, TableRead] = {}

        self._own_readers = {roll.name: roll for roll in rolls if _reads_for_itself(roll)}
        """These rolls each read the table for themselves."""
        row = self._node.get("row")
        named_roll = next((roll for roll in rolls if roll.name == row), None)
        self._row_is_a_formula = row is not None and named_roll is None
        self.roll: RollReader | None = None
        """The roll that picks the row of the only read: the one that `row` names, or the last."""
        if rolls and not self._own_readers and not self._row_is_a_formula:
            self.roll = named_roll or rolls[-1]

    def define_names(self) -> None:
        for read_name in self._read_names:
            result = "result" if read_name == _ONLY_READ else f"{read_name}.result"
            self._scope.define(result, partial(self._cell_formula, read_name, _whole_results))
            for part in self._legend.parts.parts:
                meanings = partial(_parts_of_results, self._legend, part)
                find = partial(self._cell_formula, read_name, meanings)
                self._scope.define(f"{result}.{part}", find)
        if self._by is Measure.RATIO and not self._own_readers:
            self._scope.define("odds", self._odds_formula)

    def table_for_logic(self) -> Table | None:
        """Return the table alone, for a built-in chart whose Python finds the cell."""
        use = Use(by=self._by, of=_texts(self._read_strengths(self._node)), has_logic=True)
        return read_table(self._node, use, self._legend, self._source)

    def finish(self) -> Table | None:
        """Return the table, or None if it has a problem."""
        has_open_outcomes = "outcomes" in self._chart and not outcomes_always_decide(self._chart)
        if self._own_readers and has_open_outcomes:
            fix = 'Compare them under outcomes, as when = "first.result > second.result".'
            self._chart.problem("outcomes", f"Each roll has its own result. {fix}")
        return self._table

    @property
    def codes_by_roll(self) -> dict[RollReader, list[str]]:
        """Give each roll that reads the table for itself, with all that it can find there."""
        table = self._table
        return {roll: _codes_in(table) for roll in self._own_readers.values()} if table else {}

    # The table

    @cached_property
    def _table(self) -> Table | None:
        """Read the table. Asking for it also schedules every read that is not yet scheduled."""
        use = self._use([self._read_named(name) for name in self._read_names])
        # Cells that only feed the outcome rules are no results, and need not be in the legend.
        cells_are_results = not (outcomes_always_decide(self._chart) or self._own_readers)
        legend = self._legend if cells_are_results else None
        return read_table(self._node, use, legend, self._source)

    def _use(self, reads: list[TableRead]) -> Use:
        """Describe how the table is read, so that it can be checked for every row and column."""
        first = reads[0]
        roll = self._roll_of(first.name)
        heads_by = self._read_heads_by()
        strengths = [strength for read in reads for strength in read.of]
        is_the_rolls_own = roll is not None and has_its_own_table(roll)
        return Use(
            title=f"Table for the {roll.title}" if roll and is_the_rolls_own else "Table",
            by=self._by,
            of=_texts(first.of),
            column_choices=self._choices_of(strengths) if self._by is Measure.CHOICE else (),
            roll=roll.plain_dice if roll else None,
            row_choices=self._choices_of([first.row]),
            row_is_figure=self._row_is_a_formula,
            heads_by=heads_by,
            head_choices=self._scope.fields[heads_by].choices if heads_by else (),
            strength_is_rolled=any(read.strength_is_rolled for read in reads),
            column_is_rolled=any(read.column_is_rolled for read in reads),
        )

    def _read_heads_by(self) -> str:
        if self._by in (None, Measure.CHOICE):
            return ""
        fields = self._scope.fields
        choices = [name for name, field in fields.items() if field.kind is InputKind.CHOICE]
        return self._node.one_of("heads_by", choices)

    def _choices_of(self, formulas: Iterable[Formula]) -> list[str]:
        """Return every text that these formulas can give. An input's are in its own order."""
        choices: list[str] = []
        for formula in formulas:
            texts = formula.span.texts or frozenset()
            if field := self._scope.fields.get(formula.text):
                choices += [choice for choice in field.choices if choice in texts]
            else:
                choices += sorted(texts)
        return list(dict.fromkeys(choices))

    # The reads

    @property
    def _read_names(self) -> Collection[str]:
        return self._own_readers.keys() if self._own_readers else [_ONLY_READ]

    def _roll_of(self, read_name: str) -> RollReader | None:
        return self._own_readers.get(read_name, self.roll)

    def _read_named(self, name: str) -> TableRead:
        """Return a read. The first time, make it and add it to the work of its stage."""
        if name in self._reads:
            return self._reads[name]
        roll = self._roll_of(name)
        strengths = self._read_strengths(self._node_with("of", name))
        shift = self._read_shift(self._node_with("shift", name))
        read = TableRead(
            name=name,
            target=roll.target if roll else "",
            of=strengths,
            row=roll.final_total() if roll else self._read_row(),
            shift=shift,
            roll=roll.stage if roll else None,
        )
        self._scope.stages[_stage_of(read)].append(read)
        self._reads[name] = read
        return read

    def _node_with(self, key: str, read_name: str) -> Node:
        """Return where a read's key is written: with its own roll, or else with the table."""
        roll = self._own_readers.get(read_name)
        if roll and key in roll.node:
            return roll.node
        return self._node

    def _read_shift(self, node: Node) -> Formula | None:
        if "shift" not in node:
            return None
        shift = self._scope.read_whole(node, "shift", AFTER_ALL_ROLLS)
        if "by" not in self._node:
            node.problem("shift", "This moves the column, so the table needs `by`.")
        return shift

    def _read_row(self) -> Formula:
        if not self._row_is_a_formula:
            fix = 'Add dice = "d6", or for a table with no dice, row = "an input" under the table.'
            self._chart.problem("", f"Nothing picks the table's row. {fix}")
            return PLACEHOLDER
        row = self._read_input_or_formula(self._node, "row", str(self._node.get("row")))
        if row.span.fractions:
            self._node.problem("row", f"{quoted(row.text)} may not be whole. Wrap it in floor().")
        return row

    def _read_strengths(self, node: Node) -> tuple[Formula, ...]:
        """Read `of`: the one or two things that pick the column."""
        words = node.words("of")
        by = self._by
        if by is None:
            return ()
        needed = _STRENGTHS_NEEDED[by]
        if len(words) != needed:
            example = '"strength"' if needed == 1 else '["attack", "defense"]'
            node.problem("of", f"Name the input or inputs that give the {by}, as of = {example}.")
            words = ["1"] * needed  # These stand in, so that the grid can still be checked.

        strengths = tuple(self._read_input_or_formula(node, "of", word) for word in words)
        needs_text = by is Measure.CHOICE
        wanted = "a choice" if needs_text else "a number"
        for strength in strengths:
            is_text = strength.span.texts is not None
            if strength is not PLACEHOLDER and is_text != needs_text:
                cause = f'{quoted(strength.text)} is not {wanted}, as by = "{by}" needs.'
                node.problem("of", cause)
        return strengths

    def _read_input_or_formula(self, node: Node, key: str, word: str) -> Formula:
        """Read a formula, or an input's name, in which a hyphen is no minus.

        A lone name gets its declared spelling as its text, since multipliers find it by that.
        """
        scope = self._scope
        spellings = matches(word, scope.names)
        if not spellings:
            return scope.read(node, key, AFTER_ALL_ROLLS, word)

        name = spellings[0]
        if not scope.is_defined(name):
            field = scope.fields[name]
            # A set or a list is not one value, so it is left for the formula reader to refuse.
            if field.kind not in (InputKind.SET, InputKind.LIST):
                if field.default is None:
                    node.problem(key, f"{name} may be left empty. Give it a default.")
                return formula_of_input(field)

        formula = scope.read(node, key, AFTER_ALL_ROLLS, word)
        if formula is PLACEHOLDER:
            return formula
        return replace(formula, text=name)

    # What each name stands for

    def _odds_formula(self) -> Formula:
        attack, defense = self._read_strengths(self._node)
        if attack.stage > Stage.INPUTS or defense.stage > Stage.INPUTS:
            raise FormulaError("The odds depend on modifiers or dice here. Divide the two instead.")
        # The engine finds the odds only for a chart that has this stage.
        self._scope.stages.setdefault(Stage.ODDS, [])
        # A defense of 0 or less gives odds of 0, so only the attack can make them negative.
        lowest = -limits.FIGURE if attack.span.low < 0 else 0
        span = Span(low=lowest, high=limits.FIGURE, fractions=1)
        return Formula("odds", itemgetter(ODDS), span, stage=Stage.ODDS)

    def _cell_formula(
        self, read_name: str, meanings_of: Callable[[list[str]], Sequence[Field]]
    ) -> Formula:
        """Return the formula for `result` or a part of it.

        `meanings_of` is given every code that the table can give, and says what each counts as.
        """
        read = self._read_named(read_name)
        if self._table is None:
            raise FormulaError("The table cannot be read. Mend it first.")
        codes = _codes_in(self._table)
        meanings = dict(zip(codes, meanings_of(codes), strict=True))
        cell_key = key_of(read_name, "cell")

        def evaluate(facts: Facts) -> Field:
            return meanings[facts[cell_key].code]

        return Formula(
            text="result",
            evaluate=evaluate,
            span=span_of(meanings.values()),
            stage=_stage_of(read),
            uses=frozenset().union(*(strength.uses for strength in read.of)),
        )


def has_its_own_table(roll: RollReader) -> bool:
    return isinstance(roll.node.raw.get("table"), dict)


def _reads_for_itself(roll: RollReader) -> bool:
    # A key counts as known only once it has been looked up, so both are, before the `or`.
    on_the_tables_column = has_its_own_table(roll) or roll.node.flag("table")
    on_its_own_column = "of" in roll.node
    return on_the_tables_column or on_its_own_column


def _texts(formulas: Iterable[Formula]) -> tuple[str, ...]:
    return tuple(formula.text for formula in formulas)


def _stage_of(read: TableRead) -> int:
    """Return the first stage at which both the row and the column are known."""
    formulas = [*read.of, read.row]
    if read.shift:
        formulas.append(read.shift)
    return max(Stage.TABLE, *(formula.stage for formula in formulas))


def _codes_in(table: Table) -> list[str]:
    """Return every code that a read can give: from a cell, past an edge, or with no roll made."""
    codes: list[str] = []
    for row in table.grid.cells:
        codes += row
    for edge in table.edges.values():
        if edge.reads not in (NEAREST, NOT_ALLOWED):
            codes.append(edge.reads)
    codes.append(NO_EFFECT)
    return list(dict.fromkeys(codes))


def _whole_results(codes: list[str]) -> Sequence[Field]:
    """Return the codes as numbers if every one is a number or a dash, and else as they are."""
    typed = typed_cells(codes, {NO_EFFECT: 0})
    if isinstance(typed[0], str):
        return codes
    return typed


def _parts_of_results(legend: Legend, part: str, codes: list[str]) -> Sequence[Field]:
    """Return one part of each code. A part that is missing is 0 among numbers, else `none`."""
    is_number = bool(legend.parts.parts[part].text)
    values: list[Field] = []
    for code in codes:
        entry = legend.written.get(code) or legend.parts.entry_for(code)
        value = entry.parts.get(part, 0) if entry else 0
        if is_number and isinstance(value, str):
            value = 0  # A formula cannot add up a letter, such as E for "eliminated".
        elif not is_number and not value:
            value = NO_EFFECT
        values.append(value)
    return values
