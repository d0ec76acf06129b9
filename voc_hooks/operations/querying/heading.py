"""The top of an answer: the count, its base, and what the reader must know to trust them."""

from voc_hooks.analysis.facets.definitions import facet_named
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.analysis.held_back import held_back_notice
from voc_hooks.operations.querying.filter_notes import filter_notes
from voc_hooks.operations.querying.request import AnswerPart, Json, QueryRequest, estimate_entries
from voc_hooks.operations.querying.wave_notes import themes_not_asked
from voc_hooks.store.records import ALSO, OF_LABELS, OF_TIME, Field
from voc_hooks.task.losses import gone_material
from voc_hooks.wording import clip

_NEVER_MISSING = (*OF_LABELS, ALSO, "voice", "unit", "file", "id", "wave")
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
    notes = filter_notes(request, figure)
    lines += notes.lines
    lines.append(_figure_line(request, figure))
    if uncoded:
        lines.append(_uncoded_line(request, uncoded))
    for name, count in missing.items():
        if count:
            key = "facets.missing" if facet_named(task, name) else "query.missing"
            lines.append(task.say(key, count=count, field=clip(name, 40)))
    lines += _partly_held_back(request)
    lines += themes_not_asked(request)

    data: Json = {
        "total": figure.count._asdict(),
        "base": {"records": figure.base.records, "people": figure.base.people},
        "uncoded": uncoded,
        "missing": missing,
    }
    if request.counter.store.is_by_record:
        data["sharesOf"] = "records"
    data |= notes.data
    if namesakes:
        data["namesakes"] = namesakes
    if figure.making != "counted" and figure.share is not None:
        data["share"] = round(figure.share, 4)
    data |= estimate_entries(figure)
    return AnswerPart(lines, data)


def _namesakes(request: QueryRequest) -> dict[str, str]:
    """Give the user's columns that are called as the query's own fields are, by the field."""
    used = [condition.field for condition in request.selection.conditions]
    used += [axis.field for axis in request.axes]
    namesakes = {}
    for field in used:
        column = request.fields.namesake(field)
        if column:
            namesakes[str(field)] = column
    return namesakes


def _figure_line(request: QueryRequest, figure: Figure) -> str:
    say = request.say
    line = say("query.total", **figure.count._asdict())
    line += say("query.base", records=figure.base.records, people=figure.base.people)
    if figure.is_share:
        line += say("query.share", share=request.share_text(figure))
    if figure.is_split_as_labelled:
        line += say("query.split_as_labelled", count=figure.checked)
    elif figure.is_corrected:
        line += say("query.corrected", count=figure.checked)
    elif figure.is_as_labelled:
        line += _why_as_labelled(request, figure)
    return line


def _why_as_labelled(request: QueryRequest, figure: Figure) -> str:
    if figure.obstacle == "taught":
        return request.say("query.as_labelled_taught")
    if figure.obstacle == "later":
        return request.say("query.as_labelled_later")
    if figure.obstacle == "stances":
        return request.say("query.as_labelled_stances")
    return request.say("query.as_labelled", count=figure.checked)


def _uncoded_line(request: QueryRequest, count: int) -> str:
    sample = request.counter.sample
    if sample and sample.is_random:
        return request.task.say("query.sampled", count=count)
    return request.task.say("query.uncoded", count=count)


def _fields_used(request: QueryRequest) -> list[Field]:
    """List the fields that the query filters, groups or sorts by, and that a record may lack."""
    used = [condition.field for condition in request.selection.conditions]
    used += [axis.field for axis in request.axes]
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
