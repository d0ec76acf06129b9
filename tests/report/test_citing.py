"""A placeholder or a finding cites a query, and shows the figure that `query` gives."""

import json
import re

import pytest

from tests.report.conftest import HEADER, A, B, C, checkpoint
from tests.report.market import Market

CONCLUSIONS = "outputs/voc-context/conclusions.json"
# Note, words, likes, date, region, age, theme and stance. Each is by another person.
ROWS = [
    (A, "Too dear for a student", 40, "2026-01-05", "North", 19, "Price", "negative"),
    (A, "The refund took ages and it is dear", 2, "2026-01-09", "North", 22, "Price", "negative"),
    (A, "Good value on the whole", 1, "2026-02-01", "North", 41, "Price", "positive"),
    (A, "Light on the skin", 0, "2026-02-02", "North", 35, "Texture", "positive"),
    (B, "Far dearer than the rest", 9, "2026-03-01", "South", 23, "Price", "negative"),
    (B, "Cheap enough in the sales", 3, "2026-03-02", "South", 50, "Price", "positive"),
    (B, "Greasy by the afternoon", 5, "2026-03-03", "South", 28, "Texture", "negative"),
    (B, "Sticky, so I want a refund", 0, "2026-03-04", "South", 31, "Texture", "negative"),
    (C, "It melts in the heat", 0, "2026-04-01", "South", 44, "Texture", "negative"),
    (C, "Posted from the train", 0, "2026-04-02", "South", 26, "other", "neutral"),
    (C, "Link please", 0, "2026-04-03", "South", 20, "noise", "neutral"),
]
FINDING = {"theme": "Price", "stance": "negative", "claim": "Dear", "action": "Cut it."}


@pytest.fixture
def regions(shop):
    desk = shop.desk
    table = [
        (f"c{number}", note, f"user{number}", "x", *row[:5])
        for number, (note, *row) in enumerate(ROWS)
    ]
    desk.table("data/comments.csv", (*HEADER, "region", "age"), *table)
    desk.prepare("--question", "What puts people off?", name="Reviews")
    for note in (A, B, C):
        refs = desk.refs(note)
        findings = [
            {"theme": row[6], "stance": row[7], "refs": [refs[row[1]]]}
            for row in ROWS
            if row[0] == note
        ]
        assert "error" not in checkpoint(desk, note, "Words.", findings)
    return shop


def send(shop, **conclusions):
    reply = shop.desk.run("context", "report", "--conclusions", "-", stdin=json.dumps(conclusions))
    if "reportPath" in reply["data"]:
        shop.markdown = shop.desk.text(reply["data"]["reportPath"])
    return reply


def test_a_placeholder_gives_the_figure_of_its_query(regions):
    in_the_answer = {
        "{people}": "10",
        "{all.people}": "11",
        "{Price.negative}": "3",
        "{Price.negative.share}": "30%",
        "{Price.negative.shareOfTheme}": "60%",
        "{Price.negative.share; region=North}": "50%",
        "{Price.basePeople; region=South}": "6",
        "{Price.negative.likes; month=..2026-02}": "42",
        "{Price.people; age=18..24; region=South}": "1",
        "{Price.units; month=2026-03..}": "1",
        "{negative.people; region=South}": "4",
        "{all.records; text=refund}": "2",
        "{all.share; text=refund; text=melts}": "30%",
        "{people; theme=Texture; stance=positive}": "1",
        "{{Price.people, region=North, month=2026-01}}": "2",
        "{Price.people；region＝North}": "3",
        "{Texture.negative.people; region=North}": "0",
    }
    in_a_finding = {
        "{people}": "3",
        "{share; region=North}": "50%",
        "{positive.people}": "2",
        "{Texture.people}": "4",
        "{all.people; region=North}": "4",
    }
    finding = FINDING | {"claim": " / ".join(in_a_finding)}
    reply = send(regions, answer=" / ".join(in_the_answer), findings=[finding])
    assert "error" not in reply, reply["assistantMessage"]
    assert " / ".join(in_the_answer.values()) in regions.markdown
    assert " / ".join(in_a_finding.values()) in regions.markdown


def test_a_refusal_says_what_to_write(regions):
    told = {
        "Texture bothers 4 people": "such as {Texture.people} (now 4)",
        "40% mind the Texture": "such as {Texture.share} (now 40%)",
        "It has 55 likes": "{Price.likes; FIELD=VALUE; text=WORD}",
        "{share} complain": "Write {Price.share}.",
        "{Price.likes} people": "Write {Price.people}.",
        "{Price.share; region=Nort}": "region=Nort. The nearest values are: North, South",
        "{Price.share; city=North}": "There is no field named city",
        "{Price.share; North}": "FIELD=VALUE",
        "{Price.percent}": "It knows: people, records",
    }
    for answer, words in told.items():
        assert words in send(regions, answer=answer)["assistantMessage"], answer


def test_a_query_names_the_placeholder_of_its_figure(regions):
    asked = ("--theme", "Price", "--stance", "negative", "--where", "region=North")
    reply = regions.desk.run("context", "query", *asked, "--by", "month", session="one")
    assert "{Price.negative.share; region=North; month=VALUE}" in reply["assistantMessage"]


def test_a_findings_filter_sizes_it_and_picks_its_quotes(regions):
    south = FINDING | {"where": ["region=South"], "claim": "{people} of {basePeople} down south"}
    young = FINDING | {"where": "age=18..22", "text": "refund", "claim": "Those of 18 to 22"}
    reply = send(regions, answer="Price.", findings=[south, young])
    assert "error" not in reply, reply["assistantMessage"]
    first, second = regions.markdown.partition("\n## Themes")[0].split("\n### ")[1:3]
    for words in (
        "1 of 6 down south",
        "region: South",
        "1 of 6 people (17%)",
        "“Far dearer than the rest”",
        "Positive comments came from 1 person. “Cheap enough in the sales”",
    ):
        assert words in first
    assert "1 of 2 people (50%)" in second and "The refund took ages" in second


def test_a_findings_filter_must_keep_its_quote_and_some_of_its_theme(regions):
    findings = [
        FINDING | {"where": ["region=South"], "quote": "Too dear for a student"},
        FINDING | {"where": ["month=2026-04"]},
        FINDING | {"where": ["by=model"]},
    ]
    message = send(regions, answer="Price.", findings=findings)["assistantMessage"]
    assert "findings[0].quote" in message and "this finding's filter" in message
    assert "findings[1].where: No record of Price has month=2026-04" in message
    assert "findings[2].where" in message


def test_a_sentence_that_can_no_longer_be_filled_in_is_left_out_and_the_model_is_told(regions):
    finding = FINDING | {"claim": "Worse than the {Texture.people} on texture"}
    send(regions, answer="Price leads. Texture has {Texture.share}. Act.", findings=[finding])
    regions.desk.ok("context", "themes", "merge", "Texture", "--into", "noise")
    message = regions.report("--digest")["message"]
    assert "Price leads. Act." in regions.markdown
    assert "1. Price (Negative)" in regions.markdown
    assert "leaves out" in message and "Texture has {Texture.share}." in message


def store_as_format_2(shop, conclusions):
    document = shop.desk.json(CONCLUSIONS) | {"formatVersion": 2, "conclusions": conclusions}
    shop.desk.write(CONCLUSIONS, json.dumps(document, indent=2))


def test_the_figures_of_older_conclusions_stay_and_then_follow_the_labels(regions):
    send(regions, answer="Price.")
    answer = (
        "Half of buyers raise Price, in 2 of 3 notes. Texture has 4 people. "
        "In the North, 75% raise Price. 四成用户谈到 Texture。 Refunds take 30 days. "
        "9 people want more."
    )
    finding = FINDING | {
        "claim": "3 of 10 people find it dear, with 51 likes",
        "against": "Two people disagree",
        "action": "Call the 3 people who complained, and cut it by 10%.",
    }
    store_as_format_2(regions, {"answer": answer, "findings": [finding], "questions": []})
    regions.report()
    for words in (
        "50% of buyers raise Price, in 2 of 3 notes. Texture has 4 people. "
        "In the North, 75% raise Price. 40%用户谈到 Texture。 Refunds take 30 days.\n",
        "3 of 10 people find it dear, with 51 likes",
        "2 people disagree",
        "Call the 3 people who complained, and cut it by 10%.",
    ):
        assert words in regions.markdown

    regions.save(B, ("other", None, [row[1] for row in ROWS if row[0] == B]))
    regions.report()
    for words in (
        "30% of buyers raise Price, in 1 of 3 notes. Texture has 2 people.",
        "2 of 10 people find it dear, with 42 likes",
        "Call the 2 people who complained",
    ):
        assert words in regions.markdown


def test_the_users_own_figure_in_older_conclusions_never_follows_the_labels(regions):
    """Both figures equal a theme's share, which is chance."""
    send(regions, answer="Price.")
    regions.desk.ok("context", "note", "decision", "Sales may fall 30%, as 50% of members left")
    answer = "Sales fell 30%. 50% of members left. Half of buyers raise Price."
    store_as_format_2(regions, {"answer": answer, "findings": []})
    regions.report()
    regions.save(B, ("other", None, [row[1] for row in ROWS if row[0] == B]))
    regions.report()
    assert "Sales fell 30%. 30% of buyers raise Price." in regions.markdown


def test_older_conclusions_keep_the_figures_of_a_trend_and_a_segment(desk):
    market = Market(desk, "en", size=4_000)
    sting = market.themes["sting"]["theme"]
    digest = desk.ok("context", "report", "--digest")["message"]
    theme, share, region = re.search(r"- ([\w ]+): (\d+%) of people with .*=(.+),", digest).groups()
    # Format 2's digest gave these figures. It cut the months elsewhere than today's does.
    rise = f"{sting} rose from 10% to 21%."
    rest = f"In {region}, {share} raise {theme}. There are 4,001 records."
    store_as_format_2(market, {"answer": f"{sting} doubled. {rise} {rest}", "findings": []})
    assert f"{rise} {rise} {rest}" in desk.text(desk.ok("context", "report")["reportPath"])
    assert desk.json(CONCLUSIONS)["conclusions"]["answer"].count("; month=") == 4


def test_a_ratio_is_refused_with_what_to_write_in_its_place(regions):
    message = send(regions, answer="Complaints have doubled.")["assistantMessage"]
    assert "cite the two figures" in message and "{share}" not in message
