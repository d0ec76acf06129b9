"""What the report's command answers: the digest, and conclusions that are refused in part."""

import json
import re

import pytest

from tests.analysis.coding import label_all, set_codebook
from tests.report.conftest import A, checkpoint
from tests.report.market import Market
from voc_hooks import steps
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.context import Context
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reporting import report
from voc_hooks.schema.conclusions import Conclusions

PRICE, TEXTURE, SMELL = (
    {"theme": theme, "stance": "negative", "claim": f"{theme} puts people off", "action": "Fix it."}
    for theme in ("Price", "Texture", "Smell")
)


def send(shop, **conclusions):
    return shop.desk.run("context", "report", "--conclusions", "-", stdin=json.dumps(conclusions))


def saved(shop):
    conclusions = shop.desk.json("outputs/voc-context/conclusions.json")["conclusions"]
    return conclusions["answer"], [finding["claim"] for finding in conclusions["findings"]]


def test_what_passes_is_saved_and_the_next_call_sends_only_the_rest(coded):
    reply = send(
        coded, answer="Price.", findings=[PRICE, TEXTURE | {"claim": "873 people hate it"}, SMELL]
    )
    assert reply["error"]["code"] == "unverified_conclusions" and reply["data"]["concluded"]
    assert "findings[1].claim: “873 people”" in reply["assistantMessage"]
    written = coded.desk.text(reply["data"]["reportPath"])
    assert "Smell puts people off" in written and "hate it" not in written

    assert "error" not in send(coded, findings=[TEXTURE])
    assert saved(coded) == ("Price.", [each["claim"] for each in (PRICE, TEXTURE, SMELL)])


def test_a_refused_answer_and_an_unknown_theme_are_put_right_together(coded):
    reply = send(
        coded,
        answer="90% complain.",
        findings=[TEXTURE | {"theme": "Feel"}, PRICE],
        questions=["Why?"],
    )
    assert not reply["data"]["concluded"] and saved(coded) == ("", [PRICE["claim"]])
    assert "no answer yet" in coded.desk.text(reply["data"]["reportPath"])
    assert send(coded, answer="Feel.", findings=[TEXTURE])["data"]["concluded"]
    assert saved(coded) == ("Feel.", [TEXTURE["claim"], PRICE["claim"]])
    coded.report()
    assert "Why?" in coded.markdown


def test_a_finding_outlives_its_false_quote_and_its_correction_takes_its_place(coded):
    assert "error" in send(coded, answer="Price.", findings=[PRICE | {"quote": "A rip-off"}, SMELL])
    assert saved(coded)[1] == [PRICE["claim"], SMELL["claim"]]
    assert "rip-off" not in coded.desk.text("outputs/voc-context/conclusions.json")
    assert "error" not in send(
        coded, findings=[PRICE | {"claim": "Dear", "quote": "Too expensive"}]
    )
    assert saved(coded)[1] == ["Dear", SMELL["claim"]]


def test_a_whole_set_replaces_the_last_and_a_wholly_false_one_changes_nothing(coded):
    send(coded, answer="Price.", findings=[PRICE, SMELL, TEXTURE | {"claim": "x" * 301}])
    assert "error" not in send(coded, answer="Feel.", findings=[TEXTURE, PRICE])
    assert saved(coded) == ("Feel.", [TEXTURE["claim"], PRICE["claim"]])
    for given, code in (
        ('{"answer": "90% complain."}', "unverified_conclusions"),
        ("{}", "bad_json"),
    ):
        assert coded.desk.refused("context", "report", "--conclusions", "-", stdin=given) == code


def test_a_missing_answer_a_ninth_finding_and_a_stance_that_no_one_holds_are_named(coded):
    findings = [
        *(PRICE | {"claim": f"Dear {letter}"} for letter in "abcdefghi"),
        SMELL | {"stance": "positive"},
    ]
    message = send(coded, findings=findings, terms={"Acme": "ACME"})["assistantMessage"]
    assert all(
        words in message
        for words in ("answer: It is missing", "first 8", "No record of Smell is positive")
    )
    assert len(saved(coded)[1]) == 8


def test_the_digest_names_every_theme_and_stays_small(shop):
    texts = [f"Remark number {number} about the product" for number in range(300)]
    for text in texts:
        shop.add(A, text)
    refs = shop.prepare().desk.refs(A)
    findings = [
        {
            "theme": f"Topic {number}",
            "stance": "negative",
            "refs": [refs[text]],
            "definition": "What it is about " * 9,
        }
        for number, text in enumerate(texts)
    ]
    assert "error" not in checkpoint(shop.desk, A, "Words.", findings)
    message = shop.desk.ok("context", "report", "--digest")["message"]
    assert all(f"Topic {number} " in message for number in range(300))
    assert text_tokens(message, UNKNOWN) < 5_500


def test_a_model_is_told_nothing_twice(coded):
    with Caller(str(coded.desk.project), Context("one")) as caller:
        caller.reader = steps.SESSION
        first = report(caller, with_digest=True)
        second = report(caller, Conclusions(answer="Price.", findings=[PRICE]), with_digest=True)
    assert (
        "- Price (negative 3, positive 1) What it costs" in first.message
        and len(first.data["themes"]) == 3
    )
    assert "final/" not in first.message and "No conclusions" not in first.message
    written, offer = second.message.split("\n", 1)
    assert written == "The report is written."
    assert offer.strip().startswith("Offer the user a `review`, once") and "\n" not in offer.strip()
    assert (second.data["themes"], second.data["themeCount"]) == ([], 3)


@pytest.mark.parametrize(("flag", "is_suggested"), [("--open", True), ("--closed", False)])
def test_only_an_open_codebook_is_to_be_split_or_merged(desk, flag, is_suggested):
    texts = ["It is dear"] * 24 + ["It came late"] * 3 + ["Nice box"] * 3
    desk.table("data/a.csv", ("content",), *([f"{text} n{n}"] for n, text in enumerate(texts)))
    desk.prepare()
    set_codebook(desk, "P|Price|Its cost\nD|Delivery|How it comes\nB|Box|Its wrapping", flag)
    label_all(desk, {"dear": "P-", "late": "D-", "box": "B+"})
    message = desk.ok("context", "report", "--digest")["message"]
    assert "These themes take most records: Price." in message
    assert "Call report with conclusions" in message
    assert ("split" in message) == is_suggested
    assert ("merge" in message.lower()) == is_suggested


def test_the_digest_names_a_trend_and_a_segment_that_the_model_can_cite(desk):
    market = Market(desk, "en", size=4_000)
    sting, grease = (market.themes[name]["theme"] for name in ("sting", "grease"))
    message = desk.ok("context", "report", "--digest")["message"]
    late, after = re.search(rf"- {sting}: .* → (\S+) (\d+%)", message).groups()
    line = rf"- {grease}: (\d+%) of people with (.*=.*), against \d+% overall"
    share, segment = re.search(line, message).groups()
    assert f"“{after}”" in send(market, answer=f"{sting} rose to {after}.")["assistantMessage"]
    answer = f"Up to {{{sting}.share; {late}}}. There it is {{{grease}.share; {segment}}}."
    reply = send(market, answer=answer)
    assert f"Up to {after}. There it is {share}." in desk.text(reply["data"]["reportPath"])
