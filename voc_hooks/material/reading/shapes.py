"""The shape of a column's values, which can be told to a model without showing any."""

import math
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from voc_hooks.material.masking import masked
from voc_hooks.material.reading import dates, values

EMPTY = "empty"
FLAG = "flag"
NUMBER = "number"
DATE = "date"
INSTANT = "instant"  # A long number that could be a time.
LINK = "link"
CONTACT = "contact"  # Or an address, a place on the map, or other personal detail.
CODE = "code"
MARKUP = "markup"
CHOICE = "choice"
TICKS = "ticks"  # Several choices in one cell.
SENTENCES = "sentences"
SHORT = "short"

Cells = list[list[str]]  # The filled cells of each column.

NICKNAME_BYTES = 40  # On average, names are shorter than this.
PROSE_BYTES = 24  # Eight Chinese characters, or four or five words.
_LOOKED_AT = 21  # Cells, for the tests that are slow.
_MOST_CHOICES = 60
_FLAGS = {"0", "1", "true", "false"}
_SEPARATORS = ("┋", "|", ";", "；", ", ", ",")
_WORDY = re.compile(r"[^\W\0-\u07ff]{2}|[^\W\d],? [^\W\d]")
_DATE_OR_LINK = re.compile(
    r"\W{0,3}(?:https?://\S+(?: \W?https?://\S+)*|\d{2,4}[-/.年]\d[^，。]{0,24})$"
)
_LINK = re.compile(r"\W{0,3}(?:https?:)?//\S+(?: \W?https?://\S+)*$")
_MAY_BE_DATE = re.compile(r"(?![0-9a-z]{16})(?=.*\d)[^，]{4,60}$")
_ON_THE_MAP = re.compile(r"\d+\.\d+\.\d+\.\d|\W?-?\d{1,3}\.\d{4,}(?:[, ]+-?\d{1,3}\.\d{4,}\W?)?$")
_CODE = re.compile(
    r"\d{7,}$|\d(?:\.\d+)?E\+\d\d$|(?=\D*\d)(?=[^a-z]*[a-z])[\w+=-]{6,}$", re.ASCII | re.IGNORECASE
)
_MARKUP = re.compile(r"""\[?\{\s*["']|<\?xml|<msg[ >]""")
_STARS = re.compile(
    r"[★☆⭐]+$|\d,\d$|\d(?:[.,]\d)? ?(?:/ ?\d+|out of \d.*|stars?|[星分])$", re.IGNORECASE
)
_NO_ANSWER = re.compile(
    r"\W*(?:暂?[无没](?:有|了|啥|意见|建议)?|不知道"
    r"|n/?a|no(?:ne|thing|pe| comments?)?|nil|-\d)?\W*$",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"(?:no |暂?无|没有)(\w{2,12}?)s?[.。]?", re.IGNORECASE)


@dataclass(frozen=True)
class ColumnShape:
    kind: str
    filled: int = 0
    distinct: int = 0
    size: float = 0  # Bytes, on average.
    low: float = 0
    high: float = 0
    is_whole: bool = False
    separator: str = ""

    @property
    def is_wordy(self) -> bool:
        return self.kind in (SENTENCES, SHORT, CHOICE)

    def lies_within(self, low: float, high: float) -> bool:
        return self.kind in (NUMBER, FLAG) and low <= self.low and self.high <= high


def has_words(cell: str) -> bool:
    return _WORDY.search(cell) is not None and not _DATE_OR_LINK.match(cell)


def size_of(text: str) -> int:
    """Its length in bytes, which is about the same for as much said in Chinese or in English."""
    return len(text.encode("utf-8", "replace"))


def is_markup(cell: str) -> bool:
    """Whether it is XML, as chat apps store a picture or a card."""
    return cell[:1] == "<" and _MARKUP.match(cell) is not None


def is_cut_from(title: str, text: str) -> bool:
    """Whether a title is only the text's opening, which a platform has cut off with dots."""
    if not title.endswith(("…", "...")):
        return False
    opening = title.rstrip("…. ")
    return bool(opening) and text.startswith(opening)


def is_no_answer(cell: str) -> bool:
    """Whether it only says `无`, `N/A` or the like. Emoji are an answer."""
    if len(cell) >= 16 or _NO_ANSWER.match(cell) is None:
        return False
    return max(cell, default="") < "\U0001f000"


def denies(cell: str, question: str) -> bool:
    """Whether it only says no to its question, as 无缺点 does under 缺点."""
    found = _DENIAL.fullmatch(cell)
    return found is not None and found[1].lower() in question.lower()


def mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    """Whether more than half pass the test. It stops as soon as that is settled."""
    needed = len(cells) // 2 + 1
    passed = 0
    failed = 0
    for cell in cells:
        if test(cell):
            passed += 1
        else:
            failed += 1
        if passed == needed or len(cells) - failed < needed:
            break
    return passed >= needed


def shape_of(cells: list[str]) -> ColumnShape:
    """The shape of a column, from its filled cells."""
    if not cells:
        return ColumnShape(EMPTY)
    counts = Counter(cells)
    some = cells[:: math.ceil(len(cells) / _LOOKED_AT)]
    size = size_of("".join(cells)) / len(cells)
    shape = partial(ColumnShape, filled=len(cells), distinct=len(counts), size=size)
    kind = _kind_of_tokens(some)
    if kind:
        return shape(kind)
    if all(cell.lower() in _FLAGS for cell in counts):
        return shape(FLAG, low=0, high=1, is_whole=True)
    if mostly(some, lambda cell: _number(cell) is not None):
        numbers = [number for number in map(_number, counts) if number is not None]
        is_whole = all(number == int(number) for number in numbers)
        return shape(NUMBER, low=min(numbers), high=max(numbers), is_whole=is_whole)
    answers = Counter({cell: count for cell, count in counts.items() if not is_no_answer(cell)})
    for separator in _SEPARATORS:
        if _separates_options(answers, separator):
            return shape(TICKS, separator=separator)
    if _are_choices(answers):
        return shape(CHOICE)
    if is_prose(list(answers.elements())):
        return shape(SENTENCES)
    return shape(SHORT)


def is_prose(cells: list[str], least_bytes: int = PROSE_BYTES) -> bool:
    """Whether these are varied sentences, or many short answers with sentences among them."""
    wordy = [cell for cell in cells if has_words(cell)]
    is_varied = len(set(wordy)) > min(20, len(cells) // 2)
    if is_varied and sum(map(size_of, wordy)) >= least_bytes * len(cells):
        return True
    sentences = {cell for cell in wordy if size_of(cell) >= 2 * PROSE_BYTES}
    return len(sentences) > 5


def _kind_of_tokens(cells: list[str]) -> str | None:
    """The kind of cells that are neither words nor figures, if these are such."""
    tests: dict[str, Callable[[str], object]] = {
        INSTANT: _is_instant,
        LINK: _LINK.match,
        MARKUP: _MARKUP.match,
        DATE: _is_date,
        CODE: _CODE.match,
        CONTACT: is_contact,
    }
    for kind, test in tests.items():
        if mostly(cells, test):
            return kind
    return None


def _is_instant(cell: str) -> bool:
    """Whether it counts the seconds or milliseconds since 1970."""
    digits = cell.partition(".")[0]
    return len(digits) in (10, 13) and digits[0] == "1" and dates.date(cell) is not None


def _is_date(cell: str) -> bool:
    if not _MAY_BE_DATE.match(cell):
        return False
    # Of plain numbers, only one such as 20240501 looks like a date.
    if len(cell) != 8 and values.number(cell) is not None:
        return False
    return bool(dates.date(cell)) or dates.is_ambiguous(cell)


def _number(cell: str) -> float | None:
    """The figure that a cell gives, as stars, as a plain number or as a count."""
    found = values.rating(cell) if _STARS.match(cell) else values.number(cell)
    if isinstance(found, int | float):
        return found
    return values.count(cell)


def _are_choices(counts: Counter[str]) -> bool:
    """Whether a few values are each given many times. People may add their own."""
    repeated = [count for count in counts.values() if count > 1]
    return len(repeated) <= _MOST_CHOICES and sum(repeated) >= 0.8 * counts.total()


def _separates_options(counts: Counter[str], separator: str) -> bool:
    """Whether it parts ticked options, which come again in other company as clauses do not."""
    if not any(separator in cell for cell in counts):
        return False
    options = Counter(option.strip() for cell in counts for option in cell.split(separator))
    return separator == _SEPARATORS[0] or (len(counts) > 2 and _are_choices(options))


def is_contact(cell: str) -> bool:
    """Whether it is a place on the map, or holds little else than what would be masked."""
    if _ON_THE_MAP.match(cell):
        return True
    if len(cell) >= 80:
        return False
    kept = masked(cell)
    return kept != cell and len(kept.replace("●", "")) <= len(cell) // 2
