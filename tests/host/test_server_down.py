"""The guard and the CLI do not depend on the MCP server."""

import json
import os
import shlex
import shutil
import signal

import pytest

from tests.desk import STATE, SUMMARY, chinese
from tests.rig import REPO, Gateway, Host, call
from tests.rig.host import NOT_SHIPPED

STATUS = call("mcp__plugin_voc_context__voc_context_status")


def plugin_whose_server_starts_once(folder, pid_file):
    shutil.copytree(REPO, folder, ignore=NOT_SHIPPED)
    path = folder / ".claude-plugin/plugin.json"
    manifest = json.loads(path.read_bytes())
    server = manifest["mcpServers"]["context"]
    once = f'set -C; echo $$ > {shlex.quote(str(pid_file))} && exec "$0" "$@"'
    server |= {"command": "sh", "args": ["-c", once, server["command"], *server["args"]]}
    path.write_text(json.dumps(manifest), encoding="utf-8")
    return folder


@pytest.mark.parametrize("starts", [False, True], ids=["never started", "killed"])
def test_the_guard_and_the_cli_work_while_the_server_is_down(tmp_path, starts):
    def voc(command):
        (result,) = yield [call("Bash", command=f"claude-voc context {command}")]
        assert not result.is_error, result.text

    def main(prompt):
        yield from voc("prepare --root data --task Reviews")
        if starts:
            assert not (yield [STATUS])[0].is_error
            os.kill(int(pid_file.read_bytes()), signal.SIGKILL)
        assert (yield [STATUS])[0].is_error
        yield from voc("next")
        (closed,) = yield [call("Read", file_path=later)]
        assert closed.is_error and "is closed" in closed.text
        batch = yield [call("Read", file_path=path) for path in own]
        refusals = [result.text for result in batch if result.is_error]
        assert 0 < len(refusals) < len(own) and all("was not read" in text for text in refusals)
        yield from voc("checkpoint --unit XHS-001_1 --summary summary.md --status in_progress")
        return "Saved."

    pid_file = tmp_path / "server.pid"
    if not starts:
        pid_file.touch()
    with (
        Gateway(main, limit=200_000, count_tokens=False) as gateway,
        Host(tmp_path, gateway) as host,
    ):
        own = [host.project / f"data/XHS-001_1/{number}.txt" for number in range(24)]
        later = host.project / "data/XHS-002_1/0.txt"
        for seed, path in enumerate([*own, later]):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(chinese(16_000, seed), encoding="utf-8")
        (host.project / "summary.md").write_text(SUMMARY, encoding="utf-8")
        plugin = plugin_whose_server_starts_once(tmp_path / "plugin", pid_file)
        session = host.headless(plugin_dir=plugin, allowed_tools=["Bash"], model="gateway-model")
        assert session.send("Read it all").text == "Saved."

    assert gateway.refused == []
    assert "XHS-001_1" in json.loads((host.project / STATE).read_bytes())["summaries"]
