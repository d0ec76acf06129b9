"""The page's records as JSON, for the script in templates/listing/ to filter and draw.

The records stand in columns. What many of them have in common, such as a date or a set of labels,
stands once in a table, and each record has its number there.
"""

import json
import re
from collections import defaultdict
from functools import cache
from itertools import count, islice, pairwise
from typing import Any

from markupsafe import Markup

from voc_hooks.analysis.terms import hashtags_in
from voc_hooks.report.basis.corpus import VOICE
from voc_hooks.report.model.records import ListedRecord, RecordSource
from voc_hooks.report.model.report import Report
from voc_hooks.report.render.links import PageFilters
from voc_hooks.report.render.wording import Wording
from voc_hooks.store.label import Label
from voc_hooks.store.records import Selection
from voc_hooks.store.records.words import fold, word_of
from voc_hooks.store.task_rows import PERSON

# The messages `page.list_…`, which the script needs.
_WORDS = (
    "count people person likes like authors by_person author note quoted only"
    " mentions remove printed not_printed"
)
_MOST_PRINTED = 2_000  # These fill over a hundred sheets.
_RECORDS_A_PART = 5_000
_IN_BRACKETS = re.compile(r"\[\w+\]")


def listing(report: Report, filters: PageFilters) -> dict[str, Any]:
    """Make the template's value `listing`. `filters` has given all the page's links already."""
    columns = _PageColumns(report, filters)
    records = iter(report.records.for_page())
    parts = []
    while part := list(islice(records, _RECORDS_A_PART)):
        parts.append(_script(columns.add(part)))
    left_out = ""
    if columns.size < report.records.size:
        left_out = Wording(report).say("page.left_out", count=columns.size, of=report.records.size)
    segment_fields = [
        {
            "name": segment_field.name,
            "labels": list(segment_field.labels.values()),
            "isSource": segment_field.is_source,
        }
        for segment_field in report.records.segment_fields
    ]
    tables = _script(columns.tables())
    return {
        "leftOut": left_out,
        "subjects": list(report.subjects.values()),
        "segmentFields": segment_fields,
        "parts": parts,
        "tables": tables,
    }


class _PageColumns:
    def __init__(self, report: Report, filters: PageFilters) -> None:
        self.size = 0
        self._report = report
        self._say = Wording(report).say
        self._filters = filters
        self._rows: list[int] = []  # In the order of the list.
        self._quoted_rows = set(report.records.quoted_rows.values())
        self._positions: dict[int, int] = {}  # Of the quoted rows, in the list.
        self._tags: dict[str, list[int]] = defaultdict(list)
        # A sticker's code is not shown, but a keyword may have been counted in it.
        self._counted_texts: dict[int, str] = {}
        self._has_keyword = cache(self._find_keyword)
        self._dates = _numbering()
        self._labels = _numbering()
        self._segment_fields = _numbering()
        self._sources = _numbering()
        self._people = _numbering(first=1)

    def add(self, records: list[ListedRecord]) -> dict[str, list[Any]]:
        """Take the next records into the tables, and return their columns."""
        for position, record in enumerate(records, self.size):
            for tag in hashtags_in(record.text):
                self._tags[tag].append(position)
            if any(map(self._has_keyword, _IN_BRACKETS.findall(record.text))):
                self._counted_texts[position] = record.text
            if record.row in self._quoted_rows:
                self._positions[record.row] = position
        self.size += len(records)
        if self._filters.lists:
            self._rows += [record.row for record in records]
        return {
            "text": [self._report.records.readable(record) for record in records],
            "likes": [record.likes or 0 for record in records],
            "date": [self._dates[record.date] for record in records],
            "note": [self._filters.units[record.unit] for record in records],
            "labels": [self._labels[record.labels] for record in records],
            "segmentFields": [self._segment_fields[record.options] for record in records],
            "source": [self._sources[record.source] for record in records],
            "row": [record.time or record.number for record in records],
            "person": [self._people[each.regular] if each.regular else 0 for each in records],
        }

    def tables(self) -> dict[str, Any]:
        quoted_rows = self._report.records.quoted_rows
        return {
            "date": list(self._dates),
            "note": [unit.name for unit in self._report.units.all],
            "labels": [[self._label(label) for label in labels] for labels in self._labels],
            "segmentFields": list(self._segment_fields),
            "firstOptions": [
                segment_field.first_option for segment_field in self._report.records.segment_fields
            ],
            "source": [self._source(source) for source in self._sources],
            "tags": self._tags,
            "countedTexts": self._counted_texts,
            "mostPrinted": _MOST_PRINTED,
            "lists": [self._list(selection) for selection in self._filters.lists],
            "words": {name: self._say(f"page.list_{name}") for name in _WORDS.split()},
            "quotes": {name: self._positions[row] for name, row in quoted_rows.items()},
        }

    def _find_keyword(self, code: str) -> bool:
        return any(word_of(text).is_in(fold(code)) for text in self._filters.texts)

    def _label(self, label: Label) -> list[object]:
        subject = str(self._filters.subjects.get(label.subject, ""))
        return [self._filters.themes[label.theme], label.stance, label.by == PERSON, subject]

    def _list(self, selection: Selection) -> list[int]:
        """Give a selection's positions in the list, each as the step from the one before."""
        rows = self._report.records.rows_of(selection)
        positions = [position for position, row in enumerate(self._rows) if row in rows]
        return [later - earlier for earlier, later in pairwise([0, *positions])]

    def _source(self, source: RecordSource) -> dict[str, str]:
        return {
            "file": f"{source.cited} [{source.sheet}]" if source.sheet else source.cited,
            "row": self._say("row" if source.is_table else "paragraph", number="{n}"),
            "voice": "" if source.kind == VOICE else source.kind,
        }


def _numbering(first: int = 0) -> dict[Any, int]:
    """Make a dictionary that gives each new key the next number."""
    numbers = count(first)
    return defaultdict(lambda: next(numbers))


def _script(value: object) -> Markup:
    """Write JSON that cannot end the script element in which it stands."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), check_circular=False)
    return Markup(text.replace("<", "\\u003c"))
