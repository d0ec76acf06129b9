"""What a worker is told about subjects. With no draft, the first workers name them."""

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.subjects import Subjects, spelling_key
from voc_hooks.budget.fitting import lines_within
from voc_hooks.store.subjects import COLUMN, Subject
from voc_hooks.store.task_rows import DRAFT, FACET, MERGE, SAMPLE, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.waves import reported_until

_OFFER_TOKENS = 1_500
_MOST_FROM_A_COLUMN = 30  # Where there are more, the rows themselves show the ones that matter.


def subject_orders(
    task: ActiveTask, unit: Unit, since: int, all_to_read: str | None = None
) -> str | None:
    """The subjects and how to name them, or only what has changed after the time `since`.

    Where `all_to_read` is all that the worker will see, aliases that it lacks are left out.
    """
    subjects = Subjects(task)
    current = subjects.current()
    if not current and not since and _stands_in_for_a_draft(task, unit):
        return task.say("subjects.name_them")
    if not current or unit.kind == FACET:
        return None
    listed = [subject for subject in current if subject.origin != COLUMN]
    if len(current) - len(listed) <= _MOST_FROM_A_COLUMN:
        listed = current
    if unit.kind in (DRAFT, MERGE):
        return _offer(task, subjects, [task.say("subjects.known")], listed, None)

    changed = [subject for subject in current if subject.defined_at > since]
    if since and len(changed) < len(current):
        if not changed:
            return None
        return _offer(task, subjects, [task.say("subjects.more")], changed, all_to_read)
    other = current[1].code if len(current) > 1 else task.say("subjects.another")
    orders = [task.say("subjects.orders", subject=current[0].code, other=other)]
    if subjects.has_column:
        orders.append(task.say("subjects.of_row"))
    return _offer(task, subjects, [*orders, task.say("subjects.known")], listed, all_to_read)


def _stands_in_for_a_draft(task: ActiveTask, unit: Unit) -> bool:
    """Whether this unit's worker makes up the codebook, and so the subjects too.

    Subjects that began in a later wave would seem to have had no mention in the first.
    """
    if unit.kind not in ("", SAMPLE) or reported_until(task):
        return False
    return not Themes(task).is_settled()


def subject_line(subjects: Subjects, subject: Subject) -> str:
    """`@name|aliases`, with its code in front where that is not its name."""
    return _line(subject, subjects.aliases_of(subject))


def _line(subject: Subject, shown_aliases: list[str]) -> str:
    aliases = ",".join(shown_aliases)
    if subject.code != subject.name:
        return f"@{subject.code}|{subject.name}|{aliases}"
    return f"@{subject.name}|{aliases}".removesuffix("|")


def _offer(
    task: ActiveTask,
    subjects: Subjects,
    heading: list[str],
    listed: list[Subject],
    all_to_read: str | None,
) -> str:
    """List the subjects. In a list that is too long, the aliases give way before any name does."""
    material = spelling_key(all_to_read or "")

    def line_of(subject: Subject) -> str:
        aliases = subjects.aliases_of(subject)
        if all_to_read is not None:
            aliases = [alias for alias in aliases if spelling_key(alias) in material]
        return _line(subject, aliases)

    lines = list(lines_within(map(line_of, listed), _OFFER_TOKENS))
    if len(lines) < len(listed):
        lines = list(lines_within((f"@{each.name}" for each in listed), _OFFER_TOKENS))
    if len(lines) < len(listed):
        lines.append(task.say("subjects.not_listed", count=len(listed) - len(lines)))
    return "\n".join([*heading, *lines])
