"""Read records back, each with its text and its labels in force."""

import json
from collections.abc import Iterable, Iterator, Sequence

from voc_hooks.record import Record
from voc_hooks.store.material import COPY
from voc_hooks.store.records.label_sets import LabelSets
from voc_hooks.store.records.selection import Selection
from voc_hooks.store.records.selection_sql import Selecting

_ORDERS = {None: "r.rowid", "likes": "r.likes DESC, r.rowid", "date": "r.date DESC, r.rowid"}

# CROSS JOIN makes SQLite select the records first, and fetch only their texts.
_RECORDS = """
    SELECT
        r.rowid, r.id, r.unit, r.ref, refs.text, r.kind, r.voice,
        r.person, r.regular, r.likes, r.date, r.time, r.rating,
        (SELECT text FROM names WHERE id = r.question),
        r.path, r.sheet, r.number, r.profile, r.wave, r.labels
    FROM records r CROSS JOIN refs ON refs.unit = r.unit AND refs.ref = r.ref
"""


class RecordLists(Selecting, LabelSets):
    def records(
        self, selection: Selection, sort: str | None = None, limit: int = -1, offset: int = 0
    ) -> Iterator[Record]:
        """List the selected records as they stand, or by "likes" or "date" from the highest."""
        where = self._where(selection)
        in_order = f"{where.text} ORDER BY {_ORDERS[sort]}"
        if limit < 0:
            return self._records(in_order, *where.values)
        # Sorting the rows' numbers alone spares SQLite the texts of all that are left out.
        query = f"SELECT r.rowid FROM records r WHERE {in_order} LIMIT ? OFFSET ?"
        return iter(self.at(self._values(query, *where.values, limit, offset)))

    def rows(self, selection: Selection) -> list[int]:
        """List only the rows of the selected records."""
        where = self._where(selection)
        return self._values(f"SELECT r.rowid FROM records r WHERE {where.text}", *where.values)

    def rows_among(self, selection: Selection, rows: Sequence[int]) -> list[int]:
        """List those of a few rows that are selected, without a pass over all the records."""
        where = self._where(selection)
        query = f"""
            SELECT r.rowid FROM json_each(?) AS wanted
            CROSS JOIN records r ON r.rowid = wanted.value
            WHERE {where.text}
        """
        return self._values(query, json.dumps(rows), *where.values)

    def at(self, rows: Sequence[int]) -> list[Record]:
        """Give the records in these rows, in the same order."""
        records = self._records("r.rowid IN (SELECT value FROM json_each(?))", json.dumps(rows))
        by_row = {record.row: record for record in records}
        return [by_row[row] for row in rows]

    def at_refs(self, unit: str, refs: Iterable[int]) -> Iterator[Record]:
        test = "r.unit = ? AND r.ref IN (SELECT value FROM json_each(?)) AND r.voice IS NOT NULL"
        return self._records(test, unit, json.dumps(list(refs)))

    def texts(self, least_length: int) -> Iterator[tuple[str, int, str]]:
        """Give the unit, the ref and the text of every ref that is at least so long."""
        query = """
            SELECT unit, ref, text FROM refs
            WHERE place IS NOT NULL AND variant != ? AND length(text) >= ?
        """
        return self._rows(query, COPY, least_length)

    def evidence_texts(self, part: str = "") -> Iterator[str]:
        """Give the texts that may be quoted and hold `part`.

        The company's and the interviewer's words may not be quoted.
        """
        query = """
            SELECT text FROM refs
            WHERE instr(text, ?) AND place IS NOT NULL
                AND (unit, ref) NOT IN (SELECT unit, ref FROM records WHERE kind = 'reply')
        """
        return (text for (text,) in self._rows(query, part))

    def _records(self, test: str, *values: object) -> Iterator[Record]:
        for (
            row, record_id, unit, ref, text, kind, voice,
            person, regular, likes, date, time, rating,
            question,
            path, sheet, number, profile, wave, label_set,
        ) in self._rows(f"{_RECORDS} WHERE {test}", *values):  # fmt: skip
            yield Record(
                row=row,
                id=record_id or 0,
                unit=unit,
                ref=ref,
                text=text,
                kind=kind,
                voice=voice,
                person=person,
                regular=regular,
                likes=likes,
                date=date,
                time=time,
                rating=rating,
                question=question,
                path=path,
                sheet=sheet,
                number=number,
                attributes=profile,
                wave=wave,
                labels=self.label_set(label_set),
            )
