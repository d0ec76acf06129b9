"""A unit's summary, with its earlier ones."""

from voc_hooks.store import disk
from voc_hooks.store.task_rows import Summary, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.reading import Reading
from voc_hooks.task.exports.writing import keep, write_plain
from voc_hooks.task.project import SUMMARIES


def write(task: ActiveTask, unit_id: str) -> bool:
    """Write a unit's latest summary, and each earlier one into history/."""
    unit = task.store.unit(unit_id)
    summaries = task.store.summaries(unit_id)
    if unit is None or not summaries:
        return True
    for number, summary in enumerate(summaries[:-1], 1):
        path = _history_path(unit, number)
        if disk.read(task.project.path(path)) != summary.text:
            write_plain(task, path, summary.text)
    write_plain(task, task.summary_path(unit), summaries[-1].text)
    return True


def read(reading: Reading) -> None:
    for unit in reading.units():
        _read_unit(reading, unit)
    reading.task.store.list_summaries(SUMMARIES)


def _read_unit(reading: Reading, unit: Unit) -> None:
    """Take in a unit's summaries. Where the files lack our latest, that goes to kept/."""
    task = reading.task
    ours = [summary.text for summary in task.store.summaries(unit.id)]
    theirs: list[str] = []
    if unit.id in reading.saved:  # Another unit's file is one that was written and never checked.
        theirs = _texts_on_disk(task, unit) or ours
    if theirs == ours:
        return
    has_same_history = len(theirs) == len(ours) and theirs[:-1] == ours[:-1]
    if has_same_history and unit.id not in reading.overruled:
        return  # It was corrected by hand, and that goes into the history at the next save.
    if ours and ours[-1] not in theirs:
        keep(task, task.summary_path(unit), ours[-1])
    summaries = [Summary(unit_id=unit.id, text=text, at="") for text in theirs]
    task.store.replace_summaries(unit.id, summaries)


def _history_path(unit: Unit, number: int) -> str:
    return f"{SUMMARIES}/history/{unit.summary_name.removesuffix('.md')}.{number}.md"


def _texts_on_disk(task: ActiveTask, unit: Unit) -> list[str]:
    """A unit's summaries as its files have them, the oldest first."""
    texts: list[str] = []
    while True:
        earlier = disk.read(task.project.path(_history_path(unit, len(texts) + 1)))
        if earlier is None:
            break
        texts.append(earlier)
    current = disk.read(task.project.path(task.summary_path(unit)))
    # A kill may have come after a summary went into the history and before it was replaced.
    if current is not None and [current] != texts[-1:]:
        texts.append(current)
    return [text.replace("\r\n", "\n") for text in texts]
