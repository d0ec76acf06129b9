"""A save that was refused is kept beside the summaries, and replaces none."""

from __future__ import annotations

from voc_hooks import fastjson
from voc_hooks.redaction import redact
from voc_hooks.store import disk
from voc_hooks.task.situation import draft_paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.store.task_rows import Unit
    from voc_hooks.task.active import ActiveTask


def keep(task: ActiveTask, unit: Unit, summary: str, findings: object) -> str:
    """Write a refused save's summary and findings, and return the summary's path."""
    summary_path, findings_path = draft_paths(unit)
    task.project.ignore_private_outputs()
    if summary:
        disk.write(task.project.path(summary_path), redact(summary), private=True)
    if findings:
        text = findings if isinstance(findings, str) else fastjson.dumps(findings)
        disk.write(task.project.path(findings_path), text, private=True)
    return summary_path


def keep_arguments(task: ActiveTask, arguments: Json) -> None:
    """Keep what a call tried to save. The call may have been too malformed to reach the checks."""
    unit = task.store.unit(str(arguments.get("unitId")))
    if unit is None:
        return
    coding = None
    # Findings that an earlier draft has kept are not written over.
    if not findings_of(task, unit):
        coding = arguments.get("labels") or arguments.get("findings")
    keep(task, unit, str(arguments.get("summary") or ""), coding)


def summary_of(task: ActiveTask, unit: Unit) -> str | None:
    summary_path, _ = draft_paths(unit)
    return disk.read(task.project.path(summary_path))


def findings_of(task: ActiveTask, unit: Unit) -> str | None:
    _, findings_path = draft_paths(unit)
    return disk.read(task.project.path(findings_path))


def keep_answers(task: ActiveTask, unit: Unit, answers: str) -> None:
    """Keep a save's answers to facets, as JSON, until the unit is saved."""
    task.project.ignore_private_outputs()
    disk.write(task.project.path(_answers_path(unit)), answers, private=True)


def answers_of(task: ActiveTask, unit: Unit) -> str | None:
    return disk.read(task.project.path(_answers_path(unit)))


def remove(task: ActiveTask, unit: Unit) -> None:
    for path in (*draft_paths(unit), _answers_path(unit)):
        disk.remove(task.project.path(path))


def _answers_path(unit: Unit) -> str:
    summary_path, _ = draft_paths(unit)
    return f"{summary_path.removesuffix('.md')}.answers"
