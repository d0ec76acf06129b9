"""A database that is damaged or missing, and a project that was moved, copied, cloned or pulled."""

import os
import random
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.desk import STATE, UNITS
from tests.durability import study
from tests.durability.study import DATABASE, MATERIAL, OUTPUTS, assert_files_agree, everything
from voc_hooks.hooks.event import Event
from voc_hooks.hooks.main import respond
from voc_hooks.store import database

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed.")

PAGE = 4096


def spoil_table(path, table):
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
        ).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"x" * PAGE)


DAMAGE = {
    "missing": lambda path, table: path.unlink(),
    "empty": lambda path, table: path.write_bytes(b""),
    "garbage": lambda path, table: path.write_bytes(random.Random(1).randbytes(5 * PAGE)),
    "truncated": lambda path, table: os.truncate(path, path.stat().st_size // 2 + 100),
    "one page": spoil_table,
}
TABLES = {DATABASE: "findings", MATERIAL: "refs"}


@pytest.mark.parametrize(
    "files", [[DATABASE], [MATERIAL], [DATABASE, MATERIAL]], ids=["task", "material", "both"]
)
@pytest.mark.parametrize("damage", DAMAGE)
def test_everything_comes_back_after_damage(desk, whole, files, damage):
    for name in files:
        DAMAGE[damage](desk.project / name, TABLES[name])
    assert everything(desk) == whole
    assert_files_agree(desk)


@pytest.mark.parametrize("name", TABLES)
def test_damage_that_shows_only_in_the_middle_of_a_command_is_mended_for_the_next(
    desk, whole, name, monkeypatch
):
    monkeypatch.setattr(database, "_CHECKED_PAGES", 0)
    spoil_table(desk.project / name, TABLES[name])
    reply = desk.run("context", "report")
    assert reply["error"]["code"] == "damaged_database"
    assert os.path.basename(name) in reply["assistantMessage"]
    assert everything(desk) == whole


def test_garbage_in_a_long_text_counts_as_damage(task):
    task.finish("XHS-001_1", "word " * 3_000)
    data = (task.project / DATABASE).read_bytes()
    task.write(DATABASE, data.replace(b"word " * 10, b"\xff" * 50))
    assert task.run("context", "report")["error"]["code"] == "damaged_database"
    assert task.ok("context", "search", "word word")["total"] == 1


def decision(session, path):
    """In a hook's own process, an exception is logged and the call goes through."""
    event = Event(session.payload("PreToolUse", tool_name="Read", tool_input={"file_path": path}))
    try:
        return "deny" if respond(event) else "pass"
    except sqlite3.DatabaseError:
        return "failed"


@pytest.mark.parametrize("damage", DAMAGE)
def test_hooks_alone_close_the_files_again(desk, whole, damage):
    DAMAGE[damage](desk.project / DATABASE, "files")
    decisions = [decision(desk.session(), "data/XHS-001_1/comments.csv") for _ in range(2)]
    assert decisions == ["failed" if damage == "one page" else "deny", "deny"]


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_meters_refill_from_the_transcript(task, damage):
    session = task.session()
    session.answer(50_000)
    session.next()
    DAMAGE[damage](task.data / "meters.db", "gauges")
    decisions = [decision(session, "data/XHS-001_1/note.txt") for _ in range(2)]
    assert decisions == ["failed" if damage == "one page" else "pass", "pass"]
    assert session.budget()["usedTokens"] >= 50_000
    assert session.next() == "XHS-001_1"


@pytest.mark.parametrize("damage", ["garbage", "truncated"])
def test_a_dry_run_mends_nothing(desk, whole, damage):
    DAMAGE[damage](desk.project / DATABASE, None)
    meters = desk.write(desk.data / "meters.db", "garbage" * 100)
    before = desk.files()
    verdict = desk.ok(
        "hook", "PreToolUse", "--tool", "Read", "--path", "data/XHS-001_1/comments.csv"
    )
    assert (verdict["decision"], desk.files(), meters.read_bytes()) == (
        "deny",
        before,
        b"garbage" * 100,
    )


def test_a_moved_project_is_whole(desk, whole):
    os.chdir(desk.root)
    study.go_to(desk, desk.project.rename(desk.root / "别处 #1 100%25"))
    assert everything(desk) == whole


@pytest.mark.parametrize(
    "left_out", [(), ("*.db",), ("*.db", "file-manifest.json", "sample-units.json")]
)
def test_a_copy_is_whole_and_leaves_the_original_alone(desk, whole, left_out):
    original, before = desk.project, desk.files()
    study.copy(desk, "copy", *left_out)
    assert everything(desk) == whole
    study.go_to(desk, original)
    assert desk.files() == before


def git(desk, *arguments):
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(desk.root / "home"),
        "GIT_CONFIG_NOSYSTEM": "1",
    }
    environment |= {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    command = [
        "git",
        "-c",
        "user.name=a",
        "-c",
        "user.email=a@example.invalid",
        *map(str, arguments),
    ]
    ran = subprocess.run(
        command, cwd=desk.project, env=environment, capture_output=True, check=True
    )
    return ran.stdout.decode(errors="replace")


def commit(desk):
    git(desk, "add", "--all")
    git(desk, "commit", "--message", "Work")


def clone(desk, *flags):
    git(desk, "init")
    commit(desk)
    git(desk, "clone", *flags, ".", desk.root / "clone")
    study.go_to(desk, desk.root / "clone")


@needs_git
@pytest.mark.parametrize("autocrlf", ["false", "true"])
def test_a_clone_has_all_but_the_private_files(desk, whole, autocrlf):
    clone(desk, "--config", f"core.autocrlf={autocrlf}")
    assert not list(desk.project.rglob("*.db"))
    assert (b"\r\n" in (desk.project / UNITS).read_bytes()) == (autocrlf == "true")
    assert everything(desk) == whole | {"notes": [], "drafts": []}
    assert "??" not in git(desk, "status", "--porcelain")
    study.save(desk, "XHS-001_1", "A third version.", {"Price": ["比去年贵了一倍"]})
    assert len(list(desk.project.glob(f"{OUTPUTS}/unit-summaries/history/XHS-001_1.*"))) == 2
    desk.prepare(root="earlier", name="Earlier")
    assert [theme["theme"] for theme in desk.ok("context", "report")["themes"]] == ["Slow delivery"]


@needs_git
def test_work_that_is_pulled_in_is_not_written_over(desk, whole):
    desk.table("data/XHS-005_1/a.csv", ["评论"], ["先来的"])
    desk.prepare()
    desk.table("data/XHS-005_1/a.csv", ["评论"], ["后来的"], ["先来的"])
    desk.prepare()
    original = desk.project
    clone(desk)
    study.save(desk, "XHS-005_1", "Done elsewhere.", {"Late": ["后来的"]})
    theirs = everything(desk)
    commit(desk)
    study.go_to(desk, original)
    git(desk, "pull", "--ff-only", desk.root / "clone")
    assert everything(desk) == theirs | {"notes": whole["notes"], "drafts": whole["drafts"]}


def test_outputs_alone_bring_back_all_but_the_notes(desk, whole):
    study.copy(desk, "copy", ".claude")
    desk.prepare("--question", "Why do people leave?")
    assert everything(desk) == whole | {
        "notes": [],
        "report": whole["report"] | {"concluded": False},
    }


def test_outputs_that_were_deleted_are_written_again(desk, whole):
    shutil.rmtree(desk.project / OUTPUTS)
    desk.ok("context", "status")
    study.copy(desk, "copy", "*.db")
    again = everything(desk)
    assert [name for name in whole if again[name] != whole[name]] == [
        "summaries",
        "drafts",
    ]  # Only on disk.


@pytest.mark.parametrize(
    "lost", [[DATABASE], [MATERIAL], [DATABASE, MATERIAL]], ids=["task", "material", "both"]
)
def test_a_hand_edit_that_was_not_taken_in_yet_survives(desk, whole, lost):
    def change(units):
        units["XHS-001_1"]["unitId"], units["survey-002"]["unitId"] = "a", "b"
        units["XHS-004_1"]["files"].append(units["XHS-003_1"]["files"].pop(0))

    study.edit_units(desk, change)
    for name in lost:
        (desk.project / name).unlink()
    now = everything(desk)
    assert sorted(now["status"]["completed"]) == ["XHS-002_1", "a", "b"]
    assert [now["refs"]["a"], now["refs"]["b"]] == [
        whole["refs"]["XHS-001_1"],
        whole["refs"]["survey-002"],
    ]
    assert len(now["units"]["XHS-004_1"][0]) == 2


def test_a_broken_hand_edit_stops_no_rebuild(desk, whole):
    desk.write(UNITS, broken := desk.text(UNITS).replace('"units": [', '"units": [,'))
    (desk.project / DATABASE).unlink()
    desk.finish("survey-001")
    assert desk.ok("context", "status")["progress"]["completed"] == 4
    assert desk.text(UNITS) == broken


def test_a_summary_that_the_user_corrected_follows_its_renamed_unit(desk, whole):
    study.edit_units(desk, lambda units: units["XHS-002_1"].update(unitId="a"))
    assert everything(desk)["summaries"]["a"] == ["It feels light, as the user corrected."]


def test_a_summary_that_was_written_and_never_saved_is_not_taken_for_one(desk, whole):
    desk.write(f"{OUTPUTS}/unit-summaries/survey-001.md", "Not checked yet.")
    (desk.project / DATABASE).unlink()
    assert everything(desk) == whole


@pytest.mark.parametrize(
    "name", [STATE, f"{OUTPUTS}/themes.json", f"{OUTPUTS}/findings/XHS-001_1.json"]
)
@pytest.mark.parametrize("content", ["<<<<<<< HEAD", "[1]"])
def test_a_rebuild_names_the_file_that_stops_it(desk, whole, name, content):
    good = desk.text(name)
    desk.write(name, content)
    (desk.project / DATABASE).unlink()
    reply = desk.run("context", "status")
    assert (reply["error"]["code"], desk.text(name)) == ("damaged_file", content)
    assert name in reply["assistantMessage"]
    desk.write(name, good)
    assert everything(desk) == whole


def test_the_ref_of_a_cited_text_that_has_gone_is_given_to_no_other(desk):
    for texts in (["甲", "乙"], ["甲"]):
        study.write_comments(desk, "XHS-001_1", texts)
        desk.prepare()
        study.save(desk, "XHS-001_1", "A part.", {"Price": texts[-1:]}, "in_progress")
    (desk.project / MATERIAL).unlink()
    study.write_comments(desk, "XHS-001_1", ["甲", "丙"])
    assert desk.refs("XHS-001_1") == {"甲": 1, "丙": 3}
