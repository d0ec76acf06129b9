"""The host's list of MCP servers that it will not start for now.

2.1.358 lists a server that timed out or exited at start, and skips it in every session for 15
minutes. The file is the host's own, so only our entry is touched, and a file that we do not
understand is left alone.
"""

import json
import os
from contextlib import suppress
from typing import Any

from voc_hooks.locations import config_dir
from voc_hooks.store import disk

SERVER = "plugin:voc:context"
SECONDS = 15 * 60


def path() -> str:
    return os.path.join(config_dir(), "mcp-needs-auth-cache.json")


def listed_at() -> float | None:
    """When our server was put on the list, or None if it is not on it."""
    try:
        return float(_entries()[SERVER]["timestamp"]) / 1000
    except (LookupError, TypeError, ValueError):
        return None


def leave() -> None:
    """Take our server off the list."""
    entries = _entries()
    if entries.pop(SERVER, None) is not None:
        with suppress(OSError):  # The entry expires by itself.
            disk.write(path(), json.dumps(entries))


def _entries() -> dict[str, Any]:
    try:
        entries = json.loads(disk.read(path()) or "{}")
    except (OSError, ValueError):
        return {}
    return entries if isinstance(entries, dict) else {}
