"""The workbook: the report's figures, and the rows from which anyone can count them again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.query import shown_id
from voc_hooks.report.basis.corpus import NOTE, VOICE, Citation, ReadUnit, kind_of
from voc_hooks.report.basis.facets import Places
from voc_hooks.report.model.contents import Contents, Json
from voc_hooks.report.render import sheets
from voc_hooks.report.render.sheets import Column, Fraction, Row, Sheet
from voc_hooks.store.label import Label
from voc_hooks.store.records import Field, Record, Selection
from voc_hooks.store.task_rows import NOISE, RESERVED

_WIDTHS = {
    "text": 70,
    "quoted": 30,
    "theme": 18,
    "definition": 36,
    "flags": 50,
    "unit": 26,
    "name": 32,
    "brief": 80,
}
_WIDTHS |= {
    "file": 32,
    "item": 26,
    "value": 110,
    "counted_as": 16,
    "date": 12,
    "keyword": 14,
    "group": 14,
}
_WIDTHS |= {
    "ideas": 50,
    "promotion": 50,
    "term": 20,
    "aliases": 30,
    "tag": 24,
    "field": 18,
    "segment": 18,
}
_OF_A_SHARE = ("people", "base_people", "share", "records", "base")
_WHOLE = 10_000  # Characters of a quote.


def workbook(contents: Contents, report: Json) -> bytes:
    book = _Book(contents, report)
    further = (book.months(), book.segments(), book.terms(), book.hashtags())
    return sheets.write(
        [
            book.overview(),
            book.themes(),
            book.evidence(),
            book.units(),
            *(each for each in further if each.most_rows),
        ]
    )


class _Book:
    def __init__(self, contents: Contents, report: Json) -> None:
        self._contents, self._report, self._say = contents, report, contents.words.say

    def overview(self) -> Sheet:
        rows = list(self._overview_rows())
        return Sheet(
            self._say("sheet_overview"), self._columns("item", "value"), rows, len(rows), wraps=True
        )

    def themes(self) -> Sheet:
        say, figures = self._say, ("people", "records", "units", "likes")
        stances = [say(f"stance_{stance}") for stance in STANCES]
        columns = [*self._columns("theme", "definition", *figures), *map(Column, stances)]
        columns += self._columns("by_authors", "flags", "group", "share")
        columns += [Column(say("column_people_of", stance=stance)) for stance in stances]
        caution = say("themes_at_least") if self._contents.totals.awaiting else ""
        return self._sheet(
            "themes",
            columns,
            (_theme_row(each, figures, caution) for each in self._report["themes"]),
        )

    def evidence(self) -> Sheet:
        """`ID` and `was` let a person's corrections be read back."""
        rows = _EvidenceRows(self._contents)
        columns = self._columns(
            "theme", "stance", "counted_as", "text", "likes", "date", "person", "unit", "ref"
        )
        columns += self._columns("keyword", "file", "sheet", "row", "quoted", "name", "by")
        own = [Column("ID", 18), Column("was", is_hidden=True)]
        taken = {column.heading.casefold() for column in (*columns, *own)}
        for name in (facet.name for facet in rows.facets):
            is_taken = name.casefold().rstrip("0123456789 ") in taken
            columns.append(Column(self._say("column_own", name=name) if is_taken else name, 14))
        return Sheet(self._say("sheet_evidence"), [*columns, *own], rows, rows.most())

    def units(self) -> Sheet:
        fields = ["name", "status", "date", "keyword", "records", "collected", "declared", "brief"]
        fields += ["likes", "collects", "engagement", "ideas", "promotion"]
        units = (
            unit | {"status": self._say(f"status_{unit['status']}")}
            for unit in self._report["units"]
        )
        rows = ([unit[name] for name in ("id", *fields)] for unit in units)
        return self._sheet("units", self._columns("unit", *fields), rows)

    def months(self) -> Sheet:
        rows = self._shares("month", {month: month for month in self._contents.trends.months})
        return self._sheet("months", self._columns("theme", "month", *_OF_A_SHARE), rows)

    def segments(self) -> Sheet:
        compared = self._contents.trends.compared
        rows = (
            [each.name, *row] for each in compared for row in self._shares(each.field, each.labels)
        )
        return self._sheet(
            "segments", self._columns("field", "theme", "segment", *_OF_A_SHARE), rows
        )

    def terms(self) -> Sheet:
        figures = ("people", "records", "likes")
        rows = (
            [
                each["term"],
                " | ".join(each["aliases"]),
                *(each[name] for name in figures),
                each["byAuthors"],
            ]
            for each in self._report["terms"]
        )
        return self._sheet("terms", self._columns("term", "aliases", *figures, "by_authors"), rows)

    def hashtags(self) -> Sheet:
        rows = (
            [each[name] for name in ("tag", "notes", "likes", "records")]
            for each in self._report["hashtags"]
        )
        return self._sheet("hashtags", self._columns("tag", "notes", "note_likes", "records"), rows)

    def _overview_rows(self) -> Iterator[Row]:
        say, report = self._say, self._report
        yield [say("task"), report["name"]]
        yield from ([say(name), report[name]] for name in ("question", "answer") if report[name])
        yield from ([say("notice"), notice] for notice in report["notices"])
        for number, finding in enumerate(report["findings"], 1):
            yield [f"{say('finding')} {number}", finding["claim"]]
            yield from ([f"    {say(name)}", finding[name]] for name in ("size", "action"))
        for name in filter(report.get, ("trends", "segments")):
            lines = [each["text"] for each in report[name]["named"]] or filter(
                None, [report[name]["verdict"]]
            )
            yield from ([say(f"page.{name}"), line] for line in lines)
        if changes := report["changes"]:
            yield [say("page.changes"), changes["text"]]
            yield from (
                [f"    {row['theme']}", f"{row['before']} → {row['now']}"]
                for row in changes["rows"]
            )
        yield from (
            [say(f"total_{name}"), value] for name, value in self._contents.totals.figures().items()
        )
        yield from ([say(name), line] for name in ("method", "gaps") for line in report[name])

    def _shares(self, field: Field, labels: dict[str, str]) -> Iterator[Row]:
        contents = self._contents
        for theme in contents.totals.themes:
            name = contents.prose.name(theme.name)
            for row in contents.trends.rows(theme, field, labels):
                share = None if row["fraction"] is None else Fraction(row["fraction"])
                yield [
                    name,
                    row["label"],
                    row["people"],
                    row["basePeople"],
                    share,
                    row["records"],
                    row["base"],
                ]

    def _sheet(self, name: str, columns: list[Column], rows: Iterable[Row]) -> Sheet:
        listed = list(rows)
        return Sheet(self._say(f"sheet_{name}"), columns, listed, len(listed))

    def _columns(self, *names: str) -> list[Column]:
        return [Column(self._say(f"column_{name}"), _WIDTHS.get(name, 11)) for name in names]


def _theme_row(theme: Json, figures: tuple[str, ...], caution: str) -> Row:
    stances = {each["stance"]: each for each in theme["stances"]}
    records, people = (
        [stances[s][name] if s in stances else 0 for s in STANCES] for name in ("count", "people")
    )
    counts, flags = (
        [*map(theme.__getitem__, figures), *records],
        " ".join([caution, *theme["flags"]]).strip(),
    )
    return [
        theme["theme"],
        theme["definition"],
        *counts,
        theme["byAuthors"],
        flags,
        theme["group"],
        theme["share"],
        *people,
    ]


def _counted_as(record: Record) -> str:
    if (kind := kind_of(record)) != VOICE:
        return kind
    if not record.labels:
        return "uncoded"
    return NOISE if record.labels[0].theme == NOISE else VOICE


class _EvidenceRows:
    """A row for each record and theme, for each record with no theme, and for each quote that is in no record."""

    def __init__(self, contents: Contents) -> None:
        self.facets = [
            facet for facet in contents.facets.all if facet.field not in ("keyword", "file")
        ]
        self._contents = contents
        self._words = words = contents.words
        self._numbers = count(1)
        self._regulars: dict[int, int] = defaultdict(self._numbers.__next__)
        self._themes = {
            theme.name: contents.prose.name(theme.name) for theme in contents.totals.themes
        }
        self._themes |= {name: words.say(f"theme_{name}") for name in RESERVED} | {
            "": words.say("theme_none")
        }
        self._coded, self._attributes = (
            lru_cache(maxsize=10_000)(each) for each in (self._cells, self._values)
        )

    def most(self) -> int:
        totals = self._contents.totals
        return totals.store.rows_by_label(Selection(voice=None)) + sum(
            len(unit.citations) for unit in totals.units
        )

    def __iter__(self) -> Iterator[Row]:
        for unit in self._contents.totals.units:
            quoted: dict[int | None, list[Citation]] = defaultdict(list)
            for citation in unit.citations:
                quoted[citation.record.row if citation.record else None].append(citation)
            yield from self._of_unit(unit, quoted)
            yield from (self._of_citation(unit, citation) for citation in quoted[None])

    def _of_unit(self, unit: ReadUnit, quoted: dict[int | None, list[Citation]]) -> Iterator[Row]:
        words = self._words
        unit_id, keyword, title = (
            words.ids[unit],
            words.text(unit.about.get("keyword") or ""),
            words.name(unit),
        )
        for record, text, places in self._contents.shown.of_unit(unit):
            kind, citations = _counted_as(record), quoted.get(record.row)
            if kind == NOTE and not (record.labels or citations):
                continue
            person = self._regulars[record.regular] if record.regular else next(self._numbers)
            source = (
                keyword,
                words.place(record.path).file,
                record.sheet and words.text(record.sheet),
            )
            own = (
                text,
                record.likes or None,
                record.date,
                person,
                unit_id,
                record.ref,
                source,
                record.number,
            )
            record_id, values = shown_id(record.id), self._attributes(places)
            for label in record.labels or (None,):
                coded, by, was = self._coded(label, kind)
                yield (
                    coded,
                    *own,
                    (citations and self._quoted(citations, label), title, by),
                    values,
                    record_id,
                    was,
                )

    def _of_citation(self, unit: ReadUnit, citation: Citation) -> Row:
        words, text = self._words, self._quoted([citation], None)
        coded = [
            self._themes[citation.theme or ""],
            citation.stance and words.say(f"stance_{citation.stance}"),
        ]
        where = [words.ids[unit], None, None, words.source(citation)[0], None, None]
        return [
            *coded,
            words.say("kind_quote"),
            text,
            None,
            None,
            None,
            *where,
            text,
            words.name(unit),
        ]

    def _quoted(self, citations: list[Citation], label: Label | None) -> str:
        for citation in citations:
            if label is None or citation.theme in (label.theme, None):
                shown = self._contents.quotes.shown(citation, _WHOLE)
                return (
                    f"{shown['marked']} ({shown['unchecked']})"
                    if shown["unchecked"]
                    else shown["marked"]
                )
        return ""

    def _cells(self, label: Label | None, kind: str) -> tuple[tuple[str, str, str], str, str]:
        say, theme = self._words.say, self._themes[label.theme if label else ""]
        stance, by = (
            (say(f"stance_{label.stance or 'neutral'}"), say(f"by_{label.by}"))
            if label
            else ("", "")
        )
        return (theme, stance, say(f"kind_{kind}")), by, f"{theme}|{stance}"

    def _values(self, places: Places) -> tuple[object, ...]:
        cells: list[object] = []
        for facet, own in zip(self._contents.facets.all, places, strict=True):
            if facet in self.facets:
                values = [facet.values[place] for place in own]
                is_number = len(values) == 1 and not isinstance(values[0], str)
                cells.append(
                    values[0] if is_number else "; ".join(facet.labels[value] for value in values)
                )
        return tuple(cells)
