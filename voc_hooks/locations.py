"""Where the plugin and its data live, on this machine and in a project."""

import os

PACKAGE_PARENT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

# Our folders in a project.
OUTPUTS = "outputs/voc-context"
STATE = ".claude/task-state"
# What we make from raw files (tiles, an archive's members, withheld output) is guarded like them.
# In the store its paths start with a slash, and are relative to STATE.
DERIVED = f"{STATE}/derived"


def config_dir() -> str:
    return os.environ.get("CLAUDE_CONFIG_DIR") or os.path.join(os.path.expanduser("~"), ".claude")


def data_dir() -> str:
    """The folder for libraries, meters, learned limits and the log.

    Hooks are told where it is. The host tells its shell nothing, so SessionStart exports
    `VOC_DATA`. In a plain terminal it is the folder that the host gives to a marketplace install.
    """
    return (
        os.environ.get("VOC_DATA")
        or os.environ.get("CLAUDE_PLUGIN_DATA")
        or os.path.join(config_dir(), "plugins", "data", "voc-voc-hooks")
    )


def main_checkout(marker: str) -> str | None:
    """The main checkout, from a worktree's `.git` file: `gitdir: <main>/.git/worktrees/<name>`."""
    with open(marker, encoding="utf-8", errors="replace") as file:
        target = file.readline().removeprefix("gitdir:").strip()
    main, found, _ = target.replace("\\", "/").rpartition("/.git/worktrees/")
    if not found:
        return None
    return os.path.normpath(os.path.join(os.path.dirname(marker), main))
