"""The main job in Windows' Claude Code, from a marketplace install alone: a bare Python, and no
library yet.
"""

import json
import os
import subprocess
import time

import pytest

from tests.desk import SHARED
from tests.host.test_auto import PROMPT, small_units, state, times_saved
from tests.host.test_six_units import do_six_units, own_units, sample_units
from tests.rig import Gateway, Host, analyst, call
from tests.rig.host import binary

six_units = sample_units if SHARED.is_dir() else own_units


def install(host):
    del host.env["VOC_PYTHON"]
    host.env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": os.environ["VOC_TEST_WHEELS"]}
    host.env["PATH"] += f";{binary().parent}"
    return host.install()


def assert_no_hook_failed(host, *turns):
    assert [hook for turn in turns for hook in turn.hooks if hook["exit_code"]] == []
    assert not host.crashes(), host.crashes()


def test_six_units_through_powershell_across_a_clear(tmp_path):
    do_six_units(tmp_path, six_units, install)


def test_one_sentence_reaches_the_report_in_the_first_session(tmp_path):
    gateway = Gateway(analyst.driver("资料"), analyst.worker(lambda: host.project))
    with gateway, Host(tmp_path, gateway) as host:
        six_units(host.project / "资料")
        install(host)
        turn = host.headless().send(PROMPT, timeout=900)

    assert list(times_saved(host).values()) == [1] * 6
    assert state(host)["concluded"]
    assert {path.suffix for path in host.project.rglob("final/*")} >= {".md", ".html", ".xlsx"}
    assert_no_hook_failed(host, turn)


def test_after_a_kill_the_run_resumes_at_once(tmp_path):
    saves = []

    def kill_the_host(unit):
        saves.append(time.monotonic())
        if len(saves) == 1:
            session.kill()

    gateway = Gateway(analyst.driver("资料"), analyst.worker(lambda: host.project, kill_the_host))
    with gateway, Host(tmp_path, gateway) as host:
        small_units(host.project, 1)
        install(host)
        with pytest.raises(EOFError):
            (session := host.headless()).send(PROMPT, timeout=900)
        assert state(host)["inProgress"] == ["XHS-000_1"]
        (session := host.headless()).wait_for_servers()
        turn = session.send("继续", timeout=240)

    assert len(saves) == 2, "The new session did not take up the unit."
    seconds = saves[1] - saves[0]
    print(f"The killed worker's unit was read again {seconds:.0f} s after the kill")
    assert seconds < 120
    assert times_saved(host) == {"XHS-000_1": 1} and state(host)["concluded"]
    assert_no_hook_failed(host, turn)


def test_the_guard_knows_each_spelling_of_a_windows_path(tmp_path):
    def main(prompt):
        yield [analyst.prepare("资料")]
        _, page = analyst.answer_of((yield [analyst.tool("next_unit", read=True)])[0])
        assert "XHS-000_1" in page and "不可外传" not in page
        closed = host.project / "资料/XHS-001_1/a.txt"
        spellings = (
            str(closed),
            closed.as_posix(),
            str(closed).upper(),
            str(closed).lower(),
            rf"\\?\{closed}",
        )
        commands = (
            r"Get-Content .\资料\XHS-001_1\a.txt",
            f"gc -LiteralPath '{closed}'",
            r"cd 资料; type xhs-001_1\*",
        )
        commands += (rf"Get-Content -LiteralPath '\\?\{closed}'",)
        calls = [call("Read", file_path=path) for path in spellings]
        calls += [call("PowerShell", command=command) for command in commands]
        results = yield calls
        let_through = [
            each for each, result in zip(calls, results, strict=True) if "[voc]" not in result.text
        ]
        assert let_through == [] and all(result.is_error for result in results)
        assert not (
            yield [call("Read", file_path=str(host.project / "资料/XHS-000_1/a.txt").upper())]
        )[0].is_error
        assert "还没有保存" in (yield "读完了。")
        return "好了。"

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        small_units(host.project, 2)
        (private := host.project / "资料/XHS-000_1/private").mkdir()
        (private / "b.txt").write_text("这段内容不可外传。", encoding="utf-8")
        (host.project / ".claude").mkdir()
        (host.project / ".claude/settings.json").write_text(
            '{"permissions": {"deny": ["Read(private/**)"]}}', "utf-8"
        )
        install(host)
        turn = host.headless(allowed_tools=["PowerShell", "Read"]).send(PROMPT, timeout=900)

    assert turn.text == "好了。"
    assert_no_hook_failed(host, turn)


def test_the_command_works_in_a_terminal_and_the_doctor_finds_no_fault(tmp_path):
    def run(command, *arguments):
        done = subprocess.run(
            [command, *arguments],
            cwd=host.project,
            env=host.env,
            input="",
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    with Gateway(analyst.driver("资料")) as gateway, Host(tmp_path, gateway) as host:
        plugin = install(host)
        host.env["PATH"] += f";{host.home / '.local/bin'}"
        run(plugin / "bin/claude-voc.cmd", "install")
        launcher = host.home / ".local/bin/claude-voc.cmd"
        checks = json.loads(run(launcher, "doctor", "--json"))["data"]["checks"]
        run(launcher, "demo")

    assert [
        check
        for check in checks
        if check["status"] not in ("ok", "skipped") and check["check"] != "limit"
    ] == []
    assert {"hooks", "server", "libraries"} <= {
        check["check"] for check in checks if check["status"] == "ok"
    }
    assert list(tmp_path.glob("tmp/voc-demo-*/project/outputs/voc-context/final/*.html"))
