"""The shape of a column's values, which can be told to a model without showing any."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from voc_hooks.material.ingest import dates, values
from voc_hooks.material.masking import masked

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
    r"\W*(?:暂?[无没](?:有|了|啥|意见|建议)?|不知道|n/?a|no(?:ne|thing|pe| comments?)?|nil|-\d)?\W*$",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"(?:no |暂?无|没有)(\w{2,12}?)s?[.。]?", re.IGNORECASE)


@dataclass(frozen=True)
class Shape:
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


def is_markup(cell: str) -> bool:
    """As chat apps store a picture or a card."""
    return cell[:1] == "<" and _MARKUP.match(cell) is not None


def is_no_answer(cell: str) -> bool:
    """Emoji are an answer."""
    return (
        len(cell) < 16
        and _NO_ANSWER.match(cell) is not None
        and max(cell, default="") < "\U0001f000"
    )


def denies(cell: str, question: str) -> bool:
    """As `No Negative` does under `Negative_Review`, and 无缺点 under 缺点."""
    found = _DENIAL.fullmatch(cell)
    return found is not None and found[1].lower() in question.lower()


def mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    """It stops as soon as the rest could not change the answer."""
    to_fail = (len(cells) + 1) // 2
    to_pass = len(cells) - to_fail + 1
    for cell in cells:
        if test(cell):
            to_pass -= 1
        else:
            to_fail -= 1
        if not (to_pass and to_fail):
            break
    return not to_pass


def shape_of(cells: list[str]) -> Shape:
    """`cells` are those that are filled."""
    if not cells:
        return Shape(EMPTY)
    counts, some = Counter(cells), cells[:: -(-len(cells) // _LOOKED_AT)]
    size = len("".join(cells).encode("utf-8", "replace")) / len(cells)
    if kind := _kind_of_tokens(some):
        return Shape(kind, len(cells), len(counts), size)
    if all(cell.lower() in _FLAGS for cell in counts):
        return Shape(FLAG, len(cells), len(counts), size, 0, 1, is_whole=True)
    if mostly(some, lambda cell: _number(cell) is not None):
        numbers = [number for cell in counts if (number := _number(cell)) is not None]
        is_whole = all(number == int(number) for number in numbers)
        return Shape(NUMBER, len(cells), len(counts), size, min(numbers), max(numbers), is_whole)
    answers = Counter({cell: count for cell, count in counts.items() if not is_no_answer(cell)})
    if separator := next((each for each in _SEPARATORS if _separates_options(answers, each)), ""):
        return Shape(TICKS, len(cells), len(counts), size, separator=separator)
    kind = (
        CHOICE
        if _are_choices(answers)
        else SENTENCES
        if is_prose(list(answers.elements()))
        else SHORT
    )
    return Shape(kind, len(cells), len(counts), size)


def is_prose(cells: list[str], least_bytes: int = PROSE_BYTES) -> bool:
    """Or many short answers, with sentences among them."""
    wordy = list(filter(has_words, cells))
    sizes = [len(cell.encode("utf-8", "replace")) for cell in wordy]
    long = {cell for cell, size in zip(wordy, sizes, strict=True) if size >= 2 * PROSE_BYTES}
    is_varied = len(set(wordy)) > min(20, len(cells) // 2)
    return (is_varied and sum(sizes) >= least_bytes * len(cells)) or len(long) > 5


def _kind_of_tokens(cells: list[str]) -> str | None:
    tests: dict[str, Callable[[str], object]] = {
        INSTANT: lambda cell: (
            len(cell.partition(".")[0]) in (10, 13) and cell[0] == "1" and dates.date(cell)
        ),
        LINK: _LINK.match,
        MARKUP: _MARKUP.match,
        DATE: _is_date,
        CODE: _CODE.match,
        CONTACT: lambda cell: _ON_THE_MAP.match(cell) or (len(cell) < 80 and _is_contact(cell)),
    }
    return next((kind for kind, test in tests.items() if mostly(cells, test)), None)


def _is_date(cell: str) -> bool:
    if not _MAY_BE_DATE.match(cell) or (len(cell) != 8 and values.number(cell) is not None):
        return False
    return bool(dates.date(cell)) or dates.is_ambiguous(cell)


def _number(cell: str) -> float | None:
    found = values.rating(cell) if _STARS.match(cell) else values.number(cell)
    return values.count(cell) if found is None or isinstance(found, str) else found


def _are_choices(counts: Counter[str]) -> bool:
    """A few values, each given many times. People may add their own."""
    repeated = [count for count in counts.values() if count > 1]
    return len(repeated) <= _MOST_CHOICES and sum(repeated) >= 0.8 * counts.total()


def _separates_options(counts: Counter[str], separator: str) -> bool:
    """Its parts come again in other company, which the clauses of sentences do not."""
    if not any(separator in cell for cell in counts):
        return False
    options = Counter(option.strip() for cell in counts for option in cell.split(separator))
    return separator == _SEPARATORS[0] or (len(counts) > 2 and _are_choices(options))


def _is_contact(cell: str) -> bool:
    """Little else than what would be masked."""
    return (kept := masked(cell)) != cell and len(kept.replace("●", "")) <= len(cell) // 2
