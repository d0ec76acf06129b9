"""The user's project: how it is found, and where our files are in it."""

from __future__ import annotations

import os

from voc_hooks.locations import DERIVED, OUTPUTS, STATE, main_checkout

DATABASE = f"{STATE}/voc-context.db"
STATE_JSON = f"{STATE}/voc-context-state.json"
STATE_MARKDOWN = f"{STATE}/voc-context-state.md"
NOTES = f"{STATE}/voc-context-notes.json"
ALIAS_KEY = f"{STATE}/alias-key.txt"
HANDOFF = f"{STATE}/handoff.md"
SESSION_HANDOFF = f"{STATE}/session-handoff.md"
HANDOFFS = f"{STATE}/handoffs"
MOVES = f"{STATE}/moves.json"
NEXT_MOVES = f"{STATE}/next-moves.tmp"
RECOVERY_LOCK = f"{STATE}/recovery.lock"
SPILLS = f"{STATE}/spilled"
MATERIAL = f"{STATE}/material.db"
WITHHELD = f"{DERIVED}/withheld"
BURSTS = f"{DERIVED}/bursts.json"
MANIFEST = f"{OUTPUTS}/file-manifest.json"
SAMPLE_UNITS = f"{OUTPUTS}/sample-units.json"
GROUPING = f"{OUTPUTS}/grouping.json"
SUMMARIES = f"{OUTPUTS}/unit-summaries"
FINDINGS = f"{OUTPUTS}/findings"
THEMES = f"{OUTPUTS}/themes.json"
FACETS = f"{OUTPUTS}/facets.json"
CONCLUSIONS = f"{OUTPUTS}/conclusions.json"
CHANGES = f"{OUTPUTS}/changes.json"
WAVES = f"{OUTPUTS}/waves.json"
REVIEWS = f"{OUTPUTS}/reviews"
DRAFTS = f"{OUTPUTS}/drafts"
KEPT = f"{OUTPUTS}/kept"
UPGRADE_NOTICE = f"{OUTPUTS}/upgrade-notice.txt"
FINAL = f"{OUTPUTS}/final"
SET_ASIDE = f"{OUTPUTS}/set-aside"

FORMAT_VERSION = 3

_BUILD_FILES = (
    "pyproject.toml",
    "setup.py",
    "package.json",
    "go.mod",
    "Cargo.toml",
    "pom.xml",
    "Makefile",
)
_IGNORED = (
    "*.db",
    "*.db-journal",
    "*.damaged",
    "*.tmp",
    "moves.json",
    "spilled/",
    "derived/",
    "*.lock",
    ".gitignore",
    "handoff.md",
    "session-handoff.md",
    "handoffs/",
    "voc-context-state.md",
    "voc-context-notes.json",
    "alias-key.txt",
)
# Each is tied to its place, since a unit or a task may be called "drafts" or "handoff".
_IGNORED_OUTPUTS = (
    "/.gitignore",
    ".*.tmp",
    "/kept/",
    "/drafts/",
    "/set-aside/*/*.db",
    "/set-aside/*/*.db-journal",
    "/set-aside/*/*.damaged",
    "/set-aside/*/derived/",
    "/set-aside/*/kept/",
    "/set-aside/*/drafts/",
    "/set-aside/*/handoff.md",
    "/set-aside/*/voc-context-state.md",
    "/set-aside/*/voc-context-notes.json",
    "/set-aside/*/alias-key.txt",
)


class Project:
    __slots__ = ("checkouts", "root")

    def __init__(self, root: str, worktree: str | None = None) -> None:
        self.root = os.path.abspath(root)
        self.checkouts = [self.root, worktree] if worktree else [self.root]

    def path(self, relative: str) -> str:
        """The absolute path of what is given as a path from the project."""
        return os.path.normpath(os.path.join(self.root, relative))

    def relative(self, path: str) -> str:
        try:
            return os.path.relpath(path, self.root).replace(os.sep, "/")
        except ValueError:  # It is on another drive.
            return path.replace(os.sep, "/")

    def has_task(self) -> bool:
        return os.path.exists(self.path(DATABASE)) or os.path.exists(self.path(STATE_JSON))

    def is_code(self) -> bool:
        return any(os.path.exists(self.path(name)) for name in _BUILD_FILES)

    def ignore_private_files(self) -> None:
        """Call it before writing a file that quotes a prompt, a command or its output."""
        from voc_hooks.store import disk

        path = self.path(f"{STATE}/.gitignore")
        content = disk.with_lines(path, _IGNORED)
        if content is None:
            return
        was_used = os.path.exists(path) or os.path.exists(self.path(SET_ASIDE))
        if was_used and disk.rehearsal is None:
            from voc_hooks.store import migrations

            migrations.make_private(self)
        disk.write(path, content)  # It comes last, so that a kill leaves the rest to the next call.

    def ignore_private_outputs(self) -> None:
        """Call it before writing a draft, a kept file or a task that is set aside."""
        from voc_hooks.store import disk

        path = self.path(f"{OUTPUTS}/.gitignore")
        content = disk.with_lines(path, _IGNORED_OUTPUTS)
        if content is not None:
            disk.write(path, content)


def find_project(folder: str, session_project: str | None = None) -> Project:
    """The nearest folder upward with a task, else the session's project, else this folder."""
    fallback = session_project or os.environ.get("CLAUDE_PROJECT_DIR") or folder
    project = _nearest_task(folder)
    if project is None and fallback != folder:
        project = _nearest_task(fallback)
    return project or Project(fallback)


def _nearest_task(folder: str) -> Project | None:
    """Walk upward to the first task. In a git worktree, the main checkout's task is the live one.

    A task with no database may be a committed copy in a worktree, so the walk goes on above it.
    """
    folder = os.path.abspath(folder)
    found: Project | None = None
    below = ""  # The way down from `folder` to the task that was found.
    while True:
        if found is None and Project(folder).has_task():
            found = Project(folder)
        shared = _task_of_main_checkout(folder, below)
        if shared:
            return shared
        if found and os.path.exists(found.path(DATABASE)):
            return found
        parent, name = os.path.split(folder)
        if parent == folder:
            return found
        if found:
            below = os.path.join(name, below)
        folder = parent


def _task_of_main_checkout(folder: str, below: str) -> Project | None:
    """Where `folder` is the top of a worktree, the task at `below` in its main checkout."""
    marker = os.path.join(folder, ".git")
    if not os.path.isfile(marker):
        return None
    main = main_checkout(marker)
    if not main:
        return None
    shared = Project(os.path.join(main, below), worktree=os.path.join(folder, below))
    if shared.has_task():
        return shared
    return None
