"""Which records are meant. `analysis.query` makes a selection from the user's words."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from voc_hooks.store.material import CUSTOMER
from voc_hooks.store.task_rows import NOISE

Value = str | int | float | None
Field = str | int  # One of `FIELDS`, "kind", or the id of an attribute's name.

OF_LABELS = ("theme", "stance", "by", "subject")
OF_TIME = ("year", "month", "week", "day")
FIELDS = (
    *OF_LABELS,
    "unit",
    "file",
    "question",
    "rating",
    "voice",
    *OF_TIME,
    "keyword",
    "likes",
    "id",
)

# A second theme: any of the record's labels may have it, whatever holds for the first.
ALSO = "also"
# The stance of the second theme. Of several such themes, it is that of the last.
SECOND_STANCE = "second_stance"

_NOT_OF_A_SEGMENT = (*OF_LABELS, ALSO, SECOND_STANCE, "voice", "id")
_OF_THE_BASE = ("theme", "stance", "subject", ALSO, SECOND_STANCE)


def name_beside_field(name: str) -> str:
    """What a query calls a column that has the name of one of the query's own fields."""
    return f"{name} (column)"


class ValueSpan(NamedTuple):
    """One value, or a range of values, as the two ends of a `Condition` are."""

    low: Value
    high: Value


class Condition(NamedTuple):
    """The field lies between two values. An end that is None is open."""

    field: Field
    low: Value
    high: Value
    others: tuple[ValueSpan, ...] = ()  # Any of these will do as well.
    is_negated: bool = False  # Then the field has a value, and it is none of these.

    @property
    def is_plain(self) -> bool:
        """Whether `low` and `high` say all of it."""
        return not self.others and not self.is_negated

    @property
    def is_lacking(self) -> bool:
        """With neither end, it selects the records that have no value in the field."""
        return self.is_plain and self.low is None and self.high is None

    def alternatives(self) -> list["Condition"]:
        """Give a plain condition for each value or range that it names."""
        spans = [ValueSpan(self.low, self.high), *self.others]
        return [Condition(self.field, span.low, span.high) for span in spans]


class Bands(NamedTuple):
    """Groups of one field's values, to count by. A record's value is its band's position."""

    field: Field
    conditions: tuple[Condition, ...]


Key = Field | Bands  # What records can be grouped by.


@dataclass(frozen=True)
class Selection:
    # All of these must hold. Those on labels must hold for one and the same label.
    conditions: tuple[Condition, ...] = ()
    # Any of these must be in the text. One in double quotes must be there as a whole word.
    texts: tuple[str, ...] = ()
    # None stands for every voice.
    voice: str | None = CUSTOMER
    # Whether it has only the records that were coded, less noise.
    is_base: bool = False
    # Unless this is None, it has only the records with these ids.
    ids: tuple[int, ...] | None = None

    def where(self, field: Field, value: Value) -> "Selection":
        """Narrow it to the records that have this value, or with None to those that have none."""
        return self.narrowed(Condition(field, value, value))

    def having(self, field: Field) -> "Selection":
        """Narrow it to the records that have any value in a field."""
        return self.narrowed(Condition(field, None, None, is_negated=True))

    def narrowed(self, condition: Condition) -> "Selection":
        return replace(self, conditions=(*self.conditions, condition))

    def without(self, field: Field) -> "Selection":
        """Drop its conditions on one field."""
        others = tuple(each for each in self.conditions if each.field != field)
        return replace(self, conditions=others)

    def segment(self) -> "Selection":
        """The customers' records of the same segment, whatever their labels and words."""
        kept = tuple(each for each in self.conditions if each.field not in _NOT_OF_A_SEGMENT)
        return Selection(kept)

    def base(self) -> "Selection":
        """What a share of this is taken of: the coded records of its segment, less noise."""
        return replace(self.segment(), is_base=True)

    def is_within_base(self) -> bool:
        """Whether every selected record is in the base, so that they are a share of it."""
        if self.voice != CUSTOMER:
            return False
        if self.is_base:
            return True
        labels = [each for each in self.conditions if each.field in _OF_THE_BASE]
        return bool(labels) and all(map(_is_of_the_base, labels))


def _is_of_the_base(condition: Condition) -> bool:
    """Whether a condition on labels is met neither by noise nor by an uncoded record."""
    if condition.is_negated:
        return True
    return all(each.low not in (None, NOISE) for each in condition.alternatives())
