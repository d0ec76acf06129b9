"""Write the coded data as CSV that Excel opens rightly, and in which text stays text.

CSV has no types, and Excel takes no notice of quotes. So a text that would be run as a formula gets
an apostrophe in front, and one that would become a number or a date gets a tab at its end.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import IO

from voc_hooks.report.coded.table import CodedTable
from voc_hooks.report.render.sheets import cut_to_a_cell

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads Chinese in the system's own code page.
_SIGNS = tuple("=+-@＝＋－＠")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_LIKE_A_VALUE = re.compile(
    rf"\s*(?:true|false|#[a-z/0!?]+)\s*|(?=.*\d)(?:[\d\W]|[etz年月日时分秒]|[ap]m?|{_MONTH})++",
    re.IGNORECASE,
)
_LONGEST_VALUE = 64


def write_records(table: CodedTable, file: IO[bytes]) -> None:
    _write(file, [column.heading for column in table.columns], table.rows())


def write_legend(table: CodedTable, file: IO[bytes]) -> None:
    headings = [table.say("export.legend_column"), table.say("export.legend_meaning")]
    marks = (table.say("export.note_csv"), table.say("export.csv"))
    _write(file, headings, [marks, *table.legend()])


def _write(file: IO[bytes], headings: list[str], rows: Iterable[Sequence[object]]) -> None:
    # The csv module would write each of a wide table's many ones and zeros anew in every row.
    field_of = lru_cache(maxsize=2_000)(_field)
    file.write(_BYTE_ORDER_MARK.encode())
    file.write(_line(map(field_of, headings)))
    for row in rows:
        file.write(_line([field_of(cell) for cell in row if cell != ()]))


def _line(fields: Iterable[str]) -> bytes:
    return (",".join(fields) + "\r\n").encode("utf-8", "replace")


def _field(cell: object) -> str:
    """Write a cell, or a tuple of cells."""
    if cell is None or cell == "":
        return ""
    if isinstance(cell, tuple):
        return ",".join(map(_field, cell))
    if not isinstance(cell, str):
        return str(cell)
    # Every text is quoted, since some programs also split a line at semicolons and tabs.
    return '"' + _as_text(cell).replace('"', '""') + '"'


def _as_text(text: str) -> str:
    text = cut_to_a_cell(_CONTROLS.sub("", text))
    if text.lstrip().startswith(_SIGNS):
        return f"'{text}"
    is_short = len(text) <= _LONGEST_VALUE
    if (is_short or text.isdigit()) and _LIKE_A_VALUE.fullmatch(
        unicodedata.normalize("NFKC", text)
    ):
        return f"{text}\t"
    return text
