"""Late material, and the user's corrections."""

import json
import os
import queue
import threading
import time

import pytest

from tests.desk import STATE, UNITS, chinese
from voc_hooks.material import readers
from voc_hooks.operations import watch
from voc_hooks.operations.caller import Caller

HEADER = ["样本", "评论", "点赞"]


@pytest.fixture
def done(task):
    task.table(
        "data/总表.csv",
        HEADER,
        ["XHS-001_1", "一", 1],
        ["XHS-002_1", "二", 1],
        ["XHS-002_1", "三", 1],
    )
    task.prepare()
    for unit in task.units():
        task.finish(unit)
    return task


def edit(desk, change, text=None):
    document = json.loads(text or desk.text(UNITS))
    change({unit["unitId"]: unit for unit in document["units"]})
    desk.write(UNITS, json.dumps(document, ensure_ascii=False, indent=2))


def move_note(units):
    units["XHS-001_1"]["files"].remove("data/XHS-001_1/note.txt")
    units["XHS-003_1"]["files"].append("data/XHS-001_1/note.txt")


def test_only_what_changed_is_read_and_only_its_unit_goes_stale(done, monkeypatch):
    opened, read = [], readers.read
    monkeypatch.setattr(
        readers,
        "read",
        lambda path, *rest: opened.append(os.path.basename(path)) or read(path, *rest),
    )
    os.utime("data/XHS-003_1/note.txt", (1, 1))
    assert done.prepare()["staleUnits"] == opened == []
    done.table(
        "data/总表.csv",
        HEADER,
        ["XHS-002_1", "新", 1],
        ["XHS-002_1", "二", 1],
        ["XHS-002_1", "三", 1],
        ["XHS-001_1", "一", 99],
    )
    assert (done.prepare()["staleUnits"], opened) == (["XHS-002_1"], ["总表.csv"])
    assert "♥99" in done.pack("XHS-001_1")
    assert done.ok("context", "next")["unitId"] == "XHS-002_1"


def test_new_rows_with_no_key_make_a_new_batch(desk):
    rows = [[chinese(40, seed)] for seed in range(400)]
    desk.table("data/a.csv", ["评论"], *rows[5:])
    desk.prepare()
    for unit in desk.units():
        desk.finish(unit)
    desk.table("data/a.csv", ["评论"], *rows)
    answer = desk.prepare()
    assert answer["staleUnits"] == []
    assert desk.units()[answer["nextUnitId"]]["rows"][0]["rows"] == "2-6"


def test_a_reworded_paragraph_makes_only_its_part_stale(desk):
    text = "".join(f"## 第{seed}章\n{chinese(3_600, seed)}" for seed in range(8))
    desk.write("data/a.md", text)
    desk.prepare()
    for unit in desk.units():
        desk.finish(unit)
    desk.write("data/a.md", text.replace("第3章\n", f"第3章\n{chinese(4_000, 99)}"))
    assert desk.prepare()["staleUnits"] == ["a-002"]


def test_a_folder_keeps_its_summary_when_a_workbook_gives_it_its_full_name(desk):
    desk.write("data/01/a.txt", "one")
    desk.write("data/02/a.txt", "two")
    desk.prepare()
    desk.finish("01", "A finding.")
    desk.table("data/总表.csv", ["样本", "评论"], ["XHS-001_1", "一"], ["XHS-002_2", "二"])
    assert desk.prepare()["staleUnits"] == ["XHS-001_1"]
    assert list(desk.units()) == ["XHS-001_1", "XHS-002_2"]
    assert "A finding." in desk.text(desk.units()["XHS-001_1"]["summaryPath"])


def test_a_hand_edit_wins_and_survives_rescans_and_a_lost_database(done):
    def change(units):
        move_note(units)
        units["XHS-001_1"]["rows"][0]["rows"] = "2,4"
        units["XHS-002_1"]["files"].pop()

    edit(done, change)
    assert done.ok("context", "status")["counts"]["stale"] == 3
    done.add_units(4)
    for path in done.project.glob(".claude/task-state/*.db"):
        path.unlink()
    done.prepare()
    units = done.units()
    assert "data/XHS-001_1/note.txt" in units["XHS-003_1"]["files"]
    assert [units[name]["rows"][0]["rows"] for name in ("XHS-001_1", "XHS-002_1")] == ["2,4", "3"]
    assert [entry["file"] for entry in done.json(UNITS)["unassigned"]] == [
        "data/XHS-002_1/note.txt"
    ]
    assert "三" in done.refs("XHS-001_1")


def test_an_edit_of_an_older_revision_removes_nothing_that_came_since(task):
    older = task.text(UNITS)
    task.write("data/XHS-002_1/late.txt", "late")
    task.prepare()
    edit(task, move_note, older)
    task.prepare()
    assert [len(unit["files"]) for unit in task.units().values()] == [1, 3, 3]


def test_a_unit_renamed_by_hand_keeps_its_progress(done):
    edit(done, lambda units: units["XHS-003_1"].update(unitId="探店"))
    done.prepare()
    assert sorted(done.json(STATE)["completed"]) == ["XHS-001_1", "XHS-002_1", "探店"]


@pytest.mark.parametrize("name", ["探店", "XHS-001_1"])
def test_late_material_follows_a_unit_that_was_renamed_or_merged(done, name):
    edit(done, lambda units: units["XHS-002_1"].update(unitId=name))
    done.prepare()
    done.write("data/XHS-002_1/late.txt", "late")
    assert done.prepare()["nextUnitId"] == name
    assert {"late", "二"} <= done.refs(name).keys()


def test_a_merged_unit_can_be_made_again_from_part_of_its_material(done):
    edit(done, lambda units: units["XHS-002_1"].update(unitId="XHS-001_1"))
    done.prepare()
    edit(done, lambda units: units["XHS-002_1"].update(files=["data/XHS-002_1/note.txt"]))
    done.prepare()
    assert (done.units()["XHS-002_1"]["files"], done.units()["XHS-002_1"]["rows"]) == (
        ["data/XHS-002_1/note.txt"],
        [],
    )


def test_a_moved_row_is_followed_when_rows_are_put_above_it(done):
    edit(
        done,
        lambda units: units["XHS-003_1"].update(
            rows=[{"file": ".\\data\\总表.csv", "rows": [4]}], sections=None
        ),
    )
    done.prepare()
    rows = [
        ["XHS-001_1", "新", 1],
        ["XHS-001_1", "一", 1],
        ["XHS-002_1", "二", 1],
        ["XHS-002_1", "三", 1],
    ]
    done.table("data/总表.csv", HEADER, *rows)
    done.prepare()
    assert [unit["rows"][0]["rows"] for unit in done.units().values()] == ["2-3", "4", "5"]


def test_moving_one_paragraph_leaves_the_others_where_they_were(done):
    before = done.refs("XHS-001_1").keys()
    section = {"file": "data/XHS-001_1/note.txt", "paragraphs": "2"}
    edit(done, lambda units: units["XHS-003_1"]["sections"].append(section))
    done.prepare()
    assert before - done.refs("XHS-001_1").keys() == {done.text(section["file"]).split()[1]}


@pytest.mark.parametrize("late", ["补充/访谈3.txt", "问卷.csv", "访谈1.md"])
def test_documents_stay_units_whatever_arrives_beside_them(desk, late):
    for seed in (1, 2):
        desk.write(f"data/访谈{seed}.txt", chinese(400, seed))
    desk.prepare()
    desk.write(f"data/{late}", "反馈\n太贵了\n")
    desk.prepare()
    assert [desk.units()[f"访谈{seed}"]["files"] for seed in (1, 2)] == [
        ["data/访谈1.txt"],
        ["data/访谈2.txt"],
    ]


@pytest.mark.parametrize("copy", ["a.csv", "问卷结果.xlsx"])
def test_a_late_copy_of_a_table_is_the_duplicate(desk, copy):
    desk.table("data/问卷结果.csv", ["反馈"], ["太贵了"])
    desk.prepare()
    desk.table(f"data/{copy}", ["反馈"], ["太贵了"])
    desk.prepare()
    assert list(desk.units()) == ["问卷结果-001"]
    assert desk.manifest()[f"data/{copy}"]["disposition"] == "duplicate"


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ('"rows": "3-4"}', '"rows": "3-4",}', "broken_edit"),
        ('"rows": "3-4"', '"rows": "three"', "broken_edit"),
        ("XHS-002_1/note.txt", "XHS-002_1/nope.txt", "edit_unknown_file"),
    ],
)
def test_a_broken_edit_is_reported_with_its_line_and_never_overwritten(done, old, new, code):
    text = done.text(UNITS).replace(old, new)
    done.write(UNITS, text)
    reply = done.run("context", "prepare", "--root", "data", "--task", "Reviews")
    assert reply["error"]["code"] == code
    assert f"line {text[: text.index(new)].count(chr(10)) + 1}" in reply["assistantMessage"]
    assert done.ok("context", "status")["warnings"]
    done.finish("XHS-001_1", "Saving still works.")
    assert done.text(UNITS) == text
    os.remove(UNITS)
    assert done.ok("context", "status")["warnings"] == []
    assert len(done.units()) == 3


def test_watch_waits_until_a_file_is_fully_written(done, monkeypatch):
    monkeypatch.setattr(watch, "_QUIET_SECONDS", 0.5)
    told, stop = queue.Queue(), threading.Event()

    def run():
        with Caller(str(done.project)) as caller:
            watch.watch(caller, told.put, stop)

    (thread := threading.Thread(target=run)).start()
    try:
        assert "Watching" in told.get(timeout=30)
        time.sleep(0.6)
        with open("data/XHS-002_1/late.txt", "w", encoding="utf-8") as file:
            for line in range(8):
                print(f"line {line}", file=file, flush=True)
                time.sleep(0.2)
        assert "XHS-002_1" in told.get(timeout=30)
    finally:
        stop.set()
        thread.join()
    assert "line 7" in done.refs("XHS-002_1")
    assert done.json(STATE)["stale"] == ["XHS-002_1"]
