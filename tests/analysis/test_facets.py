"""Facets: asking, answering, counting, and what becomes of the answers afterwards."""

import sqlite3
from contextlib import closing

import pytest

from tests.analysis.coding import (
    RULES,
    clone,
    coded,
    label_all,
    query,
    record_with,
    save,
    set_codebook,
    sizes,
    study,
    texts_of,
)
from voc_hooks.analysis.facets import asking
from voc_hooks.analysis.facets.answer_lines import sort_lines
from voc_hooks.store.facets import Facet
from voc_hooks.task.project import DATABASE

VALUES = ("--value", "想买: 还没买", "--value", "买过: 已经收到")
STAGE = {"多少钱": "想买", "物流": "买过", "风扇": "买过"}
# Each note has eight comments, of which one is noise.
TWO_NOTES = {"想买": 4, "买过": 6, "无法判断": 4, None: 2}


def ask(desk, name="阶段", values=VALUES):
    data = desk.ok("context", "facet", name, *values)
    return {"records": data["records"], "unitIds": data["unitIds"]}


def answer_line(texts, rules=STAGE):
    entries = [
        f"{ref} {value}"
        for ref, text in texts.items()
        for word, value in rules.items()
        if word in text
    ]
    return ", ".join([*entries, "rest ?"])


def answer_all(desk, line=answer_line):
    """Do the facets' units, and return the texts that were read."""
    read = []
    while unit := desk.ok("context", "next")["unitId"]:
        assert unit.startswith("facet-")
        texts = texts_of(desk, unit)
        reply = save(desk, unit, line(texts), summary="")
        assert "error" not in reply, reply["assistantMessage"] + desk.log()
        read += texts.values()
    return read


def label_lines(texts):
    lines = [
        f"{ref} {label}"
        for ref, text in texts.items()
        for word, label in RULES.items()
        if word in text
    ]
    return "\n".join([*lines, "rest noise"])


def label_and_answer_all(desk):
    while (taken := desk.run("context", "next"))["data"]["unitId"]:
        unit = taken["data"]["unitId"]
        assert not unit.startswith("facet-")
        assert "- 想买: 还没买" in taken["assistantMessage"]
        texts = texts_of(desk, unit)
        reply = save(desk, unit, f"{label_lines(texts)}\n阶段: {answer_line(texts)}")
        assert "error" not in reply, reply["assistantMessage"]


def answered(desk):
    ids = coded(desk)
    ask(desk)
    answer_all(desk)
    return ids


def test_a_facet_reads_the_base_once_and_changes_no_theme(desk):
    coded(desk)
    before = query(desk, "--by", "theme")
    asked = desk.run("context", "facet", "阶段", *VALUES)
    assert (asked["data"]["records"], asked["data"]["unitIds"]) == (14, ["facet-1"])
    assert "token" in asked["assistantMessage"].splitlines()[0]
    assert sizes(desk, "阶段") == {None: 16}
    assert len(answer_all(desk)) == 14
    assert query(desk, "--by", "theme") == before
    assert sizes(desk, "阶段") == TWO_NOTES
    assert sizes(desk, "theme", "--where", "阶段=买过") == {"物流": 4, "价格": 2, "噪音": 2}
    assert query(desk, "--theme", "价格", "--where", "阶段=买过")["base"]["records"] == 6
    said = desk.run("context", "query", "--by", "阶段")["assistantMessage"]
    assert "2 条记录的“阶段”尚未判断" in said
    assert ask(desk) == {"records": 0, "unitIds": []}


def test_a_bad_value_is_sent_back_and_the_right_ones_wait(desk):
    coded(desk)
    ask(desk)
    desk.ok("context", "next")
    refused = save(desk, "facet-1", "1-3 想买, 4 退货, rest 买过", summary="")
    assert "error" in refused and "想买, 买过, ?" in refused["assistantMessage"]
    assert sizes(desk, "阶段") == {None: 16}
    assert "error" not in save(desk, "facet-1", "4 ?", summary="")
    assert sizes(desk, "阶段") == {"想买": 3, "买过": 10, "无法判断": 1, None: 2}


@pytest.mark.parametrize(
    "lines", ["1 想买, 1 买过", "99 想买", "rest 想买, rest ?", "rest noise", "3-1 想买", "想买"]
)
def test_what_is_sent_back(desk, lines):
    coded(desk)
    ask(desk)
    assert "error" in save(desk, "facet-1", lines, summary="")


def test_facets_asked_before_the_units_are_begun_share_them(desk):
    coded(desk)
    ask(desk)
    assert ask(desk, "语气", ("--value", "急", "--value", "缓"))["unitIds"] == ["facet-2"]
    assert save(desk, "facet-1", "rest ?", summary="")["error"]["code"] == "unknown_unit"
    assert "error" in save(desk, "facet-2", "rest ?", summary="")
    read = answer_all(desk, lambda texts: f"阶段: {answer_line(texts)}\n语气:\n1,2 急\nrest 缓")
    assert len(read) == 14
    assert sizes(desk, "阶段") == TWO_NOTES
    assert sizes(desk, "语气") == {"急": 2, "缓": 12, None: 2}


def test_a_facet_asked_first_is_answered_beside_the_labels_and_in_later_material(desk):
    ids = study(desk)
    set_codebook(desk)
    assert ask(desk) == {"records": 0, "unitIds": []}
    label_and_answer_all(desk)
    assert sizes(desk, "阶段") == TWO_NOTES
    header = ("comment_id", "note_id", "user_id", "content")
    desk.table("data/later.csv", header, ("c99", ids[0], "u99", "物流还是很慢"))
    desk.prepare(name="评论")
    label_and_answer_all(desk)
    assert sizes(desk, "阶段") == TWO_NOTES | {"买过": 7}


def test_answers_outlive_a_refusal_of_the_labels(desk):
    study(desk, notes=1)
    set_codebook(desk)
    ask(desk)
    unit = desk.ok("context", "next")["unitId"]
    texts = texts_of(desk, unit)
    lines = f"{label_lines(texts)}\n1 怪-\n阶段: {answer_line(texts)}"
    assert "error" in save(desk, unit, lines)
    assert "error" not in save(desk, unit, "1 other")
    assert sizes(desk, "阶段") == {"想买": 2, "买过": 3, "无法判断": 2, None: 1}


def test_what_workers_skip_is_asked_again_but_not_for_ever(desk):
    study(desk, notes=1)
    set_codebook(desk)
    ask(desk)
    unit = desk.ok("context", "next")["unitId"]
    saved = save(desk, unit, label_lines(texts_of(desk, unit)))
    assert "还没有回答" in saved["assistantMessage"]
    assert len(answer_all(desk, lambda texts: "1 想买")) == 7 + 6
    assert ask(desk, values=())["records"] == 5


def test_a_sample_and_then_the_rest(desk):
    study(desk, copies=3)
    set_codebook(desk)
    desk.prepare("--sample", "16", name="评论")
    label_all(desk)
    base = query(desk)["base"]["records"]
    assert ask(desk)["records"] == base <= 16
    answer_all(desk)
    desk.prepare("--sample", "0", name="评论")
    label_and_answer_all(desk)
    assert sizes(desk, "阶段") == {value: 3 * size for value, size in TWO_NOTES.items()}


def test_other_values_a_removal_and_their_undoing(desk):
    answered(desk)
    desk.ok("context", "label", record_with(desk, "天气")["id"], "阶段=想买")
    corrected = TWO_NOTES | {"想买": 5, "无法判断": 3}
    assert sizes(desk, "阶段") == corrected
    assert ask(desk, values=("--value", "想买", "--value", "退货"))["records"] == 13
    assert sizes(desk, "阶段") == {"想买": 1, None: 15}
    desk.ok("context", "undo")
    assert desk.ok("context", "next")["unitId"] is None
    desk.ok("context", "facet", "阶段", "--remove")
    assert desk.run("context", "query", "--by", "阶段")["error"]["code"] == "unknown_field"
    clone(desk)
    desk.ok("context", "undo")
    assert sizes(desk, "阶段") == corrected
    desk.ok("context", "undo")
    assert sizes(desk, "阶段") == TWO_NOTES


def test_a_reopened_unit_replaces_the_models_answers_and_not_a_persons(desk):
    answered(desk)
    record = record_with(desk, "天气")["id"]
    desk.ok("context", "label", record, "阶段=想买")
    desk.ok("context", "reopen", "facet-1")
    answer_all(desk, lambda texts: "rest 买过")
    assert sizes(desk, "阶段") == {"买过": 13, "想买": 1, None: 2}
    assert desk.ok("context", "label", record, "阶段", "--remove")["value"] == "买过"
    desk.ok("context", "undo")
    desk.ok("context", "undo")
    assert sizes(desk, "阶段") == TWO_NOTES | {"想买": 5, "无法判断": 3}


def test_answers_outlive_a_clone_a_rename_and_a_regrouping(desk):
    answered(desk)
    clone(desk)
    assert sizes(desk, "阶段") == TWO_NOTES
    (desk.project / "data/comments.csv").rename(desk.project / "data/all.csv")
    desk.prepare(name="评论")
    assert sizes(desk, "阶段") == TWO_NOTES
    desk.prepare("--group-by", "user_id", name="评论")
    assert sizes(desk, "阶段") == TWO_NOTES


def test_values_may_be_numbers(desk):
    coded(desk)
    ask(desk, "人数", ("--value", "1", "--value", "2", "--value", "3-5"))
    answer_all(desk, lambda texts: "1,2 1, 3 3-5, rest 2")
    found = [query(desk, "--where", f"人数={value}")["total"] for value in ("1", "2", "3-5")]
    assert [total["records"] for total in found] == [2, 11, 1]
    assert desk.ok("context", "facet")["facets"][0]["values"] == {"1": 2, "2": 11, "3-5": 1}


def reviews(desk):
    rows = [(f"物流太慢了{n}", ("北京", "上海")[n % 2], f"u{n}") for n in range(12)]
    desk.table("data/a.csv", ("content", "province", "user_id"), *rows)
    desk.prepare(name="评论")
    set_codebook(desk)
    label_all(desk)


def test_columns_stay_beside_answers_which_follow_a_new_reading(desk):
    reviews(desk)
    ask(desk)
    answer_all(desk, lambda texts: "1-3 想买, rest 买过")
    assert sizes(desk, "province", "--where", "阶段=想买") == {"北京": 2, "上海": 1}
    before = record_with(desk, "慢了0")["id"]
    desk.ok("context", "columns", "--set", "user_id=ignore")
    assert record_with(desk, "慢了0")["id"] != before
    assert sizes(desk, "province", "--where", "阶段=想买") == {"北京": 2, "上海": 1}
    desk.ok("context", "facet", "阶段", "--remove")
    assert sizes(desk, "province") == {"北京": 6, "上海": 6}


def test_a_later_column_of_the_same_name_does_not_mix_with_the_answers(desk):
    reviews(desk)
    ask(desk, "city")
    answer_all(desk)
    rows = [(f"风扇噪音很大{n}", ("北京", "上海")[n % 2]) for n in range(12)]
    desk.table("data/b.csv", ("content", "city"), *rows)
    desk.prepare(name="评论")
    assert sizes(desk, "city") == {"买过": 12, None: 12}
    assert sizes(desk, "city (column)") == {"北京": 6, "上海": 6, None: 12}


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (("Province", *VALUES), "name_of_column"),
        (("month", *VALUES), "name_of_field"),
        (("a=b", *VALUES), "bad_name"),
        (VALUES, "bad_name"),
        (("阶段",), "bad_values"),
        (("阶段", "--value", "a", "--value", "A"), "repeated_value"),
        (("阶段", "--remove"), "unknown_facet"),
    ],
)
def test_what_cannot_be_a_facet(desk, arguments, code):
    reviews(desk)
    assert desk.run("context", "facet", *arguments)["error"]["code"] == code
    assert desk.ok("context", "facet")["facets"] == []


def test_the_report_cites_a_facet_and_says_who_answered(desk):
    answered(desk)
    conclusions = '{"answer": "价格。", "findings": [{"theme": "价格", "where": ["阶段=买过"], '
    conclusions += '"claim": "买过的人里有{share}嫌贵。", "action": "降价。"}]}'
    report = desk.ok("context", "report", "--conclusions", "-", stdin=conclusions)
    text = desk.text(report["reportPath"])
    assert "买过的人里有" in text and "33%" in text
    assert "由模型根据 14 条记录的文字判断，其中 4 条（29%）无法判断" in text


def test_the_report_names_a_facets_groups_but_not_those_it_cannot_tell(desk):
    texts = ("物流太慢了", "多少钱一瓶", "实在太贵了")
    desk.table(
        "data/a.csv", ("content", "user_id"), *((f"{texts[n % 3]}{n}", n) for n in range(240))
    )
    desk.prepare(name="评论")
    set_codebook(desk)
    label_all(desk)
    ask(desk)
    answer_all(desk)
    report = desk.text(desk.ok("context", "report")["reportPath"])
    named = [line for line in report.splitlines() if line.startswith("- ") and "阶段" in line]
    assert any("买过" in line and "80" in line for line in named)
    assert [line for line in named if "无法判断" in line and "由模型" not in line] == []


WHO = Facet(1, "who", "", {"pro": "", "pro user": "", "18-24": "", "other": ""})


@pytest.mark.parametrize(
    ("text", "has_labels", "entries", "others"),
    [
        ("1-5,9pro,7prouser,rest?", False, [("1-5,9", "pro"), ("7", "pro user"), ("", "?")], []),
        (
            "1,2 18-24, 3 Pro User 4 pro",
            False,
            [("1,2", "18-24"), ("3", "pro user"), ("4", "pro")],
            [],
        ),
        ('["who: 1 pro+“x”", "2 cannot tell"]', False, [("1", "pro"), ("2", "?")], []),
        ("1 professional, 2 pro", False, [("1", None), ("2", "pro")], []),
        ("3a-,rest noise,who:3 pro", True, [("3", "pro")], ["3a-,rest noise"]),
        ("who: 3 pro\n4 other", True, [("3", "pro")], ["4 other"]),
        ("who:\n3 pro\n4 a-\n5 other", True, [("3", "pro")], ["4 a-", "5 other"]),
        ("3 a-“so, who: 4 pro”", True, [], ["3 a-“so, who: 4 pro”"]),
    ],
)
def test_lines_of_answers(text, has_labels, entries, others):
    found = sort_lines(text, [WHO], has_labels=has_labels)
    assert [(entry.refs, entry.value) for entry in found.entries.get(1, [])] == entries
    assert found.others == others


def test_the_base_is_packed_for_a_facet_while_the_task_is_unlocked(desk, monkeypatch):
    coded(desk)
    make_extracts = asking.make_extracts
    packed = []

    def make_beside_another_writer(task, *arguments):
        with closing(sqlite3.connect(task.project.path(DATABASE), timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")
        packed.append(arguments)
        return make_extracts(task, *arguments)

    monkeypatch.setattr(asking, "make_extracts", make_beside_another_writer)
    assert ask(desk)["records"] == 14
    assert len(packed) == 1
