"""Subjects and cited tables in the report, against a count made apart from the product."""

import json
import re

import pytest
from openpyxl import load_workbook

from tests.analysis.test_review import STANCE, Book
from tests.report.browsers import DESKTOP, PHONE
from tests.report.phones import Phones
from tests.report.test_page import BADLY_SET, FOLLOW_LINKS

BRANDS = ("vivo", "Huawei", "Xiaomi")
THEMES = ("Camera", "Battery", "Price")
VIVO = {"theme": "Camera", "stance": "positive", "subject": "vivo"}
DEAR = {"theme": "Price", "stance": "negative"}


@pytest.fixture
def phones(desk):
    return Phones(desk)


def in_regions(*regions):
    return lambda comment: comment.region in regions


def has_battery(comment):
    return any(theme == "Battery" for theme, _, _ in comment.labels)


def net(phones, theme, brand):
    lead = phones.people(theme, "positive", brand) - phones.people(theme, "negative", brand)
    return lead / phones.people(theme, None, brand)


def signed(fraction):
    return f"{100 * fraction:+.0f}".replace("-", "−")


def rows_under(sheet, title):
    """Give an exhibit's rows by their labels, each as a dictionary by heading."""
    rows = list(sheet.values)
    start = [row[0] for row in rows].index(title, 1)
    table = {}
    for row in rows[start + 2 :]:
        if not any(row):
            break
        table[row[0]] = dict(zip(rows[start + 1], row, strict=True))
    return table


def test_every_file_has_the_figures_of_a_count_made_apart(phones):
    claim = "{people} people praise vivo's camera."
    assert "error" not in phones.conclude({**VIVO, "claim": claim})
    markdown = phones.markdown
    page = phones.file("html").read_text(encoding="utf-8")
    book = load_workbook(phones.file("xlsx"))

    praising = phones.people("Camera", "positive", "vivo")
    assert praising < phones.people("Camera", "positive") / 1.5
    assert f"{praising} people praise vivo's camera" in markdown
    finding = markdown.split("### 1.")[1].split("\n## ")[0]
    assert f"{praising} of 380 people" in finding
    assert f"of the {phones.people(subject='vivo')} who mention vivo" in finding
    assert f"{phones.people('Camera', 'negative', 'vivo')} people" in finding
    assert re.findall("“(.* is .*?) \\(", finding) == [
        "vivo Camera is lovely",
        "vivo Camera is poor",
    ]

    voice = rows_under(book["Brands"], "Share of voice")
    by_theme = rows_under(book["Brands"], "Net sentiment by theme")
    assert next(iter(voice)) == "vivo"
    naming = phones.people(subject=...)
    for brand in BRANDS:
        people = phones.people(subject=brand)
        assert voice[brand]["Share of voice"] == pytest.approx(people / naming)
        assert f"{people}/{naming}" in markdown
        assert f"{people}/{naming}" in page
        overall = rows_under(book["Brands"], "Net sentiment")[brand]["Net sentiment"]
        assert overall == pytest.approx(100 * net(phones, None, brand))
        for theme in THEMES:
            assert by_theme[theme][brand] == pytest.approx(100 * net(phones, theme, brand))
            assert by_theme[theme][f"{brand}: base"] == phones.people(theme, None, brand)
    assert all(by_theme[theme]["Oddity"] is None for theme in THEMES)
    assert "▼" in by_theme["Battery"]["Xiaomi: mark"]
    assert "| **vivo** | Camera | – |" in markdown
    assert "| Xiaomi | – | Battery |" in markdown

    header, *rows = book["Themes (model-labelled)"].values
    for row in rows:
        theme = dict(zip(header, row, strict=True))
        held = [each for each in phones.comments if row[0] in {label[0] for label in each.labels}]
        assert (theme["People"], theme["Records"]) == (phones.people(row[0]), len(held))
        for stance in ("positive", "negative"):
            assert f"{stance.title()} {phones.people(row[0], stance)}" in markdown


def test_a_claim_about_one_brand_never_gets_the_size_of_all(phones):
    unnamed = {"theme": "Battery", "stance": "negative", "claim": "Redmi's battery is blamed."}
    assert '"subject": "Xiaomi"' in json.dumps(phones.conclude(unnamed)).replace("\\", "")
    assert "Redmi's battery" not in phones.markdown

    assert "error" not in phones.conclude({**unnamed, "subject": "*"})
    assert "all brands and products together" in phones.markdown

    reply = phones.conclude(VIVO, answer="vivo's camera is praised, by {Camera.positive.people}.")
    assert "{Camera.positive.people; subject=vivo}" in json.dumps(reply)
    reply = phones.conclude({**VIVO, "claim": "Its camera has {Camera.positive.people} fans."})
    assert "{Camera.positive.people; subject=vivo}" in json.dumps(reply)
    assert "error" not in phones.conclude(VIVO, answer="Price leads at {Price.share}, as at vivo.")


def test_a_quote_must_be_of_the_findings_subject(phones):
    of_huawei = {("Camera", "positive", "Huawei")}
    quote = next(each.text for each in phones.comments if each.labels == of_huawei)
    assert "findings[0].quote" in json.dumps(phones.conclude({**VIVO, "quote": quote}))


def test_a_placeholder_cites_any_query(phones):
    people = phones.people
    with_battery = people("Price", "negative", test=has_battery)
    vivo = people(subject="vivo")
    south = people("Price", test=in_regions("South"))
    expected = {
        "{Price.people; region=North|East}": people("Price", test=in_regions("North", "East")),
        "{Price.people; region!=South}": people("Price", test=in_regions("North", "East")),
        "{Price.negative.people; theme=Battery}": with_battery,
        "{Price.negative.shareOfTheme; theme=Battery}": f"{with_battery / people(**DEAR):.0%}",
        "{Camera|Battery.people; subject=vivo}": people(
            test=lambda each: any(t != "Price" and s == "vivo" for t, _, s in each.labels)
        ),
        "{all.shareOfVoice; subject=vivo}": f"{vivo / people(subject=...):.0%}",
        "{Price.shareOfSubject; subject=vivo}": f"{people('Price', None, 'vivo') / vivo:.0%}",
        "{Price.shareOfAnswers; region=South}": f"{south / people('Price'):.0%}",
        "{all.netSentiment; subject=Huawei}": signed(net(phones, None, "Huawei")),
        "{Battery.netSentiment; subject=Redmi}": signed(net(phones, "Battery", "Xiaomi")),
    }
    answer = " ".join(f"It is {each} here." for each in expected)
    assert "error" not in phones.conclude(VIVO, answer=answer)
    assert re.findall(r"It is (\S+) here", phones.markdown) == list(map(str, expected.values()))


def test_a_table_is_placed_under_a_finding_or_by_itself(phones):
    by_region = {**DEAR, "where": ["region=North"], "table": {"title": "By region", "by": "region"}}
    crossed = {"title": "Themes by region", "by": ["theme", "region"]}
    assert "error" not in phones.conclude(by_region, tables=[crossed])
    book = load_workbook(phones.file("xlsx"))
    under = rows_under(book["Findings in figures"], "By region")
    alone = rows_under(book["Comparisons"], "Themes by region")
    for region in ("North", "South", "East"):
        base = phones.people(test=in_regions(region))
        dear = phones.people(**DEAR, test=in_regions(region))
        assert under[region]["Negative share"] == pytest.approx(dear / base)
        assert f"({dear}/{base})" in phones.markdown.split("## Comparisons")[0]
        for theme in THEMES:
            people = phones.people(theme, test=in_regions(region))
            assert alone[theme][f"{region}: count"] == people
            assert alone[theme][f"{region}: base"] == base
    assert alone["Price"]["North: mark"] == "▲"

    renamed = json.dumps({"tables": [{**crossed, "title": "Where they differ"}]})
    phones.desk.ok("context", "report", "--conclusions", "-", stdin=renamed)
    phones.desk.ok("context", "themes", "merge", "Camera", "--into", "Battery")
    phones.desk.ok("context", "report")
    table = phones.markdown.split("## Comparisons")[1].split("\n## ")[0]
    assert re.findall(r"\*\*(.+)\*\*", table) == ["Where they differ"]
    assert "Camera" not in table


def test_a_faulty_table_is_refused_and_its_finding_is_kept(phones):
    tables = [
        {"title": "Half of the 900 people", "by": "region"},
        {"title": "They say “never again in my whole life”", "by": "region"},
        {"title": "By planet", "by": "planet"},
        {"title": "In the west", "by": "theme", "where": "region=West"},
        {"title": "By record", "by": "id"},
    ]
    told = json.dumps(phones.conclude({**DEAR, "table": tables[2]}, tables=tables))
    for part in ("findings[0].table", *(f"tables[{place}]" for place in range(len(tables)))):
        assert part in told
    assert "So they say." in phones.markdown
    assert "## Comparisons" not in phones.markdown


def test_the_digest_compares_the_brands(phones):
    digest = json.dumps(phones.desk.run("context", "report", "--digest"), ensure_ascii=False)
    praise = phones.people("Battery", "positive", "Xiaomi")
    blame = phones.people("Battery", "negative", "Xiaomi")
    assert f"- vivo (the client's) {phones.people(subject='vivo')}," in digest
    assert f"Battery +{praise} -{blame}*" in digest


def test_a_corrected_net_is_the_same_in_the_digest_a_placeholder_and_the_table(phones):
    book = Book(phones.desk, None, "--size", 150)
    book.check_all()
    for row in book.rows("Huawei Price is lovely"):
        row[STANCE].value = "Negative"
    book.send()
    digest = phones.desk.ok("context", "report", "--digest")["message"]
    answer = "It is {all.netSentiment; subject=Huawei} here, {all.netSentiment; subject=Oddity}."
    assert "error" not in phones.conclude(VIVO, answer=answer)
    cited, low, high = re.search(r"It is (\S+) \((\S+) to (\S+)\) here", phones.markdown).groups()
    assert cited != signed(net(phones, None, "Huawei"))
    assert f", {cited} ({low} to {high}): " in digest
    assert f"| {cited} (corrected · {low} to {high} · " in phones.markdown
    assert re.search(r"here, \S+ \(as labelled\)", phones.markdown)
    # The labels are about even on Huawei's price, and the review found it blamed throughout.
    assert re.search(r"- Huawei .*Price net −\d+\*", digest)
    assert re.search(r"\| Huawei \| Battery \| Price \|", phones.markdown)


def test_the_page_leads_from_any_filter_to_its_records(browser, phones):
    reply = phones.conclude(
        {**VIVO, "table": {"title": "By brand", "by": "subject"}},
        {**DEAR, "where": ["region=North|East"], "table": {"title": "By month", "by": "month"}},
        {**DEAR, "where": ["theme=Battery", "likes=2.."]},
        {"theme": "Battery", "stance": "negative", "subject": "Huawei|Xiaomi"},
        tables=[{"title": "Themes by region", "by": ["theme", "region=North|South"]}],
    )
    assert "error" not in reply
    for size in (PHONE, DESKTOP):
        assert browser.open(phones.file("html"), size).run(BADLY_SET) == []
    assert len(browser.texts(".finding h3 a[data-filter]")) == 4
    count, wrong = browser.run(FOLLOW_LINKS)
    assert count > 60 and wrong == []

    browser.open(phones.file("html")).choose("subject", "Oddity")
    assert len(browser.texts("#records li")) == 2
    assert any(chip.startswith("Oddity · ") for chip in browser.texts("#records .chip"))


def test_a_theme_by_brand_and_column_is_a_rate_among_those_who_speak_of_the_brand(phones):
    asked = ("--theme", "Battery", "--stance", "negative", "--by", "subject", "--by", "region")
    rows = phones.desk.ok("context", "query", *asked)["groups"]
    [row] = [each for each in rows if each["value"] == "Xiaomi"]
    [cell] = [each for each in row["groups"] if each["value"] == "South"]
    assert cell["people"] == phones.people("Battery", "negative", "Xiaomi", in_regions("South"))
    assert cell["basePeople"] == phones.people(None, None, "Xiaomi", in_regions("South"))


def test_two_findings_have_different_quotes(phones):
    assert "error" not in phones.conclude(DEAR, DEAR | {"where": ["month=2026"]})
    quotes = re.findall(r"\*\*Quote\*\* “(.*?)”", phones.markdown)
    assert len(quotes) == len(set(quotes)) == 2
