"""Say in a sentence what a cited table shows. Only a marked cell is said to differ."""

import re
from typing import NamedTuple

from voc_hooks.report.basis.month_words import month_text
from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.exhibit import CellKind, Exhibit, Mark
from voc_hooks.wording import percent

_MONTH = re.compile(r"\d{4}-(0[1-9]|1[0-2])")


class _Place(NamedTuple):
    name: str
    value: float
    text: str
    mark: Mark | None


def table_headline(table: Exhibit, about: str, say: Say) -> str:
    """`about` says what was counted."""
    places = _places(table, say)
    if not places:
        return table.title
    return say("charts.on", about=about, sentence=_sentence(places, len(table.columns), say))


def _sentence(places: list[_Place], columns: int, say: Say) -> str:
    higher = [place for place in places if place.mark is Mark.HIGHER]
    if higher:
        top = max(higher, key=lambda place: place.value)
        return say("charts.marked_higher", place=top.name, value=top.text)
    lower = [place for place in places if place.mark is Mark.LOWER]
    if lower:
        bottom = min(lower, key=lambda place: place.value)
        return say("charts.marked_lower", place=bottom.name, value=bottom.text)
    bottom = min(places, key=lambda place: place.value)
    top = max(places, key=lambda place: place.value)
    if len(places) == 1:
        return say("charts.level", place=top.name, value=top.text)
    if bottom.text == top.text:
        return say("charts.all_level", value=top.text)
    if columns > 1:  # The names of two cells would be too long for a title.
        return say("charts.bare_range", low=bottom.text, high=top.text)
    return say("charts.range", low=bottom.text, lowest=bottom.name, high=top.text, highest=top.name)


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
            name = _name(row.label, say)
            if len(table.columns) > 1:
                name = say("charts.crossing", row=name, column=_name(column.heading, say))
            text = percent(cell.value, 1) if column.kind is CellKind.SHARE else f"{cell.value:,.0f}"
            places.append(_Place(name, cell.value, text, cell.mark))
    return places
