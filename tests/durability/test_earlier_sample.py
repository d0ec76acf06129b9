"""A sample that format 2 drew by record. Each person calls it dear in one record of five."""

import json

from tests.analysis.coding import code_all, query
from tests.durability.test_upgrades import in_place_and_from_files, unpack
from voc_hooks.cli.main import run

THEMES = {"Price": "dear", "Shipping": "slow"}


def printed(capsys, *arguments):
    run(["context", *arguments])
    return capsys.readouterr().out


@in_place_and_from_files
def test_it_keeps_its_records_and_its_shares_are_of_records(desk, capsys, has_databases):
    stored = unpack(desk, 2, has_databases, "sampled")
    price = query(desk, "--theme", "Price")
    assert (price["total"]["records"], price["base"]["records"]) == (
        stored["price"]["records"],
        200,
    )
    low, high = price["interval"]
    assert low < 0.2 < high and price["sharesOf"] == "records"
    assert "The share of records is" in price["message"]
    assert "share of records" in printed(capsys, "query", "--by", "theme")
    assert desk.ok("context", "next")["unitId"] is None


def test_the_report_and_its_placeholders_say_so(desk):
    stored = unpack(desk, 2, study_name="sampled")
    assert "is of records" in desk.session().run("context", "report")["assistantMessage"]
    answer = "It is dear for {Price.share}. The base has {basePeople} people."
    given = {
        "answer": answer,
        "findings": [{"theme": "Price", "claim": "It is dear.", "action": "Cut it."}],
    }
    reply = desk.ok("context", "report", "--conclusions", desk.write("c.json", json.dumps(given)))
    report = desk.text(reply["reportPath"])
    assert "[share of records]" in report.replace("\\", "")
    assert f"The base has {stored['base']['people']} people." in report
    assert f"{stored['price']['records']} of 200 records" in report
    assert "every share is of records" in report and "| People" not in report


def test_it_is_extended_as_it_began_and_the_rest_brings_people_back(desk):
    unpack(desk, 2, study_name="sampled")
    desk.prepare("--sample", 300, name="Study")
    assert len(code_all(desk, THEMES)) == 100
    price = query(desk, "--theme", "Price")
    assert (price["base"]["records"], price["sharesOf"]) == (300, "records") and price["interval"]
    desk.prepare("--sample", 0, name="Study")
    code_all(desk, THEMES)
    assert "The share of people is 100%" in query(desk, "--theme", "Price")["message"]
