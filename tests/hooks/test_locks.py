"""The guard, while another process holds a database or the task cannot be opened."""

import json
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.desk import STATE, Heard
from tests.hooks.test_process import run_hook
from voc_hooks.store import database
from voc_hooks.task.project import DATABASE, MATERIAL

CLOSED = "data/XHS-002_1/note.txt"
IMPATIENT = "from voc_hooks.store import database; database.wait_seconds = 0; main()"


@contextmanager
def locked(path, how="EXCLUSIVE"):
    with closing(sqlite3.connect(path, isolation_level=None)) as holder:
        holder.execute(f"BEGIN {how}")
        yield


def in_a_process(session, event, **fields):
    done = run_hook(json.dumps(session.payload(event, **fields)).encode(), IMPATIENT)
    return Heard(json.loads(done.stdout or "{}"))


@pytest.mark.parametrize("how", ["IMMEDIATE", "EXCLUSIVE"])
def test_refusing_a_closed_file_waits_for_no_lock(task, monkeypatch, how):
    session = task.session()
    session.next()
    task.write(STATE, task.text(STATE) + "\n")  # Taking this change in would need the lock.
    monkeypatch.setattr(database, "wait_seconds", None)  # A wait for a lock would now raise.
    with locked(task.project / DATABASE, how), locked(task.project / MATERIAL, how):
        assert "is closed" in session.read(CLOSED).refusal
        assert "is closed" in session.shell(f"cat {CLOSED}").refusal
        assert "is closed" in session.prompt(f"Look at @{CLOSED}").refusal
        assert "withheld" in session.shell("./print", task.text(CLOSED)).replacement["stdout"]
        assert not session.before("Read", file_path="data/XHS-001_1/note.txt").output


def test_a_guard_that_fails_open_says_so_once_in_each_session(desk):
    desk.session().shell("ls")
    read = {"tool_name": "Read", "tool_input": {"file_path": str(desk.write("a.txt"))}}
    with locked(desk.data / "meters.db"):
        heard = [in_a_process(desk.session(name), "PreToolUse", **read) for name in "aab"]
    assert ["database is locked" in each.user for each in heard] == [True, False, True]
    assert not any(each.refusal for each in heard)


def test_a_task_that_cannot_be_opened_is_told_also_when_only_an_agent_met_it(task):
    with closing(sqlite3.connect(task.project / DATABASE)) as connection:
        connection.execute("PRAGMA user_version = 999")
    read = {"tool_name": "Read", "tool_input": {"file_path": CLOSED}}
    assert not in_a_process(task.session(agent="a1"), "PreToolUse", **read).output
    assert "could not do its check" in in_a_process(task.session(), "Stop").user
