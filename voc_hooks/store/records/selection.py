"""Which records are meant. `analysis.query` makes a selection from the user's words."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from voc_hooks.store.material import CUSTOMER
from voc_hooks.store.task_rows import NOISE

Value = str | int | float | None
Field = str | int  # One of `FIELDS`, "kind", or the id of an attribute's name.

OF_LABELS = ("theme", "stance", "by")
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

_NOT_OF_A_SEGMENT = (*OF_LABELS, "voice", "id")


class Condition(NamedTuple):
    """The field lies between two values. An end that is None is open."""

    field: Field
    low: Value
    high: Value

    @property
    def is_lacking(self) -> bool:
        """With neither end, it selects the records that have no value in the field."""
        return self.low is None and self.high is None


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
        labels = [each.low for each in self.conditions if each.field in ("theme", "stance")]
        return bool(labels) and None not in labels and NOISE not in labels
