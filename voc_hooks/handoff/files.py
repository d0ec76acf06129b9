"""What only the disk knows: the branch, and the files that commands have changed.

A command does not say what it wrote. So a file counts as the session's if it was changed while one
of the session's commands ran, which leaves out the work of the user and of other sessions.
"""

from __future__ import annotations

import os

from voc_hooks.host_settings import checkouts
from voc_hooks.locations import STATE
from voc_hooks.store import disk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voc_hooks.handoff.story import Story

_CLOCK_SLACK = 0.05  # Seconds. A file's time is coarser than a row's.
_GIT_SECONDS = 5
_MOST_ENTRIES = 20_000


def checkout_in_use(story: Story, project: str) -> str | None:
    """The repository or worktree in which the session worked last."""
    repository = checkouts(story.folder or project) or checkouts(project)
    return repository.own if repository else None


def branch_of(checkout: str) -> str:
    """Its name, or the commit where none is checked out."""
    git_folder = os.path.join(checkout, ".git")
    if os.path.isfile(git_folder):  # In a worktree, it names the real folder.
        target = (disk.read(git_folder) or "").removeprefix("gitdir:").strip()
        git_folder = os.path.join(checkout, target)
    head = (disk.read(os.path.join(git_folder, "HEAD")) or "").strip()
    return head.removeprefix("ref: refs/heads/")


def note_changes_by_commands(story: Story, project: str) -> None:
    """Add to the story each file that changed while one of its commands ran."""
    times = story.shell_times
    story.shell_times = []
    if not times:
        return
    since = min(start for start, _ in times) - _CLOCK_SLACK
    checkout = checkout_in_use(story, project)
    candidates = _changed_in_git(checkout, since) if checkout else _files_below(project)
    changes = [(_changed_at(path), path) for path in candidates]
    for changed_at, path in sorted(changes):
        if changed_at < since or STATE in path.replace(os.sep, "/"):
            continue
        if any(start - _CLOCK_SLACK <= changed_at <= end + _CLOCK_SLACK for start, end in times):
            story.note_change(path)


def _changed_at(path: str) -> float:
    """When a file was last written, moved or deleted.

    A move changes a file's ctime only, and a deletion the time of its folder.
    """
    while True:
        try:
            status = os.lstat(path)
        except OSError:
            parent = os.path.dirname(path)
            if parent == path:
                return 0
            path = parent
        else:
            return max(status.st_mtime, status.st_ctime)


def _changed_in_git(top: str, since: float) -> Iterator[str]:
    """What is not committed, and what was committed since then."""
    entries = _git(top, "status", "--porcelain", "--no-renames", "--untracked-files=all")
    names = [entry[len("XY ") :] for entry in entries]
    names += _git(top, "log", f"--since=@{int(since)}", "--name-only", "--no-renames", "--format=")
    for name in dict.fromkeys(names):
        yield os.path.normpath(os.path.join(top, name))


def _git(folder: str, *arguments: str) -> list[str]:
    """The entries that git lists, or none where it fails."""
    import subprocess

    command = ["git", "--no-optional-locks", "-c", "core.fsmonitor=", *arguments, "-z"]
    try:
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_GIT_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return []
    return [os.fsdecode(entry) for entry in done.stdout.split(b"\0") if entry]


def _files_below(top: str) -> Iterator[str]:
    """The files in a folder, the nearest first. They are bounded, since it may be the home."""
    folders = [top]
    seen = 0
    for folder in folders:
        try:
            entries = list(os.scandir(folder))
        except OSError:
            continue
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                yield entry.path
            elif not entry.name.startswith((".", "__")) and entry.name != "node_modules":
                folders.append(entry.path)
        seen += len(entries)
        if seen > _MOST_ENTRIES:
            return
