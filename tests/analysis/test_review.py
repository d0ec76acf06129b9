"""Reviewing labels in a workbook, and what the report makes of it."""

import csv
import json
import random
import shutil
import subprocess

import openpyxl
import pytest

from tests.analysis.coding import (
    clone,
    coded,
    label_all,
    labels,
    record_with,
    save,
    set_codebook,
    sizes,
    stances,
    texts_of,
)
from tests.desk import SHARED, needs_shared

ID, TEXT, CHECKED, THEME, STANCE = 0, 2, 3, 4, 5
needs_office = pytest.mark.skipif(
    not shutil.which("soffice"), reason="LibreOffice is not installed."
)


class Book:
    def __init__(self, desk, path=None, *flags):
        self.desk, self.path = (
            desk,
            desk.project / (path or desk.ok("context", "review", *flags)["reviewPath"]),
        )
        self.book = openpyxl.load_workbook(self.path)
        self.sheet = self.book.worksheets[0]

    def rows(self, word=""):
        return [row for row in self.sheet.iter_rows(min_row=2) if word in row[TEXT].value]

    def check_all(self):
        for row in self.rows():
            row[CHECKED].value = "是"

    def send(self, through=None):
        self.book.save(path := self.path)
        if through:
            command = [
                "soffice",
                f"-env:UserInstallation={(self.desk.root / 'office').as_uri()}",
                "--headless",
            ]
            subprocess.run(
                [*command, "--convert-to", through, "--outdir", self.desk.project, path],
                check=True,
                timeout=300,
            )
            path = self.desk.project / f"{path.stem}.{through.partition(':')[0]}"
        return self.desk.ok("context", "review", "--import", path)


def report(desk):
    return desk.text(desk.ok("context", "report")["reportPath"])


def test_it_holds_a_sample_with_context_choices_and_the_codebook(desk):
    coded(desk, copies=4)
    book = Book(desk)
    assert len(book.rows()) == 50 and all("笔记：标题" in row[1].value for row in book.rows())
    assert len(book.sheet.data_validations.dataValidation) == 3
    assert {row[THEME].value for row in book.rows()} == {
        "价格",
        "物流",
        "噪音",
        "（其他）",
        "（噪音）",
    }
    assert book.send()["changed"] == 0 and Book(desk).path != book.path
    assert desk.ok("context", "codebook", "--set", book.path)["themes"][0]["group"] == "购买"


def test_a_formula_stays_text(desk):
    desk.table("data/a.csv", ("content",), ["=1+1 太贵了"], ["-2 太贵了"])
    desk.prepare(name="评论")
    set_codebook(desk)
    label_all(desk)
    assert {(row[TEXT].value, row[TEXT].data_type) for row in Book(desk).rows()} == {
        ("=1+1 太贵了", "s"),
        ("-2 太贵了", "s"),
    }


@pytest.mark.parametrize(
    "through",
    [
        None,
        *(
            pytest.param(each, marks=needs_office)
            for each in ("xlsx", "xls", "ods", "csv:Text - txt - csv (StarCalc):44,34,76")
        ),
    ],
)
def test_it_reads_back_sorted_filtered_and_with_columns_added(desk, through):
    coded(desk)
    book, before = Book(desk), labels(desk)
    book.check_all()
    book.rows("物流太慢")[0][THEME].value = "价格"  # One given wrongly, and one missed.
    book.rows("天气")[0][THEME + 2].value = "噪音"  # One missed.
    book.rows("买不起")[0][STANCE].value = "诉求"
    book.rows("哈哈")[0][CHECKED].value = None
    rows = sorted(([cell.value for cell in row] for row in book.rows()), key=lambda row: row[TEXT])
    for cells, values in zip(book.rows(), rows, strict=True):
        for cell, value in zip(cells, values, strict=True):
            cell.value = value
    book.sheet.row_dimensions[3].hidden = True
    book.sheet.insert_cols(1)
    book.sheet["A1"], book.sheet["A2"] = "我的备注", "再看看"
    result = book.send(through)
    assert (result["changed"], result["problems"]) == (3, 0)
    assert [result["agreement"][name] for name in ("records", "precision", "recall")] == [
        15,
        13 / 14,
        13 / 15,
    ]
    assert "不该标：物流太慢" in result["message"] and book.send()["changed"] == 0
    clone(desk)
    assert "随机抽取的 15 条" in report(desk) and "93% (68–99%)" in report(desk)
    desk.ok("context", "undo")
    assert labels(desk) == before and "随机抽取的" not in report(desk)


def test_a_damaged_row_is_named_and_spoils_no_other(desk):
    coded(desk)
    book = Book(desk)
    book.check_all()
    good, *bad = book.rows("多少钱")[:1] + book.rows("贵")
    good[THEME].value = "物流"
    bad[0][THEME].value, bad[1][STANCE].value, bad[2][ID].value, bad[3][TEXT].value = (
        "售后",
        "生气",
        1.2e14,
        "完全是别的话",
    )
    result = book.send()
    assert (result["changed"], result["problems"], result["agreement"]["records"]) == (1, 4, 12)
    assert (
        all(f"第 {row[0].row} 行" in result["message"] for row in bad)
        and "售后" in result["message"]
    )
    assert desk.refused("context", "review", "--import", "data/notes.csv") == "no_sheet"


def test_the_reports_evidence_sheet_imports_too(desk):
    coded(desk)
    book = Book(desk, desk.ok("context", "report")["evidencePath"])
    assert book.send()["changed"] == 0
    sheet = next(each for each in book.book if "was" in [cell.value for cell in each[1]])
    theme, stance = ([cell.value for cell in sheet[1]].index(name) for name in ("主题", "态度"))
    records = [record_with(desk, word) for word in ("物流太慢", "哈哈", "买不起")]
    rows = [
        next(row for row in sheet.iter_rows() if each["id"] in [cell.value for cell in row])
        for each in records
    ]
    rows[0][theme].value, rows[1][theme].value = "价格", "噪音"
    sheet.append([cell.value for cell in rows[2]])
    sheet[sheet.max_row][theme].value, sheet[sheet.max_row][stance].value = "物流", "正面"
    result = book.send()
    assert (result["changed"], result["agreement"]["records"]) == (3, 0)
    assert [set(stances(desk, each)) for each in records] == [{"价格"}, {"噪音"}, {"价格", "物流"}]


def test_a_theme_that_is_over_counted_is_flagged_until_its_rows_have_rewritten_it(desk):
    coded(desk, copies=4)
    book = Book(desk, None, "--size", 40)
    book.check_all()
    for row in book.rows("多少钱"):
        row[THEME].value = "（其他）"
    book.send()
    assert "模型多算了" in report(desk)
    set_codebook(desk, "价|价格|只算嫌贵，问价不算")
    assert "随机抽取的 40 条" in report(desk)
    desk.ok("context", "recode", "价格", "--all")
    label_all(desk, {"贵": "价-"}, rest="other")
    assert sizes(desk, "theme")["价格"] == 16
    after = report(desk)
    assert "不能再证明其标注质量：价格。" in after and "模型多算了" not in after
    assert "随机抽取的 40 条" in after  # They still vouch for the other themes.
    fresh = Book(desk)
    assert len(fresh.rows()) == 24
    fresh.check_all()
    assert fresh.send()["agreement"]["precision"] == 1


@pytest.mark.parametrize("is_split_first", [False, True])
def test_a_review_that_is_ticked_as_right_keeps_no_split_theme_alive(desk, is_split_first):
    coded(desk)
    book = Book(desk)
    book.check_all()
    if not is_split_first:
        book.send()
    desk.ok("context", "recode", "价格", "--into", "太贵: 嫌贵", "--into", "问价: 问多少钱")
    label_all(desk, {"贵": "太贵-", "多少钱": "问价?"})
    if is_split_first:
        assert book.send()["agreement"]["precision"] == 1
    assert sizes(desk, "theme") == {
        "太贵": 4,
        "问价": 4,
        "物流": 4,
        "噪音": 2,
        "other": 2,
        "noise": 2,
    }


def test_two_copies_of_a_review_may_each_be_half_checked(desk):
    coded(desk)
    first = Book(desk)
    second = Book(desk, first.path)
    for row in first.rows("多少钱"):
        row[CHECKED].value, row[THEME].value = "是", "（其他）"
    for row in second.rows("贵"):
        row[CHECKED].value = "是"
    assert first.send()["changed"] == 4
    result = second.send()
    assert (result["changed"], sizes(desk, "theme")["价格"]) == (0, 4)
    assert (result["agreement"]["records"], result["agreement"]["precision"]) == (8, 6 / 10)


def test_a_row_is_compared_with_its_own_workbook(desk):
    coded(desk)
    record = record_with(desk, "物流太慢")
    older = Book(desk)
    desk.ok("context", "label", record["id"], "噪音", "--instead-of", "物流")
    newer = Book(desk)
    clone(desk)
    assert older.send()["changed"] == 0 and stances(desk, record).keys() == {"噪音"}
    newer.rows(record["text"])[0][THEME].value = "物流"
    assert newer.send()["changed"] == 1 and stances(desk, record).keys() == {"物流"}


@needs_shared
@needs_office
def test_agreement_with_asaps_annotators_equals_a_count_made_apart(desk):
    with (SHARED / "samples/asap-reviews-zh/input/点评.csv").open(
        encoding="utf-8-sig", newline=""
    ) as file:
        rows = list(csv.DictReader(file))
    aspects, pick = list(rows[0])[3:], random.Random(5)
    desk.table(
        "data/a.csv", ("index", "reviewbody"), *((row["index"], row["reviewbody"]) for row in rows)
    )
    desk.prepare(name="点评")
    set_codebook(desk, "\n".join(f"a{number}|{name}|-" for number, name in enumerate(aspects)))
    truth = {
        row["reviewbody"][:12]: {name for name in aspects if float(row[name]) != -2} for row in rows
    }
    model = {
        text: {name for name in aspects if (name in own) != (pick.random() < 0.1)}
        for text, own in truth.items()
    }
    while unit := desk.ok("context", "next")["unitId"]:
        lines = [
            f"{ref} {name}="
            for ref, text in texts_of(desk, unit).items()
            for name in model[text[:12]]
        ]
        save(desk, unit, "\n".join([*lines, "rest other"]))
    book = Book(desk)
    book.check_all()
    drawn = [row[TEXT].value[:12] for row in book.rows()]
    for row, text in zip(book.rows(), drawn, strict=True):
        for cell in row[THEME:]:
            cell.value = None
        row[THEME].value = "; ".join(truth[text])
    both, by_model, by_people = (
        sum(map(len, sets))
        for sets in zip(*((model[t] & truth[t], model[t], truth[t]) for t in drawn), strict=True)
    )
    found = book.send("xlsx")["agreement"]
    assert (found["records"], found["precision"], found["recall"]) == (
        50,
        both / by_model,
        both / by_people,
    )


def test_a_split_and_a_review_of_format_2_are_known_after_the_upgrade(desk):
    coded(desk)
    book = Book(desk)
    desk.ok("context", "recode", "价格", "--into", "太贵: 嫌贵", "--into", "问价: 问多少钱")
    label_all(desk, {"贵": "太贵-", "多少钱": "问价?"})
    themes_path, changes_path = (
        f"outputs/voc-context/{name}.json" for name in ("themes", "changes")
    )
    themes, changes = desk.json(themes_path), desk.json(changes_path)
    for entry in themes["themes"]:
        del entry["parts"]
    (rows,) = changes.pop("workbooks").values()
    changes["reviews"] = {id: {"labels": rows[id], "checked_at": 0, "used_at": 0} for id in rows}
    for path, document in ((themes_path, themes), (changes_path, changes)):
        desk.write(path, json.dumps(document | {"formatVersion": 2}))
    clone(desk)
    book.sheet.delete_cols(book.sheet.max_column)
    book.check_all()
    assert book.send()["agreement"]["records"] == 16
    assert "价格" not in sizes(desk, "theme")
