"""Look into a database without mending, migrating or creating it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from voc_hooks.doctor.result import Result, fault
from voc_hooks.store.database import Database, Rehearsal, is_damage
from voc_hooks.store.meters import MeterStore
from voc_hooks.wording import clip


def database_fault(path: Path, kind: type[Database], when_damaged: str) -> Result | None:
    """What is wrong with a database, if anything. `when_damaged` is the message for damage."""
    if not path.exists():
        return None
    try:
        # It is not read-only, since the journal of a killed writer must first be rolled back.
        with closing(
            sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, timeout=10)
        ) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
    except sqlite3.Error as error:
        key = when_damaged if is_damage(error) else "doctor.unreadable"
        return fault(key, path=path, reason=error)
    if verdict != "ok":
        return fault(when_damaged, path=path, reason=clip(verdict, 100))
    return fault("doctor.newer_format", path=path) if version > kind.VERSION else None


def meters_fault(data: Path) -> Result | None:
    return database_fault(data / "meters.db", MeterStore, "doctor.meters_damaged")


@contextmanager
def copy_of_meters() -> Iterator[MeterStore]:
    with Rehearsal():
        yield MeterStore()
