"""Counts and ratings, as exports and people spell them. They are asked of every row."""

import re
import unicodedata
from functools import lru_cache

_COUNT = re.compile(
    r"\+?(\d[\d,.' ]*?)(e\+?\d\d?)? ?(千万|百万|[万萬亿億千만천wkm])?"
    r"[+多余]? ?[个条次人]?(?:点?赞|likes?)?"
)
# One number and its multiplier, among words. A negative one or a percentage counts nothing.
_AMONG_WORDS = re.compile(
    r"\D*(?<![-−.,])(\d(?:[\d,.' ]*\d)?"
    r"(?: ?(?:千万|百万|[万萬亿億千만천]|[wkm](?![a-zà-ỿ])))?)[^\d%]*"
)
_GROUPED = re.compile(r"\d{1,3}([,' ])\d{3}(?:\1\d{3})*(?:\.\d+)?|\d{1,3}(?:\.\d{3}){2,}")
_DECIMAL = re.compile(r"\d+(?:\.\d+|,\d\d?)?")
_ZEROS = {
    "千": 3,
    "천": 3,
    "k": 3,
    "万": 4,
    "萬": 4,
    "만": 4,
    "w": 4,
    "m": 6,
    "百万": 6,
    "千万": 7,
    "亿": 8,
    "億": 8,
    None: 0,
}
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]{1,12})?")
_STARS = re.compile(r"(?:(?<!\w)-)?[0-9]{1,3}(?:[.,][0-9]{1,2})?")
# A page draws 4.5 stars by a class such as `star45`, which may stand among other classes.
_STYLE = re.compile(r"[a-z][a-z_ -]*[a-z_-]([1-5])([05])(?: [a-z_ -]+)?")
# A scale, some words, and then a number that ends the cell or has only its unit after it.
_AFTER_ITS_SCALE = re.compile(
    r"\D*(?:[01] ?[-–~] ?)?(?P<scale>5|7|10|100)(?![.,]\d)[^\d(/]*[^\d(/ .,-][ ,-]*"
    r"(?P<rating>\d{1,3}(?:[.,]\d\d?)?) ?(?:stars?|points?|[颗顆つ]?[分点點점星])?\W*"
)
_NO_RATING = re.compile(r"n/?a|-?inf(?:inity)?|[-–—/?]*", re.IGNORECASE)
_COUNT_DIGITS = 15  # Longer is an id.
_LONGEST_PHRASE = 120


@lru_cache(maxsize=4096)
def count(text: str) -> int | None:
    """The whole number that a cell counts, such as 100,000 for `10万+`, or None."""
    if text.isdecimal():
        return int(text) if len(text) <= _COUNT_DIGITS else None
    if not text or len(text) >= 40:
        return None
    return _spelled_count(text)


@lru_cache(maxsize=4096)
def likes(text: str) -> int | None:
    """The count in a cell that is known to hold likes. Words around its one number are ignored."""
    whole = count(text)
    if whole is not None or len(text) > _LONGEST_PHRASE:
        return whole
    found = _AMONG_WORDS.fullmatch(_plain(text))
    if not found:
        return None
    return count(found[1])


def _spelled_count(text: str) -> int | None:
    found = _COUNT.fullmatch(_plain(text))
    if not found:
        return None
    digits, exponent, unit = found.groups()
    grouped = _GROUPED.fullmatch(digits)
    if grouped:
        digits = digits.replace(grouped[1] or ".", "")
    elif not _DECIMAL.fullmatch(digits):
        return None
    whole, _, fraction = digits.replace(",", ".").partition(".")
    zeros = _ZEROS[unit]
    if exponent:
        zeros += int(exponent[1:])
    # `1.200` may be a fraction, or twelve hundred.
    if not zeros and not grouped and len(fraction) == 3 and len(whole) <= 3:
        return None
    number, remainder = divmod(int(whole + fraction) * 10**zeros, 10 ** len(fraction))
    if remainder or number >= 10**_COUNT_DIGITS:
        return None
    return int(number)


def number(text: str) -> int | float | None:
    """The number that a cell holds, where nothing is lost by that. `007` stays text."""
    if not _PLAIN_NUMBER.fullmatch(text):
        return None
    value = float(text)
    return int(value) if value.is_integer() else value


@lru_cache(maxsize=1024)
def rating(text: str) -> str | float | None:
    """The number in `4.0 out of 5 stars` or `★★★★☆`, or else the rating's words, such as 好评."""
    style = _STYLE.fullmatch(text)
    if style:
        return number(f"{style[1]}.{style[2]}")
    scaled = _AFTER_ITS_SCALE.fullmatch(_plain(text))
    if scaled:
        given = number(scaled["rating"].replace(",", "."))
        if given is not None and given <= int(scaled["scale"]):
            return given
    figure = _STARS.search(_plain(text))
    if figure:
        return number(figure[0].replace(",", ".")) or 0
    stars = text.count("★") + text.count("⭐")
    if stars:
        return stars
    if _NO_RATING.fullmatch(text):
        return None
    return text[:20]


def is_unclear_count(text: str) -> bool:
    """Whether it gives no count though it has digits, unlike the 赞 that an app shows for none."""
    return likes(text) is None and any(map(str.isdigit, text))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())
