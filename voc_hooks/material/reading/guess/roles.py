"""Guess a table's columns from its first rows, and from what the user and other files say of it."""

import re
from typing import NamedTuple

from voc_hooks.material.readers.parts import Table
from voc_hooks.material.reading.apply.conversation_records import conversation_in
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.guess import known_names, likely_names, table_kinds
from voc_hooks.material.reading.guess.attribute_kinds import hold_back
from voc_hooks.material.reading.guess.comment_columns import reply_beside, wide_comments
from voc_hooks.material.reading.guess.leftovers import sort_leftovers, trim_shown
from voc_hooks.material.reading.names import (
    is_private,
    is_question,
    meaning_of,
    plain_name,
    suggests,
)
from voc_hooks.material.reading.readings import TableReading
from voc_hooks.material.reading.shapes import NUMBER, Cells, ColumnShape, mostly, shape_of

_MEANING_OF_ROLE = {
    "id": "record",
    "parent": "parent",
    "person": "person",
    "date": "date",
    "likes": "likes",
    "rating": "rating",
}
_BEFORE_OPTION = re.compile(r"(.+)(?:[.:：]| - )\s*$")
_LETTER = re.compile(r"^[A-Z][.、．] ?")
# The patterns that may need a column's group as well as its own name.
_NEED_THE_GROUP = ("reply", "any_reply", "subject", "no_feedback", "wide")
_DIALOGUES_TRIED = 20


class _Sample(NamedTuple):
    """A table's first rows."""

    rows: list[list[str]]
    cells: Cells
    shapes: list[ColumnShape]


def understand(
    table: Table, rows: list[list[str]], group_by: str | None, reading: TableReading
) -> Columns:
    """Guess what each column is from the first `rows`, within what the user has said."""
    cells = [[row[index] for row in rows if row[index]] for index in range(len(table.header))]
    sample = _Sample(rows, cells, [shape_of(column) for column in cells])
    guess = _judge(table, sample, {}, reading)
    given = set()
    fixed = {}
    for index, guessed in enumerate(guess.roles()):
        role = reading.roles.get(guess.name(index))
        if role:
            given.add(index)
        if role and role != guessed:
            fixed[index] = role
    columns = guess
    if fixed:
        columns = _judge(table, sample, fixed, reading)
    columns.given = given
    columns.unsure -= given
    hold_back(columns, cells)
    if columns.words:
        columns.has_dialogues = mostly(cells[columns.words[0]][:_DIALOGUES_TRIED], conversation_in)
    names = [plain_name(name) for name in table.header]
    if group_by and plain_name(group_by) in names:
        columns.chosen = names.index(plain_name(group_by))
    return columns


def _judge(table: Table, sample: _Sample, fixed: dict[int, str], reading: TableReading) -> Columns:
    """Give every column its use. `fixed` has the roles in which the user overrules the guess."""
    cells = sample.cells
    columns = Columns(_own_names(table), sample.shapes, table.header)
    columns.has_nested = any(meaning_of(name) == "text" for name in table.nested)
    columns.options = _options(table, cells)
    columns.wide = wide_comments(table.header, fixed)
    if not columns.wide:
        columns.beside = reply_beside(columns, fixed)
    _give_fixed_roles(columns, fixed)
    known_names.find_meanings(columns, cells, fixed, has_groups=table.has_groups)
    if table_kinds.lists_comments(columns.at, cells):
        columns.listed = columns.at.pop("text")
    table_kinds.choose_key(columns, cells)
    _overrule_key(columns, fixed, reading.link)
    likely_names.find_meanings(columns, cells, fixed)
    if "person" in fixed.values() and "name" in columns.at:
        columns.private.append(columns.at.pop("name"))
    sort_leftovers(columns, cells, sample.rows, fixed)
    if reading.has_notes:
        _take_as_notes(columns)
    if table.is_nested:
        _find_hosts(table, columns, fixed, is_under_reviews=reading.is_under_reviews)
    _find_answers(columns, fixed)
    table_kinds.choose_kind(columns, sample.rows)
    if columns.has_records:
        trim_shown(columns)
    elif not columns.has_notes:
        _show_figures(columns)
    if "key" in columns.at:
        keys = cells[columns.at["key"]]
        columns.fills_down = len(keys) < len(sample.rows) and len(set(keys)) == len(keys)
    return columns


def _own_names(table: Table) -> list[str]:
    """The names to judge by. A group that says nothing itself would only hide the name under it."""
    if not (table.has_groups and table.top):
        return table.header
    _, lowest = table.top[-1]
    names = []
    for name, own in zip(table.header, lowest, strict=True):
        group = name.removesuffix(f".{own}")
        stands_alone = group != name and lowest.count(own) == 1
        if stands_alone and not _group_tells(group, name):
            names.append(own)
        else:
            names.append(name)
    return names


def _group_tells(group: str, full_name: str) -> bool:
    if meaning_of(group) or meaning_of(full_name):
        return True
    if is_question(group) or is_private(group) or suggests(group, "harmless"):
        return True
    return any(suggests(full_name, kind) for kind in _NEED_THE_GROUP)


def _options(table: Table, cells: Cells) -> dict[int, str]:
    """The question of each column that is one option of it, and so holds only its own name."""
    options = {}
    for index, name in enumerate(table.header):
        name = name.rstrip("_ ")
        if len(set(cells[index])) != 1 or not (table.has_groups or is_question(name)):
            continue
        value = cells[index][0].rstrip("_ ")
        for option in (value, _LETTER.sub("", value)):
            question = _BEFORE_OPTION.match(name.removesuffix(option))
            if question and name.endswith(option):
                options[index] = question[1]
    return options


def _give_fixed_roles(columns: Columns, fixed: dict[int, str]) -> None:
    for index, role in fixed.items():
        if role in _MEANING_OF_ROLE:
            columns.at[_MEANING_OF_ROLE[role]] = index
        elif role == "text":
            columns.prose.append(index)
        elif role == "reply":
            columns.replies.append(index)
        elif role == "private":
            columns.private.append(index)
        elif role == "attribute" and columns.shapes[index].is_wordy:
            columns.shown.append(index)
        elif role == "attribute":
            columns.unshown.append(index)


def _overrule_key(columns: Columns, fixed: dict[int, str], link: str | None) -> None:
    """The user's key wins, then the table's own, then the `link` that another table shares."""
    for meaning in ("key", "other_key", "sample", "link"):
        if columns.at.get(meaning) in fixed:
            del columns.at[meaning]
    for index, role in fixed.items():
        if role == "key":
            _make_key(columns, index)
            return
    names = [columns.name(index) for index in range(len(columns.header))]
    if link in names and "key" not in columns.at and names.index(link) not in fixed:
        _make_key(columns, names.index(link))


def _make_key(columns: Columns, key: int) -> None:
    columns.at = {meaning: index for meaning, index in columns.at.items() if index != key}
    columns.at.pop("other_key", None)
    columns.at["key"] = key


def _take_as_notes(columns: Columns) -> None:
    """Another table holds the comments on this one's rows, so its words are notes' bodies."""
    at = columns.at
    if "key" not in at or "body" in at or columns.holds_comments:
        return
    if "text" in at:
        at["body"] = at.pop("text")
    elif columns.prose:
        at["body"] = columns.prose.pop(0)


def _find_hosts(
    table: Table, columns: Columns, fixed: dict[int, str], *, is_under_reviews: bool
) -> None:
    """Tell whether a nested table holds only the company's replies."""
    if not columns.words:
        if columns.replies:
            columns.at["text"] = columns.replies.pop(0)
            columns.is_hosts = True
        return
    if columns.words[0] in fixed:
        return
    field = (table.sheet or "").rpartition(".")[2]
    if suggests(field, "reply"):
        columns.is_hosts = True
    elif is_under_reviews:
        # Under reviews, replies that are all by one writer are likely the company's.
        counts = [columns.shapes[index].distinct for index in columns.of("person", "name")]
        writers = max(counts, default=0)
        columns.is_hosts = writers == 1 or (writers == 0 and suggests(field, "bare_reply"))
        columns.unsure.add(columns.words[0])


def _find_answers(columns: Columns, fixed: dict[int, str]) -> None:
    """A review with a follow-up is one record. Answers to several questions are several."""
    at = columns.at
    words = set(columns.words)
    if columns.holds_comments or not words or ("key" in at and "body" in at):
        return
    asked = {index for index, name in enumerate(columns.header) if is_question(name)}
    is_survey = bool(asked & words) or (len(asked) > 1 and "key" not in at)
    has_no_main_column = len(columns.prose) > 1 and not columns.has_any("text", "body")
    user_added_one = "text" in fixed.values() and len(words - {at.get("title")}) > 1
    columns.has_answers = is_survey or has_no_main_column or user_added_one
    if columns.has_answers or columns.replies or columns.beside:
        former = {*columns.prose, *columns.replies}
        if columns.beside:
            former.add(columns.beside["text"])
        columns.former_prose = sorted(former)


def _show_figures(columns: Columns) -> None:
    """Figures are all that the rows of a reference table have to say."""
    for index in columns.unshown:
        if columns.shapes[index].kind == NUMBER and columns.full_names[index]:
            columns.shown.append(index)
