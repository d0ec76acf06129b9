"""Labels that name a brand: from the worker's line to the count, and their corrections."""

import json

import openpyxl
import pytest

from tests.analysis.coding import (
    clone,
    every_record,
    label_all,
    query,
    record_with,
    save,
    set_codebook,
    sizes,
    texts_of,
)
from tests.analysis.test_review import CHECKED, THEME, Book
from tests.hooks.test_workers import Worker
from voc_hooks.analysis.coding import notation

THEMES = "续|续航|电池\n信|信号|网络"
LIST = [
    {"subject": "华为", "aliases": ["菊厂"]},
    {"subject": "小米", "aliases": ["米", "Xiaomi"], "own": True},
]
RULES = {
    "不如": "续-@小米续+@菊厂",
    "掉电": "续-@小米12",
    "真香": "*+@华为",
    "断流": "信-@荣耀",
    "都一样": "续=",
}
TEXTS = ["小米续航不如华为", "12掉电快", "华为真香", "荣耀老断流", "电池都一样", "哈哈"]


def study(desk, subjects=LIST):
    desk.table("data/a.csv", ("content",), *([text] for text in TEXTS))
    desk.prepare(name="手机")
    set_codebook(desk, THEMES)
    if subjects:
        give_subjects(desk, subjects)


def give_subjects(desk, subjects):
    return desk.ok("context", "codebook", "--subjects", desk.write("s.json", json.dumps(subjects)))


def coded(desk):
    study(desk)
    label_all(desk, RULES)


def labels_with(desk, word):
    labels = record_with(desk, word)["labels"]
    return sorted((each["theme"], each.get("subject", ""), each["stance"]) for each in labels)


def by_subject(desk, *flags):
    return {name: size for name, size in sizes(desk, "subject", *flags).items() if name}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("3 续航-@小米 续航+@华为", ["3续航-小米", "3续航+华为"]),
        ("3续-@小米续+@华为,4信-", ["3续-小米", "3续+华为", "4信-"]),
        ("3续-@小米“不行”信+＠华为", ["3续-小米不行", "3信+华为"]),
        ("3续-“不行”@小米", ["3续-小米不行"]),
        ("3续@小米-", ["3续-小米"]),
        ("3续-@小米+@华为", ["3续-小米", "3续+华为"]),
        ("3续-@小米@华为", ["3续-华为", "3续-小米"]),
        ("3*+@华为续-@荣耀信-@小米12", ["3*+华为", "3续-荣耀", "3信-小米12"]),
        ("3+@华为,4-@小米", ["3*+华为", "4*-小米"]),
        ("3续-@小米乱+@华为", ["3续-小米", "3乱+华为"]),
        ("3续-@One Plus信+@Coca-Cola", ["3续-One Plus", "3信+Coca-Cola"]),
        (">12^7续-@小米", ["12续-小米"]),
    ],
)
def test_a_subject_is_read_however_it_is_joined(line, expected):
    written = notation.read(line, ["续", "续航", "信"], ["小米", "华为", "One Plus"])
    signs = {"positive": "+", "negative": "-"}
    found = [
        f"{','.join(each.refs)}{each.theme}{signs[each.stance]}{each.subject}{each.quote or ''}"
        for each in written.findings
    ]
    assert (found, written.bad_lines) == (expected, [])


def test_each_subject_has_its_own_stance_and_a_record_counts_once(desk):
    coded(desk)
    for _ in range(2):
        assert by_subject(desk, "--theme", "续航", "--stance", "negative") == {"小米": 2}
        assert by_subject(desk) == {"小米": 2, "华为": 2, "荣耀": 1}
        assert sizes(desk, "stance", "--theme", "续航") == {
            "negative": 2,
            "positive": 1,
            "neutral": 1,
        }
        assert query(desk, "--theme", "续航")["total"]["records"] == 3
        assert len(every_record(desk, "--where", "subject=xiaomi", "--stance", "negative")) == 2
        assert len(every_record(desk, "--theme", "续航", "--where", "subject=")) == 1
        assert labels_with(desk, "真香") == [("整体评价", "华为", "positive")]
        clone(desk)
    themes = {each["theme"]: each for each in desk.ok("context", "report")["themes"]}
    assert themes["续航"]["records"] == 3
    refused = desk.run("context", "query", "--where", "subject=苹果")
    assert "华为" in refused["assistantMessage"]


def test_a_task_with_no_subjects_is_told_nothing_of_them(desk):
    study(desk, subjects=None)
    assert "@" not in desk.run("context", "next")["assistantMessage"]
    give_subjects(desk, LIST)
    assert "@小米|米,Xiaomi\n@华为|菊厂" in desk.run("context", "next")["assistantMessage"]


def test_a_list_may_be_a_table_and_a_bad_one_changes_nothing(desk):
    study(desk, subjects=None)
    desk.table("s.csv", ("品牌", "别名", "是否自家"), ("华为", "菊厂、HW", ""), ("小米", "", "是"))
    shown = desk.ok("context", "codebook", "--subjects", "s.csv")["subjects"]
    found = [(each["subject"], each["aliases"], each["own"]) for each in shown]
    assert found == [("小米", [], True), ("华为", ["菊厂", "HW"], False)]
    for bad in ('[{"aliases": ["x"]}]', "[]", "[{", '["a|x", "b|x"]', '["other"]'):
        assert "error" in desk.run("context", "codebook", "--subjects", desk.write("b.json", bad))
    assert desk.ok("context", "codebook")["subjects"] == shown
    desk.ok("context", "undo")
    assert "subjects" not in desk.ok("context", "codebook")


def test_subjects_merge_and_rename_like_themes(desk):
    coded(desk)
    before = by_subject(desk)
    desk.ok("context", "themes", "merge", "荣耀", "--into", "华为")
    desk.ok("context", "themes", "rename", "@小米", "Xiaomi")
    assert by_subject(desk) == {"Xiaomi": 2, "华为": 3}
    assert desk.ok("context", "codebook")["subjects"][0]["own"]
    desk.ok("context", "themes", "merge", "华为", "--into", "Xiaomi")
    assert labels_with(desk, "不如") == [("续航", "Xiaomi", "mixed")]
    clone(desk)
    for _ in range(3):
        desk.ok("context", "undo")
    assert by_subject(desk) == before
    desk.ok("context", "themes", "merge", "荣耀", "--into", "other")
    assert labels_with(desk, "断流") == [("信号", "", "negative")]


def test_a_person_corrects_one_subjects_label(desk):
    coded(desk)
    both = record_with(desk, "不如")["id"]
    refused = desk.run("context", "label", both, "续航", "--stance", "neutral")
    assert refused["error"]["code"] == "which_subject"
    desk.ok("context", "label", both, "续航", "--subject", "米", "--stance", "neutral")
    desk.ok("context", "label", both, "续航", "--subject", "荣耀", "--instead-of", "华为")
    assert labels_with(desk, "不如") == [("续航", "小米", "neutral"), ("续航", "荣耀", "positive")]
    desk.ok("context", "label", both, "续航", "--remove")
    assert labels_with(desk, "不如") == [("other", "", "neutral")]
    desk.ok("context", "label", record_with(desk, "都一样")["id"], "续航", "--subject", "华为")
    assert labels_with(desk, "都一样") == [("续航", "华为", "neutral")]


def test_subjects_that_come_late_are_applied_by_a_recode(desk):
    study(desk, subjects=None)
    label_all(desk, {"不如": "续~", "掉电": "续-", "断流": "信-", "真香": "other"})
    desk.ok("context", "label", record_with(desk, "掉电")["id"], "续航", "--stance", "request")
    give_subjects(desk, LIST)
    assert desk.ok("context", "recode", "subjects")["records"] == 4
    label_all(desk, {word: RULES[word] for word in ("不如", "掉电", "真香")}, rest="other")
    assert labels_with(desk, "不如") == [("续航", "华为", "positive"), ("续航", "小米", "negative")]
    assert labels_with(desk, "掉电") == [("续航", "小米", "request")]
    assert labels_with(desk, "断流") == [("信号", "", "negative")]
    desk.ok("context", "undo")
    assert by_subject(desk) == {}


def test_a_split_keeps_the_subjects(desk):
    coded(desk)
    desk.ok("context", "recode", "续航", "--into", "耗电: 掉电快", "--into", "容量: 电池大小")
    label_all(desk, {"不如": "容量-@小米容量+@华为", "掉电": "耗电-"}, rest="other")
    assert labels_with(desk, "掉电") == [("耗电", "小米", "negative")]
    assert by_subject(desk, "--theme", "容量") == {"小米": 1, "华为": 1}


@pytest.mark.parametrize("column", ["品牌", "subject"])
def test_a_label_that_names_no_subject_takes_its_rows(desk, column):
    rows = [("掉电快", "Xiaomi"), ("掉电快", "苹果"), ("续航不如华为", "小米"), ("哈哈", "苹果")]
    desk.table("data/a.csv", ("content", column), *rows)
    desk.prepare(name="手机")
    set_codebook(desk, THEMES)
    give_subjects(desk, LIST)
    label_all(desk, {"掉电": "续-", "不如": "续-续+@华为"})
    desk.ok("context", "columns", "--set", f"{column}=subject")
    assert by_subject(desk, "--stance", "negative") == {"小米": 2, "苹果": 1}
    record = record_with(desk, "不如")["id"]
    desk.ok("context", "label", record, "信号", "--stance", "negative")
    desk.ok("context", "label", record, "续航", "--subject", "小米", "--remove")
    assert labels_with(desk, "不如") == [("信号", "小米", "negative"), ("续航", "华为", "positive")]
    desk.ok("context", "themes", "rename", "苹果", "Apple")
    clone(desk)
    assert by_subject(desk) == {"小米": 2, "Apple": 1, "华为": 1}


def threads(desk, replies):
    rows = [("t", "c0", "", "新手机到了"), ("t", "c1", "c0", "是华为那台吗")]
    for number in range(2, replies):
        rows.append(("t", f"c{number}", f"c{number - 1}", f"第{number}楼，" + "这台掉电很快，" * 8))
    rows.append(("t", "last", "c1", "它的信号差"))
    desk.table("data/a.csv", ("帖子ID", "评论ID", "父评论ID", "评论内容"), *rows)
    desk.prepare(name="手机")
    set_codebook(desk, THEMES)
    give_subjects(desk, LIST)
    return desk.ok("context", "next")["unitId"]


def page_text(desk, unit, number):
    return desk.run("context", "read", "--unit", unit, "--page", number)["assistantMessage"]


def test_a_reply_is_shown_with_the_comment_that_named_its_subject(desk):
    unit = threads(desk, replies=150)
    assert "^|是华为那台吗" in page_text(desk, unit, 2)
    refs = {text: ref for ref, text in texts_of(desk, unit).items()}
    last_page = page_text(desk, unit, len(desk.pages(unit)))
    assert f">{refs['它的信号差']}^{refs['是华为那台吗']}|" in last_page
    deep = next(ref for text, ref in refs.items() if "第90楼" in text)
    assert "error" not in save(desk, unit, f"{deep}信-@华为,rest other")
    (recode,) = desk.ok("context", "recode", "信号")["unitIds"]
    desk.ok("context", "next")
    assert "^|新手机到了\n^|是华为那台吗\n^|第89楼" in page_text(desk, recode, 1)


def test_a_draft_names_subjects(desk):
    desk.table("data/a.csv", ("content",), *([f"{TEXTS[0]}，第{n}次说了"] for n in range(400)))
    desk.prepare(name="手机")
    unit = desk.ok("context", "codebook", "--draft")["unitId"]
    desk.ok("context", "next")
    assert "error" not in save(desk, unit, f"{THEMES}\n@小米|米,红米\n@华为", summary=None)
    shown = desk.ok("context", "codebook")
    assert [each["theme"] for each in shown["themes"]] == ["续航", "信号"]
    assert [each["aliases"] for each in shown["subjects"]] == [["米", "红米"], []]


def test_a_review_corrects_a_subject_and_measures_it(desk):
    coded(desk)
    book = Book(desk)
    book.check_all()
    (row,) = book.rows("不如")
    shown = [cell.value for cell in row[THEME : THEME + 6]]
    assert shown == ["续航", "负面", "小米", "续航", "正面", "华为"]
    book.rows("掉电")[0][THEME + 2].value = "菊厂"
    book.rows("真香")[0][THEME + 2].value = None
    book.rows("都一样")[0][THEME + 2].value = "不存在"
    imported = book.send()
    assert (imported["changed"], imported["problems"]) == (2, 1)
    assert imported["agreement"]["subject"] == 2 / 4
    clone(desk)
    assert book.send()["changed"] == 0
    assert labels_with(desk, "掉电") == [("续航", "华为", "negative")]
    assert labels_with(desk, "真香") == [("整体评价", "", "positive")]


def test_a_workbook_from_before_the_subjects_still_imports(desk):
    study(desk, subjects=None)
    label_all(desk, {"不如": "续~", "掉电": "续-"})
    book = Book(desk)
    give_subjects(desk, LIST)
    desk.ok("context", "recode", "小米")
    label_all(desk, {word: RULES[word] for word in ("不如", "掉电")}, rest="other")
    book.rows("不如")[0][CHECKED].value = "是"
    book.rows("掉电")[0][THEME + 1].value = "中性"
    assert book.send()["problems"] == 0
    assert labels_with(desk, "掉电") == [("续航", "小米", "neutral")]
    assert labels_with(desk, "不如") == [("续航", "华为", "positive"), ("续航", "小米", "negative")]


def test_the_evidence_sheet_corrects_one_subject(desk):
    coded(desk)
    book = openpyxl.load_workbook(desk.project / desk.ok("context", "report")["evidencePath"])
    (sheet,) = (each for each in book if "was" in [cell.value for cell in each[1]])
    subject = [cell.value for cell in sheet[1]].index("对象")
    for row in sheet.iter_rows(min_row=2):
        if row[subject].value == "华为" and row[0].value == "续航":
            row[subject].value = "荣耀"
    book.save(desk.project / "copy.xlsx")
    assert desk.ok("context", "review", "--import", "copy.xlsx")["changed"] == 1
    assert labels_with(desk, "不如") == [("续航", "小米", "negative"), ("续航", "荣耀", "positive")]


def test_a_merge_of_subjects_takes_nothing_away(desk):
    coded(desk)
    record = record_with(desk, "不如")["id"]
    desk.ok("context", "label", record, "续航", "--subject", "小米", "--remove")
    desk.ok("context", "themes", "merge", "小米", "--into", "华为")
    assert labels_with(desk, "不如") == [("续航", "华为", "positive")]


def test_a_worker_with_small_units_is_told_only_what_it_needs(desk):
    rows = [(f"{note:024x}", f"{text}{note}") for note in range(10, 14) for text in TEXTS]
    desk.table("data/a.csv", ("note_id", "content"), *rows, (f"{13:024x}", "XIAO MI 不错"))
    desk.prepare(name="手机")
    set_codebook(desk, THEMES)
    give_subjects(desk, LIST)
    first = desk.ok("context", "next")["unitId"]
    assert "error" not in save(desk, first, "1*+@华为,rest other")
    reply = Worker(desk, "w1").call("next_unit", read=True)
    assert len(reply.data["unitIds"]) == 3
    assert "@小米|米,Xiaomi\n@华为\n" in reply.message
    assert "`3代码-@小米“…”代码+@华为`" in reply.message
    assert "`4*+@小米`" in reply.message and "整体评价" not in reply.message
    assert reply.page.count("格式：") == 1
    assert reply.page.count("华为真香") == 3
