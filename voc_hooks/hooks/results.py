"""Keep a tool's result from the model when it quotes closed material or is too big. It goes to a file."""

from __future__ import annotations

import os

from voc_hooks import fastjson
from voc_hooks.hooks.answer import MARK
from voc_hooks.session.refusals import way_in
from voc_hooks.store import disk
from voc_hooks.task.project import SPILLS, WITHHELD
from voc_hooks.wording import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voc_hooks.hooks.event import Event

_PREVIEW_CHARACTERS = 600
_LINE_CHARACTERS = 2_000  # Read takes whole lines, so a longer one could not be read back in parts.
_SHORT_FIELD = 300
_KEPT_FILES = 200


def withhold(event: Event, source: str) -> None:
    if event.settings.mode == "warn":
        event.refuse(event.say("guard.quotes_closed", source=source))
        return
    assert event.task is not None
    withheld = event.say(
        "guard.withheld", way_in=way_in(event.task, "withheld", _save(event, WITHHELD))
    )
    _replace(event, event.say("guard.quotes_closed", source=source) + withheld)


def spill(event: Event, tokens: int, *, has_room: bool) -> None:
    if event.settings.mode == "warn":
        event.refuse(event.say("guard.too_big", tokens=tokens))
        return
    path, text = _save(event, SPILLS), _text(event)
    lines = sum(1 for _ in _lines(text))
    way_on = event.say(
        "guard.spilled" if has_room else "guard.spilled_no_room", path=path, lines=lines
    )
    preview = clip(text, _PREVIEW_CHARACTERS if has_room else 80)
    _replace(event, f"{event.say('guard.too_big', tokens=tokens)}{way_on}\n{preview}")


def _replace(event: Event, note: str) -> None:
    event.answer.replacement = _in_shape_of(event.payload.get("tool_response"), MARK + note)


def _in_shape_of(value: object, note: str) -> object:
    """The host takes a replacement only in the tool's own shape, so the note goes where the bulk was."""
    if isinstance(value, list):
        return (
            [note]
            if any(isinstance(item, str) for item in value)
            else [{"type": "text", "text": note}]
        )
    if not isinstance(value, dict):
        return note
    sizes = {name: len(fastjson.dumps(field)) for name, field in value.items() if name != "prompt"}
    bulk = "stdout" if "stdout" in value else max(sizes, key=sizes.__getitem__, default="prompt")
    kept = {
        name: type(field)() if name == "stderr" or sizes.get(name, 0) > _SHORT_FIELD else field
        for name, field in value.items()
        if not name.startswith("persistedOutput")
    }
    return kept | {bulk: _in_shape_of(value[bulk], note)}


def _text(event: Event) -> str:
    response = event.payload.get("tool_response")
    if isinstance(response, dict) and "stdout" in response:
        whole = (
            disk.read(str(response["persistedOutputPath"]))
            if "persistedOutputPath" in response
            else None
        )
        return whole or f"{response['stdout']}\n{response.get('stderr', '')}".rstrip()
    return _readable(
        response.get("content") or response if isinstance(response, dict) else response
    )


def _readable(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(_readable, value))
    if isinstance(value, dict):
        return (
            str(value["text"])
            if "text" in value
            else "\n".join(f"{name}: {_readable(value[name])}" for name in value)
        )
    return str(value)


def _lines(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        for start in range(0, len(line) or 1, _LINE_CHARACTERS):
            yield line[start : start + _LINE_CHARACTERS]


def _save(event: Event, folder: str) -> str:
    from voc_hooks.redaction import redact

    path = f"{folder}/{os.urandom(4).hex()}.txt"
    event.project.ignore_private_files()
    text = "\n".join(_lines(redact(_text(event))))
    disk.write(event.project.path(path), text, private=True)
    disk.keep_newest(event.project.path(folder), _KEPT_FILES)
    return path
