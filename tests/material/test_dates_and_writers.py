"""Each text gets its own day and its own writer, wherever the export has put them."""

import json

import pytest

from tests.analysis.coding import code_all, every_record, query
from tests.material.test_readings import WORDS, columns, roles
from voc_hooks.material.reading.apply.value_patterns import Pattern

LATER = ["A month on, the lid has broken off.", "The shop has sent me a new base since."]
FIRST_DAYS = [f"2024-03-{day}" for day in range(13, 19)]
LATER_DAYS = ["2024-05-20", "2024-05-21"]
EVERY_DAY = dict(zip(WORDS + LATER, FIRST_DAYS + LATER_DAYS, strict=True))


def days(desk):
    return {record["text"]: record["date"] for record in every_record(desk)}


def with_follow_ups(desk, header, name="data/a.csv", later=LATER):
    padding = [""] * (len(WORDS) - len(later))
    later_days = LATER_DAYS[: len(later)]
    cells = zip(WORDS, FIRST_DAYS, later + padding, later_days + padding, strict=True)
    desk.table(name, ["user", *header], *([f"user{n}", *row] for n, row in enumerate(cells)))


@pytest.mark.parametrize(
    ("cell", "pattern", "replacement", "expected"),
    [
        ("113/10/28", "113/*", "2024/*", "2024/10/28"),
        ("15 de Marzo de 2024", "* de marzo de *", "* March *", "15 March 2024"),
        ("vom 3. MÄRZ 2024", "vom *märz*", "* March *", "3. March 2024"),
        ("Große Straße 5", "große straße*", "Nr. *", "Nr. 5"),
        ("3/1/2567 2567", "*2567", "* 2024", "3/1/2567 2024"),
        ("5月13日", "*", "2024年*", "2024年5月13日"),
        ("Rated 4 of 5", "Rated * of 5", "*", "4"),
        ("Rated of 5", "Rated * of 5", "*", ""),
        ("Rated 4 of 10", "Rated * of 5", "*", None),
        ("aba", "ab*ba", "*", None),
        ("t***1 says", "t***1 *", "*", "says"),
        ("Dear Jo, thanks", "Dear*", "reply", "reply"),
    ],
)
def test_each_star_in_a_maps_new_value_keeps_its_part(cell, pattern, replacement, expected):
    assert Pattern(pattern, replacement).applied_to(cell) == expected


def test_a_star_inside_a_name_that_is_dropped_is_only_a_star(desk):
    rows = zip(["张*三", "张**三", "李*四"], WORDS, strict=False)
    desk.table("data/a.csv", ["user", "content"], *rows)
    desk.prepare()
    columns(desk, "--drop", "user=张*三")
    assert list(days(desk)) == WORDS[1:3]


def test_a_map_with_unlike_numbers_of_stars_is_refused(desk):
    with_follow_ups(desk, ["first_text", "date", "followup_text", "followup_date"])
    desk.prepare()
    assert desk.refused("context", "columns", "--map", "date:*-03-*=*") == "unlike_stars"


@pytest.mark.parametrize(
    ("written", "rule"),
    [
        ("113/03/{}", "113/*=2024/*"),
        ("Revisado el {} de marzo de 2024", "Revisado el * de marzo de *=* March *"),
        ("令和6年3月{}日", "令和6年*=2024年*"),
        ("03-{} 广东", "*=2024-*"),
    ],
)
def test_one_map_reads_the_dates_of_another_language_or_calendar(desk, written, rule):
    rows = [[f"user{n}", words, written.format(13 + n)] for n, words in enumerate(WORDS)]
    desk.table("data/a.csv", ["user", "content", "date"], *rows)
    desk.prepare()
    assert set(days(desk).values()) == {None}

    answer = columns(desk, "--map", f"date:{rule}")

    assert list(days(desk).values()) == FIRST_DAYS
    assert answer["warnings"] == []


def test_a_map_unwraps_a_unix_time(desk):
    noons = range(1_710_331_200, 1_720_000_000, 86_400)
    rows = [[words, f"/Date({noon}000+0800)/"] for words, noon in zip(WORDS, noons, strict=False)]
    desk.table("data/a.csv", ["content", "createDate"], *rows)
    desk.prepare()
    columns(desk, "--map", "createDate:/Date(*+0800)/=*")
    assert list(days(desk).values()) == FIRST_DAYS


def test_records_keep_their_labels_when_their_dates_are_mapped(desk):
    rows = [[f"user{n}", words, f"113/03/{13 + n}"] for n, words in enumerate(WORDS)]
    desk.table("data/a.csv", ["user", "content", "date"], *rows)
    desk.prepare()
    code_all(desk, {"Lid": "boils", "Noise": "hum"})
    assert len(every_record(desk, "--theme", "Lid")) == 1

    columns(desk, "--map", "date:113/*=2024/*")

    assert [record["date"] for record in every_record(desk, "--theme", "Lid")] == FIRST_DAYS[:1]


@pytest.mark.parametrize(
    "header",
    [
        ["初评内容", "初评时间", "追评内容", "追评时间"],
        ["first_text", "date", "followup_text", "followup_date"],
    ],
)
def test_a_follow_up_has_the_date_that_is_named_after_it(desk, header):
    with_follow_ups(desk, header)
    desk.prepare()
    assert days(desk) == EVERY_DAY
    assert roles(columns(desk)["tables"][0])[header[3]] == "later_date"
    assert query(desk)["total"]["people"] == len(WORDS)


def test_a_follow_ups_date_may_be_a_spreadsheets_number_of_days(desk):
    rows = [[words, 45364 + n, "", ""] for n, words in enumerate(WORDS)]
    rows[0][2:] = LATER[0], 45432
    rows[1][2:] = LATER[1], 45433
    desk.table("data/a.csv", ["初评内容", "初评时间", "追评内容", "追评时间"], *rows)
    desk.prepare()
    assert days(desk) == EVERY_DAY


@pytest.mark.parametrize("name", ["closed", "Q2. On what day did you return it?"])
def test_another_date_that_goes_with_a_text_is_not_taken_for_its_day(desk, name):
    with_follow_ups(desk, ["Q1. What do you think?", "date", "Q2. Why did you return it?", name])
    desk.prepare()
    assert set(days(desk).values()) == set(FIRST_DAYS)


def test_a_later_date_parts_a_review_from_its_follow_up_and_can_be_taken_back(desk):
    with_follow_ups(desk, ["评价内容", "评价时间", "追评", "再次评价于"])
    desk.prepare()
    assert len(days(desk)) == len(WORDS)

    columns(desk, "--set", "再次评价于=later_date")
    assert days(desk) == EVERY_DAY

    columns(desk, "--reset", "*")
    assert len(days(desk)) == len(WORDS)


def test_a_follow_up_in_the_column_of_replies_has_the_later_date(desk):
    with_follow_ups(desk, ["评价内容", "评价时间", "商家回复", "回复时间"])
    desk.prepare()
    columns(desk, "--reply", "商家回复=亲*", "--set", "回复时间=later_date")
    assert days(desk) == EVERY_DAY


def test_a_later_export_adds_only_the_new_follow_up(desk):
    header = ["初评内容", "初评时间", "追评内容", "追评时间"]
    with_follow_ups(desk, header, later=LATER[:1])
    with_follow_ups(desk, header, "data/b.csv")
    desk.prepare()
    assert query(desk)["total"]["records"] == len(EVERY_DAY)
    assert days(desk) == EVERY_DAY


def tickets(desk, customers):
    lines = []
    for number, customer in enumerate(customers):
        turns = [("customer", WORDS[number]), ("agent", f"Thank you, we are on case {number}.")]
        turns.append(("customer", f"It is still the same after {number + 2} days."))
        messages = [
            {"role": role, "body": words, "at": f"2024-03-1{number} 1{hour}:05:07"}
            for hour, (role, words) in enumerate(turns)
        ]
        lines.append(json.dumps({"priority": 2, **customer, "messages": messages}))
    desk.write("data/tickets.jsonl", "\n".join(lines))


def test_the_messages_of_a_ticket_are_those_of_its_customer(desk):
    tickets(desk, [{"customer_id": f"C000{number % 4}"} for number in range(6)])
    desk.prepare()
    total = query(desk)["total"]
    assert (total["records"], total["people"]) == (12, 4)


def test_a_ticket_that_names_no_customer_is_still_one_persons(desk):
    tickets(desk, [{}] * 6)
    desk.prepare()
    total = query(desk)["total"]
    assert (total["records"], total["people"]) == (12, 6)


@pytest.mark.parametrize(("owner", "records"), [("assignee", 6), ("author", 3), ("from", 3)])
def test_only_the_writers_own_role_makes_a_text_the_companys(desk, owner, records):
    people = [{"name": "Ann Oake", "role": "agent"}, {"name": "Raj Voss", "role": "customer"}] * 3
    rows = [{"text": words, owner: who} for words, who in zip(WORDS, people, strict=True)]
    desk.write("data/a.json", json.dumps(rows))
    desk.prepare()
    assert query(desk)["total"]["records"] == records


def test_an_eras_year_is_not_taken_for_a_day(desk):
    rows = [[words, f"R6.6.{11 + n}"] for n, words in enumerate(WORDS)]
    desk.table("data/a.csv", ["content", "date"], *rows)
    desk.prepare()
    assert set(days(desk).values()) == {None}


def test_the_date_of_a_dropped_row_is_not_warned_of(desk):
    rows = [*zip(WORDS, FIRST_DAYS, strict=True), ("Checked by the office.", "Average")]
    desk.table("data/a.csv", ["content", "date"], *rows)
    assert "Not understood" in desk.prepare()["message"]
    assert "Not understood" not in columns(desk, "--drop", "date=Average")["message"]


def test_a_chats_system_is_no_customer(desk):
    rows = zip(["访客", "客服", "系统"] * 2, WORDS, strict=True)
    desk.table("data/a.csv", ["发送方", "content"], *rows)
    desk.prepare()
    assert list(days(desk)) == WORDS[::3]
