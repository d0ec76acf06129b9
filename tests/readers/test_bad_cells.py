import pytest

from tests.readers.files import cells, parts, unzipped, workbook, zipped


def with_formats(sheet):
    sheet["C1"].number_format, sheet["D1"].number_format = "yyyy-mm-dd hh:mm", "[h]:mm"
    sheet.parent.create_sheet("first", 0).append(["sound"])


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ('s="1"><v>2958465.999999965</v>', "9999-12-31 23:59:59"),
        ('s="1"><v>-1000000000000</v>', "-1000000000000"),
        ('s="2"><v>13812345678</v>', "13812345678"),
        ('t="n"><v>1.2万</v>', "1.2万"),
        ('t="b"><v>yes</v>', "yes"),
        ('t="s"><v>99</v>', ""),
        ('t="inlineStr"><is><t>好&#55357;&#56832;&#xD83D;</t></is>', "好😀\ufffd"),
        ('t="inlineStr"><is><t>a & b &lt; c</t></is>', "a & b < c"),
    ],
)
def test_a_bad_cell_spoils_only_itself(write, written, value):
    members = unzipped(workbook([["评论", "值"], ["贵", 7], ["好", True]], change=with_formats))
    sheet, old = "xl/worksheets/sheet2.xml", b't="n"><v>7</v>'
    assert old in members[sheet]
    members[sheet] = members[sheet].replace(old, written.encode())
    first, second = parts(write("a.xlsx", zipped(members)))
    assert (cells(first), cells(second)) == (
        [["sound"]],
        [["评论", "值"], ["贵", value], ["好", "true"]],
    )
