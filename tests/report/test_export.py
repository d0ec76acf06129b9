"""`context export`: the coded records as a workbook and as CSV."""

import codecs
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from datetime import datetime

import anyio
import openpyxl
import pytest
from mcp import Client, StdioServerParameters

from tests.analysis import coding
from tests.analysis.coding import query
from tests.analysis.test_facets import TWO_NOTES, answer_all, ask
from tests.report.conftest import A, B, as_exported, checkpoint
from tests.report.exported import exported, sheets_of
from tests.report.office import needs_office
from tests.report.outputs import code_everything, text_of
from tests.rig import REPO
from voc_hooks.material.reading.note_links import note_link
from voc_hooks.report.coded import table
from voc_hooks.report.render import sheets

both_formats = pytest.mark.parametrize("name", ["coded.xlsx", "coded.csv"])
XHS = "https://www.xiaohongshu.com"
TRICKY = [
    *("=1+1", "-5", "+86", "@ x", "007", "1/2", "1e5", "TRUE", "3月5日", "Mar 3", "50%", "(5)"),
    *('He said "no", twice;\nand left', "＝1+1"),
]
LONG_ID = 7312345678901234500


def by_text(rows):
    return {row["Text"]: row for row in rows}


def reviews(desk, header, *rows):
    desk.table("data/reviews.csv", header, *rows)
    desk.prepare()


@both_formats
def test_a_row_has_its_record_and_its_labels(coded, name):
    rows = exported(coded.desk, name)
    assert len(rows) == query(coded.desk)["total"]["records"] == 9
    row_of = by_text(rows)
    dear = row_of["Too expensive for the size"]
    expected = {"Platform ID": "c0", "Likes": 90, "Source file": "comments.csv", "Row": 2}
    expected |= {"Note": "Title a", "Note ID": A, "Wave": "Wave 1", "In base": 1}
    expected |= {"Price": 1, "Texture": 0, "Price | Negative": 1, "Price | Positive": 0}
    assert dear.items() >= expected.items()
    assert dear["Date"] in (datetime(2026, 5, 1), "2026-05-01")
    assert dear["Person no."] == row_of["The price went up again"]["Person no."]
    assert len({row["Person no."] for row in rows}) == 8
    assert (
        row_of["Link please"].items() >= {"In base": 0, "Counted as": "Noise", "Price": 0}.items()
    )
    assert row_of["Posted from the train"].items() >= {"In base": 1, "(other)": 1}.items()

    data, legend = sheets_of(coded.desk.project / name)
    meanings = dict(legend)
    assert all(meanings[heading] for heading in data[0])
    assert "What it costs" in meanings["Price"]
    assert "8 records by 7 people" in meanings["[Base]"]


def test_filters_choose_the_rows_and_leave_the_columns(coded):
    whole = exported(coded.desk)
    part = exported(coded.desk, "part.xlsx", "--theme", "Price", "--stance", "negative")
    assert len(part) == 4
    assert list(part[0]) == list(whole[0])
    authors = exported(coded.desk, "authors.xlsx", "--where", "voice=author")
    assert by_text(authors)["It is on sale today"].items() >= {"In base": 0, "Price": 1}.items()
    assert coded.desk.refused("context", "export", "a.xlsx", "--text", "zebra") == "no_records"
    assert coded.desk.refused("context", "export", "a.pdf") == "bad_suffix"


def test_a_facet_is_a_column_and_a_chinese_task_has_chinese_headings(desk):
    coding.coded(desk)
    ask(desk)
    answer_all(desk)
    rows = exported(desk, "编码结果.csv")
    assert Counter(row["阶段"] for row in rows) == TWO_NOTES
    complaints = query(desk, "--theme", "价格", "--stance", "negative")["total"]["records"]
    assert sum(row["价格 | 负面"] for row in rows if row["计入基数"]) == complaints > 0
    assert "想买: 还没买" in desk.text("编码结果.列说明.csv")


@both_formats
def test_records_outside_a_sample_are_empty(desk, name):
    texts = [(f"The kettle number {number} leaks",) for number in range(300)]
    desk.table("data/reviews.csv", ["content"], *texts)
    desk.prepare("--sample", "60")
    while unit := desk.ok("context", "next")["unitId"]:
        finding = {"theme": "Leaks", "stance": "negative", "refs": list(desk.refs(unit).values())}
        assert "error" not in checkpoint(desk, unit, "Leaks.", [finding])
    rows = exported(desk, name)
    cells = [(row["In base"], row["Leaks"], row["Leaks | Negative"]) for row in rows]
    assert cells.count((1, 1, 1)) == 60
    assert cells.count((0, None, None)) == 240


@pytest.mark.parametrize(
    ("given", "link"),
    [
        (f"{XHS}/explore/{A}?xsec_token=AB1=&xsec_source=pc&id=7", f"{XHS}/explore/{A}"),
        (f"{XHS}/user/profile/{B}/{A}?xsec_token=AB", f"{XHS}/explore/{A}"),
        (f"{XHS}/user/profile/{B}?xsec_token=AB", None),
        ("https://youtube.com/watch?si=x9&v=dQ-w4&t=30#x", "https://youtube.com/watch?v=dQ-w4"),
        ("https://a.cn/item.htm?spm=a.1&sessionId=9&id=42&sign=f", "https://a.cn/item.htm?id=42"),
        ("https://douyin.com/user/MS4w?modal_id=731", "https://douyin.com/?modal_id=731"),
        ("https://x.com/ann/status/17?s=20&t=Zk", "https://x.com/i/status/17"),
        ("https://me:pw@a.cn/post/7;jsessionid=9?never_heard_of=1", "https://a.cn/post/7"),
        ("https://amazon.com/dp/B01/ref=sr_1/139-55?tag=x", "https://amazon.com/dp/B01"),
        ("看看 http://xhslink.com/a/Xy1，复制本条信息", "http://xhslink.com/a/Xy1"),
        ("javascript:alert(1)", None),
        ("https://[broken/1", None),
    ],
)
def test_a_link_keeps_only_what_names_its_note(given, link):
    assert note_link(given) == link


def test_a_parameter_that_has_the_notes_id_is_kept():
    assert note_link("https://a.cn/read?k=1&doc=77", "77") == "https://a.cn/read?doc=77"


@both_formats
def test_comments_get_their_notes_link_and_keep_their_ids(desk, name):
    notes = [
        (note, "A title", "A body", f"{XHS}/explore/{note}?xsec_token=SECRET") for note in (A, B)
    ]
    desk.table("data/notes.csv", ("note_id", "title", "desc", "note_url"), *notes)
    # Some of these would pass for the numbers of bank cards.
    comments = [(4999999999999900 + n, (A, B)[n % 2], f"Comment {n} is long") for n in range(20)]
    desk.table("data/comments.csv", ("comment_id", "note_id", "content"), *comments)
    desk.prepare()
    rows = exported(desk, name)
    assert {(row["Platform ID"], row["Link"], row["Text"]) for row in rows} == {
        (str(own_id), f"{XHS}/explore/{note}", text) for own_id, note, text in comments
    }
    assert not any(b"SECRET" in path.read_bytes() for path in desk.project.glob(".claude/**/*.db*"))


def test_a_link_that_is_the_only_key(desk):
    watch = "https://www.youtube.com/watch?v=video"
    rows = [(f"{watch}{n % 2}&si=SECRET", f"I liked part {n} of it") for n in range(8)]
    reviews(desk, ("url", "comment"), *rows)
    assert by_text(exported(desk))["I liked part 3 of it"]["Link"] == f"{watch}1"


def test_every_answer_has_its_responses_id_and_options_have_columns(desk):
    header = ("Response ID", "Why did you buy it?", "What would you change?", "Which do you use?")
    ticks = ("App; Web", "App", "Web; Phone", "")
    rows = [
        (f"R_{n:012}", f"It was cheap on day {n}", f"The lid, at turn {n}", ticks[n % 4])
        for n in range(24)
    ]
    reviews(desk, header, *rows)
    desk.ok("context", "columns", "--confirm")
    row_of = by_text(exported(desk))
    second = row_of["The lid, at turn 2"]
    assert second["Platform ID"] == "R_000000000002"
    assert second["Question"] == header[2]
    assert second["Person no."] == row_of["It was cheap on day 2"]["Person no."]
    assert [second[f"{header[3]} | {each}"] for each in ("App", "Web", "Phone")] == [0, 1, 1]
    assert row_of["The lid, at turn 3"][f"{header[3]} | App"] is None


@both_formats
def test_columns_of_one_name_stay_distinct(desk, name):
    rows = [(f"The kettle number {n} leaks", ("North", "South")[n % 2]) for n in range(8)]
    reviews(desk, ("content", "region"), *rows)
    (unit,) = desk.units()
    names = ("Region", "Likes", "Region | Negative", "=Cost")
    findings = [{"theme": each, "stance": "negative", "refs": [1]} for each in names]
    checkpoint(desk, unit, "Leaks.", [*findings, {"theme": "other", "refs": "rest"}])
    first, second, *_ = exported(desk, name)
    assert [(first[theme], second[theme]) for theme in names] == [(1, 0)] * 4
    assert first["region (column)"] == "North"
    assert first["Likes (2)"] is None
    assert first["Region | Negative (2)"] == 1


@both_formats
def test_nothing_private_is_exported(desk, name):
    header = ("content", "nickname", "user_id", "handled")
    clerks = ("Wilhelmina Marsh", "Tobias Quill")
    rows = [
        (f"Ring 1381234567{n} about the lid, @somebody", f"Nick{n}", f"acct-{n}", clerks[n % 2])
        for n in range(9)
    ]
    desk.table("data/13987654321.csv", header, *rows)
    desk.prepare()
    code_everything(desk)
    reply = desk.ok("context", "export", name)
    assert "handled" in reply["message"]
    everything = str(sheets_of(desk.project / name)) + text_of(desk.project / name)
    for secret in ("1381234567", "13987654321", "somebody", "Nick", "acct-", "Marsh"):
        assert secret not in everything
    where = ("--where", f"handled={clerks[0]}")
    assert desk.refused("context", "export", name, *where) == "held_back"


def test_accounts_under_a_harmless_name_are_not_exported(desk):
    rows = [
        (f"The lid leaks on day {n}", f"viewer{n}", f"UCq{n}Zr8mN2xYp4LwVb7Tk1sA", f"KT-{n}00X")
        for n in range(9)
    ]
    reviews(desk, ("text", "author", "channel", "sku"), *rows)
    desk.ok("context", "columns", "--confirm")
    first = exported(desk)[0]
    assert first["sku"] == "KT-000X"
    assert "channel" not in first


@pytest.fixture
def tricky(desk):
    texts = [*TRICKY, "long " * 8_000 + "end", "a bell\x07 rings"]
    texts += [f"The kettle number {number} leaks at the lid" for number in range(40)]
    rows = [(LONG_ID + number, as_exported(text)) for number, text in enumerate(texts)]
    reviews(desk, ("comment_id", "content"), *rows)
    return desk


@both_formats
def test_text_stays_whole_and_fits_a_cell(tricky, name):
    texts = [row["Text"] for row in exported(tricky, name)]
    assert set(TRICKY) <= set(texts)
    assert 16_000 <= max(map(len, texts)) < 32_767
    assert "\x07" not in "".join(texts)
    if name.endswith(".csv"):
        assert (tricky.project / name).read_bytes().startswith(codecs.BOM_UTF8)


@needs_office
@both_formats
def test_a_spreadsheet_program_takes_text_for_text(tricky, name, tmp_path):
    tricky.ok("context", "export", name)
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    if name.endswith(".csv"):
        # As in Excel, quotes make no text, and dates and formulas are looked for.
        command.append("--infilter=CSV:44,34,76,1,,1033,false,true,false,false,false,,true")
    command += ["--convert-to", "xlsx", "--outdir", tmp_path / "opened", tricky.project / name]
    subprocess.run(command, check=True, capture_output=True)
    sheet = openpyxl.load_workbook(tmp_path / "opened/coded.xlsx").worksheets[0]
    cells = list(sheet.iter_rows(min_row=2, max_col=2))
    assert {cell.data_type for row in cells for cell in row} == {"s"}
    text_of_id = {own_id.value.strip(): text.value.strip("'\t") for own_id, text in cells}
    assert [text_of_id[str(LONG_ID + number)] for number in range(len(TRICKY))] == TRICKY


def test_more_rows_than_a_sheet_holds(coded, monkeypatch):
    monkeypatch.setattr(sheets, "SHEET_ROWS", 4)
    monkeypatch.setattr("voc_hooks.report.coded.workbook.ZIP64_LIMIT", 0)
    coded.desk.ok("context", "export", "coded.xlsx")
    pages = sheets_of(coded.desk.project / "coded.xlsx")[:3]
    assert [len(page) - 1 for page in pages] == [4, 4, 1]


def test_more_columns_than_a_sheet_holds(coded, monkeypatch):
    whole = exported(coded.desk)[0]
    monkeypatch.setattr(table, "MOST_COLUMNS", len(whole) - 1)
    narrow = by_text(exported(coded.desk))["Sticky, and it smells"]
    assert "Smell | Negative" not in narrow
    assert narrow["Smell"] == 1
    assert narrow["Labels"] == "Smell | Negative; Texture | Negative"
    assert "too narrow" in coded.desk.ok("context", "export", "coded.csv")["message"]
    monkeypatch.setattr(table, "MOST_COLUMNS", 10)
    assert coded.desk.refused("context", "export", "coded.csv") == "too_wide"


def test_only_an_unedited_export_is_written_over(coded):
    desk = coded.desk

    def written(name):
        return desk.ok("context", "export", name)["exportPath"]

    assert written("coded.csv") == written("coded.csv") == "coded.csv"
    desk.write("coded.columns.csv", "My notes")
    assert written("coded.csv") == written("coded.csv") == "coded (2).csv"
    assert desk.text("coded.columns.csv") == "My notes"
    material = desk.text("data/comments.csv")
    assert written("data/comments.csv") == "data/comments (2).csv"
    assert desk.text("data/comments.csv") == material
    assert not list(desk.project.glob("**/.export*"))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_an_export_does_not_come_back_as_material(coded, language):
    desk = coded.desk
    desk.set(VOC_LANG=language)
    before = (desk.units().keys(), query(desk)["total"], coded.report()["totals"])
    desk.ok("context", "export", "data/coded.csv")
    desk.ok("context", "export", "data/coded.xlsx")
    shutil.copy(desk.project / "data/coded.csv", desk.project / "data/copy.csv")
    book = openpyxl.load_workbook(desk.project / "data/coded.xlsx")
    book.create_sheet("Mine", 0).append(["content"])
    book["Mine"].append(["My own remark about the price"])
    book.save(desk.project / "data/edited.xlsx")
    assert "copy.csv" in desk.prepare()["message"]
    assert (desk.units().keys(), query(desk)["total"], coded.report()["totals"]) == before
    assert "copy.csv" not in coded.markdown


def test_a_model_exports_in_one_call_and_only_within_the_project(coded, tmp_path):
    desk = coded.desk
    outside = desk.project.parent / "outside"
    outside.mkdir()
    (desk.project / "door").symlink_to(outside)
    refused = ["../outside/a.csv", str(outside / "a.csv"), "door/a.csv", ".claude/a.csv"]
    env = os.environ | {"VOC_PYTHON": sys.executable}
    server = StdioServerParameters(
        command=str(REPO / "bin/claude-voc"), args=["mcp"], env=env, cwd=desk.project
    )

    async def talk():
        calls = [{"export": name, "theme": "Price"} for name in ("编码结果.xlsx", *refused)]
        async with Client(server) as client:
            return [await client.call_tool("voc_context_query", call) for call in calls]

    written, *others = anyio.run(talk)
    assert "5 records to 编码结果.xlsx" in written.content[0].text
    assert all(result.is_error for result in others)
    assert desk.refused("context", "export", outside / "a.csv", session="one") == "outside"
    assert not list(outside.iterdir())
    assert desk.ok("context", "export", outside / "a.csv")["exportPath"] == str(outside / "a.csv")


def test_plan_mode_approves_a_query_and_no_export(coded):
    session = coded.desk.session()

    def is_approved(**arguments):
        tool = "mcp__plugin_voc_context__voc_context_query"
        answer = session.hook(
            "PreToolUse",
            tool_name=tool,
            tool_input=arguments,
            tool_use_id="1",
            permission_mode="plan",
        )
        return "allow" in json.dumps(vars(answer))

    assert is_approved(theme="Price")
    assert not is_approved(export="coded.xlsx")
