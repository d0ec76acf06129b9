"""Runs whichever version of the plugin Claude Code has installed now.

`claude-voc install` copies this file into the data folder, which outlives updates, and the launcher
on the user's PATH runs the copy. So it imports nothing of this version of the plugin.
"""

import importlib
import json
import os
import sys

MARKETPLACE = "voc-hooks"
PLUGIN = f"voc@{MARKETPLACE}"
_ENTRY_MODULE = "voc_hooks.launch.command"  # Every version has it.


def installed_root(data: str) -> str | None:
    """The folder that the host runs the plugin from, or None if it is not installed."""
    records = os.path.dirname(os.path.dirname(data))
    try:
        root = _recorded_root(records)
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return root if os.path.isdir(root) else None


def _recorded_root(records: str) -> str:
    """The plugin's folder, by the host's records of its plugins and marketplaces."""
    with open(os.path.join(records, "installed_plugins.json"), "rb") as file:
        installs = json.load(file)["plugins"][PLUGIN]
    with open(os.path.join(records, "known_marketplaces.json"), "rb") as file:
        source = json.load(file)[MARKETPLACE]["source"]
    # There is an install for each scope, and the user's own holds in every project.
    install = min(installs, key=lambda each: each["scope"] != "user")
    # A marketplace that is a folder is run in place, and not from the copy on record.
    if source["source"] == "directory":
        return str(source["path"])
    return str(install["installPath"])


def main() -> None:
    data = os.path.dirname(os.path.abspath(__file__))
    os.environ.setdefault("VOC_DATA", data)
    root = installed_root(data)
    if root is None:
        with open(os.path.join(data, "no-plugin.txt"), encoding="utf-8") as message:
            sys.exit(message.read())
    sys.path.append(root)
    importlib.import_module(_ENTRY_MODULE).run()


if __name__ == "__main__":
    main()
