"""What an operation answers, and what a failure answers in its place."""

import errno
import os
import sqlite3
from dataclasses import dataclass, field
from typing import Any

from voc_hooks.errors import VocError
from voc_hooks.messages import say
from voc_hooks.store.database import is_damage, result_code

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
        fields = {
            "assistantMessage": self.message,
            "data": self.data,
            "nextActions": self.next_actions,
        }
        return fields | ({"error": {"code": self.error_code}} if self.error_code else {})


def failure(error: Exception, language: str) -> Reply:
    """Call it while `error` is being handled. The user gets a sentence, and the log any traceback."""
    from voc_hooks.log import log_crash
    from voc_hooks.redaction import redact

    if isinstance(error, VocError):
        return Reply(redact(error.message(language)), error_code=error.code)
    log, cause = (
        log_crash("command"),
        getattr(error, "strerror", None) or str(error) or type(error).__name__,
    )
    if path := getattr(error, "filename", None):
        cause = f"{path}: {cause}"
    code = _code_of(error)
    return Reply(say(language, f"workflow.{code}", cause=redact(cause), log=log), error_code=code)


def _code_of(error: Exception) -> str:
    if is_damage(error):
        return "damaged_database"
    if isinstance(error, TimeoutError):
        return "busy"
    if isinstance(error, OSError):
        return _SYSTEM_ERRORS.get(error.errno or 0, "disk_error")
    if not isinstance(error, sqlite3.OperationalError):
        return "crash"
    code, path = getattr(error, "sqlite_errorcode", 0), getattr(error, "filename", None)
    if code == sqlite3.SQLITE_CANTOPEN and path and not os.access(os.path.dirname(path), os.W_OK):
        return "read_only"
    return _SQLITE_ERRORS.get(code) or _SQLITE_ERRORS.get(result_code(error), "disk_error")


def paragraphs(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))
