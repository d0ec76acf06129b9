"""Whether the host of a context still runs."""

from __future__ import annotations

import os
import sys
import time

from voc_hooks.locations import config_dir

# With no process to look at, a context counts as gone after this long without a hook.
_SILENCE_SECONDS = 600


def listed_pid(session: str) -> str:
    """The id of a session's host, from the `sessions/<pid>.json` that each host keeps.

    A killed one leaves its file behind, so after `--resume` the newest counts.
    """
    folder = os.path.join(config_dir(), "sessions")
    if not os.path.isdir(folder):
        return ""
    written_at = {}  # By the process id.
    for name in os.listdir(folder):
        pid, suffix = os.path.splitext(name)
        if suffix != ".json":
            continue
        try:
            with open(os.path.join(folder, name), "rb") as file:
                if f'"sessionId":"{session}"'.encode() in file.read():
                    written_at[pid] = os.fstat(file.fileno()).st_mtime
        except OSError:  # Its session has just ended.
            continue
    return max(written_at, key=lambda pid: written_at[pid], default="")


def seems_alive(pid: int | None, seen_at: float) -> bool:
    """Whether a context's host still runs. A session that is killed sends no SessionEnd."""
    if pid:
        is_running = _is_running(pid, seen_at)
        if is_running is not None:
            return is_running
    return time.time() - seen_at < _SILENCE_SECONDS


if sys.platform == "win32":  # There os.kill() ends the process, or sends it Ctrl-C.
    _SYNCHRONIZE_AND_QUERY = 0x00101000
    _ERROR_INVALID_PARAMETER = 87  # No process has this id.
    _WAIT_TIMEOUT = 258
    _SECONDS_FROM_1601_TO_1970 = 11_644_473_600

    def _is_running(pid: int, seen_at: float) -> bool | None:
        """Whether the process runs, or None where Windows will not say.

        It reuses ids quickly, so a process that is younger than `seen_at` is another.
        """
        import ctypes

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.OpenProcess.restype = ctypes.c_void_p
        handle = kernel.OpenProcess(_SYNCHRONIZE_AND_QUERY, False, ctypes.c_uint32(pid))
        process = ctypes.c_void_p(handle)
        if not process:
            return False if ctypes.get_last_error() == _ERROR_INVALID_PARAMETER else None
        try:
            if kernel.WaitForSingleObject(process, 0) != _WAIT_TIMEOUT:
                return False  # It has ended, and someone still holds a handle to it.
            created = ctypes.c_uint64()
            unused = ctypes.byref(ctypes.c_uint64())
            if not kernel.GetProcessTimes(process, ctypes.byref(created), unused, unused, unused):
                return None
            return created.value / 10_000_000 - _SECONDS_FROM_1601_TO_1970 <= seen_at
        finally:
            kernel.CloseHandle(process)

else:

    def _is_running(pid: int, seen_at: float) -> bool | None:
        try:
            os.kill(pid, 0)
        except (ProcessLookupError, OverflowError):
            return False
        except PermissionError:
            pass
        return not _is_zombie(pid)

    def _is_zombie(pid: int) -> bool:
        """A killed process keeps its id until it is reaped, which in a container may be never."""
        try:
            with open(f"/proc/{pid}/stat", "rb") as file:
                return file.read().rpartition(b") ")[2].startswith(b"Z")
        except OSError:  # Only Linux has this file.
            return False
