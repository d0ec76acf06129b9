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
_LISTINGS = {"summaries": "{}", "corrections": "[]", "reports": "{}", "sample": "null"}
_MAX_ALLOWED_FILES = 200
_STATE_CHARACTERS = 3_900
NOTE_CHARACTERS = 200


def write(task: ActiveTask) -> bool:
    write_known(task, project.STATE_JSON, _state_json(task))
    return True


def read(reading: Reading) -> None:
    task, store = reading.task, reading.task.store
    with reading.opened(project.STATE_JSON) as state:
        if store.task() is None:
            task.row.driver = "" if state.get("auto") else None
        vars(task.row).update(_row_of(state))
        store.put(task.row)
        for name, empty in _LISTINGS.items():
            store.set_listing(name, fastjson.dumps(state[name]) if name in state else empty)
        for gap in state.get("reportGaps", []):
            if gap["reason"] == SKIPPED and "cause" in gap:
                store.put(Failure(unit_id=gap["unitId"], cause=gap["cause"], words=gap["error"]))
        reading.statuses = {
            unit: status for status, field in STATUS_FIELDS.items() for unit in state.get(field, [])
        }
        reading.saved = {
            *state.get("summaries", ()),
            *state.get("completed", ()),
            *state.get("skipped", ()),
        }


def _row_of(state: Json) -> Json:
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
    row, unit = task.row, situation.current_unit(task)
    lines = [situation.headline(task)]
    for status in STATUS_FIELDS:
        if count := task.store.count_units(status):
            units = listing(task.store.unit_ids(status, limit=30), count, room=250)
            lines.append(task.say(f"standing.units_{status}", count=count, units=units))
    if unit and unit.status == IN_PROGRESS:
        lines += situation.breakpoint_lines(task, unit, room=150)
    if row.outage:
        lines.append(task.say("standing.outage", words=row.outage))
    lines += filter(None, [situation.failed_line(task).strip(), situation.next_step(task, unit)])
    if row.checkpoint_at:
        reason = task.say(f"standing.reason_{row.checkpoint_reason}")
        lines.append(task.say("standing.checkpoint", at=row.checkpoint_at, reason=reason))
    text = task.say("standing.title") + "\n"
    for line in lines + notes:
        if len(text) + len(line) < _STATE_CHARACTERS:
            text += f"\n- {line}"
    return text + "\n"


def _state_json(task: ActiveTask) -> str:
    row, store, unit = task.row, task.store, situation.current_unit(task)
    started = unit if unit and unit.status == IN_PROGRESS else None
    checkpoint = {
        "reason": row.checkpoint_reason,
        "unitId": row.checkpoint_unit,
        "usedTokens": row.checkpoint_tokens,
        "at": row.checkpoint_at,
    }
    open_files = store.paths_of(started.id)[:_MAX_ALLOWED_FILES] if started else []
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
        "lastCheckpoint": checkpoint if row.checkpoint_at else None,
        "budgetCheckpoints": row.budget_checkpoints,
        "forbiddenPaths": situation.forbidden_paths(task, started),
        "allowedFiles": [task.raw_path(path) for path in open_files],
    }
    fields = {name: fastjson.dumps(value) for name, value in values.items()}
    fields |= {name: store.unit_ids_as_json(status) for status, name in STATUS_FIELDS.items()}
    causes = {
        each.unit_id: {"cause": each.cause, "error": each.words} for each in store.failed_units()
    }
    gaps = [
        fastjson.dumps({"unitId": gap, "reason": status} | causes.get(gap, {}))
        for status in (SKIPPED, STALE)
        for gap in store.unit_ids(status)
    ]
    fields["reportGaps"] = f"[{', '.join(filter(None, [*gaps, store.listing('gaps')[1:-1]]))}]"
    return json_file(
        task, fields | {name: store.listing(name, empty) for name, empty in _LISTINGS.items()}
    )
