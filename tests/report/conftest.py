import json
from functools import cache

import pytest

from tests.desk import Desk
from tests.report.browsers import PROGRAMS, launch, programs_of

NOTES = ("a" * 24, "b" * 24, "c" * 24)
A, B, C = NOTES
HEADER = ("comment_id", "note_id", "user_id", "nickname", "content", "like_count", "create_time")
HOSTILE = [
    "<script>document.title='pwned'</script><img src=x onerror=\"document.title='pwned'\">",
    '=HYPERLINK("http://example.invalid","click")',
    "+1+1 @SUM(A1)",
    "[link](javascript:alert(1)) ![x](http://example.invalid/x.png)"
    " **bold** `code` _it_ ~~x~~ a|b &amp;",
    "first\n\n# heading\n- item {{ 7 * 7 }} _x0041_ \x07",
    "#N/A is what it says",
]


def as_exported(text):
    """The text with entities for the characters of markup, which reading turns back."""
    return text.replace("&", "&#38;").replace("<", "&lt;").replace(">", "&gt;")


class Shop:
    """Three notes and their comments, in an exporter's layout."""

    def __init__(self, desk):
        self.desk = desk
        self.rows = []
        notes = [
            (note, f"Title {note[0]}", f"Body of {note[0]}", "writer", "sunscreen", 4)
            for note in NOTES
        ]
        desk.table(
            "data/notes.csv",
            ("note_id", "title", "desc", "user_id", "source_keyword", "comment_count"),
            *notes,
        )

    def add(self, note, text, user=None, likes=0, date="2026-05-01"):
        number = len(self.rows)
        self.rows.append(
            (f"c{number}", note, user or f"user{number}", f"Nick{number}", text, likes, date)
        )

    def prepare(self, name="Reviews"):
        self.desk.table("data/comments.csv", HEADER, *self.rows)
        self.desk.prepare("--question", "What puts people off?", name=name)
        return self

    def save(self, unit, *findings, summary="People talk.", status="completed"):
        """A finding is (theme, stance, texts or "rest"), and then any other fields."""
        refs = self.desk.refs(unit)
        listed = [
            {
                "theme": theme,
                "stance": stance,
                "refs": texts if texts == "rest" else [refs[t] for t in texts],
                **dict(*more),
            }
            for theme, stance, texts, *more in findings
        ]
        return checkpoint(self.desk, unit, summary, listed, "--status", status)

    def report(self, *flags, stdin=""):
        data = self.desk.ok("context", "report", *flags, stdin=stdin)
        self.markdown, self.page = (
            self.desk.text(data["reportPath"]),
            self.desk.text(data["htmlPath"]),
        )
        return data

    def themes(self):
        return {theme.pop("theme"): theme for theme in self.report()["themes"]}


def checkpoint(desk, unit, summary, findings=None, *flags):
    if findings is not None:
        flags += (
            "--findings",
            desk.write("findings.json", json.dumps(findings, ensure_ascii=False)),
        )
    return desk.run(
        "context", "checkpoint", "--unit", unit, "--summary", "-", *flags, stdin=summary
    )


@pytest.fixture
def shop(desk):
    return Shop(desk)


@pytest.fixture
def coded(shop):
    """Finished, with the themes Price (4 people), Texture (2) and Smell (1)."""
    shop.add(A, "Too expensive for the size", "ann", likes=90)
    shop.add(A, "The price went up again", "ann", likes=3, date="2026-06-02")
    shop.add(A, "Light on the skin", likes=5)
    shop.add(A, "Link please")
    shop.add(A, "It is on sale today", "writer", likes=500)
    shop.add(B, "Cheaper than the others", likes=4)
    shop.add(B, "Not worth the money")
    shop.add(B, "Not worth the money")
    shop.add(C, "Sticky, and it smells")
    shop.add(C, "Posted from the train")
    shop.rows.append(shop.rows[0])
    shop.prepare()
    dear = ["Too expensive for the size", "The price went up again", "It is on sale today"]
    shop.save(
        A,
        ("Price", "negative", dear, {"quote": "Too expensive", "definition": "What it costs"}),
        ("Price", "negative", dear[:1]),
        ("Texture", "positive", ["Light on the skin", "Body of a"]),
        ("noise", None, "rest"),
    )
    shop.save(
        B,
        ("price", "positive", ["Cheaper than the others"]),
        ("Price", "negative", ["Not worth the money"]),
    )
    smelly = ["Sticky, and it smells"]
    shop.save(
        C, ("Texture", "negative", smelly), ("Smell", "negative", smelly), ("other", None, "rest")
    )
    return shop


@pytest.fixture
def hostile(shop):
    """Tags are taken out of a cell, so its words come as a site exports what a customer typed."""
    for text in HOSTILE:
        shop.add(A, as_exported(text))
    shop.prepare(name="<b>Reviews</b>")
    assert {HOSTILE[0], HOSTILE[3]} <= shop.desk.refs(A).keys()
    findings = [
        {"theme": text[:70], "stance": "neutral", "refs": [ref], "definition": text}
        for text, ref in shop.desk.refs(A).items()
    ]
    summary = "\n".join([*HOSTILE, "## Open questions", *HOSTILE])
    assert "error" not in checkpoint(shop.desk, A, summary, findings)
    shop.data = shop.report()
    return shop


@pytest.fixture(scope="session")
def markets(tmp_path_factory):
    """By language. Each is made once, and no test may change it."""
    from tests.report.market import Market

    @cache
    def market(language):
        with pytest.MonkeyPatch.context() as patch:
            return Market(Desk(tmp_path_factory.mktemp("market"), patch), language)

    return market


@pytest.fixture
def market(markets, monkeypatch):
    found = markets("en")
    monkeypatch.chdir(found.desk.project)
    monkeypatch.setenv("VOC_DATA", str(found.desk.data))
    return found


@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request):
    if not programs_of(request.param):
        pytest.skip(f"{request.param} or its driver is not installed.")
    with launch(request.param) as launched:
        yield launched
