"""Keep the roles by which format 2 counted each table.

It made guesses that are now left to the model's check. A task that was coded under them must keep
its figures, so they become a part of its stored reading.
"""

import json
import posixpath

from voc_hooks.material.corrections import Corrections
from voc_hooks.task.active import ActiveTask


def keep_roles(task: ActiveTask) -> None:
    """Store the roles that the manifest has from format 2, before the files are read again."""
    corrections = Corrections.from_json(task.store.listing("corrections"))
    entries = []
    for file in json.loads(task.store.listing("manifest")):
        for table in file.get("tables", []):
            # Format 1 listed no roles, and only format 3 marks a table's layout.
            if "roles" not in table or "layout" in table:
                continue
            roles = {column["name"]: column["role"] for column in table["roles"]}
            path = posixpath.relpath(file["path"], task.row.root)
            entries.append({"for": path, "sheet": table["sheet"], "earlierRoles": roles})
    new = [entry for entry in entries if entry not in corrections.readings]
    if new:
        corrections.readings += new
        with task.store:
            task.store.set_listing("corrections", corrections.to_json())
