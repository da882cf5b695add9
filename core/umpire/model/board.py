"""What a game provides if it keeps a position: the meaning of its places, units and markers.

`play` reads the shape of a line, stores what changes and keeps the secrets. It asks the game's
`Board` for all that takes a rule. A board is pure: it is given a view, and returns a new one.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, Protocol

from msgspec import Struct

from umpire.errors import InputError
from umpire.model.answers import FollowUp, Result
from umpire.model.card import Layout
from umpire.model.chart import Chart
from umpire.model.grammar import Moment
from umpire.model.inputs import Value
from umpire.model.match_view import MatchView
from umpire.model.position import Edit, Fate, Piece, Side
from umpire.model.rosters import Health


class WhichUnitError(InputError):
    """Several units that differ would fit what was typed. The message asks which is meant."""


class Pick(Struct, frozen=True, omit_defaults=True):
    """Some of the units in one place."""

    place: str
    units: tuple[int, ...] = ()
    """With none, it is all who can take part."""
    side: Side | None = None


class Hexes(Struct, frozen=True, omit_defaults=True):
    """The part of the position that a roll is about. The journal stores it with forms and rolls."""

    own: tuple[Pick, ...] = ()
    target: Pick | None = None
    fills_in: bool = True
    """Whether the position fills the form in. A follow-up has its inputs from the roll before."""

    is_open: bool = False
    """Whether the rules have all of these units shown to both players for the roll."""

    @property
    def picks(self) -> list[Pick]:
        return [*self.own, self.target] if self.target else list(self.own)


class FilledIn(Struct, frozen=True, kw_only=True):
    """What the position says of a roll. The journal stores it with a form that is rolled."""

    hexes: Hexes
    """These are the same hexes, with each unit that takes part named."""
    inputs: Mapping[str, Any] = {}
    learnt: tuple[str, ...] = ()
    """These inputs were typed, and are now a part of what is known of the hexes."""
    shown: Mapping[str, str] = {}
    """A form shows these words for those of the inputs that name counters."""
    range: int | None = None
    warnings: tuple[str, ...] = ()
    question: str = ""
    """This asks for something that the position lacks, and that the answer depends on."""
    asks: str = ""
    """This names the input that would answer the question."""
    options: Mapping[str, str] = {}
    """If only some of that input's choices could be right, these are they, with their words."""
    reveals: tuple[int, ...] = ()
    """To make the roll shows that these concealed units have been seen."""
    has_unseen: bool = False
    """Whether the roll also falls on units that are kept from this seat."""
    unknown_in: str = ""
    """This place has a concealed stack whose units Umpire has not been told."""


class FurtherAttack(Struct, frozen=True):
    """A roll that an attack's dice also make, on others in the target's place."""

    roll: FollowUp
    side: int
    hexes: Hexes


class Verb(StrEnum):
    HOLDS = "="
    GAINS = "+"
    IS = "is"
    MOVES = "to"


class Statement(Struct, frozen=True, kw_only=True):
    """One thing that a player says of the board, as in `F5 467 to G6 brush`."""

    place: str
    """This is empty for a move that goes on from where it is."""
    chosen: Sequence[str]
    """These words, before the verb, say which units are meant."""
    verb: Verb
    words: Sequence[str]
    side: int
    """New units are of this side, unless the words name another."""
    kept: Mapping[str, str] = {}
    """These are the vehicles and guns that the player has kept, by name."""
    is_a_target: bool = False
    """Whether it comes after the `>` of an attack."""
    spares: int | None = None
    """This side's units are not replaced, since the same line has just named them."""
    is_from_offboard: bool = False
    """Whether a move begins off the map, so that its first step is into `place`."""


class Told(Struct, frozen=True):
    """What a statement comes to."""

    view: MatchView
    words: str
    """This tells the player what has changed."""
    others: Sequence[str] = ()
    """These words were not about the board."""
    side: int | None = None
    """This is the side of any units that were put down."""
    opens: "Job | None" = None
    """Play goes on with this roll."""
    named: Sequence[Piece] = ()
    """The words name these pieces, so only a seat that sees them all may read the words."""


class Job(Struct, frozen=True, kw_only=True):
    """Something that this phase has for the players to do."""

    text: str
    side: int
    chart: str = ""
    hexes: Hexes = Hexes()
    inputs: Mapping[str, Value] = {}
    line: str = ""
    """A job with no chart is begun by putting this on the line for a move."""
    is_due: bool = False
    """Whether the rules call for it at once, before anything else is done."""


class UnitRow(Struct, frozen=True, kw_only=True):
    """A unit as the position lists it."""

    id: int
    side: int
    counter: str
    """This is its name as it is typed, such as "447"."""
    state: str
    markers: tuple[str, ...]
    label: str
    """This is its name as it is printed, such as "4-4-7"."""
    conditions: str
    typed: str
    """These words would pick it out on a line."""
    health: Health = Health.SOUND
    is_machine: bool = False


class PlaceRow(Struct, frozen=True, kw_only=True):
    """A place as the position lists it."""

    name: str
    facts: Mapping[str, object]
    """These are its terrain and its markers, for a script."""
    words: str
    """These are the same for a player."""
    units: tuple[UnitRow, ...]
    has_markers: bool = False


class Casualty(Struct, frozen=True, kw_only=True):
    """A unit that has left play, or a part of one. It has minus points if it has come back."""

    side: int
    label: str
    points: int
    fate: Fate | None = None


class Board(Protocol):
    def is_like_a_place(self, word: str) -> bool:
        """Say whether a word has the shape of a place's name. It may mean something else too."""

    def place_named(self, view: MatchView, word: str) -> str:
        """Return a place's name as it is stored, or raise `InputError`."""

    def tell(self, view: MatchView, statement: Statement) -> Told:
        """Change the position as a player says, or raise `InputError`."""

    def pick(
        self, view: MatchView, place: str, words: Sequence[str], side: int, *, takes_counters: bool
    ) -> tuple[Pick, list[str]]:
        """Find the units that some words name in a place, and return the other words too."""

    def chart_for(self, view: MatchView, hexes: Hexes) -> str:
        """Name the chart that an attack between these hexes is usually made on."""

    def roles_of(self, chart: Chart) -> tuple[str | None, str | None]:
        """Name the inputs for a chart's own counters and for its target's.

        A name is "" if the chart has a use for that place but takes no counters from it, and None
        if it has no use for it.
        """

    def roller_of(self, view: MatchView, chart: Chart, hexes: Hexes, usual: int) -> int:
        """Return the side that rolls, which the units show."""

    def fill_in(
        self,
        view: MatchView,
        chart: Chart,
        hexes: Hexes,
        side: int,
        implied: Mapping[str, Value],
        typed: Mapping[str, Value],
    ) -> FilledIn:
        """Work out a chart's inputs from the position. What the player has `typed` will win."""

    def learn(
        self, view: MatchView, chart: Chart, hexes: Hexes, typed: Mapping[str, Value]
    ) -> Told:
        """Remember what a form says of its hexes. `others` names the inputs that are now known."""

    def after_roll(
        self, view: MatchView, result: Result, filled_in: FilledIn, side: int, chain: int
    ) -> MatchView:
        """Return the position as a roll leaves it."""

    def further_attacks(self, view: MatchView, result: Result, hexes: Hexes) -> list[FurtherAttack]:
        """List the rolls on those in the target's place whom a result's inputs did not name."""

    def after_roll_without_hexes(self, view: MatchView, result: Result) -> MatchView:
        """Return the position as a roll that names no place leaves it, such as one for wind."""

    def is_left_to_the_position(self, offer: FollowUp) -> bool:
        """Say whether the position will bring a roll up itself, so that it need not be offered."""

    def units_named_in(self, inputs: Mapping[str, object]) -> set[int]:
        """Return the ids of the position's units that some inputs name."""

    def next_attack(self, chart: Chart, hexes: Hexes, inputs: Mapping[str, object]) -> Hexes:
        """Narrow the firers to those that an offer of another shot names."""

    def up_to_date(
        self, view: MatchView, chart: Chart, hexes: Hexes, inputs: Mapping[str, Any]
    ) -> Mapping[str, Any] | None:
        """Return a waiting roll's inputs for its units as they now are, or None if it cannot."""

    def begins_a_unit(
        self, view: MatchView, place: str, words: Sequence[str], *, is_new: bool
    ) -> bool:
        """Say whether a word that is like a place begins a unit's name, as the M4 tank's does."""

    def is_inside_a_name(self, words: Sequence[str], at: int) -> bool:
        """Say whether the word `at` that place on a line is a part of a unit's longer name."""

    def chart_called_for(self, view: MatchView, hexes: Hexes) -> str:
        """Name the chart that these attackers must use, or return "" if it is the usual one."""

    def beside_a_target(self, view: MatchView, place: str, words: Sequence[str]) -> list[str]:
        """Spell out any word after a target that the form would otherwise misread."""

    def jobs(self, view: MatchView) -> list[Job]:
        """List what this phase has for the players to do, in the order of play."""

    def check_layout(self, layout: Layout) -> None:
        """Raise `InputError` unless this is a way to lay out the game's boards."""

    def read_units(self, view: MatchView, words: Sequence[str], side: int) -> list[Piece]:
        """Return the units that some words name. If they name anything else, it raises."""

    def enter(self, view: MatchView, units: Sequence[str], way: Sequence[str], side: int) -> Told:
        """Bring units on from off the map. `way` has the hexes that they enter, as a move does."""

    def casualties_of_edits(
        self, view: MatchView, edits: Sequence[Edit], *, is_told: bool
    ) -> list[Casualty]:
        """List what one entry of the log has taken out of the position, with its Victory Points."""

    def casualties_of_counters(
        self, view: MatchView, was: str, now: str, side: int, effects: Sequence[Mapping[str, Any]]
    ) -> list[Casualty]:
        """List the same for a roll that named its counters, and no hex."""

    def worn_off(self, view: MatchView, later: Moment) -> str:
        """Say which counters come off the real board between now and a later phase."""

    def in_words(self, view: MatchView, place: str) -> str:
        """Say what this seat knows of one place and its units."""

    def rows(self, view: MatchView) -> list[PlaceRow]:
        """List the places that this seat knows, in the order of the map."""
