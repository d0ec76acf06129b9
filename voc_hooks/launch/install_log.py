"""What an install of the libraries shows: one line for the user, and the rest in a log."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from voc_hooks import locations

_SECONDS_A_DOT = 3.0


def path() -> Path:
    return Path(locations.data_dir(), "install.log").absolute()


def clear() -> None:
    with suppress(OSError):
        path().write_bytes(b"")


def add(line: str) -> None:
    """Add a line if it can be written. A full disk is for the installer to report."""
    with suppress(OSError), path().open("a", encoding="utf-8") as log:
        log.write(line)


@contextmanager
def progress_line(words: str) -> Iterator[None]:
    """Say what is going on. In a terminal, dots follow for as long as it takes."""
    if not sys.stderr.isatty():
        _show(f"{words}\n")
        yield
        return
    ended = threading.Event()

    def add_dots() -> None:
        while not ended.wait(_SECONDS_A_DOT):
            _show(".")

    _show(words)
    dots = threading.Thread(target=add_dots, daemon=True)
    dots.start()
    try:
        yield
    finally:
        ended.set()
        dots.join()
        _show("\n")


def _show(text: str) -> None:
    print(text, end="", file=sys.stderr, flush=True)
