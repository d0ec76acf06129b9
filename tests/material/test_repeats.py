"""Which rows are one record, and which are one person."""

import json
import os
import random

import pytest

from tests.analysis.coding import code_all, every_record, labels, query, sizes
from tests.durability import study

LONG = [f"Order {number}: the lid leaks whenever I carry it in my bag" for number in range(40)]
SHORT = ["Good", "Too dear", "Fast delivery", "Nothing else", "Nice colour"]
OLD = "It boils quickly and looks good on the counter"
NEW = "It broke after a month, and nobody answers my mail"
THEMES = {"Leaks": "leaks", "Speed": "quickly", "Broken": "broke"}


def total(desk, *flags):
    desk.prepare(*flags)
    found = query(desk)["total"]
    return found["records"], found["people"]


def texts(desk):
    return sorted(record["text"] for record in every_record(desk))


@pytest.mark.parametrize("scraped", ["2024-06-0{} 10:00:0{}", "2024-06-0{}", "17172{}000{}"])
@pytest.mark.parametrize("files", [1, 3])
@pytest.mark.parametrize("when", ["2024-03-1{} 10:20", "2024-03-1{}"])
def test_scrapes_of_several_days_with_growing_likes(desk, scraped, files, when):
    header = ("会员名", "评价内容", "评价时间", "点赞数", "采集时间")
    said = ["好评", "不错", "一般般", "还行吧"]
    scrapes = [
        [(f"t***{n}", said[n], when.format(n), day * n, scraped.format(day, n)) for n in range(4)]
        for day in (1, 2, 3)
    ]
    if files == 1:
        scrapes = [[row for scrape in scrapes for row in scrape]]
    for number, rows in enumerate(scrapes):
        desk.table(f"data/{number}.csv", header, *rows)
    assert total(desk) == (4, 4)
    assert query(desk)["total"]["likes"] == 18


def test_an_anonymous_row_in_a_repeated_page_is_a_repeat_and_its_equal_elsewhere_is_not(desk):
    vague = ("匿名用户", "2024-03-01", "好评")
    page = [vague, ("ann", "2024-03-01", LONG[0]), vague, vague]
    first = [vague, ("bob", "2024-03-01", LONG[1]), ("cy", "2024-03-01", LONG[2])]
    desk.table("data/a.csv", ("用户", "日期", "评价"), *first, *page * 4)
    assert total(desk) == (7, 7)


def test_a_date_that_counts_back_from_the_scrape_parts_no_copies(desk):
    for days in (2, 5):
        rows = [(f"user{n}", f"{n + days} days ago", LONG[n]) for n in range(4)]
        desk.table(f"data/{days}.csv", ("user", "date", "review"), *rows)
    assert total(desk) == (4, 4)


def test_a_scrapers_row_numbers_part_no_copies(desk):
    rows = [(n, f"k***{n % 3}", f"2024-03-01 10:1{n % 3}", SHORT[n % 3], n // 3) for n in range(9)]
    desk.table("data/a.csv", ("id", "user", "date", "review", "page"), *rows)
    assert total(desk) == (3, 3)


@pytest.mark.parametrize(
    "other", [("bob", "2024-03-01"), ("ann", "2024-03-02"), ("k***3", "2024-03-01")]
)
@pytest.mark.parametrize("thread", ["12", "T-2024-000012"])
def test_other_people_and_days_are_apart_under_one_id(desk, thread, other):
    rows = [(thread, "ann", "2024-03-01", LONG[0]), (thread, *other, LONG[0])]
    rows += [(f"{thread}{n}", f"user{n}", "2024-03-05", LONG[n]) for n in range(1, 9)]
    desk.table("data/a.csv", ("review_id", "user", "date", "review"), *rows)
    assert total(desk)[0] == 10
    assert len({record["id"] for record in every_record(desk)}) == 10


@pytest.mark.parametrize("first", [(), ("id",), ("序号",)])
@pytest.mark.parametrize("own", [("Late", "Loud"), (LONG[0], LONG[1])])
def test_monthly_files_that_share_five_short_answers_lose_none(desk, first, own):
    for month, last in zip(("march", "april"), own, strict=True):
        rows = [(*[n + 1] * len(first), text) for n, text in enumerate([*SHORT, last])]
        desk.table(f"data/{month}.csv", (*first, "feedback"), *rows)
    assert total(desk) == (12, 12)


@pytest.mark.parametrize("column", ["date", "user"])
def test_files_with_all_the_same_words_by_others_are_no_duplicates(desk, column):
    for month in (3, 4):
        cell = {"date": f"2024-0{month}-1{{}}", "user": f"user{month}{{}}"}[column]
        rows = [(cell.format(n), SHORT[n % 5]) for n in range(10)]
        desk.table(f"data/month {month}.csv", (column, "feedback"), *rows)
    assert total(desk) == (20, 20)


@pytest.mark.parametrize("name", [None, "", "Anonymous", "t***1", "A Google user"])
def test_a_row_with_two_texts_is_one_person_and_an_equal_row_is_another(desk, name):
    for month, count in (("march", 9), ("april", 6)):
        rows = [(name, SHORT[n % 2], SHORT[2 + n % 3]) for n in range(count)]
        table = [("name", "pros", "cons"), *rows]
        desk.table(f"data/{month}.csv", *(row[name is None :] for row in table))
    assert total(desk) == (30, 15)


def test_a_respondent_who_was_exported_twice_is_one_in_every_answer(desk):
    for last in (6, 8):
        rows = [(SHORT[n % 2], LONG[n]) for n in range(last)]
        desk.table(f"data/{last}.csv", ("pros", "cons"), *rows)
    assert total(desk) == (16, 8)


@pytest.mark.parametrize(
    ("questions", "people"),
    [(("pros", "cons"), 15), (("What did you like?", "What should we change?"), 30)],
)
def test_a_reviewer_is_known_by_name_and_a_respondent_by_id(desk, questions, people):
    rows = [(f"R0000000{n}", f"user{n % 15}", LONG[n], f"{OLD} {n}") for n in range(30)]
    desk.table("data/a.csv", ("review_id", "user", *questions), *rows)
    assert total(desk) == (60, people)


@pytest.mark.parametrize(
    ("outer", "lists", "people"),
    [
        ("id", ("pros", "cons"), 15),
        ("response_id", ("answers", "answers"), 15),
        ("post_id", ("comments", "comments"), 30),
    ],
)
def test_texts_in_a_responses_lists_are_one_persons(desk, outer, lists, people):
    rows = [{outer: f"R0000000{n}", **{name: [] for name in lists}} for n in range(15)]
    for number, row in enumerate(rows):
        for name, text in zip(lists, (LONG[number], f"{OLD} {number}"), strict=True):
            row[name].append({"text": text})
    desk.write("data/a.json", json.dumps(rows))
    assert total(desk) == (30, people)


def write_export(desk, name, columns, words, *, day="2024-03-01", rating=5):
    rows = []
    for n, text in enumerate([words, *LONG[1:6]]):
        cells = {
            "review_id": f"R00000000{n}",
            "id": 100 + n,
            "user": f"user{n}",
            "会员名": f"u***{n}",
            "date": f"2024-03-0{n + 1}" if n else day,
            "rating": 3 if n else rating,
        }
        rows.append((*(cells[column] for column in columns), text))
    desk.table(f"data/{name}.csv", (*columns, "review"), *rows)


@pytest.mark.parametrize(
    "columns",
    [("review_id",), ("review_id", "user"), ("id", "user"), ("user", "date"), ("会员名", "date")],
)
def test_an_edited_review_is_one_record_with_its_later_words(desk, columns):
    write_export(desk, "reviews", columns, OLD)
    write_export(desk, "reviews (1)", columns, NEW)
    assert total(desk) == (6, 6)
    assert texts(desk) == sorted([NEW, *LONG[1:6]])


def test_an_edit_may_move_a_reviews_date_and_its_rating(desk):
    columns = ("review_id", "user", "date", "rating")
    write_export(desk, "a", columns, OLD, day="2024-03-04", rating=1)
    write_export(desk, "b", columns, OLD)
    assert total(desk) == (6, 6)
    assert sizes(desk, "rating") == {1: 1, 3: 5}


def test_the_time_of_the_scrape_tells_the_later_export(desk):
    for name, words, day in (("a", NEW, 9), ("b", OLD, 2)):
        said = enumerate([words, *LONG[1:6]])
        rows = [(f"R0000000{n}", text, f"2024-06-0{day} 10:00:0{n}") for n, text in said]
        desk.table(f"data/{name}.csv", ("review_id", "review", "scraped_at"), *rows)
    desk.prepare()
    assert texts(desk) == sorted([NEW, *LONG[1:6]])


def test_the_later_export_is_remembered_where_only_the_files_times_tell(desk):
    write_export(desk, "march", ("review_id",), OLD)
    write_export(desk, "april", ("review_id",), NEW)
    os.utime("data/march.csv", (1e9, 1e9))
    desk.prepare()
    assert NEW in texts(desk)
    study.copy(desk, "clone", "*.db")
    os.utime("data/march.csv")
    desk.prepare()
    assert texts(desk) == sorted([NEW, *LONG[1:6]])


@pytest.mark.parametrize("columns", [("review_id",), ("user", "date")])
def test_other_words_in_files_that_share_nothing_are_no_edits(desk, columns):
    for name, start in (("kettle", 0), ("toaster", 10)):
        cells = {"review_id": "R0000000{}", "user": "user{}", "date": "2024-03-1{}"}
        rows = [(*(cells[each].format(n) for each in columns), LONG[start + n]) for n in range(6)]
        desk.table(f"data/{name}.csv", (*columns, "review"), *rows)
    assert total(desk)[0] == 12


def test_edited_words_are_read_again_and_a_correction_of_the_old_ones_is_told(desk):
    columns = ("review_id", "user")
    write_export(desk, "1", columns, OLD)
    desk.prepare()
    code_all(desk, THEMES)
    (old,) = query(desk, "--text", "boils")["records"]
    desk.ok("context", "label", old["id"], "Leaks", "--stance", "request")
    before = labels(desk)

    write_export(desk, "2", columns, NEW)
    (warning,) = desk.prepare()["warnings"]
    assert code_all(desk, THEMES) == [NEW]
    (new,) = query(desk, "--text", "broke")["records"]
    assert (NEW, "Broken negative") in labels(desk)
    assert new["id"] in warning
    assert desk.ok("context", "report")["reportPath"]
    desk.ok("context", "label", new["id"], "Broken", "--stance", "request")
    assert desk.ok("context", "status")["warnings"] == []

    (desk.project / "data/2.csv").unlink()
    desk.prepare()
    assert labels(desk) == before


def test_coded_rows_that_turn_out_to_be_repeats_are_not_missed(desk):
    rows = [(f"user{n % 3}", "2024-03-01", LONG[n % 3][:19], f"page {n // 3}") for n in range(6)]
    desk.table("data/a.csv", ("user", "date", "review", "Part"), *rows)
    desk.prepare()
    desk.ok("context", "columns", "--set", "user=ignore")
    code_all(desk, {"Leaks": "Order 2"})
    repeat = every_record(desk, "--text", "Order 0")[1]
    desk.ok("context", "label", repeat["id"], "Leaks", "--stance", "request")
    desk.ok("context", "columns", "--set", "user=person")
    status = desk.ok("context", "status")
    assert (status["nextUnitId"], status["warnings"]) == (None, [])
    assert sizes(desk, "theme") == {"Leaks": 2, "other": 1}


def test_a_reading_may_say_what_makes_a_repeat_and_the_later_words_count(desk):
    for name, words, day in (("1", OLD, 1), ("2", NEW, 2)):
        said = enumerate([words, *SHORT[:3]])
        rows = [(f"Box {n}", f"2024-03-0{day}", text) for n, text in said]
        desk.table(f"data/{name}.csv", ("Parcel", "date", "review"), *rows)
    assert total(desk) == (8, 8)
    desk.ok("context", "columns", "--repeat", "Parcel")
    assert texts(desk) == sorted([NEW, *SHORT[:3]])


def test_a_follow_up_is_by_its_rows_unknown_customer_and_repeats_with_the_row(desk):
    after = ["Still fine", "Shop: we are sorry to hear that", "", "Shop: thank you for telling us"]
    rows = [("Anonymous", "2024-03-01", LONG[n], after[n]) for n in range(4)]
    desk.table("data/a.csv", ("user", "date", "review", "after"), *rows, rows[0])
    desk.prepare()
    desk.ok("context", "columns", "--set", "after=reply", "--reply", "after=Shop:*")
    assert total(desk) == (5, 4)


def invented_reviews(pick):
    """Reviews by accounts and by unknown people, in order of time, each with its writer."""
    reviews = []
    for number in range(pick.randint(40, 80)):
        account = f"user{pick.randrange(12)}"
        name = pick.choice([account, f"t***{pick.randrange(3)}", "匿名用户"])
        when = f"2024-03-{1 + number // 4:02} 10:{10 + number % 4}"
        words = pick.choice([*SHORT[:2], f"{LONG[0]} {number}"])
        writer = account if name == account else number
        reviews.append((writer, [name, when, pick.randint(4, 5), words]))
    return reviews


@pytest.mark.parametrize("seed", range(24))
def test_shuffled_split_and_rescraped_exports_give_the_true_records(desk, seed):
    pick = random.Random(seed)
    reviews = invented_reviews(pick)
    has_two_texts = seed % 3 == 0
    header = ["user", "date", "rating", *(["pros", "cons"] if has_two_texts else ["review"])]
    cut = pick.randint(20, len(reviews) - 20)
    overlap = pick.choice([0, 16])
    windows = [range(cut + overlap), range(cut, len(reviews))]
    if pick.random() < 0.5:
        windows.append(range(len(reviews)))
    likes = {}
    for day, window in enumerate(windows, 1):
        numbers = list(window)
        # An anonymous row that stands twice among shuffled rows may be two people's.
        named = [number for number in numbers if reviews[number][1][0] != "匿名用户"]
        numbers += pick.choices(named, k=10)
        pick.shuffle(numbers)
        rows = []
        for number in numbers:
            likes[number] = likes.get(number, 0) + pick.randrange(3)
            scraped = f"2024-06-0{day} {pick.randint(10, 23)}:{pick.randint(10, 59)}:07"
            second_text = ["The handle is hot"] * has_two_texts
            rows.append([*reviews[number][1], *second_text, likes[number], scraped])
        desk.table(f"data/{pick.random()}.csv", [*header, "likes", "scraped_at"], *rows)
    desk.prepare()
    assert query(desk)["total"] == {
        "records": len(reviews) * (1 + has_two_texts),
        "people": len({writer for writer, _ in reviews}),
        "likes": sum(likes.values()),
    }
