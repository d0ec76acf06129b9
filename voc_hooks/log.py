"""The log of crashes, in the data folder."""

import os
import time
import traceback
from contextlib import suppress

from voc_hooks.locations import data_dir
from voc_hooks.redaction import redact
from voc_hooks.store import disk

_MAX_BYTES = 1_000_000


def log_crash(where: str) -> str:
    """Append the exception that is being handled, and return the log's path.

    It never raises, since its callers are the last resort.
    """
    path = os.path.join(data_dir(), "errors.log")
    now = time.strftime("%Y-%m-%d %H:%M:%S")
    with suppress(OSError):
        os.makedirs(data_dir(), exist_ok=True)
        disk.make_owner_only(path)
        if os.path.exists(path) and os.path.getsize(path) > _MAX_BYTES:
            os.replace(path, path + ".old")
        with open(path, "a", encoding="utf-8", errors="replace", opener=disk.owner_only) as file:
            file.write(f"{now} {where}\n{redact(traceback.format_exc())}\n")
    return path
