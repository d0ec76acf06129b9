"""The MCP server's first start, when the libraries take longer than the host will wait."""

import json
import sys
import threading
import time

import pytest
from mcp import types

from tests.launch.real_plugin import STATUS, ask_status, equip, until
from tests.rig import REPO, Gateway, Host, call
from voc_hooks.launch import skip_list
from voc_hooks.launch.server import TOOLS
from voc_hooks.mcp.server import listing

OTHER = {"plugin:other:server": {"timestamp": 4_000_000_000_000}}
UNTIL_GO = 'until [ -e "$HOME/go" ]; do sleep 0.05; done'


@pytest.fixture
def listed(tmp_path):
    (tmp_path / "config").mkdir()
    return tmp_path / "config/mcp-needs-auth-cache.json"


def test_the_first_session_has_the_tools_and_its_first_call_waits(tmp_path):
    def main(prompt):
        yield "Hello."
        time.sleep(4)  # Longer than the host waits for a server to start.
        threading.Timer(2, (host.home / "go").touch).start()
        assert "assistantMessage" in (yield from ask_status())
        assert (host.home / "go").exists()
        assert all("assistantMessage" in result.text for result in (yield [call(STATUS)] * 3))

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        host.install()
        equip(host, UNTIL_GO)
        session = host.headless(env={"MCP_TIMEOUT": "3000"})
        try:
            session.send("开始")
            session.send("继续")
        finally:
            (host.home / "go").touch()
    assert gateway.finished


def test_a_call_names_the_cause_of_a_failed_install_and_the_next_tries_again(tmp_path):
    def main(prompt):
        while (
            "No such tool" in (result := (yield [call(STATUS)])[0]).text
        ):  # 2.1.150 does not wait for the server.
            time.sleep(0.3)
        assert result.is_error and "No space left" in result.text
        equip(host)
        assert "assistantMessage" in (yield from ask_status())

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        host.install()
        equip(host, "echo 'error: No space left on device (os error 28)'; exit 1")
        host.headless().send("开始")
    assert gateway.finished


def test_the_install_outlives_a_short_session_and_takes_us_off_the_skip_list(machine, listed):
    listed.write_text(json.dumps(OTHER | {skip_list.SERVER: {"timestamp": 1}}), encoding="utf-8")
    machine.fake_uv(UNTIL_GO)
    requests = [
        "not JSON",
        "[]",
        *(json.dumps({"id": name, "method": name}) for name in ("ping", "prompts/list")),
    ]
    try:
        done = machine.voc(
            "mcp", stdin="\n".join(requests), CLAUDE_CONFIG_DIR=str(listed.parent), CLAUDECODE="1"
        )
    finally:
        (machine.home / "go").touch()
    ping, unknown = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, ping["result"], unknown["error"]["code"]) == (0, {}, -32601)
    until(lambda: json.loads(listed.read_bytes()) == OTHER)
    assert "uv is working" in (machine.data / "install.log").read_text(encoding="utf-8")


def test_the_tools_that_it_lists_are_the_real_ones():
    listed = [types.Tool.model_validate(tool) for tool in json.loads(TOOLS.read_bytes())]
    assert listed == listing(), "tools.json is stale. Run: .venv/bin/python scripts/list_tools.py"


def test_a_host_that_leaves_before_the_answer_is_no_crash(machine):
    with machine.start([REPO / "bin/claude-voc", "mcp"], VOC_PYTHON=sys.executable) as server:
        server.stdout.close()
        client = {
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "t", "version": "1"},
        }
        print(
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": client}),
            file=server.stdin,
        )
        server.stdin.close()
        assert (server.wait(60), server.stderr.read()) == (0, "")
    assert not (machine.data / "errors.log").exists()


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"plugin:voc:context": ', b'{ "other": {} }'])
def test_a_list_without_our_entry_is_left_alone(listed, content):
    listed.write_bytes(content)
    skip_list.leave()
    assert (skip_list.listed_at(), listed.read_bytes()) == (None, content)
