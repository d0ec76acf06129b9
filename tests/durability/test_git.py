"""What git tracks, what it is told to ignore, and who may read a private file."""

import os
import subprocess

import pytest

from voc_hooks.store import disk
from voc_hooks.task.git import is_tracked
from voc_hooks.task.project import HANDOFF, NOTES, Project

needs_modes = pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits.")


def git(folder, *arguments):
    command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout


def committed(top, below="."):
    """A project whose handoff is committed, and whose notes are not."""
    project = Project(str(top / below))
    disk.write(project.path(HANDOFF), "The handoff")
    disk.write(project.path(HANDOFF.replace("handoff", "hand")), "Its name starts alike.")
    git(top, "init")
    git(top, "add", "-A")
    git(top, "commit", "-m", "All")
    disk.write(project.path(NOTES), "{}")
    return project


@pytest.mark.parametrize("below", [".", "研究/[2026] q1"])
@pytest.mark.parametrize("index", ["--index-version=2", "--index-version=4", "--split-index"])
def test_a_file_is_tracked_until_it_is_taken_out_of_the_index(tmp_path, below, index):
    project = committed(tmp_path, below)
    git(tmp_path, "update-index", index)
    assert is_tracked(project, HANDOFF)
    assert not is_tracked(project, NOTES)
    git(project.root, "rm", "--cached", HANDOFF)
    assert not is_tracked(project, HANDOFF)


def test_a_worktree_has_an_index_of_its_own(tmp_path):
    main = committed(tmp_path / "main")
    git(main.root, "worktree", "add", "../other")
    git(main.root, "rm", "--cached", HANDOFF)
    assert is_tracked(Project(str(tmp_path / "other")), HANDOFF)
    assert not is_tracked(main, HANDOFF)


def test_the_handoff_of_another_project_in_the_repository_does_not_count(tmp_path):
    committed(tmp_path, "other")
    assert not is_tracked(Project(str(tmp_path)), HANDOFF)


def test_without_git_the_index_decides(tmp_path, monkeypatch):
    project = committed(tmp_path / "project")
    git(tmp_path, "init", "empty")
    monkeypatch.setenv("PATH", "")
    assert is_tracked(project, HANDOFF)
    assert not is_tracked(project, NOTES)
    assert not is_tracked(Project(str(tmp_path / "empty")), HANDOFF)
    assert not is_tracked(Project(str(tmp_path)), HANDOFF)


def test_an_older_gitignore_gains_what_it_lacks_and_keeps_the_users_lines(tmp_path):
    path = tmp_path / ".claude/task-state/.gitignore"
    own = "# 我的\nmine.txt".encode("gbk")
    disk.write(str(path), b"*.db\r\n" + own)
    Project(str(tmp_path)).ignore_private_files()
    first = path.read_bytes()
    Project(str(tmp_path)).ignore_private_files()
    assert path.read_bytes() == first
    assert own in first
    assert first.split().count(b"*.db") == 1
    git(tmp_path, "init")
    for name in (HANDOFF, NOTES, ".claude/task-state/handoffs/a.md"):
        assert git(tmp_path, "check-ignore", name)


@needs_modes
def test_a_private_file_takes_no_permissions_from_a_draft_that_a_kill_left(tmp_path):
    for name in (".draft.tmp", "file"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    disk.write(str(tmp_path / "file"), "text", under_lock=True, private=True)
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600
