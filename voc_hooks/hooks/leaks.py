"""Find closed material in the output of a shell command or of Grep."""

from __future__ import annotations

import os

from voc_hooks.task.project import MATERIAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.guard.gate import Gate
    from voc_hooks.hooks.event import Event
    from voc_hooks.task.active import ActiveTask

_LEAST_CHARACTERS = 15
_MAX_GREP_FILES = 50


def leaked_file(event: Event, task: ActiveTask) -> str | None:
    """The closed file that the call's output quotes, as a path from the project."""
    response = event.payload.get("tool_response")
    gate = task.gate(event.context.key)
    if not isinstance(response, dict) or not gate.is_shut():
        return None
    output = "\n".join(str(response.get(name) or "") for name in ("stdout", "stderr", "content"))
    path = None
    if event.tool == "Grep" and response.get("mode") == "content":
        path = _grepped_file(event, gate, output)
    if path is None and _is_worth_searching(event, task, output):
        from voc_hooks.guard.output import quoted_file

        path = quoted_file(output, gate, task.store, task.material)
    return task.raw_path(path) if path else None


def _is_worth_searching(event: Event, task: ActiveTask, output: str) -> bool:
    """Whether the output could quote closed material, so that it has to be looked up."""
    if len(output) < _LEAST_CHARACTERS or not os.path.exists(task.project.path(MATERIAL)):
        return False
    if "claude-voc" not in event.command():
        return True
    from voc_hooks.guard.shell import is_only_ours

    # What `claude-voc` prints is bounded, and its searches have to quote other units.
    return not is_only_ours(event.command(), powershell=event.tool == "PowerShell")


def _grepped_file(event: Event, gate: Gate, output: str) -> str | None:
    """A closed file that Grep names before a match. This also finds texts with no fragment."""
    names = []
    for line in output.split("\n"):
        colon = line.find(":", 2)  # An earlier one would be a drive's.
        if colon >= 0:
            names.append(line[:colon])
    for name in list(dict.fromkeys(names))[:_MAX_GREP_FILES]:
        path = event.path(name)
        if not os.path.isfile(path):
            continue
        verdict = gate.judge(path)
        if verdict and verdict.reason and verdict.unit:
            return verdict.path
    return None
