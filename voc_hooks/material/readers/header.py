"""Which of a table's first rows are its title, which are its header, and whether it has one."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from voc_hooks.material.readers.parts import NumberedRow

_MAX_TITLE_ROWS = 15
_ENOUGH_ROWS = 3
_ASKS = re.compile(r"[?？]|^(?:Q\d+|\d+[.、])\s?\D")

# The first that matches is a cell's kind. Any other cell is a "word", as most names of columns are.
_KINDS = re.compile(
    r"(?P<date>\d{4}\s?[-/.年]\s?\d{1,2}\s?[-/.月]|\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}"
    r"|\d\d?:\d\d|\d\d-\d\d\b|\d+\s?(?:天|小时|分钟)前)"
    r"|(?P<number>[-+¥￥$]?\d[\d,. ]*(?:[万亿千wWkK%]|[eE][-+]?\d+)?\+?$)"
    r"|(?P<link>https?://)"
    r"|(?P<id>(?=(?:\D*\d){3})[A-Za-z0-9_-]+$)"
    r"|(?P<question>(?:Q\d+|\d+[.、])\s?\D.{3}|.{4,}[?？:：]$)"
    r"|(?P<sentence>.*[，。！!…～\n].|.*[。！!]$|.{40}|(?:\S+ ){4}|.*[\u4e00-\u9fff]{11})"
)
_VALUES = {"date", "number", "link", "id"}
_PROSE = {"question", "sentence"}
_CODE = re.compile(r"[A-Z]{1,3}\d+(?:[_.#]\w+)*")
_ONLY_ANSWER = re.compile(r"(?:open-ended )?response", re.IGNORECASE)
_NO_NAME = re.compile(r"[^\w#]*|[(\[（].*[)\]）]")
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass
class Header:
    """The sample's rows before `start` are the title, and those from `end` are data."""

    start: int
    end: int
    names: list[str]


class _SampledRow:
    """One of the first rows, with the kind of each cell. An empty cell's kind is ""."""

    def __init__(self, number: int, cells: list[str]) -> None:
        self.number = number
        self.cells = cells
        self.kinds = list(map(_kind, cells))
        self.filled = _filled(cells)

    def has_any(self, kinds: set[str]) -> bool:
        return not kinds.isdisjoint(self.kinds)


def find_header(sample: list[NumberedRow]) -> Header:
    """Guess the title and the header from a table's first rows."""
    rows = [_SampledRow(number, cells) for number, cells in sample]
    if _are_only_questions(rows):
        return header_of(sample, len(sample))
    start = _title_length(rows)
    names = rows[start].cells
    if not _starts_with_header(rows[start:]):
        return Header(start, start, [""] * len(names))
    if _are_names(names):
        end = start + 1 + _further_rows(rows[start:])
        if end > start + 1:
            return Header(start, end, _names([row.cells for row in rows[start:end]]))
    # The sparse upper row of a header in two rows may have been taken for a title.
    for top in range(max(start - 1, 0), start + 1):
        if _starts_with_two_headers(rows[top:]):
            return Header(top, top + 2, _joined(rows[top].cells, rows[top + 1].cells))
    return Header(start, start + 1, names)


def header_of(sample: list[NumberedRow], count: int) -> Header:
    """The header, where the user has said how many rows stand above the data."""
    rows = [cells for _, cells in sample[:count]]
    if not rows:
        _, first_cells = sample[0]
        return Header(0, 0, [""] * len(first_cells))
    start = 0
    while start < len(rows) - 1 and _filled(rows[start]) <= 1:
        start += 1
    return Header(start, len(rows), _names(rows[start:]))


def _are_only_questions(rows: list[_SampledRow]) -> bool:
    """Whether the rows are all the header of a survey that no one has answered."""
    last = rows[-1]
    if len(rows) == 1:
        asks = "question" in last.kinds or any(map(_ASKS.search, last.cells))
        return asks and not last.has_any(_VALUES)
    if len(rows) == 2:
        return any(map(_ONLY_ANSWER.fullmatch, last.cells)) and not last.has_any(_VALUES)
    are_settings = last.filled > 1 and _is_settings(last.cells)
    return len(rows) == 3 and are_settings and not _is_settings(rows[1].cells)


def _names(rows: list[list[str]]) -> list[str]:
    """One name for each column, from a header of one or more rows.

    A survey may give codes, then their questions, and then settings in JSON.
    """
    rows = [cells for cells in rows if not _is_settings(cells)] or rows
    upper = rows[0]
    lower = rows[-1]
    if len(rows) == 1:
        return upper
    are_codes = all(upper) and any(map(_CODE.fullmatch, upper))
    if not are_codes and _are_names(upper) and _are_units(lower):
        return upper
    if not are_codes:
        return _joined(upper, lower)
    names = []
    for code, question in zip(upper, lower, strict=True):
        if question and lower.count(question) == 1:
            names.append(question)
        else:
            names.append(f"{code} {question}".strip())
    return names


def _are_names(cells: list[str]) -> bool:
    """Whether each column has a name of its own in this row."""
    return all(cells) and len(set(cells)) == len(cells)


def _are_units(cells: list[str]) -> bool:
    """Whether a row only remarks on the columns, as `- | kg | %` and `(no.) | (元)` do."""
    return not _are_names(cells) or any(map(_NO_NAME.fullmatch, cells))


def _is_settings(cells: list[str]) -> bool:
    return all(cell.startswith("{") for cell in cells if cell)


def _further_rows(rows: list[_SampledRow]) -> int:
    """How many rows under the first are names too.

    Such a row holds no date or number itself, and has words over every column of them.
    """
    for count in (2, 1):
        further = rows[1 : 1 + count]
        if any(row.has_any(_VALUES) for row in further):
            continue
        columns = _kinds_by_column(rows[1 + count :])
        of_values = [index for index, kinds in enumerate(columns) if _usual(kinds) in _VALUES]
        if not of_values or not all(row.cells[i] for row in further for i in of_values):
            continue
        # One word over numbers may be a record's `N/A`, unless its row says nothing else.
        rest = [cell for row in further for i, cell in enumerate(row.cells) if i not in of_values]
        if len(of_values) > 1 or (rest and all(map(_NO_NAME.fullmatch, rest))):
            return count
    return 0


def _kinds_by_column(rows: list[_SampledRow]) -> list[list[str]]:
    """For each column, the kinds of its cells that are not empty."""
    columns = zip(*(row.kinds for row in rows), strict=True)
    return [list(filter(None, column)) for column in columns]


def _usual(kinds: Iterable[str]) -> str:
    counts = Counter(kinds)
    return max(counts, key=counts.__getitem__, default="")


def _are_values(kinds: list[str]) -> bool:
    return bool(kinds) and _VALUES.issuperset(kinds)


@lru_cache(maxsize=1024)
def _kind(cell: str) -> str:
    if not cell:
        return ""
    found = _KINDS.match(cell[:200])
    if found and found.lastgroup:
        return found.lastgroup
    return "word"


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _title_length(rows: list[_SampledRow]) -> int:
    """How many rows are a title: the sparse ones above a much fuller row."""
    length = 0
    for index in range(1, min(len(rows), _MAX_TITLE_ROWS + 1)):
        fullest_above = max(row.filled for row in rows[:index])
        filled_below = sorted(row.filled for row in rows[index:])
        median_below = filled_below[len(filled_below) // 2]
        if rows[index].filled <= fullest_above or median_below < 2:
            continue
        if _starts_with_header(rows[index:]):
            if _is_title_over(rows[:index], rows[index]):
                length = index
        elif not length and fullest_above == 1 and rows[0].cells[0] and filled_below[0] > 1:
            length = index  # Lone cells stand over a table that has no header.
    return length


def _is_title_over(above: list[_SampledRow], header: _SampledRow) -> bool:
    if all(row.filled == 1 or _is_note(row.cells) for row in above):
        return True
    if header.has_any(_VALUES | {"sentence"}):
        return False
    fullest = max(row.filled for row in above)
    is_under_gap = header.number > above[-1].number + 1
    if fullest == 2 and is_under_gap:  # They are labels and their values.
        return True
    return fullest * 2 <= header.filled


def _is_note(cells: list[str]) -> bool:
    """Whether a row is a label with its value, such as "Exported: | 2024-05-15"."""
    label, *rest = filter(None, cells)
    if ":" in label or "：" in label:
        return True
    return len(rest) == 1 and _kind(rest[0]) in _VALUES


def _starts_with_header(rows: list[_SampledRow]) -> bool:
    """Whether the first row holds names. Each column votes, and with no vote against, it does."""
    first = rows[0]
    if len(rows) == 1:
        return not first.has_any(_VALUES | _PROSE)
    others = [row for row in rows if row.cells != first.cells]
    has_years = sum(bool(_YEAR.fullmatch(cell)) for cell in first.cells) > 1
    votes = []
    for column, cell in enumerate(first.cells):
        if cell and not (has_years and _YEAR.fullmatch(cell)):
            votes.append(_vote(first, others, column))
    return sum(votes) > 0 or min(votes, default=0) == 0


def _vote(first: _SampledRow, others: list[_SampledRow], column: int) -> int:
    """Above 0 if a column's first cell is unlike those below it, and below 0 if it is like them."""
    cell = first.cells[column]
    kind = first.kinds[column]
    cells_below = [row.cells[column] for row in others]
    kinds_below = [row.kinds[column] for row in others if row.kinds[column]]
    if not kinds_below:
        return 0
    if kind in _VALUES:
        return -2 if kind in kinds_below else 0
    chance_repeats = 1 if len(others) >= _ENOUGH_ROWS else 0
    if cells_below.count(cell) > chance_repeats:
        return -1
    usual = _usual(kinds_below)
    if usual in _VALUES:
        return 1
    if kind == "word":
        return 1 if usual in _PROSE else 0
    if kind == "question" or _ASKS.search(cell):
        questions_below = sum(bool(_ASKS.search(below)) for below in cells_below)
        return -1 if questions_below * 2 > len(others) else 0
    if usual in _PROSE or len(others) < _ENOUGH_ROWS:
        return -1
    return 0


def _starts_with_two_headers(rows: list[_SampledRow]) -> bool:
    """Whether the first row names groups of columns, and the second the columns themselves."""
    if len(rows) < 3:
        return False
    upper, lower, *data = rows
    if upper.number + 1 != lower.number or upper.cells == lower.cells:
        return False
    if upper.has_any(_VALUES) or lower.has_any(_VALUES):
        return False
    if upper.has_any(_PROSE) or lower.has_any(_PROSE):
        return _has_options(upper, lower, data) or _has_long_names(upper, lower, data)
    is_title = upper.filled == 1 and upper.cells[0]
    if is_title or _is_note(upper.cells) or not _starts_with_header(rows[1:]):
        return False
    return _has_short_names(upper, lower, data)


def _has_short_names(upper: _SampledRow, lower: _SampledRow, data: list[_SampledRow]) -> bool:
    """Whether two rows of plain words are laid out as one header."""
    named_columns = zip(lower.cells, _kinds_by_column(data), strict=True)
    names_over_values = sum(1 for name, kinds in named_columns if name and _are_values(kinds))
    pairs = list(zip(upper.cells, lower.cells, strict=True))
    if not _has_wide_group(pairs):  # They may still be keys, with their translations below.
        is_translated = "".join(upper.cells).isascii() != "".join(lower.cells).isascii()
        return is_translated and names_over_values > 1 and len(data) > 2
    has_tall_name = any(top and bottom in ("", top) for top, bottom in pairs)
    if has_tall_name:
        return True
    # Distinct names with no gap between them are an ordinary header that stops short.
    leading = upper.cells[: upper.filled]
    if all(leading) and len(set(leading)) == len(leading):
        return False
    return names_over_values > 0 or upper.filled * 2 <= lower.filled


def _has_wide_group(pairs: list[tuple[str, str]]) -> bool:
    """Whether one upper cell stands over two lower ones."""
    for (top, bottom), (next_top, next_bottom) in pairwise(pairs):
        if top and next_top in ("", top) and bottom and next_bottom:
            return True
    return False


def _has_options(upper: _SampledRow, lower: _SampledRow, data: list[_SampledRow]) -> bool:
    """Whether a question's options stand under it, each over a column that holds nothing else."""
    if any(map(_ONLY_ANSWER.fullmatch, lower.cells)):
        return True
    if lower.cells[0]:
        return False
    for column, option in enumerate(lower.cells):
        answers = {row.cells[column] for row in data} - {""}
        if not upper.cells[column] and answers == {option}:
            return True
    return False


def _has_long_names(upper: _SampledRow, lower: _SampledRow, data: list[_SampledRow]) -> bool:
    """Whether a few groups stand over a full row of names, of which some are long or ask."""
    is_sparse = 1 < upper.filled <= len(upper.cells) / 2
    if not is_sparse or upper.has_any(_PROSE) or _is_note(upper.cells):
        return False
    return all(lower.cells) and any(map(_are_values, _kinds_by_column(data)))


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """Names of the form `group.name`. A group runs on to the right over empty upper cells."""
    names = []
    group = ""
    for top, bottom in zip(upper, lower, strict=True):
        group = top or group
        if top and _ONLY_ANSWER.fullmatch(bottom):
            names.append(top)
        elif group and bottom not in ("", group):
            names.append(f"{group}.{bottom}")
        else:
            names.append(bottom or top)
        if bottom in ("", top):  # One name fills both rows, so it starts no group.
            group = ""
    return names
