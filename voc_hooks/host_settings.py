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


def every_file(project: str) -> Iterator[Json]:
    """The settings of a session that starts in this folder. Those that win come last."""
    return filter(None, map(load, (user_file(), *project_files(project), *managed_files())))


def user_file() -> str:
    return os.path.join(config_dir(), "settings.json")


def project_files(project: str) -> list[str]:
    """From 2.1.211 the local file of a repository's main checkout holds in its subfolders and worktrees too."""
    files = [
        os.path.join(project, ".claude", name) for name in ("settings.json", "settings.local.json")
    ]
    if (found := checkouts(project)) and found[1] not in (project, os.path.expanduser("~")):
        files.append(os.path.join(found[1], ".claude", "settings.local.json"))
    return files


def managed_files() -> list[str]:
    drop_ins = os.path.join(MANAGED, "managed-settings.d")
    try:
        names = sorted(
            name
            for name in os.listdir(drop_ins)
            if name.endswith(".json") and not name.startswith(".")
        )
    except OSError:
        names = []
    return [
        os.path.join(MANAGED, "managed-settings.json"),
        *(os.path.join(drop_ins, name) for name in names),
    ]


def checkouts(folder: str) -> tuple[str, str] | None:
    """The git checkout that holds this folder, and the repository's main one. They differ in a worktree."""
    while not os.path.exists(marker := os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder, (os.path.isfile(marker) and main_checkout(marker)) or folder


def load(path: str) -> Json:
    """Empty for a file that the host ignores too."""
    try:
        with open(path, "rb") as file:
            return parse(file.read())
    except OSError:
        return {}


def parse(data: bytes) -> Json:
    try:
        # Windows PowerShell writes UTF-16, and the host reads it.
        settings = fastjson.loads(
            data.decode("utf-16").encode() if data.startswith(b"\xff\xfe") else data
        )
    except ValueError:
        return {}
    return settings if isinstance(settings, dict) else {}


def rules(project: str, *kinds: str) -> list[str]:
    """The permission rules of these kinds: "deny", "ask" or "allow"."""
    return [
        rule
        for settings in every_file(project)
        for kind in kinds
        for rule in rules_in(settings, kind)
    ]


def rules_in(settings: Json, kind: str) -> list[str]:
    section = settings.get("permissions")
    listed = section.get(kind) if isinstance(section, dict) else None
    return [rule for rule in listed if isinstance(rule, str)] if isinstance(listed, list) else []
