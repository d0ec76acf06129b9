"""Keep the files that hold keys out of a git project's history."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.task.project import Project

_SECRET_FILES = (".env.local", ".npmrc")
_PLAIN_INDEXES = (b"DIRC\0\0\0\2", b"DIRC\0\0\0\3")  # Version 4 abbreviates its paths.


def is_tracked(project: Project, relative: str) -> bool:
    """Whether git tracks this file already, so that no .gitignore keeps it out of a commit.

    Git is started only where the bytes of its index leave a doubt. If it then gives no answer,
    the file counts as tracked.
    """
    file = os.path.realpath(project.path(relative))
    checkout = _checkout_of(os.path.dirname(file))
    if checkout is None:
        return False
    path = os.path.relpath(file, checkout).replace(os.sep, "/")
    listed = _index_lists(checkout, path)
    if listed is not None:
        return listed
    return _ask_git(checkout, "ls-files", "--error-unmatch", "--", f":(literal){path}") != 1


def _checkout_of(folder: str) -> str | None:
    """The top of the repository or worktree that holds this folder."""
    while not os.path.exists(os.path.join(folder, ".git")):
        parent = os.path.dirname(folder)
        if parent == folder:
            return None
        folder = parent
    return folder


def _index_lists(checkout: str, path: str) -> bool | None:
    """Whether the index holds this path, or None where only git can tell."""
    git_folder = os.path.join(checkout, ".git")
    try:
        if os.path.isfile(git_folder):  # In a worktree or a submodule, it names the real folder.
            with open(git_folder, "rb") as file:
                target = file.readline().removeprefix(b"gitdir:").strip()
            git_folder = os.path.join(checkout, os.fsdecode(target))
        with open(os.path.join(git_folder, "index"), "rb") as file:
            index = file.read()
        is_split = any(name.startswith("sharedindex.") for name in os.listdir(git_folder))
    except FileNotFoundError:  # Nothing was ever added.
        return False
    except OSError:
        return None
    if is_split or not index.startswith(_PLAIN_INDEXES):
        return None
    # Git may spell a folder's name in another case or Unicode form than the disk does.
    if os.fsencode(os.path.basename(path)) + b"\0" not in index:
        return False
    spelled = os.fsencode(path)
    if len(spelled).to_bytes(2) + spelled + b"\0" in index:  # An entry ends in these three.
        return True
    return None


def _ask_git(folder: str, *arguments: str) -> int | None:
    """Git's exit code, or None where there is no git to ask."""
    import subprocess

    command = ["git", "-c", "core.fsmonitor=", *arguments]
    try:
        answer = subprocess.run(command, cwd=folder, input=b"", capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return answer.returncode


def keep_secrets_out(project: Project) -> list[str]:
    """Add to .gitignore those that git does not ignore yet, and return them."""
    missing = [name for name in _SECRET_FILES if _is_exposed(project, name)]
    if not missing:
        return []
    with open(project.path(".gitignore"), "a+b") as file:
        file.seek(0)
        text = file.read()
        newline = b"\r\n" if b"\r\n" in text else b"\n"
        if text and not text.endswith(b"\n"):
            file.write(newline)
        for name in missing:
            file.write(name.encode() + newline)
    return missing


def _is_exposed(project: Project, name: str) -> bool:
    """Whether the project is under git, and nothing ignores a file of this name."""
    answer = _ask_git(project.root, "check-ignore", "--quiet", "--no-index", name)
    if answer in (0, 1):  # Git exits with 0 for a file that it ignores, and with 1 for another.
        return answer == 1
    # This is no repository, or there is no git to ask.
    if not os.path.exists(project.path(".git")):
        return False
    if not os.path.exists(project.path(".gitignore")):
        return True
    with open(project.path(".gitignore"), "rb") as file:
        return name.encode() not in file.read().split()
