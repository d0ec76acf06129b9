import getpass
import json
import os
import plistlib

import pytest

from tests.deny.cases import CASES
from voc_hooks.material.permissions import denied, host_policies
from voc_hooks.material.permissions.deny_rules import RuleList, from_settings


@pytest.mark.skipif(
    os.name == "nt", reason="The cases need symbolic links, and names that Windows forbids."
)
@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_rule_denies_what_it_does_in_the_host(tmp_path, monkeypatch, case):
    home = (
        "home" if "{home}" in str(case.rules) else "home [1]"
    )  # In a rule, the brackets would be a class.
    (project := tmp_path.resolve() / home / "项目").mkdir(parents=True)
    assert case.left_out(project, case.lay_out(project), monkeypatch) == {
        *case.denied,
        *case.stricter,
    }


@pytest.mark.parametrize(
    ("pattern", "path", "is_denied"),
    [
        ("private/**", r"C:\Work\资料\Private\a.txt", True),
        ("private/**", r"D:\Work\private\a.txt", True),
        ("/private/**", r"D:\Work\private\a.txt", False),
        ("work/*.txt", r"D:\Work\a.txt", True),
        ("work/*.txt", r"C:\Work\a.txt", False),
        ("/top.txt", r"c:\work\top.txt", True),
        ("//c/**/.env", r"C:\Other\.env", True),
        ("//c/**/.env", r"D:\Other\.env", False),
        ("//**/.env", r"D:\Other\.env", True),
        ("//c/other/**", r"\\?\C:\Other\a.txt", True),
        ("C:/Other/**", r"C:\Other\a.txt", True),
        (r"C:\Other\*.txt", r"C:\Other\a.txt", True),
        ("//C:/Other/**", r"C:\Other\a.txt", True),
        (r".\资料\private\**", r"C:\Work\资料\private\a.txt", True),
        (r"\[x\].txt", r"C:\Work\[x].txt", True),
        (r"\\server\share\hr\**", r"\\server\share\hr\a.txt", True),
        ("//server/share/hr/**", r"\\?\UNC\server\share\hr\a.txt", True),
        ("//server/share/hr/**", r"\\server\share\sales\a.txt", False),
    ],
)
def test_windows_paths(monkeypatch, pattern, path, is_denied):
    monkeypatch.setattr(denied, "_IS_WINDOWS", True)
    assert denied.Matcher([RuleList((pattern,), r"C:\Work", r"C:\Work")]).denies(path) == is_denied


def test_policies_from_a_server_and_from_profiles_count(tmp_path, monkeypatch):
    def policy(pattern):
        return {"permissions": {"deny": [f"Read({pattern})"]}}

    monkeypatch.setattr(host_policies, "_PROFILES", str(tmp_path))
    for folder in ("config", getpass.getuser()):
        (tmp_path / folder).mkdir()
    (tmp_path / "config/remote-settings.json").write_text(
        json.dumps(policy("server")), encoding="utf-8"
    )
    (tmp_path / "com.anthropic.claudecode.plist").write_bytes(plistlib.dumps(policy("device")))
    own = tmp_path / getpass.getuser() / "com.anthropic.claudecode.plist"
    own.write_bytes(plistlib.dumps(policy("user"), fmt=plistlib.FMT_BINARY))
    assert [each.patterns for each in from_settings(str(tmp_path))] == [
        ("server",),
        ("device",),
        ("user",),
    ]
    own.write_bytes(b"<?xml version='1.0'?><plist><dict>")
    assert [each.patterns for each in from_settings(str(tmp_path))] == [("server",), ("device",)]


@pytest.mark.parametrize(
    "text", ["", "{", "[]", '{"permissions": []}', '{"permissions": {"deny": "Read"}}']
)
def test_a_broken_file_hides_no_other_file(desk, text):
    desk.write(".claude/settings.json", text)
    desk.write(
        ".claude/settings.local.json", '\ufeff{"permissions": {"deny": ["Read(a)", "Bash"]}}'
    )
    assert [each.patterns for each in from_settings(str(desk.project))] == [("a",)]


@pytest.mark.skipif(os.name == "nt", reason="These are POSIX paths.")
@pytest.mark.parametrize(
    ("path", "is_denied"),
    [
        ("/srv/private/me/other/a.txt", False),
        ("/srv/private/me/private/a.txt", True),
        ("/mnt/private/a.txt", True),
        ("/private/tmp/a.txt", False),  # macOS keeps /tmp and /var there.
    ],
)
def test_how_far_up_a_folder_elsewhere_is_taken_to_be_added(path, is_denied):
    start = "/srv/private/me/project"
    assert denied.Matcher([RuleList(("private/**",), start, start)]).denies(path) == is_denied
