"""Bring the findings of format 1, which name refs, into labels on records."""

import json
from collections import defaultdict

from voc_hooks.spans import numbers_in
from voc_hooks.store.material import stand_in
from voc_hooks.store.task_rows import MODEL, Covered, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports import EXPORTS


def upgrade_findings(task: ActiveTask) -> None:
    """Each ref gets a stand-in for its records. They take its labels when the material is next read."""
    if not task.labels.has_format_1():
        return
    with task:
        for unit_id, coding in task.labels.codings().items():
            if (marks := json.loads(coding.marks)) and (unit := task.store.unit(unit_id)):
                path = _main_file(task, unit)
                task.labels.cover(
                    Covered(
                        unit_id=unit_id,
                        record=stand_in(unit_id, int(ref)),
                        ref=int(ref),
                        mark=mark,
                        path=path,
                    )
                    for ref, mark in marks.items()
                )
                labels: dict[int, frozenset[tuple[str, str]]] = defaultdict(frozenset)
                for finding in task.labels.findings(unit_id):
                    for ref in numbers_in(finding.refs):
                        labels[stand_in(unit_id, ref)] |= {(finding.theme, finding.stance)}
                task.labels.add_labels(unit_id, MODEL, labels)
            coding.marks = "{}"
            task.store.put(coding)
            task.store.outdate(f"findings:{unit_id}")
        task.changed(*(name for name in EXPORTS if name not in ("findings", "summary")))


def _main_file(task: ActiveTask, unit: Unit) -> str:
    """Format 1 does not say which file a ref is from. Where there are several, the unit names them."""
    layout = json.loads(f"{{{unit.layout}}}")
    paths = {
        *layout["files"],
        *(part["file"] for name in ("rows", "sections") for part in layout.get(name, [])),
    }
    return str(paths.pop()).removeprefix(task.raw_path("")) if len(paths) == 1 else unit.id
