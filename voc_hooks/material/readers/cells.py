"""A value from any kind of table as the text of a cell."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache

from voc_hooks.material.readers.markup import without_markup

_NULLS = {"None", "null", "NULL", "NaN", "nan", "NaT", "<NA>", "\\N", "undefined", "[]"}
_UNANSWERED = {"(空)", "(跳过)"}
_SHEET_ERRORS = {"#N/A", "#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!"}
_PLACEHOLDERS = _NULLS | _UNANSWERED | _SHEET_ERRORS

_WHOLE_NUMBER = re.compile(r"-?\d+\.0")
# With a larger exponent, it is an id that Excel has rounded.
_EXPONENT = re.compile(r"-?\d(?:\.\d+)?[Ee](?:\+0\d|-0[1-3])")
_FORCED_TEXT = re.compile(r'="((?:[^"]|"")*)"')
_PICTURE_FORMULA = re.compile(r"=@?(?:_xlfn\.)?DISPIMG\(.*\)")
# Whatever `clean` would change, in cells that stand between line breaks.
_MAY_NEED_CLEANING = re.compile(
    r"\r|\0|<|&#?\w+;|\\n|_x000|\ufeff|=(?<=\n=)|'(?<=\n')|\.0\n|\+0\d\n|-(?<=[Ee]-)0"
)


def clean_row(cells: Iterable[str]) -> list[str]:
    """Clean every cell of a row. Nearly every row needs only stripping, which one search tells."""
    row = list(map(str.strip, cells))
    joined = "\n".join(row)
    if _PLACEHOLDERS.isdisjoint(row) and not _MAY_NEED_CLEANING.search(f"\n{joined}\n"):
        return row
    return list(map(clean, row))


def clean(text: str) -> str:
    """A cell's text without what an exporter added, such as `null` or the end of `7.0`."""
    if "\r" in text or "_x000" in text:
        text = text.replace("_x000D_", "\r").replace("_x000A_", "\n").replace("\r\r\n", "\n")
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:  # The padding of fixed-width exports.
        text = text.replace("\0", "")
    if text not in _PLACEHOLDERS and ("<" in text or "&" in text or "\\n" in text):
        text = without_markup(text.strip())
    text = text.strip()
    if not text or text in _PLACEHOLDERS:
        return ""
    if text[0] in "=\ufeff'":
        return _unwrapped(text)
    if "0" not in text[-2:]:  # Both kinds of number below end so.
        return text
    if _WHOLE_NUMBER.fullmatch(text):
        return text[:-2]
    if _EXPONENT.fullmatch(text):
        return _number(float(text))
    return text


def _unwrapped(text: str) -> str:
    if text[0] == "\ufeff":  # Where files were joined end to end.
        return clean(text.lstrip("\ufeff"))
    if text[0] == "'":  # Like ="…", this keeps Excel from rounding a long id.
        return text[1:] if text[1:].isdigit() else text
    if forced := _FORCED_TEXT.fullmatch(text):
        return forced[1].replace('""', '"').strip()
    return "" if _PICTURE_FORMULA.fullmatch(text) else text


def text_of(value: object) -> str:
    """Any value as a spreadsheet would show it."""
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, float):
        return _number(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, datetime):
        return _moment(value)
    if isinstance(value, time):
        return value.isoformat("seconds")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, timedelta):
        return _duration(value)
    return ""  # Nulls, and a database's blobs.


@lru_cache(maxsize=4096)  # A survey holds the same few numbers millions of times.
def _number(value: float) -> str:
    if value.is_integer() and abs(value) < 1e21:
        # A float holds some 16 digits of a long id, and `int` would make up the rest.
        return str(int(Decimal(repr(value))))
    # As many digits as a spreadsheet shows, which hides the end of 0.30000000000000004.
    return clean(f"{value:.15g}")


def _moment(value: datetime) -> str:
    # A sheet's serial number seldom falls on a whole second, so it is rounded.
    value += min(timedelta(milliseconds=500), datetime.max - value)
    return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")


def _duration(value: timedelta) -> str:
    sign = "-" if value.days < 0 else ""
    minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{sign}{hours:02}:{minutes:02}:{seconds:02}"
