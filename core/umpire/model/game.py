"""A game: its charts, sequence of play, rulings and glossary."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cache

from msgspec import Struct

from umpire.model.aliases import NO_ALIASES, Aliases
from umpire.model.chart import Chart
from umpire.model.conditions import Clause
from umpire.model.inputs import Input
from umpire.model.records import Records
from umpire.model.source import Source
from umpire.text.names import pick


class Role(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"
    BOTH = "both"


ROLES = (Role.ATTACKER, Role.DEFENDER)


class PhaseStep(Struct, frozen=True):
    """One line of the sequence of play."""

    label: str
    who: Role
    chart: str
    """The chart that it is rolled on; empty if it needs no roll."""
    inputs: Mapping[str, object]
    help: str


class Phase(Struct, frozen=True):
    title: str
    short: str
    opens: str
    """The chart that the phase opens on."""
    charts: tuple[str, ...]
    inputs: Mapping[str, object]
    """What the phase implies, for each chart that has an input of that name."""
    steps: tuple[PhaseStep, ...]
    firer: Role
    """The role that usually rolls."""
    rare: tuple[PhaseStep, ...] = ()
    """What else may be rolled in it. These have no tab, and no line in the sequence."""

    @property
    def names(self) -> list[str]:
        """List what a player may call it, the shortest first."""
        return [*self.short.split(), self.short, self.title, self.title.removesuffix(" Phase")]

    def has_chart(self, chart: str) -> bool:
        """Say whether the sequence of play has this chart rolled in this phase."""
        steps = (*self.steps, *self.rare)
        return chart in self.charts or any(step.chart == chart for step in steps)


class Sequence(Struct, frozen=True):
    """The sequence of play."""

    phases: tuple[Phase, ...]
    player_turns: int = 1
    """How often a turn goes through the phases: once, or once for each side."""
    note: str = ""
    caption: str = "Sequence"
    is_our_own: bool = False
    """Whether it is no rule of the game, which a new match then says in the words of `note`."""


class Game:
    """A game reads each part when it is first asked for, so a script pays for one chart alone."""

    def __init__(
        self,
        *,
        id: str,
        title: str,
        sides: tuple[str, str],
        sides_named_by: str,
        kept: Mapping[str, Input],
        rulings: Mapping[str, Input],
        events: Mapping[str, Clause],
        chart_ids: tuple[str, ...],
        read_chart: Callable[[str], Chart],
        read_tab: Callable[[str], str],
        read_title: Callable[[str], str],
        read_source: Callable[[str], Source],
        read_sequence: Callable[[], Sequence],
        read_glossary: Callable[[], Mapping[str, str]],
        records: Mapping[str, Records],
        aliases: Aliases = NO_ALIASES,
    ) -> None:
        self.id = id
        self.title = title
        self.sides = sides
        self.sides_named_by = sides_named_by
        """The kept choice, such as a nation, that gives a side its name; or empty."""
        self.kept = kept
        """The inputs whose values belong to the match, such as the weather."""
        self.rulings = rulings
        self.events = events
        self.chart_ids = chart_ids
        self._chart = cache(read_chart)
        self.tab_of = cache(read_tab)
        """Returns a chart's short name, without the cost of reading the chart."""
        self.title_of = cache(read_title)
        self.source_of = cache(read_source)
        self.sequence = cache(read_sequence)
        self.glossary = cache(read_glossary)
        self.records = records
        self.aliases = aliases

    def chart(self, name: object) -> Chart:
        """Return the chart that a user means by `name`, or raise `InputError`."""
        chart_id = pick(name, self.chart_ids, f"{self.id} has no chart")
        return self._chart(chart_id)

    def charts(self) -> list[Chart]:
        return [self._chart(name) for name in self.chart_ids]
