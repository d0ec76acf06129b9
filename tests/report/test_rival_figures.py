"""A finding about one brand can set a rival's figure beside it, however it names the rival."""

import json

from tests.report import kettles
from tests.report.test_slides import model_of
from voc_hooks.wording import percent

LID = {"theme": "Leaks", "stance": "negative", "subject": "Acme", "action": "Seal it."}


def concluded(desk, **finding):
    kettles.code(desk)
    given = json.dumps({"answer": "It leaks.", "findings": [LID | finding]})
    reply = desk.ok("context", "report", "--conclusions", "-", stdin=given)
    return desk.text(reply["reportPath"])


def leaks_of(desk, brand):
    flags = ["--theme", "Leaks", "--stance", "negative", "--where", f"brand={brand}"]
    reply = desk.ok("context", "query", *flags)
    return percent(reply["total"]["people"], reply["base"]["people"])


def test_the_column_of_brands_stands_for_the_subject_in_a_figure_and_in_a_table(desk):
    claim = "Acme leaks for {shareOfSubject}, and Borea for {share; brand=Borea}"
    text = concluded(desk, claim=claim, table={"title": "Leaks by brand", "by": "brand"})
    assert (
        f"Acme leaks for {leaks_of(desk, 'Acme')}, and Borea for {leaks_of(desk, 'Borea')}" in text
    )
    table = text.partition("Leaks by brand")[2].partition("\n## ")[0]
    for brand in kettles.BRANDS:
        [row] = [line for line in table.splitlines() if line.startswith(f"| {brand}")]
        assert leaks_of(desk, brand) in row


def test_an_effect_on_the_clients_own_rating_needs_no_subject(desk):
    text = concluded(desk, claim="Acme's leaks have an effect of {Leaks.negative.effect}")
    assert "(for Acme; 95% interval" in text


def test_a_long_claim_is_headed_by_its_first_sentence(desk):
    detail = (
        "The lid lets water out whenever the kettle is tipped, and buyers mind that a great deal."
    )
    text = concluded(desk, claim=f"Acme's lid is its weak point. {detail}")
    assert f"### 1. Acme's lid is its weak point.\n\n{detail}\n\n" in text


def test_a_brands_place_in_net_sentiment_is_among_all_brands(desk, monkeypatch):
    monkeypatch.setattr("voc_hooks.report.model.brand_section._MOST_ROWS", 2)
    kettles.code(desk)
    report = model_of(lambda: kettles.conclude(desk))
    [brands] = [each for each in report.comparisons if each.key == "brands"]
    [net] = [each for each in brands.exhibits if each.title == "Net sentiment"]
    assert len(net.rows) == 2
    assert net.headline.startswith("Acme ranks number 3 of 3")
