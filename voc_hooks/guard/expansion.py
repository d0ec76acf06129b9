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
    """The paths that exist for a word, one by one, since a wildcard may match 100,000 files."""
    for pattern in islice(_patterns(word, variables), _MAX_SPELLINGS):
        if not pattern or UNKNOWN in pattern:
            continue
        drive, path = os.path.splitdrive(_native(os.path.expanduser(pattern)))
        start = plain(drive) + os.sep if path.startswith("/") else folder
        yield from _matches(start, [part for part in path.split("/") if part])


def substitute(word: str, variables: dict[str, list[str]]) -> Iterator[str]:
    """The word with its variables filled in, in each way. A loop's variable has several values."""
    pieces = word.split(VARIABLE)  # Text and variables' names take turns.
    names = list(dict.fromkeys(pieces[1::2]))
    choices = [variables.get(name, [UNKNOWN]) for name in names]
    for values in islice(product(*choices), _MAX_SPELLINGS):
        value_of = dict(zip(names, values, strict=True))
        filled = pieces.copy()
        filled[1::2] = [value_of[name] for name in pieces[1::2]]
        if sum(map(len, filled)) > _MAX_CHARACTERS:
            yield UNKNOWN
        else:
            yield "".join(filled)


def _patterns(word: str, variables: dict[str, list[str]]) -> Iterator[str]:
    for spelling in substitute(word, variables):
        yield from _braces(spelling)


def _native(path: str) -> str:
    """The path as the system spells it. Git Bash calls C:/data `/c/data`."""
    if os.name == "nt" and path[:1] == "/" and path[2:3] == "/":
        return f"{path[1]}:{path[2:]}"
    return path


def _braces(word: str) -> list[str]:
    """The spellings of a word with braces: `a{1,2}` is `a1` and `a2`."""
    heads = [""]
    while True:
        start = _find_unquoted(word, "{")
        inside, closed, rest = word[start + 1 :].partition("}")
        if start < 0 or not closed or "," not in inside:
            return [head + word for head in heads]
        heads = [head + word[:start] + choice for head in heads for choice in inside.split(",")]
        del heads[_MAX_SPELLINGS:]
        word = rest


def _matches(folder: str, parts: list[str]) -> Iterator[str]:
    """The paths below a folder that fit the parts of a pattern."""
    if not parts:
        yield folder
        return
    for path in _children(folder, parts[0]):
        yield from _matches(path, parts[1:])


def _children(folder: str, pattern: str) -> Iterator[str]:
    """The paths in a folder that fit one part of a pattern. A wildcard skips hidden names."""
    has_wildcard = _find_unquoted(pattern, "*") >= 0 or _find_unquoted(pattern, "?") >= 0
    if not has_wildcard:
        path = os.path.join(folder, plain(pattern))
        if os.path.exists(path):
            yield path
        return
    if _find_unquoted(pattern, "[") >= 0:
        return  # A class such as `[1-3]` is left to the check of the output.
    if os.path.isdir(folder) and os.access(folder, os.R_OK):
        with os.scandir(folder) as entries:
            for entry in entries:
                if not entry.name.startswith(".") and _fits(entry.name, pattern):
                    yield entry.path


def _fits(name: str, pattern: str) -> bool:
    """Whether a name fits a pattern of `*` and `?`. `fnmatch` would import `re`."""
    reached = {0}  # How much of the name the pattern so far can stand for.
    symbols = iter(pattern)
    for symbol in symbols:
        if symbol == "*":
            reached = set(range(min(reached), len(name) + 1))
        elif symbol == "?":
            reached = {length + 1 for length in reached if length < len(name)}
        else:
            letter = next(symbols) if symbol == LITERAL else symbol
            reached = {length + 1 for length in reached if name.startswith(letter, length)}
        if not reached:
            return False
    return len(name) in reached


def _find_unquoted(word: str, symbol: str) -> int:
    """Where the symbol first stands unquoted, or -1."""
    return word.replace(LITERAL + symbol, "__").find(symbol)
