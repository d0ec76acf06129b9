"""Note what a call did for the task: what it read of the unit, wrote, or handed back."""

from __future__ import annotations

import os
from itertools import islice

from voc_hooks.guard.paths import fold
from voc_hooks.session import claims
from voc_hooks.store import disk
from voc_hooks.tool_names import AGENT_TOOLS, CHECKPOINT, SHELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event
    from voc_hooks.task.active import ActiveTask

_MAX_PRINTED_FILES = 50
_MAX_PRINTED_BYTES = 256 * 1024


def note_work(event: Event, task: ActiveTask) -> None:
    """Renew the context's claim on its unit, and note what this tool's call did for the task."""
    member = event.member()
    if member:
        claims.keep_alive(task, event.context, member)
    if event.tool == "Write":
        _allow_own_file(event, task)
    elif event.tool == CHECKPOINT:
        from voc_hooks.hooks.agents import end_worker

        end_worker(event, task)
    elif event.tool in AGENT_TOOLS:
        from voc_hooks.hooks.agents import returned

        returned(event, task)
    elif member and member.unit_id and event.tool == "Read":
        _note_read(event, task, member.unit_id, event.file_path(), _lines_read(event))
    elif member and member.unit_id and event.tool in SHELLS:
        _note_printed(event, task, member.unit_id)


def _note_read(
    event: Event, task: ActiveTask, unit_id: str, path: str, lines: claims.LinesRead | None
) -> None:
    """Note a read of a file, if the file is of this unit."""
    verdict = task.gate(event.context.key).judge(path)
    if verdict and verdict.unit and verdict.unit.id == unit_id:
        claims.note_read(task, unit_id, verdict.path, lines)


def _lines_read(event: Event) -> claims.LinesRead | None:
    """The lines that a Read returned, or None for an image or a PDF."""
    try:
        file = event.payload["tool_response"]["file"]
        last = file["startLine"] + file["numLines"] - 1
        return claims.LinesRead(first=file["startLine"], last=last, total=file["totalLines"])
    except (KeyError, TypeError):
        return None


def _note_printed(event: Event, task: ActiveTask, unit_id: str) -> None:
    """Note each file that a command printed as read, as far as its lines are in the output."""
    response = event.payload.get("tool_response")
    if not isinstance(response, dict):
        return
    if event.answer.replacement or "persistedOutputPath" in response:
        return  # The model has not seen the output.
    from voc_hooks.guard.shell import printed_files

    # By now `cwd` has followed the command's `cd`, so the command may have begun in the project.
    for folder in dict.fromkeys([event.cwd, event.project.root]):
        paths = printed_files(event.command(), folder, powershell=event.tool == "PowerShell")
        for path in islice(paths, _MAX_PRINTED_FILES):
            lines = _lines_shown(path, str(response.get("stdout")))
            if lines:
                _note_read(event, task, unit_id, path, lines)


def _lines_shown(path: str, output: str) -> claims.LinesRead | None:
    """The file's first lines, up to one that the output lacks. None if it shows none of them."""
    if os.path.getsize(path) > _MAX_PRINTED_BYTES or not os.access(path, os.R_OK):
        return None
    lines = (disk.read(path) or "").rstrip().split("\n")
    shown = 0
    for line in lines:
        if line.strip() not in output:
            break
        shown += 1
    if not shown:
        return None
    return claims.LinesRead(first=1, last=shown, total=len(lines))


def _allow_own_file(event: Event, task: ActiveTask) -> None:
    """Let every context read a new file that the model has written, since it is no material."""
    for relative in task.gate(event.context.key).locate(event.file_path()):
        if task.store.file(relative, fold(relative)) is None:
            with task:
                task.store.allow("", fold(relative))
