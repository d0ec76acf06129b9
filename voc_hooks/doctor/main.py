"""Run the checks, make the repairs that were asked for, and tell the results."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from voc_hooks.doctor import hooks, installation, limit, runtime, task_files
from voc_hooks.doctor.result import FAULT, FIXED, OK, SKIPPED, WARNING, Result, fault
from voc_hooks.doctor.setup import Setup, as_in_a_session
from voc_hooks.errors import VocError
from voc_hooks.messages import say
from voc_hooks.operations.reply import Reply
from voc_hooks.task.project import Project

Check = Callable[[Setup], Iterator[Result]]

CHECKS: dict[str, Check] = {
    "python": runtime.check_python,
    "libraries": runtime.check_libraries,
    "host": installation.check_host,
    "plugin": installation.check_plugin,
    "hooks": hooks.check_hooks,
    "server": runtime.check_server,
    "settings": installation.check_settings,
    "limit": limit.check_limit,
    "task": task_files.check_task,
}
FIX = "claude-voc doctor --fix"
_MARKS = {OK: "✓", FIXED: "✓", SKIPPED: "-", WARNING: "!", FAULT: "✗"}


def doctor(project: Project, *, fix: bool = False) -> Reply:
    """Run every check. With `fix`, also make each repair that a check offers."""
    results_by_check = {
        name: _check_and_repair(check, project, fix) for name, check in CHECKS.items()
    }
    with as_in_a_session(project) as setup:
        language = setup.language
    lines = []
    checks = []
    counts: Counter[str] = Counter()
    can_repair = False
    for name, results in results_by_check.items():
        for result in results:
            lines.append(_lines(name, result, language))
            checks.append(_fields(name, result, language))
            counts[result.status] += 1
            if result.repair:
                can_repair = True
    ending = say(language, _closing_key(counts), faults=counts[FAULT], warnings=counts[WARNING])
    return Reply(
        "\n".join([*lines, "", ending]),
        {"checks": checks, "faults": counts[FAULT], "warnings": counts[WARNING]},
        [FIX] if can_repair and not fix else [],
        error_code="faults_found" if counts[FAULT] else None,
    )


def _closing_key(counts: Counter[str]) -> str:
    if counts[FAULT]:
        return "doctor.faults_found"
    if counts[WARNING]:
        return "doctor.usable"
    return "doctor.healthy"


def _check_and_repair(check: Check, project: Project, fix: bool) -> list[Result]:
    """What a check finds. After any repairs, that is the repairs and what it finds then."""
    results = _run_check(check, project)
    if not fix:
        return results
    repairs = [_repair(result, result.repair, project) for result in results if result.repair]
    if not repairs:
        return results
    return repairs + _run_check(check, project)


def _run_check(check: Check, project: Project) -> list[Result]:
    """What one check finds. A check that crashes gives a fault."""
    try:
        with as_in_a_session(project) as setup:
            return list(check(setup))
    except VocError as error:
        return [fault("doctor.check_failed", reason=error)]
    except Exception as error:  # On a broken machine, the other checks matter all the more.
        return [fault("doctor.check_failed", reason=repr(error))]


def _repair(result: Result, repair: Callable[[], object], project: Project) -> Result:
    """Make a repair, and return the result as fixed, or else the fault of the repair."""
    try:
        with as_in_a_session(project):
            repair()
    except Exception as error:
        return fault("doctor.repair_failed", reason=error)
    return replace(result, status=FIXED, repair=None)


def _lines(name: str, result: Result, language: str) -> str:
    """A result as the terminal shows it, with its fix indented below."""
    title = say(language, f"doctor.title_{name}")
    line = f"{_MARKS[result.status]} {title}{result.message(language)}"
    fix = result.fix(language)
    if not fix:
        return line
    return "\n    ".join(f"{line}\n→ {fix}".splitlines())


def _fields(name: str, result: Result, language: str) -> dict[str, object]:
    return {
        "check": name,
        "status": result.status,
        "code": result.code,
        "message": result.message(language),
        "fix": result.fix(language),
        "fixable": bool(result.repair),
    }
