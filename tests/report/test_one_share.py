"""Every file of a report shows the share that `query` gives, before a review and after it."""

import json
import re

import openpyxl
import pytest

from tests.analysis.coding import clone, label_all, query, set_codebook
from tests.analysis.test_crosstab import said
from tests.analysis.test_review import CHECKED, STANCE, THEME, Book
from tests.report.outputs import MODEL, text_of
from voc_hooks.analysis.coding import checked_rows
from voc_hooks.analysis.figures.intervals import range_text
from voc_hooks.wording import percent

# The model takes "steep" for no complaint of the price, so it ranks Delivery first.
TEXTS = ["It is dear"] * 2 + ["It is steep"] * 3 + ["It came late"] * 3 + ["Nice box"] * 2
NO_PRICE = ["It came late", "It came late", "Nice box"] * 100
HEADER = ("comment_id", "user_id", "content", "region", "create_time")
RULES = {"dear": "P-", "late": "D-"}
NESTED = re.compile(r"[(（][^()（）\n]*\([\d.]+–[\d.]+%\)")
CONCLUSIONS = {
    "answer": "Price is raised by {Price.share}, and by {Price.share; region=Isle} on the isle.",
    "findings": [
        {"theme": "Price", "claim": "{people} people ({share}) mind it", "action": "Cut it."}
    ],
    "tables": [
        {"title": "By region", "theme": "Price", "by": "region"},
        {"title": "On the isle", "by": "theme", "where": ["region=Isle"]},
    ],
}


def write(desk, name, numbers):
    rows = []
    for number in numbers:
        region = "Isle" if number % 13 == 0 else "Mainland"
        month = "2026-05-01" if number % 17 else "2026-06-01"
        rows.append((f"c{number}", f"u{number}", f"{TEXTS[number % 10]} n{number}", region, month))
    desk.table(name, HEADER, *rows)


@pytest.fixture
def study(desk):
    write(desk, "data/comments.csv", range(400))
    desk.prepare("--question", "What puts people off?")
    set_codebook(desk, "P|Price|What it costs\nD|Delivery|How it comes")
    label_all(desk, RULES, rest="other")
    return desk


def review(desk, size=100):
    book = Book(desk, None, "--size", size)
    book.check_all()
    for row in book.rows("steep"):
        row[THEME].value = "Price"
        row[STANCE].value = "Negative"
    assert book.send()["problems"] == 0


def conclude(desk, session=None):
    given = json.dumps(CONCLUSIONS)
    return desk.ok("context", "report", "--conclusions", "-", stdin=given, session=session)


def files_of(desk, reply):
    paths = (reply[name] for name in ("reportPath", "htmlPath", "evidencePath"))
    return [text_of(desk.project / path) for path in paths]


def shown(estimate):
    return percent(estimate["share"], 1), range_text(estimate["low"], estimate["high"])


def sheet_rows(desk, reply, title):
    heading, *rows = openpyxl.load_workbook(desk.project / reply["evidencePath"])[title].values
    return [dict(zip(heading, row, strict=True)) for row in rows]


def test_after_a_review_every_file_has_the_shares_of_query(study):
    review(study)
    price = query(study, "--theme", "Price")
    share, interval = shown(price["estimate"])
    people = len([each for each in range(400) if "dear" in TEXTS[each % 10]])
    people += len(Book(study, next(study.project.rglob("reviews/*.xlsx"))).rows("steep"))
    assert price["estimate"]["low"] < 0.5 < price["estimate"]["high"]
    labelled = percent(people, 400)
    assert labelled != share

    assert (
        f"- Price (negative {people}) {share}"
        in study.ok("context", "report", "--digest")["message"]
    )
    reply = conclude(study)
    markdown, page, _ = files = files_of(study, reply)
    for text in files:
        assert f"Price is raised by {share} ({interval})" in text
        assert f"{people} people ({share} as corrected, {interval}) mind it" in text
        assert f"{share} of people (corrected, {interval})" in text
        assert f"labelled: {people} of 400 people" in text
        assert "% (as labelled) on the isle" in text
        assert "corrected by 100 checked rows" in text
        assert "The review was not blind" in text
        assert "manually reviewed" not in text
        assert not NESTED.search(text)

    # Price has fewer labels than Delivery, and the larger share.
    assert people < 120
    assert [theme["theme"] for theme in reply["themes"]] == ["Price", "Delivery"]
    assert f"| Price | {people} | {share} ({interval}) |" in markdown
    delivery = query(study, "--theme", "Delivery")["estimate"]
    widths = re.findall(r'class="stack" style="width: ([\d.]+)%', page)
    expected = 100 * delivery["share"] / price["estimate"]["share"]
    assert list(map(float, widths)) == pytest.approx([100, expected], abs=0.1)

    assert (
        sheet_rows(study, reply, "Themes (model-labelled)")[0]["Share"] == f"{share} ({interval})"
    )
    for title, column, field in (
        ("Months", "Month", "month"),
        ("Segments", "Segment", "region"),
    ):
        rows = sheet_rows(study, reply, title)
        assert {row["The share is"] for row in rows} == {"corrected", "as labelled"}
        for row in rows:
            asked = query(study, "--theme", row["Theme"], "--where", f"{field}={row[column]}")
            assert f"{percent(row['Share'], 1)}" in asked["message"]
            if row["The share is"] == "corrected":
                assert row["Share"] == pytest.approx(asked["estimate"]["share"], abs=1e-3)

    mainland = query(study, "--theme", "Price", "--where", "region=Mainland")["estimate"]
    assert "| Mainland | {} (corrected · {} · labelled".format(*shown(mainland)) in markdown
    for text in (markdown, page):
        assert text.count("Shares that are not marked as corrected are as labelled") == 1
        assert text.count("These shares are as labelled") == 1


def test_a_review_of_one_wave_is_no_change_in_the_next(study):
    review(study)
    conclude(study)
    write(study, "data/later.csv", range(400, 600))
    study.prepare()
    label_all(study, RULES, rest="other")
    markdown = study.text(study.ok("context", "report")["reportPath"])
    row = next(
        line for line in markdown.splitlines() if re.match(r"\| Delivery.*\(corrected", line)
    )
    assert "| 30% (60/200) | 0 |" in row
    assert "the change is between their labelled counts" in markdown


def test_the_unchecked_line_promises_about_what_a_review_gives(study):
    reply = conclude(study)
    assert not any("Checking 50" in text for text in files_of(study, reply))
    promise = (
        r"No person has checked the labels\. Checking 50 .*?±(\d+) points.*? 100 rows to ±(\d+)"
    )
    ((few, more),) = re.findall(promise, reply["message"])
    assert int(few) > int(more)
    review(study)
    estimate = query(study, "--theme", "Price")["estimate"]
    assert 100 * (estimate["high"] - estimate["low"]) / 2 == pytest.approx(int(more), abs=3)


def test_the_model_offers_a_review_once_in_a_task(study):
    assert "Checking 50" not in study.ok("context", "report", session=MODEL)["message"]
    assert "Offer the user" in conclude(study, MODEL)["message"]
    assert "Checking 50" not in conclude(study, MODEL)["message"]
    clone(study)
    assert "Checking 50" not in study.ok("context", "report", session=MODEL)["message"]


def test_too_few_checked_rows_leave_the_shares_as_labelled(study):
    review(study, size=5)
    markdown, _, _ = files_of(study, conclude(study))
    assert "Shares are as labelled: too few" in markdown
    assert "120 of 400 people (30% as labelled)" in markdown


def test_the_method_says_that_a_review_was_blind(study):
    book = Book(study, None, "--size", 30, "--blind")
    for row in book.rows("late"):
        row[CHECKED].value = "Yes"
        row[THEME].value = "Delivery"
        row[STANCE].value = "Negative"
    book.send()
    for text in files_of(study, conclude(study)):
        assert "The review was blind:" in text


def add_overseas(desk, texts, *flags):
    rows = [
        (f"d{number}", f"v{number}", f"{text} m{number}", "Overseas", "2026-07-01")
        for number, text in enumerate(texts)
    ]
    desk.table("data/later.csv", HEADER, *rows)
    desk.prepare(*flags)
    label_all(desk, RULES, rest="other")


@pytest.mark.parametrize("has_taught", [True, False])
def test_a_review_corrects_no_records_that_it_could_not_draw(study, monkeypatch, has_taught):
    if not has_taught:
        monkeypatch.setattr(checked_rows._Lessons, "taught_by", lambda self, review: {})
    review(study)
    before = query(study, "--theme", "Price")["estimate"]
    add_overseas(study, NO_PRICE, "--wave", "Summer")
    for theme in ("Price", "Delivery"):
        answer = query(study, "--theme", theme)
        assert answer["making"] == "as_labelled"
        assert "coded after the review was drawn" in answer["message"]
    assert "coded after the review was drawn" in said(by="theme")
    assert "coded after the review was drawn" in files_of(study, conclude(study))[0]
    assert query(study, "--theme", "Price", "--where", "wave=1")["estimate"] == before

    # A new review draws from old and new records alike, and alone speaks for them together.
    review(study)
    estimate = query(study, "--theme", "Price")["estimate"]
    assert estimate["checked"] == 100
    assert estimate["low"] < 200 / 700 < estimate["high"]
    of_summer = query(study, "--theme", "Price", "--where", "wave=Summer")["estimate"]
    assert 35 <= of_summer["checked"] <= 65


def test_a_workbook_speaks_for_the_records_of_the_day_that_it_was_drawn(study):
    book = Book(study, None, "--size", 100)
    add_overseas(study, NO_PRICE)
    book.check_all()
    book.send()
    assert query(study, "--theme", "Delivery")["making"] == "as_labelled"
    assert (
        query(study, "--theme", "Delivery", "--where", "region=Mainland")["making"] == "corrected"
    )


def test_two_reviews_that_check_every_record_settle_a_share(study):
    review(study, size=400)
    add_overseas(study, ["It is steep"] * 30)
    review(study, size=15)
    review(study, size=15)
    estimate = query(study, "--theme", "Price")["estimate"]
    assert estimate["low"] == estimate["high"] == round(230 / 430, 4)


def test_a_few_late_records_leave_the_whole_corrected_and_their_segment_as_labelled(study):
    write(study, "data/more.csv", range(400, 700))
    study.prepare()
    label_all(study, RULES, rest="other")
    review(study)
    add_overseas(study, ["It came late"] * 35)
    assert query(study, "--theme", "Price")["making"] == "corrected"
    markdown, page, _ = files_of(study, conclude(study))
    for text in (markdown, page):
        assert "Overseas: 35 of 35 as labelled, against 245 of 735 as labelled overall" in text


def test_a_corrected_share_is_not_compared_with_one_as_labelled(study):
    review(study)
    add_overseas(study, NO_PRICE)
    markdown, page, _ = files_of(study, conclude(study))
    for text in (markdown, page):
        assert (
            "is rising: from 113 of 376 as labelled in May 2026 to 207 of 324 as labelled" in text
        )
    assert "striped bars are as labelled" in page
