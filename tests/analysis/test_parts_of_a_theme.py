"""After a review, a theme's share for one subject or with some words is never above the theme."""

import pytest

from tests.analysis.coding import label_all, query, set_codebook
from tests.analysis.test_review import THEME, Book

# The model gives Delivery to 40% of the records. The dinners are its errors, so truly 10% have it.
TEXTS = ["Acme was late"] * 3 + ["Bolt was quick"] + ["Acme was late for dinner"] * 9
TEXTS += ["Bolt was quick for dinner"] * 3 + ["Nice box"] * 24


@pytest.fixture
def task(desk):
    rows = [(f"u{number}", f"{TEXTS[number % 40]} n{number}") for number in range(400)]
    desk.table("data/comments.csv", ("user_id", "content"), *rows)
    desk.prepare("--question", "What puts people off?")
    set_codebook(desk, "D|Delivery|How it comes")
    desk.ok("context", "codebook", "--subjects", "-", stdin="Acme\nBolt")
    label_all(desk, {"late": "D-@Acme", "quick": "D+@Bolt"}, rest="other")
    book = Book(desk, None, "--size", 30)
    book.check_all()
    for row in book.rows("dinner"):
        row[THEME].value = "other"
    assert book.send()["problems"] == 0
    return desk


def of_delivery(desk, *flags):
    return query(desk, "--theme", "Delivery", *flags)


def test_subjects_with_too_few_checked_rows_divide_the_corrected_theme(task):
    theme = of_delivery(task)
    acme = of_delivery(task, "--where", "subject=Acme")
    bolt = of_delivery(task, "--where", "subject=Bolt")
    assert theme["share"] < acme["total"]["people"] / acme["base"]["people"]
    assert acme["share"] + bolt["share"] == pytest.approx(theme["share"], abs=2e-4)
    assert acme["interval"][0] < 3 / 40 < acme["interval"][1] <= theme["interval"][1]
    assert (acme["making"], acme["split"]) == ("corrected", "as_labelled")
    assert "That split was not checked" in acme["message"]

    blame = of_delivery(task, "--stance", "negative")
    blame_of_acme = of_delivery(task, "--stance", "negative", "--where", "subject=Acme")
    assert blame_of_acme["share"] <= min(blame["share"], acme["share"])

    report = task.text(task.ok("context", "report")["reportPath"])
    assert "for a stance or a brand" in report


def test_a_share_with_some_words_is_cut_only_where_it_is_above_the_theme(task):
    theme = of_delivery(task)
    common = of_delivery(task, "--text", "for dinner")
    assert (common["share"], common["split"]) == (theme["share"], "as_labelled")
    assert common["interval"][0] == 0

    rare = of_delivery(task, "--text", "quick n3")
    assert rare["making"] == "as_labelled"
    assert rare["share"] == pytest.approx(
        rare["total"]["people"] / rare["base"]["people"], abs=1e-4
    )
