"""A person's labels. They are kept apart from the model's, and win over them."""

from collections.abc import Iterable
from dataclasses import dataclass

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.in_force import (
    NEUTRAL,
    TAKEN_AWAY,
    ByTheme,
    as_labels,
    labels_in_force,
    one_a_theme,
    stances_of,
)
from voc_hooks.analysis.coding.labels import by_record, homes_of, save_labels
from voc_hooks.store.label import Label
from voc_hooks.store.task_rows import MODEL, NOISE, OTHER, PERSON, RESERVED
from voc_hooks.task.active import ActiveTask


@dataclass
class Corrected:
    saves: list[int]
    changed: set[int]  # The records that now count with other themes or stances.


def taking_away(record: int, themes: Iterable[str]) -> list[Label]:
    """The labels by which a person says that a record does not have these themes."""
    return as_labels(record, dict.fromkeys(themes, TAKEN_AWAY), PERSON)


def correct(task: ActiveTask, corrections: Iterable[Label]) -> Corrected:
    """Save a person's corrections. Their earlier labels on other themes stay."""
    themes = Themes(task)
    wanted = by_record(corrections)
    before = labels_in_force(task, themes, wanted)
    earlier = task.labels.labels_by(PERSON, wanted)
    labels: list[Label] = []
    for record, own in wanted.items():
        decided = _with_consequences(record, one_a_theme(own, themes), before.get(record, {}))
        labels += decided.values()
        labels += _still_standing(earlier.get(record, set()), decided, own, themes)
    saved = save_labels(task, PERSON, homes_of(task, wanted), labels)

    after = labels_in_force(task, themes, wanted)
    changed = set()
    for record in wanted:
        if stances_of(after.get(record, {})) != stances_of(before.get(record, {})):
            changed.add(record)
    if changed:
        task.row.is_concluded = False
    return Corrected(saved.saves, changed)


def prepare_merge(task: ActiveTask, themes: Themes, joining: set[str]) -> list[int]:
    """Keep a person's taking away of one theme from reaching the others that now join it.

    A record had Price and Shipping, and a person took Price away. Once both are Cost, it has
    Cost. So the person's word lapses, and so does the label that it overruled. Returns the saves.
    """
    by_person = task.labels.labels_by(PERSON, task.labels.records_saved_by(PERSON))
    by_model = task.labels.labels_by(MODEL, by_person)
    touched = []
    person_labels: list[Label] = []
    model_labels: list[Label] = []
    for record, now in labels_in_force(task, themes, by_person).items():
        if not any(now[theme].by == MODEL for theme in now.keys() & joining):
            continue
        removals = [label for label in by_person[record] if label.stance == TAKEN_AWAY]
        lapsed = {label for label in removals if themes.family(label.theme) & joining}
        if not lapsed:
            continue
        overruled = {name for label in lapsed for name in themes.family(label.theme)} - now.keys()
        touched.append(record)
        person_labels += by_person[record] - lapsed
        for label in by_model[record]:
            if themes.current_name(label.theme) not in overruled:
                model_labels.append(label)
    if not touched:
        return []
    homes = homes_of(task, touched)
    of_person = save_labels(task, PERSON, homes, person_labels)
    of_model = save_labels(task, MODEL, homes, model_labels)
    return of_person.saves + of_model.saves


def _with_consequences(record: int, asked: ByTheme, now: ByTheme) -> ByTheme:
    """What a correction asks for, with all that follows from it."""
    given = {theme: label for theme, label in asked.items() if label.stance != TAKEN_AWAY}
    real = {theme: label for theme, label in given.items() if theme not in RESERVED}
    removed = asked.keys() - given.keys()
    if real:
        given = real
    elif given:  # `noise` and `other` say that the record has no theme.
        removed |= now.keys()
    elif now.keys() <= removed:  # It has lost its last label.
        theme = NOISE if OTHER in removed else OTHER
        given = {theme: Label(theme, NEUTRAL, PERSON, record=record)}
    return {label.theme: label for label in taking_away(record, removed)} | given


def _still_standing(
    earlier: set[Label], decided: ByTheme, asked: set[Label], themes: Themes
) -> set[Label]:
    """The person's earlier labels of a record that their new ones leave as they are."""
    outdated = set(decided)
    if any(label.stance != TAKEN_AWAY for label in decided.values()):
        outdated.update(RESERVED)
    given = {label.theme for label in asked if label.stance != TAKEN_AWAY}
    if given and given.issubset(RESERVED):
        earlier = {label for label in earlier if label.stance == TAKEN_AWAY}
    return {label for label in earlier if themes.current_name(label.theme) not in outdated}
