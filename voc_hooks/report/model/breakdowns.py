"""How some records are spread over the months, the units and the search keywords."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, TypeVar

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.totals import Tally
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.shares import calendar, none_of
from voc_hooks.store.records import Condition, Count, Selection

_MOST_BARS = 5
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Bar:
    label: str
    records: int
    of: int  # The records of all the bars together.
    selection: Selection
    is_rest: bool = False
    figure: Figure | None = None  # A theme's share of this bar's own base.


@dataclass(frozen=True)
class _Group:
    """The units that share one bar, and the condition that selects their records."""

    label: str
    units: list[ReadUnit]
    records: int
    condition: Condition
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


def bars_by_keyword(
    contents: Contents, selection: Selection, by_unit: Counter[ReadUnit]
) -> list[Bar]:
    """Add up the units by the search that found them. With no keywords there are no bars."""
    sizes = _sizes_by_keyword(by_unit)
    if not any(sizes):
        return []
    total = sizes.total()
    units = [unit for unit, size in by_unit.items() if size]
    return [
        Bar(group.label, group.records, total, selection.narrowed(group.condition), group.is_rest)
        for group in _keyword_groups(contents, by_unit, units)
    ]


def theme_by_keyword(contents: Contents, theme: Tally) -> list[Bar]:
    """Give a theme's share of what each search found."""
    if not any(_sizes_by_keyword(theme.by_unit)):
        return []
    units = list(contents.totals.base.by_unit)
    return _with_shares(contents, theme, _keyword_groups(contents, theme.by_unit, units))


def theme_by_unit(contents: Contents, theme: Tally) -> list[Bar]:
    """Give a theme's share of each of the units that have the most of it, and of all the others."""
    if not theme.by_unit or not contents.totals.has_parts:
        return []
    units = list(contents.totals.base.by_unit)
    shown = _largest(theme.by_unit, units)
    groups = [
        _Group(contents.words.name(unit), [unit], theme.by_unit[unit], _is("unit", unit.id))
        for unit in shown
    ]
    others = [unit for unit in units if unit not in shown]
    if others:
        label = contents.words.say("page.other_units", count=len(others))
        records = sum(theme.by_unit[unit] for unit in others)
        condition = none_of("unit", [unit.id for unit in shown])
        groups.append(_Group(label, others, records, condition, is_rest=True))
    return _with_shares(contents, theme, groups)


def _keyword_groups(
    contents: Contents, by_unit: Counter[ReadUnit], units: list[ReadUnit]
) -> list[_Group]:
    """Divide units by their keyword: the largest in `by_unit`, the rest, and those with none."""
    say = contents.words.say
    sizes = _sizes_by_keyword(by_unit)
    without = sizes.pop("", 0)
    units_of: dict[str, list[ReadUnit]] = defaultdict(list)
    for unit in units:
        units_of[unit.keyword].append(unit)
    unsearched = units_of.pop("", [])

    shown = _largest(sizes, list(units_of))
    groups = [
        _Group(contents.words.text(word), units_of[word], sizes[word], _is("keyword", word))
        for word in shown
    ]
    others = [word for word in units_of if word not in shown]
    if others:
        label = say("page.other_values", count=len(others))
        found = [unit for word in others for unit in units_of[word]]
        records = sum(sizes[word] for word in others)
        groups.append(_Group(label, found, records, none_of("keyword", shown), is_rest=True))
    if without:
        groups.append(_Group(say("no_keyword"), unsearched, without, _is("keyword", None)))
    return groups


def _sizes_by_keyword(by_unit: Counter[ReadUnit]) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for unit, size in by_unit.items():
        if size:
            sizes[unit.keyword] += size
    return sizes


def _largest(sizes: Counter[_Value], values: list[_Value]) -> list[_Value]:
    """Choose the values that get a bar of their own. One alone is never left as "the rest"."""
    shown = [value for value, _ in sizes.most_common(_MOST_BARS)]
    others = [value for value in values if value not in shown]
    if len(others) == 1:
        return shown + others
    return shown


def _with_shares(contents: Contents, theme: Tally, groups: list[_Group]) -> list[Bar]:
    bars = []
    for group in groups:
        ids = [unit.id for unit in group.units]
        figure = contents.shares.of_values(theme, "unit", ids, group.condition)
        total = theme.count.records
        bars.append(Bar(group.label, group.records, total, figure.selection, group.is_rest, figure))
    return bars


def _is(field: str, value: str | None) -> Condition:
    return Condition(field, value, value)
