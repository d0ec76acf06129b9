"""What a command reads from a file or from standard input."""

import json
import os
import re
import sys
from typing import Any

from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller

_CODE_FENCE = re.compile(r"\A\s*```\w*\s*\n|\n```\s*\Z")  # Models copy JSON with it.


def read_text(caller: Caller, given: str) -> str:
    """The text of the file that an option names, or of standard input for "-"."""
    from voc_hooks.material.readers.decoding import decode

    text = decode(_read_bytes(caller, given))
    if text is None:
        raise VocError("workflow.not_text", path=given)
    return text


def read_optional(caller: Caller, given: str | None) -> str | None:
    """As `read_text`, for an option that may have been left out."""
    if given is None:
        return None
    return read_text(caller, given)


def _read_bytes(caller: Caller, given: str) -> bytes:
    if given == "-":
        return sys.stdin.buffer.read()
    path = caller.resolve(given)
    # A shell's `<(…)` gives a pipe, which is no regular file.
    if not os.path.exists(path) or os.path.isdir(path):
        raise VocError("workflow.missing_file", path=given[:200])
    with open(path, "rb") as file:
        return file.read()


def read_json(caller: Caller, given: str, shape: Any) -> Any:
    from pydantic import TypeAdapter, ValidationError

    from voc_hooks.schema.faults import describe

    try:
        return TypeAdapter(shape).validate_json(_CODE_FENCE.sub("", read_text(caller, given)))
    except ValidationError as error:
        raise VocError("evidence.bad_json", path=given, faults=describe(error)) from error


def host_status() -> dict[str, Any]:
    """The JSON that the host gives a status bar. Anything else counts as empty."""
    try:
        status = {} if sys.stdin.isatty() else json.loads(sys.stdin.buffer.read())
    except ValueError:
        return {}
    return status if isinstance(status, dict) else {}
