"""Do professionals worry about other things? The real Claude Code, with default permissions."""

import re
from collections import Counter

from tests.analysis.coding import label_all, set_codebook, sizes
from tests.durability import study
from tests.host.test_auto import state, wait_until_over
from tests.rig import Gateway, Host, analyst, call
from tests.rig.analyst import answer_of, tool

SPEAKERS = {"我是开店的": "专业", "我在家里用": "业余", "说实话": "无法判断"}
WORRIES = {"太贵了": "价格", "物流太慢": "物流"}


def comments():
    """Professionals mostly mind the delivery, and the others the price."""
    for number in range(900):
        opening = list(SPEAKERS)[number % 3]
        is_usual = number % 5 > 0
        minds_delivery = is_usual == (SPEAKERS[opening] == "专业")
        yield opening, "物流太慢" if minds_delivery else "太贵了", number


def worker(prompt):
    fields, page = answer_of((yield [tool("next_unit", read=True)])[0])
    while unit := fields["data"].get("unitId") or fields["data"].get("nextUnitId"):
        page = page.strip() or (yield [tool("read", unitId=unit)])[0].text
        pack, _ = yield from analyst.read_rest(None, page)
        assert "- 专业: 靠它做生意" in pack and "价|" not in fields["assistantMessage"]
        entries = [
            f"{ref} {SPEAKERS[opening]}"
            for ref, text in analyst.texts_in(pack).items()
            for opening in list(SPEAKERS)[:2]
            if text.startswith(opening)
        ]
        lines = f"身份: {', '.join(entries)}, rest ?"
        (saved,) = yield [tool("checkpoint", unitId=unit, labels=lines, next=True)]
        fields, page = answer_of(saved)
    return "已保存。"


def test_workers_answer_a_facet_and_one_query_compares_its_groups(desk, tmp_path):
    answers = []

    def script(prompt):
        facet = {"身份: 说话的是谁": ["专业: 靠它做生意", "业余: 自己在家用"]}
        told = yield [tool("recode", facets=facet)]
        assert "900 条记录" in told
        count = int(re.search(rf"(\d+) 个 {analyst.WORKER}", told[0].text)[1])
        launch = call(
            "Agent",
            description="判断身份",
            prompt="go",
            subagent_type=analyst.WORKER,
            run_in_background=False,
        )
        while "请调用 voc_context_report" not in told:
            told = yield [launch] * count
        (digest,) = yield [tool("report")]
        assert "专业 300, 业余 300，无法判断 300" in digest.text
        yield [tool("report", conclusions={"answer": "各有顾虑。"})]
        yield "身份已经判断完。"
        (compared,) = yield [tool("query", by=["身份", "theme"])]
        answers.append(compared)

    with Gateway(script, worker) as gateway, Host(tmp_path / "host", gateway) as host:
        study.go_to(desk, host.project)
        rows = [(f"{opening}，第{n}单{worry}", f"u{n}") for opening, worry, n in comments()]
        desk.table("data/comments.csv", ("content", "user_id"), *rows)
        desk.prepare(name="评论")
        set_codebook(desk)
        label_all(desk, {"太贵": "价-", "物流": "物-"})
        before = sizes(desk, "theme")
        host.install()
        session = host.headless()
        session.wait_for_servers()
        session.send("把说话的人分成专业和业余", timeout=240)
        wait_until_over(host, gateway)
        session.send("专业用户担心的东西不一样吗？")

    (compared,) = answers
    assert gateway.finished and not compared.is_error and state(host)["concluded"]
    assert sizes(desk, "theme") == before
    counted = Counter((SPEAKERS[opening], WORRIES[worry]) for opening, worry, _ in comments())
    rows = {line.partition("|")[0]: line for line in compared.text.splitlines()}
    for (speaker, theme), records in counted.items():
        assert f"{theme}: {records}/300 " in rows[speaker]
    assert "物流: 240/300 80%▲" in rows["专业"]
