"""Write the coded data as a workbook, with a second sheet that explains its columns."""

from typing import IO
from zipfile import ZIP64_LIMIT

from voc_hooks.report.coded.table import CodedTable
from voc_hooks.report.render import sheets
from voc_hooks.report.render.sheets import OutputSheet, SheetColumn

# These bound a sheet's XML from above, beside the records' words.
_BYTES_A_ROW = 500
_BYTES_A_CELL = 25


def write_workbook(table: CodedTable, file: IO[bytes]) -> None:
    say = table.say
    columns = [SheetColumn(column.heading, column.width) for column in table.columns]
    data = OutputSheet(say("export.sheet_data"), columns, table.rows(), table.size)
    legend = table.legend()
    legend_columns = [
        SheetColumn(say("export.legend_column"), 36),
        SheetColumn(say("export.legend_meaning"), 100),
    ]
    title = say("export.sheet_legend")
    notes = OutputSheet(title, legend_columns, legend, len(legend), wraps=True, has_filter=False)
    markup = table.size * (_BYTES_A_ROW + _BYTES_A_CELL * len(columns))
    is_huge = markup + 2 * table.text_bytes() > ZIP64_LIMIT
    sheets.write_to(file, [data, notes], is_huge=is_huge)
