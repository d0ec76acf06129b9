"""What a model needs in order to correct a reading at the first try, and what it must not see."""

import json
import re

import pytest

from tests.material.test_profiles import line_of, prepared, reviews, said, told

CHINESE = [surname + given for surname in "吴郭林沈" for given in ("嘉萱", "梦杰", "子涵")]
ENGLISH = [f"{a} {b}" for a in ("Ann", "Raj", "Lena", "Tom") for b in ("Oake", "Patel", "Voss")]
FIRST_NAMES = [name + end for name in ("Ann", "Mar", "Len", "Tin") for end in ("a", "o", "ie")]


def survey(desk, names):
    header = ("1. What shall we call you?", "2. What should we improve?")
    desk.table("data/a.csv", header, *((name, said(n)) for n, name in enumerate(names)))


@pytest.mark.parametrize("names", [CHINESE, ENGLISH])
def test_a_question_that_is_answered_with_names_is_private(desk, names):
    survey(desk, names)
    assert "|private?|" in line_of(prepared(desk), "1. What shall we call you?")


@pytest.mark.parametrize("names", [CHINESE, ENGLISH, FIRST_NAMES])
def test_names_that_are_read_as_words_are_not_shown(desk, names):
    survey(desk, [*names, names[0]])
    profile = prepared(desk) + told(desk, "columns", "--set", "1. What shall we call you?=text")
    assert "26 records" in profile
    assert [name for name in names if name in profile] == []


def test_a_few_large_numbers_are_listed_in_full(desk):
    reviews(desk, "col2", ("400110", "162399", "730000"))
    assert "“400110”×4 “162399”×4 “730000”×4" in line_of(prepared(desk), "col2")


def test_a_range_has_no_exponent(desk):
    reviews(desk, "col2", [*map(str, range(11)), "1623990"])
    assert line_of(prepared(desk), "col2").endswith("|0~1623990")


def test_a_hidden_value_is_named_by_its_tag(desk):
    reviews(desk, "col2", ("Marlow", "Marlow", "Quill"))
    line = line_of(prepared(desk), "col2")
    assert "Quill" not in line
    tag = re.search(r"(#\w{4})×4 “It keeps water", line)[1]
    assert "12 rows → 8 records" in told(desk, "columns", "--reply", f"col2={tag}")


def test_the_busiest_person_can_be_made_anonymous(desk):
    reviews(desk, "author", ["Acheteur"] * 6 + ENGLISH[:6])
    line = line_of(prepared(desk), "author")
    assert "×6" in line and "Acheteur" not in line
    rule = re.search(r'map \["(.*)"\]', line)[1]
    assert "6 people (and 6 by no known person)" in told(desk, "columns", "--map", rule)


def test_the_busiest_person_is_shown_by_a_text_and_can_be_made_the_company(desk):
    reviews(desk, "author", ["Kettle Co"] * 6 + ENGLISH[:6])
    line = line_of(prepared(desk), "author")
    assert said(0)[:12] in line and "Kettle Co" not in line
    rule = re.search(r'reply \["(.*?)"\]', line)[1]
    assert "6 of the company or host" in told(desk, "columns", "--reply", rule)


@pytest.mark.parametrize(
    ("ratings", "is_asked"), [(("FIVE", "FOUR", "ONE"), True), (("5 de 5", "1 de 5"), False)]
)
def test_a_map_is_asked_for_only_where_ratings_give_no_number(desk, ratings, is_asked):
    reviews(desk, "rating", ratings)
    assert ("map the words" in line_of(prepared(desk), "rating")) == is_asked


def test_nicknames_that_end_alike_are_not_shown_as_a_scale(desk):
    names = ["半糖栗子", "南方栗子", "快乐小鹿", "一只小鹿", "佛系汤圆", "暴走汤圆"]
    rows = [(f"visit{n % 6}x7", names[n % 6], said(n)) for n in range(24)]
    desk.table("data/a.csv", ("访客ID", "访客名称", "content"), *rows)
    profile = prepared(desk)
    assert [name for name in names if name in profile] == []


def test_the_span_of_another_column_of_dates_follows_its_order(desk):
    days = ["05.01.2024", "22.01.2024", "19.07.2024", "02.08.2024"]
    rows = [(said(n), "2024-01-02", day) for n, day in enumerate(days)]
    desk.table("data/a.csv", ("content", "date", "answered"), *rows)
    assert "2024-01-05~2024-08-02" in line_of(prepared(desk), "answered")


def test_masked_names_are_why_people_are_unknown(desk):
    reviews(desk, "author", ("a***1", "b***2", "c***3"))
    assert "masked" in line_of(prepared(desk), "author")


def test_a_list_under_ids_is_named_and_the_answer_stays_short(desk):
    posts = {str(9000 + n): {"text": said(n), "email": f"u{n}@example.com"} for n in range(60)}
    desk.write("data/a.json", json.dumps({"summary": {"score": 6}, "posts": posts}))
    profile = prepared(desk)
    assert "posts (60)" in profile
    assert max(len(line) for line in profile.splitlines() if "are left out" in line) <= 600
    assert "60 rows → 60 records" in told(desk, "columns", "--list", "posts")


def test_a_repeat_with_no_words_is_counted_as_in_the_accounts(desk):
    rows = [(f"r{n}0001", said(n)) for n in range(6)] + [("r70001", "")]
    desk.table("data/a.csv", ("review_id", "review"), *rows, rows[0], rows[-1])
    profile = prepared(desk)
    assert "2 of them repeats, 1 with no words" in profile
    assert "2 repeats left out, 1 with no words" in profile


def test_a_correction_tells_of_counts_that_it_cannot_read(desk):
    reviews(desk, "col2", ("liked by 3 of 4 readers", "liked by 5 of 9 readers"))
    prepared(desk)
    answer = told(desk, "columns", "--set", "col2=likes")
    assert "Not understood" in answer and "map" in answer
    assert "Labels are kept" not in answer


def test_a_task_with_no_units_says_what_to_do(desk):
    rows = [(n, ("Shorter queues", "Longer hours")[n % 2]) for n in range(1, 25)]
    desk.table("data/a.csv", ("Id", "Do you have any comments or suggestions?"), *rows)
    assert "has no units yet" in prepared(desk).splitlines()[0]
