"""The list of matches."""

import sqlite3
from collections.abc import Mapping
from itertools import count
from unicodedata import normalize

from umpire.errors import ConflictError, InputError
from umpire.journal.rows import SavedMatch, encode_column
from umpire.journal.storage.database import Database
from umpire.text.names import advice
from umpire.text.wording import printable, quoted

LONGEST_NAME = 80
_LONGEST_BEFORE_A_NUMBER = LONGEST_NAME - 10
_NEXT_USE = "(SELECT coalesce(max(used), 0) + 1 FROM matches)"
# Deleting a match leaves its id behind, to tell it from one that a restored journal never had.
_WAS_DELETED = "SELECT count(*) FROM settings WHERE key = 'deleted ' || ?"


def clean_name(name: str, what: str) -> str:
    """Tidy the name of a match or a side, or raise `InputError` if it will not do."""
    name = " ".join(printable(name).split())
    can_be_seen = any(character.isprintable() for character in name)
    if len(name) > LONGEST_NAME or not can_be_seen:
        raise InputError(f"Give the {what} a name of 1 to {LONGEST_NAME} characters.")
    return name


def folded(name: str) -> str:
    """Return one spelling for names that look alike, whichever keyboard typed their accents."""
    return normalize("NFC", name.casefold())


def require_match(connection: sqlite3.Connection, match_id: int) -> None:
    """Raise `ConflictError`, which ends the transaction, if a match is no longer there."""
    if not _is_listed(connection, match_id):
        (was_deleted,) = connection.execute(_WAS_DELETED, (match_id,)).fetchone()
        raise ConflictError(f"The match {_how_it_went(bool(was_deleted))}")


class Matches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[SavedMatch]:
        """List the matches, the one used last first."""
        sql = "SELECT id, name, game FROM matches ORDER BY used DESC"
        return self._database.read(SavedMatch, sql)

    def with_id(self, match_id: int) -> SavedMatch | None:
        sql = "SELECT id, name, game FROM matches WHERE id = ?"
        rows = self._database.read(SavedMatch, sql, match_id)
        return rows[0] if rows else None

    def find(self, name: str) -> SavedMatch | None:
        name = clean_name(name, "match")
        alike = [match for match in self.all() if folded(match.name) == folded(name)]
        for match in alike:  # an older journal may hold an accent in both of its spellings
            if match.name.casefold() == name.casefold():
                return match
        return alike[0] if alike else None

    def named(self, name: str) -> SavedMatch:
        """Return the match of this name, or raise `InputError` with the names that there are."""
        match = self.find(name)
        if match is None:
            names = [match.name for match in self.all()]
            raise InputError(f"There is no match {quoted(name)}.{advice(name, names)}")
        return match

    def free_name(self, wanted: str) -> str:
        """Return this name, with a number after it if it is taken."""
        taken = {folded(match.name) for match in self.all()}
        names = (_numbered(wanted[:_LONGEST_BEFORE_A_NUMBER], number) for number in count(1))
        return next(name for name in names if folded(name) not in taken)

    def start(self, name: str, game: str, settings: Mapping[str, object]) -> None:
        """Add a match. If another terminal has just started one of this name, both share that."""
        match = SavedMatch(self._database.new_id("matches"), clean_name(name, "match"), game)
        is_in_play = False

        def insert(connection: sqlite3.Connection) -> None:
            nonlocal is_in_play
            if is_in_play:  # it was started in memory, and has rolls of its own by now
                _insert_under_a_free_name(connection, match, settings)
            else:
                is_in_play = _insert(connection, match, match.name, settings)

        self._database.write(insert)

    def put_back(self, match: SavedMatch, settings: Mapping[str, object]) -> None:
        """List a match in play again, when the journal in memory has been unable to read it."""
        self._database.write(
            lambda connection: _insert_under_a_free_name(connection, match, settings)
        )

    def how_it_went(self, match_id: int) -> str:
        """Say what became of a match that is no longer listed, as the end of a sentence."""
        return _how_it_went(bool(self._database.read_figure(_WAS_DELETED, match_id)))

    def mark_used(self, match_id: int) -> None:
        sql = f"UPDATE matches SET used = {_NEXT_USE} WHERE id = ?"
        self._database.execute(sql, match_id, key=("used", match_id), durable=False)

    def rename(self, match_id: int, name: str) -> None:
        name = clean_name(name, "match")
        is_taken = f"There is already a match {quoted(name)}. Use another name."
        other = self.find(name)
        if other and other.id != match_id:
            raise InputError(is_taken)

        def update(connection: sqlite3.Connection) -> None:
            require_match(connection, match_id)
            sql = "UPDATE OR IGNORE matches SET name = ?, folded = ? WHERE id = ?"
            if not connection.execute(sql, (name, folded(name), match_id)).rowcount:
                raise ConflictError(is_taken)

        self._database.write(update)

    def delete(self, match_id: int) -> None:
        def remove(connection: sqlite3.Connection) -> None:
            connection.execute("DELETE FROM matches WHERE id = ?", (match_id,))
            for table in ("state", "screens", "entries", "waiting", "position"):
                connection.execute(f"DELETE FROM {table} WHERE match = ?", (match_id,))
            # These are the shelves of its sides and its guests. See `preferences.py`.
            connection.execute("DELETE FROM settings WHERE key GLOB ?", (f"*@{match_id}:*",))
            connection.execute(
                "REPLACE INTO settings VALUES ('deleted ' || ?, 'true')", (match_id,)
            )

        self._database.write(remove)


def _is_listed(connection: sqlite3.Connection, match_id: int) -> bool:
    return bool(connection.execute("SELECT 1 FROM matches WHERE id = ?", (match_id,)).fetchone())


def _how_it_went(was_deleted: bool) -> str:
    if was_deleted:
        return "was deleted from another terminal."
    return "is not in the journal, which has been restored from a backup or replaced."


def _numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name[:_LONGEST_BEFORE_A_NUMBER]} {number}"


def _insert(
    connection: sqlite3.Connection, match: SavedMatch, name: str, settings: Mapping[str, object]
) -> bool:
    """Add a match under a name. Returns False if the name is taken."""
    sql = f"INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?, {_NEXT_USE})"
    if not connection.execute(sql, (match.id, name, folded(name), match.game)).rowcount:
        return False
    rows = [(match.id, key, encode_column(value)) for key, value in settings.items()]
    connection.executemany("INSERT OR IGNORE INTO state VALUES (?, ?, ?)", rows)
    return True


def _insert_under_a_free_name(
    connection: sqlite3.Connection, match: SavedMatch, settings: Mapping[str, object]
) -> None:
    for number in count(1):
        if _is_listed(connection, match.id):
            return
        _insert(connection, match, _numbered(match.name, number), settings)
