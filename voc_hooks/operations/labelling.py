"""Correct one record's label, and undo the last change."""

from voc_hooks.analysis.coding import changes
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.corrections import Correction, correct, stances_in_force
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.query import record_id, shown_id
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import REPORT, Reply, paragraphs
from voc_hooks.store.task_rows import RESERVED
from voc_hooks.vocabulary import stance_name
from voc_hooks.wording import clip


def label(
    caller: Caller,
    record: str,
    theme: str,
    stance: str | None = None,
    *,
    remove: bool = False,
    instead_of: str | None = None,
) -> Reply:
    """The record's other themes stay. With no stance it keeps that of this theme or `instead_of`, else is neutral."""
    task, number = task_with_packs(caller), record_id(record)
    if (place := task.material.units_of([number]).get(number)) is None:
        raise VocError("changes.unknown_record", record=shown_id(number))
    if stance and stance_name(stance) not in STANCES:
        raise VocError(
            "query.bad_value", field="stance", value=clip(stance, 40), known=", ".join(STANCES)
        )
    themes = Themes(task)
    name, now = (
        themes.current_name(themes.require(theme)),
        stances_in_force(task, [number]).get(number, {}),
    )
    old = themes.current_name(themes.require(instead_of)) if instead_of else name
    removed = {old, name} if remove else {old} - {name}
    if lacking := removed - now.keys():
        raise VocError("changes.no_such_label", theme=min(lacking), labels=", ".join(now) or "-")
    given = (
        {}
        if remove
        else {name: stance_name(stance) if stance else now.get(name, now.get(old, "neutral"))}
    )
    text = clip(task.material.text(*place) or "", 40)
    with changes.recorded(task, task.say("changes.labelled", text=text, theme=name)) as change:
        change.saves, _ = correct(task, {number: Correction(given, removed)})
    after = stances_in_force(task, [number]).get(number, {})
    shown = (
        each if each in RESERVED else f"{each} ({task.say(f'report.stance_{after[each]}')})"
        for each in after
    )
    data = {
        "id": shown_id(number),
        "labels": [{"theme": each, "stance": after[each]} for each in after],
    }
    return Reply(task.say("changes.now_has", text=text, labels=", ".join(shown)), data, [REPORT])


def undo(caller: Caller) -> Reply:
    task = task_with_packs(caller)
    with task:
        if (undone := changes.undo_last(task)) is None:
            raise VocError("changes.nothing_to_undo")
        task.row.is_concluded = False
        task.changed()
    change, moved_on = undone
    message = paragraphs(
        task.say("changes.undone", words=change.words),
        task.say("changes.moved_on", count=moved_on) if moved_on else None,
    )
    return Reply(message, {"undone": change.words}, [REPORT])
