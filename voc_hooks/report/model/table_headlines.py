"""Say in a sentence what a cited table shows. Only a marked cell is said to differ."""

from typing import NamedTuple

from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.exhibit import CellKind, Exhibit, Mark
from voc_hooks.wording import percent


class _Place(NamedTuple):
    name: str
    value: float
    text: str
    mark: Mark | None
    is_thin: bool


def table_headline(table: Exhibit, about: str, say: Say) -> str:
    """`about` has the table's theme, stance and filters in words, where it has any."""
    places = _places(table)
    if not places:
        return table.title
    sentence = _sentence(places, say)
    if about:
        return say("charts.on", about=about, sentence=sentence)
    return say("charts.on", about=table.row_heading, sentence=sentence)


def _sentence(places: list[_Place], say: Say) -> str:
    higher = [place for place in places if place.mark is Mark.HIGHER]
    if higher:
        top = max(higher, key=lambda place: place.value)
        return say("charts.marked_higher", place=top.name, value=top.text)
    lower = [place for place in places if place.mark is Mark.LOWER]
    if lower:
        bottom = min(lower, key=lambda place: place.value)
        return say("charts.marked_lower", place=bottom.name, value=bottom.text)
    solid = [place for place in places if not place.is_thin] or places
    bottom = min(solid, key=lambda place: place.value)
    top = max(solid, key=lambda place: place.value)
    if len(solid) == 1:
        return say("charts.level", place=top.name, value=top.text)
    if bottom.text == top.text:
        return say("charts.all_level", value=top.text)
    return say("charts.range", low=bottom.text, lowest=bottom.name, high=top.text, highest=top.name)


def _places(table: Exhibit) -> list[_Place]:
    places = []
    for row in table.rows:
        for cell, column in zip(row.cells, table.columns, strict=True):
            if cell.value is None:
                continue
            name = row.label
            if len(table.columns) > 1:
                name = f"{row.label} × {column.heading}"
            text = percent(cell.value, 1) if column.kind is CellKind.SHARE else f"{cell.value:,.0f}"
            places.append(_Place(name, cell.value, text, cell.mark, cell.is_thin))
    return places
