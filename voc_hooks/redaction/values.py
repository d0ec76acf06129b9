"""What the rules share: how a value is judged, and how it is masked."""

from __future__ import annotations

import re

from voc_hooks.redaction.mask import MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

JUDGED_CHARACTERS = 100

_FLAGS = re.VERBOSE | re.ASCII
_STAND_INS = (MASK, "${", "$(", "{{", "<", "***")
_WORD = r"[A-Z]?[a-z]{3,}|[A-Z]{4,}"


def mask_values(
    text: str,
    pattern: str,
    is_secret: Callable[[re.Match[str]], bool],
    rest: str = "",
) -> str:
    """Mask the group `value` of each match that `is_secret` accepts.

    A value that is spared is searched again, since it may hold the next name. To keep that quick,
    the pattern takes only the start of a long value, and `rest` matches what follows.
    """
    search = re.compile(pattern, _FLAGS).search
    pieces = []
    copied = 0
    match = search(text)
    while match:
        start, end = match.span("value")
        # A value that ends at a mask is the name of what was masked there.
        if not is_secret(match) or text.startswith(MASK, end):
            match = search(text, start)
            continue
        if rest and end - start >= JUDGED_CHARACTERS:
            following = re.compile(rest, _FLAGS).match(text, end)
            end = following.end() if following else end
        pieces += [text[copied:start], MASK]
        copied = end
        match = search(text, end)
    return "".join(pieces) + text[copied:]


def is_written_out(match: re.Match[str]) -> bool:
    """Whether the value is the thing itself, and not a variable or a mark that stands for it."""
    value = match["value"]
    if value.startswith(_STAND_INS):
        return False
    name = value.strip("$%")
    is_variable = value.startswith(("$", "%")) and name.isidentifier() and name.isupper()
    return not is_variable


def is_hexadecimal(value: str) -> bool:
    return not value.lower().strip("0123456789abcdef")


def looks_random(value: str) -> bool:
    """Whether a long value is made like a key, and not of words, of a number or of a UUID."""
    characters = "".join(filter(str.isalnum, value))
    is_uuid = len(value) == 36 and value.count("-") == 4
    if characters.isdigit() or is_uuid:
        return False
    if is_hexadecimal(value):
        return True
    in_words = sum(map(len, re.findall(_WORD, value)))
    numbers = re.findall(r"[A-Za-z][0-9]", value)
    if len(numbers) >= 3:
        return True
    is_mixed_case = not value.islower() and not value.isupper()
    return is_mixed_case and in_words < 0.55 * len(characters)
