"""Say where a task stands: to the user now, or to a new session."""

import json
from typing import Any

from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import NEXT, Reply, paragraphs
from voc_hooks.session.checkpoints import record_checkpoint
from voc_hooks.task import situation
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.state import STATUS_FIELDS, state_markdown
from voc_hooks.task.losses import losses
from voc_hooks.task.project import HANDOFF, MANIFEST, SAMPLE_UNITS, STATE_JSON
from voc_hooks.wording import listing

_MAX_IDS = 100


def status(caller: Caller) -> Reply:
    if preparing := caller.others_prepare():
        message = preparing.refusal(caller.language).message(caller.language)
        return Reply(message, {"taskName": None, "preparing": preparing.as_json()})
    task = caller.find_task()
    warnings = [caller.say("workflow.bad_setting", fault=fault) for fault in caller.settings.faults]
    if task is None:
        return Reply(
            paragraphs(caller.no_task().message(caller.language), *warnings), {"taskName": None}
        )
    try:
        current_task(caller)
    except VocError as error:
        warnings.append(error.message(task.language))
    warnings = [*losses(task), *warnings]
    (completed, total), upcoming, accounts = (
        task.progress(),
        situation.current_unit(task),
        accounts_of(task),
    )
    data = {
        "taskName": task.row.name,
        "rootDir": task.row.root,
        "question": task.row.question,
        "paused": bool(task.row.paused),
        "auto": task.row.driver is not None,
        "outage": task.row.outage,
        "progress": {"completed": completed, "total": total},
        "counts": {name: task.store.count_units(status) for status, name in STATUS_FIELDS.items()},
        **{
            name: task.store.unit_ids(status, limit=_MAX_IDS)
            for status, name in STATUS_FIELDS.items()
        },
        "nextUnitId": upcoming.id if upcoming else None,
        "statePath": STATE_JSON,
        "handoffPath": HANDOFF,
        "material": accounts,
        "warnings": warnings,
    }
    state = state_markdown(task).partition("\n\n")[2].strip()
    material = [
        *_totals(task, accounts),
        *accounts.get("problems", []),
        *accounts.get("questions", []),
    ]
    return Reply(
        paragraphs(state, *(f"- {line}" for line in material), *warnings),
        data,
        [NEXT] if upcoming else [],
    )


def handoff(caller: Caller) -> Reply:
    """The task's, unless there is none or the calling session is at other work."""
    task = None if caller.others_prepare() else caller.find_task()
    member = task.store.member(caller.context.key) if task and caller.context else None
    if task is None or (caller.context and not (member and task.upcoming())):
        from voc_hooks.operations.handoff import session_handoff

        return session_handoff(caller)
    used = caller.used_tokens()
    unit = task.unit(member.unit_id) if member and member.unit_id else situation.current_unit(task)
    record_checkpoint(task, "manual", unit.id if unit else None, used)
    prompt = situation.resume_prompt(task, unit)
    message = task.say("workflow.handoff_written", path=HANDOFF, prompt=prompt)
    return Reply(message, {"handoffPath": HANDOFF, "resumePrompt": prompt}, ["/clear"])


def changes_reply(task: ActiveTask, stale: list[str], news: list[str]) -> Reply:
    """What a look at the folder found."""
    (completed, total), upcoming, accounts = (
        task.progress(),
        situation.current_unit(task),
        accounts_of(task),
    )
    message = paragraphs(
        task.say("prepare.found", name=task.row.name, count=total, root=task.row.root),
        task.say("prepare.kept", done=completed) if completed else None,
        task.say("prepare.stale", count=len(stale), units=listing(stale)) if stale else None,
        task.say("prepare.next" if completed else "prepare.first", unit=upcoming.id)
        if upcoming
        else None,
        *accounts["inferred"],
        *_totals(task, accounts),
        *(warnings := [*losses(task), *accounts["problems"]]),
        *news,
        *accounts["questions"],
    )
    data = {
        "statePath": STATE_JSON,
        "sampleUnitsPath": SAMPLE_UNITS,
        "manifestPath": MANIFEST,
        "unitCount": total,
        "nextUnitId": upcoming.id if upcoming else None,
        "staleUnits": stale[:_MAX_IDS],
        "questions": accounts["questions"],
        "warnings": warnings,
    }
    return Reply(message, data, [NEXT] if upcoming else [])


def accounts_of(task: ActiveTask) -> dict[str, Any]:
    return json.loads(task.store.listing("accounts")) or {}


def _totals(task: ActiveTask, accounts: dict[str, Any]) -> list[str]:
    lines = []
    for what in ("files", "rows"):
        counts = {
            name: count
            for name, count in accounts.get(what, {}).items()
            if count and name != "total"
        }
        if counts:
            parts = [
                task.say(f"accounts.{what}_{name}", count=count) for name, count in counts.items()
            ]
            lines.append(task.say(f"accounts.{what}", parts=task.say("accounts.comma").join(parts)))
    return lines
