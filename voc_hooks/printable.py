"""Keep what a file holds from steering a terminal, or from starting a line of its own."""

import json
import re

# The controls other than a tab and the line breaks, and the marks that reverse the text after them.
_CONTROLS = "\0-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069"
_SEQUENCE = r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"
_CONTROL = re.compile(f"[{_CONTROLS}]")
_SEQUENCE_OR_CONTROL = re.compile(f"{_SEQUENCE}|[{_CONTROLS}]")
_OTHER_BREAK = re.compile("\r\n|[\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
_RAW_IN_JSON = re.compile(f"[{_CONTROLS}\x85\u2028\u2029]")


def without_controls(text: str) -> str:
    """The text without control characters, and without the escape sequences that they start."""
    if _CONTROL.search(text) is None:
        return text
    return _SEQUENCE_OR_CONTROL.sub("", text)


def without_sequences(text: str) -> str:
    """The text without escape sequences, such as colour codes. Its other controls stay."""
    return re.sub(_SEQUENCE, "", text)


def printable(text: str) -> str:
    """The text as it may be sent to a terminal."""
    return _OTHER_BREAK.sub("\n", without_controls(text))


def printable_json(value: object) -> str:
    """JSON that is safe to print. It loses nothing, since the controls are escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return _RAW_IN_JSON.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def one_line(text: str) -> str:
    """The text with a tab for each run of line breaks, of any kind."""
    if text.isprintable():
        return text
    return "\t".join(filter(None, without_controls(text).splitlines()))
