"""A form: what one player has said so far about a roll on one chart."""

from collections.abc import Container, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace

from umpire.journal.records import Origin, TurnAndPhase
from umpire.model.board import FilledIn, Hexes
from umpire.model.chart import Chart
from umpire.model.inputs import Value, still_valid
from umpire.model.match_view import MatchView
from umpire.text.numbers import Number, read_number


@dataclass(frozen=True)
class Square:
    """One step of a move."""

    cost: Number
    words: str
    """What was set for it, as "woods, diagonal"."""
    inputs: Mapping[str, Value]


@dataclass(frozen=True)
class Recorded:
    """The entry that holds a form's dice, and the inputs that the roll was made with."""

    entry_id: int
    inputs: Mapping[str, Value]


@dataclass(frozen=True)
class Focus:
    """The field that the next digits are for."""

    name: str
    member: str = ""
    """One of its choices, if it is a set or a list."""


@dataclass
class Fields:
    """What the player has put into a form's fields, by their names."""

    values: dict[str, Value] = field(default_factory=dict)
    sums: dict[str, str] = field(default_factory=dict)
    """These are numbers as they were typed, where that was a sum."""
    carried: set[str] = field(default_factory=set)
    """These were set for an earlier roll, and not since."""
    lost: dict[str, object] = field(default_factory=dict)
    """These were set, and an edited game file no longer takes them."""
    unread: set[str] = field(default_factory=set)
    """These must be typed: what was typed could not be read, or the form came without them."""
    asks: str = ""
    """This names a number that the waiting roll came without."""

    def copy(self) -> "Fields":
        return replace(
            self,
            values=dict(self.values),
            sums=dict(self.sums),
            carried=set(self.carried),
            unread=set(self.unread),
        )

    def sum_of(self, name: str, value: Value) -> str:
        """Return the sum that was typed for a field, for as long as it comes to its value."""
        typed = self.sums.get(name, "")
        return typed if typed and read_number(typed, sums=True) == value else ""

    def keep_sum(self, name: str, typed: str) -> None:
        is_a_plain_number = read_number(typed) is not None
        self.sums[name] = "" if is_a_plain_number else typed


@dataclass
class Throw:
    """The dice that a form holds."""

    dice: str = ""
    origin: Origin = Origin.TYPED
    recorded: Recorded | None = None
    as_rolled: dict[str, Value] = field(default_factory=dict)
    """This has what the match kept when they were thrown, where the roll has since changed it."""
    filled_in: FilledIn | None = None
    """This is what the position said when they were recorded, since the roll has changed that."""


@dataclass
class Occasion:
    """Where in the match a form's roll belongs."""

    waiting_id: int = 0
    """This is the waiting roll that the form was opened for."""
    chain: int = 0
    """This is the entry that began the chain of rolls that this one belongs to."""
    late: TurnAndPhase | None = None
    """This is the phase that the form was filled in for, once play has moved on without it."""
    is_spent: bool = False
    """Whether it has made the one roll that a late form may."""
    phase_is_sure: bool = False
    """Whether the player has said that this roll does belong in this phase."""
    stack_stays_unknown: bool = False
    """Whether the player has declined to say what is under a question mark that this roll hits."""


@dataclass(eq=False)
class Form:
    chart: Chart
    side: int
    """This is the side that rolls."""
    implied: Mapping[str, Value]
    """This is what the phase and the step fill in."""
    fields: Fields = field(default_factory=Fields)
    throw: Throw = field(default_factory=Throw)
    occasion: Occasion = field(default_factory=Occasion)
    rulings: Mapping[str, object] = field(default_factory=dict)
    """A script gives these for one roll, in place of the match's."""
    hexes: Hexes | None = None
    """If it names hexes, the position fills it in, and its result lands there."""
    draft: MatchView | None = None
    """This stands in for the match's position, as when a line that would change it is typed."""
    path: list[Square] = field(default_factory=list)
    focus: Focus = Focus("")
    unfinished: bool = False
    """Whether the player has put in something that no roll has used yet."""
    named_after: int = 0
    """This is the last entry before its counters were named. Later ones may have changed them."""
    before_next_attack: "Form | None" = None
    """This is the form as its last roll left it, once it has been made ready for the next."""

    def __post_init__(self) -> None:
        self.focus_on(self.chart.main)

    @property
    def lacking(self) -> list[str]:
        """List the fields that must be typed before the dice."""
        wanted = {self.fields.asks, *self.fields.unread}
        return [name for name in self.chart.inputs if name in wanted]

    @property
    def is_just_rolled(self) -> bool:
        return self.throw.recorded is not None and not self.unfinished

    def copy(self) -> "Form":
        """Return a form that can be changed without changing this one."""
        other = copy(self)
        other.fields = self.fields.copy()
        other.throw = replace(self.throw, as_rolled=dict(self.throw.as_rolled))
        other.occasion = replace(self.occasion)
        other.path = list(self.path)
        other.before_next_attack = None
        return other

    def keep_typing_of(self, old: "Form", except_for: Container[str]) -> None:
        """Take over what the player has put into an older form of the same chart."""
        values = old.fields.values
        kept = {name: values[name] for name in values if name not in except_for}
        self.fields = replace(old.fields, values=kept, lost={}, asks="")
        self.unfinished = old.unfinished
        self.named_after = old.named_after
        self.path = old.path
        self.hexes = old.hexes

    def ask_for_supplied_strengths(self) -> None:
        """Ask for the strengths that a user's own table takes, which no earlier roll can know."""
        if self.chart.awaits_table and self.chart.table:
            strengths = [name for name in self.chart.table.of if name in self.chart.inputs]
            self.fields.unread.update(name for name in strengths if name not in self.fields.values)

    def focus_on(self, name: str) -> None:
        self.focus = Focus(name)

    def focus_on_a_number(self, filled_in: Container[str]) -> None:
        """Go to the strength, or to the range if counters have filled the strength in."""
        for name in (self.chart.main, self.chart.distance):
            if name and name not in filled_in:
                self.focus_on(name)
                return

    def fill(self, stored: Mapping[str, object]) -> None:
        """Take the values of a preset, a waiting roll or a saved form, in place of its own."""
        values = still_valid(stored, self.chart.inputs)
        self.fields.values = values
        self.fields.lost = {name: value for name, value in stored.items() if name not in values}

    def drop_usual(self, names: Iterable[str]) -> None:
        """Stop counting as set any of these values that the form would have anyway."""
        if self.hexes and self.hexes.fills_in:  # A usual value may be there to overrule the hex's.
            return
        values = self.fields.values
        for name in list(names):
            declared = self.chart.inputs[name]
            if not declared.kept and values[name] == self.implied.get(name, declared.default):
                del values[name]

    def hold_dice(self, dice: str, origin: Origin = Origin.TYPED) -> None:
        """Take dice that are not yet recorded. An empty text clears them."""
        self.throw = Throw(dice, origin)
