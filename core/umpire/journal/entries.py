"""One match's log: its rolls, its notes, and what the players have said of the board."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import asdict, replace

from umpire.errors import ConflictError
from umpire.journal import snapshot, waiting
from umpire.journal.rows import (
    Entry,
    FullEntry,
    PositionRow,
    TotalCount,
    Waiting,
    columns_of,
    encode_column,
)
from umpire.journal.state import replace_state
from umpire.journal.storage.database import Database
from umpire.model.position import Position, Viewer

AnyEntry = TypeVar("AnyEntry", bound=Entry)
_PAGE_LENGTH = 100
_ABOVE_EVERY_ID = 2**63 - 1


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


class Entries:
    """Whatever is read here has been cleared of all that is kept from the `viewer`."""

    def __init__(self, database: Database, match_id: int, viewer: Viewer) -> None:
        self.viewer = viewer
        self._database = database
        self._match_id = match_id

    def new_id(self) -> int:
        return self._database.new_id("entries")

    def add(
        self,
        entry: FullEntry,
        description: str,
        *,
        calls_for: Sequence[Waiting] = (),
        makes: int = 0,
        changes: Mapping[str, object] | None = None,
    ) -> None:
        """Store an entry with all that follows from it, or else nothing.

        `calls_for` is what it sets waiting, `makes` is the id of the waiting roll that it is, and
        `changes` has the settings of the match that it changes. `description` is for the player,
        should it never reach the disk.
        """
        queued = [
            replace(roll, id=self._database.new_id("waiting"), entry=entry.id) for roll in calls_for
        ]

        def insert(connection: sqlite3.Connection) -> None:
            if connection.execute("SELECT 1 FROM entries WHERE id = ?", (entry.id,)).fetchone():
                return  # a commit that was reported as failed went through
            replace_state(connection, self._match_id, changes or {})
            if makes:
                waiting.close(connection, makes, by_entry=entry.id)
            snapshot.make_edits(connection, self._match_id, entry.edits or [])
            self._insert(connection, entry)
            waiting.add(connection, self._match_id, queued)

        self._database.write(insert, key=entry.id, description=description)

    def withdraw(self, entry: Entry) -> None:
        """Mark an entry as withdrawn, and take back all that followed from it."""
        whole = self._find_with_its_secrets(entry.id)
        settings_before = whole.record.kept_before if whole and whole.record else {}

        def update(connection: sqlite3.Connection) -> None:
            waiting.take_back(connection, entry.id)
            snapshot.take_back(connection, self._match_id, entry.id)
            sql = "UPDATE entries SET withdrawn = 1 WHERE id = ? AND NOT withdrawn"
            if not connection.execute(sql, (entry.id,)).rowcount:
                raise ConflictError("That roll was withdrawn at another terminal.")
            replace_state(connection, self._match_id, settings_before)

        self._database.write(update, description=f"Undo of {entry.title} {entry.dice}.")

    def is_saved(self, entry_id: int) -> bool:
        """Say whether an entry is on the disk, and not only in memory."""
        return entry_id not in self._database.unsaved

    def find(self, entry_id: int) -> FullEntry | None:
        entry = self._find_with_its_secrets(entry_id)
        return self._as_seen(entry) if entry else None

    def position(self) -> Position:
        """Return what the edits of the standing entries come to, with every secret in it."""
        sql = "SELECT value FROM position WHERE match = ?"
        rows = self._database.read(PositionRow, sql, self._match_id)
        return Position(row.value for row in rows)

    def newest_first(self) -> Iterator[Entry]:
        return self._in_pages(Entry, "id < ? ORDER BY id DESC", start=_ABOVE_EVERY_ID)

    def oldest_first(self) -> Iterator[FullEntry]:
        return self._in_pages(FullEntry, "id > ? ORDER BY id", start=-1)

    def with_their_secrets(self) -> Iterator[FullEntry]:
        """Give every entry whole, oldest first. The caller must show nothing that is concealed."""
        return Entries(self._database, self._match_id, Viewer(sees_all=True)).oldest_first()

    def latest(self, count: int) -> list[FullEntry]:
        """Return the last entries, newest first."""
        sql = (
            f"SELECT {columns_of(FullEntry)} FROM entries WHERE match = ? ORDER BY id DESC LIMIT ?"
        )
        return self._all_as_seen(self._database.read(FullEntry, sql, self._match_id, count))

    def totals(self) -> list[TotalCount]:
        """Count how often each side has thrown each total, leaving out withdrawn rolls."""
        sql = (
            "SELECT roll, side, total, count(*) AS times FROM entries"
            " WHERE match = ? AND NOT withdrawn"
            " AND roll IS NOT NULL AND side IS NOT NULL AND total IS NOT NULL"
            " GROUP BY roll, side, total"
        )
        return self._database.read(TotalCount, sql, self._match_id)

    def has_secrets_told_by(self, seat: str) -> bool:
        """Say whether any entry, even a withdrawn one, has something that this seat concealed."""
        sql = f"SELECT {columns_of(Entry)} FROM entries WHERE match = ? AND cover IS NOT NULL"
        covers = [entry.cover for entry in self._database.read(Entry, sql, self._match_id)]
        return any(secret.seat == seat for cover in covers if cover for secret in cover.secrets)

    def _find_with_its_secrets(self, entry_id: int) -> FullEntry | None:
        sql = f"SELECT {columns_of(FullEntry)} FROM entries WHERE id = ?"
        rows = self._database.read(FullEntry, sql, entry_id)
        return rows[0] if rows else None

    def _as_seen(self, entry: AnyEntry) -> AnyEntry | None:
        if entry.cover is None or self.viewer.sees(*entry.cover.secrets):
            return entry
        if not entry.cover.text:
            return None
        covered = replace(entry, text=entry.cover.text)
        if isinstance(covered, FullEntry):
            covered.record = None
            covered.edits = None
        return covered

    def _all_as_seen(self, entries: Sequence[AnyEntry]) -> list[AnyEntry]:
        return [seen for entry in entries if (seen := self._as_seen(entry))]

    def _insert(self, connection: sqlite3.Connection, entry: FullEntry) -> None:
        row = asdict(entry)
        row["match"] = self._match_id
        for column in ("record", "edits", "cover"):
            row[column] = encode_column(row[column]) if row[column] else None
        columns = ", ".join(row)
        values = ", ".join(f":{column}" for column in row)
        connection.execute(f"INSERT INTO entries ({columns}) VALUES ({values})", row)

    def _in_pages(self, row_type: type[AnyEntry], beyond: str, start: int) -> Iterator[AnyEntry]:
        """Read a few entries at a time, so that a long match costs no more than a short one."""
        sql = (
            f"SELECT {columns_of(row_type)} FROM entries"
            f" WHERE match = ? AND {beyond} LIMIT {_PAGE_LENGTH}"
        )
        page_starts = set()
        while start not in page_starts:  # only a damaged index leads back to the same page
            page_starts.add(start)
            page = self._database.read(row_type, sql, self._match_id, start)
            if not page:
                return
            yield from self._all_as_seen(page)
            start = page[-1].id
