"""Say in a sentence what a cited table shows. Only a marked cell is said to differ."""

import re
from dataclasses import replace
from typing import NamedTuple

from voc_hooks.report.basis.month_words import month_text
from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.exhibit import CellKind, Chart, Exhibit, ExhibitRow, Mark
from voc_hooks.wording import percent

_MONTH = re.compile(r"\d{4}-(0[1-9]|1[0-2])")


class _Place(NamedTuple):
    row: str
    column: str  # It is "" where the table has only one.
    value: float
    text: str
    mark: Mark | None


def with_headline(table: Exhibit, about: str, say: Say) -> Exhibit:
    """Head a table by its significant difference, or else by its widest gap, or by its title.

    `about` says what was counted.
    """
    difference = _difference(_places(table, say), say)
    if difference:
        return replace(table, headline=say("charts.on", about=about, sentence=difference))
    told = told_rows(table)
    ends = _places(replace(table, rows=told), say)
    if len({place.text for place in ends}) < 2:
        return replace(table, headline=table.title)
    if len(table.columns) == 1:
        return replace(table, headline=table.title, takeaway=_range(ends, say))
    if table.chart is Chart.NONE:
        table = replace(table, rows=[replace(row, stands_out=row in told) for row in table.rows])
    widest = say("charts.widest_gap", row=ends[0].row)
    return replace(table, headline=say("charts.on", about=about, sentence=widest))


def _difference(places: list[_Place], say: Say) -> str:
    higher = [place for place in places if place.mark is Mark.HIGHER]
    if higher:
        top = max(higher, key=_value)
        return say("charts.marked_higher", place=_whole_name(top, say), value=top.text)
    lower = [place for place in places if place.mark is Mark.LOWER]
    if lower:
        bottom = min(lower, key=_value)
        return say("charts.marked_lower", place=_whole_name(bottom, say), value=bottom.text)
    return ""


def told_rows(table: Exhibit) -> list[ExhibitRow]:
    """Give the rows that are named: the two ends of a column, or the widest of a table."""
    rows = [row for row in table.rows if _values_of(row)]
    if not rows:
        return []
    if len(table.columns) > 1:
        return [max(rows, key=lambda row: max(_values_of(row)) - min(_values_of(row)))]
    return [min(rows, key=_values_of), max(rows, key=_values_of)]


def _range(ends: list[_Place], say: Say) -> str:
    top = max(ends, key=_value)
    bottom = min(ends, key=_value)
    return say("charts.range", lowest=bottom.row, low=bottom.text, highest=top.row, high=top.text)


def _values_of(row: ExhibitRow) -> list[float]:
    return [cell.value for cell in row.cells if cell.value is not None]


def _value(place: _Place) -> float:
    return place.value


def _whole_name(place: _Place, say: Say) -> str:
    if place.column:
        return say("charts.crossing", row=place.row, column=place.column)
    return place.row


def _name(label: str, say: Say) -> str:
    if _MONTH.fullmatch(label):
        return month_text(label, say)
    return say("titled", title=label)


def _places(table: Exhibit, say: Say) -> list[_Place]:
    places = []
    for row in table.rows:
        for cell, column in zip(row.cells, table.columns, strict=True):
            if cell.value is None:
                continue
            heading = _name(column.heading, say) if len(table.columns) > 1 else ""
            text = percent(cell.value, 1) if column.kind is CellKind.SHARE else f"{cell.value:,.0f}"
            places.append(_Place(_name(row.label, say), heading, cell.value, text, cell.mark))
    return places
