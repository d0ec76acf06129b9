"""The data folder's `bytecode/`, in which Python mirrors the path of every module that it runs.

The host installs each update in a new folder, so each update adds a mirror.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from voc_hooks import locations


def prune() -> None:
    """Delete the bytecode of other versions of the plugin, and of libraries that are gone.

    A session that still runs an older version only has to compile it once more.
    """
    data = Path(locations.data_dir())
    # The hooks use the host's data folder even where VOC_DATA names another.
    hooks_data = Path(os.environ.get("CLAUDE_PLUGIN_DATA") or data)
    for folder in {data, hooks_data}:
        with suppress(OSError):  # Another session may be pruning too.
            for mirror in _unused_mirrors(folder):
                shutil.rmtree(mirror, ignore_errors=True)
                _remove_if_empty(mirror.parent)


def _unused_mirrors(data: Path) -> set[Path]:
    # Only the last name is compared, since a link may give the hooks another path to the plugin.
    version = Path(locations.PACKAGE_PARENT).name
    unused = set()
    for compiled in data.glob("bytecode/**/voc_hooks/__init__.*.pyc"):
        package = compiled.parent
        if package.parent.name != version:
            unused.add(package)
    for mirror in data.glob("bytecode/**/libraries/pins-*"):
        if not (data / "libraries" / mirror.name).exists():
            unused.add(mirror)
    return unused


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
