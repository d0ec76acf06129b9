"""The plugin's own Python: a venv without pip, which gives hooks.json one path on every system."""

import os
import subprocess
import venv
from pathlib import Path

from voc_hooks.lock import locked
from voc_hooks.messages import LANGUAGES, say


def path(data: Path) -> Path:
    return data / "python" / "Scripts" / ("python.exe" if os.name == "nt" else "python")


def ensure(data: Path, *, replace: bool = False) -> Path:
    """Return that Python. If it does not start, first make it from the running one."""
    folder = data / "python"
    python = path(data)
    with locked(data / "python.lock", seconds=30):
        if replace or not starts(python):
            # VOC_DATA may name a folder with the user's own files, so only a venv is cleared.
            venv.create(folder, clear=(folder / "pyvenv.cfg").exists(), symlinks=os.name != "nt")
            if os.name != "nt" and not python.parent.is_symlink():
                python.parent.symlink_to("bin")
    return python


def main() -> None:
    """The set-up that hooks/start runs. The host shows a failure to the user, and carries on."""
    data = Path(os.environ["CLAUDE_PLUGIN_DATA"])
    try:
        ensure(data)
    except (OSError, ValueError) as error:  # venv raises ValueError for a path that it cannot use.
        lines = [
            say(language, "launch.setup_failed", folder=data, reason=error)
            for language in LANGUAGES
        ]
        raise SystemExit("\n".join(lines)) from None


def starts(python: Path) -> bool:
    """Whether this Python runs, is new enough, and has SQLite."""
    check = "import sys, _sqlite3; sys.exit(sys.version_info < (3, 11))"
    command = [str(python), "-I", "-S", "-c", check]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0
