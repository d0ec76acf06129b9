"""The files that a word of a shell command stands for: after variables, braces and wildcards."""

from __future__ import annotations

import os
from itertools import islice, product

from voc_hooks.guard.words import LITERAL, UNKNOWN, VARIABLE, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Past these a word is given up on, since each variable or pair of braces multiplies its spellings.
_MAX_SPELLINGS = 100
_MAX_CHARACTERS = 1_000


def expand(word: str, folder: str, variables: dict[str, list[str]]) -> Iterator[str]:
    """Lazily, since a wildcard may match 100,000 files and the first closed one settles it."""
    patterns = (
        pattern for spelling in substitute(word, variables) for pattern in _braces(spelling)
    )
    for pattern in islice(patterns, _MAX_SPELLINGS):
        if pattern and UNKNOWN not in pattern:
            drive, path = os.path.splitdrive(_native(os.path.expanduser(pattern)))
            parts = [part for part in path.split("/") if part]
            yield from _matches(plain(drive) + os.sep if path.startswith("/") else folder, parts)


def substitute(word: str, variables: dict[str, list[str]]) -> Iterator[str]:
    """A loop's variable has several values."""
    pieces = word.split(VARIABLE)
    names = list(dict.fromkeys(pieces[1::2]))
    for values in islice(
        product(*(variables.get(name, [UNKNOWN]) for name in names)), _MAX_SPELLINGS
    ):
        value_of = dict(zip(names, values, strict=True))
        filled = [value_of[piece] if index % 2 else piece for index, piece in enumerate(pieces)]
        yield "".join(filled) if sum(map(len, filled)) <= _MAX_CHARACTERS else UNKNOWN


def _native(path: str) -> str:
    """Git Bash calls C:/data `/c/data`."""
    return f"{path[1]}:{path[2:]}" if os.name == "nt" and path[:1] == path[2:3] == "/" else path


def _braces(word: str) -> list[str]:
    heads = [""]
    while (start := _find(word, "{")) >= 0:
        choices, closed, rest = word[start + 1 :].partition("}")
        if not closed or "," not in choices:
            break
        heads = [head + word[:start] + choice for head in heads for choice in choices.split(",")][
            :_MAX_SPELLINGS
        ]
        word = rest
    return [head + word for head in heads]


def _matches(folder: str, parts: list[str]) -> Iterator[str]:
    """A class such as `[1-3]` is not expanded, which leaves it to the check of the output."""
    if not parts:
        yield folder
    elif _find(parts[0], "*") < 0 and _find(parts[0], "?") < 0:
        if os.path.exists(path := os.path.join(folder, plain(parts[0]))):
            yield from _matches(path, parts[1:])
    elif _find(parts[0], "[") < 0 and os.path.isdir(folder) and os.access(folder, os.R_OK):
        with os.scandir(folder) as entries:
            for entry in entries:
                if not entry.name.startswith(".") and _fits(entry.name, parts[0]):
                    yield from _matches(entry.path, parts[1:])


def _fits(name: str, pattern: str) -> bool:
    reached = {0}  # How much of the name the pattern so far can stand for.
    symbols = iter(pattern)
    for symbol in symbols:
        if symbol == "*":
            reached = set(range(min(reached), len(name) + 1))
        elif symbol == "?":
            reached = {at + 1 for at in reached if at < len(name)}
        else:
            letter = next(symbols) if symbol == LITERAL else symbol
            reached = {at + 1 for at in reached if name.startswith(letter, at)}
        if not reached:
            return False
    return len(name) in reached


def _find(word: str, symbol: str) -> int:
    """Where the symbol first stands unquoted, or -1."""
    return word.replace(LITERAL + symbol, "__").find(symbol)
