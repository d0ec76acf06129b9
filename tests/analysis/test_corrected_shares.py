"""Shares that a review has corrected, and which of its rows count for which theme."""

import subprocess
import sys
from collections import Counter

import pytest

from benchmarks import corrected_people
from benchmarks.corrected_shares import World, figures_of, simulate
from benchmarks.corrected_whole import whole_trials
from tests.analysis.coding import every_record, label_all, query, set_codebook
from tests.analysis.test_crosstab import said
from tests.analysis.test_review import STANCE, THEME, Book
from voc_hooks.analysis.figures.estimate import Estimate
from voc_hooks.analysis.figures.people_share import share_of_people
from voc_hooks.analysis.figures.posterior import Confusion, true_share
from voc_hooks.store.records import Count

# The model takes a question about the price for a complaint, and an advertisement for `other`.
TEXTS = [
    "太贵了",
    "太贵啦",
    "请问多少钱",
    "多少钱一瓶",
    "物流太慢",
    "物流很快",
    "天气不错",
    "加我微信",
]
RULES = {"贵": "价-", "多少钱": "价-", "物流": "物-"}
TRUE_PRICE = 2 / 7


def write_comments(desk, name, count, region=lambda number: "东"):
    rows = [
        (f"{name}{number}", f"{TEXTS[number % 8]}，{name}第{number}条", region(number))
        for number in range(count)
    ]
    desk.table(f"data/{name}.csv", ("user_id", "content", "region"), *rows)


def reviewed(desk, size=100):
    write_comments(desk, "a", 320, lambda number: "西" if number < 16 else "东")
    desk.prepare(name="评论")
    set_codebook(desk)
    label_all(desk, RULES, rest="other")
    review(desk, size)


def review(desk, size):
    book = Book(desk, None, "--size", size)
    book.check_all()
    for row in book.rows("多少钱"):
        row[THEME].value = "（其他）"
    for row in book.rows("很快"):
        row[STANCE].value = "正面"
    for row in book.rows("微信"):
        row[THEME].value = "noise"
    return book.send()


def checked_for(desk, theme):
    answer = query(desk, "--theme", theme)
    return answer["estimate"]["checked"] if "estimate" in answer else answer["checked"]


def assert_near(answer, truth):
    estimate = answer["estimate"]
    assert estimate["low"] <= truth <= estimate["high"]
    assert estimate["share"] == pytest.approx(truth, abs=0.06)


def test_a_hundred_rows_leave_a_third_of_the_error_within_honest_intervals():
    found = simulate(World(), seeds=25)
    assert found["error"] <= found["labelled_error"] / 3
    assert found["is_covered"] >= 0.93
    assert found["width"] < found["width_alone"]


def test_a_perfect_labeller_keeps_its_shares_and_an_interval_of_some_width():
    found = simulate(World(records=500, is_perfect=True), seeds=3)
    assert found["moved"] < 1e-9 and found["width"] > 0.01


def test_what_a_person_mended_is_neither_corrected_twice_nor_undone():
    def share(mended, tested):
        confusion = Confusion([500, 500, 0], tested=[tested, [0, 50, 0], [0, 0, 0]])
        confusion.mended[0][1] = mended
        return true_share(confusion).share

    assert share(100, [25, 25, 0]) == share(0, [25, 25, 0])
    assert share(100, [50, 0, 0]) == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("count", "records", "people"),
    [
        (Count(100, 82), 0.1, 0.41),
        (Count(100, 82), 0.2, 0.67),
        (Count(100, 90), 0.1, 0.45),
        (Count(100, 20), 0.2, 0.2),
        (Count(800, 200), 0.8, 1),
    ],
)
def test_a_share_of_people_bunches_as_the_labels_do(count, records, people):
    moved = share_of_people(Estimate(records, 0, 1), count, Count(1_000, 200), Counter({5: 200}), 0)
    assert moved.share == pytest.approx(people, abs=0.005)


@pytest.mark.parametrize("world", corrected_people.WORLDS.values())
def test_shares_of_people_who_write_several_records_have_honest_intervals(world):
    found = corrected_people.simulate(world, seeds=10)
    assert found["is_covered"] >= 0.93
    assert found["error"] <= 0.6 * found["labelled_error"] + 0.001


def test_the_simulation_goes_the_whole_way_through_the_commands():
    found = figures_of(whole_trials(World(records=300), seeds=1))
    assert found["error"] < found["labelled_error"] / 2


def review_blind(desk, is_stance_given):
    """Half of those who speak of delivery praise it, and the model takes them all to blame it."""
    write_comments(desk, "a", 320)
    desk.prepare(name="评论")
    set_codebook(desk)
    label_all(desk, RULES, rest="other")
    book = Book(desk, None, "--size", 160, "--blind")
    book.check_all()
    for word, stance in (("太慢", "负面"), ("很快", "正面")):
        for place, row in enumerate(book.rows(word)):
            row[THEME].value = "物流"
            if is_stance_given(place):
                row[STANCE].value = stance
    book.send()


def test_a_stance_that_was_left_empty_falls_as_the_judged_ones_do(desk):
    review_blind(desk, lambda place: place % 3 == 0)
    assert_near(query(desk, "--theme", "物流"), 1 / 4)
    for stance in ("positive", "negative"):
        answer = query(desk, "--theme", "物流", "--stance", stance)
        assert answer["share"] == pytest.approx(1 / 8, abs=0.04)
        assert_near(answer, 1 / 8)


def test_with_no_stance_given_only_the_theme_is_corrected(desk):
    review_blind(desk, lambda place: False)
    assert query(desk, "--theme", "物流")["making"] == "corrected"
    for stance in ("positive", "negative"):
        answer = query(desk, "--theme", "物流", "--stance", stance)
        assert answer["split"] == "as_labelled" and "这个比例未经核对" in answer["message"]


def test_the_stance_of_a_second_theme_is_corrected_too(desk):
    write_comments(desk, "a", 320)
    desk.prepare(name="评论")
    set_codebook(desk)
    label_all(desk, {"物流": "价-", "太慢": "物-", "很快": "物-"}, rest="other")
    book = Book(desk, None, "--size", 100)
    book.check_all()
    for row in book.rows("很快"):
        place = [cell.value for cell in row].index("物流")
        row[place + 1].value = "正面"
    book.send()
    table = query(desk, "--theme", "价格", "--by", "theme", "--by", "stance")
    [delivery] = [row for row in table["groups"] if row["value"] == "物流"]
    [praise] = [cell for cell in delivery["groups"] if cell["value"] == "positive"]
    assert praise["making"] == "corrected"
    assert praise["estimate"]["low"] < 0.5 < praise["estimate"]["high"]


def test_a_review_corrects_the_shares_of_a_query_and_leaves_its_counts(desk):
    reviewed(desk)
    price = query(desk, "--theme", "价格")
    assert_near(price, TRUE_PRICE)
    assert price["total"]["records"] == len(every_record(desk, "--theme", "价格"))
    assert price["total"]["records"] / price["base"]["records"] > price["estimate"]["high"]
    assert (price["making"], price["estimate"]["checked"]) == ("corrected", 100)
    assert "已按 100 条" in price["message"] and f"{price['share']:.0%} (" in price["message"]
    assert query(desk, "--theme", "价格") == price
    assert_near(query(desk, "--theme", "物流", "--stance", "positive"), 1 / 7)

    by_theme = {group["value"]: group for group in query(desk, "--by", "theme")["groups"]}
    assert by_theme["价格"]["estimate"] == price["estimate"]
    table = query(desk, "--by", "region", "--by", "theme")
    cells = {
        (row["value"], cell["value"]): cell for row in table["groups"] for cell in row["groups"]
    }
    assert_near(cells["东", "价格"], TRUE_PRICE)
    assert cells["西", "价格"]["making"] == "as_labelled" and "estimate" not in cells["西", "价格"]
    assert "estimate" not in query(desk, "--text", "贵")

    write_comments(desk, "b", 40)
    desk.prepare("--wave", "二期", name="评论")
    label_all(desk, RULES, rest="other")
    later = query(desk, "--theme", "价格", "--where", "wave=二期")
    assert (later["making"], later["checked"], later["share"]) == ("as_labelled", 0, 0.5)
    assert "未经校正" in later["message"]
    # The review could not have drawn the second wave, so it speaks for the first alone.
    assert query(desk, "--theme", "价格", "--where", "wave=1")["estimate"] == price["estimate"]
    assert checked_for(desk, "价格") == 0


def test_with_every_row_checked_a_share_is_its_count_for_any_filter_on_labels(desk):
    write_comments(desk, "a", 16)
    desk.prepare(name="评论")
    set_codebook(desk)
    label_all(desk, RULES | {"太慢": "价-"}, rest="other")
    review(desk, 16)
    for flags in (
        ["--theme", "价格"],
        ["--theme", "other"],
        ["--stance", "positive"],
        ["--where", "theme=价格|物流"],
        ["--where", "theme!=价格"],
        ["--theme", "价格", "--where", "theme=物流"],
        ["--theme", "价格", "--where", "theme!=物流"],
    ):
        answer = query(desk, *flags)
        counted = round(answer["total"]["records"] / answer["base"]["records"], 4)
        assert answer["estimate"] == dict.fromkeys(["share", "low", "high"], counted) | {
            "checked": 16
        }


def test_rows_stop_counting_only_for_the_themes_that_they_taught(desk):
    reviewed(desk, 40)
    set_codebook(desk, "价|价格|只算嫌贵，问价不算\n物|物流|送货的快和慢")
    assert checked_for(desk, "价格") == 40
    desk.ok("context", "recode", "价格", "--all")
    label_all(desk, {"贵": "价-"}, rest="other")
    assert (checked_for(desk, "价格"), checked_for(desk, "物流")) == (0, 40)
    assert "已用来改进这个主题" in query(desk, "--theme", "价格")["message"]
    assert "再抽样核对一次即可校正" in said(by="theme")


def test_the_digest_says_why_a_taught_theme_is_not_corrected(desk):
    reviewed(desk, 40)
    assert "未经校正" not in desk.ok("context", "report", "--digest")["message"]
    desk.ok("context", "recode", "价格", "--all")
    label_all(desk, {"贵": "价-"}, rest="other")
    lines = desk.ok("context", "report", "--digest")["message"].splitlines()
    [why] = [line for line in lines if "已用来改进它们" in line]
    assert why.endswith("再抽样核对一次即可校正：价格")
    assert "以下占比未经校正：核对过" in said(theme="价格", by="region")
    desk.ok("context", "undo")
    assert checked_for(desk, "价格") == 40

    desk.ok("context", "recode", "价格", "--into", "嫌贵: 太贵", "--into", "问价: 打听")
    label_all(desk, {"贵": "嫌贵-", "多少钱": "问价?"}, rest="other")
    desk.ok("context", "themes", "merge", "物流", "--into", "快递")
    assert [checked_for(desk, name) for name in ("嫌贵", "问价", "快递")] == [0, 0, 40]
    desk.ok("context", "themes", "merge", "快递", "问价", "--into", "购买")
    assert checked_for(desk, "购买") == 0
    desk.ok("context", "undo")
    assert review(desk, 30)["agreement"]["records"] == 70
    assert [checked_for(desk, name) for name in ("嫌贵", "快递")] == [30, 70]


def test_a_query_loads_no_numpy():
    code = "import sys, voc_hooks.operations.querying.group_page; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
