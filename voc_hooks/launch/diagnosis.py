"""Why an installer failed.

pip says "No matching distribution" alike for a dead network, a stale mirror and a missing wheel. So
a failed request is taken from its log, and the other two are told apart by whether the pins are
known to have wheels for this platform.
"""

import errno
import os
import re
from collections.abc import Callable
from dataclasses import dataclass

from voc_hooks.launch.platforms import Platform
from voc_hooks.wording import clip

NO_ROOM = 20_000_000  # Too few bytes even for pip itself, whose set-up hides its errors.

_ERROR_NUMBER = re.compile(r"(Errno|WinError|os error) (\d+)")
_DISK = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
_PERMISSION = {errno.EACCES, errno.EPERM, errno.EROFS}
_CERTIFICATE = re.compile(r"certificate.verify|peer certificate", re.IGNORECASE)
_HTTP_STATUS = re.compile(
    r"\b(?!404)[45]\d\d (Client Error|Server Error|error responses|Forbidden|Unauthorized)"
    r"|HTTP (status|error)"
)
# The first line has pip's words, and the second uv's.
_NETWORK = re.compile(
    r"Could not fetch URL(?!.* 404 )|Max retries|Connection broken|timed out|incomplete-download"
    r"|Failed to fetch|sending request|response body|network timeout"
)
_UNRESOLVED = re.compile(r"No matching distribution|No solution found")
_ERROR = re.compile(r"error:", re.IGNORECASE)


@dataclass(frozen=True)
class Diagnosis:
    cause: str  # Its message is `launch.cause_<cause>`.
    evidence: str  # The installer's own words.


def diagnose(output: str, platform: Platform, free_bytes: int) -> Diagnosis:
    """Name the cause of a failed install, from what the installer printed."""
    lines = _latest_first(output)
    gap = platform.gap()
    unresolved = f"no_wheel_{gap}" if gap else "index_lacks"
    signs: dict[str, Callable[[str], object]] = {
        "disk": lambda line: _error_numbers(line) & _DISK,
        "certificate": _CERTIFICATE.search,
        "index_error": _HTTP_STATUS.search,
        "network": _NETWORK.search,
        "permission": lambda line: _error_numbers(line) & _PERMISSION,
        unresolved: _UNRESOLVED.search,
    }
    for cause, shows_cause in signs.items():
        for line in lines:
            if shows_cause(line):
                return Diagnosis(cause, clip(line, 400))
    cause = "disk" if free_bytes < NO_ROOM else "unknown"
    return Diagnosis(cause, clip(_last_words(lines), 400))


def _latest_first(output: str) -> list[str]:
    """The installer's messages, one a line and the latest first, without those about retries."""
    # uv gives an error's causes on indented lines of their own.
    joined = re.sub(r"\s*\n\s+(?=\S)", " ", output)
    lines = [line.strip() for line in reversed(joined.splitlines())]
    # A try that was repeated may have worked.
    return [line for line in lines if line and "Retrying" not in line]


def _last_words(lines: list[str]) -> str:
    """The latest line that begins with "error:", or else the latest of all."""
    for line in lines:
        if _ERROR.match(line):
            return line
    return lines[0] if lines else ""


def _error_numbers(line: str) -> set[int | None]:
    """The system's error numbers in a line. Their words would be in the user's language."""
    numbers: set[int | None] = set()
    for kind, number in _ERROR_NUMBER.findall(line):
        if os.name == "nt" and kind != "Errno":  # OSError translates Windows' own codes.
            numbers.add(OSError(None, None, None, int(number)).errno)
        else:
            numbers.add(int(number))
    return numbers
