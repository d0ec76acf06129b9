"""Installs outside the checkout, and updates of them, in the real host."""

import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from tests.launch.machine import answer
from tests.launch.real_plugin import OUR_LIBRARIES, ask_status, equip
from tests.rig import REPO, Gateway, Host, call
from tests.rig.host import NOT_SHIPPED
from voc_hooks import __version__

PLUGIN = (
    ".claude-plugin/marketplace.json",
    ".claude-plugin/plugin.json",
    "plugin.json",
    "requirements.txt",
    "LICENSE",
)
FOLDERS = ("agents", "bin", "commands", "hooks", "skills", "voc_hooks")
DROPPED = "commands/dropped.md"


@pytest.fixture
def source(tmp_path):
    """What a release is made from."""
    folder = tmp_path / "source"
    for name in FOLDERS:
        shutil.copytree(REPO / name, folder / name, ignore=NOT_SHIPPED)
    (folder / ".claude-plugin").mkdir()
    for name in (*PLUGIN, "pyproject.toml", "README.md"):
        shutil.copy(REPO / name, folder / name)
    return folder


def build(source):
    command = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target",
        "wheel",
        "--directory",
        source.parent / "dist",
    ]
    subprocess.run(command, cwd=source, check=True)
    return max((source.parent / "dist").iterdir())


def commit(source):
    git = ["git", "-C", source, "-c", "user.name=t", "-c", "user.email=t@example.invalid"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Release"]):
        subprocess.run([*git, *arguments], env={"PATH": os.environ["PATH"]}, check=True)
    return f"git+{source.as_uri()}"


class Pip:
    """The user's own environment, on their PATH."""

    def __init__(self, host, release):
        self.host, self.release = host, release
        self.folder = host.home / "我的 venv"
        venv.create(self.folder, symlinks=True, with_pip=True)
        (next(self.folder.glob("lib/*/site-packages")) / "tests.pth").write_text(
            OUR_LIBRARIES, encoding="utf-8"
        )
        host.env["PATH"] = f"{self.folder / 'bin'}:{host.env['PATH']}"

    def install(self, source, *options):
        flags = [
            "--quiet",
            "--upgrade",
            "--no-index",
            "--no-build-isolation",
            "--disable-pip-version-check",
            *options,
        ]
        command = [self.folder / "bin/python", "-m", "pip", "install", *flags, self.release(source)]
        subprocess.run(command, env=self.host.env | {"PIP_CONFIG_FILE": os.devnull}, check=True)
        return voc(self.host, "install")


class Marketplace:
    def __init__(self, host):
        self.host = host
        self.address = f"{host.env['ANTHROPIC_BASE_URL']}/voc-hooks.git"
        host.env["PATH"] = f"{host.home / '.local/bin'}:{host.env['PATH']}"

    def install(self, source):
        commit(source)
        if (config := self.host.home / ".gitconfig").exists():
            self.host.plugin("marketplace", "update", "voc-hooks")
            self.host.plugin("update", "voc@voc-hooks")
            return voc(self.host, "install")
        # The host takes no file:// address, so git is told that this one is the folder.
        config.write_text(f'[url "{source}"]\ninsteadOf = {self.address}\n', encoding="utf-8")
        self.host.plugin("marketplace", "add", self.address)
        self.host.plugin("install", "voc@voc-hooks")
        return voc(
            self.host,
            "install",
            program=next(self.host.config.glob("plugins/cache/*/voc/*/bin/claude-voc")),
        )


WAYS = {
    "wheel": lambda host: Pip(host, build),
    "git": lambda host: Pip(host, commit),
    "marketplace": Marketplace,
}


def voc(host, *arguments, program="claude-voc", stdin=""):
    command = [program, *arguments, "--json"]
    done = subprocess.run(
        command, cwd=host.project, env=host.env, input=stdin, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return answer(done)["data"]


def files(folder):
    found = (
        path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    )
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def test_the_wheel_holds_every_file_of_the_plugin(source):
    wanted = files(source).keys() - {"pyproject.toml", "README.md"}
    with zipfile.ZipFile(build(source)) as wheel:
        assert {
            name.removeprefix("voc_hooks/_plugin/")
            for name in wheel.namelist()
            if "-info/" not in name
        } == wanted


@pytest.mark.parametrize("way", WAYS)
def test_an_install_works_in_the_host_and_an_update_keeps_tasks_and_limits(tmp_path, source, way):
    def works():
        (closed,) = yield [call("Read", file_path=host.project / "资料/XHS-002_1/note.txt")]
        assert closed.is_error and "XHS-002_1" in closed.text
        assert (yield from ask_status())["data"]["progress"] == {"completed": 1, "total": 2}
        (version,) = yield [call("Bash", command="claude-voc --version")]
        versions.append(version.text.strip())

    def main(prompt):
        yield from works()
        yield "It works."
        yield from works()

    versions = []
    with (
        Gateway(main, wording="输入超过最大输入 150000 tokens") as gateway,
        Host(tmp_path, gateway) as host,
    ):
        equip(host)
        installer = WAYS[way](host)
        (source / DROPPED).write_text("Only in the first release.", encoding="utf-8")
        first = installer.install(source)
        assert (first["pluginAdded"], first["commandAdded"]) == (
            way != "marketplace",
            way == "marketplace",
        )
        assert Path(voc(host, "demo")["handoffPath"]).is_file()
        start_task(host)
        session = host.headless(allowed_tools=["Bash"])
        session.send("继续")
        gateway.limit = 1
        assert session.send("继续").is_error
        gateway.limit = None
        session.close()

        release(source, "99.0.0")
        updated = installer.install(source)
        assert (updated["pluginUpdated"], voc(host, "install")["pluginUpdated"]) == (
            way != "marketplace",
            False,
        )
        shipped = files(Path(updated["pluginPath"]))
        assert DROPPED not in shipped
        assert all(
            shipped[name] == (source / name).read_bytes()
            for name in files(source)
            if name.startswith(FOLDERS)
        )
        assert plugin_check(host) == "plugin"
        budget = voc(host, "budget")
        assert (budget["limitTokens"], budget["limitSource"]) == (150_000, "learned")

        shutil.rmtree(source)
        shutil.rmtree(host.home / "我的 venv", ignore_errors=True)  # The plugin depends on neither.
        host.headless(allowed_tools=["Bash"]).send("继续")
    assert gateway.finished
    assert versions == [__version__, "99.0.0"]


def test_install_mends_a_plugin_that_was_damaged_deleted_or_uninstalled(tmp_path, source):
    with Gateway(None) as gateway, Host(tmp_path, gateway) as host:
        equip(host)
        root = Path(Pip(host, build).install(source)["pluginPath"])
        whole = files(root)
        for harm in ((root / "hooks/start").unlink, lambda: shutil.rmtree(root)):
            harm()
            voc(host, "install")
            assert files(root) == whole
        host.plugin("uninstall", "voc@voc-hooks")
        equip(host, "exit 1")
        assert voc(host, "install")["pluginAdded"]  # Though its libraries cannot be had.
        assert [hook["exit_code"] for hook in host.headless().send("开始").hooks] == [0, 0, 0]


def start_task(host):
    for unit in ("XHS-001_1", "XHS-002_1"):
        (host.project / "资料" / unit).mkdir(parents=True)
        (host.project / "资料" / unit / "note.txt").write_text(
            f"{unit} 这款面霜很好用，就是有点贵。", encoding="utf-8"
        )
    voc(host, "context", "prepare", "--root", "资料", "--task", "面霜")
    voc(
        host,
        "context",
        "checkpoint",
        "--unit",
        "XHS-001_1",
        "--summary",
        "-",
        stdin="大家在意价格。",
    )


def release(source, version):
    (source / DROPPED).unlink()
    file = source / "voc_hooks/__init__.py"
    file.write_bytes(file.read_bytes().replace(__version__.encode(), version.encode()))


def plugin_check(host):
    """The code of what `doctor` says about the plugin."""
    command = ["claude-voc", "doctor", "--json"]
    done = subprocess.run(command, cwd=host.project, env=host.env, capture_output=True)
    checks = json.loads(done.stdout)["data"]["checks"]
    return next(check["code"] for check in checks if check["check"] == "plugin")
