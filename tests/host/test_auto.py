"""One sentence finishes the folder: the real Claude Code, with default permissions."""

import json
import shutil
import sqlite3
import subprocess
import threading
import time
from contextlib import closing

import pytest

from tests.desk import SHARED, STATE, chinese
from tests.host.version import host_version
from tests.rig import REPO, Gateway, Host, Refusal, analyst, call
from tests.rig.analyst import tool
from tests.rig.host import binary
from voc_hooks.budget.transcript import INTERRUPTED
from voc_hooks.hooks.rollover import FIRST_WITH_MODULES

PROMPT = "把资料文件夹全部分析完"
needs_tmux = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed.")


def forty_units(project):
    if SHARED.is_dir():
        shutil.copytree(SHARED / "samples/mediacrawler-jsonl/input", project / "资料")
    else:
        small_units(project, 40)


def small_units(project, count):
    for number in range(count):
        (unit := project / f"资料/XHS-{number:03}_1").mkdir(parents=True)
        (unit / "a.txt").write_text(chinese(400, number), encoding="utf-8")


def state(host):
    path = host.project / STATE
    return json.loads(path.read_bytes()) if path.exists() else {}


def wait_until(host, gateway, condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not (state(host) and condition(state(host))):
        assert time.monotonic() < deadline and not gateway.failed, state(host)
        time.sleep(0.2)


def wait_until_over(host, gateway):
    wait_until(host, gateway, lambda state: state["completed"] and not state["auto"])


def was_interrupted(host):
    """The screen says so only for workers in the background, and 2.1.150 runs them in the
    foreground.
    """
    return any(
        INTERRUPTED.encode() in path.read_bytes()
        for path in host.config.glob("projects/**/*.jsonl")
    )


def times_saved(host):
    with closing(sqlite3.connect(host.project / ".claude/task-state/voc-context.db")) as database:
        return dict(database.execute("SELECT unit_id, count(*) FROM summaries GROUP BY unit_id"))


@pytest.mark.parametrize("background", [False, True], ids=["foreground", "background"])
@pytest.mark.parametrize("kind", ["headless", pytest.param("terminal", marks=needs_tmux)])
def test_one_prompt_finishes_forty_units_though_a_worker_dies(tmp_path, kind, background):
    saves = []

    def die_once(unit):
        saves.append(unit)
        return Refusal("The worker was killed.") if len(saves) == 9 else None

    gateway = Gateway(
        analyst.driver("资料", background=background),
        analyst.worker(lambda: host.project, die_once),
    )
    with gateway, Host(tmp_path, gateway) as host:
        forty_units(host.project)
        host.install()
        if kind == "terminal":
            (terminal := host.terminal()).type(PROMPT)
        else:
            session = host.headless()
            session.wait_for_servers()
            session.send(PROMPT, timeout=240)
        wait_until_over(host, gateway)
        if kind == "terminal":
            terminal.wait_for("已完成 40/40")

    assert list(times_saved(host).values()) == [1] * 40
    assert saves.count(saves[8]) == 2
    assert any("[voc] 编码表" in request.text for request in gateway.requests if request.agent_id)
    assert state(host)["concluded"] and list(host.project.rglob("final/*.html"))
    main = [request.tokens for request in gateway.requests if request.kind == "main"]
    print(
        f"{kind}, background {background}: {(max(main) - main[0]) / 40:.0f} tokens a unit, "
        f"in {len(main)} requests"
    )
    assert (max(main) - main[0]) / 40 < 600
    assert not host.crashes(), host.crashes()


@pytest.mark.parametrize("kind", ["print", pytest.param("terminal", marks=needs_tmux)])
def test_a_small_budget_rolls_over_with_nothing_typed(tmp_path, kind):
    if host_version() < FIRST_WITH_MODULES:
        pytest.skip(
            "This host cannot clear by itself. `claude-voc doctor` says to upgrade for that."
        )
    gateway = Gateway(analyst.driver("资料"), analyst.worker(lambda: host.project))
    with gateway, Host(tmp_path, gateway) as host:
        small_units(host.project, 80)
        host.install()
        host.env |= {
            "VOC_WORKING_WINDOW": "21000" if kind == "print" else "30000",
            "VOC_RESERVE": "0",
            "VOC_WORKER_TOKENS": "1000",
        }
        if kind == "terminal":
            host.terminal().type(PROMPT)
        else:
            command = [binary(), "-p", PROMPT, "--permission-mode=default"]
            subprocess.run(
                command,
                cwd=host.project,
                env=host.env,
                input=b"",
                capture_output=True,
                timeout=240,
                check=True,
            )
            assert len(state(host)["completed"]) == 80
        wait_until_over(host, gateway)

    sessions = {request.session_id for request in gateway.requests if request.kind == "main"}
    print(f"{kind}: {len(sessions) - 1} rollovers")
    assert len(sessions) > 3
    assert list(times_saved(host).values()) == [1] * 80


def test_a_run_that_was_killed_resumes_where_it_stopped(tmp_path):
    saves = []

    def kill_the_host(unit):
        saves.append(unit)
        # Workers run side by side, so several units may be read before the first is saved.
        if len(saves) >= 5 and state(host)["completed"]:
            session.kill()

    gateway = Gateway(analyst.driver("资料"), analyst.worker(lambda: host.project, kill_the_host))
    with gateway, Host(tmp_path, gateway) as host:
        small_units(host.project, 10)
        with pytest.raises(EOFError):
            (session := host.headless(plugin_dir=REPO, env={"VOC_WORKER_TOKENS": "1000"})).send(
                PROMPT
            )
        assert 0 < len(state(host)["completed"]) < 10
        (resumed := host.headless(plugin_dir=REPO)).wait_for_servers()
        resumed.send("继续")
    assert list(times_saved(host).values()) == [1] * 10


@needs_tmux
def test_an_interrupt_stops_the_run(tmp_path):
    def wait_for_the_interrupt(unit):
        if unit >= "XHS-004_1":
            waiting.set()
            pressed.wait(60)

    waiting, pressed = threading.Event(), threading.Event()
    gateway = Gateway(
        analyst.driver("资料"), analyst.worker(lambda: host.project, wait_for_the_interrupt)
    )
    with gateway, Host(tmp_path, gateway) as host:
        small_units(host.project, 20)
        (terminal := host.terminal(plugin_dir=REPO, env={"VOC_WORKER_TOKENS": "1000"})).type(PROMPT)
        assert waiting.wait(120)
        wait_until(host, gateway, lambda state: len(state["completed"]) == 4)
        terminal.wait_for("已完成 4/20")
        terminal.press("C-c")
        wait_until(host, gateway, lambda state: was_interrupted(host), seconds=60)
        pressed.set()
        terminal.type("现在几点")
        terminal.wait_for("已因你的打断而暂停")
        time.sleep(2)
        assert len(state(host)["completed"]) == 4
        terminal.type("继续")
        wait_until_over(host, gateway)


def test_the_tools_know_the_session_after_a_clear_and_obey_deny_rules(tmp_path):
    def main(prompt):
        analyst.answer_of((yield [tool("prepare", rootDir="资料", taskName="样本")])[0])
        assert (yield [tool("control", action="pause")])[0].is_error
        yield [tool("next_unit")]
        yield "Taken."
        assert (
            analyst.answer_of((yield [tool("next_unit", unitId="XHS-001_1")])[0])[0]["data"][
                "unitId"
            ]
            == "XHS-001_1"
        )
        own, denied = yield [
            call("Read", file_path=host.project / "资料/XHS-001_1/a.txt"),
            tool("search", text="机密"),
        ]
        assert not own.is_error
        assert analyst.answer_of(denied)[0]["data"]["total"] == 0

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        small_units(host.project, 2)
        (host.project / "资料/XHS-001_1/secret.txt").write_text("机密", encoding="utf-8")
        rules = {"permissions": {"deny": [tool("control")["name"], "Read(./**/secret.txt)"]}}
        (host.config / "settings.json").write_text(json.dumps(rules), encoding="utf-8")
        session = host.headless(plugin_dir=REPO)
        for prompt in ("开始", "/clear", "继续"):
            session.send(prompt)
    assert gateway.finished


def test_what_the_plugin_adds_to_a_session_that_does_not_use_it(tmp_path):
    with Gateway() as gateway, Host(tmp_path, gateway) as host:
        for options in ({}, {"plugin_dir": REPO}):
            session = host.headless(**options, env={"ENABLE_TOOL_SEARCH": "false"})
            if options:
                session.wait_for_servers()  # On a busy machine, the tools would not be counted.
            session.send("Hello")
    bare, ours = (request for request in gateway.requests if request.kind == "main")
    print(f"The plugin adds {ours.tokens - bare.tokens} tokens")
    assert all(name in ours.text for name in ("voc_context_query", "voc:unit-worker", "long-task"))
    assert ours.tokens - bare.tokens < 1_500
