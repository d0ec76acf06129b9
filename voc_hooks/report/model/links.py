"""The way from a figure to its records: the selection that was counted, as a filter of the page's list."""

from collections.abc import Iterator
from urllib.parse import urlencode

from voc_hooks.report.basis.facets import Facets
from voc_hooks.report.basis.totals import Totals
from voc_hooks.store.records import Condition, Selection
from voc_hooks.store.task_rows import RESERVED


class Links:
    def __init__(self, totals: Totals, facets: Facets) -> None:
        self.themes: dict[object, str] = {
            theme.name: str(rank) for rank, theme in enumerate(totals.themes, 1)
        }
        self.themes |= {name: name for name in RESERVED} | {None: "uncoded"}
        self.units: dict[object, int] = {unit.id: place for place, unit in enumerate(totals.units)}
        self._facets = {
            facet.field: (f"f{number}", facet.places) for number, facet in enumerate(facets.all)
        }

    def to(self, selection: Selection) -> str:
        fields: dict[str, object] = {"theme": "base"} if selection.is_base else {}
        for condition in selection.conditions:
            fields.update(self._fields(condition))
        return urlencode(fields | ({"words": "|".join(selection.texts)} if selection.texts else {}))

    def _fields(self, condition: Condition) -> Iterator[tuple[str, object]]:
        field, low, high = condition
        match field:
            case "theme":
                yield "theme", self.themes[low]
            case "stance":
                yield "stance", low
            case "unit":
                yield "note", self.units[low]
            case "month" if low is None:
                yield "from", "none"
            case "month":
                yield from (("from", low), ("to", high))
            case _:
                name, places = self._facets[field]
                yield name, places[low]
