"""The workbook's sheet of records.

It has a row for each label of a record, for each record with no theme, and for each quote that is
in no record. Its last two columns, `ID` and `was`, let a person's corrections be read back.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from voc_hooks.analysis.coding.review_rows import LabelCells, was_of
from voc_hooks.analysis.mask import Mask
from voc_hooks.analysis.record_ids import shown_id
from voc_hooks.messages import say
from voc_hooks.report.basis.corpus import NOTE
from voc_hooks.report.basis.segment_fields import Options, SegmentField
from voc_hooks.report.model.records import ChosenQuote, ListedRecord
from voc_hooks.report.model.report import Report
from voc_hooks.report.model.units import UnitBrief
from voc_hooks.report.render.columns import columns_named
from voc_hooks.report.render.sheets import Cells, OutputSheet, SheetColumn
from voc_hooks.report.render.wording import Wording
from voc_hooks.store.label import Label
from voc_hooks.store.task_rows import RESERVED

_BEFORE_THE_FIELDS = (
    *("theme", "stance", "counted_as"),
    *("text", "likes", "date", "person", "unit", "ref"),
    *("keyword", "file", "sheet", "row", "quoted", "name", "by"),
)
_AFTER_THE_FIELDS = (SheetColumn("ID", 18), SheetColumn("was", is_hidden=True))
_FIELD_WIDTH = 14


class _LabelCells(NamedTuple):
    leading: tuple[str, str, str]  # Theme, stance and how the record is counted.
    by: str
    subject: tuple[str, ...]  # It has no cell where no label names a subject.
    was: str


def evidence_sheet(report: Report) -> OutputSheet:
    wording = Wording(report)
    columns = columns_named(wording, *_BEFORE_THE_FIELDS)
    if report.records.has_subjects:
        columns.append(SheetColumn(say(report.language, "subjects.column"), _FIELD_WIDTH))
    taken = {column.heading.casefold() for column in (*columns, *_AFTER_THE_FIELDS)}
    # The file and the keyword have columns already.
    segment_fields = [
        segment_field
        for segment_field in report.records.segment_fields
        if not segment_field.is_source
    ]
    for segment_field in segment_fields:
        heading = segment_field.name
        # The import would take a user's column "Theme" or "Theme 2" for one of ours.
        if heading.casefold().rstrip("0123456789 ") in taken:
            heading = wording.say("column_own", name=heading)
        columns.append(SheetColumn(heading, _FIELD_WIDTH))
    columns += _AFTER_THE_FIELDS
    rows = _EvidenceRows(report, wording, segment_fields)
    return OutputSheet(wording.say("sheet_evidence"), columns, rows, report.records.most_rows())


class _EvidenceRows:
    def __init__(
        self, report: Report, wording: Wording, segment_fields: list[SegmentField]
    ) -> None:
        self._report = report
        self._say = wording.say
        self._themes: dict[str | None, str] = {None: self._say("theme_none")}
        self._themes.update({theme.key: theme.name for theme in report.themes})
        self._themes.update({name: self._say(f"theme_{name}") for name in RESERVED})
        self._numbers = count(1)
        self._regulars: dict[int, int] = {}
        self._label_cells = cache(self._new_label_cells)
        self._field_cells = _FieldCells(segment_fields)

    def __iter__(self) -> Iterator[Cells]:
        records = self._report.records
        for unit in self._report.units.all:
            quotes: dict[int | None, list[ChosenQuote]] = defaultdict(list)
            for quote in records.quotes_of_unit(unit.key):
                quotes[quote.row].append(quote)
            for record in records.of_unit(unit.key):
                yield from self._rows_of_record(unit, record, quotes.get(record.row, []))
            for quote in quotes[None]:
                yield self._row_of_quote(unit, quote)

    def _rows_of_record(
        self, unit: UnitBrief, record: ListedRecord, quotes: list[ChosenQuote]
    ) -> list[Cells]:
        counted_as = record.counted_as
        if counted_as == NOTE and not record.labels and not quotes:
            return []
        person = self._person_number(record)
        record_id = shown_id(record.id)
        segment_fields = self._field_cells.of(record.options)
        rows: list[Cells] = []
        for label in record.labels or (None,):
            of_label = self._label_cells(label, counted_as)
            quoted = self._quoted_part(quotes, label) if quotes else ""
            row = (
                of_label.leading,
                record.text,
                record.likes or None,
                record.date,
                person,
                unit.id,
                record.ref,
                (unit.keyword, record.source.file, record.source.sheet),
                record.number,
                (quoted, unit.name, of_label.by, *of_label.subject),
                segment_fields,
                record_id,
                of_label.was,
            )
            rows.append(row)
        return rows

    def _row_of_quote(self, unit: UnitBrief, quote: ChosenQuote) -> Cells:
        cells = {
            "theme": self._themes[quote.theme],
            "stance": self._say(f"stance_{quote.stance}") if quote.stance else None,
            "counted_as": self._say("kind_quote"),
            "text": self._words(quote),
            "unit": unit.id,
            "file": quote.source,
            "quoted": self._words(quote),
            "name": unit.name,
        }
        return [cells.get(name) for name in _BEFORE_THE_FIELDS]

    def _person_number(self, record: ListedRecord) -> int:
        """Number the writers as they come, so that people can be counted and none is named."""
        if not record.regular:
            return next(self._numbers)
        if record.regular not in self._regulars:
            self._regulars[record.regular] = next(self._numbers)
        return self._regulars[record.regular]

    def _quoted_part(self, quotes: list[ChosenQuote], label: Label | None) -> str:
        """Give the first of a record's quotes that is for this label, or for none in particular."""
        for quote in quotes:
            if label is None or quote.theme in (label.theme, None):
                return self._words(quote)
        return ""

    def _words(self, quote: ChosenQuote) -> str:
        if quote.words.is_checked:
            return quote.words.marked
        return f"{quote.words.marked} ({self._say('picture_unchecked')})"

    def _new_label_cells(self, label: Label | None, counted_as: str) -> _LabelCells:
        theme = self._themes[None]
        stance = ""
        by = ""
        if label:
            theme = self._themes[label.theme]
            stance = self._say(f"stance_{label.stance or 'neutral'}")
            by = self._say(f"by_{label.by}")
        kind = self._say(f"kind_{counted_as}")
        has_column = self._report.records.has_subjects
        subject = Mask(()).text(label.subject) if label else ""
        was = was_of(LabelCells(theme, stance, subject), with_subject=has_column)
        return _LabelCells((theme, stance, kind), by, (subject,) if has_column else (), was)


class _FieldCells:
    """Lays a record's options out in the columns of the segment fields."""

    def __init__(self, segment_fields: list[SegmentField]) -> None:
        self.of = lru_cache(maxsize=1_000)(self._cells)
        self._width = len(segment_fields)
        self._columns: dict[int, int] = {}
        self._labels: dict[int, str] = {}
        self._values: dict[int, object] = {}
        for column, segment_field in enumerate(segment_fields):
            for value, option in segment_field.options.items():
                self._columns[option] = column
                self._labels[option] = segment_field.labels[value]
                # A number stays a number, where it is alone in its cell and is not masked.
                is_unchanged = segment_field.labels[value] == str(value)
                self._values[option] = value if is_unchanged else segment_field.labels[value]

    def _cells(self, options: Options) -> tuple[object, ...]:
        cells: list[object] = [None] * self._width
        for option in options:
            column = self._columns.get(option)
            if column is None:
                continue
            if cells[column] is None:
                cells[column] = self._values[option]
            else:
                cells[column] = f"{cells[column]}; {self._labels[option]}"
        return tuple(cells)
