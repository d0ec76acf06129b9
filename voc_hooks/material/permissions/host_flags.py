"""The flags that the running Claude Code was started with. It tells a plugin none of them."""

import os
import re
from itertools import takewhile

_DISALLOWED = ("--disallowedTools", "--disallowed-tools")
# Commas and spaces part the rules, except in parentheses.
_RULE = re.compile(r"(?:\([^)]*\)|[^ ,])+")


def command_line(pid: int) -> list[str]:
    """A process's arguments, or none on a system with no /proc."""
    try:
        with open(f"/proc/{pid}/cmdline", "rb") as file:
            return os.fsdecode(file.read()).split("\0")[1:-1]
    except OSError:
        return []


def disallowed_tools(arguments: list[str]) -> list[str]:
    rules = []
    for values in _values(arguments, *_DISALLOWED):
        for value in values:
            rules += _RULE.findall(value)
    return rules


def settings(arguments: list[str]) -> list[str]:
    """The value of each `--settings`, which is a file's path or JSON."""
    return [values[0] for values in _values(arguments, "--settings") if values]


def added_folders(arguments: list[str]) -> list[str]:
    return [value for values in _values(arguments, "--add-dir") for value in values]


def _values(arguments: list[str], *names: str) -> list[list[str]]:
    """For each use of the flag, what follows it up to the next flag."""
    uses = []
    for index, argument in enumerate(takewhile(lambda each: each != "--", arguments)):
        name, has_value, value = argument.partition("=")
        if name in names:
            following = takewhile(lambda each: not each.startswith("-"), arguments[index + 1 :])
            uses.append([value] if has_value else list(following))
    return uses
