"""A layout's columns in words: a line for each, as full as there is room for."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from voc_hooks.material.masking import masked
from voc_hooks.material.reading import shapes
from voc_hooks.material.reading.profile.examples import MOST_VALUES
from voc_hooks.material.reading.profile.layouts import ColumnProfile, HiddenValue
from voc_hooks.material.reading.profile.plain_text import in_quotes, plain_number, short_name
from voc_hooks.material.reading.profile.tags import MOST_CATEGORIES
from voc_hooks.material.reading.values import rating
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import listing, percent

_PLAIN_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_FEW_NUMBERS = 6  # More than these are told by their range.
_TOLD_BY_KIND = (shapes.LINK, shapes.MARKUP, shapes.CONTACT)


class Detail(NamedTuple):
    """How much a profile tells. Lengths are in characters."""

    name_length: int
    value_length: int
    values_length: int  # Of all that one column shows.
    text_length: int
    # Routine columns are only named, in so much room. With None, each has its line.
    names_length: int | None


# From the fullest to the briefest.
DETAILS = (
    Detail(80, 50, 120, 80, None),
    Detail(50, 24, 50, 40, None),
    Detail(40, 24, 50, 40, 600),
    Detail(24, 12, 24, 30, 150),
)


def column_lines(task: ActiveTask, columns: list[ColumnProfile], detail: Detail) -> Iterator[str]:
    """The columns' lines, and the names that a query needs for some of them."""
    yield from _lines(task, columns, detail)
    renamed = dict.fromkeys(column.queried_as for column in columns if column.queried_as)
    if renamed:
        yield task.say("profile.queried_as", names=listing(list(renamed)))


def _lines(task: ActiveTask, columns: list[ColumnProfile], detail: Detail) -> Iterator[str]:
    """Where room is short, routine columns share a line, and so do those of one scale."""
    if detail.names_length is None:
        for column in columns:
            yield _line(task, column, detail)
        return
    routine = [_name(column, detail) for column in columns if column.is_routine]
    for first, *others in _by_scale([column for column in columns if not column.is_routine]):
        line = _line(task, first, detail)
        if others:
            names = listing([_name(other, detail) for other in others], room=detail.names_length)
            line += task.say("profile.alike", count=len(others), columns=names)
        yield line
    if routine:
        names = listing(routine, room=detail.names_length)
        yield task.say("profile.routine", count=len(routine), columns=names)


def _by_scale(columns: list[ColumnProfile]) -> list[list[ColumnProfile]]:
    """Gather the attributes that have the very same values, all of which may be shown."""
    groups: dict[object, list[ColumnProfile]] = {}
    for index, column in enumerate(columns):
        values = frozenset(value for value, _ in column.values)
        key: object = index
        if column.role == "attribute" and len(values) == column.distinct:
            key = (values, column.is_held_back, column.is_sure)
        groups.setdefault(key, []).append(column)
    return list(groups.values())


def shape_in_words(task: ActiveTask, column: dict[str, Any]) -> str:
    """What one table's column holds, told with no value."""
    shape = column["shape"]
    kind = "range" if "low" in shape else shape["kind"]
    return task.say(f"columns.shape_{kind}", **shape)


def _name(column: ColumnProfile, detail: Detail) -> str:
    # In a table whose header was mistaken, a name is someone's cell.
    return short_name(masked(column.name), detail.name_length)


def _line(task: ActiveTask, column: ColumnProfile, detail: Detail) -> str:
    role = column.role
    if column.is_held_back:
        role += "*"
    if not column.is_sure:
        role += "?"
    fields = [_name(column, detail), role, percent(column.filled, column.rows)]
    if column.filled:
        fields += [_variety(task, column), _values(task, column, detail)]
    return "- " + "|".join(filter(None, fields))


def _variety(task: ActiveTask, column: ColumnProfile) -> str:
    if column.counted == column.filled:
        return f"{column.distinct:,}"
    if column.distinct > 0.9 * column.counted:
        return task.say("profile.mostly_distinct")
    return f"{column.distinct:,}+"


def _values(task: ActiveTask, column: ColumnProfile, detail: Detail) -> str:
    values = column.values
    if column.role == "date" and values:
        # The span of the dates stands above, where it is that of the records.
        return in_quotes(values[0][0], 32)
    if column.range and not _are_few_numbers(column):
        return _range(column, detail)
    if column.role == "rating" and _has_unread_words(column):
        return _examples(column, detail) + task.say("profile.rated_in_words")
    if values:
        return _examples(column, detail)
    if column.fields:
        return task.say("profile.fields", fields=", ".join(column.fields))
    if column.kind in _TOLD_BY_KIND:
        return task.say(f"columns.shape_{column.kind}")
    if not column.shapes:  # Its texts are shown with the records.
        return ""
    looks = " ".join(in_quotes(shape, detail.value_length) for shape in column.shapes)
    return task.say("profile.shaped", shapes=looks) + _hidden(task, column, detail)


def _has_unread_words(ratings: ColumnProfile) -> bool:
    return any(isinstance(rating(value), str) for value, _ in ratings.values)


def _hidden(task: ActiveTask, column: ColumnProfile, detail: Detail) -> str:
    """What a model must know of values that it may not see."""
    if column.has_masked_names:
        return task.say("profile.masked_names")
    hidden = column.hidden_values[:MOST_CATEGORIES]
    if not hidden:
        return ""
    if column.role == "person":
        busiest = _with_their_texts(hidden[:2], detail)
        name = _name(column, detail)
        return task.say("profile.busiest", values=busiest, column=name, tag=hidden[0].tag)
    return task.say("profile.tagged", values=_with_their_texts(hidden, detail))


def _with_their_texts(hidden: list[HiddenValue], detail: Detail) -> str:
    told = []
    for value in hidden:
        told.append(f"{value.tag}×{value.rows}")
        if value.said:
            told.append(in_quotes(value.said, detail.value_length // 2))
    return " ".join(told)


def _are_few_numbers(column: ColumnProfile) -> bool:
    """Whether its values tell more than its range, as three codes do and five stars do not."""
    low, high = column.range
    if not column.values or isinstance(low, str) or column.distinct > _FEW_NUMBERS:
        return False
    are_far_apart = high - low > 2 * column.distinct and column.distinct < column.filled
    return column.distinct <= 2 or (are_far_apart and column.role != "likes")


def _range(column: ColumnProfile, detail: Detail) -> str:
    low, high = column.range
    if isinstance(low, float):
        told = f"{plain_number(low)}~{plain_number(high)}"
        others = [(value, count) for value, count in column.values if not _is_number(value)]
        return " ".join([told, *(_example(*other, detail) for other in others[:2])])
    told = low if low == high else f"{low}~{high}"
    # One value shows the time of day, the zone and the order of day and month.
    written = [value for value, _ in column.values[:1] if not _PLAIN_DAY.fullmatch(value)]
    return " ".join([told, *(in_quotes(value, 32) for value in written)])


def _examples(column: ColumnProfile, detail: Detail) -> str:
    """A scale's values are all needed, to map them. Of a varied column, two will do."""
    values = column.values
    is_scale = column.distinct <= MOST_VALUES and column.distinct < column.filled
    if column.role == "text" and 2 * column.distinct > column.filled:
        is_scale = False
    room = detail.values_length
    if is_scale and not column.is_routine and column.role != "text":
        room *= 3
    if not is_scale:
        values = values[: 3 if values[0][1] > 1 else 2]
    shown: list[str] = []
    for value, count in values:
        example = _example(value, count, detail)
        room -= len(example)
        if room < 0 and shown:
            break
        shown.append(example)
    return " ".join(shown)


def _example(value: str, count: int, detail: Detail) -> str:
    quoted = in_quotes(value, detail.value_length)
    return f"{quoted}×{count}" if count > 1 else quoted


def _is_number(value: str) -> bool:
    return value.lstrip("-").replace(".", "", 1).isdecimal()
