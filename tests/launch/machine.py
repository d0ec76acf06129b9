"""A copy of the plugin whose hook and CLI only say how they were started, with a bare PATH."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.rig import REPO
from tests.rig.host import NOT_SHIPPED

PYTHON = os.path.realpath(sys.executable)

HOOK = """
import json, os, sys

def main():
    payload = json.load(sys.stdin.buffer)
    names = [name for name in os.environ if name.startswith("CLAUDE_PLUGIN_OPTION")]
    options = {name: os.environ[name] for name in names}
    started = {"payload": payload, "argv": sys.argv[1:], "flags": list(sys.flags)}
    started["options"] = options
    print(json.dumps({"systemMessage": json.dumps(started)}))
"""

CLI = """
import json, sys
import tiny
from voc_hooks import __version__, locations

def main():
    if sys.argv[1:] == ["install"]:
        from voc_hooks.launch.install import install
        print(json.dumps(vars(install("en"))))
        return
    started = {"argv": sys.argv, "tiny": tiny.VERSION, "data": locations.data_dir()}
    started["version"] = __version__
    if "-" in sys.argv:
        started["stdin"] = sys.stdin.read()
    started |= {"python": sys.executable, "root": locations.PACKAGE_PARENT}
    print(json.dumps(started, ensure_ascii=False))
    sys.exit(3 if "fail" in sys.argv else 0)
"""


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
    path.chmod(0o755)
    return path


def write_wheel(folder, version):
    folder.mkdir(parents=True, exist_ok=True)
    info = f"tiny-{version}.dist-info"
    with zipfile.ZipFile(folder / f"tiny-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", f"VERSION = {version}")
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: tiny\nVersion: {version}\n"
        )
        wheel.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr(f"{info}/RECORD", "")


class Machine:
    """Its uv is a stand-in that writes the pinned version of `tiny`, and counts its runs."""

    def __init__(self, folder: Path, plugin: Path) -> None:
        self.plugin = plugin
        self.home = folder / "用户 home"
        self.data = self.home / "数据 $data's"
        self.bin = folder / "程序 bin"
        self.home.mkdir(exist_ok=True)
        self.bin.mkdir()
        (self.bin / "python3").symlink_to(PYTHON)
        for tool in ("readlink", "dirname", "sleep", "mkdir"):
            (self.bin / tool).symlink_to(shutil.which(tool))
        self.env = {
            "HOME": str(self.home),
            "PATH": str(self.bin),
            "VOC_DATA": str(self.data),
            "LANG": "C",
        }
        self.env |= {"PYTHONIOENCODING": "gbk", "HOMEBREW_PREFIX": str(folder)}
        self.fake_uv()

    def fake_uv(self, first=":"):
        body = f"""
            echo >>"$HOME/uv-runs"; echo "uv is working"; read -r ignored; {first}
            while [ "$1" != --target ]; do shift; done
            read -r pin <"$4"; mkdir "$2"; echo "VERSION = ${{pin#*==}}" >"$2/tiny.py"
        """
        write_script(self.bin / "uv", body)

    @property
    def uv_runs(self):
        log = self.home / "uv-runs"
        return len(log.read_bytes()) if log.exists() else 0

    def start(self, command, **env):
        pipe = subprocess.PIPE
        streams = {"stdin": pipe, "stdout": pipe, "stderr": pipe, "encoding": "utf-8"}
        return subprocess.Popen(
            command, cwd=self.home, env=self.env | env, start_new_session=True, **streams
        )

    def run(self, command, stdin="", **env):
        with self.start(command, **env) as process:
            stdout, stderr = process.communicate(stdin, timeout=120)
        return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)

    def voc(self, *arguments, stdin="", **env):
        return self.run([self.plugin / "bin/claude-voc", *arguments], stdin, **env)


def answer(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def copy_plugin(root):
    for folder in (".claude-plugin", "bin", "hooks", "voc_hooks"):
        shutil.copytree(REPO / folder, root / folder, ignore=NOT_SHIPPED)
    for name, code in {"hooks": HOOK, "cli": CLI}.items():
        package = root / "voc_hooks" / name
        package.mkdir(exist_ok=True)
        (package / "__init__.py").write_bytes(b"")
        (package / "main.py").write_text(code, encoding="utf-8")
    (root / "requirements.txt").write_text("tiny==1\n", encoding="utf-8")
    return root
