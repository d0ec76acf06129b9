"""Run a program that may be missing, broken or stuck."""

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from voc_hooks.wording import clip

PATIENCE = 90


class ProgramFailed(Exception):
    """Its text is the program's last words."""


def output_of(
    command: Sequence[str | Path],
    stdin: str = "",
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
) -> str:
    """Run a program and return what it printed. Any failure is a ProgramFailed."""
    try:
        done = subprocess.run(
            command, input=stdin.encode(), env=env, cwd=cwd, capture_output=True, timeout=PATIENCE
        )
    except OSError as error:
        raise ProgramFailed(str(error)) from error
    except subprocess.TimeoutExpired as error:
        raise ProgramFailed(f"timeout, {PATIENCE} s") from error
    if done.returncode:
        raise ProgramFailed(
            last_line(done.stderr.decode(errors="replace")) or f"exit {done.returncode}"
        )
    return done.stdout.decode(errors="replace")


def last_line(text: str) -> str:
    return clip(text.strip().rpartition("\n")[2], 400)
