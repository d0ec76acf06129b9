import json
import shutil
from collections import defaultdict

from tests.desk import SHARED, needs_shared
from tests.report.conftest import NOTES, A, B, C, checkpoint
from voc_hooks.budget.estimate import UNKNOWN, text_tokens


def test_each_record_counts_once_and_noise_and_authors_apart(coded):
    data = coded.report()
    assert data["themes"] == [
        {"theme": "Price", "records": 5, "people": 4, "units": 2, "likes": 97},
        {"theme": "Texture", "records": 2, "people": 2, "units": 2, "likes": 5},
        {"theme": "Smell", "records": 1, "people": 1, "units": 1, "likes": 0},
    ]
    figures = {
        "records": 10,
        "authors": 1,
        "noise": 1,
        "counted": 8,
        "people": 7,
        "other": 1,
        "uncoded": 0,
    }
    figures |= {"base": 8, "basePeople": 7}
    assert data["totals"].items() >= figures.items()
    assert "4 of 7 people (57%) · 5 of 8 records · 2 of 3 notes · 97 likes" in coded.markdown
    assert "sunscreen 8" in coded.markdown
    assert "at least" not in coded.markdown.partition("## Method")[0]


def test_themes_are_ranked_by_people(shop):
    for text in ("One", "Two", "Three"):
        shop.add(A, text, "ann", likes=100)
    shop.add(A, "Four")
    shop.add(A, "Five")
    shop.prepare().save(
        A, ("Loud", "negative", ["One", "Two", "Three"]), ("Shared", "negative", ["Four", "Five"])
    )
    assert list(shop.themes()) == ["Shared", "Loud"]


def test_late_material_is_uncoded_and_makes_counts_a_lower_bound(coded):
    coded.add(A, "One more comment")
    coded.desk.table(
        "data/more.csv", ("comment_id", "note_id", "content"), ("late", A, "One more comment")
    )
    data = coded.report()
    assert (data["totals"]["uncoded"], data["finished"], data["themes"][0]["records"]) == (
        1,
        False,
        5,
    )
    assert "an interim report" in coded.markdown.split("\n")[4]
    assert (
        "at least 4 of 7 people" in coded.markdown
        and "its material changed: “Title a”" in coded.markdown
    )


def test_a_lower_bound_is_said_once_and_may_open_a_sentence(coded):
    coded.add(A, "One more comment")
    coded.desk.table(
        "data/more.csv", ("comment_id", "note_id", "content"), ("late", A, "One more comment")
    )
    answer = "{Price.people} mind. At least {Price.people} do, so ask {Price.people}."
    conclusions = coded.desk.write("conclusions.json", json.dumps({"answer": answer}))
    data = coded.desk.ok("context", "report", "--conclusions", conclusions)
    markdown = coded.desk.text(data["reportPath"])
    assert "At least 4 mind. At least 4 do, so ask at least 4." in markdown


def test_findings_add_up_and_a_later_save_replaces_only_the_refs_that_it_names(shop):
    for text in ("One", "Two", "Three"):
        shop.add(A, text)
    shop.prepare().save(
        A, ("Price", "negative", ["One"]), ("noise", None, "rest"), status="in_progress"
    )
    shop.save(A, ("Price", "negative", ["One", "Two"]), status="in_progress")
    checkpoint(shop.desk, A, "Done.")
    assert (shop.themes()["Price"]["records"], shop.report()["totals"]["noise"]) == (2, 1)
    checkpoint(shop.desk, A, "A better summary.")
    assert shop.themes()["Price"]["records"] == 2
    shop.save(A, ("Smell", "neutral", ["Two", "Three"]))
    records = {name: theme["records"] for name, theme in shop.themes().items()}
    assert records == {"Price": 1, "Smell": 2}
    assert shop.report()["totals"]["noise"] == 0


def test_the_flags(shop):
    advert = "Use my code SUN20 for a big discount"
    for number in range(4):
        shop.add(A, f"Dear {number}", likes=200 if number else 2_001)
    for note in NOTES:
        shop.add(note, advert + "😀" * (note == B))
        shop.add(note, "Nice")
    shop.prepare()
    shop.desk.table(
        "data/notes.csv",
        ("note_id", "title", "desc", "comment_count"),
        *((n, f"T{n[0]}", "Body", 900 if n == B else 2) for n in NOTES),
    )
    shop.prepare().save(
        A,
        ("Price", "negative", [f"Dear {number}" for number in range(4)]),
        ("Codes", "neutral", [advert]),
    )
    shop.save(B, ("other", None, "rest"))
    shop.save(C, ("Looks", "positive", ["Nice"]))
    shop.report()
    themes = dict(
        part.split("\n", 1) for part in shop.markdown.partition("## Themes")[2].split("### ")[1:]
    )
    assert (
        "4 of 4 records are from “Ta”" in themes["1. Price"]
        and "drew 2,001 of the 2,601" in themes["1. Price"]
    )
    assert [name[3:] for name, text in themes.items() if "appeared late: 2 of 3" in text] == [
        "Looks"
    ]
    assert f"“{advert}” (3 notes)" in shop.markdown and "“Nice” (3" not in shop.markdown
    assert "For 1 note," in shop.markdown and "Tb: 2 of 900" in shop.markdown


def test_merging_and_renaming_need_no_reading_and_can_be_undone(coded):
    desk, before = coded.desk, coded.themes()
    desk.ok("context", "themes", "merge", "Smell", "Texture", "--into", "Feel")
    assert coded.themes()["Feel"] == {"records": 2, "people": 2, "units": 2, "likes": 5}
    desk.ok("context", "themes", "rename", "Price", "Cost")
    coded.save(B, ("Price", "negative", ["Not worth the money", "Cheaper than the others"]))
    assert coded.themes()["Cost"] == before["Price"]
    desk.ok("context", "themes", "rename", "Cost", "Price")
    for name in ("Smell", "Texture"):
        desk.ok("context", "themes", "merge", name, "--into", name)
    assert coded.themes() == before
    desk.ok("context", "themes", "merge", "Texture", "--into", "noise")
    assert coded.report()["totals"]["noise"] == 2
    assert desk.refused("context", "themes", "rename", "Nothing", "X") == "unknown_theme"
    assert desk.refused("context", "themes", "rename", "Price", " ") == "bad_theme_name"


def test_every_theme_is_offered_however_many_there_are(shop):
    for note in NOTES:
        shop.add(note, "Too dear")
    shop.prepare().save(
        A,
        ("Price", "negative", ["Too dear"], {"definition": "What it costs"}),
        ("Value", "negative", ["Too dear"]),
    )
    assert (
        "price|Price|What it costs\nvalue|Value|as in “Too dear”"
        in shop.desk.ok("context", "next")["message"]
    )
    many = [
        (f"Theme {n}", "neutral", ["Too dear"], {"definition": "Words " * 50}) for n in range(500)
    ]
    shop.save(B, *many, ("Value", "negative", ["Too dear"]))
    offer = shop.desk.ok("context", "next")["message"]
    assert all(f"|Theme {n}|" in offer for n in range(500)) and text_tokens(offer, UNKNOWN) < 8_000
    assert text_tokens(json.dumps(shop.report("--digest")), UNKNOWN) < 8_000


def test_where_there_are_only_notes_each_is_one_record(desk):
    desk.table(
        "data/notes.csv",
        ("note_id", "title", "desc"),
        (A, "Pricey", "It costs too much"),
        (B, "Fine", "No complaints"),
    )
    desk.prepare()
    checkpoint(desk, A, "Dear.", [{"theme": "Price", "stance": "negative", "refs": [1, 2]}])
    data = desk.ok("context", "report")
    assert (data["themes"][0]["records"], data["totals"]["records"], data["totals"]["base"]) == (
        1,
        2,
        1,
    )


@needs_shared
def test_the_totals_equal_a_count_from_the_raw_files(desk):
    words = ("好吃", "服务", "贵", "环境")
    folder = shutil.copytree(SHARED / "samples/mediacrawler-jsonl/input", desk.project / "data")
    notes, comments = (
        [
            json.loads(line)
            for path in folder.rglob(f"*{kind}*.jsonl")
            for line in path.read_bytes().splitlines()
        ]
        for kind in ("contents", "comments")
    )
    authors, distinct = (
        {note["note_id"]: note["user_id"] for note in notes},
        {row["comment_id"]: row for row in comments if row["content"].strip() or row["pictures"]},
    )
    voices, expected = (
        [row for row in distinct.values() if row["user_id"] != authors[row["note_id"]]],
        defaultdict(dict),
    )
    for word in words:
        rows = [row for row in voices if word in row["content"]]
        expected[word] = {
            "theme": word,
            "records": len(rows),
            "likes": sum(int(row["like_count"]) for row in rows),
        }
        expected[word] |= {
            "people": len({row["user_id"] for row in rows}),
            "units": len({row["note_id"] for row in rows}),
        }

    desk.prepare()
    for unit in desk.units():
        texts = desk.refs(unit)
        refs = {word: [ref for text, ref in texts.items() if word in text] for word in words}
        findings = [
            {"theme": word, "stance": "neutral", "refs": refs[word]} for word in words if refs[word]
        ]
        assert "error" not in checkpoint(
            desk, unit, "Words.", [*findings, {"theme": "other", "refs": "rest"}]
        )
    data = desk.ok("context", "report")

    assert data["themes"] == sorted(expected.values(), key=lambda theme: -theme["people"])
    totals = {
        "records": len(distinct),
        "counted": len(voices),
        "people": len({row["user_id"] for row in voices}),
    }
    assert data["totals"].items() >= totals.items()
    shown = desk.text(data["reportPath"]) + desk.text(data["htmlPath"])
    assert not [row for row in comments if row["user_id"] in shown] and "xsec_token" not in shown
