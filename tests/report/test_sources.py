"""A quantity or a quote in a model's words comes from code, the material or the user."""

import json

import openpyxl
import pytest

from tests.desk import Desk
from tests.report.conftest import HEADER, checkpoint
from voc_hooks.analysis.evidence.quantities import quantities_in
from voc_hooks.operations import reporting
from voc_hooks.operations.caller import Caller
from voc_hooks.report.conclusions.checking import ConclusionCheck
from voc_hooks.schema.conclusions import Conclusions

SAID = [
    "一支要299元，用三周就空了",
    "我们3个人去吃的2人套餐，等了40分钟",
    "标着100%纯棉，洗了两次就缩水",
    "感觉就是智商税，性价比太低",
    "It costs $45 and lasts three weeks",
    "They added a 5% fee, and I waited 10 days for a refund",
    "My iPhone 15 Pro gets hot",
    "I would not say that this is a great product",
    "Honestly a waste of money",
    "My 12 x died, and so did 小米14",
    "送了30ml的小样",
    "13promax续航好，我冲米17，也用过米9除了续航都好，还有台16pro和pixel8",
    "Order 873 never arrived, and 90% of the box was air",
]
AGES = ("18-24", "25-34")
QUESTION = "Why did sales fall 18% after the “summer relaunch”? Is 客单价 260 元 fair?"

# The sample has 12 notes and 60 people. 肤感 has 15. Price has 36: 24 against it, and 12 for it.
INVENTED = """
共有873个人
被提及 873 次
三千人觉得太贵
八百七十三位用户嫌贵
３００人嫌贵
1.2万人吐槽
八成用户嫌贵
百分之九十的人不满意
九成以上是差评
四分之三的评论是负面的
数百人提到价格
上千条评论在吐槽
十几篇笔记都在说，共五十多篇
3个人嫌贵
五个宝妈抱怨搓泥
只有一位用户满意
差评是好评的五倍
投诉量翻了一番
价格（873）排第一
人数为 299
占比 90%
100%的用户嫌贵
一支要399元
平均要等45分钟
2019年以来一直如此
用户称之为“割韭菜”
不少人说「再也不买了」
被吐槽是"骗钱"
ninety percent find it dear
90% of buyers complain
873 people complain
It was mentioned 873 times
Eight hundred and seventy-three buyers left
Three thousand people agree
Hundreds of customers complain
Nine out of ten buyers complain
One in ten is unhappy
Three quarters of them object
Nearly 2k reviews say so
Five moms complained
Only one person disagrees
Twice as many complain as last year
Complaints have tripled
5% complain about the fee
The average rating is 2.1 stars
Refunds take 30 days
n=873
小米9人嫌贵
小米17位用户嫌贵
有9用户嫌贵
17用户嫌贵
小米19发烫
19系发烫
13 users complain
周末两条差评
最后二十条都是差评
{likes} people complain
{people}% complain
Buyers call it “a total scam”
Buyers call it 'a total scam'
It is seen as "junk"
One wrote «never buying this again»
Complaints outnumber praise ten to one
They should act, since 85% are unhappy
"""
# Each of these equals a true figure, which proves nothing about what was meant.
NOT_CITED = """
12篇笔记里都有人嫌贵
共有60个人，其中36人谈到价格
二十四位用户嫌贵
四成用户嫌贵
40%的人嫌贵，其中三分之二是负面的
过半用户谈到价格
三十多人谈到价格
15人提到肤感
25%的人担心过敏
24 people find it dear
It is raised in 12 of 12 notes
Twenty-four of 60 people find it dear
60% raise the price, and 40% object to it
Two in five buyers object
Over half of buyers raise it
A dozen people defend it
It comes up under all 12 notes
Of those who raise it, two thirds are negative
It rose to 40%
Price leads, at 18%
18% of buyers blame the sales staff
"""
TRUE = """
一支要299元，3周就用完
2人套餐要等四十分钟
标称100%纯棉，洗两次就缩水
客单价260元偏高
主要有两个原因，分三个方面
一些用户十分在意，万一涨价就千万别买
评价两极分化，五花八门，千篇一律的也不少
一位用户说“就是智商税”
“性价比”是高频词
“价格敏感”型用户最多
90后和二线城市用户在双11囤货，第3次回购
2026年5月最集中
五星好评也会提到 SPF50
建议降价10%
{people} people, or {share}, in {units} notes; {Price.positive.records} comments disagree
It costs $45 and lasts 3 weeks
The 5% fee and a ten-day wait for refunds annoy them
iPhone 15 users complain of heat
Sales fell 18% after the “summer relaunch”
Sales fell 18%
Price explains the 18% drop in sales
There are two main reasons, and no one is sure
One of the complaints is a third-party seller, at half past the hour
One buyer calls it “a waste of money”
“Price” leads in May 2026, as 1-star reviews show
They compare it with two rival brands
用户三番五次提到容量
We should cut the price by 10%
{share}的人嫌贵，占谈到价格者的{shareOfTheme}，{肤感.people}人提到肤感
{people} of {basePeople} people, or {share}%, and {all.people; text="waste"} call it waste
The 12 x runs hot, as ref 47 and #48 show
小米14用户嫌贵，12X 也发烫
他们给的30ml小样太少
好评集中在13 Pro Max
小米17信号好，16系用户有不满
米9用户认可质感
Pixel 8 users complain of heat
末两条按嘲讽理解
The last two comments are ironic
It is worst in the 18-24 group [47]
NPS 0-6 的用户和三四线城市用户嫌贵，近三个月排在前三名
评论47提到两个主要抱怨
Users rating it 1 or 2 make two main complaints, in the last three months
"""
INVENTED_ACTIONS = """
Call the 873 people who complained.
Call the 24 people who complained.
Win back 873 customers.
Since 90% complain, cut the price.
With 80% of customers unhappy, lower the price.
300 customers are waiting: write to them.
Answer buyers who call it “a total scam”.
回访抱怨价格的300位用户。
已有五百人流失，应尽快降价。
九成用户嫌贵，应当降价。
向吐槽“像刷墙”的用户致歉。
针对用户说的“割韭菜”作出回应。
"""
TRUE_ACTIONS = """
Cut the price by 10% for 30 days.
Interview 20 customers, and send samples to 500 users.
Roll it out to 10% of users first, and aim at 4.5 stars.
Call the {people} people who complained.
Print “Wait five minutes” on the box.
Offer 50% off, and reduce complaints by 30%.
降价15%，推出99元的两支装。
访谈10位抱怨价格的用户，邀请100名用户试用。
把差评率降到5%以下，48小时内回复。
主打“一支用一夏”的卖点。
"""


def rows(table):
    return table.strip().split("\n")


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    """The failures of a finding on Price."""
    with pytest.MonkeyPatch.context() as patch:
        desk = Desk(tmp_path_factory.mktemp("sources"), patch)
        texts = [
            *SAID,
            *(f"Remark {chr(97 + index // 26)}{chr(97 + index % 26)}" for index in range(47)),
        ]
        notes = [f"{index:024x}" for index in range(0xA0, 0xAC)]
        table = [
            (f"c{n}", notes[n % 12], f"u{n}", "x", text, 0, "2026-05-01", AGES[n % 2])
            for n, text in enumerate(texts)
        ]
        desk.table("data/comments.csv", (*HEADER, "age_group"), *table)
        desk.prepare("--question", QUESTION)
        labels = (
            [("Price", "negative")] * 24
            + [("Price", "positive")] * 12
            + [("肤感", "positive")] * 15
        )
        labelled = dict(zip(texts, [*labels, *[("other", "neutral")] * 9], strict=True))
        for note in notes:
            refs = desk.refs(note).items()
            findings = [
                {"theme": labelled[t][0], "stance": labelled[t][1], "refs": [ref]}
                for t, ref in refs
            ]
            assert "error" not in checkpoint(desk, note, "Words.", findings)
        with Caller(str(desk.project)) as caller, reporting._counted(caller.task()) as contents:
            checker = ConclusionCheck(caller.task(), contents.totals, contents.prose)

            def failures(**fields):
                finding = {
                    "theme": "Price",
                    "stance": "negative",
                    "claim": "Dear",
                    "action": "Cut it",
                } | fields
                return checker.check(Conclusions(findings=[finding])).failures

            yield failures


@pytest.mark.parametrize("claim", rows(INVENTED))
def test_an_invented_figure_or_quote_is_refused(check, claim):
    (failure,) = check(claim=claim)
    assert failure.startswith("findings[0].claim")


@pytest.mark.parametrize("claim", rows(NOT_CITED))
def test_a_count_that_is_typed_is_refused_with_the_placeholder_to_write(check, claim):
    (failure,) = check(claim=claim)
    assert "must be a placeholder, such as {" in failure


@pytest.mark.parametrize("claim", rows(TRUE))
def test_a_true_one_passes(check, claim):
    assert check(claim=claim) == []


@pytest.mark.parametrize("action", rows(INVENTED_ACTIONS))
def test_an_action_may_not_count_or_quote_customers_falsely(check, action):
    assert check(action=action)


@pytest.mark.parametrize("action", rows(TRUE_ACTIONS))
def test_a_proposals_own_numbers_and_words_pass(check, action):
    assert check(action=action) == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("一万二千三百零五人", 12_305),
        ("三百五十人", 350),
        ("一千五", 1_500),
        ("3.8万人", 38_000),
        ("兩萬人", 20_000),
        ("1,714 comments", 1_714),
        ("two hundred and five people", 205),
        ("1.5 million users", 1_500_000),
        ("百分之十二点五", 0.125),
        ("two-thirds of them", 2 / 3),
    ],
)
def test_a_number_is_read_however_it_is_written(text, value):
    assert [quantity.value for quantity in quantities_in(text)] == [pytest.approx(value)]


def everything(shop):
    """The text of all three files."""
    data = shop.report()
    book = openpyxl.load_workbook(shop.desk.project / data["evidencePath"])
    cells = [str(cell) for sheet in book for row in sheet.values for cell in row]
    return shop.markdown, shop.page, "\n".join(cells)


def test_a_stored_sentence_with_no_source_is_left_out_of_all_three_files(shop):
    note = "a" * 24
    for text in ("It costs $45 for a small tube", "Far too dear", "Shipping was slow"):
        shop.add(note, text)
    summary = (
        "They mind the $45 price. 873 people mind it. Buyers call it “a total scam”. "
        "A “stingy” size. See 3-4 [5]; 1/3 of them agree."
    )
    definition = "Waits of over 30 minutes, e.g. “took ages” or “was slow”. Ninety percent say so."
    slow = ["Shipping was slow"]
    saved = shop.prepare().save(
        note,
        ("Cost", "negative", ["Far too dear"], {"definition": "Buyers call it “a con”"}),
        ("Slow (555 people)", "negative", slow, {"definition": definition}),
        ("Slow (777 people)", "negative", slow, {"definition": "三千人抱怨"}),
        summary=summary,
    )
    assert "leave out the sentences with: 873 people, 1/3" in saved["assistantMessage"]
    invented = ("873 people", "total scam", "a con”", "555 people", "777 people", "三千", "Ninety")
    kept = (
        "45 price. A stingy size. See 3-4",
        "over 30 minutes, e.g. took ages or “was slow”",
        "Slow (2)",
    )
    for text in everything(shop):
        assert [words for words in (*invented, "1/3 of", "mind it") if words in text] == []
        assert [words for words in kept if words not in text] == []
        assert "figure left out" not in text and "material is left out" not in text


def test_a_codebook_that_the_user_loaded_is_shown_as_written(shop):
    definition = "Last year 873 buyers called it “a total scam”"
    shop.add("a" * 24, "Far too dear")
    book = shop.desk.write(
        "book.json", json.dumps([{"theme": "Top 20% spenders", "definition": definition}])
    )
    shop.prepare().desk.ok("context", "codebook", "--set", book)
    shop.save("a" * 24, ("Top 20% spenders", "negative", ["Far too dear"]))
    shop.report()
    assert definition in shop.markdown and "left out]" not in shop.markdown.replace("\\", "")
