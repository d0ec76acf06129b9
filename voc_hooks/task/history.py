"""Every version of a unit's summary is kept."""

from voc_hooks.redaction import redact
from voc_hooks.store import disk
from voc_hooks.store.task_rows import Summary, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import timestamp


def add_summary(task: ActiveTask, unit: Unit, text: str) -> None:
    earlier = task.store.summaries(unit.id)
    if not earlier or earlier[-1].text != text:
        task.store.put(Summary(unit_id=unit.id, text=text, at=timestamp()))


def keep_hand_edit(task: ActiveTask, unit: Unit, incoming: str = "") -> None:
    """Before a summary's file is replaced, put what someone has changed in it into the history."""
    on_disk = disk.read(task.project.path(task.summary_path(unit))) or ""
    on_disk = on_disk.replace("\r\n", "\n")
    known = [summary.text.strip() for summary in task.store.summaries(unit.id)]
    if on_disk.strip() not in ("", incoming, *known):
        add_summary(task, unit, redact(on_disk))
