"""A context is one model window: a session, or one subagent in it."""

from __future__ import annotations

import os
import sys
import time

WORKER = "voc:unit-worker"  # The type of our own agent.

_SILENCE_SECONDS = (
    600  # With no process to look at, a context counts as gone after this long without a hook.
)


class Context:
    __slots__ = ("agent", "key", "pid", "session")

    def __init__(self, session: str, agent: str | None = None) -> None:
        self.session = session
        self.agent = agent
        self.key = f"{session}/{agent}" if agent else session
        pid = os.environ.get("CLAUDE_PID", "")  # From 2.1.214.
        if not pid:  # On Windows a hook's parent is the venv's launcher, and not the host.
            pid = listed_pid(session) if os.name == "nt" else os.environ.get("HOOK_PARENT_PID", "")
        self.pid = int(pid) if pid.isdecimal() else None

    @classmethod
    def from_key(cls, key: str) -> Context:
        session, _, agent = key.partition("/")
        return cls(session, agent or None)


def listed_pid(session: str) -> str:
    """The host keeps a `sessions/<pid>.json`. A killed one leaves it behind, so after `--resume` the newest counts."""
    from voc_hooks.locations import config_dir

    folder, found = os.path.join(config_dir(), "sessions"), [(0.0, "")]
    names = os.listdir(folder) if os.path.isdir(folder) else []
    for name in (name for name in names if name.endswith(".json")):
        try:
            with open(os.path.join(folder, name), "rb") as file:
                if f'"sessionId":"{session}"'.encode() in file.read():
                    found.append((os.fstat(file.fileno()).st_mtime, name.removesuffix(".json")))
        except OSError:  # Its session has just ended.
            continue
    return max(found)[1]


def seems_alive(pid: int | None, seen_at: float) -> bool:
    """A killed session sends no SessionEnd, so its claim is judged by its process."""
    is_running = _is_running(pid, seen_at) if pid else None
    return time.time() - seen_at < _SILENCE_SECONDS if is_running is None else is_running


if sys.platform == "win32":  # There os.kill() ends the process, or sends it Ctrl-C.
    _SYNCHRONIZE_AND_QUERY = 0x00101000
    _ERROR_INVALID_PARAMETER = 87  # No process has this id.
    _WAIT_TIMEOUT = 258
    _SECONDS_FROM_1601_TO_1970 = 11_644_473_600

    def _is_running(pid: int, seen_at: float) -> bool | None:
        """None where Windows will not say. It reuses ids quickly, so a process younger than `seen_at` is another."""
        import ctypes

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.OpenProcess.restype = ctypes.c_void_p
        process = ctypes.c_void_p(
            kernel.OpenProcess(_SYNCHRONIZE_AND_QUERY, False, ctypes.c_uint32(pid))
        )
        if not process:
            return False if ctypes.get_last_error() == _ERROR_INVALID_PARAMETER else None
        try:
            if kernel.WaitForSingleObject(process, 0) != _WAIT_TIMEOUT:
                return False  # It has ended, and someone still holds a handle to it.
            created, *others = (ctypes.c_uint64() for _ in range(4))
            if not kernel.GetProcessTimes(process, *map(ctypes.byref, (created, *others))):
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
