"""Dates, as exports and people spell them. They are asked of every row."""

import datetime
import re
import unicodedata
from functools import lru_cache

from dateutil import parser, tz

_LONGEST = 100
_LEAD = r"[^\d]{0,12}?"  # Such as "编辑于 " or "Wednesday, ".
_YEAR_FIRST = re.compile(_LEAD + r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(
    _LEAD
    + r"(?<![A-Za-z])"  # R6.6.11 has an era's year first, and v5.5.10 is a version.
    + r"(?P<first>\d\d?)(?P<separator>[-/.])(?P<second>\d\d?)"
    + r"(?:[-/.](?P<year>\d{4})|(?P=separator)(?P<short_year>\d\d)(?!(?P=separator)\d))(?!\d)"
)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:[ t_-]?\d{6}|[ t]\d\d?:.*)?")
_NUMBER = re.compile(r"(\d+)(?:\.\d+)?")
_ZONED = re.compile(r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d[\d:.]*(?:z|\+00:?00)")
_ZONE = r"(?: ?[a-z]{3,4}(?= \d{4}|[+-]))?(?: ?[+-][\d:]+)?"
_CLOCK = re.compile(r"\b\d\d?(?::\d\d[\d:.]*(?: ?[ap]m)?| ?[ap]m\b)" + _ZONE)
_WORD = re.compile(r"[a-z]+|\d+")
_ENGLISH = parser.parserinfo()
_DEFAULTS = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2)

CHINA = "+08:00"
UTC = "+00:00"
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]?)(0?\d|1[0-4])(?::?([0-5]\d))?")
_PLACE = re.compile(r"[A-Za-z]+(?:/[A-Za-z0-9_+-]+){1,2}")
_UNIX_EPOCH = datetime.date(1970, 1, 1).toordinal()
_EXCEL_EPOCH = datetime.date(1899, 12, 30).toordinal()
SERIALS = range(32_874, 55_154)  # 1990 to 2050.
_SECONDS = range(946_656_000, 4_102_416_000)  # 2000 to 2099.


def default_zone(language: str) -> str:
    """A study in Chinese is about China. One in English may be about anywhere, so UTC stays."""
    return CHINA if language == "zh" else UTC


def zone_named(name: str) -> str | None:
    """A zone as a reading keeps it, from `UTC`, `+8`, `-05:00` or `Europe/Paris`, or None."""
    name = name.strip()
    if name.lower() in ("utc", "gmt", "z"):
        return UTC
    offset = _OFFSET.fullmatch(name.lower())
    if offset:
        return f"{offset[1] or '+'}{int(offset[2]):02}:{offset[3] or '00'}"
    if _PLACE.fullmatch(name) and tz.gettz(name):
        return name
    return None


def date(text: str, month_first: bool | None = None, zone: str = CHINA) -> str | None:
    """The day as `YYYY-MM-DD`, or None where the text does not settle it.

    A Unix time or a time in UTC gets the day that it was in `zone`. Records' ids are made in the
    default zone. `month_first` counts only where day and month could be either way round.
    """
    if len(text) in (10, 13) and text.isdecimal():
        return _from_seconds(int(text[:10]), zone)
    if len(text) == 19 and text[10] == " " and text[13] == ":":
        # Without its time, it is likely to be in the cache.
        text = text[:10]
    if len(text) >= _LONGEST:
        return None
    return _spelled(text, month_first, zone)


def time_of_day(text: str) -> str:
    found = _CLOCK.search(text.lower())
    return found[0].strip() if found else ""


def order_of(text: str) -> bool | None:
    """True where this text can only be month first, and False where it can only be day first."""
    found = _YEAR_LAST.match(text)
    if not found:
        return None
    order = _order(found)
    if order is None or _from_year_last(found, order) is None:
        return None
    return order


def is_ambiguous(text: str) -> bool:
    """Whether it is a date that depends on the order of its numbers."""
    if not _YEAR_LAST.match(text) or date(text):
        return False
    return bool(date(text, True) or date(text, False))


@lru_cache(maxsize=8192)
def _spelled(text: str, month_first: bool | None, zone: str) -> str | None:
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if _ZONED.fullmatch(text):
        return _from_instant(text, zone)
    year_first = _YEAR_FIRST.match(text) or _COMPACT.fullmatch(text)
    if year_first:
        return _iso(*map(int, year_first.groups()))
    number = _NUMBER.fullmatch(text)
    if number:
        return _from_number(number[1], zone)
    year_last = _YEAR_LAST.match(text)
    if year_last:
        order = _order(year_last)
        return _from_year_last(year_last, month_first if order is None else order)
    return _from_words(_CLOCK.sub(" ", text))


def _may_be_year_first(found: re.Match[str]) -> bool:
    """Weibo writes 24-5-15, and people type 24.5.15, for a day in 2024."""
    if not found["short_year"] or found["separator"] == "/":
        return False
    return len(found["first"]) == 2 and int(found["second"]) <= 12


def _order(found: re.Match[str]) -> bool | None:
    """Whether the month is first, where exactly one of the two numbers is too high to be it."""
    first_is_day = int(found["first"]) > 12
    second_is_day = int(found["second"]) > 12
    if first_is_day == second_is_day or _may_be_year_first(found):
        return None
    return second_is_day


def _from_year_last(found: re.Match[str], month_first: bool | None) -> str | None:
    first = int(found["first"])
    second = int(found["second"])
    if month_first is None and (first != second or _may_be_year_first(found)):
        return None
    year = int(found["year"] or found["short_year"])
    if found["short_year"]:
        # This is how strptime reads %y.
        year += 1900 if year >= 69 else 2000
    if month_first:
        return _iso(year, first, second)
    return _iso(year, second, first)


@lru_cache(maxsize=8192)
def _from_words(text: str) -> str | None:
    """The day that a month's name and two numbers give, where they stand side by side.

    dateutil's own fuzzy mode would find a date in "I may buy 2 or 3".
    """
    words = [word for word in _WORD.findall(text) if not _ENGLISH.jump(word)]
    while words and not (words[0].isdecimal() or _ENGLISH.month(words[0])):
        del words[0]
    three = words[:3]
    lengths = [len(word) for word in three if word.isdecimal()]
    if len(lengths) != 2 or not any(map(_ENGLISH.month, three)):
        return None
    ends_in_short_year = lengths[-1] == 2 and len(words) == 3
    if 4 not in lengths and not ends_in_short_year:
        return None
    try:
        one, other = (parser.parse(" ".join(three), default=default) for default in _DEFAULTS)
    except (ValueError, OverflowError):
        return None
    # Where the two differ, a default has filled something in.
    if one != other:
        return None
    return _iso(one.year, one.month, one.day)


def _iso(year: int, month: int, day: int) -> str | None:
    try:
        return datetime.date(year, month, day).isoformat() if 1900 < year < 2100 else None
    except ValueError:
        return None


def _from_instant(text: str, zone: str) -> str | None:
    try:
        return _from_seconds(int(datetime.datetime.fromisoformat(text.upper()).timestamp()), zone)
    except ValueError:
        return None


def _from_number(digits: str, zone: str) -> str | None:
    if int(digits) in SERIALS:
        return _from_ordinal(_EXCEL_EPOCH + int(digits))
    return _from_seconds(int(digits[:10]), zone) if len(digits) in (10, 13) else None


def _from_seconds(seconds: int, zone: str) -> str | None:
    if not _SECONDS.start <= seconds < _SECONDS.stop:
        return None
    ahead = _seconds_ahead(zone)
    if ahead is None:
        return datetime.datetime.fromtimestamp(seconds, tz.gettz(zone)).date().isoformat()
    return _from_ordinal(_UNIX_EPOCH + (seconds + ahead) // 86_400)


@lru_cache(maxsize=16)
def _seconds_ahead(zone: str) -> int | None:
    """How far a zone is ahead of UTC, or None for a place, where that changes over the year."""
    offset = _OFFSET.fullmatch(zone)
    if offset is None:
        return None
    seconds = 3600 * int(offset[2]) + 60 * int(offset[3] or 0)
    return -seconds if offset[1] == "-" else seconds


@lru_cache(maxsize=8192)
def _from_ordinal(ordinal: int) -> str:
    return datetime.date.fromordinal(ordinal).isoformat()
