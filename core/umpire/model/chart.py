"""A chart: one procedure of a game, such as a fire attack or a morale check, as its file has it."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any

from msgspec import Struct

from umpire.model.bands import Band
from umpire.model.conditions import ALWAYS, Clause, Condition
from umpire.model.dice import Roll
from umpire.model.domains import InputKind
from umpire.model.formulas import Formula
from umpire.model.inputs import Input
from umpire.model.rules import Part, Rules
from umpire.model.source import Mark, Source
from umpire.model.steps import StepKind
from umpire.model.tables import NO_EFFECT, Grid, Lookup, Table
from umpire.text.numbers import Number

Parts = Mapping[str, int | str]
"""A result's parts by name: a number or a code. One that is not there is left out."""

MARKS_THE_WHOLE_BOARD = "marks_the_whole_board"
"""A chart has this trait if its result bears on places that the players have yet to name."""


class Rate(Struct, frozen=True):
    """What a modifier is worth for one choice, or one band of numbers."""

    key: str
    """The choice, or the band as it is written."""
    band: Band | None
    amount: Number
    case: str


class Modifier(Struct, frozen=True):
    """A rule that adds to a roll or a value, shifts the column, or multiplies a strength."""

    id: str
    kind: StepKind
    label: str
    source: Source
    of: str = ""
    """The input that sets it off; empty if `when` alone does."""
    amount: Number = 0
    rates: tuple[Rate, ...] = ()
    """Its worth for each value of its input, in place of `amount`."""
    case: str = ""
    """The letter that the printed chart gives it, as in ASL's "Case A"."""
    when: Condition = ALWAYS
    unless: tuple[Clause, ...] = ()
    """The situations in which it is shown but does not count, each with its reason."""
    drops: tuple[str, ...] = ()
    """The modifiers that do not count while this one does."""
    cap: int | None = None
    """The most that it can be worth, either way."""
    highest_of: str = ""
    """The group of modifiers that it belongs to, of which only the highest counts."""
    scales: str = ""
    """The input that a `times` multiplies; empty for the chart's first strength."""
    formula: Formula | None = None
    """Its worth, in place of `amount`."""
    to: str = ""
    """The roll or value that it modifies; empty for the chart's main roll."""

    @property
    def cases(self) -> list[str]:
        """Return each case letter that it can have, once."""
        cases = [self.case, *(rate.case for rate in self.rates)]
        return [case for case in dict.fromkeys(cases) if case]


class LegendEntry(Struct, frozen=True):
    """What one of a chart's results means."""

    text: str
    short: str
    reminder: str = ""
    due_in: int = 0
    """Turns until `reminder` comes due."""
    parts: Mapping[str, int | str] = {}


class Carried(Struct, frozen=True):
    """A value that a roll hands on to an input of its follow-up."""

    formula: Formula
    input: str
    """The input to hand on as it is, in place of `formula`; or empty."""
    unless: tuple[object, ...]
    """Values that are not worth handing on."""


class FollowUpRule(Struct, frozen=True):
    """When a result calls for a roll on another chart, and what that roll is given."""

    after: frozenset[str] | None
    """The outcomes and events that call for it; None if `when` alone decides."""
    chart: str
    reason: str
    when: Condition
    inputs: Mapping[str, object]
    carry: Mapping[str, Carried]
    """What is handed on, by the input of the next chart that it fills."""
    repeat: Formula | None
    """How many of these rolls there are."""
    by_enemy: bool
    same_dice: bool
    asks: str
    """The number of the next chart that only the player knows; or empty."""
    optional: bool
    """Whether the roll is only offered, and not queued."""
    dice: Formula | None
    """A die that it takes over from this roll."""
    variants: int
    """How many different situations the dice can hand on."""


class Goal(Struct, frozen=True):
    """The outcomes that the roller hopes for."""

    label: str
    outcomes: frozenset[str]


class Fortune(StrEnum):
    """What an outcome means for the side that rolls."""

    GOOD = "good"
    BAD = "bad"
    NOTHING = "nothing"
    UNKNOWN = "unknown"
    """The chart has no goal to judge by, or the outcome is short of it and yet does something."""


class Tally(Struct, frozen=True):
    """Two of a chart's values: one that the user adds up, and the most that it may come to."""

    value: str
    limit: str
    unit: str
    step: str = "square"
    """What the path is made of."""
    spent: str = ""
    """This names an input that is told what the path has cost so far, if the chart has one."""


class ChartExtension(Struct, frozen=True):
    """One of a built-in game's extensions, as a chart uses it.

    The functions take the engine's worksheet, which the model cannot name. Their full types are in
    `games/protocol.py`, where mypy holds each game to them.
    """

    triggers: tuple[str, ...]
    """It runs when one of these inputs is set; with none listed, always."""
    fill_in: Callable[[Any], None] | None
    extend: Callable[[Any, Any], Any] | None


class Chart(Struct, frozen=True, eq=False):
    """One thing that can be looked up or rolled on.

    It is equal only to itself, so that it can be the key of a cache.
    """

    id: str
    title: str
    tab: str
    """Its short name."""
    help: str
    source: Source
    roll: Roll | None
    """Its first roll; for a pool, one of its dice."""
    dice: str
    """Its rolls in words."""
    inputs: Mapping[str, Input]
    main: str
    """The input that a bare number on the quick line fills."""
    rulings: tuple[str, ...]
    modifiers: tuple[Modifier, ...]
    caps: Mapping[StepKind, tuple[int, int]]
    """The lowest and the highest total that each kind of modifier can have."""
    refusals: tuple[Clause, ...]
    """The situations in which the rules forbid the action."""
    notes: Mapping[str, Clause]
    table: Table | None
    lookups: Mapping[str, Lookup]
    outcomes: Mapping[str, LegendEntry]
    follow_ups: tuple[FollowUpRule, ...]
    goal: Goal | None
    tally: Tally | None
    awaits_table: bool
    """Whether its table is for the user to supply."""
    rolled_by_target: bool
    parts: Mapping[str, Part]
    rules: Rules
    logic: Callable[[Any], Any] | None
    """Makes a built-in chart's procedure from a worksheet, where data cannot say its rules."""
    extensions: tuple[ChartExtension, ...] = ()
    traits: Mapping[str, bool | str] = {}
    """What a built-in chart declares about itself, for Python that serves several charts."""
    distance: str = ""
    """The input that `@` sets."""
    also_called: tuple[str, ...] = ()
    example: str = ""
    """This quick line is shown on the chart's form while that is empty."""
    shows: tuple[str, ...] = ()
    """The game's records that its extensions read."""
    is_secret: bool = False
    """Whether the log keeps its rolls from the other side's seat."""

    @property
    def is_unchecked(self) -> bool:
        """Say whether the user should compare it with their own copy of the game."""
        return self.source.mark in (Mark.USER, Mark.UNVERIFIED)

    def fortune_of(self, outcome: str) -> Fortune:
        if self.goal and outcome in self.goal.outcomes:
            return Fortune.GOOD
        if outcome == NO_EFFECT:
            return Fortune.NOTHING
        if self.goal and NO_EFFECT in self.goal.outcomes:
            return Fortune.BAD
        legend = list(self.outcomes)
        # Listed between the goal and no effect, it may be half a success, as a shocked tank is.
        is_in_between = NO_EFFECT in legend and outcome in legend[: legend.index(NO_EFFECT)]
        return Fortune.BAD if self.goal and not is_in_between else Fortune.UNKNOWN

    def is_strength(self, name: str) -> bool:
        """Say whether an input is one that players add up from several counters."""
        field = self.inputs[name]
        if field.numbers is None or field.numbers.low < 0:
            return False
        finds_the_column = self.table is not None and name in self.table.of
        return finds_the_column or name == self.main or field.kind is InputKind.AMOUNT

    @property
    def grids(self) -> list[Grid]:
        """Return its results table, if it has one, and then its lookups."""
        grids = [lookup.grid for lookup in self.lookups.values()]
        if self.rules.own_tables:
            grids[:0] = [table.as_printed for table in self.rules.own_tables.values()]
        elif self.table:
            grids.insert(0, self.table.as_printed)
        return grids

    def label_of(self, modifier: Modifier) -> str:
        """Return a modifier's own label, or else that of its input."""
        if modifier.label:
            return modifier.label
        if modifier.of in self.inputs:
            return self.inputs[modifier.of].label
        return modifier.id
