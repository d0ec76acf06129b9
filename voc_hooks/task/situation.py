"""Where a task stands, in words: what the handoff, the state and a session's briefing share."""

from __future__ import annotations

import os

from voc_hooks.store.task_rows import (
    ANY_MEMBER,
    COMPLETED,
    DEFERRED,
    IN_PROGRESS,
    PENDING,
    SKIPPED,
    STALE,
)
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
    """The last checkpoint's unit while it is in progress, else the one that comes next."""
    if task.row.checkpoint_unit:
        unit = task.store.unit(task.row.checkpoint_unit)
        if unit and unit.status == IN_PROGRESS:
            return unit
    return task.upcoming()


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
    skipped = task.store.count_units(SKIPPED)
    if skipped:
        line += task.say("standing.skipped", count=skipped)
    if row.paused:
        line += task.say("standing.paused")
    if row.driver is not None:
        line += task.say("standing.auto")
    return line


def failed_line(task: ActiveTask) -> str:
    """The units that auto mode has skipped, each with its cause. It is empty if there are none."""
    failed = []
    for failure in task.store.failed_units():
        cause = task.say(f"gateway.cause_{failure.cause}")
        failed.append(f"{failure.unit_id} ({cause})")
    if not failed:
        return ""
    return task.say("standing.failed", units=listing(failed, room=200))


def breakpoint_lines(
    task: ActiveTask, unit: Unit, room: int, *, with_pictures: bool = True
) -> list[str]:
    """Which of a unit's pages and files are saved, which were only read, and which remain."""
    lines = [task.say("standing.in_progress", unit=clip(unit.id, 80))]
    if task.store.has_summary(unit.id):
        lines.append(task.say("standing.draft", path=task.summary_path(unit)))
    refused, _ = draft_paths(unit)
    if os.path.exists(task.project.path(refused)):
        lines.append(task.say("standing.refused_draft", path=refused))

    coverage = Coverage(task, unit)
    reads = dict(coverage.files)
    if not with_pictures:
        for path in coverage.images:
            del reads[path]
    for state in ("saved", "unsaved", "unread"):
        pages = [number for number, read in coverage.pages.items() if _state(read) == state]
        names = [_file(task, path, read) for path, read in reads.items() if _state(read) == state]
        count = len(pages) + len(names)
        if pages:
            names.insert(0, task.say("standing.pages", pages=page_spans(pages)))
        if names:
            files = listing(names, room=room)
            lines.append(task.say(f"standing.{state}", count=count, files=files))
    return lines


def draft_paths(unit: Unit) -> tuple[str, str]:
    """Where a summary that was refused is kept, and its findings."""
    stem = f"{DRAFTS}/{unit.summary_name.removesuffix('.md')}"
    return f"{stem}.md", f"{stem}.json"


def _state(read: Read | None) -> str:
    if read is None or not read.whole:
        return "unread"
    if read.saved:
        return "saved"
    return "unsaved"


def _file(task: ActiveTask, path: str, read: Read | None) -> str:
    """Name a file, and the line to go on from where only its start is saved."""
    if read and read.saved and not read.whole:
        return task.say("standing.partly", path=task.raw_path(path), line=read.lines + 1)
    return task.raw_path(path)


def is_left_to_workers(task: ActiveTask) -> bool:
    """Whether a session runs auto mode. One that was begun at a terminal waits for a session."""
    return task.row.driver not in (None, ANY_MEMBER)


def next_step(task: ActiveTask, unit: Unit | None) -> str:
    """What to do next: go on with `unit`, or where there is none, finish the task."""
    if unit and is_left_to_workers(task):
        return task.say("standing.left_to_workers")
    if unit and unit.status == IN_PROGRESS:
        return task.say("standing.go_on", unit=clip(unit.id, 80))
    if unit:
        return task.say("standing.take_next", unit=clip(unit.id, 80))
    if task.row.is_concluded:
        step = task.say("standing.all_done", final=FINAL)
    else:
        step = task.say("standing.report_next", final=FINAL)
    if task.store.count_units(DEFERRED):
        step += task.say("sampling.rest")
    return step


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
    """The command or tool call that saves a unit. An extract has labels and no summary."""
    if unit.kind:
        return task.step("checkpoint", unit=unit.id, labels="FILE")
    return task.step("checkpoint", unit=unit.id, summary=task.summary_path(unit))


def forbidden_paths(task: ActiveTask, open_unit: Unit | None) -> list[str]:
    """A few of the shared files and other units' folders. The guard closes the rest as well."""
    store = task.store
    if task.row.paused or task.upcoming() is None:
        return []
    paths = store.shared_paths(_MAX_FORBIDDEN // 2)
    for status in (COMPLETED, SKIPPED, IN_PROGRESS, STALE, PENDING):
        room = max(0, _MAX_FORBIDDEN - len(paths))
        for unit_id, folder in store.folders(status, room):
            if open_unit and unit_id == open_unit.id:
                continue
            if folder:
                paths.append(folder)
            else:
                paths += store.paths_of(unit_id)[:3]
    return [task.raw_path(path) for path in paths[:_MAX_FORBIDDEN]]
