import io
import sqlite3
from contextlib import closing
from datetime import date, datetime

import pytest
from openpyxl.drawing.image import Image

from tests.readers.files import (
    cause,
    cells,
    links,
    numbers,
    parts,
    picture,
    unzipped,
    workbook,
    zipped,
)
from voc_hooks.material.readers.parts import Picture

SHEET = "xl/worksheets/sheet1.xml"


def edited(data, old, new, more=()):
    members = unzipped(data)
    assert old in members[SHEET]
    return zipped(members | {SHEET: members[SHEET].replace(old, new)} | dict(more))


def test_values(write):
    row = [7.0, 0.1 + 0.2, 111, date(2024, 5, 15), datetime(2024, 5, 15, 9, 30), True, "None"]
    data = edited(workbook([list("abcdefg"), row]), b">111<", b">7312345678901234567<")
    (table,) = parts(write("named wrongly.xls", data))
    assert table.rows == [
        (2, ["7", "0.3", "7312345678901234567", "2024-05-15", "2024-05-15 09:30:00", "true", ""])
    ]


def test_merged_cells(write):
    rows = [
        ["总表"],
        [],
        ["编号", "互动"],
        [None, "点赞", "收藏"],
        ["A-001", 1, 2],
        [None, 3, 4],
        [],
        ["A-002", 5, 6],
    ]
    data = workbook([[None, *row] for row in rows], ["B1:D2", "B3:B4", "C3:D3", "B5:B6"])
    (table,) = parts(write("a.xlsx", data))
    assert (table.title, table.header, numbers(table)) == (
        "总表",
        ["编号", "互动.点赞", "互动.收藏"],
        [5, 6, 8],
    )
    assert cells(table)[1:] == [["A-001", "1", "2"], ["A-001", "3", "4"], ["A-002", "5", "6"]]


def test_a_record_merged_over_several_rows_is_one_row(write):
    (table,) = parts(
        write(
            "a.xlsx", workbook([["评论", "点赞"], ["好", 1], [], [], ["贵", 2]], ["A2:A4", "B2:B4"])
        )
    )
    assert numbers(table) == [2, 5]


def test_merged_cells_in_ods(write):
    def row(*values, attributes=""):
        cell = (
            '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'
        )
        filled = (cell.format(attributes * (at == 0), value) for at, value in enumerate(values))
        return f"<table:table-row>{''.join(filled)}</table:table-row>"

    rows = (
        row("编号", "评论")
        + row("A-001", "好", attributes='table:number-rows-spanned="2"')
        + row("", "贵")
    )
    base = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{base}:{name}:1.0"' for name in ("office", "table", "text"))
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f'<office:body {spaces}><table:table table:name="表">{rows}</table:table>'
        f"</office:body>",
    }
    assert cells(*parts(write("a.ods", zipped(members)))) == [
        ["编号", "评论"],
        ["A-001", "好"],
        ["A-001", "贵"],
    ]


def test_every_sheet(write):
    data = workbook(
        [["评论"], ["好"]], change=lambda sheet: sheet.parent.create_sheet("第二").append([1, 2])
    )
    assert [table.sheet for table in parts(write("a.xlsx", data))] == ["Sheet", "第二"]


def test_the_range_is_measured_by_its_cells(write):
    data = edited(workbook([["评论"], ["好"]]), b"A1:A2", b"A1:XFD1048576")
    assert cells(*parts(write("a.xlsx", data))) == [["评论"], ["好"]]
    assert cause(write("b.xlsx", edited(data, b'r="A2"', b'r="XFD1048576"'))) == "too_many_cells"


def test_an_anchored_picture(write):
    data = workbook(
        [["评论"], ["好"], ["贵"]],
        change=lambda sheet: sheet.add_image(Image(io.BytesIO(picture())), "B3"),
    )
    assert parts(write("a.xlsx", data))[1] == Picture("image1.png", picture(), "Sheet", 3)


def test_a_wps_picture(write):
    formula = b"<f>_xlfn.DISPIMG(&quot;ID_1F&quot;,1)</f><v>=DISPIMG(&quot;ID_1F&quot;,1)</v>"
    more = {
        "xl/cellimages.xml": '<all xmlns:r="r"><one><pic><cNvPr name="ID_1F"/>'
        '<blip r:embed="a"/></pic>'
        "</one></all>",
        "xl/_rels/cellimages.xml.rels": links(a=("image", "media/x.png")),
        "xl/media/x.png": picture(),
    }
    data = edited(
        workbook([["评论", "截图"], ["好", 111]]), b't="n"><v>111</v>', b't="str">' + formula, more
    )
    table, found = parts(write("a.xlsx", data))
    assert (table.rows, found) == ([(2, ["好", ""])], Picture("x.png", picture(), "Sheet", 2))


def test_a_picture_placed_in_a_cell_by_excel(write):
    more = {
        "xl/metadata.xml": '<m><futureMetadata name="XLRICHVALUE"><bk><rvb i="0"/></bk>'
        "</futureMetadata>"
        '<valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></m>',
        "xl/richData/rdrichvalue.xml": '<d><rv s="0"><v>5</v><v>1</v></rv></d>',
        "xl/richData/rdrichvaluestructure.xml": '<d><s><k n="Origin"/>'
        '<k n="_rvRel:LocalImageIdentifier"/>'
        "</s></d>",
        "xl/richData/richValueRel.xml": '<d xmlns:r="r"><rel r:id="a"/><rel r:id="b"/></d>',
        "xl/richData/_rels/richValueRel.xml.rels": links(b=("image", "../media/x.png")),
        "xl/media/x.png": picture(),
    }
    data = edited(
        workbook([["评论", "截图"], ["好", 111]]), b't="n"><v>111', b't="e" vm="1"><v>#VALUE!', more
    )
    table, found = parts(write("a.xlsx", data))
    assert (table.rows, found) == ([(2, ["好", ""])], Picture("x.png", picture(), "Sheet", 2))


@pytest.mark.parametrize(
    "text",
    [
        "编号\t评论\nA-001\t好\nA-001\t贵\n",
        "<table><tr><th>编号<th>评论<tr><td rowspan=2>A-001</td><td>好</td></tr><tr><td>"
        "<b>贵</b></td></tr></table>",
    ],
)
def test_text_named_as_a_workbook(write, text):
    assert cells(*parts(write("a.xls", text))) == [
        ["编号", "评论"],
        ["A-001", "好"],
        ["A-001", "贵"],
    ]


@pytest.mark.parametrize("journal", ["delete", "wal"])
@pytest.mark.parametrize("is_open", [False, True])
def test_a_database_is_read_and_left_as_it_was(tmp_path, journal, is_open):
    path = tmp_path / "数据 #1%.db"
    with closing(sqlite3.connect(path)) as writer:
        writer.executescript(
            f'PRAGMA journal_mode = {journal}; CREATE TABLE "作 品" (id, text, cover);'
            """INSERT INTO "作 品" VALUES (7312345678901234567, '好', x'00ff'), (2.0, """
            """NULL, NULL);"""
        )
        if not is_open:
            writer.close()
        before = {
            each: (each.stat().st_size, each.stat().st_mtime_ns) for each in tmp_path.iterdir()
        }
        (table,) = parts(path)
        assert {
            each: (each.stat().st_size, each.stat().st_mtime_ns) for each in tmp_path.iterdir()
        } == before
    assert (table.sheet, table.header) == ("作 品", ["id", "text", "cover"])
    assert table.rows == [(1, ["7312345678901234567", "好", ""]), (2, ["2", "", ""])]
