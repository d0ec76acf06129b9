"""A person's labels. They are kept apart from the model's, and win over them."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.in_force import (
    NEUTRAL,
    TAKEN_AWAY,
    ByTheme,
    about_now,
    as_labels,
    labels_in_force,
    one_a_theme,
    stances_of,
    without_fillers,
)
from voc_hooks.analysis.coding.labels import by_record, homes_of, save_labels
from voc_hooks.store.label import About, Label
from voc_hooks.store.task_rows import MODEL, NOISE, OTHER, PERSON, RESERVED
from voc_hooks.task.active import ActiveTask


@dataclass
class Corrected:
    saves: list[int]
    changed: set[int]  # The records that now count with other themes or stances.


def taking_away(record: int, abouts: Iterable[About]) -> list[Label]:
    """The labels by which a person says that a record does not have these."""
    return as_labels(record, dict.fromkeys(abouts, TAKEN_AWAY), PERSON)


def correct(
    task: ActiveTask, corrections: Iterable[Label], before_subjects: Collection[int] = ()
) -> Corrected:
    """Save a person's corrections. Their earlier labels on other themes and subjects stay.

    `before_subjects` are the records that the person saw with no subject, as in an older workbook.
    """
    themes = Themes(task)
    wanted = by_record(corrections)
    before = labels_in_force(task, themes, wanted)
    earlier = task.labels.labels_by(PERSON, wanted)
    of_rows = themes.subjects.of_rows(wanted)
    labels: list[Label] = []
    for record, asked in wanted.items():
        now = before.get(record, {})
        own = _with_subject(asked, of_rows.get(record, ""))
        decided = _with_consequences(record, one_a_theme(own, themes), now)
        if record not in before_subjects:
            decided = _bystanders(decided, now) | decided
        labels += decided.values()
        labels += _still_standing(earlier.get(record, set()), decided, own, now, themes)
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

    def would_reach(removed: About, held: About) -> bool:
        is_joined = held.theme in joining and bool(themes.family(removed.theme) & joining)
        return is_joined and removed.subject in ("", held.subject)

    return _let_removals_lapse(task, themes, would_reach)


def prepare_subject_merge(task: ActiveTask, themes: Themes, joining: set[str]) -> list[int]:
    """Do for subjects what `prepare_merge` does for themes."""

    def would_reach(removed: About, held: About) -> bool:
        is_joined = {removed.subject, held.subject} <= joining
        return is_joined and held.theme in themes.family(removed.theme)

    return _let_removals_lapse(task, themes, would_reach)


def _let_removals_lapse(
    task: ActiveTask, themes: Themes, would_reach: Callable[[About, About], bool]
) -> list[int]:
    """Drop each removal that would reach a label in force, with the labels that it overruled."""
    by_person = task.labels.labels_by(PERSON, task.labels.records_saved_by(PERSON))
    by_model = task.labels.labels_by(MODEL, by_person)
    of_rows = themes.subjects.of_rows(by_person)
    touched = []
    person_labels: list[Label] = []
    model_labels: list[Label] = []
    for record, now in labels_in_force(task, themes, by_person).items():
        held = [about for about, label in now.items() if label.by == MODEL]
        lapsed = set()
        for label in by_person[record]:
            removed = about_now(label, themes)
            if label.stance == TAKEN_AWAY and any(would_reach(removed, each) for each in held):
                lapsed.add(label)
        if not lapsed:
            continue
        family = {name for label in lapsed for name in themes.family(label.theme)}
        touched.append(record)
        person_labels += by_person[record] - lapsed
        for label in by_model[record]:
            about = about_now(label, themes, of_rows.get(record, ""))
            if about.theme not in family or about in now:
                model_labels.append(label)
    if not touched:
        return []
    homes = homes_of(task, touched)
    of_person = save_labels(task, PERSON, homes, person_labels)
    of_model = save_labels(task, MODEL, homes, model_labels)
    return of_person.saves + of_model.saves


def _with_subject(labels: set[Label], of_row: str) -> set[Label]:
    """Give the row's subject to each theme that a person gives with none."""
    named = set()
    for label in labels:
        if label.subject or label.stance == TAKEN_AWAY or label.theme in RESERVED:
            named.add(label)
        else:
            named.add(label._replace(subject=of_row))
    return named


def _with_consequences(record: int, asked: ByTheme, now: ByTheme) -> ByTheme:
    """What a correction asks for, with all that follows from it."""
    given = {about: label for about, label in asked.items() if label.stance != TAKEN_AWAY}
    removed = asked.keys() - given.keys()
    given = without_fillers(given)
    if _says_no_theme(given):
        removed |= now.keys()
    elif not given and now.keys() <= removed:  # It has lost its last label.
        theme = NOISE if any(about.theme == OTHER for about in removed) else OTHER
        given = {About(theme): Label(theme, NEUTRAL, PERSON, record=record)}
    return {label.about: label for label in taking_away(record, removed)} | given


def _says_no_theme(given: Collection[About]) -> bool:
    """Whether these are only `noise` or `other`, said of the whole record."""
    return bool(given) and all(about.theme in RESERVED and not about.subject for about in given)


def _bystanders(decided: ByTheme, now: ByTheme) -> ByTheme:
    """The labels that a new word with no subject would pass to, though the person left them be.

    They become the person's, which keeps them as they are.
    """
    kept = {}
    for about, label in now.items():
        bare = About(about.theme)
        is_the_models = bare in now and now[bare].by == MODEL
        if about.subject and bare in decided and not is_the_models:
            kept[about] = label._replace(by=PERSON)
    return kept


def _still_standing(
    earlier: set[Label], decided: ByTheme, asked: set[Label], now: ByTheme, themes: Themes
) -> set[Label]:
    """The person's earlier labels of a record that their new ones leave as they are."""
    outdated = set(decided)
    if any(label.stance != TAKEN_AWAY for label in decided.values()):
        outdated.update(map(About, RESERVED))
    # A stance with no subject, which had passed to one, would come back beside the new word.
    passed = {About(about.theme) for about in decided} - now.keys()
    says_no_theme = _says_no_theme([label.about for label in asked if label.stance != TAKEN_AWAY])
    standing = set()
    for label in earlier:
        about = about_now(label, themes)
        gives_way = label.stance != TAKEN_AWAY and (says_no_theme or about in passed)
        if about not in outdated and not gives_way:
            standing.add(label)
    return standing
