import os
import subprocess

import pytest

from tests.desk import chinese
from voc_hooks.settings import Settings
from voc_hooks.task.opening import open_task
from voc_hooks.task.project import Project


@pytest.fixture
def session(task):
    """It has finished the first unit, and holds the second."""
    session = task.session()
    session.finish(session.next())
    session.prompt()
    assert session.next() == "XHS-002_1"
    return session


def test_an_allowed_read_adds_nothing(session):
    assert session.read("data/XHS-002_1/note.txt").output == {}


def test_a_refusal_gives_the_one_next_step(task, session):
    assert "unit-summaries/XHS-001_1.md" in session.read("data/XHS-001_1/note.txt").refusal
    assert "Finish XHS-002_1 first" in session.read("data/XHS-003_1/note.txt").refusal
    other = task.session("two")
    assert "claude-voc context next" in other.read("data/XHS-003_1/note.txt").refusal
    assert "--take" in other.read("data/XHS-002_1/note.txt").refusal


@pytest.mark.parametrize(
    "path",
    [
        "data/XHS-002_1/../XHS-001_1/note.txt",
        "DATA/xhs-001_1/NOTE.TXT",
        "file-link",
        "folder-link/note.txt",
        "data/XHS-002_1/inner-link",
        "../project-link/data/XHS-001_1/note.txt",
    ],
)
def test_another_spelling_is_closed_too(task, session, path):
    os.symlink("data/XHS-001_1/note.txt", "file-link")
    os.symlink("data/XHS-001_1", "folder-link")
    os.symlink("../XHS-001_1/note.txt", "data/XHS-002_1/inner-link")
    os.symlink(task.project, task.root / "project-link")
    assert "is finished" in session.read(path).refusal
    assert "is finished" in session.before("Read", file_path=path).refusal


def test_what_is_never_closed(task, session):
    task.write("data-2/big.txt", chinese(9_000))
    task.write("data/README.txt", "How these were collected.")
    for name in (
        "data-2/big.txt",
        "data/README.txt",
        "outputs/voc-context/unit-summaries/XHS-001_1.md",
    ):
        assert not session.read(name).refusal
    assert not session.read(".claude/task-state/handoff.md").refusal


def test_a_late_file_goes_with_its_folder(task, session):
    for name in ("data/XHS-001_1/late.txt", "data/XHS-002_1/late.txt", "data/late.txt"):
        task.write(name, chinese(9_000))
    assert "is finished" in session.read("data/XHS-001_1/late.txt").refusal
    assert not session.read("data/XHS-002_1/late.txt").refusal
    assert "context prepare" in session.read("data/late.txt").refusal


def test_a_finished_task_closes_nothing(task, session):
    session.finish("XHS-002_1")
    task.finish("XHS-003_1")
    assert not session.read("data/XHS-001_1/note.txt").refusal


def test_pause_and_resume(task, session):
    task.ok("context", "pause")
    assert not session.read("data/XHS-003_1/note.txt").refusal
    task.ok("context", "resume")
    assert session.read("data/XHS-003_1/note.txt").refusal


def test_allow_opens_one_file_to_one_context(task, session):
    session.run("context", "allow", "data/XHS-001_1/note.txt")
    assert not session.read("data/XHS-001_1/note.txt").refusal
    assert session.read("data/XHS-001_1/comments.txt").refusal
    assert task.session("two").read("data/XHS-001_1/note.txt").refusal


def test_modes(task, session):
    task.set(VOC_MODE="warn")
    heard = session.read("data/XHS-001_1/note.txt")
    assert not heard.refusal
    assert "is finished" in heard.user
    task.set(VOC_MODE="off")
    assert session.read("data/XHS-001_1/note.txt").output == {}


def test_a_unit_taken_at_a_terminal_is_adopted_by_its_first_reader(task):
    task.ok("context", "next")
    assert not task.session("one").read("data/XHS-001_1/note.txt").refusal
    assert task.session("two").read("data/XHS-001_1/note.txt").refusal


def test_a_cleared_session_leaves_its_unit(task, session):
    session.hook("SessionEnd", reason="clear")
    assert not task.session("two").read("data/XHS-002_1/note.txt").refusal


def test_a_killed_session_leaves_its_unit(task):
    session = task.session()
    with subprocess.Popen(["sleep", "60"]) as host:
        task.set(CLAUDE_PID=host.pid)
        session.next()
        assert task.session("two").read("data/XHS-001_1/note.txt").refusal
        host.kill()
    assert not task.session("two").read("data/XHS-001_1/note.txt").refusal


def test_take_moves_a_unit_from_a_live_context(task, session):
    other = task.session("two")
    assert other.next("--unit", "XHS-002_1") == "unit_held"
    assert other.next("--unit", "XHS-002_1", "--take") == "XHS-002_1"
    assert session.read("data/XHS-002_1/note.txt").refusal


def test_a_subagent_has_its_own_unit(task, session):
    agent = task.session("one", agent="a1")
    assert agent.next() == "XHS-003_1"
    assert not agent.read("data/XHS-003_1/note.txt").refusal
    assert agent.read("data/XHS-002_1/note.txt").refusal
    assert session.next() == "XHS-002_1"


def test_a_folder_linked_in_from_outside_is_not_closed(task, session):
    task.write("elsewhere/big.txt", chinese(9_000))
    os.symlink("../elsewhere", "data/linked")
    task.prepare()
    assert not session.read("data/linked/big.txt").refusal


def test_a_link_that_is_material_is_closed_and_its_target_outside_is_not(task, session):
    task.write("elsewhere/big.txt", chinese(9_000))
    os.symlink("../../elsewhere/big.txt", "data/XHS-003_1/link.txt")
    os.symlink("data", "alias")
    task.prepare()
    assert session.read("alias/XHS-003_1/link.txt").refusal
    assert not session.read("elsewhere/big.txt").refusal


def test_a_unit_set_aside_with_no_summary_is_not_pointed_to_one(task, session):
    opened = open_task(Project(str(task.project)), Settings(str(task.project)))
    with opened:
        opened.store.set_status(
            "XHS-003_1", "skipped"
        )  # As auto mode does when its workers keep failing.
    assert "reopen XHS-003_1" in session.read("data/XHS-003_1/note.txt").refusal
