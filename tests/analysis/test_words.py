"""Words are found whatever their case, and `query`, `search` and terms all find the same."""

import pytest

from tests.analysis.coding import code_all, query, set_codebook
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.terms import hashtags_in, mentions
from voc_hooks.operations.caller import Caller
from voc_hooks.store.material import CUSTOMER
from voc_hooks.store.records.words import word_of

REVIEWS = [
    ("review", "Région", "user_name", "likes"),
    ("Écran superbe", "Île-de-France", "ann", 1),
    ("ÉCRAN CASSÉ", "ÎLE-DE-FRANCE", "ann", 2),
    ("Deux écrans, un café", "Bretagne", "bob", 4),
    ("Die Straße ist laut", "Bayern", "cat", 8),
    ("DIE STRASSE", "Bayern", "dan", 16),
    ("ЭКРАН хороший, ΦΩΣ", "Other", "eve", 32),
    ("LG的屏幕, no algorithm", "Other", "fay", 64),
]


def test_every_way_of_asking_finds_the_same_records(desk):
    desk.table("data/reviews.csv", *REVIEWS)
    desk.prepare()
    expected = {
        "écran": 3,
        "ÉCRAN": 3,
        '"Écran"': 3,
        '"cran"': 0,
        '"caf"': 0,
        '"cassé"': 1,
        "straße": 2,
        "Strasse": 2,
        "экран": 1,
        "φως": 1,
        '"lg"': 1,
        "屏幕": 1,
    }
    totals = {text: query(desk, "--text", text)["total"] for text in expected}
    assert {text: total["records"] for text, total in totals.items()} == expected
    assert totals["écran"] == {"records": 3, "people": 2, "likes": 7}
    assert {text: desk.ok("context", "search", text)["total"] for text in expected} == expected
    with Caller(str(desk.project)) as caller, counting(caller.task()) as store:
        as_terms = store.mentions(CUSTOMER, [[text] for text in expected])
    assert [count._asdict() for count in as_terms] == list(totals.values())


def test_names_and_values_are_found_in_any_case(desk):
    desk.table("data/reviews.csv", *REVIEWS)
    desk.prepare()
    code_all(desk, {"Écran": "ÉCRAN"})
    assert query(desk, "--theme", "éCRAN")["total"]["records"] == 1
    assert query(desk, "--where", "RÉGION=île-de-france")["total"]["records"] == 2


def test_columns_whose_names_differ_only_in_case_are_one(desk):
    desk.table("data/a.csv", *REVIEWS)
    later = [(f"Later {number}", "Bayern", f"u{number}", 0) for number in range(5)]
    desk.table("data/b.csv", ("review", "RÉGION", "user_name", "likes"), *later)
    desk.prepare()
    assert query(desk, "--where", "région=Bayern")["total"]["records"] == 7


def test_terms_and_hashtags_know_letters_with_accents():
    assert mentions(["Éé", "屏幕"]).texts == ('"Éé"', "屏幕")
    assert hashtags_in("#Straße #STRASSE #ÉCRAN") == {"strasse", "écran"}


@pytest.mark.parametrize(
    ("word", "text", "place"),
    [("ÉCRAN", "ßßß écran", 4), ('"lg"', "algorithm LG", 10), ("x", "none", None)],
)
def test_the_place_of_a_word_is_that_in_the_unfolded_text(word, text, place):
    assert word_of(word).place_in(text) == place


def test_search_counts_records_as_the_query_does(desk):
    note = f"{10:024x}"
    desk.table("data/notes.csv", ("note_id", "title", "desc"), (note, "标题", "链接在主页"))
    comments = [(f"c{number}", note, f"u{number}", "求链接") for number in range(40)]
    desk.table("data/comments.csv", ("comment_id", "note_id", "user_id", "content"), *comments)
    desk.prepare()
    desk.finish(note, "很多人要链接。")
    found = desk.ok("context", "search", "链接", "--unit", note)
    assert found["byCustomers"] == query(desk, "--text", "链接")["total"]["records"] == 40
    assert (found["total"], found["byAuthors"], found["inSummaries"]) == (42, 1, 1)
    assert [match["text"] for match in found["matches"]][:2] == ["链接在主页", "求链接"]
    assert len(found["matches"]) == 3


def test_search_within_an_extract_finds_the_records_that_it_shows(desk):
    desk.table("data/a.csv", ("review",), *((f"Too dear, {number}",) for number in range(60)))
    desk.prepare("--sample", 10)
    set_codebook(desk, "P|Price|What it costs")
    extract = desk.ok("context", "next")["unitId"]
    assert desk.ok("context", "search", "dear", "--unit", extract)["total"] == 10
