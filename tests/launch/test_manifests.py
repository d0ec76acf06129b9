import json
import re
import shutil
import string
import tomllib

import pytest

from tests.rig import REPO, Gateway, Host
from tests.rig.host import NOT_SHIPPED
from voc_hooks.messages.en import launch as english
from voc_hooks.messages.zh import launch as chinese

EVENTS = json.loads((REPO / "hooks/hooks.json").read_bytes())["hooks"]
HOOKS = {event: groups[0]["hooks"][0] for event, groups in EVENTS.items()}


def pins(name):
    return {
        line
        for line in (REPO / name).read_text(encoding="utf-8").splitlines()
        if not line.startswith("#")
    }


def test_the_root_manifest_is_a_copy():
    assert (REPO / "plugin.json").read_bytes() == (REPO / ".claude-plugin/plugin.json").read_bytes()


def test_no_manifest_has_a_version():
    """The host would update only when it changed. Without one it goes by the commit."""
    plugin = json.loads((REPO / ".claude-plugin/plugin.json").read_bytes())
    (entry,) = json.loads((REPO / ".claude-plugin/marketplace.json").read_bytes())["plugins"]
    assert "version" not in plugin | entry


@pytest.mark.parametrize("manifest", ["marketplace.json", "plugin.json"])
def test_the_host_finds_nothing_wrong_but_the_missing_version(tmp_path, manifest):
    copy = shutil.copytree(REPO, tmp_path / "copy", ignore=NOT_SHIPPED) / ".claude-plugin"
    with Gateway(None) as gateway, Host(tmp_path, gateway) as host:
        assert "Validation passed" in host.plugin("validate", copy / manifest)
        fields = json.loads((copy / "plugin.json").read_bytes()) | {"version": "1.0.0"}
        (copy / "plugin.json").write_text(json.dumps(fields), encoding="utf-8")
        assert "Validation passed" in host.plugin("validate", "--strict", copy / manifest)


def test_every_event_starts_in_one_of_two_ways_and_has_a_timeout():
    for event, hook in HOOKS.items():
        model = HOOKS[
            "SessionStart" if event in ("SessionStart", "UserPromptSubmit") else "PreToolUse"
        ]
        assert (hook["command"], hook.get("args")) == (model["command"], model.get("args"))
        assert hook["timeout"] > 0


def test_the_pins_cover_the_dependencies_and_name_no_address():
    project = tomllib.loads((REPO / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = {
        "requirements.txt": project["project"]["dependencies"],
        "requirements-dev.txt": project["dependency-groups"]["dev"],
    }
    for name, dependencies in wanted.items():
        assert all(re.fullmatch(r"[\w-]+==[\w.]+( ; [^:/]+)?", pin) for pin in pins(name))
        pinned = {pin.partition("==")[0] for pin in pins(name)}
        assert {re.match(r"[\w-]+", each.lower())[0] for each in dependencies} <= pinned, (
            "run scripts/lock"
        )


def test_the_tests_run_on_the_versions_that_users_get():
    users, developers = (
        {pin.split()[0] for pin in pins(f"requirements{kind}.txt")} for kind in ("", "-dev")
    )
    assert users <= developers


def test_what_windows_reads_in_its_own_code_page_is_ascii():
    assert (REPO / "hooks/start.ps1").read_bytes().isascii()
    assert (REPO / "bin/claude-voc.cmd").read_bytes().isascii()


def test_both_languages_have_the_same_messages_and_values():
    def fields(catalogue):
        parse = string.Formatter().parse
        return {
            key: {part[1] for part in parse(text) if part[1]}
            for key, text in catalogue.TEXT.items()
        }

    assert fields(english) == fields(chinese)
