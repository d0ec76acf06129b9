"""Put users' names and texts into a message, a list or a command, at a bounded length."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SHELL_SAFE = "-_./+"


def clip(text: str, length: int) -> str:
    """One line of at most `length` characters."""
    line = " ".join(text[: length * 4].split())
    return line if len(line) <= length else line[: length - 1] + "…"


def listing(
    names: list[str],
    total: int | None = None,
    *,
    room: int = 400,
    say: "Callable[..., str] | None" = None,
) -> str:
    """As many names as fit into `room` characters, and how many more there are.

    With `say`, the rest are told of in words, as a client's report needs.
    """
    shown: list[str] = []
    for name in names:
        room -= len(name) + 2
        if room < 0 and shown:
            break
        shown.append(clip(name, 200))
    if total is None:
        total = len(names)
    text = ", ".join(shown)
    if total > len(shown) and say:
        return say("report.and_more", names=text, count=total - len(shown))
    if total > len(shown):
        text += f" … (+{total - len(shown)})"
    return text


def halves_up(value: float) -> float:
    """Nudge a number, so that a half is then rounded away from zero, as a spreadsheet does."""
    return value * (1 + 1e-12)


def percent(part: float, whole: int) -> str:
    """A share in whole percent, but never rounded to none or to all."""
    share = part / whole if whole else 0
    if 0 < share < 0.001:
        return "<0.1%"
    if 0 < share < 0.01 or 0.99 < share < 1:
        return f"{min(halves_up(share), 0.999):.1%}"
    return f"{halves_up(share):.0%}"


def timestamp(seconds: float | None = None) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def quoted(word: str) -> str:
    """One argument of a shell command, whatever it holds."""
    if word and all(character.isalnum() or character in _SHELL_SAFE for character in word):
        return word
    return "'" + word.replace("'", "'\"'\"'") + "'"
