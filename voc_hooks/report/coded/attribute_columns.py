"""The columns of the attributes that pass the gate, and of the facets."""

from functools import lru_cache

from voc_hooks.analysis.mask import masked_value
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.coded.columns import CodedColumn
from voc_hooks.store.facets import Facet
from voc_hooks.store.records import RecordStore, Value

_MOST_OPTIONS = 50  # More are tags, and no list of options to tick.
_LARGEST_NUMBER = 10**11  # From here on, Excel shows a number as 1E+11.


class AttributeColumns:
    def __init__(self, store: RecordStore, words: Phrasing, facets: list[Facet]) -> None:
        self._store = store
        self._words = words
        self.cells = lru_cache(maxsize=1_000)(self._cells)
        self.columns: list[CodedColumn] = []
        # The options that have 0/1 columns, for each attribute in the order of the file.
        self._options: dict[int, list[Value]] = {}

        ids = store.attribute_names()
        ticked = store.ticked_options()
        facet_named = {facet.name.casefold(): facet for facet in facets}
        names = store.visible_attributes()
        names.sort(key=lambda name: name.casefold() in facet_named)
        for name in names:
            options = ticked.get(ids[name], [])
            if len(options) > _MOST_OPTIONS:
                options = []
            self._options[ids[name]] = options
            self.columns.append(self._column(name, facet_named.get(name.casefold())))
            self.columns += [self._option_column(name, option) for option in options]

    def _column(self, name: str, facet: Facet | None) -> CodedColumn:
        say = self._words.say
        heading = self._words.text(name)
        if facet is None:
            own = say("export.own_column", name=heading)
            return CodedColumn(heading, say("export.about_attribute"), 14, own)
        values = [
            f"{value}: {meaning}".removesuffix(": ") for value, meaning in facet.values.items()
        ]
        lines = [say("export.about_facet"), facet.question, *values]
        return CodedColumn(heading, self._words.text("\n".join(filter(None, lines))), 14)

    def _option_column(self, name: str, option: Value) -> CodedColumn:
        shown_name = self._words.text(name)
        shown_option = self._shown(option)
        meaning = self._words.say("export.about_option", name=shown_name, option=str(shown_option))
        return CodedColumn(f"{shown_name} | {shown_option}", meaning)

    def _cells(self, number: int | None) -> tuple[object, ...]:
        """Lay out one set of attributes."""
        values_of = self._store.attributes_of(number)
        cells: list[object] = []
        for attribute, options in self._options.items():
            values = values_of.get(attribute)
            if not values:
                cells += [None] * (1 + len(options))
                continue
            if len(values) == 1:
                cells.append(self._shown(values[0]))
            else:
                cells.append("; ".join(str(self._shown(value)) for value in values))
            cells += [int(option in values) for option in options]
        return tuple(cells)

    def _shown(self, value: Value) -> Value:
        if isinstance(value, str):
            return self._words.text(value)
        shown = masked_value(value)
        if isinstance(shown, int | float) and abs(shown) >= _LARGEST_NUMBER:
            return str(shown)
        return shown
