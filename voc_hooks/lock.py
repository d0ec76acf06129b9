"""A lock between processes that a killed holder cannot leave behind."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def locked(
    path: Path, seconds: float, on_wait: Callable[[], None] = lambda: None
) -> Iterator[None]:
    """Hold the lock for the block. It raises TimeoutError after waiting for `seconds`.

    The lock is an empty SQLite file, since that locks in the same way on every system.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + seconds
    with closing(_connect(path)) as connection:
        if not _acquire(connection, path):
            on_wait()
            while not _acquire(connection, path):
                if time.monotonic() > deadline:
                    raise TimeoutError(f"{path} is locked by another process")
        yield


def is_held(path: Path) -> bool:
    """Whether anyone has the lock, in this process or another. It never waits."""
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _connect(path: Path) -> sqlite3.Connection:
    if not path.exists():
        path.touch()  # Its error names the cause, and SQLite's does not.
    try:
        return sqlite3.connect(path, timeout=0.2)  # Short waits, since Ctrl-C cannot interrupt one.
    except sqlite3.Error as error:
        raise OSError(f"{path}: {error}") from error


def _acquire(connection: sqlite3.Connection, path: Path) -> bool:
    try:
        connection.execute("PRAGMA journal_mode = MEMORY")  # So that it locks on a full disk too.
        connection.execute("BEGIN EXCLUSIVE")  # It keeps readers out, which is how `is_held` knows.
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise OSError(f"{path}: {error}") from error
        return False
    return True
