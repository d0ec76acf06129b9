"""A full disk, a read-only project, and a lock that is never given up."""

import itertools
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from functools import partial

import pytest
from PIL import Image

from tests.desk import STATE
from tests.durability import study
from tests.durability.processes import (
    apart,
    command,
    fill_disk_at_step,
    hook,
    limit_file_size,
    needs_fork,
    obey_permissions,
)
from tests.durability.study import (
    DATABASE,
    OUTPUTS,
    assert_files_agree,
    assert_nothing_is_torn,
    everything,
)
from voc_hooks.operations import caller

pytestmark = needs_fork

WRITES = [
    ("checkpoint", "--unit", "survey-001", "--summary", "-"),
    ("note", "decision", "Leave out staff"),
    ("next", "--unit", "survey-001"),
    ("prepare", "--root", "earlier", "--task", "Earlier"),
    ("close",),
]
save = partial(command, stdin="No one answers. " * 500)


def assert_it_holds(desk, limit, code):
    """Writes say why they fail, reads work, and the hooks refuse only what they always would."""
    for arguments in WRITES:
        reply = apart(desk, limit, save, *arguments)
        assert reply["error"]["code"] == code, (arguments, reply)
        assert str(desk.root) in reply["assistantMessage"]
        assert_nothing_is_torn(desk)
    assert apart(desk, limit, command, "status")["data"]["progress"]["completed"] == 3
    assert (
        "瓶口总是漏" in apart(desk, limit, command, "read", "--unit", "XHS-001_1")["data"]["text"]
    )

    def heard(event, path="README.md"):
        payload = desk.session().payload(
            event, tool_name="Read", tool_input={"file_path": path}, prompt="继续"
        )
        return apart(desk, limit, hook, payload)

    assert '"deny"' in heard("PreToolUse", "data/XHS-001_1/comments.csv")
    own_file = "data/XHS-003_1/comments.csv"
    for answer in (heard("PreToolUse"), heard("PreToolUse", own_file), heard("PostToolUse")):
        # The user may be told that the guard could not do its check.
        assert json.loads(answer or "{}").keys() <= {"systemMessage"}
    assert "Reviews" in heard("SessionStart")
    assert '"block"' not in heard("UserPromptSubmit") + heard("Stop")


def assert_it_works_again(desk, whole):
    assert everything(desk) == whole
    assert desk.finish("survey-001")["progress"]["completed"] == 4
    assert_files_agree(desk)


def test_no_file_may_grow(desk, whole):
    assert_it_holds(desk, partial(limit_file_size, 0), "disk_full")
    assert_it_works_again(desk, whole)


@pytest.fixture
def small_disk(desk, whole):
    """Moves the project and the data folder to a disk of their own."""
    (disk := desk.root / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk]
    if (
        sys.platform != "linux"
        or os.geteuid()
        or subprocess.run(mount, capture_output=True).returncode
    ):
        pytest.skip("Mounting a tmpfs needs Linux and root.")
    try:
        study.copy(desk, "disk/project")
        desk.data = disk / "data"
        desk.set(VOC_DATA=desk.data)
        yield disk
    finally:
        os.chdir(desk.root)
        subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def filled(disk, room=0):
    with (disk / "ballast").open("wb", buffering=0) as file:
        with suppress(OSError):
            file.write(bytes(shutil.disk_usage(disk).free))
        file.truncate(file.tell() - room)
    yield
    (disk / "ballast").unlink()


def test_a_full_disk(desk, whole, small_disk):
    with filled(small_disk):
        assert_it_holds(desk, int, "disk_full")
    assert_it_works_again(desk, whole)


def test_a_disk_that_fills_at_any_point_of_a_checkpoint(desk, whole, small_disk):
    codes = []
    while None not in codes:
        with filled(small_disk, room=8192 * len(codes)):
            reply = desk.run("context", *WRITES[0], stdin="No one answers. " * 500)
            codes.append(reply.get("error", {}).get("code"))
            assert_nothing_is_torn(desk)
            assert desk.ok("context", "status")["progress"]["completed"] in (3, 4)
    assert set(codes) == {"disk_full", None}
    assert_files_agree(desk)
    study.copy(desk, "copy", "*.db")
    assert everything(desk)["history"] == sorted([*whole["history"], ("survey-001", 1)])


SWITCHES = [
    ("--root", "new", "--task", "New"),
    ("--root", "data", "--task", "Reviews", "--new", "--sample", 5),
    ("--root", "earlier", "--task", "Earlier"),
]


@pytest.mark.parametrize("flags", SWITCHES)
def test_a_disk_that_fills_at_any_point_of_a_switch(desk, whole, small_disk, flags):
    desk.add_units(2, folder="new")
    desk.add_units(20, folder="earlier/more")
    for room in itertools.count(0, 24_576):
        with filled(small_disk, room=room):
            reply = desk.run("context", "prepare", *flags)
        if "error" not in reply:
            break
        assert reply["error"]["code"] == "disk_full"
        assert_is_still_active(desk, whole)
    assert room
    assert_files_agree(desk)
    desk.prepare()
    assert everything(desk) == whole


@pytest.mark.parametrize("flags", SWITCHES)
def test_a_switch_that_fails_at_any_write_leaves_the_first_task_active(desk, whole, flags):
    desk.add_units(2, folder="new")
    original = desk.project
    for step in itertools.count(1):
        study.go_to(desk, original)
        study.copy(desk, f"step-{step}")
        reply = apart(desk, partial(fill_disk_at_step, step), command, "prepare", *flags)
        if "error" not in reply:
            break
        assert reply["error"]["code"] == "disk_full"
        assert_is_still_active(desk, whole)
    assert step > 5
    desk.prepare()
    assert everything(desk) == whole


def assert_is_still_active(desk, whole):
    status = desk.ok("context", "status")
    assert {name: status[name] for name in whole["status"]} == whole["status"]
    assert os.listdir(desk.project / OUTPUTS / "set-aside") == ["Earlier"]
    assert not list(desk.project.rglob("*new-*.tmp"))


@contextmanager
def read_only(folder):
    modes = {path: path.stat().st_mode for path in [folder, *folder.rglob("*")]}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def test_a_read_only_project(desk, whole):
    before = desk.files()
    with read_only(desk.project):
        assert_it_holds(desk, obey_permissions, "read_only")
    assert desk.files() == before
    assert_it_works_again(desk, whole)


def test_a_summary_whose_file_cannot_be_written_is_not_acknowledged_and_is_written_later(
    desk, whole
):
    with read_only(desk.project / OUTPUTS):
        assert apart(desk, obey_permissions, save, *WRITES[0])["error"]["code"] == "read_only"
        assert "error" not in apart(desk, obey_permissions, command, "status")
    desk.ok("context", "status")
    assert "No one answers." in desk.text(desk.json(STATE)["summaries"]["survey-001"])


def test_a_read_only_clone_says_why_it_cannot_be_opened(desk, whole):
    study.copy(desk, "copy", "*.db")
    with read_only(desk.project):
        assert apart(desk, obey_permissions, command, "status")["error"]["code"] == "read_only"
    assert everything(desk) == whole


def test_a_lock_that_is_never_given_up_is_named(task, monkeypatch):
    monkeypatch.setattr(caller, "_WAIT_SECONDS", 0)
    with closing(sqlite3.connect(task.project / DATABASE)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        reply = task.run("context", "note", "decision", "Count people")
    assert reply["error"]["code"] == "busy"
    assert "voc-context.db" in reply["assistantMessage"]
    assert task.ok("context", "note", "decision", "Count people")["text"] == "Count people"


def test_a_picture_whose_tiles_found_no_room_is_read_again(desk, whole, small_disk):
    noise = random.Random(1).randbytes(300 * 4_000)
    Image.frombytes("L", (300, 4_000), noise).save(desk.write("data/XHS-003_1/long.png"))
    with filled(small_disk, room=200_000):
        assert (
            desk.run("context", "prepare", "--root", "data", "--task", "Reviews")["error"]["code"]
            == "disk_full"
        )
    desk.prepare()
    assert desk.manifest()["data/XHS-003_1/long.png"]["disposition"] == "unit"
