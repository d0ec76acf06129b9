"""What a column's values show of it, whatever its name, and wherever in the file they stand."""

import pytest

from tests.analysis.coding import every_record, query, sizes
from voc_hooks.material.reading.sampling import SAMPLE_ROWS, even_sample
from voc_hooks.material.reading.stand_ins import is_stand_in


def said(number):
    return f"The lid came loose on day {number} of using it"


def roles(desk, *flags):
    (table,) = desk.ok("context", "columns", *flags)["tables"]
    return {column["name"]: column["role"] for column in table["columns"]}


def read(desk, header, rows):
    desk.table("data/a.csv", header, *rows)
    desk.prepare()
    return roles(desk)


def test_the_only_date_is_none_if_it_runs_faster_than_people_write(desk):
    rows = [(said(n), f"2024-05-01 10:00:{n:02}") for n in range(8)]
    assert read(desk, ("review", "date"), rows)["date"] == "ignore"
    assert "date=ignore" in desk.prepare()["warnings"][0]
    assert roles(desk, "--set", "date=date")["date"] == "date"


def test_people_may_write_within_minutes(desk):
    rows = [(said(n), f"2024-05-01 10:0{n}:00") for n in range(8)]
    assert read(desk, ("review", "date"), rows)["date"] == "date"


def test_a_scrapers_unix_times_give_way_to_the_date_of_writing(desk):
    rows = [(said(n), 1714557600 + 40 * n, f"202{n}-03-01") for n in range(4)]
    read(desk, ("review", "create_time", "day"), rows)
    assert sizes(desk, "month") == {f"202{n}-03": 1 for n in range(4)}


def test_a_busy_first_thousand_rows_are_no_scrape(desk):
    times = [1714557600 + n // 2 for n in range(1_100)] + [1714557600 + 86_400 * 40] * 300
    rows = [(said(n), time) for n, time in enumerate(times)]
    read(desk, ("review", "time"), rows)
    assert sizes(desk, "month") == {"2024-05": 1_100, "2024-06": 300}


def test_a_sorted_score_is_judged_by_all_its_rows(desk):
    rows = [(said(n), 1 + n // 300 if n < 1_500 else n) for n in range(1_600)]
    assert read(desk, ("review", "score"), rows)["score"] == "likes"


@pytest.mark.parametrize("count", [1_000, 1_001, 1_999, 2_000, 2_050, 12_345])
def test_the_sample_spans_the_table_and_no_row_is_lost(count):
    rows = [(number, [str(number)]) for number in range(count)]
    sample, rest = even_sample(rows[:SAMPLE_ROWS], iter(rows[SAMPLE_ROWS:]))
    numbers = [number for number, _ in sample]
    assert list(rest) == rows[SAMPLE_ROWS:]
    assert numbers == sorted(set(numbers))
    assert {10 * number // count for number in numbers} == set(range(10))
    assert numbers[-1] == count - 1


@pytest.mark.parametrize(
    "copy",
    [
        lambda pros, cons: pros.upper(),
        lambda pros, cons: f"{cons[:30]}…",
        lambda pros, cons: f"{pros}. {cons}.",
    ],
)
def test_a_column_that_repeats_others_adds_no_records(desk, copy):
    pairs = [(f"It boils in {n} minutes, and looks good", said(n)) for n in range(2, 8)]
    found = read(desk, ("pros", "cons", "preview"), [(*pair, copy(*pair)) for pair in pairs])
    assert found["preview"] == "ignore"
    assert query(desk)["total"]["records"] == 12


def test_sentences_that_most_respondents_share_are_options(desk):
    options = ("我每天都在用，已经离不开它了", "我偶尔才用一次，还在熟悉当中")
    rows = [(options[n % 2], said(n)) for n in range(12)]
    read(desk, ("1、您用得怎么样？", "2、还缺什么？"), rows)
    assert sizes(desk, "1、您用得怎么样？") == dict.fromkeys(options, 6)


def test_an_id_that_days_share_is_no_records(desk):
    rows = [(f"T-9000000{n % 2}", f"2024-05-0{n + 1}", "Any news?") for n in range(6)]
    assert read(desk, ("message_id", "date", "text"), rows)["message_id"] != "id"
    assert query(desk)["total"]["records"] == 6


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("该用户未及时填写评价内容", True),
        ("买家未评价", True),
        ("The user didn't write a review, and has left just a rating.", True),
        ("This guest did not leave a comment.", True),
        ("This reviewer has not left any comments", True),
        ("好评", False),
        ("Great product", False),
        ("我还没有写评价", False),
        ("博主没有回复评论", False),
        ("卖家没有评价", False),
        ("用户没有评价，不敢买", False),
        ("Customer did not get a response", False),
    ],
)
def test_a_stand_in_is_known_by_what_it_says(cell, expected):
    assert is_stand_in(cell) == expected


def test_many_people_may_write_the_same_few_words(desk):
    texts = ["好评", "此用户没有填写评价。", "Great product"] * 20
    read(desk, ("user", "评价内容"), [(f"buyer {n}", text) for n, text in enumerate(texts)])
    kept = sorted(record["text"] for record in every_record(desk))
    assert kept == ["Great product"] * 20 + ["好评"] * 20


@pytest.mark.parametrize(
    ("header", "units"),
    [
        (("编号", "评论", "点赞"), ("-", "-", "个")),
        (("编号", "评论", "点赞"), ("(no.)", "(text)", "(count)")),
        (("编号", "评论", "点赞"), ("号", "", "个")),
        (("评论", "点赞"), ("-", "个")),
    ],
)
def test_a_row_of_units_is_neither_names_nor_a_record(desk, header, units):
    rows = [(n, said(n), 10)[-len(header) :] for n in range(1, 5)]
    assert tuple(read(desk, header, [units, *rows])) == header
    assert query(desk)["total"] == {"records": 4, "people": 4, "likes": 40}


@pytest.mark.parametrize(
    "role", ["text", "reply", "key", "id", "parent", "person", "date", "likes", "rating", "ignore"]
)
def test_a_role_that_is_set_is_obeyed_and_moves_no_other_that_is(desk, role):
    link = "https://www.example.com/user/profile/abc"
    rows = [(said(n), f"{link}{n}", 1 + n, 30 * n) for n in range(5)]
    read(desk, ("review", "url", "score", "fans"), rows)
    found = roles(desk, "--set", f"url={role}", "--set", "fans=attribute", "--set", "review=text")
    assert (found["url"], found["fans"], found["review"]) == (role, "attribute", "text")
