"""What the report's model makes of a table's columns and of filtered findings."""

import json
import re

import openpyxl
import pytest

from tests.analysis.coding import label_all, set_codebook
from tests.report.conftest import A, B
from tests.report.test_page import FOLLOW_LINKS

# The last two are equal in their first 15 digits, which is all that SQLite's JSON keeps.
WEIGHTS = ("2", "1000.000000000001", "1000.000000000002")
FINDING = {"theme": "Price", "stance": "negative", "claim": "It is dear", "action": "Cut it."}


@pytest.fixture
def survey(desk):
    """Twelve rows. Every third has no region, and each has an order of its own."""
    regions = ("North", "South", "")
    rows = [
        (f"这瓶太贵了，第{number}次说", regions[number % 3], WEIGHTS[number // 4], f"T-{number}x")
        for number in range(12)
    ]
    desk.table("data/a.csv", ("content", "region", "weight", "ticket"), *rows)
    desk.prepare(name="Survey")
    set_codebook(desk)
    label_all(desk)
    return desk.ok("context", "report")


def test_each_record_has_its_own_values_in_the_workbook(desk, survey):
    headings, *rows = openpyxl.load_workbook(desk.project / survey["evidencePath"])[
        "Evidence"
    ].values
    cells = [dict(zip(headings, row, strict=True)) for row in rows]
    assert [row["region"] for row in cells] == ["North", "South", None] * 4
    assert [row["weight"] for row in cells] == [float(each) for each in WEIGHTS for _ in range(4)]
    assert "ticket" not in headings


def test_the_page_filters_by_each_column(browser, desk, survey):
    browser.open(desk.project / survey["htmlPath"]).click("#evidence summary")
    browser.choose("f0", "South")
    browser.choose("f1", WEIGHTS[1])
    assert browser.texts("#records .words") == ["这瓶太贵了，第4次说", "这瓶太贵了，第7次说"]
    assert f"weight: {WEIGHTS[1]}" in browser.texts("#records .facts")[0]


@pytest.fixture
def filtered(shop):
    """Two findings: the page has a filter for the first one's, and none for the second one's."""
    texts = {A: ["Too dear", "Too dear for me"], B: ["Far too dear"]}
    shop.add(A, "Too dear", likes=20, date="2026-05-01")
    shop.add(A, "Too dear for me", date="2026-06-01")
    shop.add(A, "Light on the skin", date="2026-06-01")
    shop.add(B, "Far too dear", date="2026-05-01")
    shop.prepare()
    shop.save(A, ("Price", "negative", texts[A]), ("Texture", "positive", ["Light on the skin"]))
    shop.save(B, ("Price", "negative", texts[B]))
    findings = [FINDING | {"where": ["month=2026-06"]}, FINDING | {"where": ["likes=10.."]}]
    conclusions = json.dumps({"answer": "Price comes first.", "findings": findings})
    shop.data = shop.report("--conclusions", "-", stdin=conclusions)
    return shop


def test_a_filtered_finding_is_sized_and_quoted_within_its_filter(filtered):
    first, second = re.findall(r"\*\*Size\*\*.*\n.*", filtered.markdown)[:2]
    assert "Within “month: 2026-06”: 1 of 2 people (50%)" in first
    assert "“Too dear for me”" in first
    assert "1 of 1 person (100%)" in second
    assert "“Too dear”" in second


def test_a_finding_links_to_its_records_whatever_its_filter(browser, filtered):
    browser.open(filtered.desk.project / filtered.data["htmlPath"])
    browser.click(".finding h3 a")
    assert browser.texts("#records .words") == ["Too dear for me"]
    assert len(browser.texts(".finding h3 a")) == 2
    assert not browser.texts(".finding a[data-records]:not([href])")
    assert browser.run(FOLLOW_LINKS)[1] == []


@pytest.mark.parametrize("character", ["\uffff", "\ufffe", "\x07"])
def test_what_xml_cannot_hold_breaks_neither_workbook(desk, character):
    desk.table("data/a.csv", ("content",), [f"太贵了{character}真的"], ["_x0041_ 太贵了"])
    desk.prepare(name="评论")
    set_codebook(desk)
    label_all(desk)
    review = desk.ok("context", "review")["reviewPath"]
    evidence = desk.ok("context", "report")["evidencePath"]
    for path in (review, evidence):
        book = openpyxl.load_workbook(desk.project / path)
        cells = {cell for sheet in book for row in sheet.values for cell in row}
        assert cells & {"太贵了真的", "太贵了 真的"}
        assert desk.ok("context", "review", "--import", path)["changed"] == 0
