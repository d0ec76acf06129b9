"""What an answer says of its filters: values that no record has, and what named groups hold."""

from dataclasses import replace

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.analysis.query.absent_values import Absent, absent_values
from voc_hooks.analysis.query.axes import bands_of
from voc_hooks.analysis.query.filters import WrittenFilter
from voc_hooks.operations.querying.request import AnswerPart, QueryRequest
from voc_hooks.store.records import Selection
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

_MOST_NOTES = 3


def filter_notes(request: QueryRequest, figure: Figure) -> AnswerPart:
    filters = request.filters.listed(request.asked)
    bands = bands_of(request.filters, request.asked)
    # A filter of one value that has found records needs no check.
    doubtful = [each for each in filters if not figure.count.records or _may_hide(request, each)]
    absent = []
    for written in dict.fromkeys([*doubtful, *bands]):
        voice = request.selection.voice
        absent += absent_values(request.filters, written.field, written.text, voice)

    lines = absent_lines(request.task, absent) + _group_lines(request, [*filters, *bands])
    if not figure.count.records and not absent:
        lines += _why_empty(request, filters)
    if not absent:
        return AnswerPart(lines, {})
    entries = [
        each._asdict() | {"nearest": [request.shown(value) for value in each.nearest]}
        for each in map(_shortened, absent[:_MOST_NOTES])
    ]
    return AnswerPart(lines, {"absent": entries})


def absent_lines(task: ActiveTask, absent: list[Absent]) -> list[str]:
    """Say of each value that no record has it, and which are nearest."""
    lines = []
    for each in absent[:_MOST_NOTES]:
        field = clip(each.field, 40)
        if not each.value:
            lines.append(task.say("crosstab.none_lacks", field=field))
            continue
        line = task.say("crosstab.absent", field=field, value=clip(each.value, 30))
        if each.nearest:
            # The masks are slow to load, and most answers need none.
            from voc_hooks.analysis.mask import masked_value

            values = [clip(str(masked_value(value)), 30) for value in each.nearest]
            line += task.say("crosstab.nearest", values=listing(values, room=80))
        lines.append(line)
    if len(absent) > _MOST_NOTES:
        values = [clip(each.value, 30) for each in absent[_MOST_NOTES:]]
        lines.append(task.say("crosstab.absent_too", values=listing(values, room=60)))
    return lines


def _shortened(absent: Absent) -> Absent:
    nearest = [clip(value, 80) if isinstance(value, str) else value for value in absent.nearest]
    return Absent(clip(absent.field, 80), clip(absent.value, 80), nearest)


def _may_hide(request: QueryRequest, written: WrittenFilter) -> bool:
    """Whether a filter finds records although a value in it is wrong."""
    return written.is_negated or len(request.filters.parts(written.field, written.text)) > 1


def _group_lines(request: QueryRequest, filters: list[WrittenFilter]) -> list[str]:
    """Say what the named groups in a query hold, since an earlier session may have made them."""
    if not request.filters.groups:
        return []
    used = []
    for written in filters:
        for part in request.filters.parts(written.field, written.text):
            group = request.filters.group(part, written.field)
            if group:
                used.append(f"{group.name} = {clip('|'.join(group.values), 60)}")
    divided = [axis.name for axis in request.axes if not axis.bands]
    offered = [group.name for group in request.filters.groups if group.field in divided]
    lines = []
    if used:
        lines.append(listing(list(dict.fromkeys(used)), room=150))
    if offered:
        lines.append(request.task.say("crosstab.offered", names=listing(offered, room=80)))
    return lines


def _why_empty(request: QueryRequest, filters: list[WrittenFilter]) -> list[str]:
    """Every value exists, so either the words are in no record, or only the whole is empty."""
    selection = request.selection
    anything = Selection(voice=selection.voice)
    alone = []
    for written in filters:
        size = request.store.size(anything.narrowed(request.filters.condition_of(written)))
        sign = "!=" if written.is_negated else "="
        name = clip(request.fields.name(written.field), 30)
        alone.append(f"{name}{sign}{clip(written.text, 30)} ({size:,})")
    if selection.texts:
        words = clip(" / ".join(selection.texts), 40)
        size = request.store.size(replace(anything, texts=selection.texts))
        if not size:
            return [request.task.say("crosstab.absent_words", words=words)]
        alone.append(f"text={words} ({size:,})")
    if not alone:
        return []
    return [request.task.say("crosstab.empty_together", filters=listing(alone, room=200))]
