"""The user's Claude Code: its command, and where it keeps our plugin."""

import os
import shutil
import subprocess
from pathlib import Path

from voc_hooks import locations
from voc_hooks.errors import VocError
from voc_hooks.launch import forward


def find() -> str | None:
    return shutil.which("claude") or shutil.which("claude", path=Path.home() / ".local" / "bin")


def ask(*arguments: str) -> str:
    """Run `claude` with arguments that start no session, and return what it printed."""
    claude = find()
    if not claude:
        raise VocError("launch.no_host")
    command = [claude, *arguments]
    shown = " ".join(arguments)
    try:
        done = subprocess.run(
            command, input="", capture_output=True, encoding="utf-8", errors="replace", timeout=300
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise VocError("launch.host_failed", command=shown, reason=error) from error
    if done.returncode:
        raise VocError(
            "launch.host_failed", command=shown, reason=(done.stderr or done.stdout).strip()
        )
    return done.stdout


def plugin_data() -> Path:
    """The data folder of a marketplace install, whatever folder this process was given."""
    return Path(
        locations.config_dir(), "plugins", "data", forward.PLUGIN.replace("@", "-")
    ).absolute()


def plugin_root() -> Path | None:
    root = forward.installed_root(str(plugin_data()))
    return Path(root) if root else None


def plugin_command(root: Path) -> str:
    return str(root / "bin" / ("claude-voc.cmd" if os.name == "nt" else "claude-voc"))
