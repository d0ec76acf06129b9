"""The main job, in the real Claude Code, installed from the marketplace."""

import json
import os
import re
import shlex
import shutil

import pytest

from tests.desk import HANDOFF, SHARED, STATE, chinese, needs_shared
from tests.rig import Gateway, Host, Step, call

SUMMARY = "## 用户评论与真实顾虑\n大家觉得价格偏高。"
SHELL = "PowerShell" if os.name == "nt" else "Bash"


def voc(command, stdin=""):
    command = f"claude-voc context {command}"
    if stdin:
        command = (
            f"{command} <<'END'\n{stdin}\nEND"
            if SHELL == "Bash"
            else f"@'\n{stdin}\n'@ | {command}"
        )
    (result,) = yield [call(SHELL, command=command, timeout=600_000)]
    return result


def take_unit():
    unit = json.loads((yield from voc("next --json")).text)["data"]
    return unit["unitId"], [
        path for path in unit["allowedFiles"] if path.endswith((".txt", ".png"))
    ]


def save(unit, flags=""):
    command = f"checkpoint --unit {shlex.quote(unit)} {flags} --summary -"
    result = yield from voc(command, SUMMARY)
    if "还没有读" in result.text:  # It is sent back once for what it left unread.
        result = yield from voc(command, SUMMARY)
    assert not result.is_error


def own_units(folder):
    for number in range(1, 7):
        (unit := folder / f"XHS-00{number}_{number}").mkdir(parents=True)
        for index, name in enumerate(("正文.txt", "评论.txt")):
            (unit / name).write_text(chinese(800, number * 2 + index), encoding="utf-8")


def sample_units(folder):
    shutil.copytree(SHARED / "samples/six-units/input/真实采集任务文档", folder)


@pytest.mark.parametrize("make", [own_units, pytest.param(sample_units, marks=needs_shared)])
def test_six_units_across_a_clear(tmp_path, make):
    do_six_units(tmp_path, make, Host.install)


def do_six_units(tmp_path, make, install):
    def read(paths):
        return [call("Read", file_path=host.project / path) for path in paths]

    def main(prompt):
        assert "6 个单元" in (yield from voc("prepare --root 资料 --task 六个样本")).text
        first, first_files = yield from take_unit()
        results = yield read(first_files)
        assert not any(result.is_error for result in results)
        assert "[voc]" not in results
        yield from save(first)
        (again,) = yield read(first_files[:1])
        assert again.is_error
        assert "unit-summaries" in again.text
        assert "这一轮已经做完" in (yield from voc("next")).text
        yield "第一个完成。"

        second, files = yield from take_unit()
        yield Step(read(files[:1]), usage=140_000)
        warned = yield Step([call(SHELL, command="echo 1")], usage=141_000)
        state = json.loads((host.project / STATE).read_bytes())
        if state["budgetCheckpoints"] == 0:  # The transcript may lag one request behind.
            warned = yield Step([call(SHELL, command="echo 1")], usage=142_000)
            assert "交接摘要已自动写好" in warned
        assert (
            json.loads((host.project / STATE).read_bytes())["lastCheckpoint"]["reason"] == "budget"
        )
        assert files[0] in (host.project / HANDOFF).read_text(encoding="utf-8")
        asked = yield "读到一半。"
        assert "还没有保存" in asked
        yield from save(second, "--status in_progress")
        briefing = yield "请输入 /clear。"

        assert "第一个完成" not in gateway.requests[-1].text
        assert f"断点：{second}" in briefing
        (handoff,) = yield read([HANDOFF])
        remaining = re.search(r"还没读（\d+）：(?:资料包[^,]+, )?([^,\n]+)", handoff.text)[1]
        assert remaining != files[0]
        assert not (yield read([remaining]))[0].is_error
        yield from save(second)
        for _ in range(4):
            yield "完成一个。"
            unit, files = yield from take_unit()
            assert not any(result.is_error for result in (yield read(files)))
            yield from save(unit)
        assert not (yield read(first_files[:1]))[0].is_error
        return "全部完成。"

    with Gateway(main, limit=272_000) as gateway, Host(tmp_path, gateway) as host:
        make(host.project / "资料")
        install(host)
        session = host.headless(allowed_tools=[SHELL])
        turns = [
            session.send(prompt, 600)
            for prompt in ("分析这些资料", "继续", "/clear", *["继续"] * 5)
        ]

    assert turns[-1].text == "全部完成。"
    assert any("进度已自动保存" in line for line in turns[1].shown)
    assert any("已经完成 3 个单元" in line for line in turns[5].shown)
    assert len(json.loads((host.project / STATE).read_bytes())["completed"]) == 6
    assert SUMMARY in (host.project / "outputs/voc-context/unit-summaries/XHS-001_1.md").read_text(
        encoding="utf-8"
    )
    assert {hook["exit_code"] for turn in turns for hook in turn.hooks} == {0}
    assert not host.crashes(), host.crashes()
