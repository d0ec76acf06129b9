"""Write a workbook of any size, in which users' text stays text. All our workbooks use this.

openpyxl makes the file with its headings and styles, and the rows are streamed into that as XML.
A library that writes cell by cell is too slow: XlsxWriter, in its constant-memory mode, takes ten
times as long over the rows, which is more than all the rest of a report.
"""

import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import IO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

# A cell is text, a number, a date, a `Percentage`, an `Amount`, `Bold` or None. Cells that many
# rows have in common may stand together in a tuple, whose XML is then made only once.
Cells = Sequence[object]

SHEET_ROWS = 1_000_000  # Excel takes 1,048,576.

_CELL_CHARACTERS = 16_000  # Excel takes 32,767, and counts an emoji as two.
_LONGEST_IN_TEXT_FORMAT = 254  # Excel shows a longer cell of that format as ###.
_HIGHEST_ROW = 400  # Points.
_ROWS_AT_ONCE = 100
_MOST_REMEMBERED = 30_000  # Cells.
_LONGEST_REMEMBERED = 1_000  # Bytes of XML.
_DAY_ZERO = date(1899, 12, 30)  # Excel counts days from it.
_NUMBERS = (int, float)
_NOT_IN_XML = r"\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
_ILLEGAL = re.compile(f"[{_NOT_IN_XML}]")
_MAY_NEED_ESCAPING = re.compile(f"[{_NOT_IN_XML}&<>_]")
_ESCAPE_LOOKALIKE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_SIGNS = "=+-@#"  # A formula or an error starts with one of these.
_END_OF_ROWS = b"</sheetData>"
_STATED_SIZE = re.compile(rb"<dimension [^>]*>")
_CHOICES_SHEET = "lists"


@dataclass(frozen=True)
class Percentage:
    fraction: float


@dataclass(frozen=True)
class Amount:
    """A number that is shown with two decimals."""

    value: float


@dataclass(frozen=True)
class Bold:
    """A title or a heading that stands among the rows."""

    text: str
    wraps: bool = False


@dataclass(frozen=True)
class SheetColumn:
    heading: str
    width: int = 11
    is_hidden: bool = False
    choices: tuple[str, ...] = ()  # What a person may choose from, in each of its cells.


@dataclass(frozen=True)
class OutputSheet:
    title: str
    columns: Sequence[SheetColumn]
    rows: Iterable[Cells]
    most_rows: int  # What does not fit goes on in further sheets.
    wraps: bool = False  # Whether each row is made high enough to read whole.
    has_filter: bool = True
    frozen_columns: int = 0


def write(sheets: Sequence[OutputSheet]) -> bytes:
    file = io.BytesIO()
    write_to(file, sheets)
    return file.getvalue()


def write_to(file: IO[bytes], sheets: Sequence[OutputSheet], *, is_huge: bool = False) -> None:
    """Stream a workbook into a file.

    A sheet whose XML may pass 2 GB `is_huge`. It needs a kind of zip that old programs cannot open.
    """
    book = Workbook()
    blank = book.worksheets[0]
    xml = _RowXml(blank)
    book.remove(blank)
    choices = _ChoiceLists()
    rows_of_pages: dict[Worksheet, Iterator[bytes]] = {}
    for sheet in sheets:
        rows = iter(sheet.rows)
        for title, size in _pages(sheet):
            page = book.create_sheet(title)
            _lay_out(page, sheet, size)
            choices.offer(page, sheet.columns, size)
            rows_of_pages[page] = xml.rows(sheet, islice(rows, SHEET_ROWS))
    choices.add_sheet(book)
    _save_with_rows(file, book, rows_of_pages, is_huge=is_huge)


def _pages(sheet: OutputSheet) -> Iterator[tuple[str, int]]:
    """Give the title and the number of rows of each worksheet that a sheet takes."""
    yield sheet.title, min(sheet.most_rows, SHEET_ROWS)
    for number, done in enumerate(range(SHEET_ROWS, sheet.most_rows, SHEET_ROWS), 2):
        yield f"{sheet.title} {number}", min(sheet.most_rows - done, SHEET_ROWS)


def _lay_out(page: Worksheet, sheet: OutputSheet, rows: int) -> None:
    """Give a worksheet its headings, widths, filter and way of printing."""
    page.freeze_panes = f"{get_column_letter(sheet.frozen_columns + 1)}2"
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    page.page_setup.orientation = "landscape"
    page.page_setup.fitToHeight = 0
    for number, column in enumerate(sheet.columns, 1):
        heading = _put_text(page, 1, number, column.heading)
        heading.font = Font(bold=True, color="FFFFFF")
        heading.fill = PatternFill("solid", fgColor="1F3A5F")
        heading.alignment = Alignment(wrap_text=True, vertical="top")
        dimensions = page.column_dimensions[get_column_letter(number)]
        dimensions.width = column.width
        dimensions.hidden = column.is_hidden
    if sheet.has_filter:
        page.auto_filter.ref = f"A1:{get_column_letter(len(sheet.columns))}{rows + 1}"


def _put_text(page: Worksheet, row: int, column: int, text: str) -> Cell:
    cell = page.cell(row, column, _legal(text))
    assert isinstance(cell, Cell)
    cell.data_type = "s"
    return cell


class _ChoiceLists:
    """The choices stand on a hidden sheet, since a list within a rule has only 255 characters."""

    def __init__(self) -> None:
        self._columns: dict[tuple[str, ...], int] = {}

    def offer(self, page: Worksheet, columns: Sequence[SheetColumn], rows: int) -> None:
        rules: dict[tuple[str, ...], DataValidation] = {}
        for number, column in enumerate(columns, 1):
            if not column.choices:
                continue
            if column.choices not in rules:
                rules[column.choices] = self._rule(column.choices)
                page.add_data_validation(rules[column.choices])
            letter = get_column_letter(number)
            rules[column.choices].add(f"{letter}2:{letter}{rows + 1}")

    def add_sheet(self, book: Workbook) -> None:
        if not self._columns:
            return
        page = book.create_sheet(_CHOICES_SHEET)
        page.sheet_state = "hidden"
        for choices, column in self._columns.items():
            for row, choice in enumerate(choices, 1):
                _put_text(page, row, column, choice)

    def _rule(self, choices: tuple[str, ...]) -> DataValidation:
        letter = get_column_letter(self._columns.setdefault(choices, len(self._columns) + 1))
        source = f"{quote_sheetname(_CHOICES_SHEET)}!${letter}$1:${letter}${len(choices)}"
        return DataValidation(type="list", formula1=source, allow_blank=True)


def _save_with_rows(
    file: IO[bytes],
    book: Workbook,
    rows_of_pages: dict[Worksheet, Iterator[bytes]],
    *,
    is_huge: bool,
) -> None:
    """Save the book, and copy it part by part with the rows put in."""
    empty = io.BytesIO()
    book.save(empty)
    # A worksheet knows its path only once the book is saved.
    rows_of_parts = {page.path.removeprefix("/"): rows for page, rows in rows_of_pages.items()}
    with ZipFile(empty) as source, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            with target.open(name, "w", force_zip64=is_huge and name in rows_of_parts) as part:
                if name in rows_of_parts:
                    _write_worksheet(part, source.read(name), rows_of_parts[name])
                else:
                    part.write(source.read(name))


def _write_worksheet(part: IO[bytes], empty: bytes, rows: Iterator[bytes]) -> None:
    # The stated size is that of the headings alone, and some readers would stop there.
    head, tail = _STATED_SIZE.sub(b"", empty, count=1).split(_END_OF_ROWS)
    part.write(head)
    while chunk := b"".join(islice(rows, _ROWS_AT_ONCE)):
        part.write(chunk)
    part.write(_END_OF_ROWS + tail)


class _RowXml:
    def __init__(self, page: Worksheet) -> None:
        # With `quotePrefix`, a cell stays text when someone edits it.
        wrapping = Alignment("left", "top", wrap_text=True)
        self._wrapped = _style(page, quotePrefix=True, alignment=wrapping)
        self._wrapped_text = _style(page, number_format="@", quotePrefix=True, alignment=wrapping)
        self._cells = _CellXml(page)

    def rows(self, sheet: OutputSheet, rows: Iterable[Cells]) -> Iterator[bytes]:
        if sheet.wraps:
            return map(str.encode, self._wrapped_rows(rows, sheet.columns))
        return self._plain_rows(rows)

    def _plain_rows(self, rows: Iterable[Cells]) -> Iterator[bytes]:
        xml_of = self._cells.__getitem__
        for number, row in enumerate(rows, 2):
            if len(self._cells) > _MOST_REMEMBERED:
                self._cells.clear()
            cells = b"".join(map(xml_of, row))
            yield b'<row r="%d">%b</row>' % (number, cells)

    def _wrapped_rows(self, rows: Iterable[Cells], columns: Sequence[SheetColumn]) -> Iterator[str]:
        for number, row in enumerate(rows, 2):
            cells = "".join(map(self._wrapped_cell, row))
            # The height is stated, since not every program fits a row to its text.
            yield f'<row r="{number}" ht="{_height(row, columns)}" customHeight="1">{cells}</row>'

    def _wrapped_cell(self, value: object) -> str:
        if value is None or value == "":
            return f"<c{self._wrapped_text}/>"
        if isinstance(value, Bold):
            return self._cells[value].decode()
        if not isinstance(value, str):
            return f"<c{self._wrapped}><v>{value}</v></c>"
        if len(value) > _LONGEST_IN_TEXT_FORMAT:
            return _text_cell(value, self._wrapped)
        return _text_cell(value, self._wrapped_text)


class _CellXml(dict[object, bytes]):
    """The XML of each cell, or run of cells, by its value. Most values come again and again."""

    def __init__(self, page: Worksheet) -> None:
        self._as_text = _style(page, quotePrefix=True)  # It stays text when someone edits it.
        self._percent = _style(page, number_format="0.0%")
        self._amount = _style(page, number_format="0.00")
        self._day = _style(page, number_format="yyyy-mm-dd")
        bold = {"quotePrefix": True, "font": Font(bold=True)}
        self._bold = _style(page, **bold)
        self._wrapped_bold = _style(page, **bold, alignment=Alignment(wrap_text=True))

    def __missing__(self, value: object) -> bytes:
        if isinstance(value, str) and value:
            xml = _text_cell(value, self._as_text if value[0] in _SIGNS else "").encode()
        elif isinstance(value, _NUMBERS):
            xml = f"<c><v>{value}</v></c>".encode()
        elif isinstance(value, tuple):
            xml = b"".join(map(self.__getitem__, value))
        elif isinstance(value, date):
            xml = f"<c{self._day}><v>{(value - _DAY_ZERO).days}</v></c>".encode()
        elif isinstance(value, Percentage):
            xml = f"<c{self._percent}><v>{value.fraction}</v></c>".encode()
        elif isinstance(value, Amount):
            xml = f"<c{self._amount}><v>{value.value}</v></c>".encode()
        elif isinstance(value, Bold):
            xml = _text_cell(value.text, self._wrapped_bold if value.wraps else self._bold).encode()
        else:
            xml = b"<c/>"
        if len(xml) <= _LONGEST_REMEMBERED:
            self[value] = xml
        return xml


def cut_to_a_cell(text: str) -> str:
    if len(text) > _CELL_CHARACTERS:
        return text[:_CELL_CHARACTERS] + "…"
    return text


def _text_cell(text: str, style: str) -> str:
    """Write a cell that no program takes for a formula, a number or a date."""
    text = cut_to_a_cell(text)
    if _MAY_NEED_ESCAPING.search(text):
        text = escape(_legal(text))
    if text != text.strip():
        return f'<c t="inlineStr"{style}><is><t xml:space="preserve">{text}</t></is></c>'
    return f'<c t="inlineStr"{style}><is><t>{text}</t></is></c>'


def _legal(text: str) -> str:
    """Drop what XML cannot hold, and keep Excel from reading `_x0041_` as "A"."""
    return _ESCAPE_LOOKALIKE.sub("_x005F_", _ILLEGAL.sub("", text))


def _style(page: Worksheet, **traits: object) -> str:
    """Add a style to the workbook, and return the attribute by which a cell has it."""
    cell = Cell(page, 1, 1)
    for name, value in traits.items():
        setattr(cell, name, value)
    return f' s="{cell.style_id}"'


def _height(row: Cells, columns: Sequence[SheetColumn]) -> int:
    pairs = zip(row, columns, strict=False)
    lines = max(_lines(_text_of(value), column.width) for value, column in pairs)
    return min(15 * lines + 4, _HIGHEST_ROW)


def _text_of(value: object) -> str:
    if isinstance(value, Bold):
        return value.text
    return str(value)


def _lines(text: str, width: int) -> int:
    """Estimate the lines of a wrapped cell. A Chinese character is as wide as two letters."""
    lines = 0
    for line in text.split("\n"):
        letters = (len(line) + len(line.encode("utf-8", "replace"))) / 2
        lines += 1 + math.floor(letters / (width - 2))
    return lines
