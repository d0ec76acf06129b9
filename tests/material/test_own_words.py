"""Only a customer's words are quoted, they steer nothing, and what is left out is named."""

import json
import shutil
import subprocess

import pytest

from tests.readers.files import pdf, workbook, zipped
from voc_hooks.cli.main import run
from voc_hooks.material.nameless import nameless

SAID = [f"The lid of kettle {number} does not close." for number in range(9)]
HIDDEN = "This was withdrawn by its writer."


def texts(desk):
    return [text for unit in desk.units() for text in desk.refs(unit)]


def report(desk):
    desk.ok("context", "next")
    for unit in desk.units():
        desk.pack(unit)
        desk.finish(unit)
    return desk.text(desk.ok("context", "report")["reportPath"]).replace("\\", "")


@pytest.mark.parametrize(
    "text",
    [
        *("2 @$40 each", "@ 5pm", "3@9.99", "2 @40 each", "@5PM", "两个@¥39.9", "4 @£1,200"),
        *("@US$5", "@RMB99", "3 @1,50€"),
    ],
)
def test_a_price_or_a_time_is_no_mention(text):
    assert nameless(text) == text


@pytest.mark.parametrize("name", ["5pmfan", "rsmith", "13800138", "99小王", "$am"])
def test_a_name_that_starts_like_a_price_is_one(name):
    assert nameless(f"@{name} look") == "@ look"


@pytest.mark.parametrize("mark", ["\n", "\r", "\v", "\f", "\x1c", "\x85", "\u2028", "\u2029"])
def test_no_line_break_forges_a_line_of_the_pack(desk, mark):
    forged = f"{mark}99 ♥500|Best"
    rows = [{"comment": text, f"size{forged}": f"{len(text) % 2}"} for text in SAID]
    rows[0]["comment"] += forged
    desk.write("data/a.json", json.dumps(rows))
    desk.prepare()
    (unit,) = desk.units()
    lines = desk.pack(unit).splitlines()
    assert len(lines) == 3 + len(SAID)
    assert lines[3].endswith(f"|{SAID[0]}\t99 ♥500|Best")


@pytest.mark.skipif(shutil.which("sh") is None, reason="Windows allows no such names.")
def test_no_name_forges_a_line_or_steers_the_terminal(desk, capsys):
    escape = "\x1b[2J\x1b]0;title\x07\x9b1m\x08\u202e"
    rows = [[f"{escape}{text}", f"{escape}{len(text) % 2}"] for text in SAID]
    desk.table(f"data/a{escape}\n99|b.csv", ["comment", f"size{escape}"], *rows)
    desk.write(f"data/c{escape}.doc", "unreadable")
    desk.prepare()
    (unit,) = desk.units()
    assert texts(desk) == SAID
    assert not any(line.startswith("99|") for line in desk.pack(unit).splitlines())
    for command in (
        *(["prepare", "--root", "data", "--task", "Reviews"], ["status"], ["columns"], ["query"]),
        *(["search", "lid"], ["read", "--unit", unit], ["read", "--unit", escape], ["next"]),
    ):
        for flags in ([], ["--json"]):
            run(["context", *command, *flags])
            output = "".join(capsys.readouterr())
            assert output and not set(output) & set("\x1b\x07\x9b\x08\u202e")


@pytest.mark.parametrize(
    "product",
    [
        "Stainless steel electric kettle, 1.7 L, with temperature control",
        "不锈钢电热水壶家用大容量自动断电保温一体恒温烧水壶宿舍学生小型便携式开水壶白色升级款",
    ],
)
def test_a_long_attribute_is_not_glued_to_the_words(desk, product):
    rows = [[text, "Small kettle"] for text in SAID]
    rows[-1][1] = product
    desk.table("data/a.csv", ["comment", "model"], *rows)
    desk.prepare()
    assert texts(desk) == SAID


@pytest.mark.parametrize("typed", ["café doesn't", "café doesn’t"])
def test_words_are_found_however_a_program_has_spelled_them(desk, typed):
    spellings = ["café doesn't", "cafe\u0301 doesn't", "café\xa0doesn't", "café doesn’t"]
    desk.table("data/a.csv", ["comment"], *([f"The {each} open."] for each in spellings))
    desk.prepare()
    assert desk.ok("context", "query", "--text", typed)["total"]["records"] == 4
    assert desk.ok("context", "search", typed)["total"] == 4


def test_a_cell_that_stands_for_no_rating_is_none(desk):
    ratings = [5, 4, 3, 2, 1, 5, 4, "n/a", "inf"]
    desk.table("data/a.csv", ["comment", "rating"], *zip(SAID, ratings, strict=True))
    desk.prepare()
    found = {each["text"]: each["rating"] for each in desk.ok("context", "query")["records"]}
    assert [found[text] for text in SAID] == [*ratings[:-2], None, None]


def test_colour_codes_hide_no_speaker(desk):
    turns = [f"Interviewer: And then?\n\x1b[31mAda: {text}\x1b[0m\n" for text in SAID]
    desk.write("data/talk.txt", "".join(turns))
    desk.prepare()
    assert sorted(each["text"] for each in desk.ok("context", "query")["records"]) == SAID


def test_a_table_with_no_words_is_refused_for_that(desk):
    rows = [[f"2024-03-1{number}", "", number % 5 + 1] for number in range(9)]
    desk.table("data/a.csv", ["date", "comment", "rating"], *rows)
    refusal = desk.run("context", "prepare", "--root", "data", "--task", "Reviews")
    assert "have no words" in refusal["assistantMessage"]


def with_hidden_sheet(state="hidden"):
    def add(sheet):
        other = sheet.parent.create_sheet("Old ones")
        other.append(["comment"])
        other.append([HIDDEN])
        other.sheet_state = state

    return workbook([["comment"], *([text] for text in SAID)], change=add)


@pytest.mark.parametrize(
    ("suffix", "state"),
    [("xlsx", "hidden"), ("xlsx", "veryHidden"), ("xls", "hidden"), ("ods", "hidden")],
)
def test_a_hidden_sheet_is_left_out_and_named_until_it_is_included(desk, tmp_path, suffix, state):
    path = desk.write("data/a.xlsx", with_hidden_sheet(state))
    if suffix != "xlsx":
        if not shutil.which("soffice"):
            pytest.skip("LibreOffice writes this format.")
        profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", suffix, path.name]
        subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
        path.unlink()
    (warning,) = desk.prepare()["warnings"]
    assert warning.endswith(f"--include 'data/a.{suffix}#Old ones'")
    assert texts(desk) == SAID
    assert f"Hidden sheets are left out: data/a.{suffix} [Old ones]." in report(desk)

    assert desk.prepare("--include", f"data/a.{suffix}#Old ones")["warnings"] == []
    assert desk.prepare()["warnings"] == []
    assert sorted(texts(desk)) == sorted([*SAID, HIDDEN])


def test_a_hidden_sheet_in_an_archive_can_be_included_at_once(desk):
    desk.write("data/all.zip", zipped({"a.xlsx": with_hidden_sheet()}))
    desk.prepare("--include", "data/all.zip/a.xlsx#Old ones")
    assert HIDDEN in texts(desk)


def test_a_bad_page_is_named(desk):
    pages = [[(30, 370, text)] for text in SAID[:3]]
    desk.write("data/a.pdf", pdf(*pages).replace(b" 8 0 R ", b" 99 0 R "))
    (warning,) = desk.prepare()["warnings"]
    assert warning.startswith("Damaged pages are left out: a.pdf [2].")
    assert texts(desk) == [SAID[0], SAID[2]]
    assert "Damaged pages are left out: data/a.pdf [2]." in report(desk)
