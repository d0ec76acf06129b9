"""Ending a process that the rig started, with all that it started in turn."""

import os
import signal
import subprocess
from contextlib import suppress


def kill_tree(pid: int) -> None:
    """Killing the process group is not enough: the host gives each shell and hook a group of its
    own.
    """
    if os.name == "nt":
        subprocess.run(["taskkill", "/f", "/t", "/pid", str(pid)], capture_output=True, timeout=30)
        return
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True, timeout=10)
    parents = {int(child): int(parent) for child, parent in map(str.split, listing.splitlines())}
    doomed = [pid]
    while doomed:
        victim = doomed.pop()
        doomed += [child for child, parent in parents.items() if parent == victim]
        with suppress(ProcessLookupError):
            os.kill(victim, signal.SIGKILL)
