"""A recode reads only what may change."""

import pytest

from tests.analysis.coding import (
    clone,
    coded,
    label_all,
    record_with,
    save,
    set_codebook,
    sizes,
    stances,
    study,
    texts_of,
)
from tests.analysis.test_review import CHECKED, STANCE, THEME, Book
from tests.desk import chinese
from tests.hooks.test_workers import Worker


def review(desk, corrections):
    """Check one row of each word, and give it this theme."""
    book = Book(desk)
    for word, (theme, stance) in corrections.items():
        row = book.rows(word)[0]
        row[THEME].value = theme
        row[STANCE].value = stance
        row[CHECKED].value = "是"
    book.send()


def recode(desk, *arguments):
    reply = desk.ok("context", "recode", *arguments)
    (unit,) = reply["unitIds"]
    desk.ok("context", "next")
    return unit, texts_of(desk, unit)


OVER = {"请问多少钱": ("（其他）", None)}
UNDER = {"天气": ("物流", "负面")}


def test_an_over_counted_theme_is_read_on_its_own_unchecked_records(desk):
    coded(desk)
    review(desk, OVER)
    _, texts = recode(desk, "价格")
    assert len(texts) == 7
    assert all("贵" in text or "多少钱" in text for text in texts.values())


def test_an_under_counted_theme_is_read_on_the_records_that_lack_it(desk):
    coded(desk)
    review(desk, UNDER)
    _, texts = recode(desk, "物流")
    assert len(texts) == 9
    assert not any("物流" in text for text in texts.values())


def test_a_theme_that_errs_on_both_sides_is_named_too(desk):
    coded(desk)
    review(desk, OVER | {"天气": ("价格", "负面")})
    message = desk.ok("context", "recode", "价格", "物流")["message"]
    assert "已标上和没标上的记录都重读：价格\n" in message
    assert "只重读已标上的记录：物流\n" in message


@pytest.mark.parametrize("rest", ["", "\nrest other", "\nrest noise"])
def test_the_worker_sees_the_labels_and_writes_only_changes(desk, rest):
    coded(desk)
    review(desk, OVER | UNDER)
    unit, texts = recode(desk, "价格", "物流")
    assert len(texts) == 10  # Of 14 in the base, 2 are checked and 2 have 物流 alone.
    clone(desk)
    page = desk.pages(unit)[0]["text"]
    assert "[价-物-]|价格太贵" in page and "[]|今天天气" in page
    assert "噪|" not in page
    assert "这里没列出的主题一律不受影响" in page
    assert "不要新增：价格\n" in page and "已有的不用动：物流\n" in page
    lines = [f"{ref}other" for ref, text in texts.items() if "多少钱" in text]
    lines += [f"{ref}物-" for ref, text in texts.items() if "天气" in text]
    reply = save(desk, unit, ",".join(lines) + rest, summary="")
    assert reply["data"]["warnings"] == []
    found = sizes(desk, "theme")
    assert (found["价格"], found["物流"], found["噪音"]) == (4, 6, 2)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("噪+", {"价格": "negative", "物流": "negative", "噪音": "positive"}),
        ("价?", {"价格": "question", "物流": "negative"}),
        ("other 物-", {"物流": "negative"}),
        ("other物-噪+", {"物流": "negative", "噪音": "positive"}),
        ("物-other", {"物流": "negative"}),
    ],
)
def test_a_label_stays_unless_it_is_changed_or_other_clears_it(desk, change, expected):
    coded(desk)
    review(desk, OVER)
    unit, texts = recode(desk, "价格", "物流", "噪音")
    ref, text = next((ref, text) for ref, text in texts.items() if "物流也慢" in text)
    assert save(desk, unit, f"{ref}{change}", summary="")["data"]["warnings"] == []
    found = stances(desk, record_with(desk, text))
    assert {theme: stance for theme, (stance, _) in found.items()} == expected


def test_the_page_shows_how_to_change_only_a_stance(desk):
    coded(desk)
    review(desk, OVER)
    unit, texts = recode(desk, "价格", "物流")
    assert "只改 B 的态度，写 3B-，A 不变。" in desk.pages(unit)[0]["text"]
    ref, text = next((ref, text) for ref, text in texts.items() if "物流也慢" in text)
    save(desk, unit, f"{ref}物+", summary="")
    found = stances(desk, record_with(desk, text))
    assert found == {"价格": ("negative", "model"), "物流": ("positive", "model")}


def test_one_worker_reads_several_pages_and_cannot_leave_one_unread(desk):
    rows = ([f"请问多少钱{chinese(300, seed)}"] for seed in range(60))
    desk.table("data/a.csv", ("content",), *rows)
    desk.prepare(name="评论")
    set_codebook(desk)
    label_all(desk)
    review(desk, OVER)
    (unit,) = desk.ok("context", "recode", "价格")["unitIds"]
    desk.session().run("context", "auto", "on")
    worker = Worker(desk, "a")
    pages = worker.call("next_unit", read=True).data["pageCount"]
    assert pages > 2
    for _ in range(2):
        reply = worker.call("checkpoint", unitId=unit, labels="1other")
        assert reply.error_code == "unread_material"
    for page in range(2, pages + 1):
        assert not worker.call("read", page=page).error_code
    assert worker.call("checkpoint", unitId=unit, labels="").data["status"] == "completed"
    assert sizes(desk, "theme")["价格"] == 58


def test_the_first_pass_has_one_figure_before_and_after(desk):
    desk.table("data/a.csv", ("content",), *([f"太贵{chinese(300, seed)}"] for seed in range(20)))
    before = desk.prepare(name="评论")["message"]
    set_codebook(desk)
    label_all(desk)
    first_pass = desk.ok("context", "recode", "价格")["firstPassBill"]
    assert f"其中读资料 {first_pass:,}；" in before


def test_no_change_is_an_empty_save(desk):
    coded(desk)
    review(desk, OVER)
    before = sizes(desk, "theme")
    unit, _ = recode(desk, "价格")
    assert save(desk, unit, "", summary="")["data"]["status"] == "completed"
    assert sizes(desk, "theme") == before


def test_all_skips_checked_rows_but_for_a_theme_that_came_after_them(desk):
    coded(desk)
    review(desk, OVER)
    assert desk.ok("context", "recode", "价格", "--all")["records"] == 13
    set_codebook(desk, "渠|渠道|在哪里买")
    assert desk.ok("context", "recode", "渠道", "--all")["records"] == 14


def test_a_label_that_a_person_gave_is_not_read_again(desk):
    coded(desk)
    record = record_with(desk, "太贵了")
    desk.ok("context", "label", record["id"], "价格", "--stance", "request")
    assert desk.ok("context", "recode", "价格")["records"] == 7


def test_the_bill_comes_first_and_no_hint_speaks_of_noise(desk):
    coded(desk)
    reply = desk.ok("context", "recode", "价格", "--all")
    first_line = reply["message"].splitlines()[0]
    assert f"{reply['estimatedBill']:,}" in first_line
    assert f"{reply['firstPassBill']:,}" in first_line
    assert "rest noise" not in desk.ok("context", "next")["message"]


@pytest.mark.parametrize(
    ("findings", "fault"),
    [
        ('[{"theme": "价格", "refs": [3]}]', "都要有 stance"),
        ('[{"stance": "negative", "refs": [3]}]', "theme：缺少这一项"),
        ('[{"theme": "价格"', "不是有效的 JSON"),
    ],
)
def test_a_chinese_task_gets_its_faults_in_chinese(desk, findings, fault):
    study(desk)
    unit = desk.ok("context", "next")["unitId"]
    flags = ("--unit", unit, "--summary", desk.write("summary.md", "大家在聊。"))
    reply = desk.run("context", "checkpoint", *flags, "--findings", "-", stdin=findings)
    assert fault in reply["assistantMessage"]
