"""A labelled task whose reading improves keeps its labels, and tells which figures have moved."""

import pytest

from tests.analysis.coding import every_record, label_all, record_with, set_codebook, stances

HEADER = ["用户", "评论内容", "评价词", "类型", "商家回复"]
ROWS = [
    ["甲一", "价格太贵了，实在是买不起", "较差", "评价", "解释：感谢您的支持和理解"],
    ["乙二", "物流太慢了，等了整整十天", "还行", "评价", "解释：我们会继续努力改进"],
    ["丙三", "噪音很大，半夜吵得睡不着", "较差", "评价", "用了一个月，噪音更大了，后悔"],
    ["丙三", "噪音很大，半夜吵得睡不着啊", "较差", "评价", ""],
    ["丁四", "别家更贵，快来我的店里看看", "力荐", "广告", ""],
]


@pytest.fixture
def task(desk):
    desk.table("data/a.csv", HEADER, *ROWS)
    desk.prepare(name="评论")
    set_codebook(desk)
    label_all(desk)
    for word in ("等了整整", "睡不着啊", "别家"):
        desk.ok("context", "label", record_with(desk, word)["id"], "价格", "--stance", "positive")
    return desk


def labels(desk):
    return {
        record["text"]: sorted(
            (each["theme"], each["stance"], each["by"]) for each in record["labels"]
        )
        for record in every_record(desk)
    }


def assert_finished(desk):
    status = desk.ok("context", "status")
    assert status["nextUnitId"] is None
    assert status["warnings"] == []


@pytest.mark.parametrize(
    "flags",
    [
        ("--set", "评价词=rating", "--map", "评价词:较差=2", "--map", "评价词:力荐=5"),
        ("--set", "用户=ignore"),
        ("--set", "类型=key"),
        ("--encoding", "utf-8"),
        ("--repeat", "none"),
    ],
)
def test_every_label_stays(task, flags):
    before = labels(task)
    task.ok("context", "columns", *flags)
    assert labels(task) == before
    assert_finished(task)


@pytest.mark.parametrize("rule", ["类型=广告", "评论内容=别家*"])
def test_a_dropped_record_is_not_missed_and_comes_back_with_its_labels(task, rule):
    before = labels(task)
    reply = task.ok("context", "columns", "--drop", rule)
    assert reply["moved"] == ["记录数 5 → 4", "人数 4 → 3", "基数 5 → 4", "价格 4 → 3"]
    assert_finished(task)
    task.ok("context", "columns", "--reset", "*")
    assert labels(task) == before
    assert_finished(task)


def test_a_persons_label_of_a_repeat_goes_to_the_record_that_stays(task):
    task.ok("context", "columns", "--repeat", "用户")
    assert len(labels(task)) == 4
    assert stances(task, record_with(task, "睡不着")) == {
        "噪音": ("negative", "model"),
        "价格": ("positive", "person"),
    }
    assert_finished(task)


def test_words_that_turn_out_to_be_a_customers_are_coded(task):
    before = labels(task)
    task.ok("context", "columns", "--reply", "商家回复=解释：*")
    assert label_all(task) == [ROWS[2][4]]
    assert labels(task) == before | {ROWS[2][4]: [("噪音", "negative", "model")]}


def test_labels_outlast_a_better_encoding(desk):
    lines = ["text", *(f"Slow post {n}: čekal jsem deset dní a škoda řeči" for n in range(4))]
    (desk.project / "data").mkdir(exist_ok=True)
    (desk.project / "data/a.tsv").write_bytes("\n".join(lines).encode("cp1250"))
    desk.prepare()
    set_codebook(desk)
    label_all(desk, {"Slow": "物-"})
    desk.ok("context", "label", record_with(desk, "post 2")["id"], "价格")
    before = labels(desk)
    desk.ok("context", "columns", "--encoding", "cp1250")
    assert list(labels(desk)) == lines[1:] != list(before)
    assert list(labels(desk).values()) == list(before.values())
    assert_finished(desk)


def test_after_an_update_any_command_reads_by_the_new_rules_and_tells_what_moved(task, monkeypatch):
    before = labels(task)
    for module in ("material.ingest.files", "material.packs.builder", "operations.refresh"):
        monkeypatch.setattr(f"voc_hooks.{module}.own_fingerprint", lambda: "later")
    rule = "voc_hooks.material.reading.apply.table_records.is_stand_in"
    monkeypatch.setattr(rule, lambda cell: cell == ROWS[0][1])
    del before[ROWS[0][1]]
    assert labels(task) == before
    (warning,) = task.ok("context", "status")["warnings"]
    assert "记录数 5 → 4, 人数 4 → 3, 基数 5 → 4, 价格 4 → 3" in warning
