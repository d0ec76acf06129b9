"""Turn an extract's checked findings into labels on the records that it copies."""

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.in_force import NEUTRAL
from voc_hooks.analysis.coding.labels import by_record, homes_of, save_labels
from voc_hooks.analysis.coding.unit_labels import (
    CodingOutcome,
    coding_of,
    current_findings,
    keep_findings,
    labels_of,
    refs_of,
)
from voc_hooks.analysis.evidence.matching import Wanted
from voc_hooks.material.packs.extracts import Extract, extract_of
from voc_hooks.spans import numbers_in, spans
from voc_hooks.store.label import Label
from voc_hooks.store.task_rows import (
    FINISHED,
    IN_PROGRESS,
    MODEL,
    OTHER,
    RESERVED,
    SAMPLE,
    SavedFinding,
    Unit,
)
from voc_hooks.task.active import ActiveTask


def save_extract(
    task: ActiveTask, unit: Unit, findings: list[SavedFinding], status: str, seen: set[int]
) -> CodingOutcome:
    """Save the labels of the refs that the findings name, each with its record's own unit."""
    extract = extract_of(unit)
    if extract.changes_only:
        # Workers end their labels with `rest` by habit. Here the rest is right as it is.
        findings = [finding for finding in findings if not finding.is_rest]
    coding = coding_of(task, unit.id)
    if coding.is_final and unit.status not in FINISHED:
        task.labels.retire_findings(unit.id)
    earlier = refs_of(current_findings(task, unit.id))
    named = refs_of(finding for finding in findings if not finding.is_rest)
    for finding in findings:
        if finding.is_rest:
            finding.refs = spans(seen - earlier - named)

    records_by_ref = extract.ids()
    labels = labels_of(findings, records_by_ref)
    recode = _Recode(extract, Themes(task))
    if extract.kind != SAMPLE:
        labels = recode.applied(task, labels)
    homes = homes_of(task, {label.record for label in labels})
    saved = save_labels(task, MODEL, homes, labels)

    allowed = [finding for finding in findings if recode.may_give(finding.theme)]
    _keep_quotes_at_home(task, allowed, records_by_ref)
    keep_findings(task, unit.id, [_copy(each, quote=None, record=None) for each in allowed])
    coding.is_final = status != IN_PROGRESS
    task.store.put(coding)
    ignored = len(findings) - len(allowed)
    return CodingOutcome(earlier | refs_of(findings), saved.saves, ignored=ignored)


class _Recode:
    """A reading for some themes. Only the labels of those themes give way to its findings."""

    def __init__(self, extract: Extract, themes: Themes) -> None:
        self._name_now = themes.current_name
        self._into = set(map(self._name_now, extract.into))
        self._asked = set(map(self._name_now, extract.themes))
        self._replaced = {*self._asked, *self._into, *RESERVED}
        self._is_for_subjects = extract.for_subjects
        self._is_for_changes = extract.changes_only

    def may_give(self, theme: str) -> bool:
        """Whether the recode allows a theme. One that lists no themes allows any."""
        if theme in RESERVED or not self._into:
            return True
        return self._name_now(theme) in self._into

    def applied(self, task: ActiveTask, given: list[Label]) -> list[Label]:
        """All of the model's labels for the records that are given any."""
        given_by_record = by_record(given)
        before = task.labels.labels_by(MODEL, given_by_record)
        labels: list[Label] = []
        for record, own in given_by_record.items():
            recoded = self._of_record(before.get(record, set()), own)
            labels += recoded or [Label(OTHER, NEUTRAL, MODEL, record=record)]
        return labels

    def _of_record(self, before: set[Label], given: set[Label]) -> set[Label]:
        """One record's labels: those that the recode leaves alone, and those it may give."""
        if self._is_for_subjects:
            return self._with_subjects(before, given)
        labels = {label for label in before if self._name_now(label.theme) not in self._replaced}
        not_to_add = {self._name_now(label.theme) for label in labels}.union(RESERVED)
        subject = "" if any(label.subject for label in given) else self._only_subject(before)
        for label in given:
            if self._name_now(label.theme) not in not_to_add and self.may_give(label.theme):
                labels.add(label._replace(subject=label.subject or subject))
        if self._is_for_changes:
            labels |= self._unchanged(before, given)
        if labels:
            return labels | {each for each in before if each.theme == OTHER and each.subject}
        if not self._into:
            return {label for label in given if label.theme in RESERVED}
        # It was not asked what is noise, so the base stays as it is.
        left = {label for label in before if label.theme in RESERVED}
        # A record that has no theme left still speaks of its subjects.
        return left or {each._replace(theme=OTHER) for each in before if each.subject}

    def _unchanged(self, before: set[Label], given: set[Label]) -> set[Label]:
        """The labels that a list of changes leaves standing. With `other` in it, none does."""
        if any(label.theme in RESERVED for label in given):
            return set()
        return {
            old
            for old in before
            if old.theme not in RESERVED and not any(self._replaces(new, old) for new in given)
        }

    def _replaces(self, new: Label, old: Label) -> bool:
        """Whether two labels have one theme, and do not name different subjects."""
        if self._name_now(new.theme) != self._name_now(old.theme):
            return False
        return not new.subject or not old.subject or new.subject == old.subject

    def _only_subject(self, before: set[Label]) -> str:
        """The subject of the labels that give way, if they all have the same."""
        subjects = {each.subject for each in before if self._name_now(each.theme) in self._asked}
        return subjects.pop() if len(subjects) == 1 else ""

    def _with_subjects(self, before: set[Label], given: set[Label]) -> set[Label]:
        """Replace a record's labels on each theme that is now given with a subject."""
        named = {self._name_now(label.theme) for label in given if label.subject}
        kept = {label for label in before if self._name_now(label.theme) not in named}
        return kept | {label for label in given if self._name_now(label.theme) in named}


def _keep_quotes_at_home(
    task: ActiveTask, findings: list[SavedFinding], records_by_ref: dict[int, list[int]]
) -> None:
    """Keep each quote with the unit of the record that it is from, where the report looks."""
    candidates = []
    for finding in findings:
        if finding.quote:
            candidates += [(finding, records_by_ref[ref][0]) for ref in numbers_in(finding.refs)]
    if not candidates:
        return
    places = task.material.units_of(record for _, record in candidates)
    for finding, record in candidates:
        if record not in places:
            continue
        unit_id, ref = places[record]
        if Wanted(finding.quote or "").excerpt(task.material.text(unit_id, ref) or ""):
            at_home = _copy(finding, unit_id=unit_id, refs=str(ref), record=record)
            keep_findings(task, unit_id, [at_home])
            task.store.outdate(f"findings:{unit_id}")


def _copy(finding: SavedFinding, **changes: object) -> SavedFinding:
    return SavedFinding(**vars(finding) | changes)
