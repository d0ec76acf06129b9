"""Find the column of each meaning, such as the date. A name proposes, and the values must agree."""

from collections.abc import Callable
from typing import NamedTuple

from voc_hooks.material.reading import dates, keys, shapes, values
from voc_hooks.material.reading.columns import WORDS, Columns
from voc_hooks.material.reading.names import NAMES, is_question, meaning_of, plain_name, suggests
from voc_hooks.material.reading.shapes import Cells, ColumnShape, mostly

_MAY_BE_LONG = ("link", "tags", "keyword")
_MOST_SIDES = 4


def find_by_names(columns: Columns, cells: Cells) -> None:
    """Give out the meanings whose names columns.toml lists. A column with values comes first."""
    by_name: dict[str, int] = {}
    for index in columns.free():
        by_name.setdefault(_listed_name(columns, index), index)
    for meaning, names in NAMES.items():
        named = [by_name[name] for name in names if name in by_name]
        free = [index for index in named if index not in columns.at.values()]
        fitting = [index for index in free if _fits(meaning, columns, index, cells[index])]
        if fitting:
            columns.at.setdefault(meaning, min(fitting, key=lambda index: not cells[index]))


def _listed_name(columns: Columns, index: int) -> str:
    """A header of two rows gives `互动.点赞`, which is 点赞. JSON's `a.title` is no title."""
    name = columns.header[index]
    if columns.beside:
        name = name.removeprefix("一级")
    is_grouped = columns.has_groups or not name.isascii()
    last_part = name.rpartition(".")[2]
    if meaning_of(name) or index in columns.options or last_part in columns.header:
        return plain_name(name)
    return plain_name(last_part if is_grouped else name)


def _fits(meaning: str, columns: Columns, index: int, cells: list[str]) -> bool:
    """Whether the values allow the meaning. 评论 may be a count, and `feedback` may be 0 or 1."""
    name = _listed_name(columns, index)
    shape = columns.shapes[index]
    if name in NAMES["text"] and (name in NAMES["declared"] or name in NAMES["rating"]):
        return mostly(cells, _is_figure) == (meaning != "text")
    if meaning in WORDS:
        are_labels = meaning == "text" and shape.kind == shapes.CHOICE and shape.size < 12
        are_marks = bool(cells) and (are_labels or not shape.is_wordy)
        return not (are_marks and any(each.kind == shapes.SENTENCES for each in columns.shapes))
    if meaning == "name":
        return shape.size < shapes.NICKNAME_BYTES or not shape.is_wordy
    if meaning in _MAY_BE_LONG or shape.kind != shapes.SENTENCES:
        return True
    return mostly(cells, keys.is_sample_id)


def _is_figure(cell: str) -> bool:
    return values.count(cell) is not None or cell.strip("-") in ("", "1")


class _Column(NamedTuple):
    name: str
    shape: ColumnShape
    cells: list[str]
    header: list[str]  # The names of all the table's columns.


def _are_own_ids(column: _Column) -> bool:
    shape = column.shape
    are_codes = shape.kind in (shapes.CODE, shapes.NUMBER, shapes.INSTANT)
    return are_codes and shape.distinct == shape.filled


def _are_stars(column: _Column) -> bool:
    return column.shape.kind == shapes.NUMBER and column.shape.lies_within(0, 10)


def _are_counts(column: _Column) -> bool:
    are_whole = column.shape.kind == shapes.NUMBER and column.shape.is_whole
    return are_whole and not is_question(column.name)


def _are_titles(column: _Column) -> bool:
    return column.shape.kind in (shapes.SENTENCES, shapes.SHORT) and not is_question(column.name)


def _are_sides(column: _Column) -> bool:
    if _describes_someone_else(column):
        return False
    if column.shape.kind == shapes.FLAG:
        return True
    are_few = column.shape.is_wordy and column.shape.distinct <= _MOST_SIDES
    return are_few and any(suggests(side, "host") for side in set(column.cells))


def _describes_someone_else(column: _Column) -> bool:
    """Whether it is like `assignee.role` beside `assignee.name`: of one who is not the writer."""
    owner = column.name.rpartition(".")[0]
    is_the_writer = suggests(owner, "person") or suggests(owner, "speaker")
    return f"{owner}.name" in column.header and not is_the_writer


def _are_user_ids(column: _Column) -> bool:
    if column.shape.kind == shapes.NUMBER:
        return suggests(column.name, "identifier")
    return column.shape.kind in (shapes.CODE, shapes.INSTANT, shapes.CONTACT)


def _are_nicknames(column: _Column) -> bool:
    # A question that happens to end in 人 has few answers.
    asks_for_name = column.shape.kind == shapes.SHORT and suggests(column.name, "private")
    if is_question(column.name) and not asks_for_name:
        return False
    return column.shape.is_wordy and column.shape.size < shapes.NICKNAME_BYTES


class _Rule(NamedTuple):
    """A column has this meaning if its name fits the words, and its values pass the test."""

    meaning: str
    words: str
    fits: Callable[[_Column], bool]


_RULES = (
    _Rule("record", "record", _are_own_ids),
    _Rule("rating", "rating", _are_stars),
    _Rule("likes", "likes", _are_counts),
    _Rule("person", "person", _are_user_ids),
)
_RULES_FOR_NAMES = (
    _Rule("name", "person", _are_nicknames),
    _Rule("name", "speaker", _are_nicknames),
)
_RULES_OUTSIDE_SURVEYS = (
    # A `score` is stars in one export and votes in another.
    _Rule("rating", "score", lambda column: column.shape.lies_within(1, 5)),
    _Rule("likes", "score", _are_counts),
    _Rule("title", "title", _are_titles),
    _Rule("side", "side", _are_sides),
)


def find_by_words(columns: Columns, cells: Cells) -> None:
    """Give out the meanings that are still open, to columns whose names have a telling word."""
    is_survey = sum(map(is_question, columns.header)) > 1
    _follow(_RULES, columns, cells)
    if not is_survey:
        _follow(_RULES_OUTSIDE_SURVEYS, columns, cells)
    if is_survey or "person" not in columns.at:
        _follow(_RULES_FOR_NAMES, columns, cells)
    _find_date(columns, cells)
    for index in columns.of("date", "likes"):
        if len(set(cells[index])) > 1 and not any(map(str.isdigit, "".join(cells[index]))):
            columns.unsure.add(index)


def _follow(rules: tuple[_Rule, ...], columns: Columns, cells: Cells) -> None:
    for rule in rules:
        found = []
        for index in columns.free():
            name = columns.header[index]
            column = _Column(name, columns.shapes[index], cells[index], columns.header)
            is_open = column.cells and index not in columns.options
            if is_open and suggests(column.name, rule.words) and rule.fits(column):
                found.append(index)
        if not found or rule.meaning in columns.at:
            continue
        if rule.meaning in ("person", "name"):
            found.sort(key=lambda index: -columns.shapes[index].distinct)
        columns.at[rule.meaning] = found[0]
        has_rival = len(found) > 1 and rule.meaning in ("rating", "likes")
        may_be_votes = rule.words == "score" and columns.at.get("likes") in (None, found[0])
        if has_rival or may_be_votes:
            columns.unsure.add(found[0])


def _find_date(columns: Columns, cells: Cells) -> None:
    """The date of the writing. One that says "2 months ago" gives way to one with dates."""
    for known in columns.of("date"):
        is_dated = columns.shapes[known].kind == shapes.DATE or any(map(dates.date, cells[known]))
        if is_dated or known in columns.fixed:
            return
    dated = [i for i in columns.free() if may_be_date(columns.header[i], columns.shapes[i])]
    named = [index for index in dated if suggests(columns.header[index], "date")]
    found = named or dated
    if not found:
        return
    chosen = max(found, key=lambda index: columns.shapes[index].filled)
    columns.at["date"] = chosen
    # The start and the end of one answer have the same days, so either will do.
    first_days = {tuple(map(dates.date, cells[index][:5])) for index in found}
    if len(first_days) > 1 or not named:
        columns.unsure.add(chosen)


def may_be_date(name: str, shape: ColumnShape) -> bool:
    if suggests(name, "other_date") or suggests(name, "private") or is_question(name):
        return False
    # A spreadsheet that has lost its formats shows dates as numbers of days.
    are_days = shape.lies_within(dates.SERIALS.start, dates.SERIALS.stop)
    if shape.kind == shapes.INSTANT or are_days:
        return suggests(name, "date")
    return shape.kind == shapes.DATE
