"""The records as the page and the workbook show them. Where they fit in memory, they are read and masked only once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.facets import Facets, Places
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import BASE, EVERY_RECORD, Totals
from voc_hooks.store.material import AUTHOR
from voc_hooks.store.records import Record, Selection
from voc_hooks.store.task_rows import NOISE

Shown = tuple[Record, str, Places]  # With its masked text, and its values of the facets.

MOST_OF_CUSTOMERS = 100_000  # In the page. The workbook has every record.

_MOST_OF_AUTHORS = 25_000
_EVERY_VOICE = Selection(voice=None)
_OF_AUTHORS = Selection(voice=AUTHOR)


class ShownRecords:
    def __init__(self, totals: Totals, words: Phrasing, facets: Facets) -> None:
        self._store, self._words, self._facets = totals.store, words, facets
        customers, authors = totals.store.size(EVERY_RECORD), totals.store.size(_OF_AUTHORS)
        self.size = customers + authors
        self._is_kept = customers <= MOST_OF_CUSTOMERS and authors <= _MOST_OF_AUTHORS
        self._kept: dict[str, list[Shown]] = defaultdict(list)
        for each in self._shown(totals.store.records(_EVERY_VOICE)) if self._is_kept else ():
            self._kept[each[0].unit].append(each)

    def of_unit(self, unit: ReadUnit) -> Iterable[Shown]:
        if self._is_kept:
            return self._kept[unit.id]
        return self._shown(self._store.records(_EVERY_VOICE.where("unit", unit.id)))

    def for_page(self, quoted: dict[int, Record]) -> Iterable[Shown]:
        """Where not all fit: those that are quoted, and then the coded ones before the rest, the best liked first."""
        if self._is_kept:
            return chain.from_iterable(self._kept.values())
        return self._shown(
            chain(quoted.values(), (record for record in self._best() if record.row not in quoted))
        )

    def _best(self) -> Iterator[Record]:
        room = MOST_OF_CUSTOMERS
        for selection in (
            BASE,
            EVERY_RECORD.where("theme", None),
            EVERY_RECORD.where("theme", NOISE),
        ):
            yield from self._store.records(selection, "likes", room) if room > 0 else ()
            room -= self._store.size(selection)
        yield from self._store.records(_OF_AUTHORS, "likes", _MOST_OF_AUTHORS)

    def _shown(self, records: Iterable[Record]) -> Iterator[Shown]:
        return (
            (record, self._words.text(record.text), places)
            for record, places in self._facets.of(records)
        )
