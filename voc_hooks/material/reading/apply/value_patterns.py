"""How a rule's value is compared with a cell. A `*` at its start or end stands for any text."""

from voc_hooks.material.reading.readings import folded

_ANY = "*"
_AS_PROFILES_SHOW = str.maketrans("“”|", '""/')


def compared(value: str) -> str:
    """A value or a cell as it is compared: without case or spaces."""
    return folded(value).translate(_AS_PROFILES_SHOW)


def is_pattern(value: str) -> bool:
    return _has_open_start(value) or _has_open_end(value)


def fits(pattern: str, text: str) -> bool:
    """Whether a text fits a pattern. Both are given as they are compared."""
    if _has_open_start(pattern) and _has_open_end(pattern):
        return pattern[1:-1] in text
    if _has_open_start(pattern):
        return text.endswith(pattern[1:])
    return text.startswith(pattern[:-1])


def replaced(cell: str, pattern: str, replacement: str) -> str:
    """A cell that fits the pattern, with its new value.

    A `*` in the replacement keeps the text on that side: `113/*=2024/*` changes only the year.
    """
    if pattern == _ANY:
        return replacement.replace(_ANY, cell, 1)
    start, end = _span_of_fixed_part(cell, pattern)
    before = cell[:start] if _has_open_start(replacement) else ""
    after = cell[end:] if _has_open_end(replacement) else ""
    return (before + _fixed_part(replacement) + after).strip()


def _span_of_fixed_part(cell: str, pattern: str) -> tuple[int, int]:
    """Where in the cell the part of the pattern between its stars starts and ends."""
    origins = []  # For each character that is compared, its place in the cell.
    for place, character in enumerate(cell):
        origins += [place] * len(compared(character))
    fixed = _fixed_part(pattern)
    text = compared(cell)
    first = text.find(fixed) if _has_open_end(pattern) else text.rfind(fixed)
    last = first + len(fixed) - 1
    return origins[first], origins[last] + 1


def _fixed_part(pattern: str) -> str:
    fixed = pattern
    if _has_open_start(pattern):
        fixed = fixed.removeprefix(_ANY)
    if _has_open_end(pattern):
        fixed = fixed.removesuffix(_ANY)
    return fixed


def _has_open_start(value: str) -> bool:
    # Several stars in a row are a masked name or a rating.
    return value.startswith(_ANY) and not value.startswith(2 * _ANY)


def _has_open_end(value: str) -> bool:
    return value.endswith(_ANY) and not value.endswith(2 * _ANY)
