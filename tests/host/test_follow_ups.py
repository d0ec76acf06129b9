"""What the user asks after the report: the real Claude Code, with default permissions."""

import re
import shutil

import pytest

from benchmarks.exports import write_export
from tests.analysis.coding import code_all, coded, every_record, label_all, set_codebook, sizes
from tests.analysis.test_review import STANCE, Book
from tests.desk import SHARED, chinese, needs_shared
from tests.durability import study
from tests.host.test_auto import state, wait_until_over
from tests.rig import Gateway, Host, analyst, call
from tests.rig.analyst import tool
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.printable import one_line


def test_each_follow_up_takes_at_most_two_calls(desk, tmp_path):
    answers = []

    def script(prompt):
        assert "voc_context_query" in prompt
        (quotes,) = yield [tool("query", theme="价格", sort="likes")]
        yield "十条原话如下。"
        (unknown,) = yield [tool("query", stance="negative", by="region", sort="likes")]
        (regions,) = yield [
            tool("query", stance="negative", by=re.search(r"ip_\w+", unknown.text)[0], sort="likes")
        ]
        answers.extend((quotes, regions))

    with Gateway(script) as gateway, Host(tmp_path / "host", gateway) as host:
        study.go_to(desk, host.project)
        rows = ((f"第{n}次买，还是太贵", n, f"地区{n % 12}") for n in range(500))
        desk.table("data/comments.csv", ("content", "like_count", "ip_location"), *rows)
        desk.prepare(name="评论")
        desk.ok("context", "columns", "--confirm")  # Until then, the regions are held back.
        code_all(desk, {"价格": "贵"})
        desk.ok("context", "report", "--conclusions", "-", stdin='{"answer": "价格。"}')
        host.install()
        session = host.headless()
        session.wait_for_servers()
        session.send("给我十条关于价格的原话")
        session.send("点赞最多的吐槽，按地区分")
    assert gateway.finished and not any(answer.is_error for answer in answers)
    assert all(
        len(re.findall(r"^ *[0-9a-f]{15}", answer.text, re.MULTILINE)) >= 10 for answer in answers
    )
    assert max(text_tokens(answer.text, UNKNOWN) for answer in answers) < 4_000


def test_a_wrong_column_is_corrected_and_the_survey_finished(tmp_path):
    def script(prompt):
        (prepared,) = yield [analyst.prepare("资料")]
        assert "推荐人是谁？|text?" in prepared.text
        (corrected,) = yield [tool("columns", set=["推荐人是谁=private"])]
        assert not corrected.is_error
        yield from analyst.driver("资料")(prompt)

    with (
        Gateway(script, analyst.worker(lambda: host.project)) as gateway,
        Host(tmp_path, gateway) as host,
    ):
        rows = "".join(
            f"{n},{chinese(40, n).strip()},路人{chinese(40, -n - 1)[:2]}\n" for n in range(30)
        )
        (host.project / "资料").mkdir()
        (host.project / "资料/问卷.csv").write_text(
            f"序号,1、您为什么不再购买？,2、推荐人是谁？\n{rows}", encoding="utf-8"
        )
        host.install()
        session = host.headless()
        session.wait_for_servers()
        session.send("把资料文件夹全部分析完", timeout=240)
        wait_until_over(host, gateway)
    assert state(host)["concluded"] and not any(
        "路人" in request.text for request in gateway.requests
    )


@pytest.mark.parametrize(
    "material", ["generated", pytest.param("mediacrawler-jsonl", marks=needs_shared)]
)
def test_one_sentence_splits_a_theme_and_changes_no_other_count(desk, tmp_path, material):
    def script(prompt):
        (answer,) = yield [
            tool("recode", themes=["价格"], into=["太贵: 嫌价格高", "问价: 打听价格"])
        ]
        count = int(re.search(rf"(\d+) 个 {analyst.WORKER}", answer.text)[1])
        told = (
            yield [
                call(
                    "Agent",
                    description="重新编码",
                    prompt="go",
                    subagent_type=analyst.WORKER,
                    run_in_background=False,
                )
            ]
            * count
        )
        assert "voc_context_report" in told
        yield from analyst.write_report()

    with (
        Gateway(script, analyst.worker(lambda: host.project)) as gateway,
        Host(tmp_path / "host", gateway) as host,
    ):
        study.go_to(desk, host.project)
        if material == "generated":
            write_export(desk.project / "data", notes=8, comments=600)
        else:
            shutil.copytree(SHARED / "samples" / material / "input", desk.project / "data")
        desk.prepare(name="评论")
        set_codebook(desk)
        label_all(desk, {"价格": "价-", "贵": "价-", "服务": "物+", "味道": "噪="}, rest="other")
        before, own = (
            sizes(desk, "theme"),
            {each["text"] for each in every_record(desk, "--theme", "价格")},
        )
        host.install()
        session = host.headless()
        session.wait_for_servers()
        session.send("把“价格”拆成太贵和问价", timeout=240)
        wait_until_over(host, gateway)
    after = sizes(desk, "theme")
    assert after.pop("太贵") + after.pop("问价") == before.pop("价格") and after == before
    pages = (
        piece.text for request in gateway.requests if request.agent_id for piece in request.pieces
    )
    read = {
        text
        for page in pages
        if page.startswith("recode-")
        for text in analyst.texts_in(page).values()
    }
    assert read == {one_line(text) for text in own} and state(host)["concluded"]


def test_a_recode_changes_a_stance_and_the_digest_names_the_taught_theme(desk, tmp_path):
    def worker(prompt):
        _, page = analyst.answer_of((yield [tool("next_unit", read=True)])[0])
        assert "只改 B 的态度，写 3B-，A 不变。" in page
        ref = re.search(r"(\d+) \[价-物-\]", page)[1]
        yield [tool("checkpoint", unitId="recode-1", labels=f"{ref}价?", next=True)]
        return "已保存。"

    def script(prompt):
        yield [tool("recode", themes=["价格", "物流"])]
        _, digest = yield [analyst.launch(background=False), tool("report", ifDone=True)]
        assert "再抽样核对一次即可校正：价格\\n" in digest.text
        assert "merge" not in digest.text and "拆分" not in digest.text
        yield [tool("report", conclusions={"answer": "价格。"})]

    with Gateway(script, worker) as gateway, Host(tmp_path / "host", gateway) as host:
        study.go_to(desk, host.project)
        coded(desk, copies=5)
        desk.ok("context", "codebook", "--closed")
        book = Book(desk, None, "--size", 40)
        book.check_all()
        book.rows("多少钱")[0][STANCE].value = "正面"
        book.send()
        before = sizes(desk, "stance", "--theme", "价格")
        host.install()
        session = host.headless()
        session.wait_for_servers()
        session.send("按复核结果重新编码", timeout=240)
    assert gateway.finished
    assert sizes(desk, "stance", "--theme", "价格")["question"] == before["question"] + 1
    assert sizes(desk, "theme")["物流"] == 20
