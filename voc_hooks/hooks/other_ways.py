"""The rule for Read, applied to the other ways in: shell commands, Grep, and `@file` in a prompt."""

from __future__ import annotations

import os
from itertools import islice

from voc_hooks.hooks.event import SHELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voc_hooks.hooks.event import Event
    from voc_hooks.task.active import ActiveTask

_MAX_FILES = 200


def check_call(event: Event, task: ActiveTask) -> None:
    """Nothing is adopted by a command that is refused."""
    gate, raw = task.gate(event.context.key), None
    for verdict in filter(None, map(gate.judge, islice(_printed_files(event), _MAX_FILES))):
        # Searching a shared table for the current unit's rows is fine, so that is judged by its output.
        if verdict.reason and (verdict.unit or event.tool in SHELLS):
            from voc_hooks.hooks import refusals

            event.refuse(refusals.closed(event, verdict))
            return
        raw = raw or verdict
    if raw:
        from voc_hooks.hooks.reading import admit_raw

        admit_raw(event, raw)


def refuses_closed_mention(event: Event, prompt: str) -> bool:
    """Send back a prompt that attaches a closed file. It comes first, since it needs no lock."""
    if event.task is None or event.settings.mode != "enforce":
        return False
    gate = event.task.gate(event.context.key)
    for mention in _mentions(prompt):
        path = event.path(mention.partition("#L")[0])
        verdict = gate.judge(path) if os.path.isfile(path) else None
        if verdict and verdict.reason:
            from voc_hooks.hooks import refusals

            event.refuse(event.say("guard.mention", reason=refusals.closed(event, verdict)))
            return True
    return False


def check_mentions(event: Event, prompt: str) -> None:
    """The host attaches these files with no tool call, so the prompt itself has to be sent back."""
    from voc_hooks.hooks.reading import check_read

    for mention in _mentions(prompt):
        name, _, lines = mention.partition("#L")
        first, _, last = lines.partition("-")
        last = last or first
        span = (
            {"offset": first, "limit": int(last) - int(first) + 1}
            if first.isdecimal() and last.isdecimal()
            else {}
        )
        if os.path.isfile(path := event.path(name)):
            check_read(event, path, span, f"@{os.urandom(8).hex()}")
        if event.answer.refusal:
            event.answer.refusal = event.say("guard.mention", reason=event.answer.refusal)
            event.answer.halt = None
            return


def _printed_files(event: Event) -> Iterator[str]:
    if event.tool in SHELLS:
        from voc_hooks.guard.shell import printed_files

        yield from printed_files(
            str(event.arguments.get("command")), event.cwd, powershell=event.tool == "PowerShell"
        )
    elif event.tool == "Grep" and event.arguments.get("output_mode") == "content":
        yield from filter(os.path.isfile, [event.path(event.arguments.get("path"))])


def _mentions(prompt: str) -> Iterator[str]:
    pieces = prompt.split("@")
    for index, piece in enumerate(pieces[1:]):
        before = pieces[index][-1:]
        if (before.isspace() or before in "。、？！") and piece[:1].strip():
            yield (
                piece[1:].partition('"')[0]
                if piece[0] == '"'
                else piece.split()[0].rstrip(",.;:!?)，。；：！？、")
            )
