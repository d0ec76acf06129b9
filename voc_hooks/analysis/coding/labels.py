"""The one way to save labels. Lines, JSON, extracts, workbooks and `context label` all end here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from voc_hooks.material.packs.covering import Covering, pictures_mark
from voc_hooks.store.label import Label
from voc_hooks.store.labels import LabelsByRecord
from voc_hooks.store.task_rows import Coding
from voc_hooks.task.active import ActiveTask


@dataclass
class Saved:
    saves: list[int] = field(default_factory=list)  # One for each unit in which labels changed.
    dropped: list[Label] = field(default_factory=list)  # They are only history now.


def save_labels(
    task: ActiveTask, by: str, homes: Mapping[int, str], labels: Iterable[Label]
) -> Saved:
    """Make `labels` all that one maker says of some records. Other records keep their labels.

    `homes` names those records, each with its unit. Call it within the task's transaction.
    """
    before = task.labels.labels_by(by, homes)
    after = by_record(labels)
    saved = Saved()
    changed_in_unit: dict[str, LabelsByRecord] = defaultdict(dict)
    for record, unit_id in homes.items():
        old = before.get(record, set())
        new = after.get(record, set())
        if new != old:
            changed_in_unit[unit_id][record] = new
            saved.dropped += old - new
    for unit_id, changed in changed_in_unit.items():
        _note_as_saved(task, unit_id, set(changed))
        save = task.labels.new_save(unit_id, by)
        task.labels.add_save(save, changed)
        task.store.outdate(f"findings:{unit_id}")
        saved.saves.append(save.id)
    return saved


def homes_of(task: ActiveTask, records: Iterable[int]) -> dict[int, str]:
    """The unit of each of these records that is in the material."""
    places = task.material.units_of(records)
    return {record: unit_id for record, (unit_id, _ref) in places.items()}


def by_record(labels: Iterable[Label]) -> LabelsByRecord:
    grouped: LabelsByRecord = {}
    for label in labels:
        grouped.setdefault(label.record, set()).add(label)
    return grouped


def _note_as_saved(task: ActiveTask, unit_id: str, records: set[int]) -> None:
    """See that the unit has a coding, and that it lists these records.

    Labels reach a clone, and follow a new reading, only for records that their unit lists.
    """
    if task.labels.coding(unit_id) is None:
        pictures = pictures_mark(task, unit_id)
        task.store.put(Coding(unit_id=unit_id, is_final=True, pictures=pictures))
    unlisted = records - task.labels.covered_ids(unit_id)
    if unlisted:
        rows = Covering(task).rows_of(unit_id)
        task.labels.cover(row for row in rows if row.record in unlisted)
