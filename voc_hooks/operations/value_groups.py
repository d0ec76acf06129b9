"""Name a group of values, such as 江浙沪 for three provinces. List the groups, or remove one."""

import re

from voc_hooks.analysis.coding import changes
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.query.absent_values import absent_values
from voc_hooks.analysis.query.filters import Filters, WrittenFilter, escaped
from voc_hooks.errors import VocError
from voc_hooks.material.reading.values import number
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.querying.filter_notes import absent_lines
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.store.records import FIELDS
from voc_hooks.store.spellings import plain_value
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.value_groups import ValueGroup, keep_value_groups, value_groups
from voc_hooks.wording import clip, listing

_LONGEST_NAME = 40
# These signs have a meaning in a filter or in a placeholder.
_SIGNS = re.compile(r"[|｜=＝:：;；{}\\]|\.\.")
_LISTED_CHARACTERS = 2_500


def group(caller: Caller, name: str = "", where: str = "", *, remove: bool = False) -> Reply:
    """Define or change a group, or remove it. With no `where`, show it, or all of them."""
    task = task_with_packs(caller)
    name = " ".join(name.split())
    lines = []
    if remove:
        _require(task, name)
        _put(task, name, None, task.say("crosstab.removed", name=name))
        lines.append(task.say("crosstab.removed", name=name))
    elif where:
        lines = _define(task, name, where)
    elif name:
        _require(task, name)

    groups = _visible_groups(task)
    if name and not remove:
        groups = [each for each in groups if _is_called(each, name)]
    if not lines:
        shown = [f"{each.name}: {_filter_of(each)}" for each in groups]
        lines.append(listing(shown, room=_LISTED_CHARACTERS) or task.say("crosstab.no_groups"))
    return Reply(paragraphs(*lines), {"valueGroups": [each._asdict() for each in groups]})


def group_in_words(caller: Caller, words: str) -> Reply:
    """Read `NAME: FIELD=A|B`. With nothing after the colon, the group is removed."""
    name, *rest = re.split("[:：]", words, maxsplit=1)
    if not rest and re.search("[=＝]", words):
        raise VocError("crosstab.bad_group", most=_LONGEST_NAME)
    where = "".join(rest).strip()
    return group(caller, name, where, remove=bool(rest) and not where)


def _define(task: ActiveTask, name: str, where: str) -> list[str]:
    # A group is written to a public file, so not even a person may use a column that is held back.
    with counting(task) as store:
        filters = Filters(task, store)
        written = filters.written(where)
        values = _values(filters, written)
        _check_name(filters, name, written, values)
        absent = absent_values(filters, written.field, written.text, None)
        if len(absent) == len(filters.parts(written.field, written.text)):
            raise VocError("crosstab.empty_group", why=" ".join(absent_lines(task, absent)))
        made = ValueGroup(name, filters.fields.name(written.field), values)
    words = task.say("crosstab.named", name=name, filter=clip(_filter_of(made), 200))
    _put(task, name, made, words)
    use = task.say("crosstab.use_group", name=name, field=clip(made.field, 60))
    return [words, use, *absent_lines(task, absent)]


def _values(filters: Filters, written: WrittenFilter) -> tuple[str, ...]:
    """List a group's values. Another group among them gives those that it has now."""
    parts = filters.parts(written.field, written.text)
    if written.is_negated or not all(parts):
        raise VocError("crosstab.bad_group", most=_LONGEST_NAME)
    filters.condition_of(written)  # This refuses what no filter could hold.
    values: list[str] = []
    for part in parts:
        inner = filters.group(part, written.field)
        values += inner.values if inner else [part]
    return tuple(dict.fromkeys(values))


def _check_name(
    filters: Filters, name: str, written: WrittenFilter, values: tuple[str, ...]
) -> None:
    """Refuse a name that a filter could not hold, or that would hide a field or a value."""
    if not 0 < len(name) <= _LONGEST_NAME or _SIGNS.search(name) or number(name) is not None:
        raise VocError("crosstab.bad_group", most=_LONGEST_NAME)
    taken = {plain_value(each) for each in [*FIELDS, *filters.fields.attributes]}
    taken |= {plain_value(value) for value in filters.fields.values(written.field)}
    taken -= {plain_value(value) for value in values}
    if plain_value(name) in taken:
        raise VocError("crosstab.name_taken", name=name)


def _put(task: ActiveTask, name: str, made: ValueGroup | None, words: str) -> None:
    """Put a group in the place of the one of this name, in a way that can be undone."""
    with changes.recorded(task, words) as change:
        before = value_groups(task)
        after = [made if _is_called(each, name) else each for each in before]
        if made not in after:
            after.append(made)
        if after != before:
            change.value_groups = [each._asdict() for each in before]
            keep_value_groups(task, filter(None, after))


def _require(task: ActiveTask, name: str) -> None:
    groups = value_groups(task)
    if not any(_is_called(each, name) for each in groups):
        known = listing([each.name for each in groups]) or "-"
        raise VocError("crosstab.unknown_group", name=clip(name, _LONGEST_NAME), known=known)


def _visible_groups(task: ActiveTask) -> list[ValueGroup]:
    """List the groups. One whose column has since been held back is given without its values."""
    with counting(task) as store:
        hidden = store.held_back_attributes().keys() - set(store.visible_attributes())
    groups = value_groups(task)
    return [each._replace(values=()) if each.field in hidden else each for each in groups]


def _is_called(group: ValueGroup, name: str) -> bool:
    return plain_value(group.name) == plain_value(name)


def _filter_of(group: ValueGroup) -> str:
    return f"{group.field}={'|'.join(map(escaped, group.values))}"
