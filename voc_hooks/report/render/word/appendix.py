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
        TableColumn(say("column_theme"), is_numeric=False, weight=0.62),
        TableColumn(say("column_stance"), is_numeric=False, weight=0.28),
        TableColumn(counted, is_numeric=True, weight=0.03),
        TableColumn(say("column_share"), is_numeric=True, weight=0.07),
    ]
    return OfficeTable(columns, [_row(theme, wording) for theme in report.themes], notes)


def _row(theme: RankedTheme, wording: Wording) -> list[TableCell]:
    figure = theme.size.figure
    stances = [
        f"{wording.stance(stance)}\u00a0{side.count.people:,}"
        for stance, side in theme.stances.items()
    ]
    return [
        TableCell(theme.name, detail=theme.definition),
        TableCell(" · ".join(stances)),
        TableCell(f"{figure.count.people:,}"),
        TableCell(wording.share(figure)),
    ]
