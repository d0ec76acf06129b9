"""Choose the cells of a row by which its record, and any copy of it, is known."""

from typing import TYPE_CHECKING

from voc_hooks.material.reading.apply.identities import (
    LONG_ID,
    Clues,
    name_by_content,
    name_by_export,
    sign_by_clues,
    sign_by_export,
)
from voc_hooks.material.reading.people import is_rounded
from voc_hooks.record import Record

if TYPE_CHECKING:
    from voc_hooks.material.reading.apply.rows import TableRow

_NO_PARENT = ("", "0", "-1")


def identify(row: "TableRow", record: Record) -> None:
    """Set the record's id, the export's id for it, and that of its parent."""
    named = row.named
    export_id = named.record or named.id
    if named.parent not in _NO_PARENT and named.parent != export_id:
        record.parent = named.parent
    else:
        record.parent = row.outer_id
    if export_id and is_rounded(export_id):
        # Many rows share a rounded id, so it tells nothing.
        export_id = ""
        record.parent = None
    if export_id:
        record.export_id = export_id
        rest = "" if row.key else f"{record.person} {record.date}"
        name_by_export(record, export_id, rest)
    else:
        rest = "" if record.person else _cells_in(row, row.frame.kept)
        name_by_content(record, named.date, rest)
    _sign(row, record, export_id)
    if not export_id and row.frame.may_have_replies:
        # Its replies need something to name it by, which is the same in each copy of it.
        record.export_id = f"~{record.sign or record.id}"


def _sign(row: "TableRow", record: Record, export_id: str) -> None:
    """Set what the record's copies and versions are known by."""
    frame = row.frame
    if len(export_id) >= LONG_ID:
        sign_by_export(record, export_id, frame.names_of_words)
        return
    about = "" if record.person else _cells_in(row, frame.lasting)
    if frame.columns.has_answers and not record.writer:
        # Respondents who give the same answers differ in their numbers or their details.
        about += _cells_in(row, frame.columns.private + frame.columns.of("serial"))
    clues = Clues(
        words=_cells_in(row, frame.columns.words) if frame.questions else record.text,
        when=row.named.date,
        short_id=export_id,
        about=about,
        source=frame.names_of_words,
        is_scraped=frame.is_scraped,
    )
    sign_by_clues(record, clues)


def _cells_in(row: "TableRow", indexes: list[int]) -> str:
    return "|".join([row.cells[index] for index in indexes])
