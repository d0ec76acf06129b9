"""Write files whole, or, in a dry run, only note that they would be written."""

import os
import time

rehearsal: list[str] | None = None  # During a dry run: the paths that would have been written.

_REPLACE_TRIES = 20
_OWNER_ONLY = 0o600


def write(
    path: str, content: str | bytes, *, under_lock: bool = False, private: bool = False
) -> None:
    """Replace a file in one step, so that a reader, a kill or a power cut never meets half of it.

    Under a lock the draft always has the same name, so the next write clears away one that a kill
    left. A private file can be read by its owner only, from the moment that it is made.
    """
    if rehearsal is not None:
        rehearsal.append(path)
        return
    folder, name = os.path.split(path)
    os.makedirs(folder, exist_ok=True)
    if under_lock:
        draft = os.path.join(folder, ".draft.tmp")
    else:
        draft = os.path.join(folder, f".{name[:40]}.{os.urandom(4).hex()}.tmp")
    if isinstance(content, str):
        content = content.encode("utf-8", "replace")
    try:
        remove(draft)  # One that a kill left would pass on its permissions.
        with open(draft, "wb", opener=owner_only if private else None) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        replace(draft, path)
    except BaseException as error:
        remove(draft)
        if isinstance(error, OSError):
            error.filename = path
        raise


def owner_only(path: str, flags: int) -> int:
    """An `opener` for `open`: a file that it makes can be read by its owner only."""
    return os.open(path, flags, _OWNER_ONLY)


def create_private(path: str) -> None:
    """Make an empty file that only its owner can read, unless there is a file already."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    try:
        # Opening one that is there, and closing it, would release this process's locks on it.
        os.close(owner_only(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL))
    except FileExistsError:
        return


def make_owner_only(path: str) -> None:
    """For a file that is there already. A link is left alone, since its target is not ours."""
    if os.path.islink(path) or not os.path.isfile(path):
        return
    try:
        os.chmod(path, _OWNER_ONLY)
    except OSError:  # It is another user's, or its disk keeps no permissions.
        return


def with_lines(path: str, wanted: tuple[str, ...]) -> bytes | None:
    """A file's content with the lines that it lacks added, or None where it has them all."""
    try:
        with open(path, "rb") as file:
            lines = file.read().splitlines()
    except (FileNotFoundError, NotADirectoryError):
        lines = []
    missing = [line.encode() for line in wanted if line.encode() not in lines]
    if not missing:
        return None
    return b"\n".join(lines + missing) + b"\n"


def read(path: str) -> str | None:
    """The text of one of our own files, or None where there is none."""
    try:
        with open(path, "rb") as file:
            return file.read().decode("utf-8", "replace").removeprefix("\ufeff")
    except (FileNotFoundError, NotADirectoryError):
        return None


def remove(path: str) -> None:
    """Delete a file, if there is one. Another process may delete it at the same moment."""
    if rehearsal is not None or not os.path.exists(path):
        return
    try:
        os.remove(path)
    except FileNotFoundError:
        return


def keep_newest(folder: str, count: int) -> None:
    """Delete all but the `count` newest files of a folder."""
    if rehearsal is not None:
        return
    written_at = {}  # By the path.
    for entry in os.scandir(folder):
        try:
            written_at[entry.path] = entry.stat().st_mtime
        except FileNotFoundError:  # Another session has just renamed its draft.
            continue
    newest_first = sorted(written_at, key=lambda path: written_at[path], reverse=True)
    for path in newest_first[count:]:
        remove(path)


def replace(draft: str, path: str) -> None:
    """Rename over `path`. Windows refuses while any program, a virus scanner say, has it open."""
    if os.name == "nt":
        for _ in range(_REPLACE_TRIES):
            try:
                return os.replace(draft, path)
            except PermissionError:
                time.sleep(0.05)
    return os.replace(draft, path)
