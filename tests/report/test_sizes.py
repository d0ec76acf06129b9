"""Every figure means what it says, and the gaps are whole."""

import json

from tests.analysis.coding import code_all
from tests.report.conftest import HEADER, A, B, C
from tests.report.test_trends import named, section


def test_a_findings_size_is_the_people_who_hold_its_stance(coded):
    findings = [
        {"theme": "Price", "stance": stance, "claim": claim, "action": "Look into it."}
        for stance, claim in (("negative", "Too expensive"), ("positive", "Good value"))
    ]
    coded.report("--conclusions", "-", stdin=json.dumps({"answer": "Price.", "findings": findings}))
    assert (
        "Price (Negative) · 3 of 7 people (43%) · 4 of 8 records · 2 of 3 notes · 93 likes"
        in coded.markdown
    )
    assert (
        "Price (Positive) · 1 of 7 people (14%) · 1 of 8 records · 1 of 3 notes · 4 likes"
        in coded.markdown
    )


def test_the_leading_stance_is_that_of_most_people(shop):
    for text in ("Bad", "Worse", "Worst"):
        shop.add(A, text, "ann")
    shop.add(A, "Good")
    shop.add(A, "Fine")
    shop.prepare().save(
        A, ("Taste", "negative", ["Bad", "Worse", "Worst"]), ("Taste", "positive", ["Good", "Fine"])
    )
    shop.report()
    assert (
        "Taste: praise leads" in shop.markdown and "Complaints came from 1 person." in shop.markdown
    )


def test_shares_are_of_what_was_coded_and_skipped_notes_are_no_lower_bound(shop):
    shop.add(A, "Too dear")
    shop.add(A, "Nice day")
    for number in range(40):
        shop.add((B, C)[number % 2], f"Off topic {number}")
    shop.prepare().save(A, ("Price", "negative", ["Too dear"]), ("other", None, "rest"))
    shop.report()
    assert "at least 1 of 2 people (50%) · 1 of 1 note\n" in shop.markdown
    for note in (B, C):
        shop.desk.finish(note, "Off topic.", "--status", "skipped")
    shop.report()
    assert (
        "at least" not in shop.markdown
        and "2 notes were skipped: “Title b”, “Title c”" in shop.markdown
    )


def test_a_sample_gives_no_lower_bounds_and_the_gaps_name_the_rest(desk):
    desk.table(
        "data/a.csv",
        ("content",),
        *((f"Review {n} is {'dear' if n % 4 else 'good'}",) for n in range(900)),
    )
    desk.prepare("--sample", "100")
    code_all(desk, {"Price": "dear"})
    markdown = desk.text(desk.ok("context", "report")["reportPath"])
    assert "at least" not in markdown and "–" in named(markdown, "Findings")[0]
    assert "800 records are uncoded: 800 outside the sample." in section(
        markdown, "Method and limitations"
    )


def test_the_gaps_are_whole(desk):
    notes = [(A, "One", "Body", 10), (B, "Two", "Body", 1)]
    desk.table("data/notes.csv", ("note_id", "title", "desc", "comment_count"), *notes)
    rows = [
        ("c1", A, "u1", "N", "Too dear", 0, "2026-05-01", 3, "", ""),
        (
            "c2",
            A,
            "u2",
            "N",
            "Look at this",
            0,
            "2026-05-01",
            0,
            "c1",
            "https://example.invalid/1.jpg",
        ),
        ("c3", B, "u3", "N", "Fine", 0, "2026-05-01", 0, "", ""),
        ("c4", B, "u4", "N", "", 0, "2026-05-01", 0, "", ""),
    ]
    desk.table(
        "data/comments.csv",
        (*HEADER, "sub_comment_count", "parent_comment_id", "pictures"),
        *rows,
        *rows[:2],
    )
    desk.image(f"data/images/{A}/1.jpg")
    desk.write(f"data/videos/{A}/clip.mp4", b"\0\0\0\x18ftypmp42")
    desk.prepare()
    assert named(
        desk.text(desk.ok("context", "report")["reportPath"]).replace("### ", "## "), "Limitations"
    )[1:8] == [
        "The source data has 8 rows. 2 repeat others, and were dropped. 1 has no words.",
        "Of the 11 comments that the notes declare, 3 were collected. 8 (73%), under 1 note,"
        " are not in the export.",
        "Comments declare 2 replies that are not in the export.",
        "1 of 1 picture was not seen.",
        "1 video was not watched: data/videos/One/clip.mp4",
        "1 note came with no picture files, so only its words were read.",
        "1 comment links to pictures, which were not fetched.",
    ]
