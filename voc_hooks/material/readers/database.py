"""SQLite files, which are left exactly as they were."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from voc_hooks.material.readers.cells import text_of
from voc_hooks.material.readers.parts import Table
from voc_hooks.material.readers.spool import Spool

# A virtual table has no root page, and needs a module that may not be here.
_TABLES = """
    SELECT name FROM sqlite_master
    WHERE type = 'table' AND rootpage > 0 AND name NOT GLOB 'sqlite_*'
"""


def read_database(path: str) -> Iterator[Table]:
    """Each of the database's tables that has any rows."""
    with _address(path) as address, closing(sqlite3.connect(address, uri=True)) as connection:
        connection.text_factory = lambda data: data.decode("utf-8", "replace")
        for (name,) in connection.execute(_TABLES).fetchall():
            quoted = name.replace('"', '""')
            cursor = connection.execute(f'SELECT * FROM "{quoted}"')
            header = [column[0] for column in cursor.description]
            spool = Spool()
            for number, values in enumerate(cursor, 1):
                cells = list(map(text_of, values))
                if any(cells):
                    spool.add(number, cells)
            if len(spool):
                yield Table(name, header, spool.rows(len(header)))


@contextmanager
def _address(path: str) -> Iterator[str]:
    """A URI by which SQLite reads the database and writes nothing beside it.

    `mode=ro` still makes a -shm file. `immutable` makes none, but it ignores a log of changes, so
    a database with a log is read from a copy.
    """
    logs = [ending for ending in ("-wal", "-journal") if _has_content(path + ending)]
    if not logs:
        address = Path(path).absolute().as_uri()
        # SQLite refuses a host, so a Windows network share has to be part of the path.
        if path.startswith("\\\\"):
            address = address.replace("file://", "file:////", 1)
        yield f"{address}?immutable=1"
        return
    with tempfile.TemporaryDirectory() as folder:
        for ending in ("", *logs):
            shutil.copyfile(path + ending, Path(folder, "copy" + ending))
        yield Path(folder, "copy").as_uri()


def _has_content(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0
