"""Say in words what a table's shares are of, what its marks mean, and how to cite its cells."""

from dataclasses import replace

from voc_hooks.analysis.evidence.placeholders import Placeholder, citing
from voc_hooks.analysis.figures.crosstab import Crosstab
from voc_hooks.analysis.figures.table_design import is_of_labels
from voc_hooks.analysis.query import Query
from voc_hooks.operations.querying.request import QueryRequest
from voc_hooks.store.records import ALSO, Condition
from voc_hooks.wording import clip


def base_note(request: QueryRequest, table: Crosstab) -> str:
    design = table.design
    say = request.say
    groups = [clip(table.axes[position].name, 40) for position in design.grouping]
    own = [say("crosstab.that", field=name) for name in groups]
    if design.kind == "answered":
        return say("crosstab.of_answered", group=own[0], field=clip(table.axes[1].name, 40))
    if design.kind == "labelled":
        labels = [each for each in design.base.conditions if is_of_labels(each.field)]
        what = ", ".join([*(_filter_text(request, each) for each in labels), *own])
        key = "crosstab.of_within" if has_two_shares(table) else "crosstab.of_labelled"
        return say(key, what=clip(what, 150))
    if design.kind == "base" and groups:
        return say("crosstab.of_base", what=", ".join(own))
    return ""


def has_two_shares(table: Crosstab) -> bool:
    """Whether each row has its share of the base, and that within the labels asked for."""
    is_one_label = len(table.axes) == 1 and table.axes[0].field != ALSO
    return is_one_label and table.design.kind == "labelled"


def mark_note(request: QueryRequest, table: Crosstab) -> str:
    design = table.design
    say = request.task.say
    if design.across is not None:
        others = say("crosstab.than_peers", field=clip(table.axes[design.across].name, 40))
    elif design.overall is None:
        return ""
    elif table.axes[-1].field == ALSO:
        others = say("crosstab.than_without")
    else:
        others = say("crosstab.than_rest")

    note = say("crosstab.overall") if design.overall else ""
    if any(cell.mark for cell in [*table.rows, *table.cells.values()]):
        note += say("crosstab.marks", others=others, count=table.compared)
    elif table.near_misses:
        note += say("crosstab.none_sure", others=others, count=table.compared)
    elif table.compared:
        note += say("crosstab.no_marks", others=others)
    else:
        note += say("crosstab.too_few")
    if table.lacks_clusters:
        note += say("crosstab.few_notes")
    if table.in_bursts:
        note += "\n" + say("trends.without_bursts", count=table.in_bursts)
    return note


def cell_placeholder(asked: Query, table: Crosstab) -> Placeholder:
    """Make the placeholder of any one cell. Capitals stand for the cell's values."""
    cell = asked
    for axis in table.axes:
        if axis.field == "theme" and not axis.bands:
            where = [each for each in cell.where if not each.casefold().startswith("theme=")]
            cell = replace(cell, theme="THEME", where=where)
        elif axis.field == "stance" and not axis.bands:
            cell = replace(cell, stance="STANCE")
        else:
            cell = replace(cell, where=(*cell.where, f"{axis.name}=VALUE"))
    fields = [axis.field for axis in table.axes]
    placeholder = citing(cell, is_share=table.design.kind == "base" or has_two_shares(table))
    is_of_a_theme = ALSO in fields or ("stance" in fields and cell.theme is not None)
    if table.design.kind == "labelled" and is_of_a_theme and not has_two_shares(table):
        return replace(placeholder, measure="shareOfTheme")
    if table.design.kind == "answered":
        return replace(placeholder, measure="shareOfAnswers")
    is_within_subject = "subject" in [fields[position] for position in table.design.grouping]
    if is_within_subject and (len(table.design.grouping) == 2 or "theme" in fields):
        return replace(placeholder, measure="shareOfSubject")
    return placeholder


def _filter_text(request: QueryRequest, condition: Condition) -> str:
    sign = "!=" if condition.is_negated else "="
    values = "|".join(str(each.low or "") for each in condition.alternatives())
    return f"{request.fields.name(condition.field)}{sign}{values}"
