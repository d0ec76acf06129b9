"""Count a table that the conclusions cite. It is checked when it is saved, and in each report."""

from dataclasses import dataclass, replace

from voc_hooks.analysis.evidence.placeholders import narrowed
from voc_hooks.analysis.figures.crosstab import Crosstab, crosstab
from voc_hooks.analysis.figures.table_design import design_within_subjects
from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.axes import axes_of
from voc_hooks.analysis.query.selecting import selection_of
from voc_hooks.errors import VocError
from voc_hooks.report.conclusions.figures import CitedFigures
from voc_hooks.schema.conclusions import CitedTable
from voc_hooks.store.records import Field

_NOT_FOR_ROWS = ("id", "likes")  # Nearly every record would have a row of its own.


@dataclass(frozen=True)
class CountedTable:
    query: Query
    counts: Crosstab


def counted_table(figures: CitedFigures, table: CitedTable, finding: Query | None) -> CountedTable:
    """Count a table, under the finding with this query or by itself. A fault raises `VocError`."""
    asked = _query(figures, table, finding)
    figures.selection(asked)  # This refuses a value that no record has.
    counts = crosstab(figures.counter, asked, design_within_subjects)
    for axis in counts.axes:
        if axis.field in _NOT_FOR_ROWS and not axis.bands:
            raise VocError("cited.not_for_rows", field=axis.name)
    has_rows = any(row.value is not None and row.figure.count.records for row in counts.rows)
    has_columns = len(counts.axes) == 1 or any(each.value is not None for each in counts.columns)
    if not (has_rows and has_columns):
        raise VocError("cited.empty")
    return CountedTable(asked, counts)


def _query(figures: CitedFigures, table: CitedTable, finding: Query | None) -> Query:
    """A table with no theme of its own divides its finding's records."""
    asked = Query(theme=table.theme, by=tuple(table.by))
    if finding and not table.theme:
        asked = _widened(figures, replace(finding, by=asked.by))
    if table.stance:
        asked = replace(asked, stance=table.stance)
    return narrowed(asked, figures.filters_of(table))


def _widened(figures: CitedFigures, asked: Query) -> Query:
    """Drop what a finding says of the fields that its table compares, or it would have one row."""
    filters = figures.counter.filters
    conditions = selection_of(filters, asked).conditions
    compared: set[Field] = {axis.field for axis in axes_of(filters, asked, conditions)}
    if compared & figures.subject_columns:
        compared.add("subject")
    of_where = conditions[len(conditions) - len(asked.where) :]
    pairs = zip(asked.where, of_where, strict=True)
    where = [written for written, condition in pairs if condition.field not in compared]
    stance = None if "stance" in compared else asked.stance
    return replace(asked, stance=stance, where=tuple(where))
