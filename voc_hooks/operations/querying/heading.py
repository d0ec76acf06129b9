"""The top of an answer: the count, its base, and what the reader must know to trust them."""

from collections import Counter

from voc_hooks.analysis.facets.definitions import facet_named
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.analysis.held_back import held_back_notice
from voc_hooks.operations.querying.request import AnswerPart, Json, QueryRequest
from voc_hooks.store.records import OF_LABELS, OF_TIME, Field, Selection
from voc_hooks.task.losses import gone_material
from voc_hooks.wording import clip, listing

_NEVER_MISSING = (*OF_LABELS, "voice", "unit", "file", "id")
_SORTED_BY = {"likes": "likes", "date": "day"}


def heading_of(request: QueryRequest, figure: Figure) -> AnswerPart:
    task = request.task
    uncoded = request.store.size(request.selection.segment().where("theme", None))
    missing = {
        request.fields.name(field): _lacking(request, field) for field in _fields_used(request)
    }

    namesakes = _namesakes(request)

    lines = [gone_material(task) or ""]
    for field, column in namesakes.items():
        lines.append(task.say("query.namesake", field=field, column=column))
    lines.append(_figure_line(request, figure))
    if uncoded:
        lines.append(_uncoded_line(request, uncoded))
    for name, count in missing.items():
        if count:
            key = "facets.missing" if facet_named(task, name) else "query.missing"
            lines.append(task.say(key, count=count, field=clip(name, 40)))
    lines += _partly_held_back(request)
    if not figure.count.records:
        lines += _values_that_exist(request)

    data: Json = {
        "total": figure.count._asdict(),
        "base": {"records": figure.base.records, "people": figure.base.people},
        "uncoded": uncoded,
        "missing": missing,
    }
    if namesakes:
        data["namesakes"] = namesakes
    if figure.estimate:
        data["interval"] = (figure.estimate.low, figure.estimate.high)
    return AnswerPart(lines, data)


def _namesakes(request: QueryRequest) -> dict[str, str]:
    """Give the user's columns that are called as the query's own fields are, by the field."""
    used = [condition.field for condition in request.selection.conditions]
    if request.by is not None:
        used.append(request.by)
    namesakes = {}
    for field in used:
        column = request.fields.namesake(field)
        if column:
            namesakes[str(field)] = column
    return namesakes


def _figure_line(request: QueryRequest, figure: Figure) -> str:
    say = request.task.say
    line = say("query.total", **figure.count._asdict())
    line += say("query.base", records=figure.base.records, people=figure.base.people)
    if figure.is_share:
        line += say("query.share", share=request.share_text(figure))
    return line


def _uncoded_line(request: QueryRequest, count: int) -> str:
    sample = request.counter.sample
    if sample and sample.is_random:
        return request.task.say("query.sampled", count=count)
    return request.task.say("query.uncoded", count=count)


def _fields_used(request: QueryRequest) -> list[Field]:
    """List the fields that the query filters, groups or sorts by, and that a record may lack."""
    used = [condition.field for condition in request.selection.conditions]
    if request.by is not None:
        used.append(request.by)
    if request.sort:
        used.append(_SORTED_BY[request.sort])
    return [field for field in dict.fromkeys(used) if field not in _NEVER_MISSING]


def _partly_held_back(request: QueryRequest) -> list[str]:
    """Say where a column of the query is held back, since those records seem to lack it."""
    used = [request.fields.name(each) for each in _fields_used(request) if isinstance(each, int)]
    names = [name for name in used if name in request.store.held_back_attributes()]
    if not names:
        return []
    return [held_back_notice(request.task, request.store, names)]


def _lacking(request: QueryRequest, field: Field) -> int:
    """Count the records that lack a field, among those that the rest of the query selects."""
    others = request.selection.without(field)
    if field in OF_TIME:
        field = "day"  # A record with no day has no week either, and this is the quickest test.
    return request.store.size(others.where(field, None))


def _values_that_exist(request: QueryRequest) -> list[str]:
    """Where nothing was found, a value may be misspelt. So show each column's commonest ones."""
    lines = []
    for field in dict.fromkeys(condition.field for condition in request.selection.conditions):
        is_attribute = isinstance(field, int)  # A table's own columns are known by their ids.
        if not is_attribute:
            continue
        sizes = Counter(request.store.sizes(Selection(), field))
        known = [request.shown(value) for (value,), _ in sizes.most_common() if value is not None]
        values = [clip(str(value), 30) for value in known]
        name = clip(request.fields.name(field), 40)
        lines.append(request.task.say("query.values", field=name, values=listing(values, room=200)))
    return lines
