"""Claude Code's own settings files, as far as we must respect them."""

from __future__ import annotations

import os
import sys

from voc_hooks import fastjson
from voc_hooks.locations import config_dir, main_checkout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voc_hooks.fastjson import Json

MANAGED = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": "C:/Program Files/ClaudeCode",
}.get(sys.platform, "/etc/claude-code")


class Checkouts:
    """The git checkout that holds a folder, and the repository's main one."""

    def __init__(self, own: str, main: str) -> None:
        self.own = own
        self.main = main  # It differs from `own` in a worktree.


def every_file(project: str) -> Iterator[Json]:
    """The settings of a session that starts in this folder. Those that win come last."""
    for path in (user_file(), *project_files(project), *managed_files()):
        settings = load(path)
        if settings:
            yield settings


def user_file() -> str:
    return os.path.join(config_dir(), "settings.json")


def project_files(project: str) -> list[str]:
    files = [
        os.path.join(project, ".claude", "settings.json"),
        os.path.join(project, ".claude", "settings.local.json"),
    ]
    # From 2.1.211, the main checkout's local file holds in its subfolders and worktrees too.
    found = checkouts(project)
    if found and found.main not in (project, os.path.expanduser("~")):
        files.append(os.path.join(found.main, ".claude", "settings.local.json"))
    return files


def managed_files() -> list[str]:
    files = [os.path.join(MANAGED, "managed-settings.json")]
    drop_ins = os.path.join(MANAGED, "managed-settings.d")
    try:
        names = sorted(os.listdir(drop_ins))
    except OSError:
        return files
    for name in names:
        if name.endswith(".json") and not name.startswith("."):
            files.append(os.path.join(drop_ins, name))
    return files


def checkouts(folder: str) -> Checkouts | None:
    """The checkouts of this folder, or None where it is in no repository."""
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return None
    marker = os.path.join(folder, ".git")
    main = main_checkout(marker) if os.path.isfile(marker) else None
    return Checkouts(own=folder, main=main or folder)


def load(path: str) -> Json:
    """The settings in a file, or none if the host would ignore the file too."""
    try:
        with open(path, "rb") as file:
            return parse(file.read())
    except OSError:
        return {}


def parse(data: bytes) -> Json:
    try:
        if data.startswith(b"\xff\xfe"):  # Windows PowerShell writes UTF-16, and the host reads it.
            data = data.decode("utf-16").encode()
        settings = fastjson.loads(data)
    except ValueError:
        return {}
    return settings if isinstance(settings, dict) else {}


def rules(project: str, *kinds: str) -> list[str]:
    """The permission rules of these kinds: "deny", "ask" or "allow"."""
    found = []
    for settings in every_file(project):
        for kind in kinds:
            found += rules_in(settings, kind)
    return found


def rules_in(settings: Json, kind: str) -> list[str]:
    section = settings.get("permissions")
    if not isinstance(section, dict) or not isinstance(section.get(kind), list):
        return []
    return [rule for rule in section[kind] if isinstance(rule, str)]
