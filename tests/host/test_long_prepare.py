"""The host moves a long call to the background, and the model then asks how things stand."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.desk import chinese
from tests.host.version import host_version
from tests.launch.real_plugin import ask_status, until
from tests.rig import REPO, Gateway, Host, call
from tests.rig.analyst import tool
from voc_hooks.task.project import MATERIAL


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_the_model_is_told_that_prepare_is_under_way(tmp_path):
    if host_version() < (2, 1, 358):
        pytest.skip("This host waits for the call.")

    def main(prompt):
        yield from ask_status()
        with closing(sqlite3.connect(host.project / MATERIAL, check_same_thread=False)) as material:
            material.execute("BEGIN IMMEDIATE")  # This holds `prepare` up.
            (moved,) = yield [tool("prepare", rootDir="data", taskName="Large")]
            assert "background" in moved.text
            until(lambda: list(host.config.glob("plugins/data/*/locks/*.json")))
            assert (yield from ask_status())["data"]["preparing"]["taskName"] == "Large"
            (refused,) = yield [tool("next_unit")]
            assert '"preparing"' in refused.text
            (shown,) = yield [call("Bash", command="claude-voc context status")]
            assert "still being prepared" in shown.text
        yield "I will wait."
        (taken,) = yield [tool("next_unit")]
        assert json.loads(taken.text)["data"]["unitId"] == "XHS-001_1"
        return "That is all."

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        unit = host.project / "data/XHS-001_1"
        unit.mkdir(parents=True)
        (unit / "note.txt").write_text(chinese(200), encoding="utf-8")
        prepare = [REPO / "bin/claude-voc", "context", "prepare", "--root=data", "--task=Large"]
        subprocess.run(prepare, cwd=host.project, env=host.env, capture_output=True, check=True)
        (unit / "late.txt").write_text(chinese(90_000), encoding="utf-8")
        soon = {"CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS": "3000"}
        terminal = host.terminal(plugin_dir=REPO, allowed_tools=["Bash"], env=soon)
        terminal.type("Prepare it again")
        terminal.wait_for("That is all.", timeout=120)
    assert gateway.finished
