"""Which labels of a record count. That follows from each maker's latest save and the codebook.

A record has one label in force for each theme and subject. tests/analysis/reference.py has the
same rules, and a property test holds the two together.
"""

from collections.abc import Iterable

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.store.label import About, Label
from voc_hooks.store.task_rows import MODEL, NOISE, OTHER, PERSON, RESERVED
from voc_hooks.task.active import ActiveTask

NEUTRAL = "neutral"
MIXED = "mixed"  # The stance of a record that has two within one theme, of one subject.
TAKEN_AWAY = ""  # In place of a stance: a person says that the record does not have the theme.
AS_NOISE = About(NOISE)

ByTheme = dict[About, Label]  # One record's labels.
Stances = dict[About, str]  # One record's stances.


def labels_in_force(
    task: ActiveTask, themes: Themes, records: Iterable[int], unit_id: str | None = None
) -> dict[int, ByTheme]:
    """The labels that count, for those of the records that have any. All may be of one unit."""
    wanted = list(records)
    by_model = task.labels.labels_by(MODEL, wanted)
    by_person = task.labels.labels_by(PERSON, wanted)
    of_rows = themes.subjects.of_rows(wanted, unit_id)
    by_record = {}
    for record in wanted:
        of_row = of_rows.get(record, "")
        labels = in_force(by_model.get(record, ()), by_person.get(record, ()), themes, of_row)
        if labels:
            by_record[record] = labels
    return by_record


def in_force(
    by_model: Iterable[Label], by_person: Iterable[Label], themes: Themes, of_row: str = ""
) -> ByTheme:
    """The labels that count for one record. A person's label on a theme wins over the model's.

    `of_row` is the subject that the record's row names, if it names one.
    """
    model = one_a_theme(by_model, themes, of_row)
    if not by_person:
        return without_fillers(model)
    person = passed_on(one_a_theme(by_person, themes), model, themes, of_row)
    said = model | person
    if AS_NOISE in person and person[AS_NOISE].stance != TAKEN_AWAY:
        said = person
    labels = {about: label for about, label in said.items() if label.stance != TAKEN_AWAY}
    if model and not labels:  # The person has taken every label away, but the record is coded.
        any_label = next(iter(person.values()))
        return {About(OTHER, of_row): Label(OTHER, NEUTRAL, PERSON, of_row, any_label.record)}
    return without_fillers(labels)


def one_a_theme(labels: Iterable[Label], themes: Themes, of_row: str = "") -> ByTheme:
    """One maker's labels under today's names. Two stances on one theme and subject are mixed."""
    by_theme: ByTheme = {}
    for label in labels:
        about = about_now(label, themes, of_row)
        known = by_theme.get(about)
        if known is None or known.stance == TAKEN_AWAY:
            by_theme[about] = Label(
                about.theme, label.stance, label.by, about.subject, label.record
            )
        elif label.stance not in (known.stance, TAKEN_AWAY):
            by_theme[about] = known._replace(stance=MIXED)
    return by_theme


def about_now(label: Label, themes: Themes, of_row: str = "") -> About:
    """What a label is about, under today's names. Noise is about no subject."""
    theme = themes.current_name(label.theme)
    if theme == NOISE:
        return AS_NOISE
    if not label.subject:
        return About(theme, of_row)
    return About(theme, themes.subjects.current_name(label.subject) or of_row)


def passed_on(person: ByTheme, model: ByTheme, themes: Themes, of_row: str = "") -> ByTheme:
    """A person's labels, as they hold where the model has since said something more exact."""
    person = _passed_to_parts(person, model, themes)
    labels = {about: label for about, label in person.items() if about.subject}
    for about, label in person.items():
        if not about.subject:
            for heir in _with_subjects(label, model, person):
                labels.setdefault(about_now(heir, themes, of_row), heir)
    return {about: label._replace(subject=about.subject) for about, label in labels.items()}


def without_fillers(labels: ByTheme) -> ByTheme:
    """Drop `other` and `noise` beside a real theme, and `noise` beside `other`.

    They hold only where nothing more is said of the record, or of the subject that `other` names.
    """
    kept = {about: label for about, label in labels.items() if about.theme not in RESERVED}
    if len(kept) == len(labels):
        return labels
    spoken_of = {"", *(about.subject for about in kept)}
    for about, label in labels.items():
        if about.theme == OTHER and about.subject not in spoken_of:
            kept[about] = label
    if kept:
        return kept
    if About(OTHER) in labels:
        return {About(OTHER): labels[About(OTHER)]}
    return labels


def stances_of(labels: ByTheme) -> Stances:
    return {about: labels[about].stance or NEUTRAL for about in sorted(labels)}


def as_labels(record: int, stances: Stances, by: str) -> list[Label]:
    return [Label(each.theme, stance, by, each.subject, record) for each, stance in stances.items()]


def _passed_to_parts(person: ByTheme, model: ByTheme, themes: Themes) -> ByTheme:
    """A person's label on a theme that was split holds for the parts that the model chose.

    It stays as it is where the record has no part, and yields to the person's label on a part.
    """
    if not any(themes.parts_of(about.theme) for about in person):
        return person
    labels = []
    for about, label in person.items():
        by_model = _themes_of(model, about.subject)
        heirs = set()
        if about.theme not in by_model:
            named = by_model | _themes_of(person, about.subject)
            heirs = _nearest_parts(about.theme, named, themes)
        if not heirs:
            labels.append(label)
        for heir in heirs:
            if About(heir, about.subject) not in person:
                labels.append(label._replace(theme=heir))
    return one_a_theme(labels, themes)


def _themes_of(labels: ByTheme, subject: str) -> set[str]:
    """The themes of the labels on one subject. With none, those of all the labels."""
    return {about.theme for about in labels if subject in ("", about.subject)}


def _with_subjects(label: Label, model: ByTheme, person: ByTheme) -> list[Label]:
    """What a person's label with no subject says, where the model names subjects for its theme.

    Taking the theme away holds for all of them, and a stance holds for the only one. Among
    several, nobody knows which was meant, so the label stays only if they lack its stance.
    """
    heirs = [own for about, own in model.items() if about.theme == label.theme]
    heirs = [heir for heir in heirs if heir.about not in person]
    if label.about in model or not heirs:
        return [label]
    if label.stance == TAKEN_AWAY or len(heirs) == 1:
        return [label._replace(subject=heir.subject) for heir in heirs]
    if label.stance == MIXED or label.stance in {heir.stance for heir in heirs}:
        return []
    return [label]


def _nearest_parts(theme: str, named: set[str], themes: Themes) -> set[str]:
    """The parts of a theme that either maker has named, through any number of splits."""
    nearest = set()
    seen = {theme}
    waiting = themes.parts_of(theme)
    while waiting:
        part = waiting.pop()
        if part in seen:
            continue
        seen.add(part)
        if part in named:
            nearest.add(part)
        else:
            waiting += themes.parts_of(part)
    return nearest
