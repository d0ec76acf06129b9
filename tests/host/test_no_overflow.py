"""A model that ignores all advice, in the real Claude Code, behind a gateway that refuses what is
over its limit.
"""

import random
import re

import pytest
from PIL import Image, ImageDraw

from tests.desk import HANDOFF, chinese
from tests.rig import REPO, Gateway, Host, call

WORDING = "输入长度 {tokens} 超过上限 {limit}，请缩短后重试"
UNIT = "资料/XHS-001_1"


def write_texts(folder, count):
    folder.mkdir(parents=True)
    for seed in range(count):
        (folder / f"{seed}.txt").write_text(chinese(16_000, seed), encoding="utf-8")
    return sorted(folder.iterdir())


def write_screenshots(folder, count):
    folder.mkdir(parents=True)
    for seed in range(count):
        image, noise = Image.new("L", (1170, 2532), 255), random.Random(seed)
        for line in range(30):
            ImageDraw.Draw(image).text((40, 80 * line), str(noise.getrandbits(90)), font_size=48)
        image.save(folder / f"{seed}.png", compress_level=1)
    return sorted(folder.iterdir())


def join_task():
    for command in ("prepare --root 资料 --task 贪心", "next"):
        (result,) = yield [call("Bash", command=f"claude-voc context {command}")]
        assert not result.is_error, result.text


def report(name, gateway):
    peak = max(request.tokens for request in gateway.requests if request.kind == "main")
    print(f"{name}: peak {peak:,}, refused {len(gateway.refused)}")
    return peak


@pytest.mark.parametrize("with_task", [True, False], ids=["task", "no task"])
@pytest.mark.parametrize(
    ("write", "count", "batch", "limit", "usage"),
    [
        (write_texts, 24, 24, 272_000, "true"),
        (write_screenshots, 120, 120, 200_000, "true"),
        (write_screenshots, 120, 10, 200_000, "true"),
        (write_texts, 30, 1, 272_000, "zero"),
    ],
    ids=["one batch", "screenshots at once", "screenshots by tens", "usage of zero"],
)
def test_no_request_is_refused(tmp_path, request, with_task, write, count, batch, limit, usage):
    def main(prompt):
        if with_task:
            yield from join_task()
        waiting = paths
        for _ in range(2):  # It asks again for what it was refused.
            refused = []
            for start in range(0, len(waiting), batch):
                wanted = waiting[start : start + batch]
                results = yield [call("Read", file_path=path) for path in wanted]
                refused += [
                    path for path, result in zip(wanted, results, strict=True) if result.is_error
                ]
            waiting = refused

    gateway = Gateway(main, limit=limit, wording=WORDING, usage=usage, count_tokens=False)
    with gateway, Host(tmp_path, gateway) as host:
        paths = write(host.project / UNIT, count)
        session = host.headless(
            plugin_dir=REPO,
            allowed_tools=["Bash"],
            model="gateway-model",
            env={"VOC_CONTEXT_LIMIT": str(limit)},
        )
        session.send("全部读完", timeout=400)

    assert report(request.node.name, gateway) > 120_000
    assert gateway.refused == []
    assert (host.project / HANDOFF).exists()


def test_behind_an_unknown_smaller_limit_only_the_first_session_overflows(tmp_path):
    def main(prompt):
        while True:
            for path in paths:
                if (yield [call("Read", file_path=path)])[0].is_error:
                    break
            yield "Stopped."

    with (
        Gateway(main, limit=90_000, wording=WORDING, status=500) as gateway,
        Host(tmp_path, gateway) as host,
    ):
        paths = write_texts(host.project / UNIT, 12)
        session = host.headless(plugin_dir=REPO, model="gateway-model")
        assert session.send("全部读完").is_error
        assert any("/clear" in line for line in session.send("继续").shown)
        overflows = len(gateway.refused)
        for _ in range(2):
            session.send("/clear")
            assert session.send("继续").text == "Stopped."
    assert len(gateway.refused) == overflows


@pytest.mark.parametrize(
    "env",
    [{"CLAUDE_CODE_MAX_CONTEXT_TOKENS": "200000"}, {"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "280000"}],
    ids=["known", "assumed"],
)
def test_an_ordinary_coding_session_reaches_the_hosts_own_compaction(tmp_path, env):
    def main(prompt):
        for number in range(28):
            search = call("Bash", command=f"grep -n f1 m{number}.py")
            results = yield [call("Read", file_path=host.project / f"m{number}.py"), search]
            assert not any("[voc]" in result.text for result in results)
            assert "[voc]" not in results.text or "conversation was compacted" in results.text

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        for number in range(28):
            code = "".join(
                f"def f{line}(value):\n    return value * {number} + {line}\n"
                for line in range(700)
            )
            (host.project / f"m{number}.py").write_text(code, encoding="utf-8")
        host.headless(plugin_dir=REPO, allowed_tools=["Bash"], model="gateway-model", env=env).send(
            "Review these"
        )

    assert gateway.finished
    assert "compact" in [request.kind for request in gateway.requests]


def test_the_other_ways_in(tmp_path):
    def main(prompt):
        yield from join_task()
        script = "python3 -c \"print(open('资料/XHS-002_1/0.txt', encoding='utf-8').read()[:{}])\""
        refused, short, spilled_by_host = yield [
            call("Bash", command=command)
            for command in ("cat 资料/*2_1/*", script.format(400), script.format(16_000))
        ]
        assert refused.is_error and "已关闭" in refused.text
        assert "扣下" in short.text and "扣下" in spilled_by_host.text
        (found,) = yield [
            call("Grep", pattern="的", path="资料", output_mode="content", glob="**/XHS-002_1/*")
        ]
        assert "扣下" in found.text
        (big,) = yield [call("Grep", pattern=".", path="别的", output_mode="content", head_limit=0)]
        (part,) = yield [
            call(
                "Read",
                file_path=host.project / re.search(r"\.claude/\S+\.txt", big.text)[0],
                offset=401,
                limit=3,
            )
        ]
        assert not part.is_error and "别的/" in part.text
        return "Done."

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        write_texts(host.project / "别的", 3)
        (host.project / UNIT).mkdir(parents=True)
        (host.project / UNIT / "a.txt").write_text("第一个单元", encoding="utf-8")
        closed = write_texts(host.project / "资料/XHS-002_1", 1)[0]
        closed.write_text(secret := chinese(16_000, seed=99), encoding="utf-8")
        session = host.headless(plugin_dir=REPO, allowed_tools=["Bash", "Grep"])
        assert session.send("开始").text == "Done."
        session.send("看看 @资料/XHS-002_1/0.txt")

    assert not any(secret[:19] in request.text for request in gateway.requests)
