"""Show long work on standard error: a bar for a person, or else a line now and then."""

import sys
import time
from typing import TYPE_CHECKING, Self

from voc_hooks.operations.caller import Caller
from voc_hooks.operations.preparing import how_far

_BAR_SECONDS = 0.1

if TYPE_CHECKING:
    import rich.progress

_PATIENCE_SECONDS = 1
_LINE_SECONDS = 5


class ProgressDisplay:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._is_terminal = sys.stderr.isatty()
        self._due = time.monotonic() + (_PATIENCE_SECONDS if self._is_terminal else _LINE_SECONDS)
        self._bar: rich.progress.Progress | None = None

    def __enter__(self) -> Self:
        self._caller.progress = self._show
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def _show(self, stage: str, done: int, total: int) -> None:
        """Show how far a stage has got, unless it is too soon after the start or the last time."""
        if time.monotonic() < self._due:
            return
        if self._is_terminal:
            self._due = time.monotonic() + _BAR_SECONDS
            self._show_bar(stage, done, total)
        else:
            self._due = time.monotonic() + _LINE_SECONDS
            print(how_far(self._caller.language, stage, done, total), file=sys.stderr, flush=True)

    def _show_bar(self, stage: str, done: int, total: int) -> None:
        label = self._caller.say(f"prepare.stage_{stage}")
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.add_task(label)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=label, completed=done, total=total or 1)
