"""Answer a query: filter the records, count them in groups, and show one page of them."""

from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.evidence.placeholders import citing
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.analysis.query import Query, bad_value
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.querying.group_page import group_page
from voc_hooks.operations.querying.heading import heading_of
from voc_hooks.operations.querying.record_page import record_page
from voc_hooks.operations.querying.request import AnswerPart, QueryRequest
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
        body = _body(request, figure)
        heading = heading_of(request, figure)

    lines = heading.lines
    if caller.context is not None and page == 1:
        placeholder = citing(asked, is_share=figure.is_share)
        lines.append(task.say("sources.cite_as", placeholder=str(placeholder)))
    if body.page_count > 1:
        lines.append(task.say("query.page", page=page, count=body.page_count))
    if not caller.wants_json:
        lines += body.lines
    data = heading.data | {"page": page} | body.data | {"pageCount": body.page_count}
    return Reply(paragraphs(*lines), data)


def _body(request: QueryRequest, figure: Figure) -> AnswerPart:
    if request.by is None:
        return record_page(request, figure)
    return group_page(request, figure, request.by)
