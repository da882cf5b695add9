"""One match's rolls and notes, and what waits because of them."""

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from umpire.journal.database import Database

NOTE = "note"
SKIPPED = 0


class Entry(NamedTuple):
    id: int
    time: str
    turn: int
    phase: str
    side: int | None
    origin: str
    """`typed`, `rolled`, `reused` from an earlier roll, `none` for no dice, or `NOTE`."""
    withdrawn: bool
    title: str
    dice: str
    short: str
    text: str


class Waiting(NamedTuple):
    """A roll that is due in one `position` of play, or with none a reminder for `turn`."""

    position: str
    turn: int
    side: int
    text: str
    request: dict[str, Any]
    id: int = 0


_COLUMNS = ", ".join(Entry._fields)


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


class Entries:
    def __init__(self, database: Database, match: int) -> None:
        self._database = database
        self._match = match

    def add(
        self, columns: dict[str, object], waiting: Sequence[Waiting] = (), closes: int = 0
    ) -> int:
        """Store an entry, what it sets waiting, and the waiting roll that it makes, all or none."""
        row = {"match": self._match, "time": now(), **columns}

        def insert(connection: sqlite3.Connection) -> int:
            marks = ", ".join("?" * len(row))
            sql = f"INSERT INTO entries ({', '.join(row)}) VALUES ({marks})"
            entry = connection.execute(sql, tuple(row.values())).lastrowid or 0
            connection.executemany(
                "INSERT INTO waiting VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL)",
                [(self._match, entry, *item[:4], json.dumps(item.request)) for item in waiting],
            )
            sql = "UPDATE waiting SET closed_by = ? WHERE id = ? AND closed_by IS NULL"
            connection.execute(sql, (entry, closes))
            return entry

        return self._database.write(insert)

    def newest_first(self) -> Iterator[Entry]:
        sql = f"SELECT {_COLUMNS} FROM entries WHERE match = ? AND id < ? ORDER BY id DESC"
        return map(Entry._make, self._database.scan(sql, self._match))

    def with_records(self) -> Iterator[tuple[Entry, dict[str, Any]]]:
        """Oldest first, each with its request and its answer as given."""
        sql = f"SELECT {_COLUMNS}, record FROM entries WHERE match = ? ORDER BY id"
        for *columns, record in self._database.read(sql, self._match):
            yield Entry._make(columns), self._database.decode(record or "{}")

    def record_of(self, entry: int) -> dict[str, Any]:
        rows = self._database.read("SELECT record FROM entries WHERE id = ?", entry)
        return dict(self._database.decode(rows[0][0] or "{}")) if rows else {}

    def withdraw(self, entry: int) -> None:
        """What the roll called for goes, and the roll that it made waits again."""

        def update(connection: sqlite3.Connection) -> None:
            connection.execute("UPDATE entries SET withdrawn = 1 WHERE id = ?", (entry,))
            connection.execute("DELETE FROM waiting WHERE entry = ?", (entry,))
            connection.execute("UPDATE waiting SET closed_by = NULL WHERE closed_by = ?", (entry,))

        self._database.write(update)

    def waiting(self, position: str, most: int) -> list[Waiting]:
        """What the latest roll called for comes first, so a chain is followed to its end."""
        rows = self._database.read(
            "SELECT position, turn, side, text, request, id FROM waiting"
            " WHERE match = ? AND position = ? AND closed_by IS NULL"
            " ORDER BY entry DESC, id LIMIT ?",
            *(self._match, position, most),
        )
        return [Waiting._make((*r[:4], self._database.decode(r[4]), r[5])) for r in rows]

    def skip(self, waiting: int) -> None:
        sql = "UPDATE waiting SET closed_by = ? WHERE id = ? AND closed_by IS NULL"
        self._database.execute(sql, SKIPPED, waiting)

    def totals(self) -> list[tuple[str, int, int, int]]:
        """Each kind of roll, side and total that stands, with how often it came up."""
        return self._database.read(
            "SELECT roll, side, total, count(*) FROM entries"
            " WHERE match = ? AND roll IS NOT NULL AND NOT withdrawn GROUP BY 1, 2, 3",
            self._match,
        )
