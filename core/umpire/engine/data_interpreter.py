"""Following a chart's `Rules` from one roll to the next, and on to its outcome.

All the state of one throw is a dict of facts. It starts as a copy of what is known before the
dice. Each roll then writes its score there, and carries out the instructions that were waiting for
it. After a 7 with a modifier of +1, the facts have:

    {"@roll.score": (7,), "@roll.natural": 7, "@roll": 8, ...}

Once no roll is due, the outcome rules or the table's cell decide. The odds do all this for up to
100,000 throws on one key, so whatever is the same for every throw is prepared beforehand.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.refusal import Refusal
from umpire.engine.table_reading import Cell, Column, find_column, read_cell
from umpire.engine.worksheet import Worksheet
from umpire.model.answers import OK, RollOutcome, Scores
from umpire.model.conditions import Facts
from umpire.model.dice import ReadAs, Roll, Score
from umpire.model.distributions import distribution
from umpire.model.formulas import Stage
from umpire.model.rules import OUTCOME, Assignment, OutcomeRule, RollRule, TableRead, key_of
from umpire.model.steps import Step, StepKind
from umpire.model.tables import NO_EFFECT, Heads, Table

MutableFacts = dict[str, Any]
"""These are the facts of one throw, to which each roll adds."""
Instruction = Callable[[MutableFacts], None]
"""An instruction works something out from the facts, and adds it to them."""

_ORDER = ReadAs.ORDER  # Looking up a member of an enum is too slow to do on every throw.


class Verdict(Struct, frozen=True):
    """What a throw comes to, without words.

    Its fields are those of `RollOutcome`, but it can be the key of a dict, so that the odds can
    merge the throws that come to the same.
    """

    code: str
    events: tuple[str, ...]
    notes: tuple[Step, ...]
    cell: tuple[int, int] | None
    parts: tuple[tuple[str, int | str], ...]
    facts: tuple[tuple[str, object], ...]


class RollRecorder:
    """Writes one roll's score into the facts, and works out what was waiting for that roll."""

    def __init__(self, rule: RollRule, drm: int, instructions: Sequence[Instruction]) -> None:
        self._drm = drm
        self._instructions = instructions
        self._roll_key = key_of(rule.name, "roll")
        self._score_key = key_of(rule.name, "score")
        self._natural_key = key_of(rule.name, "natural")
        self._final_key = key_of(rule.name)

    def record(self, facts: MutableFacts, roll: Roll, score: Score | None) -> None:
        """Record a score. With None the roll was not made, and counts as 0."""
        if score is None:
            natural = 0
            final = 0
        elif roll.tens_and_units or roll.read_as is _ORDER:
            natural = roll.total(score)
            final = roll.modified(natural, self._drm)
        else:  # This is the same sum as above, spared two calls in the usual case.
            natural = score[0]
            final = natural + self._drm
        facts[self._roll_key] = roll
        facts[self._score_key] = score
        facts[self._natural_key] = natural
        facts[self._final_key] = final
        for instruction in self._instructions:
            instruction(facts)


class Interpreter:
    """A chart's rules, made ready to read any dice in one situation.

    Making one raises `Refusal` if the situation is off an edge of the table that allows no roll.
    """

    def __init__(self, sheet: Worksheet) -> None:
        self.sheet = sheet
        self.chart = sheet.chart
        self.rules = sheet.chart.rules
        self.reads = self.rules.reads
        self.dice_rulings = self.rules.dice_rulings if sheet.names_rulings else ()
        """An outcome names each of these rulings that decided it."""

        self.fixed_columns: dict[str, Column] = {}
        """These columns are known before the dice. Each is under the name of its `TableRead`."""
        for read in self.reads:
            if not read.column_is_rolled:
                self.fixed_columns[read.name] = self._find_column(read, sheet.facts)

        self.columns_awaiting_shift: dict[str, Column] = {}
        """These columns are known but for a shift that is rolled."""
        for read in self.reads:
            if read.column_is_rolled and not read.strength_is_rolled:
                unshifted = replace(read, shift=None)
                self.columns_awaiting_shift[read.name] = self._find_column(unshifted, sheet.facts)

        self._cell_keys = [key_of(read.name, "cell") for read in self.reads]
        self._outcome_rules = [(rule.when.as_predicate(), rule) for rule in self.rules.outcomes]
        self._after_outcome = self._instructions_at(Stage.OUTCOME)
        self.recorders: list[RollRecorder] = []
        """Each of the chart's rolls has its recorder here, at the same index."""
        for index, rule in enumerate(self.rules.rolls):
            drm = sheet.facts[key_of(rule.name, "drm")]
            self.recorders.append(RollRecorder(rule, drm, self._instructions_at(index)))

        facts = sheet.all_facts()
        for instruction in self._instructions_at(Stage.TABLE):
            instruction(facts)
        self.facts_before_dice: Facts = facts

    def table_of(self, read_name: str) -> Table:
        return self.rules.own_tables.get(read_name) or self.sheet.table

    def heads_of(self, read_name: str) -> Heads:
        """Return the row of column heads that applies to a read."""
        table = self.table_of(read_name)
        if table.heads_by:
            return table.heads[self.sheet.facts[table.heads_by]]
        return table.heads[""]

    # Making the rolls

    def new_throw(self) -> MutableFacts:
        """Return the facts for a throw that has yet to make its first roll."""
        return dict(self.facts_before_dice)

    def record_scores(self, scores: Scores, facts: MutableFacts) -> Roll | None:
        """Add `scores` to the facts of a new throw, and return the roll that is then due."""
        index, roll = self.next_roll(0, facts)
        for score in scores:
            assert roll is not None, "a procedure is given only the scores that it asked for"
            self.recorders[index].record(facts, roll, score)
            index, roll = self.next_roll(index + 1, facts)
        return roll

    def next_roll(self, start: int, facts: MutableFacts) -> tuple[int, Roll | None]:
        """Find the first roll from index `start` on that is due, and return its index and dice.

        A roll that is not called for, or has no dice, is recorded on the way as not made. If none
        is due, the dice are None.
        """
        rules = self.rules.rolls
        for index in range(start, len(rules)):
            roll = rules[index].roll(facts)
            if roll.dice > 0 and rules[index].when.holds(facts):
                return index, roll
            self.recorders[index].record(facts, roll, None)
        return len(rules), None

    # Deciding the outcome, once every roll is recorded

    @property
    def code_says_all(self) -> bool:
        """Say whether this chart's verdicts never have more in them than a code."""
        rules = self.rules
        has_notes = rules.dice_notes or any(rule.reason for rule in rules.outcomes)
        return not (
            has_notes
            or rules.raises
            or rules.handed_on
            or self.dice_rulings
            or self.reads
            or self.chart.parts
        )

    def code(self, facts: MutableFacts) -> str:
        """Return the outcome's code alone, which is much quicker than the whole verdict."""
        for holds, rule in self._outcome_rules:
            if holds(facts):
                return rule.code(facts)
        return self._code_without_a_rule(facts)

    def verdict(self, facts: MutableFacts) -> Verdict:
        """Decide the outcome, add it to the facts, and work out all that goes with it."""
        rule = self._deciding_rule(facts)
        code = rule.code(facts) if rule else self._code_without_a_rule(facts)
        facts[OUTCOME] = code
        for instruction in self._after_outcome:
            instruction(facts)

        events = [event for event, when in self.rules.raises.items() if when.holds(facts)]
        handed_on = [(key, facts[key]) for key in self.rules.handed_on]
        place = facts[self._cell_keys[0]].place if self._cell_keys else None
        return Verdict(
            code=code,
            events=tuple(events),
            notes=self._notes(facts, rule),
            cell=place,
            parts=self._parts(facts, code),
            facts=tuple(handed_on),
        )

    def outcome(self, verdict: Verdict, scores: Scores) -> RollOutcome:
        """Turn a verdict into an outcome that names the rulings behind it, but has no words."""
        notes = verdict.notes
        for ruling in self.dice_rulings:
            if any(rival._disagrees_with(verdict, scores) for rival in self._rivals[ruling]):
                notes += (self.sheet.ruling(ruling),)
        return RollOutcome(
            code=verdict.code,
            events=verdict.events,
            notes=notes,
            cell=verdict.cell,
            parts=dict(verdict.parts),
            facts=dict(verdict.facts),
        )

    def _deciding_rule(self, facts: Facts) -> OutcomeRule | None:
        for holds, rule in self._outcome_rules:
            if holds(facts):
                return rule
        return None

    def _code_without_a_rule(self, facts: Facts) -> str:
        """Return the result in the table's cell, or `OK` for a chart that has no table."""
        if not self._cell_keys:
            return OK
        cell: Cell = facts[self._cell_keys[0]]
        return cell.code

    def _notes(self, facts: Facts, deciding_rule: OutcomeRule | None) -> tuple[Step, ...]:
        notes: list[Step] = []
        for key in self._cell_keys:
            notes += facts[key].notes
        if deciding_rule and deciding_rule.reason:
            notes.append(Step("outcome", StepKind.NOTE, deciding_rule.reason, deciding_rule.source))
        for name, note in self.rules.dice_notes.items():
            if note.when.holds(facts):
                notes.append(self.sheet.rule(name))
        return tuple(notes)

    def _parts(self, facts: Facts, code: str) -> tuple[tuple[str, int | str], ...]:
        """Return the parts that the legend gives the outcome, then those that formulas give."""
        parts: list[tuple[str, int | str]] = []
        if entry := self.chart.outcomes.get(code):
            parts += entry.parts.items()
        for name, part in self.chart.parts.items():
            if part.formula is None:
                continue
            value = int(part.formula.evaluate(facts))
            if value:
                parts.append((name, value))
        return tuple(parts)

    # Finding the rulings that decided a throw

    @cached_property
    def _rivals(self) -> dict[str, list["Interpreter"]]:
        """Return, for each ruling, an interpreter for every other way in which it can be set."""
        rivals: dict[str, list[Interpreter]] = {}
        for ruling in self.dice_rulings:
            rivals[ruling] = []
            for sheet in self.sheet.rivals(ruling):
                # If a setting forbids the action, the assessment names the ruling already.
                with suppress(Refusal):
                    rivals[ruling].append(Interpreter(sheet))
        return rivals

    def _disagrees_with(self, verdict: Verdict, scores: Scores) -> bool:
        """Say whether the same scores come to something else here, or do not fit the rolls."""
        facts = self.new_throw()
        index, roll = self.next_roll(0, facts)
        for score in scores:
            if roll is None or score not in dict(distribution(roll).scores):
                return True
            self.recorders[index].record(facts, roll, score)
            index, roll = self.next_roll(index + 1, facts)
        if roll is not None:
            return True
        own = self.verdict(facts)
        return own.code != verdict.code or own.events != verdict.events

    # Preparing the instructions

    def _instructions_at(self, stage: int) -> list[Instruction]:
        """List what can be worked out on reaching a `Stage`. Each roll has a stage of its own."""
        instructions = []
        for rule in self.rules.stages.get(stage, ()):
            if isinstance(rule, Assignment):
                instructions.append(_instruction_to_assign(rule))
            else:
                instructions.append(self._instruction_to_read(rule))
        return instructions

    def _instruction_to_read(self, read: TableRead) -> Instruction:
        """Return an instruction that reads the table, and records the column and the cell."""
        table = self.table_of(read.name)
        fixed_column = self.fixed_columns.get(read.name)
        column_key = key_of(read.name, "column")
        cell_key = key_of(read.name, "cell")
        score_key = None
        if read.roll is not None:
            score_key = key_of(self.rules.rolls[read.roll].name, "score")

        def read_table(facts: MutableFacts) -> None:
            column = fixed_column or self._find_column(read, facts)
            if column.automatic:
                cell = Cell(column.automatic)
            elif score_key and facts[score_key] is None:  # The roll was not made.
                cell = Cell(NO_EFFECT)
            else:
                cell = read_cell(table, read.row.evaluate(facts), column.at)
            if fixed_column is None:  # A fixed column's notes are in the trace already.
                cell = Cell(cell.code, cell.place, notes=column.notes + cell.notes)
            facts[column_key] = column
            facts[cell_key] = cell

        return read_table

    def _find_column(self, read: TableRead, facts: Facts) -> Column:
        sheet = self.sheet
        strengths = sheet.strengths(read, facts)
        shift = sheet.sum_of(StepKind.SHIFT, read.target)
        if read.shift:
            shift += read.shift.evaluate(facts)
        # A what-if moves only the main roll's column.
        nudge = 0 if read.target else sheet.nudge
        table = self.table_of(read.name)
        heads = self.heads_of(read.name)
        return find_column(table, heads, strengths, shift, nudge, is_rolled=read.strength_is_rolled)


def _instruction_to_assign(assignment: Assignment) -> Instruction:
    key = assignment.key
    evaluate = assignment.formula.evaluate

    def assign(facts: MutableFacts) -> None:
        facts[key] = evaluate(facts)

    return assign
