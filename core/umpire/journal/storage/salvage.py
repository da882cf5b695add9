"""Copying what can still be read out of a damaged journal."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct

from umpire.journal import migrations, snapshot
from umpire.journal.rows import ROW_TYPES, columns_of, decode_row
from umpire.journal.storage.troubles import FAILURES

Values = tuple[object, ...]


def salvage(damaged: sqlite3.Connection, empty: sqlite3.Connection) -> None:
    """Make `empty` a sound journal, with every row of `damaged` that is whole."""
    damaged.text_factory = lambda raw: raw.decode(errors="replace")
    migrations.migrate(empty, up_to=_version_of(damaged))
    for table in ROW_TYPES:
        _copy_table(damaged, empty, table)
    migrations.migrate(empty)
    _drop_damaged_records(empty)
    for table, row_type in ROW_TYPES.items():
        for rowid in _misfits(empty, table, row_type):
            empty.execute(f"DELETE FROM {table} WHERE rowid = ?", (rowid,))
    _restore_lost_matches(empty)
    for (match_id,) in empty.execute("SELECT id FROM matches").fetchall():
        snapshot.rebuild(empty, match_id)


def _version_of(damaged: sqlite3.Connection) -> int:
    """Return its format's version, or the newest if that number is itself damaged."""
    version = migrations.version_of(damaged)
    newest = len(migrations.MIGRATIONS)
    return version if 1 <= version <= newest else newest


def _copy_table(damaged: sqlite3.Connection, sound: sqlite3.Connection, table: str) -> None:
    for values in _readable_rows(damaged, table):
        marks = ", ".join("?" for _ in values)
        with suppress(sqlite3.Error):  # it has the wrong number of columns, or text for an id
            sound.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", values)


def _readable_rows(damaged: sqlite3.Connection, table: str) -> Iterator[Values]:
    """Read from each end up to the damage, and then the entries that only their index finds."""
    select = f"SELECT rowid, * FROM {table} NOT INDEXED"
    seen: set[int] = set()

    def unseen_rows(sql: str, *parameters: int) -> Iterator[Values]:
        with suppress(*FAILURES, MemoryError):
            for rowid, *values in damaged.execute(sql, parameters):
                if rowid not in seen:
                    seen.add(rowid)
                    yield tuple(values)

    yield from unseen_rows(f"{select} ORDER BY rowid")
    yield from unseen_rows(f"{select} ORDER BY rowid DESC")
    if table == "entries":
        for rowid in _indexed_entries(damaged) - seen:
            yield from unseen_rows(f"{select} WHERE rowid = ?", rowid)


def _indexed_entries(damaged: sqlite3.Connection) -> set[int]:
    ids = set()
    with suppress(*FAILURES):
        for (entry_id,) in damaged.execute("SELECT id FROM entries INDEXED BY entries_by_match"):
            ids.add(entry_id)
    return ids


def _drop_damaged_records(journal: sqlite3.Connection) -> None:
    """Keep an entry whose record is damaged, since its dice and its words are worth having."""
    for rowid in _misfits(journal, "entries", ROW_TYPES["entries"]):
        journal.execute("UPDATE entries SET record = NULL WHERE rowid = ?", (rowid,))
    for rowid in _misfits(journal, "entries", ROW_TYPES["entries"]):
        journal.execute("UPDATE entries SET edits = NULL WHERE rowid = ?", (rowid,))


def _misfits(journal: sqlite3.Connection, table: str, row_type: type[Struct]) -> list[int]:
    """List the rows of a table that do not fit their type."""
    misfits = []
    for rowid, *values in journal.execute(f"SELECT rowid, {columns_of(row_type)} FROM {table}"):
        try:
            decode_row(row_type, dict(zip(row_type.__struct_fields__, values, strict=True)))
        except msgspec.DecodeError:
            misfits.append(rowid)
    return misfits


def _restore_lost_matches(journal: sqlite3.Connection) -> None:
    """List again, as "recovered" and its id, each match whose own row is lost."""
    journal.execute(
        "INSERT OR IGNORE INTO matches"
        " SELECT match, 'recovered ' || match, 'recovered ' || match,"
        " json_extract(record, '$.game'), 0 FROM entries"
        " WHERE typeof(match) = 'integer' AND json_valid(record)"
        " AND match NOT IN (SELECT id FROM matches) GROUP BY match"
    )
