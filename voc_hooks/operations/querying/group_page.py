"""One page of the groups into which a field divides the records that a query selects."""

import json
from dataclasses import dataclass

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.operations.querying.record_view import RecordView
from voc_hooks.operations.querying.request import PAGE_TOKENS, AnswerPart, Json, QueryRequest
from voc_hooks.store.records import OF_LABELS, OF_TIME, Count, Field, Group, Value
from voc_hooks.wording import clip, listing

_FIRST_RECORD_CHARACTERS = 90
# A page is filled before the groups' first records are fetched, so each is given its most.
_FIRST_RECORD_TOKENS = _FIRST_RECORD_CHARACTERS + 10


@dataclass(frozen=True)
class _GroupFigure:
    value: Value
    shown: Value  # The value, or its mask.
    figure: Figure
    first: int  # The row of its first record.


def group_page(request: QueryRequest, whole: Figure, field: Field) -> AnswerPart:
    bases = _bases(request, field)
    groups = request.store.groups(request.selection, field, sort=request.sort)
    groups.sort(key=lambda group: _order(group, field, request.sort))
    figures = [_group_figure(request, whole, field, group, bases) for group in groups]
    pages = _pages(request, figures)
    request.require_page(len(pages))
    shown = pages[request.page - 1]

    view = RecordView(request)
    lines = []
    records = []
    if shown:
        lines.append(request.task.say("query.columns", field=clip(request.fields.name(field), 60)))
    for group in shown:
        lines.append(_line(request, group))
        if request.sort:
            [first] = request.store.at([group.first])
            lines.append(f"  {view.line(first, _FIRST_RECORD_CHARACTERS)}")
            records.append(view.entry(first, _FIRST_RECORD_CHARACTERS) | {"group": group.shown})
    if request.page == len(pages) and whole.is_share:
        lines += _empty_groups(request, figures, bases)
    data = {"groups": [_entry(group) for group in shown], "records": records}
    return AnswerPart(lines, data, len(pages))


def _bases(request: QueryRequest, field: Field) -> dict[Value, Count]:
    """Count the base of each value. The groups of a label's field share the whole base."""
    if field in OF_LABELS:
        return {}
    groups = request.store.groups(request.selection.base(), field)
    return {group.values[0]: group.figures for group in groups}


def _group_figure(
    request: QueryRequest, whole: Figure, field: Field, group: Group, bases: dict[Value, Count]
) -> _GroupFigure:
    [value] = group.values
    base = whole.base if field in OF_LABELS else bases.get(value, Count())
    figure = request.counter.from_counts(whole.selection.where(field, value), group.figures, base)
    return _GroupFigure(value, request.shown(value), figure, group.first)


def _order(group: Group, field: Field, sort: str | None) -> tuple[object, ...]:
    """Put periods and numbers in their own order, anything else by size, and the unknown last."""
    [value] = group.values
    count = group.figures
    if value is None:
        return (3,)
    if sort == "likes" and field not in OF_TIME:
        return (0, -count.likes, str(value))
    if field in OF_TIME or not isinstance(value, str):
        return (1, value)
    return (2, -count.people, -count.records, value)


def _pages(request: QueryRequest, groups: list[_GroupFigure]) -> list[list[_GroupFigure]]:
    """Share the groups out over pages by their tokens. A script gets them all on one."""
    if request.is_json_for_script:
        return [groups]
    pages: list[list[_GroupFigure]] = [[]]
    room = PAGE_TOKENS
    for group in groups:
        tokens = _tokens(request, group)
        if tokens > room:
            pages.append([])
            room = PAGE_TOKENS
        pages[-1].append(group)
        room -= tokens
    return pages


def _tokens(request: QueryRequest, group: _GroupFigure) -> int:
    """What a group takes of a page. In a sorted answer its first record comes with it."""
    if request.is_json_for_model:
        shown = json.dumps(_entry(group), ensure_ascii=False)
        first_record = 2 * _FIRST_RECORD_TOKENS  # Its keys take as much as its words.
    else:
        shown = _line(request, group)
        first_record = _FIRST_RECORD_TOKENS
    tokens = text_tokens(shown, UNKNOWN) + 1
    if request.sort:
        tokens += first_record
    return tokens


def _line(request: QueryRequest, group: _GroupFigure) -> str:
    name = request.task.say("query.none")
    if group.value is not None:
        name = clip(str(group.shown), 80)
    count = group.figure.count
    share = request.share_text(group.figure) if group.figure.is_share else ""
    cells = [name, count.records, count.people, count.likes, group.figure.base.records, share]
    return "|".join(map(str, cells))


def _entry(group: _GroupFigure) -> Json:
    return {
        "value": group.shown,
        **group.figure.count._asdict(),
        "base": group.figure.base.records,
        "basePeople": group.figure.base.people,
    }


def _empty_groups(
    request: QueryRequest, groups: list[_GroupFigure], bases: dict[Value, Count]
) -> list[str]:
    """Name the values that have a base and no match, since a share of nought is an answer too."""
    matched_values = {group.value for group in groups}
    names = [
        f"{clip(str(request.shown(value)), 30)} ({base.records})"
        for value, base in bases.items()
        if value is not None and value not in matched_values
    ]
    if not names:
        return []
    return [request.task.say("query.empty_groups", groups=listing(sorted(names), room=150))]
