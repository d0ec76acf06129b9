"""Months, trends, segments and changes: named only with cause, and with `query`'s figures."""

import random
import re

import pytest

from tests.analysis.coding import code_all, query
from tests.report.conftest import A, B, C
from tests.report.market import EMPTY_MONTH, MONTHS
from tests.report.test_files import sheets
from voc_hooks.analysis.figures.cluster_table import ClusterTable, topics_of
from voc_hooks.analysis.figures.differences import Segments, between, over_time
from voc_hooks.wording import percent


def section(markdown, heading):
    return markdown.partition(f"## {heading}\n")[2].partition("\n## ")[0]


def named(markdown, heading):
    return re.findall(r"^- (.*)", section(markdown, heading), re.MULTILINE)


def table(seed, share_of, notes=96, size=40, is_lasting=False):
    """Five themes. The first has about `share_of(note, month)`, and each note leans its own way."""
    pick, found = random.Random(seed), ClusterTable()
    for note in range(notes):
        leanings = [pick.lognormvariate(0, 0.4) for _ in range(5)]
        for _ in range(size(note) if callable(size) else size):
            month = pick.randrange(24) if is_lasting else note % 24
            topics = []
            for theme, share in enumerate([share_of(note, month), 0.2, 0.1, 0.05, 0.02]):
                if pick.random() < share * leanings[theme]:
                    topics += topics_of(str(theme), "negative")
            found.add([note], MONTHS[month], topics)
    return found


@pytest.mark.parametrize(
    "world",
    [
        {"share_of": lambda note, month: 0.1},
        {
            "share_of": lambda note, month: 0.9 if note == 23 else 0.1,
            "size": lambda note: 2_000 if note == 23 else 40,
        },
        {"share_of": lambda note, month: 0.6 if note % 19 == 0 else 0},
        {
            "share_of": lambda note, month: 0.6 if note == 0 and month > 15 else 0.1,
            "notes": 4,
            "size": 900,
            "is_lasting": True,
        },
        {
            "share_of": lambda note, month: (
                0.5 if 12 <= month < 18 else 0.1 if month < 12 else 0.03
            ),
            "only_rises": True,
        },
    ],
    ids=[
        "chance",
        "one viral note",
        "a theme of a few notes",
        "one of four products",
        "a peak that has passed",
    ],
)
def test_what_is_no_trend_is_seldom_named(world):
    only_rises = world.pop("only_rises", False)
    found = (over_time(table(seed, **world)).differences for seed in range(200))
    assert sum(any(each.score > 0 or not only_rises for each in own) for own in found) <= 10


@pytest.mark.parametrize(
    ("world", "sign"),
    [
        ({"share_of": lambda note, month: 0.05 + 0.01 * month}, 1),
        ({"share_of": lambda note, month: 0.25 if month < 12 else 0.1}, -1),
        ({"share_of": lambda note, month: 0.45 if month > 20 else 0.1, "notes": 100}, 1),
        (
            {
                "share_of": lambda note, month: 0.1 if month < 12 else 0.3,
                "notes": 6,
                "size": 600,
                "is_lasting": True,
            },
            1,
        ),
    ],
    ids=["a steady rise", "a fall", "the last three months", "in six products"],
)
def test_a_planted_trend_is_named(world, sign):
    found = (over_time(table(seed, **world)).differences for seed in range(20))
    assert (
        sum(
            any(each.subject.theme == "0" and each.score * sign > 0 for each in own)
            for own in found
        )
        >= 18
    )


def test_many_segments_bring_no_more_false_alarms():
    tables = (table(seed, lambda note, month: 0.1) for seed in range(60))
    assert (
        sum(bool(between(each, [Segments("shop", MONTHS, each)]).differences) for each in tables)
        <= 3
    )


def test_the_report_names_what_was_planted_and_nothing_else(market):
    markdown = market.desk.text(market.data["reportPath"])
    rising, falling = named(markdown, "Rising and falling")
    assert rising.startswith("Stinging eyes is rising") and falling.startswith(
        "Pilling under make-up is falling"
    )
    for share, first, last in re.findall(r"(\d+%) in (\S+) to ([\d-]+)", rising):
        found = query(market.desk, "--theme", "Stinging eyes", "--where", f"month={first}..{last}")
        assert share == percent(found["total"]["people"], found["base"]["people"])
    south = query(market.desk, "--theme", "Greasy finish", "--where", "region=South")
    (segment,) = named(markdown, "Where segments differ")
    assert segment.startswith("Greasy finish is commoner where region is South")
    assert f"{south['total']['people']:,} of {south['base']['people']:,} people" in segment
    assert re.search(
        f"The peak of 2025-1. is mostly one note: .*“{market.words['viral']}”", markdown
    )


@pytest.mark.parametrize(
    ("sheet", "column", "field"), [("Months", "Month", "month"), ("Segments", "Segment", "region")]
)
def test_the_workbook_agrees_with_query(market, sheet, column, field):
    rows = [row for row in sheets(market, market.data)[sheet] if row["Theme"] == "Price"]
    figures = {
        row[column]: [
            row[name] for name in ("Records", "People", "Base (records)", "Base (people)")
        ]
        for row in rows
    }
    groups = query(market.desk, "--theme", "Price", "--by", field)["groups"]
    assert len(groups) > 5
    for group in groups:
        assert figures[group["value"]] == [
            group[name] for name in ("records", "people", "base", "basePeople")
        ]
    assert field != "month" or (list(figures), figures[EMPTY_MONTH]) == (MONTHS, [0, 0, 0, 0])


def reviews(desk, writer=lambda number, is_dear: f"user{number}"):
    """One table with no notes. Price is raised more in the second year, and with one star."""
    pick, rows = random.Random(0), []
    for number in range(720):
        stars = pick.choice((1, 3, 5))
        is_dear = pick.random() < (0.05 if number < 360 else 0.25) * (2.5 if stars == 1 else 0.5)
        text = f"Review {number}: it is {'too dear' if is_dear else 'as described'}"
        rows.append(
            (
                writer(number, is_dear),
                text,
                f"{MONTHS[number // 30]}-15",
                stars,
                pick.choice(("app", "web")),
            )
        )
    desk.table("data/reviews.csv", ("user_id", "content", "date", "rating", "platform"), *rows)
    desk.prepare()
    code_all(desk, {"Price": "dear"})
    return desk.text(desk.ok("context", "report")["reportPath"])


def test_batches_of_rows_are_not_taken_for_notes(desk):
    markdown = reviews(desk)
    assert [line[:15] for line in named(markdown, "Rising and falling")] == ["Price is rising"]
    assert [line.partition(":")[0] for line in named(markdown, "Where segments differ")] == [
        "Price is commoner where Rating is 1"
    ]
    assert "Parts, by size" not in markdown and "notes" not in section(markdown, "Findings")


def test_one_busy_writer_is_no_trend(desk):
    markdown = reviews(
        desk, lambda number, is_dear: "crank" if is_dear and number >= 360 else f"user{number}"
    )
    assert "is rising" not in markdown


def test_too_little_is_said_to_be_too_little(coded):
    coded.report()
    assert "too few dated records" in section(coded.markdown, "Rising and falling")


def test_notes_are_ranked_by_engagement_with_their_ideas(desk):
    rows = [
        (A, "Quiet", "Body", 5, 1),
        (B, "Loud", "Body", "1.2万", 300),
        (C, "", "It has only a body", 70, 0),
    ]
    desk.table(
        "data/notes.csv", ("note_id", "title", "desc", "liked_count", "collected_count"), *rows
    )
    desk.prepare()
    desk.finish(A, "## Topics to test\nA night cream.")
    desk.finish(
        B,
        "## Topics to test\nA travel size.\n"
        "## Authenticity and signs of promotion\nIt has a discount code.",
    )
    markdown = desk.text(desk.ok("context", "report")["reportPath"])
    assert re.findall(r"\*\*(.*)\*\*", section(markdown, "Notes, by engagement")) == [
        "Loud",
        "It has only a body",
        "Quiet",
    ]
    assert named(markdown, "Ideas to test") == ["A travel size. — Loud", "A night cream. — Quiet"]
    assert named(markdown, "Authenticity and signs of promotion") == [
        "It has a discount code. — Loud"
    ]
