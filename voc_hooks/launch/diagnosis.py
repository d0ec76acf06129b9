"""Why an installer failed.

pip says "No matching distribution" alike for a dead network, a stale mirror and a missing wheel. So a failed request
is taken from its log, and the other two are told apart by whether the pins are known to have wheels for this platform.
"""

import errno
import os
import re
from dataclasses import dataclass

from voc_hooks.launch.platforms import Platform
from voc_hooks.wording import clip

NO_ROOM = 20_000_000  # Too few bytes even for pip itself, whose set-up hides its errors.

_ERROR_NUMBER = re.compile(r"(Errno|WinError|os error) (\d+)")
_DISK = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
_PERMISSION = {errno.EACCES, errno.EPERM, errno.EROFS}
_CERTIFICATE = re.compile(r"certificate.verify|peer certificate", re.IGNORECASE)
_HTTP_STATUS = re.compile(
    r"\b(?!404)[45]\d\d (Client Error|Server Error|error responses|Forbidden|Unauthorized)|HTTP (status|error)"
)
_NETWORK = re.compile(
    r"Could not fetch URL(?!.* 404 )|Max retries|Connection broken|timed out|incomplete-download"  # pip's
    r"|Failed to fetch|sending request|response body|network timeout"  # uv's
)
_UNRESOLVED = re.compile(r"No matching distribution|No solution found")
_ERROR = re.compile(r"error:", re.IGNORECASE)


@dataclass(frozen=True)
class Diagnosis:
    cause: str  # Its message is `launch.cause_<cause>`.
    evidence: str  # The installer's own words.


def diagnose(output: str, platform: Platform, free_bytes: int) -> Diagnosis:
    # A try that was repeated may have worked, and uv gives an error's causes on lines of their own.
    joined = re.sub(r"\s*\n\s+(?=\S)", " ", output)
    lines = [
        line.strip()
        for line in reversed(joined.splitlines())
        if line.strip() and "Retrying" not in line
    ]
    last_words = next(filter(_ERROR.match, lines), lines[0] if lines else "")
    suspects = {
        "disk": (line for line in lines if _error_numbers(line) & _DISK),
        "certificate": filter(_CERTIFICATE.search, lines),
        "index_error": filter(_HTTP_STATUS.search, lines),
        "network": filter(_NETWORK.search, lines),
        "permission": (line for line in lines if _error_numbers(line) & _PERMISSION),
        f"no_wheel_{platform.gap()}" if platform.gap() else "index_lacks": filter(
            _UNRESOLVED.search, lines
        ),
    }
    for cause, evidence in suspects.items():
        if line := next(evidence, None):
            return Diagnosis(cause, clip(line, 400))
    return Diagnosis("disk" if free_bytes < NO_ROOM else "unknown", clip(last_words, 400))


def _error_numbers(line: str) -> set[int | None]:
    """By number, since the system words them in the user's language. On Windows, OSError translates its own codes."""
    return {
        OSError(None, None, None, int(number)).errno
        if os.name == "nt" and kind != "Errno"
        else int(number)
        for kind, number in _ERROR_NUMBER.findall(line)
    }
