"""A unit's summary, with its earlier ones."""

from voc_hooks.store import disk
from voc_hooks.store.task_rows import Summary, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.reading import Reading
from voc_hooks.task.exports.writing import keep, write_plain
from voc_hooks.task.project import SUMMARIES


def write(task: ActiveTask, unit_id: str) -> bool:
    if (unit := task.store.unit(unit_id)) and (summaries := task.store.summaries(unit_id)):
        for number, summary in enumerate(summaries[:-1], 1):
            if disk.read(task.project.path(path := _history_path(unit, number))) != summary.text:
                write_plain(task, path, summary.text)
        write_plain(task, task.summary_path(unit), summaries[-1].text)
    return True


def read(reading: Reading) -> None:
    """A file under the name of a unit that is not saved is one that was written and never checked."""
    task = reading.task
    for unit in reading.units():
        ours = [summary.text for summary in task.store.summaries(unit.id)]
        texts = (_texts(task, unit) or ours) if unit.id in reading.saved else []
        # A correction by hand goes into the history at the next save.
        is_corrected = (
            len(texts) == len(ours) and texts[:-1] == ours[:-1] and unit.id not in reading.overruled
        )
        if texts != ours and not is_corrected:
            if ours and ours[-1] not in texts:
                keep(task, task.summary_path(unit), ours[-1])
            task.store.replace_summaries(
                unit.id, [Summary(unit_id=unit.id, text=text, at="") for text in texts]
            )
    task.store.list_summaries(SUMMARIES)


def _history_path(unit: Unit, number: int) -> str:
    return f"{SUMMARIES}/history/{unit.summary_name.removesuffix('.md')}.{number}.md"


def _texts(task: ActiveTask, unit: Unit) -> list[str]:
    texts: list[str] = []
    while (text := disk.read(task.project.path(_history_path(unit, len(texts) + 1)))) is not None:
        texts.append(text)
    current = disk.read(task.project.path(task.summary_path(unit)))
    if (
        current is not None and [current] != texts[-1:]
    ):  # A kill may have come between the two files.
        texts.append(current)
    return [text.replace("\r\n", "\n") for text in texts]
