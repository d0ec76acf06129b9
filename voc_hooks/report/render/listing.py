"""The page's records as data, in columns, for listing.js to filter and draw."""

import json
from collections import defaultdict
from itertools import count
from typing import Any

from markupsafe import Markup

from voc_hooks.analysis.terms import hashtags_in
from voc_hooks.report.basis.corpus import VOICE, kind_of
from voc_hooks.report.model.contents import Contents
from voc_hooks.store.task_rows import PERSON

Json = dict[str, Any]

_COLUMNS = ("text", "likes", "date", "note", "labels", "facets", "source", "row", "person")
_WORDS = (
    "count",
    "people",
    "person",
    "likes",
    "like",
    "authors",
    "by_person",
    "author",
    "note",
    "quoted",
)
_A_PART = 5_000


def listing(contents: Contents) -> Json:
    say, total = contents.words.say, contents.shown.size
    columns = _Columns(contents)
    columns.fill()
    left_out = say("page.left_out", count=columns.size, of=total) if columns.size < total else ""
    facets = [
        {
            "name": facet.name,
            "labels": list(facet.labels.values()),
            "isSource": facet.field in ("file", "keyword"),
        }
        for facet in contents.facets.all
    ]
    return {
        "leftOut": left_out,
        "facets": facets,
        "parts": columns.parts,
        "tables": _script(columns.tables()),
    }


def _numbered() -> dict[Any, int]:
    """Gives each new key the next number."""
    return defaultdict(count().__next__)


class _Columns:
    """What many records have in common is in a table, and each record has its number there."""

    def __init__(self, contents: Contents) -> None:
        self.size = 0
        self.parts: list[Markup] = []
        self._contents = contents
        self._quoted = {record.row: record for record in contents.evidence.quoted.values()}
        self._places: dict[int, int] = {}  # Of those, in the list.
        self._tags: dict[str, list[int]] = defaultdict(list)
        self._dates, self._labels, self._facets, self._sources, self._people = (
            _numbered() for _ in range(5)
        )

    def fill(self) -> None:
        units, rows = self._contents.links.units, []
        for record, words, places in self._contents.shown.for_page(self._quoted):
            for tag in hashtags_in(words):
                self._tags[tag].append(self.size)
            if record.row in self._quoted:
                self._places[record.row] = self.size
            rows.append(
                (
                    words,
                    record.likes or 0,
                    self._dates[record.date],
                    units[record.unit],
                    self._labels[record.labels],
                    self._facets[places],
                    self._sources[record.path, record.sheet, kind_of(record)],
                    record.time or record.number,
                    self._people[record.regular] + 1 if record.regular else 0,
                )
            )
            self.size += 1
            if len(rows) == _A_PART:
                self._add_part(rows)
        self._add_part(rows)

    def tables(self) -> Json:
        contents, words = self._contents, self._contents.words
        return {
            "date": list(self._dates),
            "note": [words.name(unit) for unit in contents.totals.units],
            "labels": [
                [
                    [contents.links.themes[label.theme], label.stance, label.by == PERSON]
                    for label in labels
                ]
                for labels in self._labels
            ],
            "facets": list(self._facets),
            "source": [self._source(*source) for source in self._sources],
            "tags": self._tags,
            "words": {name: words.say(f"page.list_{name}") for name in _WORDS},
            "quotes": {
                name: self._places[record.row] for name, record in contents.evidence.quoted.items()
            },
        }

    def _source(self, path: str, sheet: str | None, kind: str) -> Json:
        words, place = self._contents.words, self._contents.words.place(path)
        return {
            "file": f"{place.file} [{words.text(sheet)}]" if sheet else place.file,
            "row": words.say("row" if place.is_table else "paragraph", number="{n}"),
            "voice": "" if kind == VOICE else kind,
        }

    def _add_part(self, rows: list[Any]) -> None:
        if rows:
            self.parts.append(_script(dict(zip(_COLUMNS, zip(*rows, strict=True), strict=True))))
        rows.clear()


def _script(value: object) -> Markup:
    """JSON that cannot end the element that it stands in."""
    return Markup(
        json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    )
