"""While a long `prepare` runs, other callers are told how far it is."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from tests.desk import chinese
from tests.rig import REPO
from voc_hooks.lock import is_held, locked
from voc_hooks.mcp.server import run_tool
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.prepare import prepare
from voc_hooks.operations.preparing import project_lock
from voc_hooks.store import disk
from voc_hooks.task.project import Project

STAGES = ["comparing", "reading", "grouping", "packing", "saving"]
COMMANDS = [
    "next",
    "read",
    "search 价格",
    "report",
    "note decision Soon",
    "pause",
    "close",
    "codebook",
]
# It says when it has begun to read, and then stands still.
STALLED = """
import os, sys
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.prepare import prepare

def stall(stage, done, total):
    if stage == "reading":
        print(stage, flush=True)
        sys.stdin.read()

caller = Caller(os.getcwd())
caller.progress = stall
prepare(caller, "data", "Large")
"""


def add_large_unit(desk):
    desk.write("data/XHS-009_1/note.txt", chinese(90_000))


@contextmanager
def prepare_stopped_at(desk, wanted, name="Large", **options):
    """A `prepare` in another thread, as in the MCP server, stands at this stage for the block."""
    reached = threading.Event()
    may_go_on = threading.Event()

    def stop(stage, done, total):
        if stage == wanted:
            reached.set()
            may_go_on.wait()

    def run():
        with Caller(str(desk.project)) as caller:
            caller.progress = stop
            prepare(caller, "data", name, **options)

    thread = threading.Thread(target=run)
    thread.start()
    try:
        assert reached.wait(120)
        yield
    finally:
        may_go_on.set()
        thread.join()


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("time", ["first", "again", "new"])
def test_commands_and_tools_say_how_far_it_is(desk, time, stage):
    desk.add_units(1)
    if time != "first":
        desk.prepare()
    add_large_unit(desk)
    with prepare_stopped_at(desk, stage, new=time == "new"):
        status = desk.ok("context", "status")
        assert "“Large” is still being prepared from data" in status["message"]
        assert status["preparing"]["stage"] == stage
        assert run_tool("voc_context_status", {}, "").data["preparing"]["stage"] == stage
        assert run_tool("voc_context_next_unit", {}, "").error_code == "preparing"
        for command in COMMANDS:
            assert desk.run("context", *command.split())["error"]["code"] == "preparing", command
    assert desk.ok("context", "status")["taskName"] == "Large"
    assert desk.ok("context", "next")["unitId"] == "XHS-001_1"
    assert not list(desk.data.glob("locks/*.json"))


def test_it_counts_and_speaks_the_language_of_the_task(desk):
    desk.add_units(101)
    with prepare_stopped_at(desk, "reading", name="面霜"):
        assert "正在读取文件 0/202" in desk.ok("context", "status")["message"]
        assert "还在准备中" in desk.run("context", "query")["assistantMessage"]


def test_a_save_is_kept_but_takes_no_further_unit(task):
    add_large_unit(task)
    with prepare_stopped_at(task, "grouping"):
        save = {"unitId": "XHS-001_1", "summary": "People mind the price.", "next": True}
        reply = run_tool("voc_context_checkpoint", save, "")
        assert reply.data == {"nextUnitId": None}
        assert "still being prepared" in reply.message
    assert task.ok("context", "status")["completed"] == ["XHS-001_1"]


def test_a_quick_prepare_refuses_nobody(task):
    task.write("data/XHS-001_1/late.txt")
    with prepare_stopped_at(task, "grouping"):
        task.ok("context", "note", "decision", "Soon")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGKILL.")
def test_a_killed_prepare_is_no_longer_under_way(desk):
    add_large_unit(desk)
    env = os.environ | {"PYTHONPATH": str(REPO)}
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", STALLED], env=env, stdin=pipe, stdout=pipe
    ) as other:
        assert other.stdout.readline() == b"reading\n"
        assert desk.refused("context", "next") == "preparing"
        other.send_signal(signal.SIGKILL)
    assert desk.refused("context", "next") == "no_task"
    with project_lock(Project(str(desk.project))):  # Its note must not count again.
        assert desk.refused("context", "next") == "no_task"
    assert desk.prepare()["unitCount"] == 1


def test_a_prepare_that_fails_is_no_longer_under_way(desk):
    add_large_unit(desk)
    failing = ["context", "prepare", "--root=data", "--task=Large", "--group-by=nothing"]
    assert desk.refused(*failing) == "unknown_column"
    assert desk.refused("context", "next") == "no_task"


@pytest.mark.parametrize("note", ["{", "[]", '{"later": 1}'])
def test_a_note_that_cannot_be_read_stops_nothing(task, note):
    with project_lock(Project(str(task.project))):
        (lock,) = task.data.glob("locks/*.lock")
        disk.write(str(lock.with_suffix(".json")), note)
        assert task.ok("context", "status")["taskName"] == "Reviews"


def test_looking_at_a_lock_does_not_release_it(tmp_path):
    path = tmp_path / "a.lock"
    look = "import sys, voc_hooks.lock as lock; print(lock.is_held(sys.argv[1]))"
    with locked(path, 1):
        assert is_held(path)
        assert (
            subprocess.check_output([sys.executable, "-c", look, path], cwd=REPO).strip() == b"True"
        )
    assert not is_held(path)
