"""Which labels of a record count. That follows from each maker's latest save and the codebook.

tests/analysis/reference.py has the same rules, and a property test holds the two together.
"""

from collections.abc import Container, Iterable

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.store.label import Label
from voc_hooks.store.task_rows import MODEL, NOISE, OTHER, PERSON, RESERVED
from voc_hooks.task.active import ActiveTask

NEUTRAL = "neutral"
MIXED = "mixed"  # The stance of a record that has two within one theme.
TAKEN_AWAY = ""  # In place of a stance: a person says that the record does not have the theme.

ByTheme = dict[str, Label]  # One record's labels.
Stances = dict[str, str]  # One record's stances, by theme.


def labels_in_force(task: ActiveTask, themes: Themes, records: Iterable[int]) -> dict[int, ByTheme]:
    """The labels that count, for those of the records that have any."""
    wanted = list(records)
    by_model = task.labels.labels_by(MODEL, wanted)
    by_person = task.labels.labels_by(PERSON, wanted)
    by_record = {}
    for record in wanted:
        labels = in_force(by_model.get(record, ()), by_person.get(record, ()), themes)
        if labels:
            by_record[record] = labels
    return by_record


def in_force(by_model: Iterable[Label], by_person: Iterable[Label], themes: Themes) -> ByTheme:
    """The labels that count for one record. A person's label on a theme wins over the model's."""
    model = one_a_theme(by_model, themes)
    person = passed_to_parts(one_a_theme(by_person, themes), model, themes)
    if not person:
        return without_fillers(model)
    said = model | person
    if NOISE in person and person[NOISE].stance != TAKEN_AWAY:
        said = person
    labels = {theme: label for theme, label in said.items() if label.stance != TAKEN_AWAY}
    if model and not labels:  # The person has taken every label away, but the record is coded.
        any_label = next(iter(person.values()))
        return {OTHER: Label(OTHER, NEUTRAL, PERSON, record=any_label.record)}
    return without_fillers(labels)


def one_a_theme(labels: Iterable[Label], themes: Themes) -> ByTheme:
    """One maker's labels under today's names. Two stances within one theme are mixed."""
    by_theme: ByTheme = {}
    for label in labels:
        name = themes.current_name(label.theme)
        known = by_theme.get(name)
        if known is None or known.stance == TAKEN_AWAY:
            by_theme[name] = label if name == label.theme else label._replace(theme=name)
        elif label.stance not in (known.stance, TAKEN_AWAY):
            by_theme[name] = known._replace(stance=MIXED)
    return by_theme


def passed_to_parts(person: ByTheme, model: Container[str], themes: Themes) -> ByTheme:
    """A person's label on a theme that was split holds for the parts that the model chose.

    It stays as it is where the record has no part, and yields to the person's label on a part.
    """
    if not any(map(themes.parts_of, person)):
        return person
    passed_on = []
    for theme, label in person.items():
        heirs = set() if theme in model else _nearest_parts(theme, model, person, themes)
        if not heirs:
            passed_on.append(label)
        passed_on += [label._replace(theme=heir) for heir in heirs if heir not in person]
    return one_a_theme(passed_on, themes)


def without_fillers(labels: ByTheme) -> ByTheme:
    """Drop `other` and `noise` beside a real theme, and `noise` beside `other`.

    `other` and `noise` hold only where nothing more is said of the record.
    """
    real = {theme: label for theme, label in labels.items() if theme not in RESERVED}
    if real:
        return real
    if OTHER in labels:
        return {OTHER: labels[OTHER]}
    return labels


def stances_of(labels: ByTheme) -> Stances:
    return {theme: labels[theme].stance or NEUTRAL for theme in sorted(labels)}


def as_labels(record: int, stances: Stances, by: str) -> list[Label]:
    return [Label(theme, stance, by, record=record) for theme, stance in stances.items()]


def _nearest_parts(theme: str, model: Container[str], person: ByTheme, themes: Themes) -> set[str]:
    """The parts of a theme that either maker has named, through any number of splits."""
    nearest = set()
    seen = {theme}
    waiting = themes.parts_of(theme)
    while waiting:
        part = waiting.pop()
        if part in seen:
            continue
        seen.add(part)
        if part in model or part in person:
            nearest.add(part)
        else:
            waiting += themes.parts_of(part)
    return nearest
