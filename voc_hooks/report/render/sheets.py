"""Write a workbook of any size. openpyxl makes it with its headings and styles, and the rows are streamed into that.

Cell by cell, openpyxl and XlsxWriter each take longer than all the rest of a report.
"""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import IO, Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

Row = Sequence[
    object
]  # Of text, numbers and None. Cells that many rows have in common may stand in a tuple.

SHEET_ROWS = 1_000_000  # Excel takes 1,048,576.

_CELL_CHARACTERS = 16_000  # Excel takes 32,767, and counts an emoji as two.
_ILLEGAL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPE_LOOKALIKE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_NEEDS_CARE = re.compile(rf"{_ILLEGAL.pattern[:-1]}&<>_]")
_SIGNS = "=+-@#"  # With which a formula or an error starts.
_END_OF_ROWS = b"</sheetData>"


class Fraction(float):
    """Shown as a percentage."""


@dataclass(frozen=True)
class Column:
    heading: str
    width: int = 11
    is_hidden: bool = False


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: Sequence[Column]
    rows: Iterable[Row]
    most_rows: int  # What does not fit goes on in further sheets.
    wraps: bool = False  # For prose, which is not filtered.


def write(sheets: Iterable[Sheet]) -> bytes:
    book, parts = Workbook(), []
    styles = _Styles(book.worksheets[0])
    book.remove(book.worksheets[0])
    for sheet in sheets:
        rows = iter(sheet.rows)
        for number, done in enumerate(range(0, max(sheet.most_rows, 1), SHEET_ROWS), 1):
            title = f"{sheet.title} {number}" if done else sheet.title
            _head(book.create_sheet(title), sheet, min(sheet.most_rows - done, SHEET_ROWS))
            parts.append(styles.rows(sheet, islice(rows, SHEET_ROWS)))
    book.save(frame := io.BytesIO())
    bodies = {
        page.path.removeprefix("/"): rows for page, rows in zip(book.worksheets, parts, strict=True)
    }
    with (
        ZipFile(frame) as empty,
        ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=2) as full,
    ):
        for name in empty.namelist():
            with full.open(name, "w") as part:
                _fill(part, empty.read(name), bodies.get(name))
    return file.getvalue()


def _head(page: Any, sheet: Sheet, rows: int) -> None:
    page.freeze_panes = "A2"
    page.sheet_properties.pageSetUpPr.fitToPage = True
    page.page_setup.orientation, page.page_setup.fitToHeight = "landscape", 0
    for index, column in enumerate(sheet.columns, 1):
        cell, size = (
            page.cell(1, index, _legal(column.heading)),
            page.column_dimensions[get_column_letter(index)],
        )
        cell.data_type = "s"
        cell.font, cell.fill = (
            Font(bold=True, color="FFFFFF"),
            PatternFill("solid", fgColor="1F3A5F"),
        )
        cell.alignment = Alignment(wrap_text=True, vertical="top")
        size.width, size.hidden = column.width, column.is_hidden
    if not sheet.wraps:
        page.auto_filter.ref = f"A1:{get_column_letter(len(sheet.columns))}{rows + 1}"


def _fill(part: IO[bytes], frame: bytes, rows: Iterator[str] | None) -> None:
    """A sheet's stated size is optional, and some readers would stop there."""
    if rows is not None:
        head, frame = re.sub(rb"<dimension [^>]*>", b"", frame, count=1).split(_END_OF_ROWS)
        part.write(head)
        while chunk := "".join(islice(rows, 1_000)):
            part.write(chunk.encode())
        part.write(_END_OF_ROWS)
    part.write(frame)


class _Styles:
    def __init__(self, page: Any) -> None:
        self._as_text = _style(
            page, quotePrefix=True
        )  # So that it stays text when someone edits the cell.
        self._percent = _style(page, number_format="0.0%")
        self._wrapped = _style(
            page, quotePrefix=True, alignment=Alignment("left", "top", wrap_text=True)
        )
        self._cell = lru_cache(maxsize=20_000, typed=True)(self._xml)

    def rows(self, sheet: Sheet, rows: Iterable[Row]) -> Iterator[str]:
        for number, row in enumerate(rows, 2):
            if sheet.wraps:  # Not every program fits a row to its text.
                lines = 1 + len(str(row[-1]).encode("utf-8", "replace")) // sheet.columns[-1].width
                cells = "".join(self._xml(value, self._wrapped) for value in row)
                yield f'<row r="{number}" ht="{min(16 * lines, 400)}" customHeight="1">{cells}</row>'
            else:
                yield f'<row r="{number}">{"".join(map(self._cell, row))}</row>'

    def _xml(self, value: object, style: str = "") -> str:
        if isinstance(value, str):
            if (
                len(value) > _CELL_CHARACTERS
                or _NEEDS_CARE.search(value)
                or value != value.lstrip(_SIGNS).strip()
            ):
                return self._with_care(value, style)
            return f'<c t="inlineStr"{style}><is><t>{value}</t></is></c>' if value else "<c/>"
        if isinstance(value, tuple):
            return "".join(map(self._cell, value))
        if value is None:
            return "<c/>"
        return f"<c{self._percent if isinstance(value, Fraction) else style}><v>{value}</v></c>"

    def _with_care(self, value: str, style: str) -> str:
        text = escape(_legal(value[:_CELL_CHARACTERS])) + (
            "…" if len(value) > _CELL_CHARACTERS else ""
        )
        style = style or (self._as_text if text.startswith(tuple(_SIGNS)) else "")
        return f'<c t="inlineStr"{style}><is><t xml:space="preserve">{text}</t></is></c>'


def _style(page: Any, **traits: object) -> str:
    cell = Cell(page, 1, 1)
    for name, value in traits.items():
        setattr(cell, name, value)
    return f' s="{cell.style_id}"'


def _legal(text: str) -> str:
    return _ESCAPE_LOOKALIKE.sub("_x005F_", _ILLEGAL.sub("", text))
