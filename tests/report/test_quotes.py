"""What counts as a quote, and when the material holds it."""

import pytest

from tests.report.conftest import A, B, checkpoint
from voc_hooks.analysis.evidence.matching import Wanted
from voc_hooks.analysis.evidence.quotes import quotes_in
from voc_hooks.analysis.headings import texts_by_heading
from voc_hooks.material.ingest import ocr

ZH = "这么小一支也太贵了吧[哭惹R]，学生党😭真的买不起！不，好看是好看"
EN = "I was unhappy with it: the tube is tiny, and it doesn’t last 150 days."


@pytest.mark.parametrize(
    ("quote", "text", "shown"),
    [
        ("太贵了吧，学生党真的买不起", ZH, "太贵了吧[哭惹R]，学生党😭真的买不起！"),
        ("太贵了吧, 学生党 真的", ZH, "太贵了吧[哭惹R]，学生党😭真的"),
        ("这么小一支……真的买不起。", ZH, "这么小一支…真的买不起！"),
        ("这么小[…]真的买不起", ZH, "这么小…真的买不起！"),
        ("The tube is\n tiny", EN, "the tube is tiny"),
        ("I was unhappy ... it doesn't last", EN, "I was unhappy…it doesn’t last"),
        ("好吃", "说实话，真的不好吃", "真的不好吃"),
        ("好看", "特别好看", "特别好看"),
        ("推荐", "不得不推荐", "不得不推荐"),
        ("推荐", "不是很推荐", "不是很推荐"),
        ("好用。", "好用吗？", "好用吗？"),
        ("recommend it", "I wouldn't really recommend it", "wouldn't really recommend it"),
        ("recommend it", "I cannot recommend it", "cannot recommend it"),
        ("one<br>two", "one\ntwo", "one\ntwo"),
        ("I can", "I can't use it", None),
        ("5 stars", "1.5 stars", None),
        ("只要9", "只要9.9元", None),
        ("000 dollars", "1,000 dollars", None),
        ("50元", "１５０元", None),
        ("我…喜欢", "我不喜欢", None),
        ("我是…喜欢它", "我是不喜欢它", "我是不喜欢它"),
        ("等了好久…还行", "等了好久…还行吧", "等了好久…还行"),
        ("第一行 第二行", r"第一行\n第二行", r"第一行\n第二行"),
        ("😭", ZH, "😭"),
        ("这么大一支也太贵了吧", ZH, None),
        ("不好看是好看", ZH, None),
        ("学生党[不]真的买不起", ZH, None),
        ("学生党😀真的买不起", ZH, None),
        ("真的买不起…这么小一支", ZH, None),
        ("happy with it", EN, None),
        ("50 days", EN, None),
        ("it does last", EN, None),
        ("……", ZH, None),
    ],
)
def test_a_quote_is_shown_in_the_materials_own_words_or_not_at_all(quote, text, shown):
    assert Wanted(quote).excerpt(text) == shown


@pytest.mark.parametrize(
    ("line", "quotes"),
    [
        ("- “太贵了买不起” [3]", [("太贵了买不起", "3")]),
        ("- 「难吃」（编号 3, 4）", [("难吃", "3, 4")]),
        (
            "1. \"Too dear\" (ref 12), and 'it isn't any good' #4",
            [("Too dear", "12"), ("it isn't any good", "4")],
        ),
        ("- “难吃”", [("难吃", "")]),
        ("有人说“难吃”，也有人夸", [("难吃", "")]),
        ("- “老板说“明天再来”就走了”（赞 120）", [("老板说“明天再来”就走了", "")]),
        ("- “第一行\n第二行” (5)", [("第一行\n第二行", "5")]),
        ("- “没有右引号的一句话", [("没有右引号的一句话", "")]),
        ("> 老板说“明天再来”就走了 (7)", [("老板说“明天再来”就走了 (7)", "7")]),
        ("> “太贵了” —— 评论.txt", [("太贵了", "")]),
        ("很多人提到“性价比”和“氛围感”", []),
        ("- “价格敏感”类用户最多，多为“太贵”这类说法", []),
        ('People raise "value for money" and the users\' "routine" often', []),
        ('A 5" tube and a 7" one', []),
    ],
)
def test_quotes_are_told_from_terms(line, quotes):
    assert [(quote.text, quote.refs) for quote in quotes_in(line)] == quotes


@pytest.mark.parametrize(
    "form",
    [
        "- **价格**：“{}”",
        "- 价格：「{}」（负面）",
        "- [3] “{}”",
        "- 3|“{}” 说明用户在意",
        "- 3 ♥12|{}",
        "- “3|{}”",
        ">3 ×2|{}",
        "> [3] {}",
        ">\xa0{}",
        "\u3000＞\u3000{}",
        "1. > {}",
        "> **用户**：{} (ref 3)",
        "> {}\n> 来源：comments.csv",
        "> {}\n> Translation: they cannot afford it",
        "> “{}”，一位用户说",
        "> “这么小一支” “{}”",
        "| 价格 | “{}” | 3 |",
        '- "这么小一支"、"{}"',
        '- “{}" [3]',
        "- «{}»",
        '- “{}” ("They cannot afford it") [3]',
        '- “{}” [3] — translation: "They cannot afford it"',
        "- “{}” (2026-05-01)",
        "- “{}” (ref 3, 120 likes)",
        "- “{}”（编号 3，120 赞）",
        "- “{}” (order #12345)",
        "### Keywords\n- “{}”",
    ],
)
def test_in_any_form_a_true_quote_passes_and_an_invented_one_does_not(two, form):
    assert "error" not in checkpoint(two.desk, A, "## Evidence\n" + form.format("买不起"))
    (failure,) = checkpoint(two.desk, A, "## Evidence\n" + form.format("全脸过敏"))["data"][
        "failures"
    ]
    assert "全脸过敏" in failure["quote"]


@pytest.mark.parametrize(
    ("line", "refs"),
    [
        ("- [3] “难吃”；[4] “恶心”", ["3", "4"]),
        ("- “难吃” [3] “恶心” [4]", ["3", "4"]),
        ("- 编号3：“难吃”", ["3"]),
        ("- “难吃” [3][5]", ["3,5"]),
        ("- “难吃” [3–5]", ["3–5"]),
        ('- "I said "no way" and left" [3]', ["3"]),
        ("- 高频词：“性价比”、“氛围感”", []),
        ("- “性价比”、“氛围感”常被提到", []),
    ],
)
def test_each_quote_has_its_own_refs(line, refs):
    assert [quote.refs for quote in quotes_in(line, is_evidence=True)] == refs


@pytest.mark.parametrize(
    "heading",
    [
        "**证据片段（节选）**",
        "**Key quotes:**",
        "证据：",
        "【证据片段】",
        "## 用户原声",
        "📌 证据片段",
        "##\xa0Key\xa0quotes",
    ],
)
def test_the_evidence_heading_may_be_loosely_written(heading):
    assert texts_by_heading(f"Words.\n{heading}\n> A quote")["evidence"] == "> A quote"


def test_a_quote_under_another_heading_is_shown_in_the_materials_words_or_left_out(shop):
    shop.add(A, "I would not buy it again")
    invented = [f"“{'I made this up, ' * 12}{number}”" for number in range(3)]
    checkpoint(shop.prepare().desk, A, " ".join(["One said “buy it again”.", *invented]))
    shop.report()
    assert "One said “not buy it again”" in shop.markdown and "made this up" not in shop.markdown


@pytest.fixture
def two(shop):
    for text in (ZH, EN, "@小美 快来看这个防晒"):
        shop.add(A, text)
    shop.add(B, "客服三天都没有回复我")
    shop.add(B, "Support never answered me")
    return shop.prepare()


@pytest.mark.parametrize(
    "heading", ["## 证据片段\n", "**Evidence**\n", "证据片段：", "### 5. Key quotes\n#### Price\n"]
)
@pytest.mark.parametrize(
    ("quote", "kind", "nearest"),
    [
        ("学生党用了之后全脸过敏", "not_found", ZH),
        ("这么大一支也太贵了吧", "not_found", ZH),
        ("客服三天都没有回复我", "other_unit", None),
        ("the tube gave me a rash", "not_found", EN),
        ("the tube is huge", "not_found", EN),
        ("Support never answered me", "other_unit", None),
    ],
)
def test_an_invented_altered_or_foreign_quote_is_refused(two, heading, quote, kind, nearest):
    desk, summary = two.desk, f"Some words.\n{heading}- “{quote}”\n"
    reply = checkpoint(desk, A, summary)
    (failure,) = reply["data"]["failures"]
    assert (reply["error"]["code"], failure["kind"]) == ("unverified_evidence", kind)
    assert (
        quote in reply["assistantMessage"]
        and f"{failure['nearestRef']}|" in reply["assistantMessage"]
    )
    assert nearest is None or failure["nearestRef"] == desk.refs(A)[nearest]
    assert desk.text(reply["data"]["draftPath"]) == summary
    assert desk.units()[A]["status"] == "pending"


def test_true_quotes_pass_and_the_draft_goes(two):
    draft = checkpoint(two.desk, A, "## Evidence\n> Made up entirely")["data"]["draftPath"]
    lines = [
        "“太贵了吧,学生党真的买不起” [3]",
        "> the tube is tiny … 150 days (4)",
        "「@小美 快来看这个防晒」",
    ]
    reply = checkpoint(
        two.desk, A, "\n".join(["## Evidence", *lines, "## Open questions", "“Is this made up?”"])
    )
    assert [warning for warning in reply["data"]["warnings"] if "Is this made up" in warning]
    assert not (two.desk.project / draft).exists()


def test_a_refusal_leaves_the_earlier_summary(two):
    path = checkpoint(two.desk, A, "The first one.")["data"]["summaryPath"]
    assert "error" in checkpoint(two.desk, A, "## Evidence\n> Made up entirely")
    assert "The first one." in two.desk.text(path) and two.desk.units()[A]["status"] == "completed"


@pytest.mark.parametrize(
    ("finding", "kind"),
    [
        ({"refs": [99]}, "unknown_ref"),
        ({"refs": ["3-99"]}, "unknown_ref"),
        ({"refs": ["1-999999999"]}, "unknown_ref"),
        ({"refs": ["5-3"]}, "unknown_ref"),
        ({"refs": ["three"]}, "unknown_ref"),
        ({"refs": [3], "quote": "the tube is tiny"}, "not_in_refs"),
        ({"refs": [3, 4], "quote": "好看是好看 I was unhappy"}, "not_found"),
        ({"refs": [], "picture": 1, "quote": "Anything"}, "unknown_picture"),
    ],
)
def test_a_findings_refs_must_exist_and_hold_its_quote(two, finding, kind):
    reply = checkpoint(two.desk, A, "Words.", [{"theme": "Price", "stance": "negative", **finding}])
    assert reply["data"]["failures"][0]["kind"] == kind


def test_a_summarys_ref_must_exist_and_a_wrong_one_is_put_right(two):
    assert (
        checkpoint(two.desk, A, "## Evidence\n“the tube is tiny” [44]")["data"]["failures"][0][
            "kind"
        ]
        == "unknown_ref"
    )
    assert (
        "is ref 4"
        in checkpoint(two.desk, A, "## Evidence\n“the tube is tiny” [3]")["assistantMessage"]
    )


@pytest.mark.parametrize(
    "findings",
    [
        "[{",
        "{}",
        '[{"theme": "Price", "stance": "angry", "refs": [3]}]',
        '[{"theme": "Price", "refs": [3]}]',
        '[{"theme": "Price", "stance": "negative", "refs": "rest"}]',
        '[{"theme": "noise", "refs": "rest"}, {"theme": "other", "refs": "rest"}]',
    ],
)
def test_findings_of_the_wrong_shape_change_nothing(two, findings):
    path = two.desk.write("findings.json", findings)
    assert (
        two.desk.refused(
            "context", "checkpoint", "--unit", A, "--summary", "-", "--findings", path, stdin="x"
        )
        == "bad_json"
    )


def test_a_sentence_may_run_over_a_documents_lines(desk):
    desk.write("data/01/talk.txt", "I only bought it because\nmy sister told me to.\n")
    desk.prepare()
    assert "error" not in checkpoint(desk, "01", "## Evidence\n> because my sister told me")


@pytest.fixture
def pictured(desk, monkeypatch):
    desk.image("data/01/shot.png")
    desk.prepare()
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    return desk


@pytest.mark.parametrize("source", ["(picture 1)", "（图1）", "— shot.png"])
def test_a_quote_from_a_picture_names_it_and_is_marked(pictured, source):
    assert (
        checkpoint(pictured, "01", "## Evidence\n“It broke in a day”")["data"]["failures"][0][
            "kind"
        ]
        == "no_text"
    )
    assert "error" in checkpoint(pictured, "01", "## Evidence\n“It broke in a day” (picture 2)")
    path = checkpoint(pictured, "01", f"## Evidence\n“It broke in a day” {source}")["data"][
        "summaryPath"
    ]
    checkpoint(pictured, "01", pictured.text(path))
    assert pictured.text(path).count("unchecked") == 1
    assert "picture 1 · read from a picture, unchecked" in pictured.text(
        pictured.ok("context", "report")["reportPath"]
    )


def test_a_picture_is_named_by_its_whole_file_name(desk, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    desk.image("data/01/1.png")
    desk.image("data/01/11.png", seed=200)
    desk.write("data/01/talk.txt", "It is fine")
    desk.prepare()
    named = "## Evidence\n“It broke in a day” (11.png)"
    assert "error" in checkpoint(desk, "01", f"{named}; “It is made up” [1]")
    checkpoint(desk, "01", named)
    assert "11.png · picture 2" in desk.text(desk.ok("context", "report")["reportPath"])


def test_ocr_checks_it_where_that_is_installed(pictured, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: True)
    monkeypatch.setattr(
        ocr, "recognise", lambda path: ["用户01", "用了一天就坏了，", "客服也不理人"]
    )
    reply = checkpoint(pictured, "01", "## Evidence\n“质量特别好还会回购”（图1）")
    assert reply["data"]["failures"][0]["kind"] == "not_in_picture"
    finding = {
        "theme": "Quality",
        "stance": "negative",
        "picture": 1,
        "quote": "就坏了，客服也不理人",
    }
    assert "error" not in checkpoint(pictured, "01", "Words.", [finding])
    data = pictured.ok("context", "report")
    assert data["themes"] == [
        {"theme": "Quality", "records": 0, "people": 0, "units": 1, "likes": 0}
    ]
    assert "checked by OCR" in pictured.text(data["reportPath"])


def test_findings_may_come_in_a_code_fence(two):
    path = two.desk.write(
        "findings.json",
        '```json\r\n[{"theme": "Price", "stance": "negative", "refs": [3]}]\r\n```\r\n',
    )
    two.desk.finish(A, "Words.", "--findings", path)
    assert two.themes()["Price"]["records"] == 1
