"""How some records are spread over the months, the units and the search keywords."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.shares import calendar
from voc_hooks.store.records import Count, Selection

_MOST_BARS = 5


@dataclass(frozen=True)
class Bar:
    label: str
    records: int
    of: int  # The records of all the bars together.
    selection: Selection | None = None  # It is None where no filter gives just these records.
    is_rest: bool = False


def bars_by_month(contents: Contents, selection: Selection, counts: dict[Any, Count]) -> list[Bar]:
    """Give a bar to every month, empty or not, and a last one to the records that have no date."""
    if not any(counts):
        return []
    months: list[str | None] = [*(contents.shares.months or calendar(counts))]
    if None in counts:
        months.append(None)
    sizes = {month: counts.get(month, Count()).records for month in months}
    total = sum(sizes.values())
    undated = contents.words.say("undated")
    return [
        Bar(month or undated, size, total, selection.where("month", month))
        for month, size in sizes.items()
    ]


def bars_by_unit(contents: Contents, selection: Selection, sizes: Counter[ReadUnit]) -> list[Bar]:
    if not contents.totals.has_parts:
        return []
    total = sizes.total()
    bars = [
        Bar(contents.words.name(unit), size, total, selection.where("unit", unit.id))
        for unit, size in sizes.most_common(_MOST_BARS + 1)
    ]
    return _with_the_rest_as_one(contents, bars, len(sizes))


def bars_by_keyword(
    contents: Contents, selection: Selection, by_unit: Counter[ReadUnit]
) -> list[Bar]:
    """Add up the units by the search that found them. With no keywords there are no bars."""
    sizes: Counter[str] = Counter()
    for unit, size in by_unit.items():
        if size:
            sizes[unit.keyword] += size
    if not any(sizes):
        return []
    total = sizes.total()
    can_filter = "keyword" in contents.segment_fields.by_field
    bars = []
    for keyword, size in sizes.most_common():
        if not keyword:
            bars.append(Bar(contents.words.say("no_keyword"), size, total))
            continue
        own = selection.where("keyword", keyword) if can_filter else None
        bars.append(Bar(contents.words.text(keyword), size, total, own))
    return _with_the_rest_as_one(contents, bars, len(sizes))


def _with_the_rest_as_one(contents: Contents, largest: list[Bar], values: int) -> list[Bar]:
    """Keep the first bars, and join the others of so many `values`, unless there is only one."""
    others = values - _MOST_BARS
    if others <= 1:
        return largest
    kept = largest[:_MOST_BARS]
    total = kept[0].of
    rest = total - sum(bar.records for bar in kept)
    return [*kept, Bar(contents.words.say("others", count=others), rest, total, is_rest=True)]
