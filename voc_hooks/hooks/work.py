"""Note what a call that has ended did for the task: what it read of the unit, wrote, or handed back."""

from __future__ import annotations

import os
from itertools import islice

from voc_hooks.guard.paths import fold
from voc_hooks.hooks.event import AGENT_TOOLS, OWN_TOOLS, SHELLS
from voc_hooks.session import claims
from voc_hooks.store import disk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voc_hooks.hooks.event import Event
    from voc_hooks.task.active import ActiveTask

    Lines = tuple[
        int, int, int
    ]  # The first and the last that were read, and how many the file has.

_MAX_PRINTED_FILES = 50
_MAX_PRINTED_BYTES = 256 * 1024


def note_work(event: Event, task: ActiveTask) -> None:
    member = event.member()
    if member:
        claims.keep_alive(task, event.context, member)
    if event.tool == "Write":
        _open_own_file(event, task)
    elif event.tool == f"{OWN_TOOLS}voc_context_checkpoint":
        from voc_hooks.hooks.agents import end_worker

        end_worker(event, task)
    elif event.tool in AGENT_TOOLS:
        from voc_hooks.hooks.agents import returned

        returned(event, task)
    elif member and member.unit_id and event.tool in ("Read", *SHELLS):
        gate = task.gate(event.context.key)
        for path, lines in _read(event) if event.tool == "Read" else _printed(event):
            verdict = gate.judge(path)
            if verdict and verdict.unit and verdict.unit.id == member.unit_id:
                claims.note_read(task, member.unit_id, verdict.path, lines)


def _read(event: Event) -> Iterator[tuple[str, Lines | None]]:
    try:
        file = event.payload["tool_response"]["file"]
        lines = file["startLine"], file["startLine"] + file["numLines"] - 1, file["totalLines"]
    except (KeyError, TypeError):
        lines = None  # An image or a PDF.
    yield event.path(event.arguments.get("file_path")), lines


def _printed(event: Event) -> Iterator[tuple[str, Lines]]:
    """A file counts as read for as far as its lines are in the output."""
    response = event.payload.get("tool_response")
    if (
        event.answer.replacement
        or not isinstance(response, dict)
        or "persistedOutputPath" in response
    ):
        return
    from voc_hooks.guard.shell import printed_files

    command, output = str(event.arguments.get("command")), str(response.get("stdout"))
    for folder in dict.fromkeys(
        [event.cwd, event.project.root]
    ):  # By now `cwd` has followed the command's `cd`.
        for path in islice(
            printed_files(command, folder, powershell=event.tool == "PowerShell"),
            _MAX_PRINTED_FILES,
        ):
            if os.path.getsize(path) <= _MAX_PRINTED_BYTES and os.access(path, os.R_OK):
                lines = (disk.read(path) or "").rstrip().split("\n")
                if shown := next(
                    (at for at, line in enumerate(lines) if line.strip() not in output), len(lines)
                ):
                    yield path, (1, shown, len(lines))


def _open_own_file(event: Event, task: ActiveTask) -> None:
    """Where the task's folder is the project itself, what the model writes lands in it, and is no material."""
    for relative in task.gate(event.context.key).locate(
        event.path(event.arguments.get("file_path"))
    ):
        if task.store.file(relative, fold(relative)) is None:
            with task:
                task.store.allow("", fold(relative))
