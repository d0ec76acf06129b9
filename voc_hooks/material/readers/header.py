"""Which of a table's first rows are its title, which are its header, and whether it has one."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from voc_hooks.material.readers.spool import Row

_MAX_TITLE_ROWS = 15
_ENOUGH_ROWS = 3
_ASKS = re.compile(r"[?？]|^(?:Q\d+|\d+[.、])\s?\D")

# The first that matches is a cell's kind. What matches none is a "word", as most names of columns are.
_KINDS = re.compile(
    r"(?P<date>\d{4}\s?[-/.年]\s?\d{1,2}\s?[-/.月]|\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}|\d\d?:\d\d|\d\d-\d\d\b|\d+\s?(?:天|小时|分钟)前)"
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
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass
class Header:
    """The sample's rows before `start` are the title, and those from `end` are data."""

    start: int
    end: int
    names: list[str]


def find_header(sample: list[Row]) -> Header:
    rows = [cells for _, cells in sample]
    kinds = [list(map(_kind, cells)) for cells in rows]
    start = _title_length([number for number, _ in sample], rows, kinds)
    if not _is_header(rows[start:], kinds[start:]):
        return Header(start, start, [""] * len(rows[0]))
    if (
        all(rows[start])
        and len(set(rows[start])) == len(rows[start])
        and (more := _further_rows(kinds[start:]))
    ):
        return Header(start, start + 1 + more, _names(rows[start : start + 1 + more]))
    for top in (start - 1, start):
        is_adjacent = 0 <= top < len(rows) - 1 and sample[top][0] + 1 == sample[top + 1][0]
        if is_adjacent and _is_two_rows(rows[top:], kinds[top:]):
            return Header(top, top + 2, _joined(rows[top], rows[top + 1]))
    return Header(start, start + 1, rows[start])


def header_of(sample: list[Row], count: int) -> Header:
    """Where the user has said how many rows stand above the data."""
    rows = [cells for _, cells in sample[:count]]
    start = next(
        (index for index, cells in enumerate(rows) if _filled(cells) > 1), max(0, len(rows) - 1)
    )
    return Header(start, len(rows), _names(rows[start:]) if rows else [""] * len(sample[0][1]))


def _names(rows: list[list[str]]) -> list[str]:
    """A survey may give codes, then their questions, and then settings in JSON."""
    upper, *rest = [cells for cells in rows if not all(cell[:1] in "{" for cell in cells)] or rows
    if not rest:
        return upper
    lower = rest[-1]
    if not all(upper) or not any(map(_CODE.fullmatch, upper)):
        return _joined(upper, lower)
    return [
        label if label and lower.count(label) == 1 else f"{code} {label}".strip()
        for code, label in zip(upper, lower, strict=True)
    ]


def _further_rows(kinds: list[list[str]]) -> int:
    """Rows of names, under the first, that have words over every column of dates or numbers, and none of their own."""
    for count in (2, 1):
        usual = [
            Counter(filter(None, column)).most_common(1)
            for column in zip(*kinds[1 + count :], strict=True)
        ]
        of_values = [index for index, found in enumerate(usual) if found and found[0][0] in _VALUES]
        rows = kinds[1 : 1 + count]
        are_names = not _VALUES & {kind for row in rows for kind in row}
        if (
            are_names
            and len(of_values) > 1
            and all(row[index] for row in rows for index in of_values)
        ):
            return count
    return 0


@lru_cache(maxsize=1024)
def _kind(cell: str) -> str:
    found = _KINDS.match(cell[:200])
    return (found.lastgroup or "") if found else "word" if cell else ""


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _title_length(numbers: list[int], rows: list[list[str]], kinds: list[list[str]]) -> int:
    """A title is the sparse rows above a much fuller row, which is a header or the first of many like it."""
    counts = [_filled(cells) for cells in rows]
    length = 0
    for index in range(1, min(len(rows), _MAX_TITLE_ROWS + 1)):
        above, below = max(counts[:index]), sorted(counts[index:])
        if counts[index] <= above or below[len(below) // 2] < 2:
            continue
        if _is_header(rows[index:], kinds[index:]):
            has_notes = all(_filled(cells) == 1 or _is_note(cells) for cells in rows[:index])
            is_names = not (_VALUES | {"sentence"}) & set(kinds[index])
            is_under_form = (
                above == 2 and numbers[index] > numbers[index - 1] + 1
            )  # Labels and values, then a gap.
            if has_notes or (is_names and (is_under_form or above * 2 <= counts[index])):
                length = index
        elif above == 1 and not length and rows[0][0] and below[0] > 1:
            length = index
    return length


def _is_note(cells: list[str]) -> bool:
    """Such as "Exported: | 2024-05-15"."""
    first, *rest = filter(None, cells)
    return any(mark in first for mark in ":：") or (len(rest) == 1 and _kind(rest[0]) in _VALUES)


def _is_header(rows: list[list[str]], kinds: list[list[str]]) -> bool:
    """Each column votes: a first cell that is like those below it is data, and one that is unlike them is a name."""
    if len(rows) == 1:
        return not (_VALUES | _PROSE) & set(kinds[0])
    others = [index for index, cells in enumerate(rows) if cells != rows[0]]
    has_years = sum(bool(_YEAR.fullmatch(cell)) for cell in rows[0]) > 1
    votes = []
    for column, (cell, kind) in enumerate(zip(rows[0], kinds[0], strict=True)):
        below = Counter(kinds[index][column] for index in others if kinds[index][column])
        if not cell or not below or (has_years and _YEAR.fullmatch(cell)):
            continue
        usual = below.most_common(1)[0][0]
        if kind in _VALUES:
            votes.append(-2 if kind in below else 0)
        elif sum(rows[index][column] == cell for index in others) > (len(others) > 2):
            votes.append(-1)
        elif usual in _VALUES:
            votes.append(1)
        elif kind == "word":
            votes.append(1 if usual in _PROSE else 0)
        elif kind == "question" or _ASKS.search(cell):
            votes.append(
                -1
                if 2 * sum(bool(_ASKS.search(rows[index][column])) for index in others)
                > len(others)
                else 0
            )
        else:
            votes.append(-1 if usual in _PROSE or len(others) < _ENOUGH_ROWS else 0)
    return sum(votes) > 0 or min(votes, default=0) == 0


def _is_two_rows(rows: list[list[str]], kinds: list[list[str]]) -> bool:
    upper, lower = rows[:2]
    if len(rows) < 3 or upper == lower or _VALUES & {*kinds[0], *kinds[1]}:
        return False
    if _PROSE & {*kinds[0], *kinds[1]}:
        return _has_options(rows) or _has_long_names(rows, kinds)
    if (_filled(upper) == 1 and upper[0]) or _is_note(upper) or not _is_header(rows[1:], kinds[1:]):
        return False
    below = [set(column) - {""} for column in zip(*kinds[2:], strict=True)]
    over_values = sum(
        bool(name and found and found <= _VALUES) for name, found in zip(lower, below, strict=True)
    )
    pairs = list(zip(upper, lower, strict=True))
    has_tall_name = any(top and bottom in ("", top) for top, bottom in pairs)
    wide = [
        index
        for index, ((top, bottom), (next_top, next_bottom)) in enumerate(pairwise(pairs))
        if top and next_top in ("", top) and bottom and next_bottom
    ]
    if not wide:  # Keys in one row, and their translations in the next.
        return (
            over_values > 1
            and len(rows) > 4
            and "".join(upper).isascii() != "".join(lower).isascii()
        )
    is_packed_left = all(upper[: _filled(upper)]) and len(set(upper) - {""}) == _filled(upper)
    return has_tall_name or (
        not is_packed_left and (over_values > 0 or _filled(upper) * 2 <= _filled(lower))
    )


def _has_options(rows: list[list[str]]) -> bool:
    """Under a question stand its options, each over a column that holds nothing else."""
    upper, lower, *data = rows
    if any(map(_ONLY_ANSWER.fullmatch, lower)):
        return True
    unnamed = [index for index, name in enumerate(upper) if not name and lower[index]]
    holds_itself = any({row[index] for row in data} - {""} == {lower[index]} for index in unnamed)
    return holds_itself and not lower[0]


def _has_long_names(rows: list[list[str]], kinds: list[list[str]]) -> bool:
    """A few groups stand over a full row of names, of which some are long or are questions."""
    upper, lower = rows[:2]
    is_over_values = any(
        (found := set(column) - {""}) and found <= _VALUES
        for column in zip(*kinds[2:], strict=True)
    )
    are_groups = (
        1 < _filled(upper) <= len(upper) / 2 and not _PROSE & set(kinds[0]) and not _is_note(upper)
    )
    return are_groups and all(lower) and is_over_values


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    names, group = [], ""
    for top, given in zip(upper, lower, strict=True):
        group = top or group
        bottom = "" if top and _ONLY_ANSWER.fullmatch(given) else given
        names.append(f"{group}.{bottom}" if group and bottom not in ("", group) else bottom or top)
        if given in ("", top):
            group = ""
    return names
