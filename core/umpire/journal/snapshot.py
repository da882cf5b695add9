"""A match's position as it stands, kept so that a long match opens as fast as a short one.

Each entry of the log lists its edits to the position, and the same transaction makes them here.
So the snapshot is always what the edits of the standing entries come to, and can be built again.
"""

import sqlite3
from collections.abc import Iterable, Iterator

import msgspec

from umpire.errors import ConflictError
from umpire.journal.rows import encode_column
from umpire.model.position import Edit, Item

_STANDING = "SELECT edits FROM entries WHERE match = ? AND edits IS NOT NULL AND NOT withdrawn"


def make_edits(connection: sqlite3.Connection, match_id: int, edits: Iterable[Edit]) -> None:
    """Change the snapshot, or raise `ConflictError` if it is not as the edits expect."""
    for edit in edits:
        if _stored(connection, match_id, edit.key) != edit.before:
            raise ConflictError("Another terminal has just changed those units. Look again.")
        _store(connection, match_id, edit.key, edit.after)


def take_back(connection: sqlite3.Connection, match_id: int, entry_id: int) -> None:
    """Reverse an entry's edits, or raise `ConflictError` if a later entry builds on them."""
    own = list(_edits(connection, f"{_STANDING} AND id = ?", match_id, entry_id))
    if not own:
        return
    later = {edit.key for edit in _edits(connection, f"{_STANDING} AND id > ?", match_id, entry_id)}
    if any(edit.key in later for edit in own):
        raise ConflictError("Another terminal has changed those units since. Undo that first.")
    for edit in own:
        _store(connection, match_id, edit.key, edit.before)


def rebuild(connection: sqlite3.Connection, match_id: int) -> None:
    """Bring the snapshot into line with the log, as is needed when damage has taken rows of it."""
    for edit in list(_edits(connection, f"{_STANDING} ORDER BY id", match_id)):
        _store(connection, match_id, edit.key, edit.after)


def _edits(connection: sqlite3.Connection, sql: str, *parameters: int) -> Iterator[Edit]:
    for (text,) in connection.execute(sql, parameters):
        yield from msgspec.json.decode(str(text), type=list[Edit])


def _stored(connection: sqlite3.Connection, match_id: int, key: str) -> Item | None:
    sql = "SELECT value FROM position WHERE match = ? AND key = ?"
    row = connection.execute(sql, (match_id, key)).fetchone()
    if row is None:
        return None
    item: Item = msgspec.json.decode(str(row[0]), type=Item)
    return item


def _store(connection: sqlite3.Connection, match_id: int, key: str, item: Item | None) -> None:
    if item is None:
        connection.execute("DELETE FROM position WHERE match = ? AND key = ?", (match_id, key))
    else:
        row = (match_id, key, encode_column(item))
        connection.execute("REPLACE INTO position VALUES (?, ?, ?)", row)
