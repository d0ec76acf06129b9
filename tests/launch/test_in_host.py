"""The launch inside the real Claude Code, and `claude-voc install` against it."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

import voc_hooks
from tests.launch.machine import answer, write_script
from tests.rig import Gateway, Host, call
from tests.rig.host import binary


@contextmanager
def host_on(machine, script=None):
    """The host shares the machine's home and its bare PATH."""
    with Gateway(script) as gateway, Host(machine.home.parent, gateway) as host:
        del host.env["VOC_PYTHON"]
        host.env |= {"PATH": machine.env["PATH"], "HOMEBREW_PREFIX": machine.env["HOMEBREW_PREFIX"]}
        machine.env = host.env
        machine.data = host.config / "plugins/data/voc-voc-hooks"
        (machine.bin / "claude").symlink_to(binary())
        yield host


def events(turn):
    assert [hook for hook in turn.hooks if hook["exit_code"]] == []
    return [json.loads(shown)["payload"]["hook_event_name"] for shown in turn.shown]


def test_an_install_runs_every_hook_and_the_command_in_one_data_folder(machine):
    def main(prompt):
        (result,) = yield [call("Bash", command="claude-voc '中文 参数' 2>/dev/null")]
        started = json.loads(result.text)
        assert (started["argv"][1], started["python"]) == (
            "中文 参数",
            f"{machine.data}/python/Scripts/python",
        )
        yield [call("Bash", command="claude-voc fail")]

    with host_on(machine, main) as host:
        host.install(source=machine.plugin)
        turn = host.headless(allowed_tools=["Bash"]).send("开始")
    tools = ["PreToolUse", "PostToolUse", "PreToolUse", "PostToolUseFailure"]
    assert events(turn) == ["SessionStart", "UserPromptSubmit", *tools, "Stop"]
    assert json.loads(turn.shown[0])["options"] == {}


def test_the_options_reach_the_hooks(machine):
    with host_on(machine) as host:
        host.plugin("marketplace", "add", machine.plugin)
        host.plugin(
            "install", "voc@voc-hooks", "--config", "context_limit=272000", "--config", "lang=zh"
        )
        options = json.loads(host.headless().send("开始").shown[0])["options"]
    assert options == {
        "CLAUDE_PLUGIN_OPTION_CONTEXT_LIMIT": "272000",
        "CLAUDE_PLUGIN_OPTION_LANG": "zh",
    }


@pytest.mark.skipif(not shutil.which("pwsh"), reason="pwsh is not installed")
def test_the_host_can_run_the_shell_hooks_in_powershell(machine):
    file = machine.plugin / "hooks/hooks.json"
    hooks = json.loads(file.read_bytes())
    for event in ("SessionStart", "UserPromptSubmit"):
        hooks["hooks"][event][0]["hooks"][0]["shell"] = "powershell"
    file.write_text(json.dumps(hooks), encoding="utf-8")
    (machine.plugin / "hooks/start").unlink()
    write_script(machine.bin / "pwsh", f'exec "{shutil.which("pwsh")}" "$@"')
    with host_on(machine) as host:
        host.install(source=machine.plugin)
        turn = host.headless(env={"POWERSHELL_TELEMETRY_OPTOUT": "1"}).send("继续")
    assert events(turn) == ["SessionStart", "UserPromptSubmit", "Stop"]
    assert json.loads(turn.shown[1])["payload"]["prompt"] == "继续"


def test_with_no_python_nothing_is_blocked(machine):
    def main(prompt):
        (result,) = yield [call("Read", file_path=host.project / "a.txt")]
        assert "你好" in result.text
        return "Read it."

    (machine.bin / "python3").unlink()
    with host_on(machine, main) as host:
        host.install(source=machine.plugin)
        (host.project / "a.txt").write_text("你好", encoding="utf-8")
        turn = host.headless().send("开始")
    assert turn.text == "Read it."
    assert "没有找到 Python" in turn.shown[0]


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_an_install_in_mid_session_works_from_the_next_prompt(machine):
    def main(prompt):
        yield "Before."
        yield "After."

    (machine.bin / "tmux").symlink_to(shutil.which("tmux"))
    with host_on(machine, main) as host:
        host.plugin("marketplace", "add", machine.plugin)
        terminal = host.terminal()
        terminal.type("one")
        terminal.wait_for("Before.")
        terminal.type("/plugin install voc@voc-hooks")
        terminal.wait_for("Install for you")
        time.sleep(0.5)  # The menu is drawn before it takes keys.
        terminal.press("Enter")
        if (
            "2.1.150" in terminal.screen()
        ):  # It shows a form even for options that are all optional.
            terminal.wait_for("Configure voc")
            time.sleep(0.5)
            terminal.press("Escape")
        terminal.wait_for("Installed voc")
        terminal.type("/reload-plugins")
        terminal.wait_for("Reloaded")
        terminal.type("two")
        assert "UserPromptSubmit says" in terminal.wait_for("Stop says")


def test_install_adds_both_halves_once(machine):
    with host_on(machine) as host:
        first, second = answer(machine.voc("install")), answer(machine.voc("install"))
        assert events(host.headless().send("开始")) == ["SessionStart", "UserPromptSubmit", "Stop"]
    assert first["data"] == second["data"] | {"pluginAdded": True, "commandAdded": True}
    assert not second["data"]["pluginAdded"]
    assert not second["data"]["commandAdded"]

    advice = first["message"].splitlines()[-1]
    shell = f"{advice}; . ~/.bashrc; unset CLAUDE_CONFIG_DIR; claude-voc 你好"
    started = answer(machine.run(["/bin/sh", "-c", shell]))
    assert (started["argv"][1], started["data"], started["root"]) == (
        "你好",
        str(machine.data),
        str(machine.plugin),
    )
    assert machine.uv_runs == 1


def test_the_launcher_follows_an_update_and_says_when_the_plugin_is_gone(machine):
    git = ["git", "-C", machine.plugin, "-c", "user.name=t", "-c", "user.email=t@example.invalid"]

    def commit():
        for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Release"]):
            subprocess.run([*git, *arguments], env={"PATH": os.environ["PATH"]}, check=True)

    def main(prompt):
        (result,) = yield [call("Bash", command="claude-voc install 2>/dev/null")]
        data = json.loads(result.text)["data"]
        assert (data["pluginAdded"], data["commandAdded"], data["onPath"]) == (False, True, True)

    commit()
    write_script(machine.bin / "git", f'PATH="{os.environ["PATH"]}" exec git "$@"')
    with host_on(machine, main) as host:
        host.env["PATH"] += f":{host.home / 'bin'}"
        # The host takes no file:// address, so git is told that this one is the folder.
        address = f"{host.env['ANTHROPIC_BASE_URL']}/voc-hooks.git"
        (host.home / ".gitconfig").write_text(
            f'[url "{machine.plugin}"]\ninsteadOf = {address}\n', encoding="utf-8"
        )
        host.plugin("marketplace", "add", address)
        host.plugin("install", "voc@voc-hooks")
        host.headless(allowed_tools=["Bash"]).send("开始")
        old = answer(machine.run(["claude-voc"]))

        file = machine.plugin / "voc_hooks/__init__.py"
        file.write_bytes(file.read_bytes().replace(voc_hooks.__version__.encode(), b"99.0.0"))
        commit()
        host.plugin("marketplace", "update", "voc-hooks")
        host.plugin("update", "voc@voc-hooks")
        shutil.rmtree(old["root"])
        new = answer(machine.run(["claude-voc"]))
        assert (new["version"], new["data"], machine.uv_runs) == ("99.0.0", old["data"], 1)

        host.plugin("uninstall", "voc@voc-hooks")
        gone = machine.run(["claude-voc"])
        assert (gone.returncode, "plugin is removed" in gone.stderr) == (1, True)


def test_install_leaves_another_claude_voc_alone(machine):
    other = write_script(machine.home / ".local/bin/claude-voc", "echo other")
    with host_on(machine):
        assert not answer(machine.voc("install"))["data"]["commandAdded"]
    assert machine.run([other]).stdout == "other\n"


@pytest.mark.parametrize(
    ("claude", "said"), [(None, "Claude Code was not found"), ("echo no >&2; exit 1", "failed: no")]
)
def test_install_without_a_working_host_adds_nothing(machine, claude, said):
    if claude:
        write_script(machine.bin / "claude", claude)
    done = machine.voc("install")
    assert (done.returncode, said in done.stderr) == (1, True)
    assert not (machine.home / ".local").exists()
