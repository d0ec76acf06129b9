"""The chart under each finding, and the headlines and bases of all exhibits."""

import re
from dataclasses import replace

import pytest

from tests.report import waves
from tests.report.phones import Phones
from voc_hooks.operations import reporting
from voc_hooks.report.basis.phrasing import Catalogue
from voc_hooks.report.model.brand_headlines import of_voice
from voc_hooks.report.model.exhibit import Cell, Chart, Column, Exhibit, ExhibitRow, Mark
from voc_hooks.report.model.leading_rows import leading_rows
from voc_hooks.report.model.table_headlines import with_headline

SAY = Catalogue("en", has_notes=False, is_by_record=False).say
VIVO = {"theme": "Camera", "stance": "positive", "subject": "vivo"}
DEAR = {"theme": "Price", "stance": "negative"}


@pytest.fixture
def reports(monkeypatch):
    """Every report that is built during the test."""
    built = []
    build = reporting.build_report

    def build_and_keep(*arguments):
        built.append(build(*arguments))
        return built[-1]

    monkeypatch.setattr(reporting, "build_report", build_and_keep)
    return built


def charts_of(phones, reports, *findings):
    reply = phones.conclude(*findings)
    assert "error" not in reply, reply
    return [finding.chart for finding in reports[-1].findings]


def counts(exhibit):
    return {row.label: (row.cells[0].count, row.cells[0].base) for row in exhibit.rows}


def standing_out(exhibit):
    [row] = [row for row in exhibit.rows if row.stands_out]
    return row.label


def test_a_finding_about_a_subject_is_shown_across_subjects_on_the_base_it_cites(desk, reports):
    phones = Phones(desk)
    own_base = {**VIVO, "claim": "Of its owners, {shareOfSubject} praise it."}
    everybody = {**VIVO, "claim": "Of all who wrote, {share} praise it."}
    of_all, of_each, unsaid = charts_of(phones, reports, everybody, own_base, VIVO)
    assert counts(unsaid) == counts(of_each)
    for brand in ("vivo", "Huawei", "Xiaomi"):
        praising = phones.people("Camera", "positive", brand)
        assert counts(of_all)[brand] == (praising, 380)
        assert counts(of_each)[brand] == (praising, phones.people(subject=brand))
    assert standing_out(of_all) == standing_out(of_each) == "vivo"
    claims = [finding.claim for finding in reports[-1].findings]
    assert re.fullmatch(r"Of all who wrote, \d+% \(out of all 380\) praise it\.", claims[0])
    assert re.fullmatch(r"Of its owners, \d+% praise it\.", claims[1])


def test_a_finding_in_a_segment_is_shown_beside_the_other_segments(desk, reports):
    phones = Phones(desk)

    def dear_in(*regions):
        def is_there(comment):
            return comment.region in regions

        return phones.people("Price", "negative", test=is_there), phones.people(test=is_there)

    one, two, narrow = charts_of(
        phones,
        reports,
        {**DEAR, "where": ["region=North"]},
        {**DEAR, "where": ["region=North|East"]},
        {**DEAR, "where": ["region=North", "month=2026-02"]},
    )
    assert counts(one) == {region: dear_in(region) for region in ("North", "South", "East")}
    assert standing_out(one) == "North"
    assert list(counts(two).values()) == [dear_in("North", "East"), dear_in("South")]
    assert counts(narrow)["Overall"] == dear_in("North", "South", "East")
    assert "North" in standing_out(narrow)


def test_a_cited_table_points_at_the_findings_figure_or_gains_it(desk, reports):
    phones = Phones(desk)
    table = {"title": "Price by region", "by": ["region"]}
    within, whole = charts_of(
        phones,
        reports,
        {**DEAR, "where": ["region=South"], "table": table},
        {**DEAR, "table": table},
    )
    assert within.title == whole.title == "Price by region"
    assert standing_out(within) == "South"
    assert standing_out(whole) == "Overall"
    assert counts(whole)["Overall"] == (phones.people("Price", "negative"), 380)


def test_findings_of_one_stance_do_not_all_get_the_same_chart(desk, reports):
    findings = [{"theme": theme, "stance": "negative"} for theme in ("Battery", "Camera", "Price")]
    phones = Phones(desk)
    by_brand, among_themes, _ = charts_of(phones, reports, *findings)
    assert standing_out(by_brand) == "Overall"
    for brand in ("vivo", "Huawei", "Xiaomi"):
        blaming = phones.people("Battery", "negative", brand)
        assert counts(by_brand)[brand] == (blaming, phones.people(subject=brand))
    assert standing_out(among_themes) == "Camera"
    assert set(counts(among_themes)) == {"Battery", "Camera", "Price"}
    for finding in reports[-1].findings:
        [own] = [row.cells[0] for row in finding.chart.rows if row.stands_out]
        assert own.value == finding.size.figure.share


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_exhibit_has_a_headline_and_a_base_with_its_n(desk, reports, language):
    Phones(desk, language).conclude(tables=[{"title": "Regions", "by": ["region", "month"]}])
    report = reports[-1]
    sections = [*report.overview, *report.comparisons]
    assert {"themes", "crosstabs", "brands"} <= {section.key for section in sections}
    exhibits = [each for section in sections for each in (*section.exhibits, *section.main)]
    for exhibit in [*exhibits, *(finding.chart for finding in report.findings)]:
        assert exhibit.headline
        assert re.search("n = [1-9]", exhibit.base)


@pytest.mark.parametrize(
    ("dear", "headline", "mark"),
    [
        (50, r"(Mentions of|Complaints about) “Price” rose from 7% in .* to 25% in ", Mark.HIGHER),
        (17, "From .* no theme changed significantly", None),
    ],
)
def test_only_a_tested_change_between_waves_is_called_one(desk, reports, dear, headline, mark):
    waves.first_wave(desk)
    waves.deliver(desk, "june.csv", waves.reviews(6, dear=dear))
    desk.prepare("--wave", "June", name="Reviews")
    waves.code(desk)
    waves.conclude(desk)
    [section] = [each for each in reports[-1].comparisons if each.key == "waves"]
    assert re.match(headline, section.main[0].headline)
    assert section.main[0].rows[0].cells[1].mark is mark
    [price] = [each.chart for each in reports[-1].findings if each.theme == "Price"]
    assert (price.row_heading == "Wave") == bool(mark)


def test_a_tables_headline_claims_only_a_marked_difference():
    def headed(mark):
        rows = [ExhibitRow("North", [Cell(0.3, mark=mark)]), ExhibitRow("South", [Cell(0.1)])]
        return with_headline(Exhibit("By region", "Region", [Column("Share")], rows), "Price", SAY)

    assert headed(Mark.HIGHER).headline == "Price: significantly higher for “North”, at 30%"
    assert headed(None).headline == "By region"
    assert headed(None).takeaway == "The highest is “North” (30%), and the lowest is “South” (10%)."


def test_a_table_with_no_mark_is_read_by_its_widest_gap():
    rows = [
        ExhibitRow("Price", [Cell(0.5), Cell(0.45), Cell()]),
        ExhibitRow("Noise", [Cell(0.05), Cell(0.2), Cell(0.1)]),
    ]
    columns = [Column(name) for name in ("North", "South", "East")]
    table = with_headline(Exhibit("By region", "Theme", columns, rows), "By region", SAY)
    assert table.headline == "By region: the widest gap is in “Noise”"
    assert [row.stands_out for row in table.rows] == [False, True]


@pytest.mark.parametrize(
    ("shares", "headline"),
    [
        ((0.5, 0.2, 0.3), "A leads in share of voice with 50%, ahead of C (30%)"),
        ((0.2, 0.5, 0.3), "A has a share of voice of 20%, while B leads with 50%"),
        ((0.401, 0.404, 0.2), "A and B lead in share of voice, each with 40%"),
    ],
)
def test_a_share_of_voice_is_set_beside_the_largest_other(shares, headline):
    rows = [ExhibitRow(name, [Cell(share)]) for name, share in zip("ABC", shares, strict=True)]
    assert of_voice(rows, SAY) == headline


def test_leading_rows_keep_what_stands_out_and_say_how_many_are_left():
    rows = [
        ExhibitRow(name, [Cell(0.1)], stands_out=name == "f", priority=name == "d")
        for name in "abcdef"
    ]
    whole = Exhibit("", "", [Column("Share")], rows, Chart.BARS, notes=["A note."])
    assert leading_rows(whole, 6, SAY) is whole
    four = leading_rows(whole, 4, SAY)
    assert [row.label for row in four.rows] == ["a", "b", "d", "f"]
    plain = replace(whole, rows=[replace(row, priority=0) for row in rows])
    skipping = leading_rows(plain, 3, SAY).notes[0]
    assert skipping == "Showing the first 2 of 6, and one from further down."
    one = leading_rows(four, 1, SAY)
    assert [row.label for row in one.rows] == ["f"]
    assert one.notes == ["Showing 1 of 6.", "A note."]


def test_a_trend_is_drawn_with_the_two_shares_that_its_headline_gives(desk, reports):
    rows = []
    for month in range(1, 7):
        rows += waves.reviews(month, dear=10 if month < 4 else 60)
    waves.first_wave(desk, rows=rows)
    [section] = [each for each in reports[-1].overview if each.key == "trends"]
    [trend] = section.exhibits
    assert re.search("Price.* rose from 5% to 30%", trend.headline)
    assert [cell.value for cell in trend.rows[0].cells] == [0.05, 0.05, None]
    assert [cell.value for cell in trend.rows[-1].cells] == [0.3, 0.05, 0.3]
    [price] = [each.chart for each in reports[-1].findings if each.theme == "Price"]
    assert price.chart is Chart.LINES
    assert price.columns[1].stands_out
    assert price.rows[0].cells[1].count == 210
