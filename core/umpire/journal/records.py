"""The typed values that the journal keeps as JSON inside its rows.

These are a stored format. A field may be added if it has a default, but any other change needs a
migration. Where a field's name is not its key in the JSON, `name=` gives the key.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from umpire.contract.messages import Answer, Json, PlainDice, PlainInputs
from umpire.model.board import FilledIn, Hexes
from umpire.model.position import Secret

LAST_TURN = 999
Side = Annotated[int, Meta(ge=0, le=1)]
"""The first side or the second, in the order of the game's file."""
Index = Annotated[int, Meta(ge=0, lt=10_000)]


class Origin(StrEnum):
    """Where the dice of an entry came from."""

    TYPED = "typed"
    ROLLED = "rolled"
    REUSED = "reused"
    """They are those of an earlier roll."""
    NO_DICE = "none"
    NOTE = "note"
    TOLD = "told"
    """The entry is something that a player said of the board."""


class GameTime(Struct, frozen=True, array_like=True):
    """Where play stands: a phase of one side's half of a turn."""

    turn: Annotated[int, Meta(ge=1, le=LAST_TURN)] = 1
    player_turn: Side = 0
    phase: Index = 0

    def __str__(self) -> str:
        return f"{self.turn}.{self.player_turn}.{self.phase}"


class TurnAndPhase(Struct, frozen=True, array_like=True):
    """When a roll was made, as the log says it."""

    turn: int
    phase: str


class Cover(Struct, frozen=True):
    """What a seat gets in place of an entry that has secrets from it."""

    secrets: tuple[Secret, ...]
    text: str
    """With no text, the seat is not shown the entry at all."""


class SavedChange(Struct):
    """What a roll did to the counters that one input names. See `CounterChange`."""

    grammar: str
    was: str
    now: str
    is_enemys: bool
    input: str
    along: PlainInputs
    effects: list[Json] = []


class RollRecord(Answer, kw_only=True, omit_defaults=True):
    """A roll's request, and its answer as it was given."""

    game: str
    chart: str
    inputs: PlainInputs
    rulings: PlainInputs = field(default_factory=dict)
    changes: list[SavedChange] = field(name="left", default_factory=list)
    moment: tuple[int, int] | None = None
    """The player turn and the phase of those changes, by which markers wear off."""
    kept_before: PlainInputs = field(default_factory=dict)
    """The match's settings that the roll changed, as they were before it, for undo."""


class WaitingRequest(Struct, kw_only=True, omit_defaults=True):
    """What is known of a roll that waits to be made. A reminder has an empty one."""

    chart: str = ""
    inputs: PlainInputs = {}
    dice: PlainDice | None = None
    """Those of an earlier roll, if this one uses them too."""
    asks: str = ""
    """An input that only the player knows."""
    late: TurnAndPhase | None = field(name="place", default=None)
    """The phase that it belongs to, if play had moved on when it was called for."""
    chain: int = 0
    """The entry that began the chain of rolls, if not the one that called for this roll."""
    cause: str = ""
    """That first roll, in a few words."""
    hexes: Hexes | None = None
    """If the chain began from the position, its results land on these units."""
    secrets: tuple[Secret, ...] = ()
    """It names concealed units, so it waits only for a seat that may see them."""
    unseen: PlainInputs | None = None
    """If `inputs` leave out some concealed units, these are the inputs with all who are there."""


class Preset(Struct):
    """A form that a player has saved under a name."""

    chart: str
    inputs: PlainInputs


class SavedForm(Struct, kw_only=True):
    """A form as its seat left it. `Form` explains each field."""

    chart: str
    side: Side
    implied: PlainInputs
    values: PlainInputs
    sums: dict[str, str] = {}
    unread: list[str] = []
    carried: list[str] = []
    asks: str = ""
    focus: tuple[str, str] | None = field(name="field", default=None)
    unfinished: bool
    named_after: int = 0
    square_costs: list[str] = field(name="path")
    square_words: list[str] = field(name="squares", default_factory=list)
    square_inputs: list[PlainInputs] = field(name="steps", default_factory=list)
    dice: str
    origin: Origin
    recorded: tuple[int, PlainInputs] | None = None
    as_rolled: PlainInputs = {}
    waiting_id: int = field(name="pending")
    chain: int = 0
    late: TurnAndPhase | None = field(name="place", default=None)
    is_spent: bool = field(name="spent", default=False)
    hexes: Hexes | None = None
    filled_in: FilledIn | None = None


class SavedScreen(Struct, kw_only=True):
    """A seat's forms in one phase, and which of them is in sight."""

    chart: str
    step: Index | None = None
    forms: list[SavedForm]
    follow_up: SavedForm | None = None
