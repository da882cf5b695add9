"""A match's settings.

Each is a row of its own, so that two terminals that change different things keep both changes.
The functions that end in `_key` name those rows.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, field

from umpire.journal.matches import require_match
from umpire.journal.records import GameTime
from umpire.journal.rows import Setting, encode_column
from umpire.journal.storage.database import Database
from umpire.model.card import Card
from umpire.model.position import Viewer

TIME_KEY = "time"
FIRST_SIDE_KEY = "first"
PHASES_KEY = "phases"
CARD_KEY = "card"
_RULING = "ruling "
_OVERLAY = "overlay "


def side_name_key(side: int) -> str:
    return f"side {side}"


def seat_key(side: int) -> str:
    """Name the row that says which seat plays a side."""
    return f"seat {side}"


def has_played_key(seat: str) -> str:
    """Name the row that says that a seat has played a side, though it may have let it go since."""
    return f"played {seat}"


def ruling_key(name: str) -> str:
    return _RULING + name


def overlay_key(name: str) -> str:
    """Name the row that says whether a match uses an overlay."""
    return _OVERLAY + name


def kept_key(name: str, side: int | None) -> str:
    """Name the row of an input that the match keeps, for one side or for both."""
    return f"kept {name}" if side is None else f"kept {name} {side}"


class MatchState(Struct, frozen=True):
    """A match's settings as they were last read."""

    by_key: Mapping[str, Any] = field(default_factory=dict)

    @property
    def time(self) -> GameTime | None:
        """Return where play stands, or None if nobody has moved it yet."""
        return self.by_key.get(TIME_KEY)

    @property
    def first_side(self) -> int:
        """Return the side that attacks in the first player turn of each turn."""
        return int(self.by_key.get(FIRST_SIDE_KEY, 0))

    @property
    def phases_met(self) -> list[str]:
        """List the phases that a stored game time counts in. See `PhaseNumbers`."""
        return list(self.by_key.get(PHASES_KEY, []))

    @property
    def rulings(self) -> dict[str, object]:
        keys = (key for key in self.by_key if key.startswith(_RULING))
        return {key.removeprefix(_RULING): self.by_key[key] for key in keys}

    @property
    def overlays(self) -> dict[str, bool]:
        keys = (key for key in self.by_key if key.startswith(_OVERLAY))
        return {key.removeprefix(_OVERLAY): self.by_key[key] for key in keys}

    @property
    def card(self) -> Card:
        card: Card = self.by_key.get(CARD_KEY, Card())
        return card

    def viewer_at(self, seat: str) -> Viewer:
        for side in (0, 1):
            if self.by_key.get(seat_key(side)) == seat:
                return Viewer(seat, side)
        return Viewer(seat)

    def side_names(self, usual: Sequence[str] = ("Side 1", "Side 2")) -> list[str]:
        return [self.by_key.get(side_name_key(side), name) for side, name in enumerate(usual)]


def read_state(database: Database, match_id: int) -> MatchState:
    rows = database.read(Setting, "SELECT key, value FROM state WHERE match = ?", match_id)
    return MatchState({row.key: row.value for row in rows})


def write_state(
    database: Database, match_id: int, settings: Mapping[str, object], *, durable: bool = True
) -> None:
    database.write(
        lambda connection: replace_state(connection, match_id, settings), durable=durable
    )


def replace_state(
    connection: sqlite3.Connection, match_id: int, settings: Mapping[str, object]
) -> None:
    """Store settings as a part of a larger transaction, which fails if the match has gone."""
    require_match(connection, match_id)
    rows = [(match_id, key, encode_column(value)) for key, value in settings.items()]
    connection.executemany("REPLACE INTO state VALUES (?, ?, ?)", rows)
