"""Refuse a SQLite that cannot run our SQL, before anything is written with it."""

import sqlite3
import sys
from contextlib import closing

from voc_hooks.errors import VocError

# The oldest systems that we support ship this one. tests/test_old_sqlite.py runs on it.
OLDEST = (3, 26)


def require_usable_sqlite() -> None:
    if sqlite3.sqlite_version_info >= OLDEST and _has_json():
        return
    raise VocError(
        "query.old_sqlite",
        python=sys.executable,
        found=sqlite3.sqlite_version,
        needed=".".join(map(str, OLDEST)),
    )


def _has_json() -> bool:
    """Before 3.38, the JSON functions were there only if a build asked for them."""
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT value FROM json_each('[]')")
        except sqlite3.OperationalError:
            return False
    return True
