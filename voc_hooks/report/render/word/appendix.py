"""The table of all the themes, which the Word report ends with."""

from voc_hooks.report.model.report import Report
from voc_hooks.report.model.themes import RankedTheme
from voc_hooks.report.render.office.tables import OfficeTable, TableCell, TableColumn
from voc_hooks.report.render.wording import Wording


def theme_table(report: Report, wording: Wording) -> OfficeTable:
    say = wording.say
    counted = say("column_people" if report.knows_people else "column_records")
    notes = [wording.themes_note()]
    if any(theme.size.figure.is_corrected for theme in report.themes):
        counted = say("shares.heading", heading=counted, making=say("shares.as_labelled"))
    if report.awaiting:
        notes.append(say("themes_at_least"))
    columns = [
        _column(say("column_theme"), is_numeric=False),
        _column(say("column_stance"), is_numeric=False),
        _column(counted, is_numeric=True),
        _column(say("column_share"), is_numeric=True),
    ]
    return OfficeTable(columns, [_row(theme, wording) for theme in report.themes], notes)


def _column(heading: str, *, is_numeric: bool) -> TableColumn:
    """Make a column with no weight, since a Word table measures its own."""
    return TableColumn(heading, is_numeric=is_numeric, weight=0)


def _row(theme: RankedTheme, wording: Wording) -> list[TableCell]:
    figure = theme.size.figure
    return [
        TableCell(theme.name, detail=theme.definition),
        TableCell(_stances(theme, wording)),
        TableCell(f"{figure.count.people:,}"),
        TableCell(wording.share(figure)),
    ]


def _stances(theme: RankedTheme, wording: Wording) -> str:
    """Count each stance's people. A lone stance has no count, which would be that of its theme."""
    if len(theme.stances) == 1:
        [stance] = theme.stances
        return wording.stance(stance)
    counts = [
        f"{wording.stance(stance)}\u00a0{side.count.people:,}"
        for stance, side in theme.stances.items()
    ]
    return " · ".join(counts)
