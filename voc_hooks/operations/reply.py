"""What an operation answers, and what a failure answers in its place."""

import errno
import os
import sqlite3
from dataclasses import dataclass, field
from typing import Any

from voc_hooks.errors import VocError
from voc_hooks.messages import say
from voc_hooks.store.database import is_damage, result_code

COLUMNS = "claude-voc context columns"
NEXT = "claude-voc context next"
REPORT = "claude-voc context report"

_SYSTEM_ERRORS = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "disk_full"),
    **dict.fromkeys((errno.EROFS, errno.EACCES, errno.EPERM), "read_only"),
}
_SQLITE_ERRORS = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR_WRITE: "disk_full",  # All that it says of a quota or a size limit.
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_BUSY: "busy",
}


@dataclass
class Reply:
    message: str
    data: dict[str, Any] = field(default_factory=dict)
    next_actions: list[str] = field(default_factory=list)
    error_code: str | None = None
    page: str | None = None  # A page of a pack that comes with it, to save the model a request.

    def as_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "assistantMessage": self.message,
            "data": self.data,
            "nextActions": self.next_actions,
        }
        if self.error_code:
            fields["error"] = {"code": self.error_code}
        return fields


def failure(error: Exception, language: str) -> Reply:
    """Turn the error that is being handled into a sentence, and log any traceback."""
    from voc_hooks.log import log_crash
    from voc_hooks.redaction import redact

    if isinstance(error, VocError):
        return Reply(redact(error.message(language)), error_code=error.code)
    log = log_crash("command")
    cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
    path = getattr(error, "filename", None)
    if path:
        cause = f"{path}: {cause}"
    code = _code_of(error)
    return Reply(say(language, f"workflow.{code}", cause=redact(cause), log=log), error_code=code)


def _code_of(error: Exception) -> str:
    """Name the kind of an unexpected error, as the messages under `workflow.` have it."""
    if is_damage(error):
        return "damaged_database"
    if isinstance(error, TimeoutError):
        return "busy"
    if isinstance(error, OSError):
        return _SYSTEM_ERRORS.get(error.errno or 0, "disk_error")
    if not isinstance(error, sqlite3.OperationalError):
        return "crash"
    code = getattr(error, "sqlite_errorcode", 0)
    path = getattr(error, "filename", None)
    if code == sqlite3.SQLITE_CANTOPEN and path and not os.access(os.path.dirname(path), os.W_OK):
        return "read_only"
    return _SQLITE_ERRORS.get(code) or _SQLITE_ERRORS.get(result_code(error), "disk_error")


def paragraphs(*lines: str | None) -> str:
    """Join the lines that are not empty."""
    return "\n".join(filter(None, lines))
