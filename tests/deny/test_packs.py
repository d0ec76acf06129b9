"""A denied file's words reach no pack, whenever the rule comes, and the user is told."""

import json
import shutil
import subprocess
import zipfile

import pytest

from tests.desk import chinese
from voc_hooks.task.project import ALIAS_KEY

SECRET = chinese(80, seed=99)
WORDS = SECRET[:19]
NESTED = "data/XHS-001_1/private/a.txt"


def deny(desk, *patterns, name=".claude/settings.json"):
    desk.write(
        name, json.dumps({"permissions": {"deny": [f"Read({pattern})" for pattern in patterns]}})
    )


def is_served(desk):
    is_found = desk.ok("context", "search", WORDS)["total"] > 0
    assert is_found == (WORDS in desk.pack("XHS-001_1"))
    return is_found


def test_the_user_is_told_though_other_problems_crowd_the_list(desk):
    desk.add_units(1)
    for number in range(6):
        desk.write(f"data/XHS-001_1/broken{number}.xlsx", b"PK\x03\x04%d" % number)
    desk.write(NESTED, SECRET)
    deny(desk, "private/**")
    for reply in (desk.prepare(), desk.ok("context", "status")):
        assert "forbid reading them: XHS-001_1/private/a.txt" in reply["message"]
    assert "deny rule" in desk.manifest()[NESTED]["reason"]
    assert not is_served(desk)


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_rule_comes_and_goes_after_prepare(desk, is_zipped):
    desk.add_units(1)
    if is_zipped:
        with zipfile.ZipFile(desk.write("data/XHS-001_1/all.zip"), "w") as archive:
            archive.writestr("private/a.txt", SECRET)
            archive.writestr("b.txt", "公开的内容")
    else:
        desk.write(NESTED, SECRET)
        desk.write("data/XHS-001_1/b.txt", "公开的内容")
    desk.prepare()
    assert is_served(desk)
    deny(desk, "private/**")
    assert not is_served(desk)
    assert "公开的内容" in desk.pack("XHS-001_1")
    assert "private/a.txt" in desk.ok("context", "status")["material"]["problems"][0]
    assert not any(
        WORDS.encode() in data for path, data in desk.files().items() if "derived" in path.parts
    )
    deny(desk)
    assert is_served(desk)


def test_the_report_names_a_file_that_was_denied_later_and_holds_none_of_its_words(desk):
    desk.add_units(2)
    desk.write(NESTED, SECRET)
    desk.prepare()
    ref = next(ref for text, ref in desk.refs("XHS-001_1").items() if WORDS in text)
    findings = [
        {
            "theme": "Price",
            "definition": "Cost",
            "stance": "negative",
            "refs": [ref],
            "quote": WORDS,
        }
    ]
    desk.finish(
        "XHS-001_1",
        "## Comments\n\nIt is dear.\n",
        "--findings",
        desk.write("f.json", json.dumps(findings)),
    )
    assert WORDS in desk.text(desk.ok("context", "report")["reportPath"])
    deny(desk, "private/**")
    reply = desk.ok("context", "report")
    report = desk.text(reply["reportPath"])
    assert "/Folder 1/a.txt" in report
    assert "XHS-001_1/Folder 1/a.txt: A deny rule" in reply["message"]
    assert "Folder 1\tdata/XHS-001_1/private\n" in desk.text(ALIAS_KEY)
    assert WORDS not in report
    assert desk.units()["XHS-001_1"]["status"] == "stale"


def test_packs_that_cannot_be_made_again_serve_only_while_they_hold_no_denied_file(desk):
    desk.add_units(1)
    desk.write(NESTED, SECRET)
    desk.prepare()
    desk.finish("XHS-001_1")
    shutil.rmtree(desk.project / "data")
    deny(desk, ".env")
    desk.ok("context", "report")
    deny(desk, "private/**")
    for command in (
        ["context", "report"],
        ["context", "search", WORDS],
        ["context", "read", "--unit", "XHS-001_1"],
    ):
        assert desk.run(*command)["error"]["code"] == "missing_folder"


def test_a_folder_that_is_denied_as_a_whole(task):
    deny(task, "data/**")
    assert task.ok("context", "search", task.text("data/XHS-001_1/note.txt")[:19])["total"] == 0
    reply = task.run("context", "prepare", "--root", "data", "--task", "Reviews")
    assert (
        reply["error"]["code"] == "denied_folder"
        and "XHS-001_1/note.txt" in reply["assistantMessage"]
    )


def test_the_rules_of_a_session_in_a_subfolder_hold_for_every_caller_until_prepare(desk):
    desk.add_units(1)
    desk.write(NESTED, SECRET)
    desk.prepare()
    deny(desk, "private/**", name="data/.claude/settings.json")
    desk.set(CLAUDE_PROJECT_DIR=desk.project / "data")
    assert not is_served(desk)
    desk.monkeypatch.delenv("CLAUDE_PROJECT_DIR")
    assert not is_served(desk)
    desk.prepare()
    assert is_served(desk)


def test_a_worktrees_rules_hold_for_the_packs_of_the_main_checkout(desk):
    desk.add_units(1)
    desk.write(NESTED, SECRET)
    for command in ("init", "add .", "commit -m first", "worktree add ../tree"):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", *identity, *command.split()], capture_output=True, check=True)
    desk.prepare()
    deny(desk, "/data/*/private/**", name="../tree/.claude/settings.json")
    desk.set(CLAUDE_PROJECT_DIR=desk.root / "tree")
    desk.monkeypatch.chdir(desk.root / "tree")
    assert not is_served(desk)


@pytest.mark.parametrize("is_rule_first", [True, False])
def test_a_relative_rule_holds_for_a_folder_outside_the_project(desk, is_rule_first):
    desk.add_units(1, folder="../other")
    desk.write("../other/XHS-001_1/private/a.txt", SECRET)
    if is_rule_first:
        deny(desk, "private/**")
    desk.prepare(root="../other")
    assert is_served(desk) != is_rule_first
    deny(desk, "private/**")
    assert not is_served(desk)
    inner = ["context", "prepare", "--root", "../other/XHS-001_1/private", "--task", "Inner"]
    assert desk.refused(*inner) == "denied_folder"
    deny(desk, "/private/**")
    assert is_served(desk)


def test_a_folder_that_is_added_above_the_project_holds_until_prepare(desk):
    desk.add_units(1)
    desk.write(NESTED, SECRET)
    deny(desk, f"{desk.project.name}/{NESTED}")
    desk.prepare()
    assert is_served(desk)
    added = {"permissions": {"additionalDirectories": [7, "\0", ".."]}}
    local = desk.write(".claude/settings.local.json", json.dumps(added))
    assert not is_served(desk)
    local.unlink()
    assert not is_served(desk)
    desk.prepare()
    assert is_served(desk)
