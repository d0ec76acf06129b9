"""The records themselves, masked, as the page and the workbook list them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from voc_hooks.report.basis.corpus import VOICE, Citation, kind_of
from voc_hooks.report.basis.quotes import QuotedWords
from voc_hooks.report.basis.segment_fields import Options, SegmentField
from voc_hooks.report.basis.totals import BASE, EVERY_RECORD, EVERY_VOICE, OF_AUTHORS, UNCODED
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.evidence import EvidenceTable
from voc_hooks.store.label import Label
from voc_hooks.store.records import Record, Selection
from voc_hooks.store.task_rows import NOISE

# The page holds so many records at most. The workbook has every one.
MOST_OF_CUSTOMERS = 100_000
_MOST_OF_AUTHORS = 25_000
_WHOLE_QUOTE = 10_000


class RecordSource(NamedTuple):
    """What many records have in common: their file, and whose words they are."""

    file: str
    cited: str  # The file, with a unit's name in place of its id.
    sheet: str | None
    is_table: bool
    kind: str  # See `corpus.kind_of`.


@dataclass(slots=True)
class ListedRecord:
    """What a client may see of a record."""

    row: int
    id: int | None
    unit: str  # The `key` of its unit.
    ref: int
    text: str
    likes: int | None
    date: str | None
    # Records of one writer have the same number here. It is None for a writer's only record.
    regular: int | None
    labels: tuple[Label, ...]
    source: RecordSource
    number: int  # Of its row or paragraph.
    time: str | None
    options: Options  # Its values of the segment fields.

    @property
    def counted_as(self) -> str:
        """One of "voice", "uncoded", "noise", "author" and "note"."""
        if self.source.kind != VOICE:
            return self.source.kind
        if not self.labels:
            return "uncoded"
        if self.labels[0].theme == NOISE:
            return NOISE
        return VOICE


@dataclass(frozen=True)
class ChosenQuote:
    """Words that the model chose while it read a unit."""

    row: int | None  # Of their record. Words from a picture have none.
    theme: str | None  # The `key` of a theme. A summary's quote has none.
    stance: str | None
    words: QuotedWords
    source: str


class ListedRecords:
    """Reads the records when a renderer asks, since a million do not fit in memory.

    Where the page holds them all, they are read and masked once for all the files.
    """

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._store = contents.totals.store
        self._source = cache(self._masked_source)
        customers = self._store.size(EVERY_RECORD)
        authors = self._store.size(OF_AUTHORS)
        self.size = customers + authors
        self._fits_the_page = customers <= MOST_OF_CUSTOMERS and authors <= _MOST_OF_AUTHORS

    @property
    def segment_fields(self) -> list[SegmentField]:
        return self._contents.segment_fields.all

    @cached_property
    def has_subjects(self) -> bool:
        return self._store.has_subjects()

    @property
    def quoted_rows(self) -> dict[str, int]:
        """The row of each quote's record, by the id of the quote."""
        return {name: record.row for name, record in self._contents.evidence.quoted.items()}

    def most_rows(self) -> int:
        """Give an upper bound for a table with a row for each label, and for each quote."""
        quotes = sum(len(unit.citations) for unit in self._contents.totals.units)
        return self._store.rows_by_label(EVERY_VOICE) + quotes

    def of_unit(self, key: str) -> Iterable[ListedRecord]:
        if self._fits_the_page:
            return self._by_unit.get(key, ())
        return self._listed(self._store.records(EVERY_VOICE.where("unit", key)))

    def quotes_of_unit(self, key: str) -> list[ChosenQuote]:
        return [self._chosen_quote(each) for each in self._contents.totals.unit[key].citations]

    def for_page(self) -> Iterable[ListedRecord]:
        """Give all the records, or, where they are too many, the quoted ones and then the best."""
        if self._fits_the_page:
            return chain.from_iterable(self._by_unit.values())
        quoted = {record.row: record for record in self._contents.evidence.quoted.values()}
        others = (record for record in self._best() if record.row not in quoted)
        return self._listed(chain(quoted.values(), others))

    def readable(self, record: ListedRecord) -> str:
        """Give a record's text without the codes of its stickers."""
        words = self._contents.words
        text = words.stickers.removed(record.text)
        if text != record.text and not text.strip():
            return words.say("only_stickers")
        return text

    def rows_of(self, selection: Selection) -> set[int]:
        return set(self._store.rows(selection))

    def by_theme(self) -> EvidenceTable:
        return self._contents.evidence.table()

    @cached_property
    def _by_unit(self) -> dict[str, list[ListedRecord]]:
        by_unit = defaultdict(list)
        for record in self._listed(self._store.records(EVERY_VOICE)):
            by_unit[record.unit].append(record)
        return by_unit

    def _best(self) -> Iterator[Record]:
        """Fill the page with the base, then the uncoded, then noise: the best liked of each."""
        room = MOST_OF_CUSTOMERS
        for selection in (BASE, UNCODED, EVERY_RECORD.where("theme", NOISE)):
            if room > 0:
                yield from self._store.records(selection, "likes", room)
                room -= self._store.size(selection)
        yield from self._store.records(OF_AUTHORS, "likes", _MOST_OF_AUTHORS)

    def _listed(self, records: Iterable[Record]) -> Iterator[ListedRecord]:
        masked = self._contents.words.text
        options_of = self._contents.segment_fields.options_of
        for record in records:
            yield ListedRecord(
                row=record.row,
                id=record.id,
                unit=record.unit,
                ref=record.ref,
                text=masked(record.text),
                likes=record.likes,
                date=record.date,
                regular=record.regular,
                labels=record.labels,
                source=self._source(record.path, record.sheet, kind_of(record)),
                number=record.number,
                time=record.time,
                options=options_of(record),
            )

    def _masked_source(self, path: str, sheet: str | None, kind: str) -> RecordSource:
        words = self._contents.words
        place = words.place(path)
        shown_sheet = words.sheet(path, sheet) if sheet else None
        return RecordSource(place.file, place.cited, shown_sheet, place.is_table, kind)

    def _chosen_quote(self, citation: Citation) -> ChosenQuote:
        return ChosenQuote(
            row=citation.record.row if citation.record else None,
            theme=citation.theme,
            stance=citation.stance,
            words=self._contents.quotes.shown(citation, _WHOLE_QUOTE),
            source=self._contents.words.source(citation).text,
        )
