"""Habits of ordinary exports that need no correction, and what a correction leaves in order."""

import io
from contextlib import redirect_stdout

import pytest

from tests.analysis.coding import every_record, query, sizes
from voc_hooks.analysis.evidence.matching import Wanted
from voc_hooks.cli.main import run
from voc_hooks.material.line_breaks import parted
from voc_hooks.material.reading import values

SAID = "The lid of my kettle leaks, and it is number {}."
THANKS = "Thank you for writing, and we are sorry."


def said(*arguments):
    """What a command prints for a person."""
    with redirect_stdout(io.StringIO()) as output:
        run(["context", *arguments])
    return output.getvalue()


@pytest.mark.parametrize("length", [5, 1_200])
@pytest.mark.parametrize(
    "again", [["reply", "stars", "review"], ["\ufeffReply", "Stars", "Review"]]
)
def test_rows_are_read_by_the_header_above_them(desk, length, again):
    header = ["review", "reply", "stars"]
    first = [[SAID.format(n), THANKS, 5] for n in range(length)]
    second = [[THANKS, 1, SAID.format(f"b{n}")] for n in range(3)]
    desk.table("data/a.csv", header, *first, again, *second, header, [SAID.format("c"), "", 3])
    desk.prepare()
    assert sizes(desk, "rating") == {5: length, 1: 3, 3: 1}
    assert query(desk, "--text", "sorry")["total"]["records"] == 0


def test_a_column_with_the_name_of_a_field_is_pointed_out(desk):
    rows = [[SAID.format(n), n % 2 + 1, n % 5 + 1] for n in range(12)]
    desk.table("data/a.csv", ["review", "Week", "rating"], *rows)
    desk.prepare()
    assert "In a query, write: Week (column)\n" in said("columns")
    assert "“Week (column)”" in said("query", "--by", "Week")
    assert "“Week (column)”" in said("query", "--where", "week=2024")
    assert "own field" not in said("query", "--by", "Week (column)")
    assert "own field" not in said("query", "--by", "rating")
    assert query(desk, "--by", "Week")["namesakes"] == {"week": "Week (column)"}
    assert sizes(desk, "Week (column)") == {1: 6, 2: 6}


def two_texts(desk, count):
    rows = [[SAID.format(n), f"The cord of kettle {n} is far too short."] for n in range(count)]
    desk.table("data/a.csv", ["review", "remark"], *rows)
    desk.prepare()
    desk.ok("context", "columns", "--set", "remark=ignore")


def unit_ids(desk):
    return sorted(sizes(desk, "unit"))


def test_a_correction_cuts_untouched_batches_afresh(desk):
    two_texts(desk, 8)
    assert unit_ids(desk) == ["a-001"]
    desk.ok("context", "columns", "--set", "remark=text", "--set", "review=text")
    assert unit_ids(desk) == ["a-001"]


def test_a_correction_leaves_a_finished_batch_its_rows(desk):
    two_texts(desk, 320)
    desk.finish("a-001")
    desk.ok("context", "columns", "--drop", f"review={SAID.format(0)}")
    assert sizes(desk, "unit") == {"a-001": 299, "a-002": 20}


@pytest.mark.parametrize(
    ("cell", "likes"),
    [
        ("有用（１２）", 12),
        ("7人が役に立った", 7),
        ("1,204 readers liked this.", 1_204),
        ("12 members agree", 12),
        ("Helpful (1.2k)", 1_200),
        ("1.5万人觉得有用", 15_000),
        ("좋아요 2만", 20_000),
        ("Полезно: 4", 4),
        ("Helpful", None),
        ("3 of 5 agree", None),
        ("Helpful (1.200)", None),
        ("80% agree", None),
        ("-3", None),
    ],
)
def test_the_one_number_among_words_is_the_likes(cell, likes):
    assert values.likes(cell) == likes


@pytest.mark.parametrize(
    ("cell", "rating"), [("rank rank-s40 big", 4), ("stars-3", 3), ("评分 (4)", 4), ("-1", -1)]
)
def test_the_one_number_among_words_is_the_rating(cell, rating):
    assert values.rating(cell) == rating


def test_a_column_of_likes_in_words_needs_only_its_role(desk):
    cells = ["Nützlich (3)", "Nützlich", "Nützlich (12)"]
    desk.table("data/a.csv", ["review", "x"], *([SAID.format(c), c] for c in cells))
    desk.prepare()
    desk.ok("context", "columns", "--set", "x=likes")
    assert {record["likes"] for record in every_record(desk)} == {3, None, 12}


def test_ratings_in_words_are_one_group(desk):
    def write(name, ratings):
        rows = [[SAID.format(f"{name}{n}"), each] for n, each in enumerate(ratings)]
        desk.table(f"data/{name}.csv", ["review", "verdict"], *rows)
        desk.prepare()

    write("a", ["Good", "Good", "good", "Poor"])
    desk.ok("context", "columns", "--set", "verdict=rating")
    assert sizes(desk, "rating") == {"Good": 3, "Poor": 1}
    write("b", ["GOOD"] * 5)
    assert sizes(desk, "rating") == {"GOOD": 8, "Poor": 1}
    assert query(desk, "--where", "rating=good")["total"]["records"] == 8


def test_a_title_is_parted_from_its_body(desk):
    desk.table(
        "data/a.csv", ["title", "comment"], *([f"Wet {n}", SAID.format(n)] for n in range(6))
    )
    desk.prepare()
    for command in ("columns", "query"):
        assert "Wet 0 / The lid" in said(command)
    text = f"Wet 0\n{SAID.format(0)}"
    assert text in [record["text"] for record in every_record(desk)]
    for quote in ("Wet 0 / The lid", "Wet 0 The lid"):
        assert Wanted(quote).excerpt(text) == "Wet 0\nThe lid"


@pytest.mark.parametrize("text", ["Wet!\nThe lid leaks", "The lid\nleaks", "很好，\n不漏水"])
def test_a_break_that_reads_well_as_a_space_gets_no_slash(text):
    assert parted(text) == text
