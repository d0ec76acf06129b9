"""After a review, a theme's stances agree with the theme, and a net sentiment has an interval."""

import json

import pytest

from benchmarks import corrected_stances
from benchmarks.corrected_shares import figures_of
from tests.analysis.coding import label_all, query, set_codebook
from tests.analysis.test_crosstab import said
from tests.analysis.test_figures import figures
from tests.analysis.test_review import STANCE, THEME, Book
from tests.report.test_one_share import files_of, shown
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.figures.sentiment import sentiment
from voc_hooks.analysis.query import Query
from voc_hooks.operations.caller import Caller
from voc_hooks.store.records import Selection
from voc_hooks.wording import percent

STANCES = ("negative", "positive", "question")
# The model misses "crawled", and takes "a late dinner" for a complaint of the delivery.
TEXTS = ["It came late"] * 3 + ["A late dinner", "It crawled", "It flew", "When will it come"]
TEXTS += ["Nice box"] * 13
RULES = {"late": "D-", "flew": "D+", "When": "D?"}


def reviewed(desk, writer=lambda number: number, size=100):
    rows = [
        (f"u{writer(number)}", f"{TEXTS[number % 20]} n{number}", ("East", "West")[number // 200])
        for number in range(400)
    ]
    desk.table("data/comments.csv", ("user_id", "content", "region"), *rows)
    desk.prepare("--question", "What puts people off?")
    set_codebook(desk, "D|Delivery|How it comes")
    label_all(desk, RULES, rest="other")
    book = Book(desk, None, "--size", size)
    book.check_all()
    for row in book.rows("dinner"):
        row[THEME].value = "other"
    for row in book.rows("crawled"):
        row[THEME].value = "Delivery"
        row[STANCE].value = "Negative"
    for row in book.rows("When")[::2]:
        row[STANCE].value = "Negative"
    assert book.send()["problems"] == 0


def theme_and_stances(desk, **more):
    asked = [Query(theme="Delivery", stance=stance, **more) for stance in (None, *STANCES)]
    theme, *stances = figures(desk, *asked)
    assert {each.making for each in (theme, *stances)} == {"corrected"}
    return theme, stances


def test_the_stances_of_a_theme_add_up_to_it_in_every_answer(desk):
    reviewed(desk)
    for where in ((), ("region=East",)):
        theme, stances = theme_and_stances(desk, where=where)
        assert sum(each.share for each in stances) == pytest.approx(theme.share)
        assert all(each.estimate.high <= theme.estimate.high for each in stances)

    theme, (blame, praise, _) = theme_and_stances(desk)
    assert blame.estimate.low < 4.5 / 20 < blame.estimate.high
    either = query(desk, "--theme", "Delivery", "--where", "stance=positive|negative")
    assert either["share"] == pytest.approx(blame.share + praise.share, abs=1e-4)
    rest = query(desk, "--theme", "Delivery", "--where", "stance!=negative")
    assert rest["share"] == pytest.approx(theme.share - blame.share, abs=1e-4)

    table = query(desk, "--by", "theme", "--by", "stance")
    [row] = [each for each in table["groups"] if each["value"] == "Delivery"]
    of_theme = {cell["value"]: cell["share"] for cell in row["groups"]}
    assert of_theme["negative"] == pytest.approx(blame.share / theme.share, abs=1e-4)
    assert sum(of_theme.values()) == pytest.approx(1, abs=1e-3)

    answer = "{Delivery.negative.share} blame it, or {Delivery.negative.shareOfTheme} of those."
    given = json.dumps({"answer": answer})
    reply = desk.ok("context", "report", "--conclusions", "-", stdin=given)
    report = desk.text(reply["reportPath"])
    assert f"{percent(blame.share, 1)} (" in report
    assert f"blame it, or {percent(blame.share / theme.share, 1)} (" in report
    assert "split" not in report


@pytest.mark.parametrize(("size", "making"), [(30, "as_labelled"), (100, "corrected")])
def test_a_share_within_a_theme_needs_enough_checked_rows_of_that_theme(desk, size, making):
    reviewed(desk, size=size)
    theme_and_stances(desk)
    with Caller(str(desk.project)) as caller, caller.task() as task, counting(task) as store:
        net = sentiment(FigureCounter(task, store), Selection().where("theme", "Delivery"))
    assert net.making == making


def test_people_may_hold_several_stances_and_each_holds_at_least_one(desk):
    reviewed(desk, writer=lambda number: number // 4)
    theme, stances = theme_and_stances(desk)
    of_records = sum(each.share_of_records for each in stances)
    assert of_records == pytest.approx(theme.share_of_records)
    assert max(each.share for each in stances) <= theme.share
    # Whoever praises the delivery has also asked about it, or blamed it.
    assert sum(each.share for each in stances) > 1.2 * theme.share


def test_with_every_row_checked_the_stances_of_people_are_their_counts(desk):
    reviewed(desk, writer=lambda number: number // 4, size=400)
    theme, stances = theme_and_stances(desk)
    assert [each.share for each in (theme, *stances)] == pytest.approx([0.4, 0.4, 0.2, 0.1])
    for each in stances:
        assert each.share == pytest.approx(each.labelled_share)


def test_a_record_with_two_subjects_counts_in_both_its_stances(desk):
    texts = ["Acme is slow and Bolt is quick", "Acme is slow", "Bolt is quick", "Nice box"]
    rows = [(f"u{number}", f"{texts[number % 4]} n{number}") for number in range(200)]
    desk.table("data/comments.csv", ("user_id", "content"), *rows)
    desk.prepare("--question", "What puts people off?")
    set_codebook(desk, "D|Delivery|How it comes")
    desk.ok("context", "codebook", "--subjects", "-", stdin="Acme\nBolt")
    label_all(desk, {"slow": "D-@Acme", "quick": "D+@Bolt"}, rest="other")
    book = Book(desk, None, "--size", 60)
    book.check_all()
    book.send()
    asked = [Query(theme="Delivery", stance=stance) for stance in (None, "negative", "positive")]
    found = figures(desk, *asked)
    assert [each.making for each in found] == ["corrected"] * 3
    assert [each.share for each in found] == pytest.approx([0.75, 0.5, 0.5])


def reviewed_without_stances(desk, writer=lambda number: number, flags=()):
    """The model gives Delivery to 40% of the records and calls 30% negative. Truly 10% have it."""
    texts = ["It came late"] * 3 + ["It flew"] + ["A late dinner"] * 9 + ["Time flew"] * 3
    texts += ["Nice box"] * 24
    rows = [(f"u{writer(number)}", f"{texts[number % 40]} n{number}") for number in range(800)]
    desk.table("data/comments.csv", ("user_id", "content"), *rows)
    desk.prepare("--question", "What puts people off?", *flags)
    set_codebook(desk, "D|Delivery|How it comes")
    label_all(desk, RULES, rest="other")
    book = Book(desk, None, "--size", 100, "--blind")
    book.check_all()
    for row in [*book.rows("It came"), *book.rows("It flew")]:
        row[THEME].value = "Delivery"
    assert book.send()["problems"] == 0


@pytest.mark.parametrize(
    "study",
    [{}, {"writer": lambda number: number // 3}, {"flags": ("--sample", 400)}],
    ids=["one record each", "several records each", "a sample"],
)
def test_stances_that_nobody_checked_divide_the_corrected_theme_as_labelled(desk, study):
    reviewed_without_stances(desk, **study)
    theme = query(desk, "--theme", "Delivery")
    blame = query(desk, "--theme", "Delivery", "--stance", "negative")
    praise = query(desk, "--theme", "Delivery", "--stance", "positive")
    assert blame["share"] < theme["share"] < blame["total"]["people"] / blame["base"]["people"]

    part = blame["total"]["people"] / theme["total"]["people"]
    assert blame["share"] == pytest.approx(theme["share"] * part, abs=1e-4)
    of_records = blame["estimate"]["share"] + praise["estimate"]["share"]
    assert of_records == pytest.approx(theme["estimate"]["share"], abs=2e-4)
    assert blame["estimate"]["low"] < 3 / 40 < blame["estimate"]["high"]
    assert blame["interval"][1] <= theme["interval"][1]

    assert (blame["making"], blame["split"]) == ("corrected", "as_labelled")
    assert blame["estimate"]["checked"] == 100
    assert "That split was not checked" in blame["message"]
    assert "split" not in theme


def test_tables_and_report_files_agree_on_stances_that_nobody_checked(desk):
    reviewed_without_stances(desk)
    theme = query(desk, "--theme", "Delivery")
    blame = query(desk, "--theme", "Delivery", "--stance", "negative")
    table = query(desk, "--theme", "Delivery", "--by", "stance")
    [row] = [each for each in table["groups"] if each["value"] == "negative"]
    assert (row["estimate"], row["split"]) == (blame["estimate"], "as_labelled")
    assert "split was not checked" in said(theme="Delivery", by="stance")

    conclusions = {
        "answer": "{Delivery.negative.share} blame it, or {Delivery.negative.shareOfTheme}.",
        "findings": [
            {"theme": "Delivery", "stance": "negative", "claim": "It is late", "action": "Hurry."}
        ],
    }
    reply = desk.ok("context", "report", "--conclusions", "-", stdin=json.dumps(conclusions))
    share, interval = shown(blame["estimate"])
    of_theme = percent(blame["total"]["people"], theme["total"]["people"])
    for text in files_of(desk, reply):
        assert f"{share} ({interval}) blame it, or {of_theme} (as labelled)" in text
        assert f"{share} of people (corrected, {interval})" in text
        assert "That split was not checked" in text
        assert "Stances were split so for: Delivery." in text
    assert "split into stances is as labelled" in desk.text(reply["reportPath"])


def test_the_interval_allows_for_a_theme_that_a_person_added_with_no_stance(desk):
    texts = ["It came late", "It crawled", "Nice box"]
    rows = [(f"u{number}", f"{texts[number % 3]} n{number}") for number in range(210)]
    desk.table("data/comments.csv", ("user_id", "content"), *rows)
    desk.prepare("--question", "What puts people off?")
    set_codebook(desk, "D|Delivery|How it comes")
    label_all(desk, {"late": "D-"}, rest="other")
    book = Book(desk, None, "--size", 150, "--blind")
    book.check_all()
    for row in book.rows("It c"):
        row[THEME].value = "Delivery"
    book.send()
    # Every such record is truly a complaint, though those that the person added count as neutral.
    for stance, truth in (("negative", 2 / 3), ("neutral", 0)):
        estimate = query(desk, "--theme", "Delivery", "--stance", stance)["estimate"]
        assert estimate["low"] - 0.01 <= truth <= estimate["high"] + 0.01


def test_a_stance_of_no_one_theme_stays_as_labelled_where_nobody_checked_stances(desk):
    reviewed_without_stances(desk)
    answer = query(desk, "--stance", "negative")
    assert answer["making"] == "as_labelled"
    assert "too many of its stances empty" in answer["message"]


@pytest.mark.parametrize(
    "world",
    [
        corrected_stances.World(records=300),
        corrected_stances.World(records=600, sample=200, checked=0, is_perfect=True),
    ],
)
def test_the_simulation_of_stances_and_nets_goes_through_the_commands(world):
    results = corrected_stances.simulate(world, seeds=2)
    assert results.sums == pytest.approx([1] * len(results.sums))
    assert not results.above_theme
    assert figures_of(results.stances)["is_covered"] >= 0.93
    assert figures_of(results.nets)["is_covered"] >= 0.93


def test_in_the_simulation_unchecked_stances_lose_most_of_their_themes_error():
    world = corrected_stances.World(checks_stances=False, stance_errors=0)
    results = corrected_stances.simulate(world, seeds=2)
    assert results.sums == pytest.approx([1] * len(results.sums))
    assert not results.above_theme
    found = figures_of(results.stances)
    assert found["error"] < found["labelled_error"] / 2
    assert found["is_covered"] >= 0.93
