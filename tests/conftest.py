import os

import pytest

from tests.desk import Desk

NEEDS_POSIX = pytest.mark.skip(
    reason="The rig and the stand-in programs need sh, ps and symbolic links."
)


def pytest_collection_modifyitems(items):
    for item in items if os.name == "nt" else ():
        if item.path.parent.name != "windows" and (
            item.path.parent.name == "host"
            or "machine" in item.fixturenames
            or "Host" in item.function.__code__.co_names
        ):
            item.add_marker(NEEDS_POSIX)


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    """Tests may be run from inside Claude Code, and must neither see nor touch that session."""
    for name in list(os.environ):
        if name.startswith(("CLAUDE", "ANTHROPIC_", "VOC_")) and not name.startswith("VOC_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """An empty project."""
    return Desk(tmp_path, monkeypatch)


@pytest.fixture
def task(desk):
    """A project whose folder `data` has been prepared from a terminal, with three units of two
    files each.
    """
    desk.add_units(3)
    desk.prepare()
    return desk
