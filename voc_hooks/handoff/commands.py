"""Which commands still count as failing, after another has run."""

from __future__ import annotations

from voc_hooks.guard.words import PIPES, commands, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.story import Passage

_KEPT_FAILURES = 8
_LONGEST = 8_000  # Characters. A longer command is a script, which nobody runs twice.


class Program:
    """One program that a command ran. The filters after a `|` are none."""

    def __init__(self, words: list[str], ending: str) -> None:
        self.words = [word for word in words if not _is_short_option(word)]
        self.ending = ending

    def covers(self, earlier: Program) -> bool:
        """Whether it does all that the earlier did, as `pytest tests` covers `pytest tests/a.py`."""
        if self.words[:1] != earlier.words[:1]:
            return False
        for word in self.words:
            if not any(_includes(word, other) for other in earlier.words):
                return False
        return all(word in self.words or _is_path(word) for word in earlier.words)


def after_run(failures: list[Passage], run: Passage, *, has_failed: bool) -> list[Passage]:
    """`run` has the command in `about`, and the end of its output in `text`.

    A command stands for its last program, since what comes before, such as `cd`, prepares for it.
    """
    programs = _programs(run.about)
    proven = _proven(programs)
    remaining = []
    is_in_doubt = False
    for failure in failures:
        failed = _programs(failure.about)[-1]
        again = [program for program in programs if program.covers(failed)]
        if not again:
            remaining.append(failure)
        elif has_failed and programs[-1] not in again:
            remaining.append(failure)  # The command may have ended before it got that far.
        elif not any(program in proven for program in again):
            is_in_doubt = True
    if has_failed:
        remaining.append(run)
    elif is_in_doubt:
        run.remark = "status_hidden"
        remaining.append(run)
    return remaining[-_KEPT_FAILURES:]


def _programs(command: str) -> list[Program]:
    """Never empty."""
    programs = []
    is_filter = False
    for part in commands(command[:_LONGEST], powershell=False):
        if part.words and not is_filter:
            programs.append(Program([plain(word) for word in part.words], part.ending))
        is_filter = part.ending in PIPES
    return programs or [Program([command], ";")]


def _proven(programs: list[Program]) -> list[Program]:
    """Those whose failure would have failed the command: not `a` in `a | tail` or `a; echo`."""
    proven = []
    if programs[-1].ending not in PIPES:
        proven.append(programs[-1])
    for program in reversed(programs[:-1]):
        if program.ending != "&&":
            break
        proven.append(program)
    return proven


def _includes(word: str, other: str) -> bool:
    """A folder includes its files, and a file its tests."""
    return other == word or other.startswith((word.rstrip("/") + "/", word + "::"))


def _is_path(word: str) -> bool:
    return "/" in word or "." in word


def _is_short_option(word: str) -> bool:
    """Such as -q, -x or -vv, which seldom change what is tested."""
    return word.startswith("-") and not word.startswith("--")
