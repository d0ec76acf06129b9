import json
import re

import pytest

from tests.desk import chinese
from tests.report.conftest import A, B, checkpoint
from voc_hooks.budget.estimate import UNKNOWN, text_tokens

FINDING = {
    "theme": "Price",
    "claim": "{people} people find it dear",
    "quote": "not worth the money",
    "action": "Cut it by 10%.",
}


def conclusions(answer="Price comes first, with {Price.share} of {people} people.", **changes):
    return json.dumps(
        {"answer": answer, "findings": [FINDING | changes], "questions": ["Is it the size?"]}
    )


def test_code_fills_in_the_numbers_and_the_quotes(coded):
    assert coded.report("--conclusions", "-", stdin=conclusions())["concluded"]
    first_page = coded.markdown.partition("## The sample")[0]
    for words in (
        "What puts people off?",
        "Price comes first, with 57% of 7 people.",
        "1. 3 people find it dear",
        "“Not worth the money” — [comments.csv · row 8](../../../data/comments.csv)",
        "Positive comments came from 1 person. “Cheaper than the others”",
        "Cut it by 10%.",
    ):
        assert words in first_page
    assert first_page.count("**Note**") == 1
    assert "**Note** Themes and stances are AI-coded," in first_page

    coded.desk.ok("context", "themes", "rename", "Price", "Cost")
    coded.save(B, ("other", None, ["Cheaper than the others", "Not worth the money"]))
    assert not coded.report()["concluded"]
    assert (
        "1. 1 people find it dear" in coded.markdown and "the wording may not be" in coded.markdown
    )
    assert "“Not worth the money”" not in coded.markdown


@pytest.mark.parametrize(
    "given",
    [
        conclusions(quote="It costs a fortune"),
        conclusions(quote="Light on the skin"),
        conclusions(theme="Delivery"),
        conclusions(claim="As one put it, “it is a total rip-off”"),
        conclusions(claim="72% find it dear"),
        conclusions(against="Only 13 comments disagree"),
        conclusions(claim="One said “ight on the skin”"),
        conclusions("Twelve people and no more"),
        conclusions("There are 120 tickets"),
        conclusions("十二人嫌贵"),
        conclusions("八成用户嫌贵"),
        conclusions("共有 120 条评论嫌贵"),
        conclusions("{Delivery.people} complain"),
        conclusions("{share} complain"),
        conclusions(claim="{everyone} complains"),
    ],
)
def test_a_false_quote_or_a_count_of_the_models_own_is_refused(coded, given):
    reply = coded.desk.run("context", "report", "--conclusions", "-", stdin=given)
    assert reply["error"]["code"] == "unverified_conclusions"


def test_a_quote_in_a_claim_keeps_its_negation_and_a_name_may_hold_a_number(coded):
    coded.report(
        "--conclusions",
        "-",
        stdin=conclusions("SPF50 人群在意这 3 成分", claim="One said “worth the money”"),
    )
    assert "One said “Not worth the money”" in coded.markdown


def test_one_of_anything_is_singular(shop):
    shop.add(A, "Too expensive", likes=1)
    shop.prepare().save(A, ("Price", "Negative", ["Too expensive"]))
    shop.report()
    assert "1 of 1 person (100%) · 1 of 1 note · 1 like\n" in shop.markdown
    assert not re.findall(r"\b1 (?:people|(?:record|unit|note|like)s)", shop.markdown + shop.page)


def test_with_no_conclusions_it_stands_on_the_totals(coded):
    coded.report()
    headings = re.findall(r"^## (.*)", coded.markdown, re.MULTILINE)
    assert headings == [
        "Findings",
        "Rising and falling",
        "Themes (model-labelled)",
        "The themes, in customers' words",
        "Notes, by engagement",
        "The sample",
        "Method and limitations",
    ]
    assert (
        "### 1. Price: complaints lead" in coded.markdown
        and coded.markdown.count("**What to do**") == 3
    )


def test_with_no_findings_it_stands_on_the_summaries(shop):
    shop.add(A, "Too expensive for the size")
    shop.desk.write("data/broken.xlsx", b"PK\x03\x04 torn")
    assert shop.prepare().report()["themes"] == []
    summary = "They mind the price. “A total rip-off” says one.\n## Evidence\n> Too expensive"
    summary += "\n## Open questions\n- Which size?"
    path = checkpoint(shop.desk, A, summary)["data"]["summaryPath"]
    checkpoint(shop.desk, B, "An advert.", None, "--status", "skipped")
    shop.desk.write(path, shop.desk.text(path).replace("They mind", "Students mind"))
    shop.report()
    assert "rip-off" not in shop.markdown + shop.page
    for words in (
        "Students mind the price",
        "“<mark>Too expensive</mark> for the size”",
        "Which size?",
        "skipped: “Title b”",
        "Could not be read: File 1.xlsx",
    ):
        assert words in shop.markdown


def test_a_large_task_is_digested_in_stages_that_outlast_a_session(desk):
    desk.add_units(90)
    desk.prepare()
    for number, unit in enumerate(desk.units()):
        desk.finish(unit, chinese(400, seed=number))
    reply, seen = desk.ok("context", "report", "--digest"), ""
    while stage := re.search(r"Stage (\d+) of", reply["message"]):
        assert text_tokens(json.dumps(reply, ensure_ascii=False), UNKNOWN) < 8_000
        assert stage[0] in desk.ok("context", "report", "--digest")["message"]
        seen += reply["message"]
        reply = desk.ok(
            "context",
            "report",
            "--stage",
            stage[1],
            "--stage-summary",
            "-",
            stdin=f"Gist {stage[1]}",
        )
    assert all(unit in seen for unit in desk.units())
    assert "- Gist 1\n- Gist 2" in reply["message"] and "conclusions" in reply["message"]
    assert (
        desk.refused("context", "report", "--stage", 99, "--stage-summary", "-", stdin="x")
        == "no_such_stage"
    )
    assert (
        desk.refused(
            "context", "report", "--stage", 1, "--stage-summary", "-", stdin=chinese(4_000)
        )
        == "bad_stage_summary"
    )
    assert desk.refused("context", "report", "--stage", 1) == "stage_needs_both"


def test_the_user_can_replace_a_template(coded):
    desk = coded.desk
    desk.write(
        ".claude/voc-templates/report.md",
        "# 给客户\n{% for t in themes %}{{ t.theme }}={{ t.people }} {% endfor %}".encode(
            "gb18030"
        ),
    )
    own = desk.write(
        "mine.html",
        '{% extends "report.html" %}{% block questions %}<p>Acme {{ name }}</p>{% endblock %}',
    )
    coded.report("--template", own)
    assert coded.markdown == "# 给客户\nPrice=4 Texture=2 Smell=1 "
    assert "<p>Acme Reviews</p>" in coded.page and 'id="filters"' in coded.page
    reply = desk.run(
        "context", "report", "--template", desk.write("bad.md", "{{ say.__globals__ }}")
    )
    assert "unsafe" in reply["assistantMessage"]
