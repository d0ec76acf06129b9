"""The coded records of one selection as a table, and the notes that explain it."""

from collections.abc import Iterator

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.stored_sample import stored_sample
from voc_hooks.errors import VocError
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Totals
from voc_hooks.report.coded.attribute_columns import AttributeColumns
from voc_hooks.report.coded.columns import make_distinct
from voc_hooks.report.coded.label_columns import LabelColumns
from voc_hooks.report.coded.record_columns import RecordColumns
from voc_hooks.store.facets import current_facets
from voc_hooks.store.records import Selection
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.waves import wave_labels

MOST_COLUMNS = 16_384  # Of a sheet in Excel.


class CodedTable:
    """Its rows are read as they are asked for, since a million do not fit in memory."""

    def __init__(
        self, task: ActiveTask, totals: Totals, words: Phrasing, selection: Selection, filters: str
    ) -> None:
        """`filters` says the selection in the user's words, or is empty for all records."""
        self.say = words.say
        self._task = task
        self._words = words
        self._store = totals.store
        self._selection = selection
        self._filters = filters
        self.size = self._store.size(selection)

        self._records = RecordColumns(totals, words, wave_labels(task))
        self._attributes = AttributeColumns(self._store, words, current_facets(task.store))
        leading = [*self._records.columns, *self._attributes.columns]
        self._labels = LabelColumns(totals, Themes(task), words, MOST_COLUMNS - len(leading))
        self.columns = [*leading, *self._labels.columns]
        if len(self.columns) > MOST_COLUMNS:
            raise VocError("export.too_wide", count=len(self.columns), most=MOST_COLUMNS)
        self.columns_left_out = self._labels.left_out
        # A theme's column is named as the theme, whatever else has that name.
        by_claim = [*self._labels.of_themes, *self._records.columns, *self._labels.columns]
        make_distinct(list(dict.fromkeys([*by_claim, *self._attributes.columns])))

    def rows(self) -> Iterator[list[object]]:
        """Give each record's cells. Those that many records share stand together in tuples."""
        records = self._store.records(self._selection)
        places = self._store.on_platform(self._selection)
        for record, on_platform in zip(records, places, strict=True):
            row = self._records.cells(record, on_platform)
            row.append(self._attributes.cells(record.attributes))
            row.append(self._labels.cells(record.labels))
            yield row

    def text_bytes(self) -> int:
        return self._store.text_bytes(self._selection)

    def legend(self) -> list[tuple[str, str]]:
        """Say what the file holds and how to count in it, and then what each column means."""
        notes = [(self.say(f"export.note_{name}"), text) for name, text in self._notes().items()]
        return notes + [(column.heading, column.meaning) for column in self.columns]

    def _notes(self) -> dict[str, str]:
        say = self.say
        base = self._store.count(self._selection.base())
        scope = say("export.all_records", count=self.size)
        if self._filters:
            filters = self._words.prose(self._filters)
            scope = say("export.some_records", count=self.size, filters=filters)
        notes = {
            "scope": scope,
            "base": say("export.base", records=base.records, people=base.people),
            "counting": say("export.how_to_count"),
            "shares": say("export.shares"),
        }
        if self._store.is_by_record:
            notes["base"] = say("export.base_of_records", records=base.records)
        if stored_sample(self._task):
            notes["sample"] = say("export.sample")
        if self.columns_left_out:
            notes["left_out"] = say("export.left_out", count=self.columns_left_out)
        return notes
