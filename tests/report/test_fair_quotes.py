"""A quote is shown in its sentence, and only under the theme and stance that it is about."""

import json
from urllib.parse import unquote

import pytest

from tests.report.conftest import HEADER, A, B, checkpoint
from tests.report.test_sources import everything
from voc_hooks.analysis.evidence.sentences import sentence_around
from voc_hooks.material.ingest import ocr
from voc_hooks.material.masking import masked

DENIAL = "I would not say that this is a great product"


@pytest.mark.parametrize(
    ("quote", "text", "shown"),
    [
        (
            "a great product",
            f"It came late. {DENIAL}. Sorry!",
            "I would not say that this is «a great product».",
        ),
        ("好用", "包装不错。都说好用，我用了过敏！退了", "都说«好用»，我用了过敏！"),
        (
            "it works",
            "Dr. Lee said that\nit works, e.g. on 2.5 kg. Not so.",
            "Dr. Lee said that\n«it works», e.g. on 2.5 kg.",
        ),
        ("太贵", "第一行\n真的太贵了\n第三行", "真的«太贵»了"),
        (
            "The tube … leaks",
            "Well. The tube, which I never opened, leaks",
            "«The tube, which I never opened, leaks»",
        ),
        ("Too dear", "Too dear! Bye.", "«Too dear!»"),
        ("青禾路88", "寄到青禾路88号3栋502就丢了", "寄到«●●●»就丢了"),
        ("502就丢了", "寄到青禾路88号3栋502就丢了", "寄到●●●«就丢了»"),
    ],
)
def test_a_quote_is_marked_in_its_whole_sentence(quote, text, shown):
    assert "{}«{}»{}".format(*sentence_around(quote, text, masked)) == shown


def test_a_sentence_that_runs_on_keeps_the_clauses_nearest_the_quote():
    text = "先说环境，" * 30 + "我不觉得，这家的菜很好吃" + "，再说服务" * 30
    shown = sentence_around("很好吃", text).within(30).text
    assert (
        shown[0] == shown[-1] == "…"
        and "我不觉得，这家的菜很好吃，再说服务" in shown
        and len(shown) < 36
    )


def conclude(shop, **finding):
    given = {
        "answer": "Quality.",
        "findings": [{"theme": "Quality", "claim": "Poor", "action": "Fix it"} | finding],
    }
    return shop.desk.run("context", "report", "--conclusions", "-", stdin=json.dumps(given))


def test_a_denial_stays_with_its_quote_wherever_that_is_shown(shop):
    shop.add(A, DENIAL)
    quote = "this is a great product"
    shop.prepare().save(
        A, ("Quality", "negative", [DENIAL], {"quote": quote}), summary=f"One says “{quote}”."
    )
    assert "error" not in conclude(shop, claim=f"A buyer said “{quote}”", quote=quote)
    shop.report()
    plain = shop.markdown.replace("<mark>", "").replace("</mark>", "")
    assert plain.count(quote) == plain.count(DENIAL) >= 4 and f"<mark>{quote}</mark>" in shop.page


def test_code_picks_only_short_records_with_that_label_alone(shop):
    both = "The quality is superb, though delivery took ages"
    long = (
        "The quality is superb. "
        + "I could go on about the box and the courier. " * 6
        + "Then it broke."
    )
    for text in (both, long, "The quality is lovely", "Delivery was slow again"):
        shop.add(A, text, likes=50 if text in (both, long) else 0)
    shop.prepare().save(
        A,
        ("Quality", "negative", [long]),
        ("Quality", "positive", [both, "The quality is lovely"]),
        ("Delivery", "negative", [both, "Delivery was slow again"]),
    )
    assert "error" not in conclude(shop, stance="negative")
    shop.report()
    assert "superb" not in shop.markdown and "**Quote**" not in shop.markdown
    assert (
        "“The quality is lovely”" in shop.markdown and "“Delivery was slow again”" in shop.markdown
    )

    assert "≈“The quality is superb" in shop.desk.ok("context", "report", "--digest")["message"]
    refusal = conclude(shop, stance="negative", quote="quality is lovely")["assistantMessage"]
    assert "is labelled positive, and the finding is negative" in refusal
    assert "error" not in conclude(shop, stance="negative", quote="Then it broke")
    shop.report()
    assert "**Quote** “Then it broke.”" in shop.markdown


def test_a_well_liked_record_that_is_unlike_the_rest_is_not_picked_first(shop):
    typical = [
        "The price is too high for me",
        "Such a high price for a tube",
        "The price went up again",
    ]
    others = ["It smells of roses", "The cap will not close"]
    for likes, text in enumerate([*others, *typical, "Same here, my friend agrees"]):
        shop.add(A, text, likes=likes)
    shop.prepare().save(
        A, ("Cost", "negative", [*typical, "Same here, my friend agrees"]), ("other", None, "rest")
    )
    shop.report()
    assert "price" in shop.markdown.partition("**Quote**")[2].partition("\n")[0]


def test_a_pictures_quote_is_marked_unchecked_everywhere(shop, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    quote = "It broke in a day"
    shop.desk.image("data/01/shot.png")
    shop.desk.prepare()
    finding = {"theme": "Quality", "stance": "negative", "picture": 1, "quote": quote}
    checkpoint(shop.desk, "01", f"One wrote “{quote}” (picture 1).", [finding])
    assert "error" not in conclude(
        shop,
        claim=f"One wrote “{quote}”",
        quote=quote,
        action=f"Answer the buyer who said “{quote}”",
    )
    shop.report()
    lines = [
        *shop.markdown.split("\n"),
        *shop.desk.ok("context", "report", "--digest")["message"].split("\n"),
    ]
    quoting = [line for line in lines if quote in line]
    assert len(quoting) >= 6 and all(
        line.count("unchecked") >= line.count(quote) for line in quoting
    )


PAPERS = {
    "我的身份证11010519491231002X被拒了": "19491231",
    "退到4111 1111 1111 1111还没到账": "4111",
    "寄到北京市朝阳区青禾路88号3号楼2单元501室就丢了": "青禾路",
    "加vx：sun_2026 才给退款": "sun_2026",
    "I live at 221B Alder Street and it never came": "Alder",
    "Call 13812345678 or write to ann@mail.example": "13812345678",
}


def test_nobodys_papers_reach_any_of_the_three_files(shop):
    for text in PAPERS:
        shop.add(A, text, likes=9)
        shop.add(B, text)
    address = "青禾路88号"
    shop.desk.table(
        "data/notes.csv",
        ("note_id", "title", "source_keyword"),
        (A, f"{address}的店", address),
        (B, "Shop", "b"),
    )
    rows = [(*row, (address, "online")[number % 2]) for number, row in enumerate(shop.rows)]
    shop.desk.table(f"data/{address}.csv", (*HEADER, "门店"), *rows)
    shop.desk.prepare("--question", f"Why {address}?")
    every = " ".join(PAPERS)
    for unit in (A, B):
        findings = [
            {
                "theme": "Quality",
                "stance": "negative",
                "refs": list(shop.desk.refs(unit).values()),
                "definition": every,
            },
            {"theme": "寄到青禾路88号", "stance": "negative", "refs": [3], "definition": every},
        ]
        summary = f"{every}\n## Evidence\n> 朝阳区青禾路88\n## Open questions\n{every}"
        assert "error" not in checkpoint(shop.desk, unit, summary, findings)
    reply = conclude(
        shop,
        claim="One wrote “寄到北京市朝阳区青禾路88”",
        quote="I live at ●●● and it never came",
        against=every,
        action=every,
    )
    assert "error" not in reply, reply["assistantMessage"]
    for text in everything(shop):
        assert "●●●" in text
        assert [
            each for each in (*PAPERS.values(), "ann@mail", "501室") if each in unquote(text)
        ] == []
