"""Every commit reaches an install, though nobody changes a version number."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.launch.git_server import served
from tests.launch.real_plugin import STATUS, ask_status, equip
from tests.launch.test_packages import Pip, build, commit
from tests.rig import REPO, Gateway, Host, call
from tests.rig.host import NOT_SHIPPED
from voc_hooks.fingerprint import fingerprint, own_fingerprint

MANIFEST = ".claude-plugin/plugin.json"
# A file keeps its size from one release to the next, which is the hard case for stored bytecode.
IN_HOOKS = """
def main():
    print('{"systemMessage": "release %s"}')
"""
IN_MESSAGES = """
TEXT["no_task"] = "release %s"
"""


@pytest.fixture
def source(tmp_path):
    return shutil.copytree(REPO, tmp_path / "source", ignore=NOT_SHIPPED)


def change_code(source, number):
    for name, addition in {
        "hooks/main.py": IN_HOOKS,
        "messages/en/workflow.py": IN_MESSAGES,
    }.items():
        code = (REPO / "voc_hooks" / name).read_text(encoding="utf-8") + addition % number
        (source / "voc_hooks" / name).write_text(code, encoding="utf-8")


@pytest.mark.parametrize("way", ["git", "clone", "folder", "wheel"])
def test_the_new_code_runs_after_each_update(tmp_path, source, way):
    def main(prompt):
        while True:
            from_server = yield from ask_status()
            (from_command,) = yield [call("Bash", command="claude-voc context status")]
            yield f"{from_server['assistantMessage']}, {from_command.text}"

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host, served(source) as address:
        equip(host)
        pip = Pip(host, build) if way == "wheel" else None
        manifest = json.loads((source / MANIFEST).read_bytes())
        for number in (1, 2, 3):
            change_code(source, number)
            pinned = {"version": "0.1.0"} if number == 1 else {}  # The first release had one.
            (source / MANIFEST).write_text(json.dumps(manifest | pinned), encoding="utf-8")
            if way in ("git", "clone"):
                commit(source)

            if pip:
                pip.install(source, "--force-reinstall", "--no-deps")
            elif number == 1:
                host.plugin("marketplace", "add", address if way == "git" else source)
                host.plugin("install", "voc@voc-hooks")
            elif way == "git":
                host.plugin("marketplace", "update", "voc-hooks")
                host.plugin("update", "voc@voc-hooks")

            session = host.headless(allowed_tools=["Bash", STATUS])
            turn = session.send("Go")
            session.close()
            assert set(turn.shown) == {f"release {number}"}
            assert turn.text == f"release {number}, release {number}"


def test_the_fingerprint_follows_the_code_and_nothing_else(source):
    code = source / "voc_hooks/material/scan.py"
    code.write_bytes(code.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    (source / "voc_hooks/._macos.py").write_bytes(b"\0")
    (source / "voc_hooks/__pycache__").mkdir()
    (source / "voc_hooks/__pycache__/old.pyc").write_bytes(b"\0")
    seen = [fingerprint(source)]
    assert seen == [own_fingerprint()]
    for name in ("material/scan.py", "material/reading/columns.toml", "messages/zh/pack.py"):
        with (source / "voc_hooks" / name).open("ab") as file:
            file.write(b"# More\n")
        assert fingerprint(source) not in seen
        seen.append(fingerprint(source))


def test_other_code_builds_the_packs_again_and_keeps_the_progress(task, source):
    task.finish("XHS-001_1")
    with (source / "voc_hooks/material/packs/publishing.py").open("a", encoding="utf-8") as file:
        file.write("\n_risk = lambda group, pack: 'long-document'\n")
    with (source / "voc_hooks/material/packs/captions.py").open("a", encoding="utf-8") as file:
        file.write("\nCaptions.all = lambda self: [self._caption('In a new form')]\n")
    start = (
        "import sys; sys.path.insert(0, sys.argv.pop(1)); import voc_hooks.cli.main as m; m.main()"
    )
    prepare = ["context", "prepare", "--root=data", "--task=Reviews"]
    subprocess.run([sys.executable, "-c", start, source, *prepare], check=True)
    assert {unit["estimatedRisk"] for unit in task.units().values()} == {"long-document"}
    # The other code reads the pack too, since ours would first build it again in its own way.
    read = [sys.executable, "-c", start, source, "context", "read", "--unit=XHS-002_1"]
    assert b"In a new form" in subprocess.run(read, check=True, capture_output=True).stdout
    assert task.ok("context", "status")["completed"] == ["XHS-001_1"]
