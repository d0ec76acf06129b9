"""Where a task stands, in words: the parts that the handoff, the state and a session's briefing share."""

from __future__ import annotations

import os

from voc_hooks.store.task_rows import COMPLETED, DEFERRED, IN_PROGRESS, PENDING, SKIPPED, STALE
from voc_hooks.task.coverage import Coverage, page_spans
from voc_hooks.task.project import DRAFTS, FINAL, HANDOFF
from voc_hooks.wording import clip, listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.store.task_rows import Read, Unit
    from voc_hooks.task.active import ActiveTask

NOTE_KINDS = ("done", "constraint", "decision", "ruled-out", "failure")

_MAX_FORBIDDEN = 20


def current_unit(task: ActiveTask) -> Unit | None:
    """The unit of the last checkpoint while it is in progress, else the one that work would go on with."""
    unit = task.store.unit(task.row.checkpoint_unit) if task.row.checkpoint_unit else None
    return unit if unit and unit.status == IN_PROGRESS else task.upcoming()


def headline(task: ActiveTask) -> str:
    completed, total = task.progress()
    row = task.row
    line = task.say(
        "standing.headline",
        name=clip(row.name, 60),
        root=clip(row.root, 80),
        done=completed,
        total=total,
    )
    if skipped := task.store.count_units(SKIPPED):
        line += task.say("standing.skipped", count=skipped)
    if row.paused:
        line += task.say("standing.paused")
    if row.driver is not None:
        line += task.say("standing.auto")
    return line


def failed_line(task: ActiveTask) -> str:
    failed = [
        f"{each.unit_id} ({task.say(f'gateway.cause_{each.cause}')})"
        for each in task.store.failed_units()
    ]
    return task.say("standing.failed", units=listing(failed, room=200)) if failed else ""


def breakpoint_lines(
    task: ActiveTask, unit: Unit, room: int, *, with_pictures: bool = True
) -> list[str]:
    """Which of the unit's pages and files are saved in its draft, which were only read, and which remain."""
    coverage = Coverage(task, unit)
    reads = {
        path: read
        for path, read in coverage.files.items()
        if with_pictures or path not in coverage.images
    }
    lines = [task.say("standing.in_progress", unit=clip(unit.id, 80))]
    if task.store.has_summary(unit.id):
        lines.append(task.say("standing.draft", path=task.summary_path(unit)))
    if os.path.exists(task.project.path(refused := draft_paths(unit)[0])):
        lines.append(task.say("standing.refused_draft", path=refused))
    for state in ("saved", "unsaved", "unread"):
        pages = [number for number, read in coverage.pages.items() if _state(read) == state]
        files = [_file(task, path, read) for path, read in reads.items() if _state(read) == state]
        if (
            names := [task.say("standing.pages", pages=page_spans(pages)), *files]
            if pages
            else files
        ):
            lines.append(
                task.say(
                    f"standing.{state}",
                    count=len(pages) + len(files),
                    files=listing(names, room=room),
                )
            )
    return lines


def draft_paths(unit: Unit) -> tuple[str, str]:
    """Where a summary that was refused is kept, and its findings."""
    stem = f"{DRAFTS}/{unit.summary_name.removesuffix('.md')}"
    return f"{stem}.md", f"{stem}.json"


def _state(read: Read | None) -> str:
    return "unread" if read is None or not read.whole else "saved" if read.saved else "unsaved"


def _file(task: ActiveTask, path: str, read: Read | None) -> str:
    if read and read.saved and not read.whole:
        return task.say("standing.partly", path=task.raw_path(path), line=read.lines + 1)
    return task.raw_path(path)


def next_step(task: ActiveTask, unit: Unit | None) -> str:
    if unit is None:
        step = task.say(
            "standing.all_done" if task.row.is_concluded else "standing.report_next", final=FINAL
        )
        return step + task.say("sampling.rest") if task.store.count_units(DEFERRED) else step
    return task.say(
        "standing.go_on" if unit.status == IN_PROGRESS else "standing.take_next",
        unit=clip(unit.id, 80),
    )


def resume_prompt(task: ActiveTask, unit: Unit | None) -> str:
    name = clip(task.row.name, 60)
    if unit is None:
        return task.say("standing.resume_finished", name=name)
    return task.say("standing.resume", name=name, handoff=HANDOFF, unit=clip(unit.id, 80))


def note_lines(task: ActiveTask, length: int | None = None) -> list[str]:
    """What the work is for, and all that was noted about it. `length` clips each text."""
    lines = question_lines(task, length)
    notes = task.store.notes()
    for kind in NOTE_KINDS:
        lines += [_note_line(task, kind, note.text, length) for note in notes if note.kind == kind]
    return lines


def question_lines(task: ActiveTask, length: int | None = None) -> list[str]:
    if not task.row.question:
        return []
    return [_note_line(task, "question", task.row.question, length)]


def _note_line(task: ActiveTask, kind: str, text: str, length: int | None) -> str:
    return task.say(f"standing.{kind}", text=clip(text, length or len(text)))


def save_step(task: ActiveTask, unit: Unit) -> str:
    text = {"labels": "FILE"} if unit.kind else {"summary": task.summary_path(unit)}
    return task.step("checkpoint", unit=unit.id, **text)


def forbidden_paths(task: ActiveTask, open_unit: Unit | None) -> list[str]:
    """Shared files and other units' folders, as many as are worth naming. The guard closes the rest as well."""
    store = task.store
    if task.row.paused or task.upcoming() is None:
        return []
    paths = store.shared_paths(_MAX_FORBIDDEN // 2)
    for status in (COMPLETED, SKIPPED, IN_PROGRESS, STALE, PENDING):
        for unit_id, folder in store.folders(status, max(0, _MAX_FORBIDDEN - len(paths))):
            if open_unit is None or unit_id != open_unit.id:
                paths += [folder] if folder else store.paths_of(unit_id)[:3]
    return [task.raw_path(path) for path in paths[:_MAX_FORBIDDEN]]
