"""Brands, in the real Claude Code with default permissions."""

import re
from collections import Counter

from tests.analysis.coding import label_all, set_codebook
from tests.durability import study
from tests.rig import Gateway, Host
from tests.rig.analyst import tool

BLAMED = ["小米"] * 9 + ["华为"] * 4 + ["苹果"] * 6


def test_one_call_says_which_brand_is_blamed_for_battery_life(desk, tmp_path):
    answers = []

    def script(_prompt):
        (listed,) = yield [tool("codebook", subjects="小米|Xiaomi|own\n华为\n苹果")]
        yield "好的。"
        (blamed,) = yield [tool("query", theme="续航", stance="negative", by="subject")]
        answers.extend((listed, blamed))

    with Gateway(script) as gateway, Host(tmp_path / "host", gateway) as host:
        study.go_to(desk, host.project)
        texts = ([f"{brand}掉电快，不如荣耀，第{n}天"] for n, brand in enumerate(BLAMED))
        desk.table("data/comments.csv", ("content",), *texts)
        desk.prepare(name="手机")
        set_codebook(desk, "续|续航|电池")
        label_all(desk, {brand: f"续-@{brand}续+@荣耀" for brand in BLAMED})
        desk.ok("context", "report", "--conclusions", "-", stdin='{"answer": "续航。"}')
        host.install()
        session = host.headless()
        session.wait_for_servers()
        session.send("我们是小米，对比华为和苹果")
        session.send("哪个品牌的续航被骂得最多？")
    assert gateway.finished and not any(answer.is_error for answer in answers)
    assert "@小米|Xiaomi（自家）" in answers[0].text
    counts = re.findall(r"^\W*(小米|华为|苹果)\D+(\d+)", answers[1].text, re.MULTILINE)
    assert {brand: int(count) for brand, count in counts} == Counter(BLAMED), answers[1].text
