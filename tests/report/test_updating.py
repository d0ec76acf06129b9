"""An update keeps the findings that still hold, so that only the others are written again."""

import json

import pytest

from tests.report.waves import code, deliver, first_wave, markdown, reviews

MAY = reviews(5, size=40)
PRICE = {"theme": "Price", "claim": "{people} people find it dear", "action": "Cut it."}
SMELL = {"theme": "Smell", "claim": "{people} people mind the smell", "action": "Air it."}
CHANGED = SMELL | {"claim": "The smell now bothers {people} people"}


def send(desk, **conclusions):
    return desk.run("context", "report", "--conclusions", "-", stdin=json.dumps(conclusions))


@pytest.fixture
def concluded(desk):
    first_wave(desk, rows=MAY)
    assert "error" not in send(
        desk, answer="Old news.", findings=[PRICE, SMELL], questions=["Which size?"]
    )
    return desk


@pytest.fixture
def second_wave(concluded):
    deliver(concluded, "june.csv", reviews(6, size=40, dear=21, stinks=11))
    concluded.prepare()
    code(concluded)
    return concluded


def test_a_new_wave_keeps_a_finding_with_its_figures_brought_up_to_date(second_wave):
    digest = second_wave.session().run("context", "report")["assistantMessage"]
    assert '"keep"' in digest and "* Price: 35 people find it dear" in digest
    reply = send(second_wave, answer="It changed.", keep=["price"], findings=[CHANGED])
    assert reply["data"]["concluded"]
    report = markdown(second_wave)
    assert "1. The smell now bothers 31 people" in report and "2. 35 people find it dear" in report
    assert "Which size?" in report
    assert "mind the smell" not in report and "Old news." not in report


def test_a_new_wave_needs_an_answer_of_its_own(second_wave):
    reply = send(second_wave, keep=["Price"])
    assert not reply["data"]["concluded"] and "Old news." not in markdown(second_wave)


@pytest.mark.parametrize("keep", [["Smell"], ["Smell", "Smell"], "Smell"])
def test_what_is_not_kept_is_dropped_and_what_is_written_again_is_not_doubled(concluded, keep):
    assert "error" not in send(
        concluded, answer="New.", keep=keep, findings=[CHANGED], questions=[]
    )
    report = markdown(concluded)
    assert "1. The smell now bothers 20 people" in report
    for gone in ("find it dear", "mind the smell", "Which size?"):
        assert gone not in report


def test_a_theme_with_no_finding_cannot_be_kept(concluded):
    reply = send(concluded, answer="New.", keep=["Leaks"])
    assert "error" in reply and "Price, Smell" in reply["assistantMessage"]
    assert "Old news." in markdown(concluded)


def test_a_kept_finding_is_checked_again(concluded):
    quoted = PRICE | {"quote": "Bottle 5x0 dear"}
    assert "error" not in send(concluded, answer="Old news.", findings=[quoted])
    deliver(concluded, "may.csv", MAY[1:])
    concluded.prepare()
    code(concluded)
    reply = send(concluded, answer="New.", keep=["Price"])
    assert "error" in reply and "keep[Price].quote" in reply["assistantMessage"]


def test_keep_takes_every_finding_of_a_theme_and_says_how_many(concluded):
    complaint = PRICE | {"stance": "negative", "claim": "{people} people complain of the price"}
    reply = send(concluded, answer="Old.", findings=[PRICE, complaint, SMELL])
    assert "kept" not in reply["assistantMessage"]
    digest = concluded.session().run("context", "report")["assistantMessage"]
    assert "keeps all findings of that theme" in digest
    reply = send(concluded, answer="New.", keep=["Price"], findings=[CHANGED])
    assert "2 earlier findings were kept." in reply["assistantMessage"]
