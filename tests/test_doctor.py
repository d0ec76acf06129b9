"""Each fault is made, found, and where that can be done here, mended by following its fix."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
import tomllib
from contextlib import closing
from importlib.metadata import packages_distributions

import pytest

from tests.desk import HANDOFF, MANIFEST, STATE, UNITS
from tests.host.version import host_version
from tests.launch.machine import PYTHON, write_script
from tests.launch.real_plugin import equip
from tests.rig import REPO, Gateway, Host, Step, call
from voc_hooks import __version__
from voc_hooks.doctor import main, probe
from voc_hooks.doctor.limit import COMPACTION, WINDOW
from voc_hooks.hooks.rollover import FIRST_WITH_MODULES
from voc_hooks.launch import skip_list
from voc_hooks.messages.en.doctor import TEXT

DATABASE = ".claude/task-state/voc-context.db"
MATERIAL = ".claude/task-state/material.db"
SUMMARY = "outputs/voc-context/unit-summaries/XHS-001_1.md"

on_posix = pytest.mark.skipif(
    os.name == "nt", reason="The rig and its stand-in programs need a POSIX system."
)
not_root = pytest.mark.skipif(
    os.name == "nt" or os.getuid() == 0, reason="This user may write anywhere."
)


def problems(reply):
    found = [check for check in reply["data"]["checks"] if check["status"] in ("fault", "warning")]
    assert all(check["fix"].splitlines()[0] in reply["assistantMessage"] for check in found)
    return [check["code"] for check in found]


def edit_json(path, **fields):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        json.dumps((json.loads(path.read_bytes()) if path.exists() else {}) | fields),
        encoding="utf-8",
    )


def test_every_problem_has_a_fix_and_every_library_is_tried():
    source = "".join(
        path.read_text(encoding="utf-8") for path in (REPO / "voc_hooks/doctor").glob("*.py")
    )
    assert {
        f"{key}_fix" for key in re.findall(r'(?:fault|warning)\("doctor\.(\w+)"', source)
    } <= TEXT.keys()
    wanted = tomllib.loads((REPO / "pyproject.toml").read_text(encoding="utf-8"))["project"][
        "dependencies"
    ]
    owners = packages_distributions()
    tried = {
        owners[name.partition(".")[0]][0].lower().replace("_", "-") for name in probe.LIBRARIES
    }
    assert tried == {re.match(r"[\w-]+", each)[0] for each in wanted}


class Installed:
    """The plugin in the real host, and the doctor as a user runs it."""

    def __init__(self, host, gateway):
        self.host, self.gateway = host, gateway
        equip(host)
        self.root = host.install()
        self.data = host.config / "plugins/data/voc-voc-hooks"
        self.settings = host.config / "settings.json"
        edit_json(self.settings, env={"VOC_CONTEXT_LIMIT": "1000000"})

    def run(self, *arguments, root=REPO, **env):
        command, env = [root / "bin/claude-voc", *arguments], self.host.env | env
        return subprocess.run(
            command, cwd=self.host.project, env=env, capture_output=True, encoding="utf-8"
        )

    def doctor(self, *flags, **options):
        requests = len(self.gateway.requests)
        done = self.run("doctor", *flags, "--json", **options)
        reply = json.loads(done.stdout)
        assert done.returncode == bool(reply["data"]["faults"]) == ("error" in reply)
        assert len(self.gateway.requests) == requests
        if host_version() < FIRST_WITH_MODULES:  # Every reply has this warning then.
            checks = reply["data"]["checks"]
            checks.remove(next(check for check in checks if check["code"] == "host_cannot_clear"))
        return reply

    def session(self, **options):
        session = self.host.headless(**options)
        turn = session.send("开始")
        session.close()
        return turn

    def files(self):
        files = (
            path for path in self.host.home.rglob("*") if path.is_file() and path.suffix != ".pyc"
        )
        return {path: path.read_bytes() for path in files if not path.is_symlink()}


@pytest.fixture
def fresh(tmp_path):
    if os.name == "nt":
        pytest.skip("The rig needs a POSIX system.")
    with Gateway(None) as gateway, Host(tmp_path, gateway) as host:
        yield Installed(host, gateway)


@pytest.fixture
def installed(fresh):
    assert fresh.run("--version", root=fresh.root).returncode == 0
    return fresh


def test_a_sound_install_passes_and_nothing_changes(installed):
    assert "no_session" in [check["code"] for check in installed.doctor()["data"]["checks"]]
    installed.session()
    before = installed.files()
    checks = installed.doctor()["data"]["checks"]
    assert {check["status"] for check in checks} == {"ok"}
    assert {"hooks", "hooks_fired", "server"} <= {check["code"] for check in checks}
    ending = "一切正常。\n" if host_version() >= FIRST_WITH_MODULES else "claude update"
    assert ending in installed.run("doctor", VOC_LANG="zh").stdout
    assert installed.files() == before


def test_without_the_libraries_it_checks_the_rest_and_installs_them_only_when_asked(fresh):
    before = fresh.files()
    reply = fresh.doctor()
    assert (problems(reply), reply["nextActions"], fresh.files()) == (
        ["no_libraries"],
        [main.FIX],
        before,
    )
    assert "hooks" in [check["code"] for check in reply["data"]["checks"]]

    equip(fresh.host, "echo 'error: No space left on device (os error 28)'; exit 1")
    reply = fresh.doctor("--fix")
    assert (
        problems(reply) == ["repair_failed", "no_libraries"]
        and "A disk is full" in reply["assistantMessage"]
    )
    equip(fresh.host)
    assert problems(fresh.doctor("--fix")) == []


def break_python(installed):
    write_script(installed.data / "python/bin/python", "exit 103")


def list_server(installed):
    edit_json(
        installed.host.config / "mcp-needs-auth-cache.json",
        **{skip_list.SERVER: {"timestamp": time.time() * 1e3}},
    )


def break_library(installed):
    (next(installed.data.glob("libraries/pins-*")) / "chardet.py").write_bytes(
        b"raise OSError('wrong processor')"
    )


@pytest.mark.parametrize(
    ("harm", "code"),
    [
        (break_python, "python_broken"),
        (list_server, "server_skipped"),
        (break_library, "libraries_damaged"),
    ],
)
def test_what_fix_repairs(installed, harm, code):
    harm(installed)
    before = installed.files()
    assert (problems(installed.doctor()), installed.files()) == ([code], before)
    reply = installed.doctor("--fix")
    assert problems(reply) == []
    assert [check["code"] for check in reply["data"]["checks"] if check["status"] == "fixed"] == [
        code
    ]


@pytest.mark.parametrize(
    ("file", "content", "codes", "said"),
    [
        (
            "voc_hooks/hooks/stop.py",
            "raise KeyError('oops')",
            ["plugin_differs", "hook_failed"],
            "Stop failed: KeyError: 'oops'",
        ),
        (
            "voc_hooks/hooks/before_tool.py",
            "def check(event): pass",
            ["plugin_differs", "guard_open"],
            "let through",
        ),
        ("hooks/hooks.json", "{", ["hook_failed"], "hooks.json failed"),
        ("hooks/start", None, ["plugin_damaged", "hook_failed"], "lacks: hooks/start"),
        (
            "voc_hooks/mcp/server.py",
            "raise SystemExit('no server here')",
            ["plugin_differs", "server_failed"],
            "no server here",
        ),
        ("voc_hooks/__init__.py", '__version__ = "0.0.1"', ["plugin_differs"], "is 0.0.1 ("),
        (
            "voc_hooks/cli/demo/main.py",
            "# Another commit.",
            ["plugin_differs"],
            f"is {__version__} (",
        ),
    ],
)
def test_a_damaged_plugin(installed, file, content, codes, said):
    (installed.root / file).unlink()
    if content:
        (installed.root / file).write_text(content, encoding="utf-8")
    reply = installed.doctor()
    assert problems(reply) == codes
    assert said in reply["assistantMessage"]


def test_a_plugin_that_is_disabled_or_gone(installed):
    installed.host.plugin("disable", "voc@voc-hooks")
    assert problems(installed.doctor()) == ["plugin_disabled"]
    installed.host.plugin("enable", "voc@voc-hooks")
    shutil.rmtree(installed.root)
    assert problems(installed.doctor()) == ["no_plugin"]
    assert installed.run("install").returncode == 0
    assert problems(installed.doctor()) == []


def test_hooks_that_the_host_does_not_run(installed):
    switch = installed.host.project / ".claude/settings.local.json"
    edit_json(switch, disableAllHooks=True)
    silent = installed.session()
    reply = installed.doctor()
    assert (silent.hooks, problems(reply)) == ([], ["hooks_off"])
    assert str(switch) in reply["assistantMessage"]

    switch.unlink()
    assert problems(installed.doctor()) == ["hooks_missed"]
    assert problems(installed.doctor(CLAUDE_CODE_SESSION_ID=silent.session_id)) == ["hooks_silent"]
    assert problems(installed.doctor(CLAUDE_CODE_SESSION_ID=installed.session().session_id)) == []


def test_a_server_that_the_user_turned_off(installed):
    project = {"hasTrustDialogAccepted": True, "disabledMcpServers": [skip_list.SERVER]}
    edit_json(
        installed.host.config / ".claude.json", projects={str(installed.host.project): project}
    )
    (start,) = (event for event in installed.session().events if "mcp_servers" in event)
    assert [server["status"] for server in start["mcp_servers"]] in ([], ["disabled"])
    assert problems(installed.doctor()) == ["server_off"]


@on_posix
@pytest.mark.parametrize("model", ["gateway-model", "claude-opus-4-7"])
def test_the_offer_makes_the_host_compact_in_time(tmp_path, model):
    if host_version() <= (2, 1, 150):
        pytest.skip("2.1.150 does not tell its window")

    def main(prompt):
        while True:
            for usage in (20_000, 30_000, 140_000):
                yield Step([call("Bash", command="echo")], usage=usage)
            yield Step("Done.", usage=20_000)

    def compacts():
        installed.session(model=model, allowed_tools=["Bash"])
        return "compact" in [request.kind for request in gateway.requests]

    with Gateway(main) as gateway, Host(tmp_path, gateway) as host:
        installed = Installed(host, gateway)
        edit_json(
            installed.settings, env={"VOC_CONTEXT_LIMIT": "150000", "VOC_PYTHON": sys.executable}
        )
        assert not compacts()
        assert problems(installed.doctor()) == ["window"]
        assert problems(installed.doctor("--fix")) == []
        assert compacts()


@pytest.fixture
def only(desk, monkeypatch):
    """Run one check in this process, with no `claude`. Without --fix it must change nothing."""

    def run(name, *flags):
        def files():
            return {path: path.read_bytes() for path in desk.root.rglob("*") if path.is_file()}

        before = files()
        with monkeypatch.context() as patch:
            patch.setattr(main, "CHECKS", {name: main.CHECKS[name]})
            patch.setenv("PATH", str(desk.root / "bin"))
            patch.setenv("USERPROFILE", str(desk.root / "home"))
            run.reply = desk.run("doctor", *flags)
        assert flags or files() == before
        return problems(run.reply)

    return run


@on_posix
@pytest.mark.parametrize(
    ("claude", "codes"),
    [
        (None, ["no_host"]),
        ("echo broken >&2; exit 1", ["host_broken"]),
        ("echo hello", ["host_broken"]),
        ("echo '2.1.99 (Claude Code)'", ["host_old"]),
        ("echo '2.1.150 (Claude Code)'", ["host_cannot_clear"]),
        ("echo '2.1.287 (Claude Code)'", []),
        ("echo '2.10.0 (Claude Code)'", []),
    ],
)
def test_the_hosts_version(desk, only, claude, codes):
    if claude:
        write_script(desk.root / "bin/claude", claude)
    assert only("host") == codes


def test_voc_python_and_the_data_folder(desk, only):
    edit_json(desk.project / ".claude/settings.json", env={"VOC_PYTHON": "a stranger's program"})
    assert only("python") == []
    edit_json(desk.root / "config/settings.json", env={"VOC_PYTHON": "missing"})
    desk.data.write_bytes(b"")
    assert only("python") == ["voc_python_broken", "data_unwritable"]

    subprocess.run([PYTHON, "-m", "venv", "--without-pip", desk.root / "bare"], check=True)
    bare = desk.root / "bare" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    edit_json(desk.root / "config/settings.json", env={"VOC_PYTHON": str(bare)})
    assert only("libraries") == ["libraries_lacking"]


def test_what_the_hooks_left_in_the_data_folder(desk, only):
    desk.write(desk.data / "meters.db", b"not a database" * 100)
    log = desk.write(desk.data / "errors.log", "Traceback\nValueError: bad\n\n")
    assert only("hooks") == ["meters_damaged", "crashes"]
    assert "ValueError: bad" in only.reply["assistantMessage"]
    assert only("limit") == []
    os.utime(log, (0, 0))
    assert only("hooks") == ["meters_damaged"]


@pytest.mark.parametrize(
    ("file", "content", "code"),
    [
        (".claude/voc-context.json", '{"contextLimit": "lots"}', "bad_setting"),
        (".claude/voc-context.json", "{", "bad_setting"),
        (".claude/voc-context.json", '{"mode": "off"}', "mode_off"),
        (".claude/settings.json", '{"env": {"VOC_MODE": "warn"}}', "mode_warn"),
        (".claude/settings.local.json", '{"env": {},}', "bad_host_settings"),
        ("../config/settings.json", "[]", "bad_host_settings"),
        ("../data folder/options.json", '{"CLAUDE_PLUGIN_OPTION_LANG": "fr"}', "bad_setting"),
    ],
)
def test_settings(desk, only, file, content, code):
    desk.write(file, content)
    assert only("settings") == [code]


def test_the_limit_and_its_source(desk, only):
    assert only("limit") == []
    session = desk.session()
    session.prompt()
    session.answer(20_000)
    session.hook("Stop")
    assert only("limit") == ["limit_unsure"]

    session.shell("ls")  # An error before anything is read teaches no limit.
    session.hook(
        "StopFailure", error_details="Input tokens exceed the configured limit of 272000 tokens."
    )
    assert only("limit") == ["window"]
    assert f"{WINDOW}=272000" in only.reply["assistantMessage"]
    desk.set(VOC_CONTEXT_LIMIT="400k")
    assert only("limit") == ["limit_too_high", "window"]
    desk.set(VOC_CONTEXT_LIMIT="30k", **{COMPACTION: 30_000})
    assert only("limit") == ["no_room"]


@on_posix
def test_the_offer_keeps_the_rest_of_the_users_settings(desk, only):
    desk.set(ANTHROPIC_BASE_URL="http://gateway.invalid")
    own = {
        "model": "gpt-5",
        "env": {"ANTHROPIC_AUTH_TOKEN": "secret-Value1"},
        "permissions": {"deny": ["Read(资料)"]},
    }
    edit_json(real := desk.root / "dotfiles/settings.json", **own)
    real.chmod(0o600)
    (desk.root / "config").mkdir()
    (desk.root / "config/settings.json").symlink_to(real)
    assert (only("limit"), only("limit", "--fix"), only("limit")) == (["window"], [], [])
    assert json.loads(real.read_bytes()) == own | {"env": own["env"] | {WINDOW: "272000"}}
    assert (real.stat().st_mode & 0o777, os.listdir(real.parent)) == (0o600, ["settings.json"])


@pytest.mark.parametrize("content", [None, '{"env": [1]}', '{"model": "x",}'])
def test_the_offer_makes_a_missing_file_and_leaves_a_broken_one(desk, only, content):
    desk.set(ANTHROPIC_BASE_URL="http://gateway.invalid", ANTHROPIC_MODEL="gpt-5")
    if content:
        desk.write("../config/settings.json", content)
    assert only("limit", "--fix") == (["repair_failed", "window"] if content else [])
    assert desk.text("../config/settings.json").startswith(content or '{\n  "env"')


@pytest.fixture
def begun(task, only):
    task.finish("XHS-001_1")
    assert only("task") == []
    return task


@pytest.mark.parametrize(
    ("file", "code"), [(DATABASE, "task_damaged"), (MATERIAL, "material_damaged")]
)
@pytest.mark.parametrize("start", [0, 4096 * 3])
def test_a_damaged_database_is_mended_by_its_fix(begun, only, file, code, start):
    with (begun.project / file).open("r+b") as database:
        database.seek(start)
        database.write(b"x" * 4096)
    assert only("task") == [code]
    (begun.project / file).unlink()
    assert only("task") == []
    assert begun.ok("context", "next")["unitId"] == "XHS-002_1"
    assert "People mind the price" in begun.text(SUMMARY)


@pytest.mark.parametrize("file", [DATABASE, MATERIAL, STATE, MANIFEST, UNITS])
def test_a_newer_format_is_left_alone(begun, only, file):
    if file.endswith(".db"):
        with closing(sqlite3.connect(begun.project / file)) as database:
            database.execute("PRAGMA user_version = 99")
    else:
        edit_json(begun.project / file, formatVersion=99)
    before = begun.files()
    assert (only("task", "--fix"), begun.files()) == (["newer_format"], before)


def test_public_files_are_written_again(begun, only):
    summary, manifest, units = begun.text(SUMMARY), begun.manifest(), begun.units()
    for name in (SUMMARY, HANDOFF, UNITS):
        (begun.project / name).unlink()
    begun.write(MANIFEST, "{")
    begun.write(STATE, "")
    assert only("task") == ["files_lost"]
    assert all(
        name in only.reply["assistantMessage"]
        for name in (SUMMARY, HANDOFF, UNITS, MANIFEST, STATE)
    )
    assert only("task", "--fix") == []
    assert (begun.text(SUMMARY), begun.manifest(), begun.units()) == (summary, manifest, units)


@pytest.mark.parametrize(
    ("old", "new"), [('"units": [', '"units": [,'), ("XHS-002_1/note.txt", "XHS-002_1/none.txt")]
)
def test_a_broken_hand_edit_is_named_by_its_line_and_never_overwritten(begun, only, old, new):
    text = begun.text(UNITS)
    begun.write(UNITS, text.replace(old, new))
    assert only("task") == only("task", "--fix") == ["broken_edit"]
    assert (
        f"line {text[: text.index(old)].count(chr(10)) + 1}"
        in only.reply["assistantMessage"].lower()
    )
    assert begun.text(UNITS) == text.replace(old, new)


def test_a_hand_edit_waits_for_the_libraries(begun, only, monkeypatch):
    begun.write(UNITS, begun.text(UNITS) + "\n")
    assert only("task") == []
    monkeypatch.setitem(sys.modules, "voc_hooks.material.grouping.hand_edits", None)
    assert only("task") == ["edit_unchecked"]


def test_a_task_without_its_folder_or_its_truth(begun, only):
    shutil.rmtree(begun.project / "data")
    assert only("task") == ["no_material"]
    (begun.project / DATABASE).unlink()
    begun.write(STATE, "{")
    assert only("task") == ["task_unopened"]
    (begun.project / DATABASE).mkdir()
    assert only("task") == ["unreadable"]


@not_root
def test_a_task_that_cannot_be_saved(begun, only):
    (begun.project / "outputs/voc-context").chmod(0o555)
    assert only("task") == ["task_unwritable"]


def test_it_speaks_the_tasks_language_and_outlives_a_check_that_crashes(desk, only):
    desk.add_units(1)
    desk.prepare(name="面霜")
    with closing(sqlite3.connect(desk.project / DATABASE)) as database:
        database.execute("DROP TABLE units")
    assert only("task") == ["check_failed"]
    assert "没能完成" in only.reply["assistantMessage"]
