"""Say how many customers' records a correction has gained, lost or handed to the company."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from voc_hooks.material import kinds
from voc_hooks.material.line_breaks import parted
from voc_hooks.material.masking import masked
from voc_hooks.material.reading.profile.examples import text_or_shape
from voc_hooks.material.reading.profile.plain_text import in_quotes, short_name
from voc_hooks.store.profiles import spoken_records
from voc_hooks.task.active import ActiveTask

Row = tuple[str, str | None, int]  # A path, a sheet and a number.

# To bound the memory, later rows are cited by their place and not by their words.
_ROWS_WITH_TEXTS = 20_000


class Census:
    """How many records of customers and of the company each row gives at one moment."""

    def __init__(self, task: ActiveTask) -> None:
        self.customers: Counter[Row] = Counter()
        self.company: Counter[Row] = Counter()
        self.texts: dict[Row, list[str]] = defaultdict(list)
        for path, sheet, number, kind, voice, text in spoken_records(task.material):
            row = (path, sheet, number)
            if voice == "customer":
                self.customers[row] += 1
                if len(self.texts) < _ROWS_WITH_TEXTS:
                    self.texts[row].append(text)
            elif kind in (kinds.REPLY, kinds.AUTHORS_COMMENT):
                self.company[row] += 1


def effects(task: ActiveTask, before: Census) -> Iterator[str]:
    """A line for each way in which the customers' records have changed, with one example."""
    after = Census(task)
    gone = before.customers - after.customers
    handed = gone & (after.company - before.company)
    changes = (
        ("handed", handed, before, after),
        ("lost", gone - handed, before, after),
        ("gained", after.customers - before.customers, after, before),
    )
    for name, rows, having, lacking in changes:
        if rows:
            example = _example(next(iter(rows)), having, lacking)
            yield task.say(f"correcting.{name}", count=rows.total(), example=example)


def _example(row: Row, having: Census, lacking: Census) -> str:
    """A text that the row has in only one census, or else the row's place."""
    for text in having.texts.get(row, ()):
        if not any(text in other for other in lacking.texts.get(row, ())):
            shown = text_or_shape(text, is_among_names=True)
            return in_quotes(parted(masked(shown)), 40)
    path, _, number = row
    return f"{short_name(path, 60)}:{number}"
