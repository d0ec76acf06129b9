"""A reading can be seen and corrected, and the correction lasts."""

import json

import pytest

from tests.analysis.coding import code_all, every_record, labels, query, sizes
from tests.durability import study
from tests.report.conftest import checkpoint

SAID = [
    "The lid leaks in my bag every day",
    "It is too expensive for what it does",
    "The handle gets far too hot",
]
TALK = "Kim  0:05\nWhat did you buy?\n\nLee  0:12\nA kettle, and it leaks.\n\n"
TALK += "Kim  0:20\nSo it is a bargain?\n\nLee  0:31\nNo, Kim.\n"


def roles(desk, *flags):
    (table,) = desk.ok("context", "columns", *flags)["tables"]
    return {
        column["name"]: column["role"] + "?" * (not column["sure"]) for column in table["columns"]
    }


@pytest.fixture
def reviews(desk):
    rows = zip(
        SAID,
        (7, 9, 10),
        ("Jo Bloggs", "Al Kent", "Jo Bloggs"),
        (f"{said}, they say" for said in SAID),
        strict=True,
    )
    desk.table("data/a.csv", ("review", "score", "col3", "extra"), *rows)
    return desk


def test_a_doubt_is_told_with_no_value(reviews):
    answer = reviews.prepare()
    assert "score=likes" in answer["warnings"][0]
    assert "Bloggs" not in json.dumps(answer)
    assert roles(reviews) == {
        "review": "text",
        "score": "likes?",
        "col3": "attribute?",
        "extra": "text?",
    }
    assert "Bloggs" not in reviews.pack("a-001")


def test_a_correction_keeps_the_labels_and_outlives_a_rename_and_a_clone(reviews):
    reviews.prepare()
    code_all(reviews, {"Leaks": "leaks"})
    roles(
        reviews,
        "--file",
        "a.csv",
        "--set",
        "score=rating",
        "--set",
        "col3=person",
        "--set",
        "extra=ignore",
    )
    (reviews.project / "data/a.csv").rename(reviews.project / "data/b.csv")
    study.copy(reviews, "clone", "*.db")
    answer = reviews.prepare()
    assert answer["warnings"] == ["Columns that are left out, as private or of no use: extra"]
    assert answer["nextUnitId"] is None
    assert query(reviews)["total"] == {"records": 3, "people": 2, "likes": 0}
    assert (SAID[0], "Leaks negative") in labels(reviews) and sizes(reviews, "rating") == {
        7: 1,
        9: 1,
        10: 1,
    }


def test_a_correction_for_no_file_holds_for_later_ones(reviews):
    reviews.prepare()
    roles(reviews, "--set", "extra=reply")
    reviews.table(
        "data/b.csv", ("review", "extra"), ("Mine arrived broken", "We will send another one today")
    )
    reviews.prepare()
    assert [record["text"] for record in every_record(reviews)] == [*SAID, "Mine arrived broken"]


def test_another_column_of_words_is_all_that_is_read_again(desk):
    desk.table(
        "data/a.csv", ("review", "mood"), *zip(SAID, ("so so", "fed up", "so so"), strict=True)
    )
    desk.prepare()
    code_all(desk, {"Leaks": "leaks"})
    roles(desk, "--set", "mood=text")
    assert code_all(desk, {}) == ["so so", "fed up"] and (SAID[0], "Leaks negative") in labels(desk)


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        (["--set", "nothing=text"], "unknown_column"),
        (["--set", "score=stars"], "bad_pair"),
        (["--file", "b.csv"], "unknown_file"),
        (["--sheet", "x"], "unknown_sheet"),
        (["--speaker", "Nobody=author"], "unknown_speaker"),
        (["--header-rows", "-1"], "bad_header_rows"),
    ],
)
def test_a_bad_correction_changes_nothing(reviews, flags, code):
    reviews.prepare()
    assert reviews.refused("context", "columns", *flags) == code


@pytest.mark.parametrize(("count", "records"), [(0, 5), (2, 3)])
def test_header_rows(desk, count, records):
    desk.table("data/a.csv", ("review",), ("Tell us what you think of it",), *zip(SAID))
    desk.prepare()
    desk.ok("context", "columns", "--header-rows", count)
    assert query(desk)["total"]["records"] == records


def test_a_table_with_no_known_words_can_still_be_corrected(desk):
    desk.table(
        "data/a.csv",
        ("a", "b", "c"),
        *((number, 100 + number, f"meh {number}x") for number in range(12)),
    )
    assert desk.prepare()["unitCount"] == 0
    roles(desk, "--set", "c=text")
    assert query(desk)["total"]["records"] == 12


def test_an_interviewer_is_assumed_never_quoted_and_can_be_changed(desk):
    desk.write("data/talk.txt", TALK)
    assert "Kim=author" in desk.prepare()["warnings"][0]
    finding = {"theme": "Price", "stance": "positive", "refs": [3], "quote": "it is a bargain"}
    assert (
        "Quote only customers" in checkpoint(desk, "talk", "Talk.", [finding])["assistantMessage"]
    )
    checkpoint(desk, "talk", "Talk.", [finding | {"refs": [2, 3], "quote": "it leaks"}])
    report = desk.ok("context", "report")
    assert report["themes"][0]["records"] == 1
    written = desk.text(report["reportPath"])
    assert "Interview 1 · 0:12" in written
    assert "talk.txt" not in written
    desk.ok("context", "columns", "--speaker", "Kim=customer", "--speaker", "#2=author")
    assert [record["text"] for record in every_record(desk)] == [
        "What did you buy?",
        "So it is a bargain?",
    ]


def test_someone_in_every_chat_is_the_shop(desk):
    for name, said in zip(("Al Kent", "Bo Reed", "Cy West"), SAID, strict=True):
        turns = (
            (name, said),
            ("Kettle Co", "We are sorry about that"),
            (name, "Thanks"),
            ("Kettle Co", "Goodbye"),
        )
        desk.write(
            f"data/{name[0]}.txt",
            "".join(
                f"13/04/2024, 09:0{n} - {who}: {text}\n" for n, (who, text) in enumerate(turns)
            ),
        )
    assert "Kettle Co" in desk.prepare()["warnings"][0]
    assert query(desk)["total"] == {"records": 6, "people": 3, "likes": 0}


def test_a_ticket_with_its_exchange_in_one_cell(desk):
    cells = (
        f"Customer: {said}\nAgent: Shall we replace it?\nCustomer: Yes, number {n}\nAgent: Done"
        for n, said in enumerate(SAID)
    )
    desk.table("data/a.csv", ("ticket_id", "transcript"), *enumerate(cells))
    desk.prepare()
    assert query(desk)["total"] == {"records": 6, "people": 3, "likes": 0}


def test_one_late_date_settles_its_column(desk):
    days = ["1/2/2024"] * 1_200 + ["1/13/2024"]
    desk.table(
        "data/a.csv",
        ("review", "date"),
        *((f"Review {number}", day) for number, day in enumerate(days)),
    )
    desk.prepare()
    assert sizes(desk, "day") == {"2024-01-02": 1_200, "2024-01-13": 1}


def test_a_key_of_no_known_name_joins_two_tables_and_stays_so(desk):
    desk.table(
        "data/topics.csv",
        ("ref_no", "opening"),
        *((f"T-90{n}x", said) for n, said in enumerate(SAID)),
    )
    desk.table(
        "data/answers.csv",
        ("topic", "comment"),
        *((f"T-90{n % 3}x", f"I agree, number {n}") for n in range(9)),
    )
    for _ in range(2):
        desk.write("data/.touch", "")
        assert (desk.prepare()["unitCount"], query(desk)["total"]["records"]) == (3, 9)


def test_numbers_inside_a_text_are_masked_and_its_quote_still_checks(desk):
    desk.table("data/a.csv", ("评论",), ("漏水了，打 13812345678 找我",))
    desk.prepare()
    assert "138" not in desk.pack("a-001")
    for quote in ("打 13812345678 找我", "打 ●●● 找我"):
        assert "error" not in checkpoint(
            desk, "a-001", "漏水。", [{"theme": "漏水", "stance": "-", "refs": [1], "quote": quote}]
        )
