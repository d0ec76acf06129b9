import shutil
import subprocess

import pytest

from tests.desk import HANDOFF, MANIFEST, SHARED, STATE, UNITS, chinese, needs_shared

NOTE_ID = "64a1b2c3000000001f00aa01"


def unit_ids(desk):
    return [unit["unitId"] for unit in desk.json(UNITS)["units"]]


@pytest.mark.parametrize(
    ("paths", "units"),
    [
        (
            ["a/XHS-010_1/x.txt", "XHS-002_1 探店/x.txt", "XHS-002_1.txt"],
            {"XHS-002_1", "XHS-010_1"},
        ),
        (["访谈 甲/x.txt", "访谈 甲/更多/y.txt", "访谈 乙/x.txt"], {"访谈 甲", "访谈 乙"}),
        (
            ["north/ann/x.txt", "north/bob/x.txt", "south/ann/x.txt"],
            {"north/ann", "north/bob", "south/ann"},
        ),
        ([f"user_{'b' * 24}/title_{NOTE_ID}/x.txt"], {NOTE_ID}),
    ],
)
def test_a_unit_is_an_id_in_a_path_or_else_a_folder(desk, paths, units):
    for seed, path in enumerate(paths):
        desk.write(f"data/{path}", chinese(80, seed))
    assert desk.prepare()["unitCount"] == len(units)
    assert set(unit_ids(desk)) == units


def test_it_writes_the_contracts_files_and_shows_no_content(desk):
    desk.add_units(11)
    answer = desk.prepare("--question", "为什么不回购？", name="防晒")
    assert (answer["unitCount"], answer["nextUnitId"]) == (11, "XHS-001_1")
    assert "11 个单元" in answer["message"]
    assert desk.text("data/XHS-001_1/note.txt")[:10] not in str(answer)
    state, units, manifest = (
        desk.json(answer["statePath"]),
        desk.json(answer["sampleUnitsPath"]),
        desk.json(MANIFEST),
    )
    assert {each["formatVersion"] for each in (state, units, manifest)} == {3}
    assert (state["taskName"], state["rootDir"], state["question"]) == (
        "防晒",
        "data",
        "为什么不回购？",
    )
    assert state["pending"] == unit_ids(desk) == [f"XHS-{number:03}_1" for number in range(1, 12)]
    assert units["units"][0]["files"] == ["data/XHS-001_1/comments.txt", "data/XHS-001_1/note.txt"]
    assert units["units"][0]["estimatedTokens"] > 300
    assert {"path", "type", "size", "modifiedAt", "unitId", "isLarge", "needsPreprocessing"} <= set(
        manifest["files"][0]
    )


def test_secrets_and_our_own_files_are_never_material(desk):
    desk.add_units(2, folder=".")
    for name in (".env", ".env.local", "XHS-001_1/.npmrc", "CLAUDE.md", ".git/config"):
        desk.write(name)
    desk.prepare(root=".")
    desk.finish("XHS-001_1")
    assert desk.prepare(root=".")["unitCount"] == 2
    assert [file["path"] for file in desk.json(MANIFEST)["files"] if not file["unitId"]] == [
        ".gitignore"
    ]


@pytest.mark.parametrize(
    ("root", "code"),
    [
        ("nowhere", "missing_folder"),
        ("", "missing_folder"),
        ("a.txt", "not_a_folder"),
        ("~", "home_folder"),
        ("..", "home_folder"),
        ("empty", "empty_folder"),
        (".claude", "own_folder"),
        ("code", "code_repository"),
    ],
)
def test_a_bad_folder_is_refused_and_the_task_stays(task, root, code):
    (task.root / "home").mkdir()
    for name in (
        "a.txt",
        "empty/.DS_Store",
        "code/pyproject.toml",
        "code/src/a.py",
        "code/docs/a.md",
    ):
        task.write(name)
    assert task.refused("context", "prepare", "--root", root, "--task", "x") == code


def test_a_code_repository_is_taken_once_the_user_has_said_so(desk):
    desk.write("data/package.json", "{}")
    desk.write("data/src/a.js")
    assert desk.prepare("--yes")["unitCount"] == desk.prepare()["unitCount"] == 1


def test_preparing_again_keeps_progress_and_the_question(task):
    task.prepare("--question", "Why?")
    task.finish("XHS-001_1")
    task.ok("context", "next")
    task.add_units(4)
    task.prepare(root="./data/")
    state = task.json(STATE)
    assert (state["completed"], state["inProgress"], state["question"]) == (
        ["XHS-001_1"],
        ["XHS-002_1"],
        "Why?",
    )
    assert state["pending"] == ["XHS-003_1", "XHS-004_1"]


def test_a_summary_outlives_its_material(task):
    task.finish("XHS-001_1")
    shutil.rmtree(task.project / "data/XHS-001_1")
    task.prepare()
    assert task.json(STATE)["completed"] == ["XHS-001_1"]


def test_another_folder_sets_the_task_aside_and_the_old_one_brings_it_back(task):
    summary = task.finish("XHS-001_1", "The first task's finding.")["summaryPath"]
    task.ok("context", "note", "decision", "Count people, not likes")
    task.add_units(2, folder="other")
    assert "set aside" in task.prepare(root="other", name="Other")["message"]
    assert task.json(STATE)["completed"] == []
    task.finish("XHS-001_1", "The second task's finding.")

    assert task.prepare()["nextUnitId"] == "XHS-002_1"
    assert "The first task's finding." in task.text(summary)
    assert "Count people" in task.text(HANDOFF)
    task.prepare(root="other", name="Other")
    assert "The second task's finding." in task.text(summary)


def test_in_a_git_project_keys_and_the_database_stay_out_of_git(desk):
    subprocess.run(["git", "init", "-q"], check=True)
    desk.write(".gitignore", "dist")
    desk.write(".env.local")
    desk.write(".npmrc")
    desk.add_units(1)
    desk.prepare()
    desk.prepare()
    assert desk.text(".gitignore") == "dist\n.env.local\n.npmrc\n"
    untracked = subprocess.check_output(["git", "status", "--porcelain", "-uall"], encoding="utf-8")
    assert "voc-context-state.json" in untracked and "handoff.md" not in untracked
    assert not [name for name in (".env", ".npmrc", ".db") if name in untracked]


def test_outside_git_no_gitignore_is_made(task):
    assert not (task.project / ".gitignore").exists()


@needs_shared
@pytest.mark.parametrize(
    ("folder", "count"),
    [("six-units/input/真实采集任务文档", 6), ("spider-xhs-tree/input/datas/media_datas", 15)],
)
def test_sample_trees(desk, folder, count):
    shutil.copytree(SHARED / "samples" / folder, desk.project / "data")
    assert desk.prepare()["unitCount"] == count
