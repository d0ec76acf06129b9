import pytest

from tests.readers.files import cells, numbers, parts
from voc_hooks.material.readers.cells import clean, clean_row

TABLE = [["编号", "评论", "点赞"], ["A-001", "很好吃，下次还来", "12"], ["A-002", "有点贵", "7"]]
TEXT = "".join(",".join(row) + "\n" for row in TABLE)
BODY = TEXT.partition("\n")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_dialects(write, encoding, delimiter, ending):
    (table,) = parts(
        write("a.csv", TEXT.replace(",", delimiter).replace("\n", ending).encode(encoding))
    )
    assert (cells(table), numbers(table)) == (TABLE, [2, 3])


@pytest.mark.parametrize(
    ("text", "title", "rows"),
    [
        ("sep=;\n" + TEXT.replace(",", ";"), "", [2, 3]),
        ("五月评论\n\n" + TEXT, "五月评论", [4, 5]),
        ("五月评论,,\n导出时间,2024-05-15,\n" + TEXT, "五月评论\n导出时间 2024-05-15", [4, 5]),
        ("May, by shop\n" + TEXT.replace(",", ";"), "May, by shop", [3, 4]),
        ("".join(f",,{line},\n" for line in TEXT.split()), "", [2, 3]),
        (TEXT.replace("A-002", ",,\n\ufeff编号,评论,点赞\nA-002"), "", [2, 5]),
    ],
)
def test_what_surrounds_a_table(write, text, title, rows):
    (table,) = parts(write("a.csv", text))
    assert (cells(table), table.title, numbers(table)) == (TABLE, title, rows)


@pytest.mark.parametrize(
    ("text", "header", "count"),
    [
        (BODY, ["", "", ""], 2),
        ("五月评论\n" + BODY, ["", "", ""], 2),
        ("评论\n好吃\n太贵了, 不值\n一般\n", ["评论"], 3),
        ("comment\nHi, it is late\nThanks\nWell, no, not yet\n", ["comment"], 3),
        ("很好吃，下次还来\n太贵了，不值\n", [""], 2),
        ("很好吃，下次还来,好评\n太贵了，不值,差评\n还行吧，一般,好评\n", ["", ""], 3),
        (",text\n0,fine\n1,late\n", ["", "text"], 2),
        ("品牌,2023,2024\n甲,15,18\n乙,7,9\n", ["品牌", "2023", "2024"], 2),
        (
            "序号,1、您为什么选择我们？\n1,便宜，而且近\n2,朋友推荐\n",
            ["序号", "1、您为什么选择我们？"],
            2,
        ),
        ("编号,互动,\n,点赞,收藏\nA-001,1,2\nA-002,3,4\n", ["编号", "互动.点赞", "互动.收藏"], 2),
        ("编号,评论,\nA-001,好吃,重要\nA-002,一般,\n", ["编号", "评论", ""], 2),
        ("name,city,\nAnn,Rome,new\nBo,Oslo,\n", ["name", "city", ""], 2),
        ("评论\n好吃\n一般,重要\n不错\n太咸\n", ["评论"], 4),
        ("编号,评论\n", ["编号", "评论"], 0),
    ],
)
def test_headers(write, text, header, count):
    (table,) = parts(write("a.csv", text))
    assert (table.header, len(table.rows)) == (header, count)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ('"一\r\n二"', "一\n二"),
        ('"一_x000D_\n二"', "一\n二"),
        ('"=""007"""', "007"),
        ('="7312345678901234567"', "7312345678901234567"),
        ("\t7312345678901234567 ", "7312345678901234567"),
        ("7.0", "7"),
        ("1.50", "1.50"),
        ("None", ""),
        ("NaN", ""),
        ("#DIV/0!", ""),
        ("#NAME?", ""),
        ("none", "none"),
        ("好\0", "好"),
        ('"没有结尾的引号', '"没有结尾的引号'),
        pytest.param("长" * 200_000, "长" * 200_000, id="huge"),
    ],
)
def test_cells(write, written, value):
    (table,) = parts(write("a.csv", f'编号,评论\n1,{written}\n2,"好, 很好"\n'))
    assert table.rows == [(2, ["1", value]), (3, ["2", "好, 很好"])]


def test_a_late_row_may_be_longer_and_the_first_that_is_not_ascii(write):
    text = "id,text\n" + "1,plain words only here\n" * 100_000 + "2\n3,很好吃，下次还来,多出来的\n"
    (table,) = parts(write("a.csv", text.encode("gb18030")))
    assert table.header == ["id", "text", ""]
    assert table.rows[-2:] == [
        (100_002, ["2", "", ""]),
        (100_003, ["3", "很好吃，下次还来", "多出来的"]),
    ]


def test_western_windows_text(write):
    (table,) = parts(write("a.csv", "id;text\n1;The café took €5,50\n".encode("cp1252")))
    assert table.rows == [(2, ["1", "The café took €5,50"])]


@pytest.mark.parametrize(
    "cell",
    [
        "a\r\nb",
        "a_x000D_b",
        "a\0",
        " NULL ",
        '="007"',
        "\ufeffa",
        "'007",
        "12.0",
        "1.2E+01",
        "5e-01",
        "2024-01-02",
    ],
)
def test_a_row_is_cleaned_as_each_of_its_cells_is(cell):
    for row in ([cell, "x"], ["x", cell]):
        assert clean_row(row) == list(map(clean, row))
