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
    response, gate = event.payload.get("tool_response"), task.gate(event.context.key)
    if not isinstance(response, dict) or not gate.is_shut():
        return None
    output = "\n".join(str(response.get(name) or "") for name in ("stdout", "stderr", "content"))
    if (
        event.tool == "Grep"
        and response.get("mode") == "content"
        and (path := _grepped_file(event, gate, output))
    ):
        return task.raw_path(path)
    if (
        len(output) < _LEAST_CHARACTERS
        or not os.path.exists(task.project.path(MATERIAL))
        or _is_our_own(event)
    ):
        return None
    from voc_hooks.guard.output import quoted_file

    path = quoted_file(output, gate, task.store, task.material)
    return task.raw_path(path) if path else None


def _is_our_own(event: Event) -> bool:
    """What `claude-voc` prints is bounded, and a search has to quote other units."""
    command = str(event.arguments.get("command"))
    if "claude-voc" not in command:
        return False
    from voc_hooks.guard.shell import is_only_ours

    return is_only_ours(command, powershell=event.tool == "PowerShell")


def _grepped_file(event: Event, gate: Gate, output: str) -> str | None:
    """Grep names the file before each match, which also gives away texts too short to have a fragment."""
    names = dict.fromkeys(
        line[: line.find(":", 2)] for line in output.split("\n") if ":" in line[2:]
    )
    for name in list(names)[:_MAX_GREP_FILES]:
        verdict = gate.judge(path) if os.path.isfile(path := event.path(name)) else None
        if verdict and verdict.reason and verdict.unit:
            return verdict.path
    return None
