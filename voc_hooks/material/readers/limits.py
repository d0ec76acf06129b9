"""How much one file may hold. Each limit is far above real use, and only guards the memory."""

from voc_hooks.errors import VocError

MB = 1 << 20

FILE_BYTES = 4096 * MB
WHOLE_TEXT_BYTES = 256 * MB  # Text, web pages and JSON are held in memory; CSV and JSONL are not.
LINE_CHARACTERS = 64 * MB
ROWS = 5_000_000
COLUMNS = 16_384
SHEET_CELLS = 50_000_000  # From A1 to the last value: calamine allocates the whole rectangle.
PIXELS = 250_000_000
ARCHIVE_BYTES = 8192 * MB
ARCHIVE_MEMBERS = 200_000
ARCHIVE_RATIO = 200  # Of its own size, once it expands to more than ARCHIVE_FREE_BYTES.
ARCHIVE_FREE_BYTES = 256 * MB
WORD_XML_BYTES = 256 * MB
REPAIRED_BYTES = 1024 * MB  # A workbook with a malformed cell is expanded in memory.
PDF_PAGES = 5000


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise VocError("unreadable.too_large", limit=limit // MB)


def check_rows(count: int) -> None:
    if count > ROWS:
        raise VocError("unreadable.too_many_rows", limit=ROWS)


def check_columns(count: int) -> None:
    if count > COLUMNS:
        raise VocError("unreadable.too_many_columns", limit=COLUMNS)


def check_cells(count: int) -> None:
    if count > SHEET_CELLS:
        raise VocError("unreadable.too_many_cells", limit=SHEET_CELLS)
