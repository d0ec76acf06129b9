"""The three files: the same figures, users' text as text, and no one's identity."""

import zipfile
from collections import Counter

import openpyxl
import pytest
from markdown_it import MarkdownIt

from tests.report.conftest import HOSTILE, A, checkpoint
from voc_hooks.analysis.mask import Mask
from voc_hooks.report.basis.shortening import shortened
from voc_hooks.wording import percent


def sheets(shop, data):
    book = openpyxl.load_workbook(shop.desk.project / data["evidencePath"])
    tables = {sheet.title: list(sheet.values) for sheet in book}
    return {
        name: [dict(zip(head, row, strict=False)) for row in rows]
        for name, (head, *rows) in tables.items()
    }


def test_the_workbooks_rows_give_the_reports_figures(coded):
    coded.desk.table(
        "data/more.csv", ("comment_id", "note_id", "content"), ("late", A, "One more comment")
    )
    data = coded.report()
    book = sheets(coded, data)
    for theme, listed in zip(data["themes"], book["Themes (model-labelled)"], strict=True):
        rows = [
            row
            for row in book["Evidence"]
            if (row["Theme"], row["Counted as"]) == (theme["theme"], "Counted")
        ]
        people, units = ({row[name] for row in rows} for name in ("Person no.", "Unit"))
        counted = [len(rows), len(people), len(units), sum(row["Likes"] or 0 for row in rows)]
        assert (
            [*theme.values()][1:]
            == counted
            == [listed[name] for name in ("Records", "People", "Notes", "Likes")]
        )
    assert (
        Counter(row["Counted as"] for row in book["Evidence"]).items()
        >= {"Uncoded": 1, "Noise": 1}.items()
    )
    (uncoded,) = (row for row in book["Evidence"] if row["Counted as"] == "Uncoded")
    assert (uncoded["Text"], uncoded["Source"], uncoded["Row"]) == (
        "One more comment",
        "more.csv",
        2,
    )
    assert all("at least" in row["Cautions"] for row in book["Themes (model-labelled)"])
    assert openpyxl.load_workbook(coded.desk.project / data["evidencePath"])[
        "Evidence"
    ].auto_filter.ref


def test_the_evidence_sheet_says_who_labelled_and_can_be_read_back(coded):
    (record,) = coded.desk.ok("context", "query", "--text", "train")["records"]
    coded.desk.ok("context", "label", record["id"], "Smell", "--stance", "request")
    data = coded.report()
    rows = sheets(coded, data)["Evidence"]
    (own,) = (row for row in rows if row["Labelled by"] == "Person")
    assert (own["ID"], own["was"], own["Title"]) == (record["id"], "Smell|Request", "Title c")
    assert all(row["was"] == f"{row['Theme']}|{row['Stance'] or ''}" for row in rows)
    sheet = openpyxl.load_workbook(coded.desk.project / data["evidencePath"])["Evidence"]
    assert [
        cell.value for cell in sheet[1] if sheet.column_dimensions[cell.column_letter].hidden
    ] == ["Unit", "Ref", "was"]
    assert coded.desk.ok("context", "review", "--import", data["evidencePath"])["changed"] == 0


def test_rows_that_fit_no_sheet_go_on_in_the_next(coded, monkeypatch):
    whole = sheets(coded, coded.report())["Evidence"]
    monkeypatch.setattr("voc_hooks.report.render.sheets.SHEET_ROWS", 5)
    parts = [
        rows
        for title, rows in sheets(coded, coded.report()).items()
        if title.startswith("Evidence")
    ]
    assert [row for rows in parts for row in rows] == whole and max(map(len, parts)) == 5


def test_no_markup_comes_alive_in_markdown(hostile):
    tokens = [
        child
        for token in MarkdownIt("js-default", {"html": True}).parse(hostile.markdown)
        for child in (token, *(token.children or ()))
    ]
    assert not {token.type for token in tokens} & {
        "html_inline",
        "html_block",
        "image",
        "code_inline",
        "em_open",
        "s_open",
    }
    assert {token.attrs["href"] for token in tokens if token.type == "link_open"} == {
        "../../../data/comments.csv"
    }
    assert "\x07" not in hostile.markdown
    text = "".join(token.content for token in tokens if token.type == "text")
    assert (
        all(each in text for each in HOSTILE[:2]) and "**bold** `code` _it_ ~~x~~ a|b &amp;" in text
    )


def test_no_formula_comes_alive_in_the_workbook(hostile):
    path = hostile.desk.project / hostile.data["evidencePath"]
    cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row]
    assert not {cell.data_type for cell in cells} & {"f", "e"}
    assert {HOSTILE[1], HOSTILE[5]} <= {cell.value for cell in cells}


def test_no_file_holds_an_id_a_nickname_a_phone_number_or_a_token(shop):
    user = "5f" * 12
    shop.add(
        A,
        "Call 138 1234 5678 or see https://example.invalid/p?xsec_token=ABCDEF123456 @Nick0 ok",
        user,
    )
    shop.desk.write(f"data/Nick0_{user}/{A}/note.txt", "A note kept under its author")
    refs = [str(ref) for ref in shop.prepare().desk.refs(A).values()]
    finding = {"theme": "Contact", "stance": "neutral", "refs": refs, "quote": "Call 138 1234 5678"}
    assert "error" not in checkpoint(shop.desk, A, "One left 13812345678.", [finding])
    data = shop.report()
    with zipfile.ZipFile(shop.desk.project / data["evidencePath"]) as book:
        everything = (
            shop.markdown
            + shop.page
            + "".join(book.read(name).decode() for name in book.namelist())
        )
    assert "Call ●●● or see" in shop.page
    assert [
        secret
        for secret in (user, "Nick0", "1234 5678", "13812345678", "ABCDEF123456")
        if secret in everything
    ] == []


def test_units_that_are_people_get_numbers(desk):
    desk.table("data/a.csv", ("昵称", "评论"), ("张小美", "太贵了"), ("李大壮", "很好用"))
    desk.prepare("--group-by", "昵称")
    desk.finish("张小美")
    page = desk.text(desk.ok("context", "report")["htmlPath"])
    assert "#1" in page and "张小美" not in page and "李大壮" not in page


@pytest.mark.parametrize(
    "secret",
    [
        "13812345678",
        "+86 138-1234-5678",
        "１３８１２３４５６７８",
        "138—1234—5678",
        "07911 123456",
        "010-88886666",
        "(415) 555-0134",
        "+44 20 7946 0958",
        "400-800-1234",
        "a.b@mail.example",
    ],
)
def test_contact_details_are_masked(secret):
    assert Mask([]).text(f"联系我{secret}，谢谢") == "联系我●●●，谢谢"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("加vx：sun_2026 领券", "加vx：●●● 领券"),
        ("V：sun2026", "V：●●●"),
        ("电话 88886666", "电话 ●●●"),
        ("2026-05-01 花了 1380 元，订单 202605011234567890", None),
        ("微信 payment 很方便", None),
        ("6613812345678abc00000001f", None),
    ],
)
def test_other_numbers_stay(text, masked):
    assert Mask([]).text(text) == (masked or text)


@pytest.mark.parametrize(
    ("part", "shown"),
    [(0, "0%"), (1, "<0.1%"), (30, "0.3%"), (5_000, "50%"), (9_999, "99.9%"), (10_000, "100%")],
)
def test_a_share_is_not_rounded_to_none_or_all(part, shown):
    assert percent(part, 10_000) == shown


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("It is deactivated", "It is deactivated"),
        ("It is there, but deactivated", "It is there, but…"),
        ("这么小一支也太贵了吧真的买不起", "这么小一支也太贵了…"),
    ],
)
def test_a_long_quote_ends_on_a_whole_word(text, shown):
    assert shortened(text, 10) == shown
