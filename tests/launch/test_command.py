"""bin/claude-voc, and the libraries that it installs."""

import io
import json
import os
import re
import shutil
import signal
import threading
import time
import venv
from contextlib import redirect_stderr

import pytest

from tests.launch.machine import PYTHON, answer, write_script, write_wheel
from voc_hooks.launch import install_log


def python_with_tiny(folder):
    venv.create(folder, symlinks=True)
    (next(folder.glob("lib/*/site-packages")) / "tiny.py").write_bytes(b"VERSION = 'own'")
    return str(folder / "bin/python")


def test_the_first_run_installs_with_progress_and_leaves_the_streams_to_the_cli(machine):
    first = machine.voc("中文 参数", "", "-", stdin="摘要\n")
    assert answer(first)["argv"] == ["claude-voc", "中文 参数", "", "-"]
    assert answer(first)["stdin"] == "摘要\n"
    [progress] = first.stderr.splitlines()
    assert progress.startswith("Installing the libraries")
    assert (machine.data / "install.log").read_bytes() == b"uv is working\n"

    second = machine.voc("fail")
    assert (second.returncode, second.stderr, machine.uv_runs) == (3, "", 1)
    assert json.loads(second.stdout)["python"] == str(machine.data / "python/Scripts/python")


def test_it_starts_through_a_chain_of_links_and_ignores_modules_in_the_project(machine):
    (machine.home / "json.py").write_bytes(b"raise SystemExit(9)")
    (machine.home / "a b").symlink_to(machine.plugin / "bin")
    (machine.home / "link").symlink_to("a b/claude-voc")
    (machine.bin / "voc").symlink_to(machine.home / "link")
    assert answer(machine.run(["voc"], PYTHONPATH=str(machine.home)))["root"] == str(machine.plugin)


@pytest.mark.parametrize(
    "variable", ["VOC_DATA", "CLAUDE_PLUGIN_DATA", "CLAUDE_CONFIG_DIR", "HOME"]
)
def test_the_script_and_the_package_agree_on_the_data_folder(machine, variable):
    del machine.env["VOC_DATA"]
    machine.env[variable] = str(machine.home)
    data = answer(machine.voc())["data"]
    assert answer(machine.voc())["python"] == f"{data}/python/Scripts/python"


def test_new_pins_are_installed_and_old_sets_do_not_pile_up(machine):
    for version in range(1, 6):
        (machine.plugin / "requirements.txt").write_text(f"tiny=={version}\n", encoding="utf-8")
        assert answer(machine.voc())["tiny"] == version
    assert len(list(machine.data.glob("libraries/*/tiny.py"))) == 3


def test_the_users_own_files_in_the_data_folder_are_kept(machine):
    own = [
        write_script(machine.data / name / "mine", "")
        for name in ("python", *(f"libraries/{n}" for n in range(4)))
    ]
    assert answer(machine.voc())["tiny"] == 1
    assert all(file.exists() for file in own)


def test_a_log_that_cannot_be_written_stops_no_install(machine):
    (machine.data / "install.log").mkdir(parents=True)
    assert answer(machine.voc())["tiny"] == 1


def test_in_a_terminal_dots_follow_on_the_same_line(monkeypatch):
    has_dots = threading.Event()

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def flush(self):
            if self.getvalue().endswith(".."):
                has_dots.set()

    monkeypatch.setattr(install_log, "_SECONDS_A_DOT", 0.001)
    with redirect_stderr(Terminal()) as terminal, install_log.progress_line("Installing"):
        has_dots.wait(60)
    assert re.fullmatch(r"Installing\.{2,}\n", terminal.getvalue())


def test_two_at_once_install_once(machine):
    machine.fake_uv('until [ -e "$HOME/go" ]; do sleep 0.05; done')
    command = [machine.plugin / "bin/claude-voc"]
    with machine.start(command) as first:
        try:
            assert "Installing" in first.stderr.readline()
            second = machine.start(command)
            assert "Waiting" in second.stderr.readline()
        finally:
            (machine.home / "go").touch()
        assert [
            json.loads(process.communicate(timeout=60)[0])["tiny"] for process in (first, second)
        ] == [1, 1]
    assert machine.uv_runs == 1


def test_a_killed_install_is_done_again_while_its_installer_still_runs(machine):
    machine.fake_uv(': >"$HOME/started"; sleep 60')
    with machine.start([machine.plugin / "bin/claude-voc"]) as killed:
        try:
            while not (machine.home / "started").exists():
                assert killed.poll() is None
                time.sleep(0.05)
            killed.kill()
            machine.fake_uv()
            assert answer(machine.voc())["tiny"] == 1
        finally:
            os.killpg(killed.pid, signal.SIGKILL)
    assert not list(machine.data.glob("libraries/partial-*"))


def test_a_failed_install_says_what_to_do_and_the_next_one_works(machine):
    machine.fake_uv("echo 'error: Failed to fetch: tiny'; exit 2")
    plain = machine.voc("context", "status", VOC_LANG="zh")
    assert (plain.returncode, plain.stdout) == (1, "")
    assert all(
        word in plain.stderr for word in ("镜像", "PIP_INDEX_URL", "HTTPS_PROXY", "VOC_PYTHON")
    )
    log = machine.data / "install.log"
    assert "Failed to fetch: tiny" in plain.stderr and str(log) in plain.stderr
    assert log.read_bytes() == b"uv is working\nerror: Failed to fetch: tiny\n"

    done = machine.voc("context", "status", "--json")
    refusal = json.loads(done.stdout)
    assert "mirror" in refusal.pop("assistantMessage")
    assert (done.returncode, refusal) == (
        1,
        {"data": {}, "nextActions": [], "error": {"code": "download_failed"}},
    )

    machine.fake_uv()
    assert answer(machine.voc())["tiny"] == 1
    assert log.read_bytes() == b"uv is working\n"


@pytest.mark.parametrize("installer", ["pip by its variable", "pip by its file", "uv"])
def test_a_real_installer_uses_the_users_mirror(machine, installer):
    write_wheel(machine.home / "mirror/tiny", 1)
    (machine.home / "mirror/tiny/index.html").write_bytes(
        b'<a href="tiny-1-py3-none-any.whl">tiny</a>'
    )
    mirror = (machine.home / "mirror").as_uri()
    if installer == "uv":
        if not (uv := shutil.which("uv")):
            pytest.skip("uv is not installed")
        write_script(machine.bin / "uv", f'echo >>"$HOME/uv-runs"; exec "{uv}" --offline "$@"')
        machine.env["UV_DEFAULT_INDEX"] = mirror
    elif installer == "pip by its variable":
        machine.env |= {"PIP_INDEX_URL": mirror, "PIP_CONFIG_FILE": os.devnull}
    else:
        # All three, so that no setting of this machine leads elsewhere.
        places = "".join(
            f"{name} = {mirror}\n" for name in ("index-url", "extra-index-url", "find-links")
        )
        (machine.home / ".pip").mkdir()
        (machine.home / ".pip/pip.conf").write_text(
            f"[install]\nuser = true\n{places}", encoding="utf-8"
        )
    assert answer(machine.voc())["tiny"] == 1
    assert machine.uv_runs == (installer == "uv")


def test_voc_python_is_used_as_it_is(machine):
    python = python_with_tiny(machine.home / "我的 venv")
    assert answer(machine.voc(VOC_PYTHON=python))["tiny"] == "own"
    assert not machine.data.exists()


@pytest.mark.parametrize(
    ("env", "code"),
    [
        ({"VOC_PYTHON": PYTHON}, "library_missing"),
        ({"VOC_PYTHON": "missing"}, "no_python"),
        ({"PATH": "missing"}, "no_python"),
        ({"VOC_DATA": f"{os.devnull}/data"}, "setup_failed"),
    ],
)
def test_what_stops_the_start_is_a_refusal(machine, env, code):
    done = machine.voc("--json", **env)
    refusal = json.loads(done.stdout)
    assert (done.returncode, refusal["error"]["code"]) == (1, code)
    assert machine.voc(**env).stderr.strip() == refusal["assistantMessage"]


def test_damaged_libraries_come_back_by_following_the_message(machine):
    machine.voc()
    library = next(machine.data.glob("libraries/*/tiny.py"))
    library.unlink()
    assert f"Delete {library.parent} " in machine.voc().stderr
    shutil.rmtree(library.parent)
    assert answer(machine.voc())["tiny"] == 1
