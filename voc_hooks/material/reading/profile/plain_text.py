"""Put a file's own words into a line of a profile, so that they cannot pass for the profile's."""

import unicodedata

from voc_hooks.wording import clip

_UNSEEN = ("Cc", "Cf", "Cs", "Zl", "Zp")  # Escapes, line breaks and marks that turn the direction.
_MARKS = str.maketrans("“”|", '""/')


def one_line(text: str, length: int) -> str:
    """The text on one short line, without the marks that part a profile's values."""
    return clip(_seen(text[: 4 * length]).translate(_MARKS), length)


def in_quotes(text: str, length: int) -> str:
    return f"“{one_line(text, length)}”"


def short_name(name: str, length: int) -> str:
    """A column's name, cut in the middle, since the questions of a grid differ at their ends."""
    name = " ".join(_seen(name).split()).replace("|", "…")
    if len(name) <= length:
        return name
    half = length // 2
    return f"{name[:half]}…{name[-half:]}"


def _seen(text: str) -> str:
    return "".join(" " if unicodedata.category(each) in _UNSEEN else each for each in text)


def plain_number(number: float) -> str:
    """A number with all its digits, and never with an exponent."""
    return f"{number:f}".rstrip("0").rstrip(".")
