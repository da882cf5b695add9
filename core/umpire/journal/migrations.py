"""The journal's format. Its version is the number of migrations that have been applied.

Never edit a released migration: add one, and keep a file of the old version in tests/fixtures.
"""

import sqlite3
from contextlib import closing
from functools import cache

APPLICATION_ID = 0x556D7069  # "Umpi"

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE matches (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            folded TEXT NOT NULL UNIQUE,
            game TEXT NOT NULL,
            used INTEGER NOT NULL
        )""",
        # A row a key, so that two terminals that change different things keep both changes.
        """CREATE TABLE state (
            match INTEGER NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
            PRIMARY KEY (match, key)
        )""",
        """CREATE TABLE screens (
            match INTEGER NOT NULL, seat TEXT NOT NULL, position TEXT NOT NULL, value TEXT NOT NULL,
            PRIMARY KEY (match, seat)
        )""",
        # A note has only its place and `text`.
        """CREATE TABLE entries (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            match INTEGER NOT NULL,
            time TEXT NOT NULL,
            turn INTEGER NOT NULL,
            phase TEXT NOT NULL,
            side INTEGER,
            origin TEXT NOT NULL,
            withdrawn INTEGER NOT NULL DEFAULT 0,
            title TEXT NOT NULL DEFAULT '',
            dice TEXT NOT NULL DEFAULT '',
            short TEXT NOT NULL DEFAULT '',
            text TEXT NOT NULL,
            roll TEXT,
            total INTEGER,
            record TEXT
        )""",
        "CREATE INDEX entries_by_match ON entries (match, id)",
        # A roll that waits in one `position`, or a reminder that waits for a `turn`.
        # `closed_by` is the entry that made the roll, or 0 if it was skipped.
        """CREATE TABLE waiting (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            match INTEGER NOT NULL,
            entry INTEGER NOT NULL,
            position TEXT NOT NULL,
            turn INTEGER NOT NULL,
            side INTEGER NOT NULL,
            text TEXT NOT NULL,
            request TEXT NOT NULL,
            closed_by INTEGER
        )""",
        """CREATE INDEX still_waiting ON waiting (match, position, entry DESC, id)
            WHERE closed_by IS NULL""",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    # Format 2 calls a turn and phase a game time, since a position is where units stand.
    (
        "ALTER TABLE screens RENAME COLUMN position TO game_time",
        "ALTER TABLE waiting RENAME COLUMN position TO game_time",
        "UPDATE state SET key = 'time' WHERE key = 'position'",
    ),
    # Format 3 has the position. An entry's `edits` change it, and its `cover` stands in for it
    # wherever its secrets may not be seen.
    (
        """CREATE TABLE position (
            match INTEGER NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
            PRIMARY KEY (match, key)
        )""",
        "ALTER TABLE entries ADD COLUMN edits TEXT",
        "ALTER TABLE entries ADD COLUMN cover TEXT",
    ),
)


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def is_behind(connection: sqlite3.Connection) -> bool:
    return version_of(connection) < len(MIGRATIONS)


def migrate(connection: sqlite3.Connection, up_to: int | None = None) -> None:
    """Bring a journal, or an empty file, to the newest version or to the one given."""
    if up_to is None:
        up_to = len(MIGRATIONS)
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # The version is read under the lock, since another process may have been quicker.
        for migration in MIGRATIONS[version_of(connection) : up_to]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {up_to}")


def has_its_tables(connection: sqlite3.Connection, version: int) -> bool:
    """Say whether a journal has each table and index of its version, to the letter."""
    if version < 0:
        return False
    return _definitions_at(version) <= _definitions_in(connection)


@cache
def _definitions_at(version: int) -> frozenset[tuple[str, str, str]]:
    with closing(open_in_memory()) as pattern:
        migrate(pattern, up_to=version)
        return _definitions_in(pattern)


def _definitions_in(connection: sqlite3.Connection) -> frozenset[tuple[str, str, str]]:
    return frozenset(connection.execute("SELECT name, tbl_name, sql FROM sqlite_master"))


def open_in_memory() -> sqlite3.Connection:
    """Open an empty database in which, as in the journal, transactions are begun by hand."""
    return sqlite3.connect(":memory:", isolation_level=None)
