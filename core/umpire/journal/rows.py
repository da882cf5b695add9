"""A type for a row of each table.

SQLite's own check does not look inside rows, so each is checked against its type as it is read.
One that does not fit counts as damage.
"""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from umpire.journal.records import (
    Cover,
    GameTime,
    Origin,
    Preset,
    RollRecord,
    SavedScreen,
    Side,
    WaitingRequest,
)
from umpire.model.card import Card
from umpire.model.position import Edit, Item

Row = TypeVar("Row", bound=Struct)
_JSON_COLUMNS = ("value", "record", "request", "edits", "cover")
_VALUE_TYPES: Mapping[str, Any] = {
    "time": GameTime,
    "first": Side,
    "phases": list[str],
    "side": str,
    "preset": Preset,
    "named": str,
    "seat": str | None,
    "card": Card,
    "overlay": bool,
}
"""The type of a setting's value, by the first word of its key. Others may hold any JSON."""


class SavedMatch(Struct, frozen=True):
    id: int
    name: str
    game: str


class Setting(Struct):
    """A row of `state`, which belongs to one match, or of `settings`, which are the user's."""

    key: str
    value: Any

    def __post_init__(self) -> None:
        first_word = self.key.partition(" ")[0]
        if first_word in _VALUE_TYPES:
            self.value = msgspec.convert(self.value, _VALUE_TYPES[first_word])


class ScreenRow(Struct):
    value: SavedScreen


class PositionRow(Struct):
    value: Item


class Entry(Struct, kw_only=True):
    """A line of the log: a roll, a note, or something that a player said of the board."""

    id: int
    time: str
    turn: int
    phase: str
    side: Side | None
    """Who rolled. Any other entry has none."""
    origin: Origin
    withdrawn: Annotated[int, Meta(ge=0, le=1)] = 0
    title: str = ""
    """The chart's short name."""
    dice: str = ""
    short: str = ""
    """The result in a word or two."""
    text: str
    cover: Cover | None = None


class FullEntry(Entry, kw_only=True):
    """An entry with the columns that are slow to read, or seldom wanted."""

    record: RollRecord | None = None
    roll: str | None = None
    """The kind of dice, such as "2d6", if this roll counts in the dice statistics."""
    total: int | None = None
    edits: list[Edit] | None = None
    """What it changed in the position."""


class Waiting(Struct, kw_only=True):
    """A roll that is due in one phase, or a reminder that is due in one turn."""

    id: int = 0
    entry: int = 0
    """The roll that called for it."""
    game_time: str
    """The phase, as `str(GameTime)` gives it. A reminder has none."""
    turn: int
    side: Side
    text: str
    request: WaitingRequest

    @property
    def is_reminder(self) -> bool:
        return not self.game_time

    @property
    def chain(self) -> int:
        """Return the entry that began the chain of rolls that this one belongs to."""
        return self.request.chain or self.entry


class TotalCount(Struct):
    """How often one side threw one total on one kind of dice."""

    roll: str
    side: Side
    total: int
    times: int


class Figure(Struct):
    """The one number that a query such as a count gives."""

    figure: int | None


class DataVersion(Struct):
    """SQLite's count that changes whenever another connection has written."""

    data_version: int


ROW_TYPES: Mapping[str, type[Struct]] = {
    "matches": SavedMatch,
    "state": Setting,
    "screens": ScreenRow,
    "entries": FullEntry,
    "waiting": Waiting,
    "position": PositionRow,
    "settings": Setting,
}


def columns_of(row_type: type[Struct]) -> str:
    """List the columns that a query must select to give this type."""
    return ", ".join(row_type.__struct_fields__)


def decode_row(row_type: type[Row], columns: Mapping[str, object]) -> Row:
    """Build a typed row, with its JSON read. Raises `msgspec.DecodeError` if it does not fit."""
    fields = dict(columns)
    for name in _JSON_COLUMNS:
        text = fields.get(name)
        if isinstance(text, str):
            fields[name] = msgspec.json.decode(text)
    return msgspec.convert(fields, row_type)


def encode_column(value: object) -> str:
    """Write a record as the text of a JSON column."""
    return msgspec.json.encode(value).decode()
