"""Answer a query: filter the records, count them in groups, and show one page of them."""

import json

from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.evidence.placeholders import Placeholder, citing
from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.written_values import bad_value
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.querying.heading import heading_of
from voc_hooks.operations.querying.record_page import record_page
from voc_hooks.operations.querying.request import (
    ANSWER_TOKENS,
    PAGE_TOKENS,
    AnswerPart,
    QueryRequest,
)
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import Reply, paragraphs

_SORTS = ("likes", "date")


def query(caller: Caller, asked: Query, page: int = 1) -> Reply:
    if asked.sort is not None and asked.sort not in _SORTS:
        raise bad_value("sort", asked.sort, ", ".join(_SORTS))
    task = task_with_packs(caller)
    with counting(task, with_held_back=caller.is_person) as store:
        request = QueryRequest(caller, task, store, asked, page)
        figure = request.counter.figure(request.selection)
        heading = heading_of(request, figure)
        if request.axes:
            body, placeholder = _table(request, heading)
        else:
            placeholder = citing(asked, is_share=figure.is_share)
            body = record_page(request, figure, _room_beside(request, heading, placeholder))

    lines = heading.lines
    # Only a model that has conclusions to write needs the placeholder.
    if caller.context is not None and page == 1 and not task.row.is_concluded:
        lines.append(task.say("sources.cite_as", placeholder=str(placeholder)))
    if body.page_count > 1:
        lines.append(task.say("query.page", page=page, count=body.page_count))
    if not caller.wants_json:
        lines += body.lines
    data = heading.data | {"page": page} | body.data | {"pageCount": body.page_count}
    return Reply(paragraphs(*lines), data)


def _table(request: QueryRequest, heading: AnswerPart) -> tuple[AnswerPart, Placeholder]:
    """Give a page of groups, and the placeholder that cites one."""
    # A query with no groups should not wait for these to load.
    from voc_hooks.analysis.figures.crosstab import crosstab_of
    from voc_hooks.operations.querying.group_page import group_page
    from voc_hooks.operations.querying.table_notes import cell_placeholder

    table = crosstab_of(request.counter, request.selection, request.axes, request.sort)
    placeholder = cell_placeholder(request.asked, table)
    return group_page(request, table, _room_beside(request, heading, placeholder)), placeholder


def _room_beside(request: QueryRequest, heading: AnswerPart, placeholder: Placeholder) -> int:
    """Give the tokens that a page may take. A long heading leaves it fewer."""
    said = [*heading.lines, str(placeholder)]
    if request.is_json_for_model:
        said.append(json.dumps(heading.data, ensure_ascii=False))
    return min(PAGE_TOKENS, ANSWER_TOKENS - text_tokens("\n".join(said), UNKNOWN))
