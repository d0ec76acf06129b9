"""Judge a table's columns from its first rows, and from what the user and the other files say of it."""

import re

from voc_hooks.material.ingest import meanings, table_kinds
from voc_hooks.material.ingest.columns import Columns
from voc_hooks.material.ingest.conversation_records import conversation_in
from voc_hooks.material.ingest.leftovers import sort_leftovers, trim_shown
from voc_hooks.material.ingest.names import (
    is_private,
    is_question,
    meaning_of,
    plain_name,
    suggests,
)
from voc_hooks.material.ingest.readings import TableReading
from voc_hooks.material.ingest.shapes import NUMBER, Shape, mostly, shape_of
from voc_hooks.material.readers.parts import Table

_MEANINGS = {
    "id": "record",
    "parent": "parent",
    "person": "person",
    "date": "date",
    "likes": "likes",
    "rating": "rating",
}
_BEFORE_OPTION = re.compile(r"(.+)(?:[.:：]| - )\s*$")
_LETTER = re.compile(r"^[A-Z][.、．] ?")
_BY_GROUP = ("reply", "any_reply", "subject", "no_feedback", "wide")
_LISTS = {"text": "prose", "reply": "replies", "private": "private"}


def understand(
    table: Table, sample: list[list[str]], group_by: str | None, reading: TableReading
) -> Columns:
    cells = [[row[index] for row in sample if row[index]] for index in range(len(table.header))]
    shapes = list(map(shape_of, cells))
    columns = guess = _judge(table, sample, cells, shapes, {}, reading)
    given = {
        index: role for index in range(len(cells)) if (role := reading.roles.get(guess.name(index)))
    }
    roles = guess.roles()
    if fixed := {index: role for index, role in given.items() if role != roles[index]}:
        columns = _judge(table, sample, cells, shapes, fixed, reading)
        columns.formerly.append(guess.prose)
    columns.given, columns.unsure = set(given), columns.unsure - given.keys()
    columns.has_dialogues = bool(columns.words) and mostly(
        cells[columns.words[0]][:20], conversation_in
    )
    names = list(map(plain_name, table.header))
    columns.chosen = (
        names.index(plain_name(group_by)) if group_by and plain_name(group_by) in names else None
    )
    return columns


def _judge(
    table: Table,
    sample: list[list[str]],
    cells: meanings.Cells,
    shapes: list[Shape],
    fixed: dict[int, str],
    reading: TableReading,
) -> Columns:
    link = reading.link
    columns = Columns(_own_names(table), shapes, table.header)
    columns.has_nested = any(meaning_of(name) == "text" for name in table.nested)
    wide = (
        {meaning: index for meaning, index in each.items() if index not in fixed}
        for each in meanings.wide_comments(table.header)
    )
    columns.wide = [each for each in wide if "text" in each]
    columns.options = _options(table, cells)
    columns.beside = {} if columns.wide else meanings.reply_beside(columns, fixed)
    _fix(columns, fixed)
    meanings.by_known_names(columns, cells, fixed, has_groups=table.has_groups)
    if table_kinds.lists_comments(columns.at, cells):
        columns.listed = columns.at.pop("text")
    table_kinds.choose_key(columns, cells)
    _fix_key(columns, fixed, link)
    meanings.by_patterns(columns, cells, fixed)
    if "person" in fixed.values() and "name" in columns.at:
        columns.private.append(columns.at.pop("name"))
    sort_leftovers(columns, cells, sample, fixed)
    if link and link[1]:
        _as_notes(columns)
    _find_hosts(table, columns, fixed, is_under_reviews=reading.is_under_reviews)
    _find_answers(columns, fixed)
    table_kinds.choose_kind(columns, sample)
    if columns.has_records:
        trim_shown(columns)
    else:  # Figures are all that such a row has to say.
        figures = [
            index
            for index in columns.unshown
            if shapes[index].kind == NUMBER and table.header[index]
        ]
        columns.shown += figures if columns.kind == "reference" else []
    if "key" in columns.at:
        named = cells[columns.at["key"]]
        columns.fills_down = len(named) < len(sample) and len(set(named)) == len(named)
    return columns


def _own_names(table: Table) -> list[str]:
    """A group that says nothing itself would only hide the name under it."""
    if not (table.has_groups and table.top):
        return table.header
    names, lowest = [], table.top[-1][1]
    for name, own in zip(table.header, lowest, strict=True):
        group = name.removesuffix(f".{own}")
        is_telling = (
            is_question(group)
            or is_private(group)
            or suggests(group, "harmless")
            or any(suggests(name, kind) for kind in _BY_GROUP)
        )
        stands_alone = (
            group != name and lowest.count(own) == 1 and not (is_telling or meaning_of(name))
        )
        names.append(own if stands_alone and not meaning_of(group) else name)
    return names


def _options(table: Table, cells: meanings.Cells) -> dict[int, str]:
    """Under a question, a column that holds only its own name is one of its options."""
    options = {}
    for index, name in enumerate(each.rstrip("_ ") for each in table.header):
        if len(set(cells[index])) == 1 and (table.has_groups or is_question(name)):
            given = cells[index][0].rstrip("_ ")
            for option in (given, _LETTER.sub("", given)):
                if name.endswith(option) and (
                    question := _BEFORE_OPTION.match(name.removesuffix(option))
                ):
                    options[index] = question[1]
    return options


def _fix(columns: Columns, fixed: dict[int, str]) -> None:
    for index, role in fixed.items():
        if role in _MEANINGS:
            columns.at[_MEANINGS[role]] = index
        elif role in _LISTS:
            getattr(columns, _LISTS[role]).append(index)
        elif role == "attribute":
            (columns.shown if columns.shapes[index].is_wordy else columns.unshown).append(index)


def _fix_key(columns: Columns, fixed: dict[int, str], link: tuple[str, bool] | None) -> None:
    """The user's wins, then the table's own, then one that another table shares."""
    at = columns.at
    for meaning in [
        meaning for meaning in ("key", "other_key", "sample", "link") if at.get(meaning) in fixed
    ]:
        del at[meaning]
    key = next((index for index, role in fixed.items() if role == "key"), None)
    if key is None and link and "key" not in at:
        key = next(
            (index for index in range(len(columns.header)) if columns.name(index) == link[0]), None
        )
        key = None if key in fixed else key
    if key is not None:
        columns.at = {
            meaning: index
            for meaning, index in at.items()
            if index != key and meaning != "other_key"
        }
        columns.at["key"] = key


def _as_notes(columns: Columns) -> None:
    """Another table holds the comments on its rows."""
    at = columns.at
    if (
        "key" in at
        and "body" not in at
        and not columns.holds_comments
        and ("text" in at or columns.prose)
    ):
        at["body"] = at.pop("text") if "text" in at else columns.prose.pop(0)


def _find_hosts(
    table: Table, columns: Columns, fixed: dict[int, str], *, is_under_reviews: bool
) -> None:
    """Replies with no customer's words beside them. Under reviews, those of one writer are likely the company's."""
    at, field = columns.at, (table.sheet or "").rpartition(".")[2]
    if not columns.words and columns.replies and table.is_nested:
        at["text"], columns.is_hosts = columns.replies.pop(0), True
    elif table.is_nested and columns.words and columns.words[0] not in fixed:
        writers = max(
            (columns.shapes[at[who]].distinct for who in ("person", "name") if who in at), default=0
        )
        if suggests(field, "reply"):
            columns.is_hosts = True
        elif is_under_reviews:
            columns.is_hosts = writers == 1 or (not writers and suggests(field, "bare_reply"))
            columns.unsure.add(columns.words[0])


def _find_answers(columns: Columns, fixed: dict[int, str]) -> None:
    """A review with a follow-up is one record. Answers to several questions are several."""
    at, words = columns.at, columns.words
    if columns.holds_comments or not words or ("key" in at and "body" in at):
        return
    asked = [index for index, name in enumerate(columns.header) if is_question(name)]
    is_survey = bool(set(asked) & set(words)) or (len(asked) > 1 and "key" not in at)
    are_equals = len(columns.prose) > 1 and not at.keys() & {"text", "body"}
    is_added = "text" in fixed.values() and len(set(words) - {at.get("title")}) > 1
    columns.has_answers = is_survey or are_equals or is_added
    if columns.has_answers or columns.replies or columns.beside:
        columns.formerly.append(
            sorted({*columns.prose, *columns.replies, *filter(None, [columns.beside.get("text")])})
        )
