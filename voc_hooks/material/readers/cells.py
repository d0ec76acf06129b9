"""A value from any kind of table as the text of a cell."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

_PLACEHOLDERS = {
    *(
        "None",
        "null",
        "NULL",
        "NaN",
        "nan",
        "NaT",
        "<NA>",
        "\\N",
        "undefined",
        "[]",
        "(空)",
        "(跳过)",
    ),
    *("#N/A", "#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!"),
}
_WHOLE_NUMBER = re.compile(r"-?\d+\.0")
_EXPONENT = re.compile(
    r"-?\d(?:\.\d+)?[Ee](?:\+0\d|-0[1-3])"
)  # With a larger one, it is an id that Excel has rounded.
_FORCED_TEXT = re.compile(r'="((?:[^"]|"")*)"')
_PICTURE_FORMULA = re.compile(r"=@?(?:_xlfn\.)?DISPIMG\(.*\)")
_MAY_NEED_CLEANING = re.compile(
    r"\r|\0|_x000|\ufeff|=(?<=\n=)|'(?<=\n')|\.0\n|\+0\d\n|-(?<=[Ee]-)0"
)


def clean_row(cells: Iterable[str]) -> list[str]:
    """Nearly every row needs no more than stripping, which one search tells."""
    row = list(map(str.strip, cells))
    is_clean = _PLACEHOLDERS.isdisjoint(row) and not _MAY_NEED_CLEANING.search(
        "\n".join(["", *row, ""])
    )
    return row if is_clean else list(map(clean, row))


def clean(text: str) -> str:
    if "\r" in text or "_x000" in text:
        text = text.replace("_x000D_", "\r").replace("_x000A_", "\n").replace("\r\r\n", "\n")
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:  # The padding of fixed-width exports.
        text = text.replace("\0", "")
    text = text.strip()
    if not text or text in _PLACEHOLDERS:
        return ""
    if text[0] in "=\ufeff'":
        return _unwrapped(text)
    if "0" not in text[-2:]:
        return text
    if _WHOLE_NUMBER.fullmatch(text):
        return text[:-2]
    return _number(float(text)) if _EXPONENT.fullmatch(text) else text


def _unwrapped(text: str) -> str:
    if text[0] == "\ufeff":  # Where files were joined end to end.
        return clean(text.lstrip("\ufeff"))
    if text[0] == "'":  # Like ="…", this keeps Excel from rounding a long id.
        return text[1:] if text[1:].isdigit() else text
    if forced := _FORCED_TEXT.fullmatch(text):
        return forced[1].replace('""', '"').strip()
    return "" if _PICTURE_FORMULA.fullmatch(text) else text


def text_of(value: object) -> str:
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, float):
        return _number(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, datetime):
        value += min(
            timedelta(milliseconds=500), datetime.max - value
        )  # A serial seldom falls on a whole second.
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, time):
        return value.isoformat("seconds")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return ""  # Nulls, and a database's blobs.


def _number(value: float) -> str:
    if value.is_integer() and abs(value) < 1e21:
        return str(int(value))
    return clean(
        f"{value:.15g}"
    )  # As many digits as a spreadsheet shows, which hides 0.30000000000000004.
