"""One page of the records that a query selects."""

import json
from math import ceil

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.operations.querying.record_view import RecordView
from voc_hooks.operations.querying.request import AnswerPart, QueryRequest
from voc_hooks.record import Record

_RECORDS_A_PAGE = 20
_SHORTEST_TEXT = 8
_ROOM_FOR_LABELS = 1_000  # Labels are cut to the same length, and a short text may have many.
_CHARACTERS_A_TOKEN = 4  # At most.


def record_page(request: QueryRequest, figure: Figure, room: int) -> AnswerPart:
    page_count = max(1, ceil(figure.count.records / _RECORDS_A_PAGE))
    request.require_page(page_count)
    offset = (request.page - 1) * _RECORDS_A_PAGE
    records = list(request.store.records(request.selection, request.sort, _RECORDS_A_PAGE, offset))

    view = RecordView(request)
    length = _length_that_fits(request, view, records, room)
    lines = [view.line(record, length) for record in records]
    if lines:
        lines.insert(0, request.task.say("query.legend"))
    entries = [view.entry(record, length) for record in records]
    return AnswerPart(lines, {"records": entries}, page_count)


def _length_that_fits(
    request: QueryRequest, view: RecordView, records: list[Record], room: int
) -> int:
    """Find the length to which the texts must be cut, for the page to stay within its tokens."""

    def tokens(record: Record, length: int) -> int:
        if request.is_json_for_model:
            shown = json.dumps(view.entry(record, length), ensure_ascii=False)
        else:
            shown = view.line(record, length)
        return text_tokens(shown, UNKNOWN) + 1

    length = max((len(record.text) for record in records), default=0)
    length = max(length, _ROOM_FOR_LABELS)
    while length > _SHORTEST_TEXT:
        if sum(tokens(record, length) for record in records) <= room:
            break
        length = min(length * 4 // 5, _CHARACTERS_A_TOKEN * room)
    return length
