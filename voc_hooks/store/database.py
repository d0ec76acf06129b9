"""A SQLite file: its transactions, and rows as objects."""

from __future__ import annotations

import os
import time

from voc_hooks.errors import VocError
from voc_hooks.store import disk

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any, Self, TypeVar

    Kind = TypeVar("Kind", bound="Row")
else:
    # The package adds only date adapters, which cost a third of a Python start.
    import _sqlite3 as sqlite3

# For a lock. It is less than the hooks' timeout, so that a stuck lock is logged. Commands raise it.
wait_seconds = 8

_PEEK_AFTER_SECONDS = 0.5  # Far longer than a commit takes.
_CHECKED_PAGES = 2_000  # 8 MB. In a larger file, damage shows only when a query meets it.

_copies: dict[str, sqlite3.Connection] = {}  # During a dry run: the copies in memory, by path.


# Without an adapter, sqlite3 searches for one at each NULL, which takes ten times a number's time.
sqlite3.register_adapter(type(None), lambda null: null)


class Row:
    """A row of `TABLE`. A subclass declares the columns. Those with a value may be left out."""

    TABLE: str

    def __init__(self, **columns: object) -> None:
        self.__dict__.update(columns)


class Database:
    """`with database:` is a transaction that holds the write lock from its start. It may nest.

    Each of our databases can be made again, so a damaged one is put aside for an empty one.
    """

    SCHEMA: str  # The name of its file in store/schemas.
    VERSION: int  # The `user_version` of a file with that schema.

    def __init__(self, path: str, *, create: bool = True, may_peek: bool = False) -> None:
        """Open the file, and bring its tables up to date.

        Without `create`, a file that has just been moved away leaves no empty one in its place.
        With `may_peek`, a read that a lock keeps waiting takes the file as it is on the disk.
        """
        self.path = path
        self.may_peek = may_peek
        self._lockless: sqlite3.Connection | None = None
        self._depth = 0
        try:
            self._open(create=create)
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            self._open()  # The damaged file has been put aside.

    def __enter__(self) -> Self:
        if not self._depth:
            self._run("BEGIN IMMEDIATE")
            self._changes = self._connection.total_changes
        self._depth += 1
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._depth -= 1
        if self._depth:
            return
        try:
            if not error:
                self._require_in_place()
                self._run("COMMIT")
        finally:
            self._connection.rollback()
        if error or disk.rehearsal is None:
            return
        if self._connection.total_changes != self._changes:
            disk.rehearsal.append(self.path)

    def is_free(self) -> bool:
        """Whether no one is writing to it just now."""
        try:
            self._execute("BEGIN IMMEDIATE", ())
        except sqlite3.OperationalError:
            return False
        self._connection.rollback()
        return True

    def snapshot(self) -> Snapshot:
        """`with database.snapshot():` reads one state of it, and needs no right to write."""
        return Snapshot(self)

    def check(self) -> None:
        """Look for damage now, where that is quick, and not in the middle of an operation."""
        try:
            if self._value("PRAGMA page_count") > _CHECKED_PAGES or disk.rehearsal is not None:
                return
            if self._value("PRAGMA quick_check(1)") == "ok":
                return
            self.discard()
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
        self._open()

    def discard(self) -> None:
        """Put the file aside, unless another process has done so."""
        self._connection.rollback()
        if disk.rehearsal is not None:
            return
        if os.name == "nt":  # It moves no file that is open.
            self._connection.close()
        if _identity(self.path) == self._identity:
            move(self.path, f"{self.path}.damaged")

    def close(self) -> None:
        if disk.rehearsal is None:
            self._connection.close()
        if self._lockless:
            self._lockless.close()

    def define(self, name: str, function: Callable[..., Any]) -> None:
        """Let this connection's SQL call a Python function."""
        self._connection.create_function(name, -1, function, deterministic=True)

    def put(self, row: Row) -> None:
        """Insert a row, or replace the one with its key."""
        columns = vars(row)
        names = ", ".join(columns)
        marks = ", ".join("?" * len(columns))
        self._run(f"REPLACE INTO {row.TABLE} ({names}) VALUES ({marks})", *columns.values())

    def _open(self, *, create: bool = True) -> None:
        known = _identity(self.path)
        if known is None and not create:
            raise VocError("workflow.replaced_meanwhile", path=self.path)
        if disk.rehearsal is None:
            self._connection = _connect(self.path, create=create)
        else:
            self._connection = _copy(self.path)
        self._identity = known or _identity(self.path)
        if self._version() != self.VERSION:
            self._migrate()

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        try:
            if self.may_peek and not self._connection.in_transaction and _only_reads(sql):
                return self._read_or_peek(sql, values)
            return _queued(self._execute, sql, values)
        except sqlite3.Error as error:
            self._note_failure(error)
            raise

    def _read_or_peek(self, sql: str, values: Sequence[object]) -> sqlite3.Cursor:
        """Read in the ordinary way, or past a lock that is held for too long."""
        patience = 0 if self._lockless else _PEEK_AFTER_SECONDS
        try:
            return _queued(self._execute, sql, values, seconds=patience)
        except sqlite3.OperationalError as error:
            if result_code(error) != sqlite3.SQLITE_BUSY:
                raise
        if self._lockless is None:
            self._lockless = sqlite3.connect(f"{_address(self.path)}?immutable=1", uri=True)
        try:
            return self._lockless.execute(sql, values)
        except sqlite3.Error:  # The writer has it half written, so there is no way but to wait.
            return _queued(self._execute, sql, values)

    def _execute(self, sql: str, values: Sequence[object]) -> sqlite3.Cursor:
        if self._connection.in_transaction:
            return self._connection.execute(sql, values)
        self._require_in_place()
        try:
            return self._connection.execute(sql, values)
        finally:
            self._require_in_place()  # It may have been moved just before the lock was ours.

    def _require_in_place(self) -> None:
        """Refuse a file that has been moved, which would take the journal of its successor."""
        if disk.rehearsal is not None:
            return
        if self._identity is None or _identity(self.path) != self._identity:
            self._connection.rollback()
            raise VocError("workflow.replaced_meanwhile", path=self.path)

    def _note_failure(self, error: sqlite3.Error) -> None:
        """Let the error name this file, and put the file aside if it is damaged."""
        vars(error)["filename"] = self.path
        if is_damage(error) and not self._lockless:  # A half-written file only looks damaged.
            self.discard()

    def _run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self:
            try:
                self._connection.executemany(sql, rows)
            except sqlite3.Error as error:
                self._note_failure(error)
                raise

    def _rows(self, sql: str, *values: object) -> Iterator[Any]:
        return self._fetch(self._run(sql, *values))

    def _fetch(self, cursor: sqlite3.Cursor) -> Iterator[Any]:
        try:
            yield from iter(cursor.fetchone, None)
        except sqlite3.Error as error:
            cursor.close()
            self._note_failure(error)
            raise

    def _value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None where there is no row."""
        for row in self._rows(sql, *values):
            return row[0]
        return None

    def _values(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self._rows(sql, *values)]

    def _all(self, kind: type[Kind], condition: str, *values: object) -> list[Kind]:
        cursor = self._run(f"SELECT * FROM {kind.TABLE} WHERE {condition}", *values)
        names = [column[0] for column in cursor.description]
        return [kind(**dict(zip(names, row, strict=True))) for row in self._fetch(cursor)]

    def _first(self, kind: type[Kind], condition: str, *values: object) -> Kind | None:
        rows = self._all(kind, f"{condition} LIMIT 1", *values)
        return rows[0] if rows else None

    def _version(self) -> int:
        return int(self._value("PRAGMA user_version"))

    def _migrate(self) -> None:
        """Give an empty file its tables, or bring those of an older file up to date."""
        self._require_known_version()
        with self:
            self._require_known_version()
            version = self._version()  # Another process may have got here first.
            try:
                if version == 0:
                    from voc_hooks.store import schemas

                    schemas.create(self._connection, self.SCHEMA)
                elif version < self.VERSION:
                    from voc_hooks.store import migrations

                    migrations.upgrade_database(self._connection, self.SCHEMA, version)
            except sqlite3.Error as error:
                self._note_failure(error)
                raise
            self._run(f"PRAGMA user_version = {self.VERSION}")

    def _require_known_version(self) -> None:
        if self._version() > self.VERSION:
            raise VocError("workflow.newer_format", path=self.path)


class Snapshot:
    def __init__(self, database: Database) -> None:
        self._database = database

    def __enter__(self) -> None:
        if not self._database._depth:
            self._database._run("BEGIN")
        self._database._depth += 1

    def __exit__(self, *_: object) -> None:
        self._database._depth -= 1
        if not self._database._depth:
            self._database._connection.rollback()


class Part:
    """Queries on one part of a database. They share its connection, and so its transactions."""

    def __init__(self, database: Database) -> None:
        self.put = database.put
        self._run = database._run
        self._run_many = database._run_many
        self._rows = database._rows
        self._value = database._value
        self._values = database._values
        self._all = database._all
        self._first = database._first


class Rehearsal:
    """A dry run: within the block, databases are copies in memory and no file is written.

    It gives the list of the paths that would have been written.
    """

    def __enter__(self) -> list[str]:
        disk.rehearsal = []
        return disk.rehearsal

    def __exit__(self, *_: object) -> None:
        disk.rehearsal = None
        while _copies:
            _path, copy = _copies.popitem()
            copy.close()


def is_damage(error: BaseException) -> bool:
    """Whether the file itself is broken, as opposed to locked, read-only or on a full disk."""
    if isinstance(error, sqlite3.OperationalError) and str(error).startswith("Could not decode"):
        return True
    return result_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def result_code(error: BaseException) -> int:
    """SQLite's primary code of an error, or 0 for an error that is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def move(source: str, target: str) -> None:
    """Move a database between two transactions.

    Locking it also undoes what a killed writer left half done.
    """
    identity = _identity(source)
    connection = _connect(source)
    try:
        try:
            _queued(connection.execute, "BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
        if os.name == "nt":  # It moves no file that is open, which also keeps out every writer.
            connection.close()
        if _identity(source) == identity:
            disk.remove(f"{target}-journal")
            disk.replace(source, target)
    finally:
        connection.close()


def _queued(
    action: Callable[..., sqlite3.Cursor],
    *arguments: object,
    seconds: float | None = None,
) -> sqlite3.Cursor:
    """Try `action` until the database is free, or `seconds` have passed.

    SQLite's own wait cannot be interrupted, and lets newcomers overtake who has waited longest.
    """
    if seconds is None:
        seconds = wait_seconds
    started = time.monotonic()
    while True:
        try:
            return action(*arguments)
        except sqlite3.OperationalError as error:
            waited = time.monotonic() - started
            if result_code(error) != sqlite3.SQLITE_BUSY or waited >= seconds:
                raise
        time.sleep(0.001 if waited < 0.02 else 0.01)


def _only_reads(sql: str) -> bool:
    """It is asked only outside a transaction, where no pragma of ours changes the file."""
    return sql.lstrip().startswith(("SELECT", "PRAGMA"))


def _identity(path: str) -> int | None:
    """What tells this file from another that takes its name. None where there is no file."""
    try:
        return os.stat(path).st_ino
    except (FileNotFoundError, NotADirectoryError):
        return None


def _address(path: str) -> str:
    """The path as a URI. `urllib` is too slow to import in a hook."""
    plain = os.path.abspath(path).replace(os.sep, "/")
    escaped = plain.replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    return f"file:///{escaped.removeprefix('/')}"


def _connect(path: str, *, create: bool = False) -> sqlite3.Connection:
    if create:
        disk.create_private(path)  # SQLite gives its journal the same permissions.
    address = f"{_address(path)}?mode={'rwc' if create else 'rw'}"
    known = _identity(path)
    try:
        return sqlite3.connect(address, timeout=0, isolation_level=None, uri=True)
    except sqlite3.Error as error:
        if not create and (known is None or _identity(path) != known):
            raise VocError("workflow.replaced_meanwhile", path=path) from error
        vars(error)["filename"] = path
        raise


def _copy(path: str) -> sqlite3.Connection:
    """A dry run's copy of a database. That of a missing or damaged file is empty."""
    if path in _copies:
        return _copies[path]
    copy = sqlite3.connect(":memory:", isolation_level=None)
    _copies[path] = copy
    if not os.path.exists(path):
        return copy
    original = _connect(path)
    try:
        original.backup(copy)
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
    finally:
        original.close()
    return copy
