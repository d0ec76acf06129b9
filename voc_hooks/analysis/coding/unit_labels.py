"""Turn a unit's checked findings into labels on its records."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from voc_hooks.analysis.coding.labels import save_labels
from voc_hooks.material.packs.covering import Covering, pictures_mark
from voc_hooks.spans import numbers_in, spans
from voc_hooks.store.label import Label
from voc_hooks.store.task_rows import (
    FINISHED,
    IN_PROGRESS,
    MODEL,
    RESERVED,
    SKIPPED,
    Coding,
    Covered,
    SavedFinding,
    Unit,
)
from voc_hooks.task.active import ActiveTask


@dataclass
class CodingOutcome:
    coded: set[int]  # The refs that have a label now.
    saves: list[int]
    dropped: int = 0  # Labels that it replaced.
    ignored: int = 0  # Findings of themes that a recode was not to give.


def save_findings(
    task: ActiveTask, unit: Unit, findings: list[SavedFinding] | None, status: str, seen: set[int]
) -> CodingOutcome:
    """Give each ref that the findings name just those labels. Other refs keep theirs.

    `findings` is None where a save says nothing of labels. "rest" takes only refs that were `seen`.
    """
    coding = coding_of(task, unit.id)
    rows = Covering(task).rows_of(unit.id)
    records = {row.record for row in rows}
    if _starts_anew(unit, coding, findings, status):
        task.labels.retire_findings(unit.id)
        untouched = set()
    else:
        untouched = set(task.labels.labels_by(MODEL, records))

    labels = _unit_labels(findings or [], rows, untouched, seen)
    named = {label.record for label in labels}
    untouched -= named
    coded_rows = [row for row in rows if row.record in named or row.record in untouched]

    if findings is not None:
        coding.sequence = task.labels.last_sequence() + 1
        keep_findings(task, unit.id, findings)
    if findings is not None or not coding.is_final:
        coding.is_final = status != IN_PROGRESS
    coding.pictures = pictures_mark(task, unit.id)
    task.store.put(coding)
    if unit.focus and status == IN_PROGRESS:
        task.labels.cover(coded_rows)  # The others are still late.
    else:
        task.labels.cover(rows)

    saved = save_labels(task, MODEL, dict.fromkeys(records - untouched, unit.id), labels)
    dropped = saved.dropped
    if not coding.is_final:  # To take a ref out of "rest" on a later page is no loss.
        dropped = [label for label in dropped if label.theme not in RESERVED]
    return CodingOutcome({row.ref for row in coded_rows}, saved.saves, dropped=len(dropped))


def labels_of(
    findings: Iterable[SavedFinding], records_by_ref: Mapping[int, list[int]]
) -> list[Label]:
    """A finding is a label on each record of each of its refs."""
    labels = []
    for finding in findings:
        for ref in numbers_in(finding.refs):
            for record in records_by_ref.get(ref, ()):
                labels.append(Label(finding.theme, finding.stance, MODEL, finding.subject, record))
    return labels


def coding_of(task: ActiveTask, unit_id: str) -> Coding:
    return task.labels.coding(unit_id) or Coding(unit_id=unit_id)


def current_findings(task: ActiveTask, unit_id: str) -> list[SavedFinding]:
    return [finding for finding in task.labels.findings(unit_id) if not finding.is_replaced]


def refs_of(findings: Iterable[SavedFinding]) -> set[int]:
    return {ref for finding in findings for ref in numbers_in(finding.refs)}


def keep_findings(task: ActiveTask, unit_id: str, findings: list[SavedFinding]) -> None:
    """Store the findings that the unit does not have yet, for their quotes and pictures."""
    known = {_content(finding) for finding in current_findings(task, unit_id)}
    for finding in findings:
        is_empty = not finding.refs and not finding.picture
        if not is_empty and _content(finding) not in known:
            known.add(_content(finding))
            task.store.put(finding)


def _starts_anew(
    unit: Unit, coding: Coding, findings: list[SavedFinding] | None, status: str
) -> bool:
    """Whether a unit loses its earlier labels: it is skipped, or was due to be read whole again."""
    if unit.focus:
        return False
    if status == SKIPPED:
        return True
    was_reopened = coding.is_final and unit.status not in FINISHED
    return was_reopened and findings is not None


def _unit_labels(
    findings: list[SavedFinding], rows: list[Covered], labelled: set[int], seen: set[int]
) -> list[Label]:
    """The labels that findings give. The one that takes the rest is told which refs it took."""
    named = [finding for finding in findings if not finding.is_rest]
    labels = labels_of(named, _records_by_ref(rows))
    taken = labelled | {label.record for label in labels}
    rest = _records_by_ref(row for row in rows if row.ref in seen and row.record not in taken)
    for finding in findings:
        if finding.is_rest:
            finding.refs = spans(rest)
            labels += labels_of([finding], rest)
    return labels


def _records_by_ref(rows: Iterable[Covered]) -> dict[int, list[int]]:
    records = defaultdict(list)
    for row in rows:
        records[row.ref].append(row.record)
    return records


def _content(finding: SavedFinding) -> tuple[object, ...]:
    """What makes two findings of a unit the same."""
    return (
        finding.theme,
        finding.stance,
        finding.subject,
        finding.refs,
        finding.quote,
        finding.picture,
    )
