"""Put a tool's result into a file, when it quotes closed material or is too big for the model."""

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

    from voc_hooks.fastjson import Json
    from voc_hooks.hooks.event import Event
    from voc_hooks.task.active import ActiveTask

_PREVIEW_CHARACTERS = 600
_SHORT_PREVIEW_CHARACTERS = 80
_LINE_CHARACTERS = 2_000  # Read takes whole lines, so a longer one could not be read back in parts.
_SHORT_FIELD = 300
_KEPT_FILES = 200


def withhold(event: Event, task: ActiveTask, source: str) -> None:
    """Replace a result that quotes the closed file `source`."""
    why = event.say("guard.quotes_closed", source=source)
    if event.settings.mode == "warn":
        event.refuse(why)
        return
    path = _save(event, WITHHELD, _text(event))
    _replace(event, why + event.say("guard.withheld", way_in=way_in(task, "withheld", path)))


def spill(event: Event, tokens: int, *, has_room: bool) -> None:
    """Replace a result that is too big by its start, and by the path of the whole."""
    why = event.say("guard.too_big", tokens=tokens)
    if event.settings.mode == "warn":
        event.refuse(why)
        return
    text = _text(event)
    path = _save(event, SPILLS, text)
    lines = len(list(_lines(text)))
    if has_room:
        way_on = event.say("guard.spilled", path=path, lines=lines)
        preview = clip(text, _PREVIEW_CHARACTERS)
    else:
        way_on = event.say("guard.spilled_no_room", path=path, lines=lines)
        preview = clip(text, _SHORT_PREVIEW_CHARACTERS)
    _replace(event, f"{why}{way_on}\n{preview}")


def _replace(event: Event, note: str) -> None:
    event.answer.replacement = _in_shape_of(event.payload.get("tool_response"), MARK + note)


def _in_shape_of(value: object, note: str) -> object:
    """The note in the shape of a tool's result, which is the only shape that the host takes."""
    if isinstance(value, dict):
        return _in_fields_of(value, note)
    if not isinstance(value, list):
        return note
    if any(isinstance(item, str) for item in value):
        return [note]
    return [{"type": "text", "text": note}]


def _in_fields_of(result: Json, note: str) -> Json:
    """A copy of a result's fields, with the note in place of its content.

    It goes into `stdout`, or else the largest field. Other long fields are emptied.
    """
    # An agent's prompt is repeated to the hook, but not to the model.
    sizes = {name: len(fastjson.dumps(result[name])) for name in result if name != "prompt"}
    replaced = {}
    for name, field in result.items():
        if name.startswith("persistedOutput"):
            continue
        if name == "stderr" or sizes.get(name, 0) > _SHORT_FIELD:
            replaced[name] = type(field)()
        else:
            replaced[name] = field
    main_field = "stdout"
    if main_field not in result:
        main_field = max(sizes, key=lambda name: sizes[name], default="prompt")
    replaced[main_field] = _in_shape_of(result[main_field], note)
    return replaced


def _text(event: Event) -> str:
    """The whole of the result, as text."""
    response = event.payload.get("tool_response")
    if not isinstance(response, dict):
        return _readable(response)
    if "stdout" not in response:
        return _readable(response.get("content") or response)
    if "persistedOutputPath" in response:  # The hook is given only its start.
        whole = disk.read(str(response["persistedOutputPath"]))
        if whole:
            return whole
    return f"{response['stdout']}\n{response.get('stderr', '')}".rstrip()


def _readable(value: object) -> str:
    """Any part of a result as plain lines, without the punctuation of JSON."""
    if isinstance(value, list):
        return "\n".join(map(_readable, value))
    if not isinstance(value, dict):
        return str(value)
    if "text" in value:
        return str(value["text"])
    return "\n".join(f"{name}: {_readable(field)}" for name, field in value.items())


def _lines(text: str) -> Iterator[str]:
    """The text's lines, with each long one cut into several."""
    for line in text.split("\n"):
        for start in range(0, len(line) or 1, _LINE_CHARACTERS):
            yield line[start : start + _LINE_CHARACTERS]


def _save(event: Event, folder: str, text: str) -> str:
    """Write the text to a new file in this folder of the project, and return its path."""
    from voc_hooks.redaction import redact

    path = f"{folder}/{os.urandom(4).hex()}.txt"
    event.project.ignore_private_files()
    disk.write(event.project.path(path), "\n".join(_lines(redact(text))), private=True)
    disk.keep_newest(event.project.path(folder), _KEPT_FILES)
    return path
