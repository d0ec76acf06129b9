"""Which commands still count as failing, after another has run."""

from __future__ import annotations

import os

from voc_hooks.guard.words import PIPES, commands, plain
from voc_hooks.handoff.story import STATUS_HIDDEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.story import Passage

_KEPT_FAILURES = 8
_LONGEST = 8_000  # Characters. A longer command is a script, which nobody runs twice.
# What these run is the program: `python -m pytest` is `pytest`, and `sh check` is `bash check`.
_INTERPRETERS = ("python", "node", "ruby", "perl", "sh", "bash", "zsh")
# Before another program, these only prepare for it.
_PREPARING = ("cd", "export", "source", "echo", "cat", "sed", "touch", "mkdir", "rm", "cp", "mv")


class Program:
    """One program that a command ran. The filters after a `|` are none."""

    def __init__(self, words: list[str], folder: str, ending: str) -> None:
        self.words = [word for word in words if not _is_short_option(word)]
        if self.words and _is_interpreter(self.words[0]):
            self.words = self.words[1:] or words
        self.folder = folder  # Where a `cd` of the same command had gone.
        self.ending = ending

    def covers(self, earlier: Program) -> bool:
        """Whether it does all that the earlier did, as `pytest a` covers `pytest a/b.py`."""
        if self.words[:1] != earlier.words[:1]:
            return False
        if self.folder and earlier.folder and self.folder != earlier.folder:
            return False
        for word in self.words:
            if not any(_includes(word, other) for other in earlier.words):
                return False
        return all(word in self.words or _is_path(word) for word in earlier.words)


def after_run(failures: list[Passage], run: Passage, *, has_failed: bool) -> list[Passage]:
    """The failures that remain after a run, whose `about` is its command."""
    programs = _programs(run.about)
    remaining = [failure for failure in failures if not _is_run_again(failure, programs)]
    was_failing = [failure for failure in failures if failure not in remaining]
    if has_failed:
        remaining.append(run)
    elif not all(_is_run_again(failure, _proven(programs)) for failure in was_failing):
        # A failed command was run again, but its exit status does not show that it passed.
        run.remark = STATUS_HIDDEN
        remaining.append(run)
    return remaining[-_KEPT_FAILURES:]


def _is_run_again(failure: Passage, programs: list[Program]) -> bool:
    """Whether these programs repeat a failure. Any part of `ruff && pytest` may have failed."""
    failed = _programs(failure.about)
    suspects = [each for each in failed[:-1] if each.words and each.words[0] not in _PREPARING]
    suspects.append(failed[-1])
    return all(any(program.covers(suspect) for program in programs) for suspect in suspects)


def _programs(command: str) -> list[Program]:
    """The programs that a command runs. There is always one."""
    programs = []
    folder = ""
    is_filter = False
    for part in commands(command[:_LONGEST], powershell=False):
        words = [plain(word) for word in part.words]
        if words[:1] == ["cd"]:
            folder = os.path.basename(os.path.normpath(words[-1]))
        if words and not is_filter:
            programs.append(Program(words, folder, part.ending))
        is_filter = part.ending in PIPES
    return programs or [Program([command], "", ";")]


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
    """Whether `word` names all that `other` does, as a folder its files or a file its tests."""
    return other == word or other.startswith((word.rstrip("/") + "/", word + "::"))


def _is_interpreter(word: str) -> bool:
    """Whether it names an interpreter, in any folder and of any version."""
    return os.path.basename(word).rstrip("0123456789.") in _INTERPRETERS


def _is_path(word: str) -> bool:
    """Whether a word looks like the name of a file or a folder."""
    return "/" in word or "." in word


def _is_short_option(word: str) -> bool:
    """Whether it is an option such as -q, -x or -vv, which seldom changes what is tested."""
    return word.startswith("-") and not word.startswith("--")
