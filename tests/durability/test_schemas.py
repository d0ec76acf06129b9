"""A database that has been migrated has the same tables as a new one."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from voc_hooks.store import migrations
from voc_hooks.store.database import Database
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.meters import MeterStore
from voc_hooks.store.tasks import TaskStore
from voc_hooks.task.project import FORMAT_VERSION

FIRST_TABLES = {
    TaskStore: "format_1_task.sql",
    MaterialStore: "format_1_material.sql",
    MeterStore: "meters_1.sql",
}


def schema_after_opening(kind, path):
    """The SQL of each table, index and view, without its comments, quotes and spacing."""

    class Opened(Database):
        SCHEMA = kind.SCHEMA
        VERSION = kind.VERSION

    Opened(str(path)).close()
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (kind.VERSION,)
        rows = connection.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL")
        return {name: re.sub(r'--.*|["\s]', "", sql) for name, sql in rows}


@pytest.mark.parametrize("kind", FIRST_TABLES)
def test_a_migrated_schema_equals_a_new_one(kind, tmp_path):
    first = Path(migrations.__file__).with_name(FIRST_TABLES[kind])
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(first.read_text(encoding="utf-8"))
        connection.execute("PRAGMA user_version = 1")
    migrated = schema_after_opening(kind, tmp_path / "old.db")
    assert migrated == schema_after_opening(kind, tmp_path / "new.db")


def test_the_databases_and_the_public_files_share_one_number():
    assert TaskStore.VERSION == MaterialStore.VERSION == FORMAT_VERSION
