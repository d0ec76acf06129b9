"""The product works on the oldest SQLite that it accepts, and refuses an older one.

That library is the one that VOC_TEST_OLD_SQLITE names, or else conda-forge's, which micromamba
fetches once into pytest's cache.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from tests.analysis.coding import coded, query, record_with, sizes
from tests.rig import REPO
from voc_hooks.store.sqlite_version import OLDEST

VERSION = f"{OLDEST[0]}.{OLDEST[1]}.0"
# Together these reach most of our SQL.
TESTS = [
    "tests/test_old_sqlite.py::test_a_whole_job",
    "tests/analysis/test_words.py",
    "tests/analysis/test_figures.py",
    "tests/durability/test_formats.py::test_a_stored_task_opens_whole",
]


@pytest.fixture
def old_library(pytestconfig):
    if sys.platform != "linux":
        pytest.skip("The library is put in place with LD_PRELOAD.")
    if "VOC_TEST_OLD_SQLITE" in os.environ:
        return Path(os.environ["VOC_TEST_OLD_SQLITE"])
    prefix = pytestconfig.cache.mkdir("sqlite") / VERSION
    library = prefix / "lib/libsqlite3.so.0"
    if not library.exists() and shutil.which("micromamba"):
        create = ["micromamba", "create", "--yes", "--no-deps", "--channel", "conda-forge"]
        subprocess.run([*create, "--prefix", prefix, f"sqlite={VERSION}"], capture_output=True)
    if not library.exists():
        pytest.skip(f"SQLite {VERSION} cannot be had here.")
    return library


def own_library():
    """The SQLite that this Python has loaded, if that is a file of its own."""
    mapped = Path("/proc/self/maps").read_text(encoding="utf-8").split()
    return next((path for path in mapped if "/libsqlite3.so" in path), "")


def test_it_works_on_the_oldest_sqlite(old_library, tmp_path):
    # Python may link functions that the old library lacks and we never call. Its own has them.
    environment = os.environ | {"LD_PRELOAD": f"{old_library} {own_library()}"}

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=REPO, env=environment, capture_output=True, text=True)

    if python("-c", "import sqlite3; print(sqlite3.sqlite_version)").stdout.strip() != VERSION:
        pytest.skip("This Python cannot be given another SQLite.")
    done = python("-m", "pytest", "-xq", f"--basetemp={tmp_path / 'tests'}", *TESTS)
    assert done.returncode == 0, done.stdout


def test_a_whole_job(desk):
    coded(desk)
    record = record_with(desk, "风扇")
    desk.ok("context", "label", record["id"], "物流", "--stance", "negative")
    desk.ok("context", "themes", "merge", "价格", "物流", "--into", "购买")
    assert sizes(desk, "theme")["购买"] == 11
    assert query(desk, "--by", "week", "--sort", "date")["total"]["records"] == 16
    desk.ok("context", "review")
    desk.ok("context", "handoff")
    assert desk.ok("context", "report")["totals"]["base"] == 14
    assert "error" not in desk.run("demo")


def test_an_older_sqlite_is_refused_before_anything_is_written(desk, monkeypatch):
    desk.add_units(1)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.22.0")
    prepare = ("context", "prepare", "--root", "data", "--task", "Reviews")
    assert desk.refused(*prepare) == "old_sqlite"
    message = desk.run(*prepare)["assistantMessage"]
    assert "3.22.0" in message and "3.26" in message
