"""Read filters such as `FIELD=A|B` into conditions on the records."""

import re
from functools import cached_property
from typing import NamedTuple

from voc_hooks.analysis import bursts
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.fields import Fields
from voc_hooks.analysis.query.values import ValueReader
from voc_hooks.errors import VocError
from voc_hooks.store.records import OF_LABELS, Condition, Field, RecordStore, Selection, ValueSpan
from voc_hooks.store.spellings import plain_value
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.value_groups import ValueGroup, value_groups
from voc_hooks.wording import clip

BAR = re.compile(r"(?<!\\)[|｜]")  # After a backslash, a bar is part of the value.
_ESCAPED_BAR = re.compile(r"\\([|｜])")
_MOST_VALUES = 200  # In one filter. SQLite 3.26 takes 999 values in a statement.


class WrittenFilter(NamedTuple):
    """A filter whose field has been looked up, with its values still as they were written."""

    field: Field
    text: str
    is_negated: bool = False


class Filters:
    """Reads the filters of a query, with the task's fields and its named groups of values."""

    def __init__(self, task: ActiveTask, store: RecordStore) -> None:
        self.task = task
        self.store = store
        self.fields = Fields(task, store)
        self._values = ValueReader(task, store, self.fields)

    @cached_property
    def groups(self) -> list[ValueGroup]:
        """The groups of values that the user has named."""
        return value_groups(self.task)

    def listed(self, query: Query) -> list[WrittenFilter]:
        """List all that a query filters by, but for its words and bursts."""
        filters = []
        if query.theme:
            filters.append(WrittenFilter("theme", query.theme))
        if query.stance:
            filters.append(WrittenFilter("stance", query.stance))
        of_fields = [where for where in query.where if not self._means_bursts(where)]
        return filters + [self.written(where) for where in of_fields]

    def written(self, where: str) -> WrittenFilter:
        """Read `FIELD=VALUE`, or `FIELD!=VALUE` for any other value."""
        name, value = self._split(where)
        is_column = name.casefold() in map(str.casefold, self.fields.attributes)
        if name.endswith(("!", "！")) and not is_column:
            return WrittenFilter(self.fields.field(name[:-1]), value, is_negated=True)
        return WrittenFilter(self.fields.field(name), value)

    def condition_of(self, written: WrittenFilter) -> Condition:
        return self.condition(written.field, written.text)._replace(is_negated=written.is_negated)

    def condition(self, field: Field, text: str) -> Condition:
        """Read a value, a range or a named group, or several with bars between them."""
        found = []
        for part in self.parts(field, text):
            group = self.group(part, field)
            values = group.values if group else (part,)
            found += [self._values.condition(field, value) for value in values]
        if len(found) > 1 and field in OF_LABELS and any(each.is_lacking for each in found):
            raise VocError("crosstab.empty_side", field=field, value=clip(text, 60))
        return either(found)

    def parts(self, field: Field, text: str) -> list[str]:
        """Split `A|B`, unless some record has just that for its value."""
        parts = [_ESCAPED_BAR.sub(r"\1", part).strip() for part in BAR.split(text)]
        if len(parts) > 1 and self._is_a_value(field, text.strip()):
            return [text.strip()]
        return parts

    def group(self, name: str, field: Field | None = None) -> ValueGroup | None:
        """Find a named group of values: of one field, or with None of any."""
        for group in self.groups:
            if field is not None and group.field.casefold() != self.fields.name(field).casefold():
                continue
            if plain_value(group.name) == plain_value(name):
                return group
        return None

    def burst_days(self, query: Query) -> list[str]:
        """List the days whose bursts a query chooses, as they were written."""
        days = []
        for where in filter(self._means_bursts, query.where):
            _, day = self._split(where)
            days.append(day)
        return days

    def _means_bursts(self, where: str) -> bool:
        """Whether a filter chooses bursts. A column of the user's with that name comes first."""
        name, _ = self._split(where)
        if name.strip().casefold() != bursts.FILTER:
            return False
        return bursts.FILTER not in map(str.casefold, self.fields.attributes)

    def _is_a_value(self, field: Field, text: str) -> bool:
        if field == "theme":
            return Themes(self.task).named(text) is not None
        if field in OF_LABELS:
            return False
        return self.store.has_any(Selection(voice=None).where(field, text))

    def _split(self, where: str) -> tuple[str, str]:
        """Split `FIELD=VALUE`. A column's name may hold an equals sign too."""
        columns = {column.casefold() for column in self.fields.attributes}
        signs = [found.start() for found in re.finditer("[=＝]", where)]
        if not signs:
            raise VocError("query.bad_where", where=clip(where, 60))
        after_a_column = [sign for sign in signs if where[:sign].casefold() in columns]
        sign = max(after_a_column, default=signs[0])
        return where[:sign], where[sign + 1 :]


def escaped(value: str) -> str:
    """Write a value so that a filter takes a bar in it for a part of it."""
    return re.sub("([|｜])", r"\\\1", value)


def either(conditions: list[Condition]) -> Condition:
    """Join plain conditions on one field, so that any of them will do."""
    first, *others = dict.fromkeys(conditions)
    if len(others) >= _MOST_VALUES:
        raise VocError("crosstab.too_many_values", most=_MOST_VALUES)
    return first._replace(others=tuple(ValueSpan(each.low, each.high) for each in others))
