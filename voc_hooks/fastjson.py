"""JSON for hooks: the `json` module's own C parser and writer, without the module.

`import json` brings in `re` and `enum`, which cost as much as starting Python. A hook would pay
that on every tool call.
"""

from __future__ import annotations

import _json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class _Options:
    strict = True
    object_hook = object_pairs_hook = array_hook = None
    parse_int = int
    parse_float = parse_constant = float


# `_json` is private, and it changes: 3.15 added `array_hook`. Where our calls do not fit it, `json`
# does the work.
try:
    _scan = _json.make_scanner(_Options)  # type: ignore[arg-type]
except (AttributeError, TypeError):
    from json import JSONDecoder

    _scan = JSONDecoder().raw_decode  # type: ignore[assignment]


def loads(data: bytes) -> Any:
    """Parse one UTF-8 document. Raises ValueError."""
    text = data.removeprefix(_BYTE_ORDER_MARK).decode("utf-8", "replace").strip()
    try:
        value, end = _scan(text, 0)
    except (StopIteration, SystemError, ValueError):
        end = -1
    if end == len(text):
        return value
    import json  # Only it can say what is wrong, and on which line.

    return json.loads(text)


def dumps(value: object, *, ascii_only: bool = False) -> str:
    quote = _json.encode_basestring_ascii if ascii_only else _json.encode_basestring
    try:
        # The arguments are those that `json.dumps(value, default=str)` gives it.
        encode = _json.make_encoder(None, str, quote, None, ": ", ", ", False, False, True)
        return "".join(encode(value, 0))
    except (AttributeError, TypeError):
        import json

        return json.dumps(value, ensure_ascii=ascii_only, default=str)
