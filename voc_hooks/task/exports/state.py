"""The state, for tools and for people. Its JSON file is committed, so that holds no note."""

from __future__ import annotations

from voc_hooks import fastjson
from voc_hooks.store.task_rows import (
    COMPLETED,
    DEFERRED,
    IN_PROGRESS,
    PENDING,
    SKIPPED,
    STALE,
    Failure,
)
from voc_hooks.task import project, situation
from voc_hooks.task.exports.json_text import json_file
from voc_hooks.task.exports.writing import write_known
from voc_hooks.wording import listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.task.active import ActiveTask
    from voc_hooks.task.exports.reading import Reading

STATUS_FIELDS = {
    COMPLETED: "completed",
    IN_PROGRESS: "inProgress",
    PENDING: "pending",
    STALE: "stale",
    SKIPPED: "skipped",
    DEFERRED: "outsideSample",
}
# These fields are kept ready as JSON. Each has its value for when it is missing.
_LISTINGS = {
    "summaries": "{}",
    "corrections": "[]",
    "reports": "{}",
    "lastReport": "null",
    "templates": "{}",
    "reviewOffered": "false",
    "sample": "null",
    "valueGroups": "[]",
}
_MAX_ALLOWED_FILES = 200
_STATE_CHARACTERS = 3_900
NOTE_CHARACTERS = 200


def write(task: ActiveTask) -> bool:
    write_known(task, project.STATE_JSON, _state_json(task))
    return True


def read(reading: Reading) -> None:
    """Take in the task's row and listings, and tell `reading` which units have been saved."""
    task = reading.task
    store = task.store
    with reading.opened(project.STATE_JSON) as state:
        if store.task() is None:  # A run of auto mode goes on in whichever session comes first.
            task.row.driver = "" if state.get("auto") else None
        vars(task.row).update(_row_of(state))
        store.put(task.row)
        for name, empty in _LISTINGS.items():
            store.set_listing(name, fastjson.dumps(state[name]) if name in state else empty)
        for gap in state.get("reportGaps", []):
            if gap["reason"] == SKIPPED and "cause" in gap:
                store.put(Failure(unit_id=gap["unitId"], cause=gap["cause"], words=gap["error"]))
        for status, field in STATUS_FIELDS.items():
            for unit_id in state.get(field, []):
                reading.statuses[unit_id] = status
        for field in ("summaries", "completed", "skipped"):
            reading.saved.update(state.get(field, []))


def _row_of(state: Json) -> Json:
    """Turn the state's JSON into values for the columns of the task's row."""
    checkpoint = state.get("lastCheckpoint") or {}
    return {
        "one": 1,
        "name": state["taskName"],
        "root": state["rootDir"],
        "question": state.get("question") or "",
        "language": "en" if state.get("language") == "en" else "zh",
        "platform": state.get("platform", ""),
        "group_by": state.get("groupBy"),
        "paused": state.get("paused", False),
        "outage": state.get("outage"),
        "is_concluded": state.get("concluded", False),
        "revision": state.get("revision", 0),
        "budget_checkpoints": state.get("budgetCheckpoints", 0),
        "checkpoint_reason": checkpoint.get("reason"),
        "checkpoint_unit": checkpoint.get("unitId"),
        "checkpoint_tokens": checkpoint.get("usedTokens"),
        "checkpoint_at": checkpoint.get("at"),
    }


def state_markdown(task: ActiveTask, notes: list[str] | None = None) -> str:
    """The state for people. `notes` are lines to give in place of the question and the notes."""
    if notes is None:
        notes = situation.note_lines(task, length=NOTE_CHARACTERS)
    text = task.say("standing.title") + "\n"
    for line in _state_lines(task) + notes:
        if len(text) + len(line) < _STATE_CHARACTERS:
            text += f"\n- {line}"
    return text + "\n"


def _state_lines(task: ActiveTask) -> list[str]:
    row = task.row
    unit = situation.current_unit(task)
    lines = [situation.headline(task)]
    for status in STATUS_FIELDS:
        count = task.store.count_units(status)
        if count:
            units = listing(task.store.unit_ids(status, limit=30), count, room=250)
            lines.append(task.say(f"standing.units_{status}", count=count, units=units))
    if unit and unit.status == IN_PROGRESS:
        lines += situation.breakpoint_lines(task, unit, room=150)
    if row.outage:
        lines.append(task.say("standing.outage", words=row.outage))
    failed = situation.failed_line(task).strip()
    if failed:
        lines.append(failed)
    lines.append(situation.next_step(task, unit))
    if row.checkpoint_at:
        reason = task.say(f"standing.reason_{row.checkpoint_reason}")
        lines.append(task.say("standing.checkpoint", at=row.checkpoint_at, reason=reason))
    return lines


def _state_json(task: ActiveTask) -> str:
    row = task.row
    started = situation.current_unit(task)
    if started and started.status != IN_PROGRESS:
        started = None
    open_files = task.store.paths_of(started.id)[:_MAX_ALLOWED_FILES] if started else []
    values = {
        "taskName": row.name,
        "rootDir": row.root,
        "question": row.question,
        "language": row.language,
        "platform": row.platform,
        "groupBy": row.group_by,
        "paused": bool(row.paused),
        "auto": row.driver is not None,
        "outage": row.outage,
        "concluded": bool(row.is_concluded),
        "lastCheckpoint": _last_checkpoint(task),
        "budgetCheckpoints": row.budget_checkpoints,
        "forbiddenPaths": situation.forbidden_paths(task, started),
        "allowedFiles": [task.raw_path(path) for path in open_files],
    }
    fields = {name: fastjson.dumps(value) for name, value in values.items()}
    for status, name in STATUS_FIELDS.items():
        fields[name] = task.store.unit_ids_as_json(status)
    fields["reportGaps"] = _gaps_json(task)
    for name, empty in _LISTINGS.items():
        fields[name] = task.store.listing(name, empty)
    return json_file(task, fields)


def _last_checkpoint(task: ActiveTask) -> Json | None:
    row = task.row
    if not row.checkpoint_at:
        return None
    return {
        "reason": row.checkpoint_reason,
        "unitId": row.checkpoint_unit,
        "usedTokens": row.checkpoint_tokens,
        "at": row.checkpoint_at,
    }


def _gaps_json(task: ActiveTask) -> str:
    """The units that are skipped, stale or partly unread."""
    failures = {failure.unit_id: failure for failure in task.store.failed_units()}
    gaps = []
    for status in (SKIPPED, STALE):
        for unit_id in task.store.unit_ids(status):
            gap = {"unitId": unit_id, "reason": status}
            if unit_id in failures:
                gap["cause"] = failures[unit_id].cause
                gap["error"] = failures[unit_id].words
            gaps.append(fastjson.dumps(gap))
    unread = task.store.listing("gaps")[1:-1]  # This list is ready as JSON, and may be long.
    if unread:
        gaps.append(unread)
    return f"[{', '.join(gaps)}]"
