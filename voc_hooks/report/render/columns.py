"""The headings and widths of the columns in the report's workbook."""

from voc_hooks.report.render.sheets import SheetColumn
from voc_hooks.report.render.wording import Wording

_NARROW = 11
# These ids tell a client nothing. They stay for the analyst, who may unhide them.
_HIDDEN = ("unit", "ref")
_WIDTHS = {
    "aliases": 30,
    "brief": 80,
    "counted_as": 16,
    "date": 12,
    "definition": 36,
    "field": 18,
    "file": 32,
    "flags": 50,
    "group": 14,
    "ideas": 50,
    "item": 26,
    "keyword": 14,
    "name": 32,
    "promotion": 50,
    "quoted": 30,
    "segment": 18,
    "tag": 24,
    "term": 20,
    "text": 70,
    "theme": 18,
    "unit": 26,
    "value": 110,
}


def columns_named(wording: Wording, *names: str) -> list[SheetColumn]:
    """Make the columns whose headings are the messages `report.column_…` of these names."""
    columns = []
    for name in names:
        width = _WIDTHS.get(name, _NARROW)
        columns.append(SheetColumn(wording.say(f"column_{name}"), width, name in _HIDDEN))
    return columns
