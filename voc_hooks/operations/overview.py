"""Say where a task stands: to the user now, or to a new session."""

import json
import re
from typing import Any

from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import NEXT, Reply, paragraphs
from voc_hooks.operations.standing_templates import (
    project_templates,
    remembered_templates,
    templates_line,
)
from voc_hooks.session.checkpoints import record_checkpoint
from voc_hooks.store.task_rows import Unit
from voc_hooks.task import situation
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.state import STATUS_FIELDS, state_markdown
from voc_hooks.task.losses import losses
from voc_hooks.task.project import HANDOFF, MANIFEST, SAMPLE_UNITS, STATE_JSON
from voc_hooks.task.waves import wave_news, waves_of
from voc_hooks.wording import clip, listing

_MAX_IDS = 100
_LONGEST_FOR_A_MODEL = 600
_OF_A_COMMAND = re.compile(r"context (?=columns --)|--(?=(?:include|set|encoding) )")


def status(caller: Caller) -> Reply:
    """Say where the task stands, after taking in any edit. A fault is only a warning here."""
    preparing = caller.others_prepare()
    if preparing:
        message = preparing.refusal(caller.language).message(caller.language)
        return Reply(message, {"taskName": None, "preparing": preparing.as_json()})
    task = caller.find_task()
    faults = [caller.say("workflow.bad_setting", fault=fault) for fault in caller.settings.faults]
    if task is None:
        message = caller.no_task().message(caller.language)
        return Reply(paragraphs(message, *faults), {"taskName": None})
    try:
        current_task(caller)
    except VocError as error:
        faults.append(error.message(task.language))
    warnings = [*losses(task), *faults]

    accounts = accounts_of(task)
    data = _status_data(task) | {"material": accounts, "warnings": warnings}
    _title, _, state = state_markdown(task).partition("\n\n")
    material = _totals(task, accounts)
    material += _fields_line(task)
    templates = project_templates(task) | remembered_templates(task)
    if templates:
        data["templates"] = templates
        material.append(templates_line(task, templates))
    material += accounts.get("problems", [])
    material += accounts.get("questions", [])
    message = paragraphs(state.strip(), *(f"- {line}" for line in material), *warnings)
    if not data["nextUnitId"] or situation.is_left_to_workers(task):
        return Reply(message, data)
    return Reply(message, data, [NEXT])


def _fields_line(task: ActiveTask) -> list[str]:
    """Name the fields that this material gives a query, beyond those that every task has."""
    from voc_hooks.analysis.counting import gate_of
    from voc_hooks.store.facets import current_facets
    from voc_hooks.store.records import RecordStore, Selection
    from voc_hooks.store.subjects import stored_subjects

    store = RecordStore(task.material)
    store.gate = gate_of(task)
    names = [name for name in ("rating", "month") if store.has_any(Selection().having(name))]
    if stored_subjects(task.store):
        names.append("subject")
    if len(waves_of(task)) > 1:
        names.append("wave")
    names += [facet.name for facet in current_facets(task.store)]
    names += store.visible_attributes()
    if not names:
        return []
    shown = [clip(name, 30) for name in dict.fromkeys(names)]
    return [task.say("workflow.fields", fields=listing(shown, room=160))]


def _status_data(task: ActiveTask) -> dict[str, Any]:
    completed, total = task.progress()
    upcoming = situation.current_unit(task)
    counts = {}
    unit_ids = {}
    for unit_status, field in STATUS_FIELDS.items():
        counts[field] = task.store.count_units(unit_status)
        unit_ids[field] = task.store.unit_ids(unit_status, limit=_MAX_IDS)
    return {
        "taskName": task.row.name,
        "rootDir": task.row.root,
        "question": task.row.question,
        "paused": bool(task.row.paused),
        "auto": task.row.driver is not None,
        "outage": task.row.outage,
        "progress": {"completed": completed, "total": total},
        "counts": counts,
        **unit_ids,
        "nextUnitId": upcoming.id if upcoming else None,
        "statePath": STATE_JSON,
        "handoffPath": HANDOFF,
    }


def handoff(caller: Caller) -> Reply:
    """Write the task's handoff, or the session's where it is not at work on a task."""
    task = None if caller.others_prepare() else caller.find_task()
    if task is None or not _is_at_work_on(task, caller):
        from voc_hooks.operations.handoff import session_handoff

        return session_handoff(caller)
    unit = _own_unit(task, caller) or situation.current_unit(task)
    record_checkpoint(task, "manual", unit.id if unit else None, caller.used_tokens())
    prompt = situation.resume_prompt(task, unit)
    message = task.say("workflow.handoff_written", path=HANDOFF, prompt=prompt)
    return Reply(message, {"handoffPath": HANDOFF, "resumePrompt": prompt}, ["/clear"])


def _is_at_work_on(task: ActiveTask, caller: Caller) -> bool:
    if caller.context is None:  # A person at a terminal has no session to hand over.
        return True
    has_joined = task.store.member(caller.context.key) is not None
    return has_joined and task.upcoming() is not None


def _own_unit(task: ActiveTask, caller: Caller) -> Unit | None:
    member = task.store.member(caller.context.key) if caller.context else None
    if member is None or not member.unit_id:
        return None
    return task.unit(member.unit_id)


def changes_reply(
    task: ActiveTask, stale: list[str], news: list[str], *, is_for_model: bool = False
) -> Reply:
    """Say what a look at the folder found. `stale` are the finished units that have changed."""
    completed, total = task.progress()
    upcoming = situation.current_unit(task)
    accounts = accounts_of(task)
    if is_for_model:
        for kind in ("inferred", "problems", "questions"):
            accounts[kind] = [_for_a_model(sentence) for sentence in accounts[kind]]
    warnings = [*losses(task), *accounts["problems"]]

    found = "prepare.found" if total else "prepare.found_none"
    lines = [task.say(found, name=task.row.name, count=total, root=task.row.root)]
    if completed:
        lines.append(task.say("prepare.kept", done=completed))
    if stale:
        lines.append(task.say("prepare.stale", count=len(stale), units=listing(stale)))
    if upcoming:
        lines.append(task.say("prepare.next" if completed else "prepare.first", unit=upcoming.id))
    lines += [*accounts["inferred"], *_totals(task, accounts), *warnings]
    lines += [*wave_news(task), *news, *accounts["questions"]]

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
    return Reply(paragraphs(*lines), data, [NEXT] if upcoming else [])


def _for_a_model(sentence: str) -> str:
    """A model pays for every word, and its tool has a field where a terminal has a flag."""
    return clip(_OF_A_COMMAND.sub("", sentence), _LONGEST_FOR_A_MODEL)


def accounts_of(task: ActiveTask) -> dict[str, Any]:
    """What became of the files and rows at the last look at the folder."""
    return json.loads(task.store.listing("accounts")) or {}


def _totals(task: ActiveTask, accounts: dict[str, Any]) -> list[str]:
    """One line for the files and one for the rows, as in "Rows: 12 in units, 2 repeats"."""
    lines = []
    for what in ("files", "rows"):
        parts = []
        for name, count in accounts.get(what, {}).items():
            if count and name != "total":
                parts.append(task.say(f"accounts.{what}_{name}", count=count))
        if parts:
            lines.append(task.say(f"accounts.{what}", parts=task.say("accounts.comma").join(parts)))
    return lines
