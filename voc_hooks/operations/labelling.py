"""Correct one record's label, and undo the last change."""

from voc_hooks.analysis.coding import changes
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.corrections import correct, taking_away
from voc_hooks.analysis.coding.in_force import NEUTRAL, Stances, labels_in_force, stances_of
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.facets.asking import ask
from voc_hooks.analysis.facets.definitions import facet_named
from voc_hooks.analysis.query import record_id, shown_id
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.faceting import correct_answer
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import REPORT, Reply, paragraphs
from voc_hooks.store.label import Label
from voc_hooks.store.task_rows import PERSON, RESERVED
from voc_hooks.task.active import ActiveTask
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
    """Give a record a theme, or take one away. Its other themes stay.

    With no stance, it keeps that of this theme or of `instead_of`, and is else neutral.
    `FACET=VALUE` in place of a theme gives the record that answer.
    """
    task = task_with_packs(caller)
    number = record_id(record)
    text = clip(_text_of(task, number), 40)
    facet_name, _, answer = theme.replace("＝", "=").partition("=")
    facet = facet_named(task, facet_name)
    if facet and not Themes(task).named(theme):
        return correct_answer(task, number, text, facet, answer, remove=remove)
    stance = _checked_stance(stance)
    themes = Themes(task)
    name = themes.current_name(themes.require(theme))
    replaced = name
    if instead_of:
        replaced = themes.current_name(themes.require(instead_of))
    current_stances = _stances(task, number)

    if remove:
        removed = {replaced, name}
        given = []
    else:
        removed = {replaced} - {name}
        stance = stance or current_stances.get(name) or current_stances.get(replaced) or NEUTRAL
        given = [Label(name, stance, PERSON, record=number)]
    lacking = removed - current_stances.keys()
    if lacking:
        raise VocError(
            "changes.no_such_label", theme=min(lacking), labels=", ".join(current_stances) or "-"
        )

    with changes.recorded(task, task.say("changes.labelled", text=text, theme=name)) as change:
        change.saves = correct(task, given + taking_away(number, removed)).saves
    return _labelled_reply(task, number, text)


def undo(caller: Caller) -> Reply:
    """Take back the last change to the labels or the codebook."""
    task = task_with_packs(caller)
    with task:
        undone = changes.undo_last(task)
        if undone is None:
            raise VocError("changes.nothing_to_undo")
        if undone.has_changed_facets:
            ask(task)
        task.row.is_concluded = False
        task.changed()
    lines = [task.say("changes.undone", words=undone.words)]
    if undone.moved_on:
        lines.append(task.say("changes.moved_on", count=undone.moved_on))
    return Reply(paragraphs(*lines), {"undone": undone.words}, [REPORT])


def _text_of(task: ActiveTask, record: int) -> str:
    places = task.material.units_of([record])
    if record not in places:
        raise VocError("changes.unknown_record", record=shown_id(record))
    return task.material.text(*places[record]) or ""


def _checked_stance(given: str | None) -> str | None:
    if not given:
        return None
    if stance_name(given) not in STANCES:
        known = ", ".join(STANCES)
        raise VocError("query.bad_value", field="stance", value=clip(given, 40), known=known)
    return stance_name(given)


def _stances(task: ActiveTask, record: int) -> Stances:
    labels = labels_in_force(task, Themes(task), [record])
    return stances_of(labels.get(record, {}))


def _labelled_reply(task: ActiveTask, record: int, text: str) -> Reply:
    shown = []
    entries = []
    for theme, stance in _stances(task, record).items():
        entries.append({"theme": theme, "stance": stance})
        if theme in RESERVED:
            shown.append(theme)
        else:
            shown.append(f"{theme} ({task.say(f'report.stance_{stance}')})")
    message = task.say("changes.now_has", text=text, labels=", ".join(shown))
    return Reply(message, {"id": shown_id(record), "labels": entries}, [REPORT])
