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
    found = [
        (name, result) for name, check in CHECKS.items() for result in _results(check, project, fix)
    ]
    with as_in_a_session(project) as setup:
        language = setup.language
    counts = Counter(result.status for _, result in found)
    verdict = (
        "doctor.faults_found"
        if counts[FAULT]
        else "doctor.usable"
        if counts[WARNING]
        else "doctor.healthy"
    )
    lines = [_lines(name, result, language) for name, result in found]
    ending = say(language, verdict, faults=counts[FAULT], warnings=counts[WARNING])
    checks = [_fields(name, result, language) for name, result in found]
    return Reply(
        "\n".join([*lines, "", ending]),
        {"checks": checks, "faults": counts[FAULT], "warnings": counts[WARNING]},
        [FIX] if not fix and any(result.repair for _, result in found) else [],
        error_code="faults_found" if counts[FAULT] else None,
    )


def _results(check: Check, project: Project, fix: bool) -> list[Result]:
    results = _run(check, project)
    repairs = [
        _repair(result, result.repair, project) for result in results if fix and result.repair
    ]
    return [*repairs, *_run(check, project)] if repairs else results


def _run(check: Check, project: Project) -> list[Result]:
    try:
        with as_in_a_session(project) as setup:
            return list(check(setup))
    except Exception as error:  # On a broken machine, the other checks matter all the more.
        return [
            fault(
                "doctor.check_failed", reason=error if isinstance(error, VocError) else repr(error)
            )
        ]


def _repair(result: Result, repair: Callable[[], object], project: Project) -> Result:
    try:
        with as_in_a_session(project):
            repair()
    except Exception as error:
        return fault("doctor.repair_failed", reason=error)
    return replace(result, status=FIXED, repair=None)


def _lines(name: str, result: Result, language: str) -> str:
    line = (
        f"{_MARKS[result.status]} {say(language, f'doctor.title_{name}')}{result.message(language)}"
    )
    fix = result.fix(language)
    return "\n    ".join(f"{line}\n→ {fix}".splitlines() if fix else [line])


def _fields(name: str, result: Result, language: str) -> dict[str, object]:
    words = {"message": result.message(language), "fix": result.fix(language)}
    return {
        "check": name,
        "status": result.status,
        "code": result.code,
        **words,
        "fixable": bool(result.repair),
    }
