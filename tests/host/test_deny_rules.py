"""What the real Claude Code refuses to Read, against what we leave out."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.deny.cases import CASES, CURRENT, ENCODINGS, MANAGED, PROJECT, Case, place
from tests.host.version import host_version
from tests.launch.real_plugin import ask_status
from tests.rig import REPO, Gateway, Headless, Host, analyst, call
from tests.rig.analyst import tool
from tests.rig.host import binary

REFUSALS = ("denied by your permission settings", "has been denied", "No such tool available: Read")


def with_own_etc(host):
    """The start of a command that sees the scratch home's `etc` as /etc, in a mount namespace of
    its own.
    """
    etc = place(MANAGED, host.project).parent
    prefix = [
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        'mount --bind "$0" /etc && exec "$@"',
        str(etc),
    ]
    if (
        not shutil.which("unshare")
        or subprocess.run([*prefix, "true"], capture_output=True).returncode
    ):
        pytest.skip("Managed settings need a private mount namespace.")
    return prefix


def session(host, start, *flags, prefix=()):
    return closing(
        Headless([*prefix, str(binary()), *flags, "--permission-mode=default"], start, host.env)
    )


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_we_deny_what_the_host_denies(tmp_path, monkeypatch, case):
    refused = set()

    def main(prompt):
        results = yield [call("Read", file_path=path) for path in files.values()]
        for name, result in zip(files, results, strict=True):
            if "own words" not in result.text:
                assert any(words in result.text for words in REFUSALS), result.text
                refused.add(name)

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        files = case.lay_out(host.project)
        prefix = with_own_etc(host) if place(MANAGED, host.project).exists() else ()
        flags = [*case.arguments(host.project), "--allowedTools=Read"]
        with session(host, place(case.start, host.project), *flags, prefix=prefix) as claude:
            claude.send("Read them")
    assert gateway.finished
    left_out = case.left_out(host.project, files, monkeypatch)
    assert refused <= left_out
    if host_version() >= case.since:
        assert refused == left_out - set(case.stricter) == set(case.denied)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_we_take_the_settings_files_that_the_host_takes(tmp_path, monkeypatch, encoding):
    def main(prompt):
        results.extend((yield [call("Read", file_path=files["a.txt"])]))

    case, results = Case({PROJECT: []}, denied=["a.txt"]), []
    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        files = case.lay_out(host.project)
        place(PROJECT, host.project).write_bytes(ENCODINGS[encoding])
        host.headless().send("Read it")
    is_refused = "own words" not in results[0].text
    is_left_out = bool(case.left_out(host.project, files, monkeypatch))
    assert is_left_out == is_refused


@pytest.mark.parametrize("source", ["project", "subfolder", "flag"])
def test_a_nested_private_file_reaches_the_model_by_no_tool(tmp_path, source):
    if source == "flag" and sys.platform != "linux":
        pytest.skip("The host's flags are found through /proc.")

    def main(prompt):
        for step in (tool("next_unit", read=True), tool("search", text="内容"), tool("report")):
            analyst.answer_of((yield [step])[0])

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        (unit := host.project / "资料/XHS-001_1/private").mkdir(parents=True)
        (unit / "a.txt").write_text("机密的内容", encoding="utf-8")
        (unit.parent / "b.txt").write_text("公开的内容", encoding="utf-8")
        prepare = [
            REPO / "bin/claude-voc",
            "context",
            "prepare",
            "--root",
            "资料",
            "--task",
            "样本",
        ]
        subprocess.run(prepare, cwd=host.project, env=host.env, capture_output=True, check=True)
        start = host.project / "资料" if source == "subfolder" else host.project
        if source != "flag":
            (start / ".claude").mkdir(exist_ok=True)
            rules = {"permissions": {"deny": ["Read(private/**)"]}}
            (start / ".claude/settings.json").write_text(json.dumps(rules), encoding="utf-8")
        flags = ["--disallowedTools", "Read(private/**)"] if source == "flag" else []
        with session(host, start, *flags, f"--plugin-dir={REPO}") as claude:
            claude.wait_for_servers()
            claude.send("开始")
    assert gateway.finished
    seen = "".join(request.text for request in gateway.requests)
    assert "公开的内容" in seen and "机密" not in seen


def add_dir(terminal, folder):
    terminal.type(f"/add-dir {folder}")
    if host_version() >= CURRENT:
        terminal.wait_for("Yes, add it")
        time.sleep(0.5)  # The menu is drawn before it takes keys.
        terminal.press("Down")
        terminal.press("Enter")
    terminal.wait_for("Yes, for this session")
    time.sleep(0.5)
    terminal.press("Enter")
    terminal.wait_for("as a working directory")


@pytest.mark.parametrize("way", ["--add-dir", "/add-dir"])
def test_a_private_file_in_an_added_folder_reaches_the_model_by_no_tool(tmp_path, way):
    if way == "/add-dir" and not shutil.which("tmux"):
        pytest.skip("tmux is not installed")

    def main(prompt):
        yield from ask_status()
        for step in (tool("next_unit", read=True), tool("search", text="内容"), tool("report")):
            analyst.answer_of((yield [step])[0])
        if host_version() >= CURRENT:  # 2.1.150 applies no relative rule there.
            (result,) = yield [call("Read", file_path=private / "a.txt")]
            assert any(words in result.text for words in REFUSALS), result.text
        return "That is all."

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        private = host.home / "other/XHS-001_1/private"
        private.mkdir(parents=True)
        (private / "a.txt").write_text("机密的内容", encoding="utf-8")
        (private.parent / "b.txt").write_text("公开的内容", encoding="utf-8")
        Case({PROJECT: ["Read(private/**)"]}, denied=[]).lay_out(host.project)
        prepare = [REPO / "bin/claude-voc", "context", "prepare", "--root=../other", "--task=样本"]
        subprocess.run(prepare, cwd=host.project, env=host.env, capture_output=True, check=True)
        if way == "--add-dir":
            with session(host, host.project, way, "../other", f"--plugin-dir={REPO}") as claude:
                claude.send("开始")
        else:
            terminal = host.terminal(plugin_dir=REPO)
            add_dir(terminal, "../other")
            terminal.type("开始")
            terminal.wait_for("That is all.")
    seen = "".join(request.text for request in gateway.requests)
    assert "公开的内容" in seen and "机密" not in seen
