"""`kill -9` under many writers, and at every step of the operations that have several."""

import itertools
import json
import os
import random
import shutil
import signal
import time
from collections import Counter

import pytest

from tests.desk import STATE
from tests.durability import study, writers
from tests.durability.processes import (
    killed_at_each_step,
    needs_fork,
    start,
)
from tests.durability.study import OUTPUTS, assert_files_agree, assert_nothing_is_torn, everything

pytestmark = needs_fork

WRITERS = 32
WRITES = int(os.environ.get("VOC_TEST_WRITES", "200"))


def storm(desk, size, is_enough, *, switches=False):
    """Kill and replace writers until their answers are enough, and give every answer."""
    chance, seeds, log = random.Random(7), itertools.count(), desk.root / "answers.jsonl"
    crowd = [start(desk, writers.write, log, slot, next(seeds), switches) for slot in range(size)]
    try:
        while not is_enough(writers.answers(log)):
            time.sleep(chance.uniform(0, 0.3))
            (victim := chance.choice(crowd)).kill()
            victim.join()
            assert_nothing_is_torn(desk)
            for slot, writer in enumerate(crowd):
                if not writer.is_alive():
                    assert writer.exitcode == -signal.SIGKILL
                    crowd[slot] = start(desk, writers.write, log, slot, next(seeds), switches)
    finally:
        for writer in crowd:
            writer.kill()
        for writer in crowd:
            writer.join()
    answers = writers.answers(log)
    print(
        f"{next(seeds)} kills; {Counter(answer['error'] or answer['kind'] for answer in answers)}"
    )
    return answers


def lost(desk, answers):
    notes = {text for (text,) in study.rows(desk, "SELECT text FROM notes")}
    findings = set(study.rows(desk, "SELECT unit_id, theme FROM findings"))
    lines = {
        line
        for (text,) in study.rows(desk, "SELECT text FROM summaries")
        for line in text.splitlines()
    }
    is_kept = {
        "note": lambda unit, mark: mark in notes,
        "summary": lambda unit, mark: mark in lines,
        "findings": lambda unit, mark: mark in lines and (unit, mark) in findings,
        "next": lambda unit, mark: unit in desk.json(STATE)["inProgress"],
        "prepare": lambda unit, mark: f"data/{unit}/{mark}txt" in desk.manifest(),
    }
    return [
        answer for answer in answers if not is_kept[answer["kind"]](answer["unit"], answer["mark"])
    ]


def test_32_writers_that_are_killed_lose_no_acknowledged_write(desk):
    desk.add_units(WRITERS + 1)
    desk.prepare()
    answers = storm(desk, WRITERS, lambda answers: len(answers) >= WRITES)
    assert [answer for answer in answers if answer["error"]] == []
    without_databases = shutil.copytree(
        desk.project, desk.root / "copy", ignore=shutil.ignore_patterns("*.db*")
    )
    desk.ok("context", "status")
    assert_files_agree(desk)
    assert lost(desk, answers) == []
    assert not list(desk.project.rglob("*.damaged"))

    study.go_to(desk, without_databases)
    desk.ok("context", "status")
    assert lost(desk, answers) == []
    assert desk.log() == ""


def test_writers_lose_nothing_while_the_task_is_switched_under_them(desk):
    desk.add_units(2)
    desk.add_units(1, folder="other")
    desk.prepare(name="data")
    answers = storm(
        desk,
        6,
        lambda answers: sum(each["kind"] == "switch" for each in answers) >= WRITES // 25,
        switches=True,
    )
    assert [
        answer
        for answer in answers
        if answer["error"] not in (None, "no_task", "replaced_meanwhile")
    ] == []
    notes = set()
    for folder, count in (("data", 2), ("other", 1)):
        assert desk.prepare(root=folder, name=folder)["unitCount"] == count
        assert_files_agree(desk)
        notes |= {note["text"] for note in study.notes(desk)}
    assert {
        answer["mark"] for answer in answers if answer["kind"] == "note" and not answer["error"]
    } <= notes
    assert not list(desk.project.rglob("*.damaged"))


def test_a_first_prepare_that_is_killed_can_be_run_again(desk):
    desk.add_units(2)
    desk.image("data/XHS-001_1/long.png", (300, 4_000))
    for _ in killed_at_each_step(desk, "prepare", "--root", "data", "--task", "Reviews"):
        assert desk.ok("context", "status")["taskName"] in (None, "Reviews")
        assert desk.prepare()["unitCount"] == 2
        assert_files_agree(desk)
        tiles = desk.pages("XHS-001_1")[0]["images"]
        assert len(tiles) > 1
        assert all(map(os.path.exists, tiles))


@pytest.mark.parametrize("root", ["earlier", "new"])
def test_a_switch_that_is_killed_leaves_both_tasks_whole(desk, whole, root):
    desk.add_units(1, folder="new")
    state = desk.json(STATE)
    for _ in killed_at_each_step(desk, "prepare", "--root", root, "--task", "Other"):
        assert desk.ok("context", "status")["taskName"] in ("Reviews", "Other")
        assert desk.prepare(root=root, name="Other")["unitCount"] == 1
        assert desk.json(STATE)["completed"] == ["XHS-001_1"] * (root == "earlier")
        assert desk.json(f"{OUTPUTS}/set-aside/Reviews/voc-context-state.json") == state
        assert_files_agree(desk)
        desk.prepare()
        assert_files_agree(desk)
        assert study.rows(desk, study.FINDINGS) == whole["findings"]
        assert desk.refs("XHS-001_1") == whole["refs"]["XHS-001_1"]


def test_a_second_study_that_is_killed_leaves_the_first_under_its_name(desk, whole):
    for _ in killed_at_each_step(desk, "prepare", "--root", "data", "--task", "Reviews", "--new"):
        assert desk.ok("context", "status")["taskName"] in ("Reviews", "Reviews 2")
        desk.prepare()
        assert_files_agree(desk)
        assert desk.json(STATE)["completed"] == whole["status"]["completed"]


def test_a_checkpoint_that_is_killed_is_saved_whole_or_not_at_all(desk, whole):
    desk.write(
        "findings.json", json.dumps([{"theme": "Service", "stance": "negative", "refs": [1]}])
    )
    flags = "--unit", "survey-001", "--summary", "-", "--findings", "findings.json"
    outcomes = set()
    for _ in killed_at_each_step(desk, "checkpoint", *flags, stdin="No one answers."):
        desk.ok("context", "themes")
        assert_files_agree(desk)
        has_theme = "Service" in desk.text(f"{OUTPUTS}/themes.json")
        state = desk.json(STATE)
        outcomes.add(
            (has_theme, "survey-001" in state["completed"], "survey-001" in state["summaries"])
        )
    assert outcomes == {(False, False, False), (True, True, True)}


def test_a_rename_by_hand_that_is_killed_keeps_the_unit_and_its_refs(desk, whole):
    study.edit_units(
        desk,
        lambda units: (
            units["XHS-001_1"].update(unitId="a"),
            units["survey-002"].update(unitId="b"),
        ),
    )
    for _ in killed_at_each_step(desk, "status"):
        assert sorted(desk.ok("context", "status")["completed"]) == ["XHS-002_1", "a", "b"]
        assert_files_agree(desk)
        assert [desk.refs("a"), desk.refs("b")] == [
            whole["refs"]["XHS-001_1"],
            whole["refs"]["survey-002"],
        ]


def test_a_rebuild_that_is_killed_starts_again(desk, whole):
    for path in desk.project.glob(".claude/task-state/*.db"):
        path.unlink()
    for _ in killed_at_each_step(desk, "status"):
        assert everything(desk) == whole
