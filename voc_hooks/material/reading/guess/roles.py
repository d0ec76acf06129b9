"""Guess a table's columns from a sample of its rows, within what its reading says."""

import re

from voc_hooks.material.readers.parts import Table
from voc_hooks.material.reading.apply.conversation_records import conversation_in
from voc_hooks.material.reading.columns import MEANINGS_OF_ROLE, Columns
from voc_hooks.material.reading.guess import attribute_kinds, meanings, ruling_out, table_kinds
from voc_hooks.material.reading.guess.comment_columns import reply_beside, wide_comments
from voc_hooks.material.reading.guess.follow_ups import find_later_date
from voc_hooks.material.reading.guess.leftovers import sort_leftovers
from voc_hooks.material.reading.names import (
    is_private,
    is_question,
    meaning_of,
    plain_name,
    suggests,
)
from voc_hooks.material.reading.readings import TableReading
from voc_hooks.material.reading.shapes import Cells, mostly, shape_of

_UNCOUNTED = {"attribute", "private", "ignore"}
# These decide the kind of the table, so `given_roles` gives them once the guess is made.
_SETTLED_LATER = ("key", "note")
_BEFORE_OPTION = re.compile(r"(.+)(?:[.:：]| - )\s*$")
_LETTER = re.compile(r"^[A-Z][.、．] ?")
# The lists of words that may need a column's group as well as its own name.
_NEED_THE_GROUP = ("reply", "subject", "quoted", "label")
_DIALOGUES_TRIED = 20


def understand(
    table: Table, rows: list[list[str]], group_by: str | None, reading: TableReading
) -> Columns:
    """Guess what each column is from these `rows`. A role that the reading sets is obeyed."""
    cells = [[row[index] for row in rows if row[index]] for index in range(len(table.header))]
    shapes = [shape_of(column) for column in cells]

    def guess(fixed: dict[int, str]) -> Columns:
        columns = Columns(_own_names(table), shapes, table.header, table.has_groups, fixed)
        _give_uses(columns, table, cells, rows, reading)
        return columns

    columns = guess({})
    given = _by_index(columns, reading.roles)
    wanted = _earlier_roles(columns, reading) | given
    # A guess is finer than a role, so it stands where it agrees. Fixing one may move another.
    while unmet := _unmet(columns, wanted):
        columns = guess(columns.fixed | unmet)
    columns.given = set(given)
    columns.unsure -= columns.given
    attribute_kinds.hold_back(columns, cells)
    if columns.words:
        columns.has_dialogues = mostly(cells[columns.words[0]][:_DIALOGUES_TRIED], conversation_in)
    names = [plain_name(name) for name in table.header]
    if group_by and plain_name(group_by) in names:
        columns.chosen = names.index(plain_name(group_by))
    return columns


def _give_uses(
    columns: Columns, table: Table, cells: Cells, rows: list[list[str]], reading: TableReading
) -> None:
    """Give every column its use. Each step takes from the columns that are left."""
    columns.has_nested = any(meaning_of(name) == "text" for name in table.nested)
    columns.options = _options(table, cells)
    columns.wide = wide_comments(columns)
    columns.beside = reply_beside(columns)
    is_person_set = "person" in reading.roles.values()
    _give_fixed_roles(columns, is_person_set)
    ruling_out.set_stamps_aside(columns, cells)
    meanings.find_by_names(columns, cells)
    table_kinds.choose_key(columns, cells, reading.link)
    meanings.find_by_words(columns, cells)
    ruling_out.drop_shared_ids(columns, rows)
    if is_person_set and "person" in columns.fixed.values() and "name" in columns.at:
        columns.private.append(columns.at.pop("name"))
    sort_leftovers(columns, cells, rows)
    ruling_out.drop_copies(columns, rows)
    if table.is_nested:
        _find_hosts(columns, table, reading)
    table_kinds.choose_kind(columns, rows, reading)
    find_later_date(columns, rows)
    attribute_kinds.choose_shown(columns)


def _by_index(columns: Columns, roles: dict[str, str]) -> dict[int, str]:
    names = map(columns.name, range(len(columns.header)))
    return {index: roles[name] for index, name in enumerate(names) if name in roles}


def _earlier_roles(guess: Columns, reading: TableReading) -> dict[int, str]:
    """The roles that an earlier release counted by, unless the values show that it was wrong."""
    earlier = _by_index(guess, reading.earlier_roles)
    today = guess.roles()
    for index in guess.ruled_out.intersection(earlier):
        if earlier[index] not in (today[index], *_UNCOUNTED):
            return {}
    return {i: role for i, role in earlier.items() if not {role, today[i]} <= _UNCOUNTED}


def _unmet(columns: Columns, wanted: dict[int, str]) -> dict[int, str]:
    roles = columns.roles()
    return {i: role for i, role in wanted.items() if role != roles[i] and i not in columns.fixed}


def _give_fixed_roles(columns: Columns, is_person_set: bool) -> None:
    for index, role in columns.fixed.items():
        meaning = None
        if role == "person" and columns.shapes[index].is_wordy and not is_person_set:
            # An earlier release gave this role to a nickname too, and counted by the id beside it.
            meaning = "name"
        elif role in MEANINGS_OF_ROLE and role not in _SETTLED_LATER:
            meaning = MEANINGS_OF_ROLE[role][0]
        columns.assign(index, role, meaning)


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


def _find_hosts(columns: Columns, table: Table, reading: TableReading) -> None:
    """Tell whether a nested table holds only the company's replies."""
    if columns.replies and not columns.words:
        columns.at["text"] = columns.replies.pop(0)
        columns.is_hosts = True
    if columns.is_hosts or not columns.words or columns.words[0] in columns.fixed:
        return
    field = (table.sheet or "").rpartition(".")[2]
    if suggests(field, "reply"):
        columns.is_hosts = True
    elif reading.is_under_reviews:
        # Replies under a review may be the company's, or other customers'.
        columns.unsure.add(columns.words[0])
