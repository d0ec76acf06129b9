"""The rule for Read, applied to `@file` in a prompt.

The host attaches such a file with no tool call, so the prompt itself has to be sent back.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voc_hooks.fastjson import Json
    from voc_hooks.hooks.event import Event

_ENDS_OF_CLAUSES = "。、？！"  # The host expands a mention after one of these, or after a space.
_PUNCTUATION = ",.;:!?)，。；：！？、"


def refuse_closed(event: Event, prompt: str) -> None:
    """Send back a prompt that attaches a closed file. This comes first, since it needs no lock."""
    task = event.task
    if task is None or event.settings.mode != "enforce":
        return
    gate = task.gate(event.context.key)
    for mention in _mentions(prompt):
        path = event.path(mention.partition("#L")[0])
        if not os.path.isfile(path):
            continue
        verdict = gate.judge(path)
        if verdict and verdict.reason:
            from voc_hooks.hooks import refusals

            event.refuse(event.say("guard.mention", reason=refusals.closed(event, task, verdict)))
            return


def admit(event: Event, prompt: str) -> None:
    """Judge each attached file as a Read, and send the prompt back if one is refused."""
    from voc_hooks.hooks.reading import check_read

    for mention in _mentions(prompt):
        name, _, lines = mention.partition("#L")
        path = event.path(name)
        if os.path.isfile(path):
            check_read(event, path, _as_arguments(lines), call_id=f"@{os.urandom(8).hex()}")
        if event.answer.refusal:
            event.answer.refusal = event.say("guard.mention", reason=event.answer.refusal)
            event.answer.halt = None
            return


def _mentions(prompt: str) -> Iterator[str]:
    """What follows each `@` that the host expands: a word, or a text in quotation marks."""
    before, *pieces = prompt.split("@")
    for piece in pieces:
        may_begin_mention = not before or before[-1].isspace() or before[-1] in _ENDS_OF_CLAUSES
        before = piece
        if not may_begin_mention or not piece or piece[0].isspace():
            continue
        if piece.startswith('"'):
            yield piece[1:].partition('"')[0]
        else:
            yield piece.split()[0].rstrip(_PUNCTUATION)


def _as_arguments(lines: str) -> Json:
    """The arguments of a Read for the "10-20" of `@file#L10-20`."""
    first, _, last = lines.partition("-")
    last = last or first
    if first.isdecimal() and last.isdecimal():
        return {"offset": first, "limit": int(last) - int(first) + 1}
    return {}
