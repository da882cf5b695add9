"""A chart's procedure as data: its rolls, what is worked out from them, and what decides.

`gamefile` builds `Rules` from a chart's file, and the engine follows them. Take this chart:

    dice = "2d6"
    values.need = "7 - skill"
    outcomes = [{ when = "roll >= need", result = "pass" }, { result = "fail" }]

It has one `RollRule`, one `ValueRule` and two `OutcomeRule`s. It also has an `Assignment`, at the
stage of the inputs, which works out `need` and puts it among the facts for the outcomes to read.
"""

import re
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from umpire.model.conditions import Clause, Condition, Facts
from umpire.model.dice import Roll
from umpire.model.formulas import Formula, Stage, Template
from umpire.model.source import Source
from umpire.model.tables import Table

# The facts hold the outcome's code, the ratio of the strengths, and the sum of the main roll's
# modifiers under these keys.
OUTCOME = "@outcome"
ODDS = "@odds"
DRM = "@.drm"

# As in "step(s)" and "loss(es)".
_PLURAL_ENDING = re.compile(r"\((?P<ending>e?s)\)")


def key_of(name: str, detail: str = "") -> str:
    """Return the key under which the facts hold something that is worked out.

    The value `need` is under `@need`, and the modifier of the roll `attack` under `@attack.drm`.
    No input's name can start with `@`, so the two never clash.
    """
    if detail:
        return f"@{name}.{detail}"
    return f"@{name}"


class RollRule(Struct, frozen=True):
    """One of a chart's rolls."""

    name: str
    """Formulas know the roll by this name."""
    title: str
    """Players know the roll by this title."""
    target: str
    """A modifier is for this roll if it has this as its `to`. It is empty for the main roll."""
    when: Condition
    """The roll is made only if this holds, and otherwise counts as 0."""
    roll: Callable[[Facts], Roll]
    """This gives the dice, which may depend on the inputs and on earlier rolls."""
    is_settled: bool
    """Whether its dice are known before any are thrown."""
    counts: tuple[str, ...]
    """Its score counts these symbols, in this order. Dice with numbers have none."""
    by_enemy: bool
    is_pool: bool
    has_symbols: bool
    depth: int
    """One of its dice may explode this many times."""
    is_read_by_faces: bool
    """Whether only single dice matter, so that its total decides nothing."""


class Assignment(Struct, frozen=True):
    """An instruction to evaluate a formula, and to keep its value among the facts under `key`."""

    key: str
    formula: Formula


class TableRead(Struct, frozen=True):
    """An instruction to find a column of the chart's table, and to read a cell in it."""

    name: str
    """This names the roll, where each reads the table for itself. Otherwise it is empty."""
    target: str
    """Shifts and multipliers apply here if they have this as their `to`."""
    of: tuple[Formula, ...]
    """These strengths find the column. A multiplier names the one that it scales by its text."""
    row: Formula
    """This picks the row. It is usually a roll with its modifiers."""
    shift: Formula | None
    """This moves the column, on top of the modifiers that shift it."""
    roll: int | None
    """This is the index of the roll that picks the row. If that is not made, nothing is read."""

    @property
    def strength_is_rolled(self) -> bool:
        """Say whether a strength that finds the column depends on dice."""
        return any(strength.needs_dice for strength in self.of)

    @property
    def column_is_rolled(self) -> bool:
        """Say whether the column depends on dice, through a strength or through the shift."""
        if self.shift is not None and self.shift.needs_dice:
            return True
        return self.strength_is_rolled


def reads_in(stages: Mapping[int, Iterable[Assignment | TableRead]]) -> list[TableRead]:
    """Pick out the readings of the table from the instructions of every stage."""
    reads = []
    for instructions in stages.values():
        for instruction in instructions:
            if isinstance(instruction, TableRead):
                reads.append(instruction)
    return reads


class ValueRule(Struct, frozen=True):
    """One of a chart's `values`, which is reported to scripts or shown in the working."""

    name: str
    stage: int
    """The value is known from this stage on."""
    base: Formula
    """This gives the value before any modifiers are added to it."""
    label: str
    """The working shows the value under this label. With none, it is not shown."""
    source: Source

    @property
    def is_known_before_dice(self) -> bool:
        return self.stage < Stage.FIRST_ROLL


class OutcomeRule(Struct, frozen=True):
    """One of a chart's `outcomes`. The first whose condition holds decides."""

    when: Condition
    code: Callable[[Facts], str]
    """This gives the outcome's code, which may be a number that is worked out."""
    gives: str
    """This is the result, or the formula for it, as the file has it."""
    reason: str
    """If there is a reason, the working shows it when this rule decides."""
    source: Source


class Part(Struct, frozen=True):
    """A part of a result, such as one side's losses. Its value is a number or a code."""

    chance: str
    """These words label the chance that the part occurs at all: "the attacker loses a step"."""
    text: str
    """This words a value that is a number: "the attacker loses {} step(s)"."""
    codes: Mapping[str, str]
    """These are the words for each value that is a code."""
    formula: Formula | None
    """This works out the value. It is None for a part that is read from the table's cells."""

    def words(self, value: int | str) -> str:
        """Put one of the part's values into words."""
        if isinstance(value, str):
            return self.codes[value]
        ending = "" if value == 1 else r"\g<ending>"
        text = _PLURAL_ENDING.sub(ending, self.text)
        return text.replace("{}", str(value))


class Line(Struct, frozen=True):
    """A piece of a summary or a remark, which is said only if its condition holds."""

    when: Condition
    text: Template


class ChainRule(Struct, frozen=True):
    """A chart's `chain`, which asks for the odds of how things end after all its follow-ups."""

    title: str
    ends: Mapping[str, frozenset[tuple[str, str]]]
    """Each end has the pairs of chart and outcome that lead to it.

    The worst end comes first. Of several that are reached the worst counts, and if none is, the
    last does.
    """


class Rounds(Struct, frozen=True):
    """A chart's `rounds`, which have it rolled again until one side is gone."""

    losses: Mapping[str, Formula]
    """Each of the two inputs that are the sides' strengths has its loss in one round."""
    first_only: tuple[str, ...]
    """These inputs go back to their defaults after the first round."""


class Rules(Struct, frozen=True):
    """All that a chart's file says about working out its answer, beyond modifiers and the table."""

    rolls: tuple[RollRule, ...] = ()
    """The rolls are made in this order."""
    stages: Mapping[int, tuple[Assignment | TableRead, ...]] = {}
    """Each stage has the instructions to carry out, in order, as soon as it is reached."""
    values: tuple[ValueRule, ...] = ()
    outcomes: tuple[OutcomeRule, ...] = ()
    raises: Mapping[str, Condition] = {}
    """Each of these events is set off if its condition holds after the dice."""
    dice_notes: Mapping[str, Clause] = {}
    """These are the chart's notes whose conditions have to wait for the dice."""
    dice_rulings: tuple[str, ...] = ()
    """These rulings can change what a roll comes to."""
    handed_on: tuple[str, ...] = ()
    """These are the keys of the facts that come from the dice, and that follow-ups use."""
    against: Template | None = None
    """This says what the roll is made against: "morale 7"."""
    summary: tuple[Line, ...] = ()
    """These make the line over the odds, in place of the one that the engine would write."""
    remarks: tuple[Line, ...] = ()
    """These make the line after the result."""
    needs: Mapping[str, Template] = {}
    """These word the rolls that give each outcome, where the engine cannot list them."""
    chain: ChainRule | None = None
    rounds: Rounds | None = None
    own_tables: Mapping[str, Table] = {}
    """Where rolls have tables of their own, each is here under its roll's name."""
    throws: int = 216
    """Its odds have at most this many combinations of scores to count. The default is 3d6's."""
    odds_digits: float = 0
    """The denominator of one of its chances has at most this many digits."""
    odds_modifiers: tuple[int, ...] = ()
    """These are the indexes of the modifiers that have to wait for the ratio of the strengths."""

    @property
    def has_symbols(self) -> bool:
        return any(roll.has_symbols for roll in self.rolls)

    @property
    def reads(self) -> list[TableRead]:
        return reads_in(self.stages)
