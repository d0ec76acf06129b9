"""The records of a row, under what a reading says of its values and of what makes a repeat."""

from dataclasses import replace

from voc_hooks.material.kinds import EMPTY, RECORD, REPLY
from voc_hooks.material.reading.apply.cell_rules import RowVerdict
from voc_hooks.material.reading.apply.identities import NEVER, sign_as_part, sign_as_told
from voc_hooks.material.reading.apply.row_records import row_records
from voc_hooks.material.reading.apply.rows import TableRow
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.readings import folded
from voc_hooks.record import Record


def ruled_records(row: TableRow, verdict: RowVerdict) -> list[Record]:
    """The records of a row that the rules have judged."""
    if verdict.is_dropped:
        # It stays as a row with no words, so that it is accounted for and keeps its place.
        return [row.bare_record(EMPTY, "")]
    records = row_records(row)
    for index, words in verdict.follow_ups.items():
        follow_up = row.record(words)
        follow_up.date = row.date_of(index)
        if records and records[0].sign:
            sign_as_part(follow_up, records[0], words)
        if not follow_up.person:
            follow_up.person = _one_person(row, records)
        # The row's likes count once, and replies stand under its first record.
        records.append(replace(follow_up, likes=None, export_id=None, replies=None))
    return records


def _one_person(row: TableRow, records: list[Record]) -> int:
    """A number for the row's unknown customer, which their first record is given too."""
    if not records or records[0].kind != RECORD:
        return row.stand_in()
    records[0].person = records[0].person or row.stand_in()
    return records[0].person


class RepeatKey:
    """Signs records by the columns that the user has said make a repeat."""

    def __init__(self, names: list[str], columns: Columns) -> None:
        indexes = {columns.name(index): index for index in range(len(columns.header))}
        ordered = sorted(names, key=folded)
        self._indexes = [indexes[name] for name in ordered]
        self._names = [folded(name) for name in ordered]
        self._has_several_writers = bool(columns.beside or columns.wide) or (
            columns.listed is not None
        )

    def identify(self, row: TableRow, records: list[Record]) -> None:
        """Rows that agree in these columns are one record, and no others are."""
        cells = [row.cells[index] for index in self._indexes]
        questions: set[tuple[str, str | None]] = set()
        for record in records:
            if record.kind not in (RECORD, REPLY):
                continue
            if not any(cells):
                # Nothing says that it is the same as another.
                record.certainty = NEVER
                record.slot = None
                continue
            asked = (record.kind, record.question)
            # Where a row holds several texts of a kind, only their words tell them apart.
            needs_words = self._has_several_writers or asked in questions
            questions.add(asked)
            words = record.text if needs_words else ""
            sign_as_told(record, [*self._names, *cells, str(asked), words])
