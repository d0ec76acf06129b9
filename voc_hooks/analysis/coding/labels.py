"""Turn a unit's findings into labels on its records."""

from collections import defaultdict
from dataclasses import dataclass

from voc_hooks.material.kinds import HEADING
from voc_hooks.material.packs.following import pictures_mark
from voc_hooks.record import Record
from voc_hooks.spans import numbers_in, spans
from voc_hooks.store.material import mark_of
from voc_hooks.store.task_rows import (
    FINISHED,
    IN_PROGRESS,
    MODEL,
    RESERVED,
    SKIPPED,
    Coding,
    Covered,
    Finding,
    Unit,
)
from voc_hooks.task.active import ActiveTask

Labels = frozenset[tuple[str, str]]
_NONE: Labels = frozenset()


@dataclass
class Outcome:
    coded: set[int]  # The refs that have a label now.
    dropped: int  # Labels that were in force, and are only history now.
    saves: list[int]
    ignored: int = 0  # Labels of themes that a recode was not to give.


def save_findings(
    task: ActiveTask,
    unit: Unit,
    given: list[Finding] | None,
    status: str,
    seen: set[int],
    *,
    is_lines: bool,
) -> Outcome:
    """Findings add up until the unit is completed. After that, new ones replace them all, and None leaves them.

    Lines, and findings for a focus, replace only what they name. "rest" takes only from the refs that were `seen`.
    """
    coding = coding_of(task, unit.id)
    records = [each for each in task.material.records(unit.id) if each.kind != HEADING]
    before = task.labels.labels_by(MODEL, (record.id for record in records))
    named, after = by_ref(given or []), dict(before)
    is_anew = given is not None and coding.is_final and not (is_lines and unit.status in FINISHED)
    if not unit.focus and (status == SKIPPED or is_anew):
        after.clear()
        task.labels.retire_findings(unit.id)
    in_focus = set(numbers_in(unit.focus or ""))
    for record in (record for record in records if record.ref in named):
        is_revised = is_lines or (unit.focus and (coding.is_final or record.ref not in in_focus))
        kept = _NONE if is_revised else after.get(record.id, _NONE)
        after[record.id] = named[record.ref] | {label for label in kept if label[0] not in RESERVED}
    for finding in filter(lambda finding: finding.is_rest, given or ()):
        rest = [record for record in records if record.ref in seen and record.id not in after]
        after |= {record.id: frozenset({(finding.theme, finding.stance)}) for record in rest}
        finding.refs = spans(record.ref for record in rest)
    if given is not None:
        coding.sequence = task.labels.last_sequence() + 1
        keep_findings(task, unit.id, given)
    if given is not None or not coding.is_final:
        coding.is_final = status != IN_PROGRESS
    coding.pictures = pictures_mark(task, unit.id)
    task.store.put(coding)
    changed = {
        record: after.get(record, _NONE)
        for record in {*before, *after}
        if before.get(record) != after.get(record)
    }
    save = task.labels.add_labels(unit.id, MODEL, changed)
    is_partial = status == IN_PROGRESS and unit.focus
    cover(task, unit.id, [each for each in records if each.id in after] if is_partial else records)
    dropped = sum(
        len(
            {
                label
                for label in before.get(record, _NONE) - labels
                if coding.is_final or label[0] not in RESERVED
            }
        )
        for record, labels in changed.items()
    )
    return Outcome(
        {record.ref for record in records if record.id in after}, dropped, [save] if save else []
    )


def save_at_home(task: ActiveTask, maker: str, labels: dict[int, Labels]) -> list[int]:
    """Labels of any units' records, each saved with the unit that has it. Returns the saves."""
    by_unit: dict[str, dict[int, Labels]] = defaultdict(dict)
    for record, (unit_id, _) in task.material.units_of(labels).items():
        by_unit[unit_id][record] = labels[record]
    saves, covered = [], task.labels.covered_anywhere(labels)
    for unit_id, own in by_unit.items():
        if task.labels.coding(unit_id) is None:
            task.store.put(
                Coding(unit_id=unit_id, is_final=True, pictures=pictures_mark(task, unit_id))
            )
        if own.keys() - covered:
            cover(
                task,
                unit_id,
                [record for record in task.material.records(unit_id) if record.id in own],
            )
        saves.append(task.labels.add_labels(unit_id, maker, own))
        task.store.outdate(f"findings:{unit_id}")
    return saves


def coding_of(task: ActiveTask, unit_id: str) -> Coding:
    return task.labels.coding(unit_id) or Coding(unit_id=unit_id)


def by_ref(findings: list[Finding]) -> dict[int, Labels]:
    labels: dict[int, Labels] = defaultdict(frozenset)
    for finding in filter(lambda finding: not finding.is_rest, findings):
        for ref in numbers_in(finding.refs):
            labels[ref] |= {(finding.theme, finding.stance)}
    return labels


def keep_findings(task: ActiveTask, unit_id: str, given: list[Finding]) -> None:
    known = {
        _content(finding) for finding in task.labels.findings(unit_id) if not finding.is_replaced
    }
    for finding in given:
        if (finding.refs or finding.picture) and _content(finding) not in known:
            known.add(_content(finding))
            task.store.put(finding)


def _content(finding: Finding) -> tuple[object, ...]:
    return finding.theme, finding.stance, finding.refs, finding.quote, finding.picture


def cover(task: ActiveTask, unit_id: str, records: list[Record]) -> None:
    marks = {ref: mark_of(text) for ref, text in task.material.texts(unit_id).items()}
    task.labels.cover(
        Covered(unit_id=unit_id, record=each.id, ref=each.ref, mark=marks[each.ref], path=each.path)
        for each in records
    )
