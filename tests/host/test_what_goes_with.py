"""What goes with price complaints: one call in the real Claude Code, with default permissions."""

import random
import re

from tests.analysis.coding import label_all, set_codebook
from tests.durability import study
from tests.rig import Gateway, Host
from tests.rig.analyst import tool

RULES = {"太贵": "价-", "划算": "价+", "太慢": "物-", "很吵": "噪-"}


def comments():
    """Those who find it dear also find it slow more often."""
    draw = random.Random(0)
    for number in range(600):
        price = draw.choice(["太贵", "划算", ""])
        speed = "太慢" * (draw.random() < (0.6 if price == "太贵" else 0.1))
        noise = "很吵" * (draw.random() < 0.3)
        yield f"第{number}次买，{price}{speed}{noise}", draw.choice(["江苏", "浙江", "广东"])


def test_one_call_gives_the_themes_that_go_with_a_complaint(desk, tmp_path):
    answers = []

    def script(prompt):
        answers.extend((yield [tool("query", theme="价格", stance="negative", by="theme")]))
        yield "物流。"
        answers.extend((yield [tool("control", action="group", argument="江浙: 地区=江苏|浙江")]))
        answers.extend((yield [tool("query", by=["江浙", "theme"])]))

    rows = list(comments())
    with Gateway(script) as gateway, Host(tmp_path / "host", gateway) as host:
        study.go_to(desk, host.project)
        desk.table("data/comments.csv", ("content", "地区"), *rows)
        desk.prepare(name="评论")
        set_codebook(desk)
        label_all(desk, RULES, rest="other")
        desk.ok("context", "report", "--conclusions", "-", stdin='{"answer": "价格。"}')
        host.install()
        session = host.headless()
        session.wait_for_servers()
        session.send("嫌贵的人还抱怨什么")
        session.send("把江苏和浙江合成一组，再看各主题")
    assert gateway.finished and not any(answer.is_error for answer in answers)

    dear = [text for text, _ in rows if "太贵" in text]
    both = sum("太慢" in text for text in dear)
    overall = sum("太慢" in text for text, _ in rows) / len(rows)
    line = f"物流|{both}|{both}|0|{len(dear)}|{both / len(dear):.0%}▲|{overall:.0%}"
    assert line in answers[0].text
    assert re.search(r"噪音\|[\d|]+%\|", answers[0].text)  # It has no mark.

    east = [text for text, region in rows if region != "广东"]
    assert f"物流: {sum('太慢' in text for text in east)}/{len(east)} " in answers[2].text
