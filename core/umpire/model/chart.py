"""A chart: one procedure of a game, as its file declares it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from umpire.model.bands import Band
from umpire.model.conditions import ALWAYS, Clause, Condition
from umpire.model.dice import Roll
from umpire.model.inputs import Input
from umpire.model.source import Source
from umpire.model.tables import Grid, Lookup, Table
from umpire.typed.numbers import Number

if TYPE_CHECKING:
    from umpire.engine.worksheet import Worksheet


class Rate(NamedTuple):
    """What a modifier is worth for one choice, or one band of numbers."""

    key: str
    band: Band | None
    amount: Number
    case: str


class Modifier(NamedTuple):
    id: str
    kind: str
    """`drm` adds to the dice, `shift` moves the column, `times` multiplies a strength."""
    label: str
    source: Source
    of: str = ""
    """The input that sets it off; empty if `when` alone does."""
    amount: Number = 0
    rates: tuple[Rate, ...] = ()
    case: str = ""
    when: Condition = ALWAYS
    unless: tuple[Clause, ...] = ()
    drops: tuple[str, ...] = ()
    cap: int | None = None
    highest_of: str = ""
    scales: str = ""
    """The input that a `times` multiplies; empty for the chart's first strength."""

    @property
    def cases(self) -> list[str]:
        return [*dict.fromkeys(filter(None, (self.case, *(rate.case for rate in self.rates))))]


class Outcome(NamedTuple):
    """One entry in a chart's legend."""

    text: str
    short: str
    reminder: str = ""
    due_in: int = 0
    """Turns until `reminder` comes due."""


class FollowUpRule(NamedTuple):
    after: frozenset[str]
    """The outcomes and events that call for it."""
    chart: str
    reason: str
    when: Condition
    inputs: Mapping[str, object]
    carry: Mapping[str, str]
    """Each input of the next chart, and the input here that fills it."""
    repeat: str
    """An input that counts how many of these rolls there are."""
    by_enemy: bool
    same_dice: bool


class Goal(NamedTuple):
    """The outcomes that the roller hopes for."""

    label: str
    outcomes: frozenset[str]


class Tally(NamedTuple):
    """Two of a chart's values: one that the user adds up, and the most that it may come to."""

    value: str
    limit: str
    unit: str


class Chart(NamedTuple):
    id: str
    title: str
    tab: str
    help: str
    source: Source
    roll: Roll | None
    inputs: Mapping[str, Input]
    main: str
    """The input that a bare number on the quick line fills."""
    rulings: tuple[str, ...]
    modifiers: tuple[Modifier, ...]
    caps: Mapping[str, tuple[int, int]]
    refusals: tuple[Clause, ...]
    notes: Mapping[str, Clause]
    table: Table | None
    lookups: Mapping[str, Lookup]
    outcomes: Mapping[str, Outcome]
    follow_ups: tuple[FollowUpRule, ...]
    goal: Goal | None
    tally: Tally | None
    rolled_by_target: bool
    logic: "Callable[[Worksheet], None] | None"

    @property
    def grids(self) -> list[Grid]:
        lookups = [lookup.grid for lookup in self.lookups.values()]
        return [self.table.grid, *lookups] if self.table else lookups

    def label_of(self, modifier: Modifier) -> str:
        field = self.inputs.get(modifier.of)
        return modifier.label or (field.label if field else modifier.id)
