"""What a worker is told about subjects. In a task that has none, that is nothing."""

from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.budget.fitting import lines_within
from voc_hooks.store.subjects import COLUMN, Subject
from voc_hooks.store.task_rows import DRAFT, FACET, MERGE, Unit
from voc_hooks.task.active import ActiveTask

_OFFER_TOKENS = 1_500
_MOST_FROM_A_COLUMN = 30  # Where there are more, the rows themselves show the ones that matter.


def subject_orders(task: ActiveTask, unit: Unit, since: int) -> str | None:
    """The subjects and how to name them, or only what has changed after the time `since`."""
    subjects = Subjects(task)
    current = subjects.current()
    if not current or unit.kind == FACET:
        return None
    listed = [subject for subject in current if subject.origin != COLUMN]
    if len(current) - len(listed) <= _MOST_FROM_A_COLUMN:
        listed = current
    if unit.kind in (DRAFT, MERGE):
        return _offer(task, subjects, [task.say("subjects.known")], listed)

    changed = [subject for subject in current if subject.defined_at > since]
    if since and len(changed) < len(current):
        return _offer(task, subjects, [task.say("subjects.more")], changed) if changed else None
    example = current[0].code
    orders = [task.say("subjects.orders", subject=example)]
    if subjects.has_column:
        orders.append(task.say("subjects.of_row"))
    return _offer(task, subjects, [*orders, task.say("subjects.known")], listed)


def subject_line(subjects: Subjects, subject: Subject) -> str:
    """`@name|aliases`, with its code in front where that is not its name."""
    aliases = ",".join(subjects.aliases_of(subject))
    if subject.code != subject.name:
        return f"@{subject.code}|{subject.name}|{aliases}"
    return f"@{subject.name}|{aliases}".removesuffix("|")


def _offer(task: ActiveTask, subjects: Subjects, heading: list[str], listed: list[Subject]) -> str:
    """List the subjects. In a list that is too long, the aliases give way before any name does."""
    lines = list(lines_within((subject_line(subjects, each) for each in listed), _OFFER_TOKENS))
    if len(lines) < len(listed):
        lines = list(lines_within((f"@{each.name}" for each in listed), _OFFER_TOKENS))
    if len(lines) < len(listed):
        lines.append(task.say("subjects.not_listed", count=len(listed) - len(lines)))
    return "\n".join([*heading, *lines])
