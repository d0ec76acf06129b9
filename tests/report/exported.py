"""Read the files of `context export` back, as a script would."""

import csv

import openpyxl


def sheets_of(path):
    """The rows of the data and of the legend, each with its headings first."""
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        return [list(sheet.values) for sheet in book]
    (legend,) = path.parent.glob(f"{path.stem}.*.csv")
    return [_csv_rows(path), _csv_rows(legend)]


def exported(desk, name="coded.xlsx", *flags):
    """Export, and give each row as a dict."""
    data = desk.ok("context", "export", name, *flags)
    headings, *rows = sheets_of(desk.project / data["exportPath"])[0]
    assert len(rows) == data["records"]
    assert len({heading.casefold() for heading in headings}) == len(headings)
    return [dict(zip(headings, row, strict=True)) for row in rows]


def _csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [[_value(cell) for cell in row] for row in csv.reader(file)]


def _value(cell):
    if cell.isdigit():
        return int(cell)
    return cell.removeprefix("'").removesuffix("\t") or None
