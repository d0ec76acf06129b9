"""The rule for Read, applied to the files that a shell command or Grep is certain to print."""

from __future__ import annotations

import os
from itertools import islice

from voc_hooks.tool_names import SHELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voc_hooks.hooks.event import Event
    from voc_hooks.task.active import ActiveTask

_MAX_FILES = 200


def check_call(event: Event, task: ActiveTask) -> None:
    """Refuse a call that prints a closed file. Only one that is not refused may adopt a unit."""
    gate = task.gate(event.context.key)
    raw_files = []
    for path in islice(_printed_files(event), _MAX_FILES):
        verdict = gate.judge(path)
        if verdict is None:
            continue
        # Grep may search a shared table for the current unit's rows. Its output is judged instead.
        is_search_of_shared_file = event.tool == "Grep" and verdict.unit is None
        if verdict.reason and not is_search_of_shared_file:
            from voc_hooks.hooks import refusals

            event.refuse(refusals.closed(event, task, verdict))
            return
        raw_files.append(verdict)
    if raw_files:
        from voc_hooks.hooks.reading import admit_printed

        admit_printed(event, task, raw_files[0])


def _printed_files(event: Event) -> Iterator[str]:
    """The files whose text this shell command or Grep will show."""
    if event.tool in SHELLS:
        from voc_hooks.guard.shell import printed_files

        yield from printed_files(event.command(), event.cwd, powershell=event.tool == "PowerShell")
    elif event.tool == "Grep" and event.arguments.get("output_mode") == "content":
        path = event.path(event.arguments.get("path"))
        if os.path.isfile(path):
            yield path
