"""What a review's import shows the model, and the examples that workers get from it."""

import io
import json
from contextlib import redirect_stdout

import pytest

from tests.analysis.coding import clone, coded, label_all, set_codebook
from tests.analysis.test_review import ID, STANCE, THEME, Book, report
from tests.desk import chinese
from tests.material.test_profiles import told
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.cli.main import run

OPENING = "周末和朋友一起去逛街，路上人很多，走了半天才到。一路上聊了很多以前上学时候的事情。"
CLOSING = "后来我们又去看了一场电影，散场时天已经黑了，大家各自回家。"


def reviewed(desk):
    """The model gave 物流 wrongly twice, missed 噪音 once, and had one wrong stance."""
    coded(desk)
    book = Book(desk)
    book.check_all()
    for row in book.rows("物流太慢"):
        row[THEME].value = "价格"
    book.rows("天气")[0][THEME].value = "噪音"
    book.rows("买不起")[0][STANCE].value = "诉求"
    return book, book.send()["message"]


def long_reviews(desk, middles, rules, *themes):
    texts = [f"{OPENING}{middle}。{CLOSING}{number}" for number, middle in enumerate(middles)]
    desk.table("data/a.csv", ("content",), *([text] for text in texts))
    desk.prepare(name="评论")
    set_codebook(desk, *themes)
    label_all(desk, rules, rest="other")
    book = Book(desk)
    book.check_all()
    return book


def codebook(desk):
    """What a person is shown. With --json, the themes' lines are left out."""
    with redirect_stdout(io.StringIO()) as output:
        run(["context", "codebook"])
    return output.getvalue()


def test_an_import_names_each_theme_with_ids_and_stances(desk):
    book, message = reviewed(desk)
    wrong = book.rows("物流太慢")[0]
    assert f"不该标：{wrong[2].value} [{wrong[ID].value}]" in message
    assert "物|物流|送货快慢\n  多标 2 · 标对 2" in message
    assert "应为诉求，不是负面：太贵了买不起" in message
    assert message.index("物|物流") < message.index("噪|噪音")
    assert "收紧：物流\n" in message
    assert "放宽：价格\n" in message


def test_a_long_record_gives_the_sentence_that_bears_on_the_theme(desk):
    middles = ["小票上的数字吓了我一跳", "送货的师傅电话是13812345678", "没什么可说的"]
    book = long_reviews(desk, middles, {"小票": "价-“数字吓了我一跳”"})
    book.rows("小票")[0][THEME].value = "（其他）"
    book.rows("送货")[0][THEME].value = "物流"
    book.rows("送货")[0][STANCE].value = "负面"
    book.rows("可说")[0][THEME].value = "噪音"
    message = book.send()["message"]
    assert "不该标：小票上的数字吓了我一跳。 [" in message
    assert "应该标（负面）：送货的师傅" in message
    assert f"{OPENING}没什么可说的。{CLOSING}2\n  应该标噪音（" in message
    shown = codebook(desk)
    assert "不算：“小票上的数字吓了我一跳。”" in shown
    assert shown.count("算：“") == 2
    assert "13812345678" not in message + shown


@pytest.mark.parametrize(
    ("theme", "missed", "others", "rules"),
    [
        # The theme's records share a word that is not the theme's own.
        ("价|价格|贵不贵", "下次再试试别家", ["下次带上小票"] * 8, {"小票": "价-"}),
        # Other records have this word of its name, and lack the theme.
        ("价|价格水平|贵不贵", "厨师水平很高", ["歌手水平一般"] * 2, {}),
        # Most records have this word of its definition.
        ("价|价格|东西贵不贵", "东西摆得整齐", ["东西见小票"] * 20, {"小票": "价-"}),
        # Two characters of its definition meet by chance.
        ("排|排队|等候的长短", "这是小时候的味道", [], {}),
    ],
)
def test_a_record_with_no_telling_word_is_shown_whole_and_is_no_example(
    desk, theme, missed, others, rules
):
    middles = [missed, *others, *["没什么可说"] * 12]
    book = long_reviews(desk, middles, rules, theme)
    book.rows(missed)[0][THEME].value = theme.split("|")[1]
    assert f"{OPENING}{missed}。{CLOSING}0\n  应该标" in book.send()["message"]
    assert "算：" not in codebook(desk)


def test_long_records_come_once_each_with_all_their_disputes_and_within_bounds(desk):
    middles = [f"第{number}回{''.join(chinese(400, number).split())}" for number in range(40)]
    book = long_reviews(desk, middles, {})
    for row in book.rows("周末"):
        row[THEME].value = "价格; 物流"
    message = book.send()["message"]
    shown = [middle for middle in middles if middle in message]
    assert len(shown) > 5 and all(message.count(middle) == 1 for middle in shown)
    assert "应该标价格（中性） · 应该标物流（中性）" in message
    assert text_tokens(message, UNKNOWN) < 11_000


def test_the_next_step_names_the_themes_to_rewrite(desk):
    _, message = reviewed(desk)
    assert "只改写这几个主题的定义：价格, 物流。" in message
    assert "态度常判错" not in message


def test_many_wrong_stances_get_advice(desk):
    coded(desk)
    book = Book(desk)
    book.check_all()
    for row in book.rows("买不起") + book.rows("多少钱"):
        row[STANCE].value = "诉求"
    message = book.send()["message"]
    assert "态度怎么判：价格\n" in message
    assert "只改写这几个主题的定义：价格。" in message
    reworded = desk.ok("context", "codebook", "--set", "-", stdin="价|价格|要求降价算诉求")
    assert "不加 all：价格" in reworded["message"]


def test_many_themes_are_all_named_within_a_bounded_answer(desk):
    names = [f"方面{number}号" for number in range(60)]
    desk.table("data/a.csv", ("content",), *([f"{CLOSING}{name}"] for name in names))
    desk.prepare(name="评论")
    set_codebook(desk, json.dumps([{"theme": name, "definition": OPENING * 3} for name in names]))
    label_all(desk, {}, rest="other")
    book = Book(desk, None, "--size", "60")
    book.check_all()
    for name in names:
        book.rows(name)[0][THEME].value = name
    message = book.send()["message"]
    assert all(name in message for name in names)
    assert text_tokens(message, UNKNOWN) < 5_500
    examples = [line for line in codebook(desk).splitlines() if "算：“" in line]
    assert 0 < text_tokens("\n".join(examples), UNKNOWN) <= 1_500


def test_examples_reach_workers_and_a_clone_and_go_with_undo(desk):
    book, _ = reviewed(desk)
    shown = codebook(desk)
    assert "不算：“物流太慢了" in shown
    book.send()
    clone(desk)
    assert codebook(desk) == shown
    assert "不算" not in report(desk)
    desk.ok("context", "undo")
    assert "算：" not in codebook(desk)
    book.send()
    desk.table("data/more.csv", ("content",), ["新来的一条评论，说快递很慢"])
    desk.prepare(name="评论")
    assert "不算：“物流太慢了" in told(desk, "next")


def test_examples_follow_a_merge_unless_it_contradicts_them(desk):
    reviewed(desk)
    desk.ok("context", "themes", "rename", "物流", "快递")
    assert "不算：“物流太慢了" in codebook(desk)
    desk.ok("context", "themes", "merge", "快递", "价格", "--into", "购买")
    assert "不算" not in codebook(desk)
    assert "  算：“物流太慢了" in codebook(desk)
    desk.ok("context", "undo")
    assert "不算：“物流太慢了" in codebook(desk)


def test_a_later_correction_overturns_an_example(desk):
    book, _ = reviewed(desk)
    assert "天气" in codebook(desk)
    desk.ok("context", "label", book.rows("天气")[0][ID].value, "噪音", "--remove")
    assert "天气" not in codebook(desk)


def test_a_reviewed_theme_is_recoded_without_all(desk):
    reviewed(desk)
    path = desk.write("new.txt", "物|物流|只算快递\n包|包装|盒子")
    message = told(desk, "codebook", "--change", path)
    assert "不加 all：物流。" in message
    assert "读过：包装。" in message


@pytest.mark.parametrize("flag", ["--set", "--change"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("book.csv", "主题,定义\n物流,只算快递\n"),
        ("book.tsv", "theme\tdefinition\n物流\t只算快递\n"),
        ("book.json", '[{"theme": "物流", "definition": "只算快递"}]'),
        ("book.txt", '[{"theme": "物流", "definition": "只算快递"}]'),
        ("book.txt", "物|物流|只算快递\n"),
        ("book", "物|物流|只算快递\n"),
    ],
)
def test_set_and_change_take_the_same_forms(desk, flag, name, content):
    desk.table("data/a.csv", ("content",), ["太贵了买不起"])
    desk.prepare(name="评论")
    themes = desk.ok("context", "codebook", flag, desk.write(name, content))["themes"]
    assert [(each["theme"], each["definition"]) for each in themes] == [("物流", "只算快递")]
