"""Tell one state of this package's code from another. Many commits share a version number."""

import hashlib
import os
from functools import cache
from pathlib import Path

from voc_hooks.locations import PACKAGE_PARENT


@cache
def own_fingerprint() -> str:
    return fingerprint(PACKAGE_PARENT)


def fingerprint(plugin: str | Path) -> str:
    """A digest of the code in a plugin's folder, the same however and wherever it was installed."""
    digest = hashlib.sha256()
    for folder, subfolders, names in os.walk(os.path.join(plugin, "voc_hooks")):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("_"))
        for name in sorted(names):
            if name.endswith((".py", ".sql", ".toml")) and not name.startswith("."):
                with open(os.path.join(folder, name), "rb") as file:
                    # On Windows, git may have changed the line endings.
                    digest.update(name.encode() + file.read().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]
