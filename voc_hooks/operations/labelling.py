"""Correct one record's label, and undo the last change."""

from voc_hooks.analysis.coding import changes
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.corrections import correct, taking_away
from voc_hooks.analysis.coding.in_force import NEUTRAL, Stances, labels_in_force, stances_of
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.facets.asking import ask
from voc_hooks.analysis.facets.definitions import facet_named
from voc_hooks.analysis.record_ids import record_id, shown_id
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.faceting import correct_answer
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import REPORT, Reply, paragraphs
from voc_hooks.store.label import About, Label
from voc_hooks.store.task_rows import PERSON, RESERVED
from voc_hooks.task import spam
from voc_hooks.task.active import ActiveTask
from voc_hooks.vocabulary import stance_name
from voc_hooks.wording import clip


def label(
    caller: Caller,
    record: str,
    theme: str,
    stance: str | None = None,
    *,
    subject: str | None = None,
    remove: bool = False,
    instead_of: str | None = None,
) -> Reply:
    """Give a record a theme, or take one away. Its other labels stay.

    `instead_of` is a theme or a subject. With no stance or no subject, the label keeps that of the
    one that it replaces.
    `FACET=VALUE` in place of a theme gives the record that answer.
    """
    task = task_with_packs(caller)
    number = record_id(record)
    text = clip(_text_of(task, number), 40)
    if number in spam.ids_aside(task):
        raise VocError("spam.is_aside", record=shown_id(number))
    facet_name, _, answer = theme.replace("＝", "=").partition("=")
    facet = facet_named(task, facet_name)
    if facet and not Themes(task).named(theme):
        return correct_answer(task, number, text, facet, answer, remove=remove)
    stance = _checked_stance(stance)
    themes = Themes(task)
    asked = About(themes.current_name(themes.require(theme)), _subject_named(themes, subject))
    replaced = _replaced(themes, asked, instead_of)
    now = _stances(task, number)

    given = []
    if remove:
        removed = _held(now, replaced) | _held(now, asked)
        removed.add(asked)  # With no subject, the theme stays away whichever the model names.
    else:
        removed = set()
        if replaced != asked:
            removed = _held(now, replaced)
        elif asked.subject and asked not in now:  # It names the subject of a label that has none.
            removed = now.keys() & {About(asked.theme)}
        for about in _meant(asked, removed, now):
            given.append(_new_label(number, about, stance, removed, now))

    words = task.say("changes.labelled", text=text, theme=_shown(asked))
    with changes.recorded(task, words) as change:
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


def _subject_named(themes: Themes, given: str | None) -> str:
    if not given:
        return ""
    return themes.subjects.current_name(themes.subjects.require(given).name)


def _replaced(themes: Themes, asked: About, instead_of: str | None) -> About:
    """What the new label takes the place of: another theme, or its theme on another subject."""
    if not instead_of:
        return asked
    if themes.means_a_subject(instead_of):
        return asked._replace(subject=_subject_named(themes, instead_of))
    return asked._replace(theme=themes.current_name(themes.require(instead_of)))


def _held(now: Stances, wanted: About) -> set[About]:
    """The record's labels that are meant. With no subject, those are all of the theme's."""
    of_theme = {about for about in now if about.theme == wanted.theme}
    if of_theme and not wanted.subject:
        return of_theme
    for about in (wanted, About(wanted.theme)):
        if about in of_theme:
            return {about}
    labels = ", ".join(map(_shown, now))
    raise VocError("changes.no_such_label", theme=_shown(wanted), labels=labels or "-")


def _meant(asked: About, removed: set[About], now: Stances) -> list[About]:
    """What to give. Where no subject is named, the label keeps the one that it has."""
    if asked.subject or asked.theme in RESERVED:
        return [asked]
    if removed:
        return [About(asked.theme, about.subject) for about in removed]
    held = [about for about in now if about.theme == asked.theme]
    if len(held) > 1 and asked not in held:
        subjects = ", ".join(about.subject for about in held)
        raise VocError("subjects.which_subject", theme=asked.theme, subjects=subjects)
    if len(held) == 1:
        return held
    return [asked]


def _new_label(
    record: int, about: About, stance: str | None, removed: set[About], now: Stances
) -> Label:
    """A label with the stance that was asked for, or else that of the label it replaces."""
    replaced = sorted(removed, key=lambda each: each.subject != about.subject)
    known = [now[each] for each in (about, *replaced) if each in now]
    return Label(about.theme, stance or next(iter(known), NEUTRAL), PERSON, about.subject, record)


def _shown(about: About) -> str:
    if about.subject:
        return f"{about.theme}@{about.subject}"
    return about.theme


def _labelled_reply(task: ActiveTask, record: int, text: str) -> Reply:
    shown = []
    entries = []
    for about, stance in _stances(task, record).items():
        entry = {"theme": about.theme, "stance": stance}
        if about.subject:
            entry["subject"] = about.subject
        entries.append(entry)
        if about.theme in RESERVED:
            shown.append(_shown(about))
        else:
            shown.append(f"{_shown(about)} ({task.say(f'report.stance_{stance}')})")
    message = task.say("changes.now_has", text=text, labels=", ".join(shown))
    return Reply(message, {"id": shown_id(record), "labels": entries}, [REPORT])
