"""The journal's connection, which lets play go on when the file cannot be written.

Each change is a function that makes one transaction. If the file cannot take it, the journal is
copied into memory, and the change is made there and remembered. `retry` makes the remembered
changes on the file once the trouble has passed. Ids come from the clock and a random number, so
that they mean the same in both.
"""

import random
import sqlite3
import time
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from umpire.errors import ConflictError, StorageError
from umpire.journal import migrations
from umpire.journal.rows import DataVersion, Figure, Row, decode_row
from umpire.journal.storage.files import JournalFile, copy_whole
from umpire.journal.storage.salvage import salvage
from umpire.journal.storage.troubles import FAILURES, Cause, Moved, Trouble, cause_of, trouble_of
from umpire.locations import make_data_folder

Transaction = Callable[[sqlite3.Connection], object]
"""It may run twice: on the copy in memory, and later on the file."""

# Seconds to wait for another writer.
_FOR_A_SCRIPT = 10.0
_AT_START_AND_END = 2.0
_FOR_A_KEY = 0.2
_IN_PASSING = 0.02

_IDS_A_MICROSECOND = 1024
_HIGHEST_BASE_ID = 2**63 - 2**20
"""A damaged id must not take the next one past what SQLite can store."""


class Unsaved(Struct, frozen=True):
    """A change that has been made only in memory."""

    transaction: Transaction
    description: str
    """What a player would lose with it, if it is a roll or a note."""


class Database:
    """With `carry_on`, a failure sets `trouble` and the work is kept. Without it, one raises."""

    def __init__(self, *, carry_on: bool = False, folder: Path | None = None) -> None:
        self.file = JournalFile(folder)
        self.trouble: Trouble | None = None
        self.unsaved: dict[Hashable, Unsaved] = {}
        self.refused: list[str] = []
        """The unsaved rolls that another terminal had overtaken by the time of the retry."""
        self._carry_on = carry_on
        self._disk: sqlite3.Connection | None = None
        self._copy: sqlite3.Connection | None = None
        self._version_seen: object = None
        self._last_id = 0
        try:
            self._disk = self.file.open(_AT_START_AND_END if carry_on else _FOR_A_SCRIPT)
        except FAILURES as error:
            self._fail(error)
        self.changed_elsewhere()

    @property
    def problem(self) -> str:
        return self.trouble.message if self.trouble else ""

    @property
    def unsaved_rolls(self) -> list[str]:
        """Describe each roll or note that is only in memory."""
        return [change.description for change in self.unsaved.values() if change.description]

    def read(self, row_type: type[Row], sql: str, *parameters: object) -> list[Row]:
        """Run a query whose columns are the fields of `row_type`."""
        # The file may fail, and then its copy, which has the same damage. What was salvaged cannot.
        for _ in range(2):
            try:
                return self._query(row_type, sql, parameters)
            except FAILURES as error:
                self._fail(error)
        return self._query(row_type, sql, parameters)

    def read_figure(self, query: str, *parameters: object) -> int:
        """Run a query that gives one number. No row, or NULL, counts as 0."""
        (row,) = self.read(Figure, f"SELECT ({query}) AS figure", *parameters)
        return row.figure or 0

    def new_id(self, table: str) -> int:
        """Pick an id above every one so far, and unlike any that another terminal picks."""
        by_the_clock = time.time_ns() // 1000 * _IDS_A_MICROSECOND
        highest = self.read_figure(f"SELECT max(id) FROM {table}")
        base = min(max(by_the_clock, highest, self._last_id), _HIGHEST_BASE_ID)
        self._last_id = base + 1 + random.SystemRandom().randrange(_IDS_A_MICROSECOND)
        return self._last_id

    def write(
        self,
        transaction: Transaction,
        *,
        key: Hashable = None,
        description: str = "",
        durable: bool = True,
    ) -> bool:
        """Make a change on the disk, or else in memory, in place of any there with the same `key`.

        A change that need not be `durable` does not wait for the drive, or for a lock. If it meets
        a lock it is dropped, and this returns False.
        """
        if self.trouble is None:
            try:
                self._commit(transaction, self._patience(durable), durable=durable)
                return True
            except FAILURES as error:
                if not durable and cause_of(error) is Cause.LOCKED:
                    return False
                self._fail(error)
        self._write_in_memory(Unsaved(transaction, description), key)
        return True

    def execute(
        self, sql: str, *parameters: object, key: Hashable = None, durable: bool = True
    ) -> bool:
        """Make a change that is one statement. See `write`."""
        return self.write(
            lambda connection: connection.execute(sql, parameters), key=key, durable=durable
        )

    def retry(self, patience: float = 0) -> None:
        """Look at the file again if there is reason to, and save there what is unsaved."""
        may_have_passed = self.trouble is not None and self.trouble.may_pass
        is_doubted = self.trouble is None and self.file.is_suspect
        if not (may_have_passed or is_doubted or self.file.was_replaced()):
            return
        if is_doubted:
            self._close_disk()  # it is checked as it is opened again
        try:
            self._reconnect(patience)
            self._save_the_unsaved(patience)
        except FAILURES as error:
            trouble = trouble_of(error, self.file.path)
            if self._copy and trouble.may_pass:
                self.trouble = trouble
            else:
                self._fail(error)
            return
        self._close_copy()
        self.trouble = None

    def save_copy_as_journal(self) -> Path:
        """Put the copy in memory in the file's place. Returns where any old file is kept."""
        if self._copy is None:
            raise ConflictError("The journal is saving again, so there is nothing to set aside.")
        try:
            make_data_folder()
            with self.file.turn_to_write(_FOR_A_KEY):
                if self.file.was_replaced() and not self.file.has_gone():
                    raise ConflictError("Another terminal has set it aside already.")
                aside = self.file.replace_with(self._copy)
        except FAILURES as error:
            raise StorageError(trouble_of(error, self.file.path).message) from None
        self.unsaved.clear()
        self.retry(_FOR_A_KEY)
        return aside

    def changed_elsewhere(self) -> bool:
        """Say whether another process has written since the last call."""
        # Every key asks this, and a bare PRAGMA is quicker than a SELECT for `read_figure`.
        (row,) = self.read(DataVersion, "PRAGMA data_version")
        before = self._version_seen
        self._version_seen = (self._connection, row.data_version)
        return before != self._version_seen

    def close(self) -> None:
        if self.unsaved:
            self.retry(_AT_START_AND_END)
        is_sound = self._disk is not None and self.trouble is None
        self._close_disk()
        self._close_copy()
        if is_sound:
            self.file.mark_sound()

    @property
    def _connection(self) -> sqlite3.Connection:
        connection = self._copy or self._disk
        assert connection is not None, "the journal is closed"
        return connection

    def _query(self, row_type: type[Row], sql: str, parameters: tuple[object, ...]) -> list[Row]:
        cursor = self._connection.execute(sql, parameters)
        names = [column[0] for column in cursor.description]
        rows = cursor.fetchall()
        return [decode_row(row_type, dict(zip(names, row, strict=True))) for row in rows]

    def _patience(self, durable: bool) -> float:
        if not self._carry_on:
            return _FOR_A_SCRIPT
        return _FOR_A_KEY if durable else _IN_PASSING

    def _reconnect(self, patience: float) -> sqlite3.Connection:
        """Return the connection to whichever file is now at the journal's path."""
        if self.file.has_gone():
            raise Moved
        if self.file.was_replaced():
            self._close_disk()
        if self._disk is None:
            self._disk = self.file.open(patience)
        return self._disk

    def _commit(self, transaction: Transaction, patience: float, *, durable: bool) -> None:
        deadline = time.monotonic() + patience
        disk = self._reconnect(patience)
        with self.file.turn_to_write(patience):
            _set_patience(disk, deadline - time.monotonic())
            disk.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            try:
                _run(transaction, disk)
            finally:
                _set_patience(disk, _FOR_A_KEY)

    def _write_in_memory(self, change: Unsaved, key: Hashable) -> None:
        try:
            _run(change.transaction, self._connection)
        except FAILURES as error:  # the copy has the file's damage
            self._fail(error)
            _run(change.transaction, self._connection)
        if key is None:
            key = object()
        self.unsaved.pop(key, None)  # so that it goes to the end of the queue
        self.unsaved[key] = change

    def _save_the_unsaved(self, patience: float) -> None:
        for key, change in list(self.unsaved.items()):
            try:
                self._commit(change.transaction, patience, durable=True)
            except ConflictError as conflict:
                if change.description:
                    self.refused.append(f"{change.description} {conflict}")
            del self.unsaved[key]

    def _fail(self, error: Exception) -> None:
        """Go on in a new copy in memory, or raise `StorageError` if this is not to `carry_on`."""
        trouble = trouble_of(error, self.file.path)
        self.trouble = trouble
        if trouble.cause is Cause.DAMAGED:
            self.file.mark_suspect()
        if not self._carry_on:
            self._close_disk()
            raise StorageError(trouble.message) from None
        if not trouble.may_pass:
            self._close_disk()
        copy = self._best_copy(trouble)
        self._close_copy()
        self._copy = copy
        for change in self.unsaved.values():
            with suppress(ConflictError):
                _run(change.transaction, copy)

    def _best_copy(self, trouble: Trouble) -> sqlite3.Connection:
        """Copy into memory as much of the journal as can be read, which may be none of it."""
        copy = migrations.open_in_memory()
        try:
            if trouble.cause is Cause.MOVED and self._disk:
                copy_whole(self._disk, copy)  # an open file can be read wherever it now is
            elif trouble.may_pass:
                with closing(self.file.open_to_read(_IN_PASSING)) as saved:
                    copy_whole(saved, copy)
            elif trouble.cause is Cause.DAMAGED:
                with closing(self.file.open_to_read(_FOR_A_KEY, is_damaged=True)) as saved:
                    salvage(saved, copy)
            migrations.migrate(copy)
        except FAILURES:
            copy.close()
            copy = migrations.open_in_memory()
            migrations.migrate(copy)
        return copy

    def _close_disk(self) -> None:
        if self._disk:
            with suppress(sqlite3.Error):
                self._disk.close()
        self._disk = None

    def _close_copy(self) -> None:
        if self._copy:
            self._copy.close()
        self._copy = None


def _set_patience(connection: sqlite3.Connection, seconds: float) -> None:
    milliseconds = max(int(seconds * 1000), 0)
    connection.execute(f"PRAGMA busy_timeout = {milliseconds}")


def _run(transaction: Transaction, connection: sqlite3.Connection) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        transaction(connection)
