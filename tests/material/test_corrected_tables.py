"""A correction keeps what worked before it, and its answer shows what it did."""

import json

import pytest

from tests.material.test_profiles import line_of, prepared, reviews, said, told
from voc_hooks.material.reading import values


@pytest.mark.parametrize(
    "shops", [("Elm Cafe", "Oak Bar"), ("Elm Cafe", "同上", "Oak Bar", "同上")]
)
def test_a_key_is_still_a_field(desk, shops):
    reviews(desk, "col2", shops)
    prepared(desk)
    told(desk, "columns", "--set", "col2=key")
    assert "col2=VALUE" in told(desk, "query", "--by", "col2")
    assert "6 records," in told(desk, "query", "--where", "col2=Oak Bar")


def test_no_columns_name_is_in_a_quote(desk):
    desk.table("data/a.csv", ("col1", "col2"), *((said(n), "Who has one?") for n in range(12)))
    prepared(desk)
    answer = told(desk, "columns", "--set", "col2=note", "--set", "col1=text")
    assert f"> “{said(0)}”" in answer


def test_a_writers_profile_is_not_their_comment(desk):
    reviews(
        desk, "author.tagline", [f"I teach class {n} and I love long walks." for n in range(12)]
    )
    assert f"> “{said(0)}”" in prepared(desk)


def test_a_title_joins_its_text(desk):
    reviews(desk, "col2", ("Not bad", "Too loud"))
    prepared(desk)
    answer = told(desk, "columns", "--set", "col2=title")
    assert "12 rows → 12 records" in answer
    assert f"> “Not bad / {said(0)}”" in answer


@pytest.mark.parametrize(
    ("cell", "rating"),
    [
        ("5つ星のうち4.0", 4),
        ("满分5分，打3分", 3),
        ("10점 만점에 8점", 8),
        ("Out of 5 stars: 3,5", 3.5),
        ("4.0 out of 5 stars", 4),
        ("5 out of 10", 5),
        ("5/10", 5),
        ("5,0", 5),
        ("5 stars (3)", 5),
        ("5 stars, 2 days ago", 5),
    ],
)
def test_a_scale_is_not_the_rating(cell, rating):
    assert values.rating(cell) == rating


def test_a_correction_tells_what_it_did_to_the_records(desk):
    reviews(desk, "col2", ("north", "south"))
    prepared(desk)
    answer = told(desk, "columns", "--reply", "review=The kettle*", "--drop", "review=After*")
    assert "4 records of customers went to the company, such as “The kettle" in answer
    assert "4 records lost, such as “After two" in answer
    assert "8 records gained, such as “The kettle" in told(desk, "columns", "--reset", "*")


def test_a_confirmed_column_has_no_star(desk):
    reviews(desk, "col2", ("Marlow", "Quill"))
    assert "|attribute*" in line_of(prepared(desk), "col2")
    told(desk, "columns", "--confirm")
    assert "*" not in line_of(told(desk, "columns"), "col2")


def test_a_row_with_a_reply_is_one_row_and_one_repeat(desk):
    rows = [(f"r{n}0000001", said(n), "Thank you for telling us about it.") for n in range(6)]
    desk.table("data/a.csv", ("review_id", "review", "seller reply"), *rows, *rows[:2])
    profile = prepared(desk)
    assert "2 of them repeats" in profile
    assert "1 unit, 2 repeats left out\n" in profile
    assert "6 replies of the company beside them" in profile


def test_the_range_of_likes_has_those_among_words(desk):
    reviews(desk, "col2", ["0"] * 10 + ["Agreed 7", "Agreed 30"])
    prepared(desk)
    assert "|0~30" in line_of(told(desk, "columns", "--set", "col2=likes"), "col2")


def test_a_wrapper_of_lists_that_are_read_raises_no_question(desk):
    comments = [{"content": said(n)} for n in range(12)]
    threads = {f"77{n}": {"more": "no", "list": [{"content": said(20 + n)}]} for n in range(4)}
    post = {"caption": "We tried this kettle for a month, and here is how it went."}
    desk.write("data/a.json", json.dumps({"post": post, "top": comments, "threads": threads}))
    profile = prepared(desk)
    assert "--include" not in profile
    assert "read as columns" not in profile


def test_a_guessed_encoding_is_shown_by_words_that_could_be_garbled(desk):
    lines = ["review", said(0), "The café was closed when we came", *map(said, range(1, 9))]
    desk.write("data/a.csv", "\n".join(line.replace(",", "") for line in lines).encode("cp1252"))
    assert "Read as cp1252: “café”" in prepared(desk)


def test_nothing_is_said_of_the_encoding_of_plain_ascii(desk):
    desk.write("data/a.csv", b"id,review\n1,The\0 lid came loose in a week\n2,It hums at night\n")
    assert "cp1252" not in prepared(desk)
