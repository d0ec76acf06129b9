"""Part-done tasks open with the figures that their own release gave.

make_fixture.py stored each of them with that release, and the figures beside it.
"""

import json
import zipfile
from pathlib import Path

import pytest

from tests.desk import STATE, UNITS
from tests.durability import part_done, study
from tests.durability.processes import killed_at_each_step, needs_fork
from voc_hooks.task.project import FORMAT_VERSION, UPGRADE_NOTICE

TASKS = {"Study": "data", "Shop": "shop"}  # The second is set aside.
in_place_and_from_files = pytest.mark.parametrize("has_databases", [True, False])


def stored(name, study_name="part-done"):
    return zipfile.ZipFile(Path(__file__).with_name(f"{study_name}-{name}.zip"))


def unpack(desk, name, has_databases=True, study_name="part-done"):
    """Put a stored project on the desk, and give the figures of its own release."""
    with stored(name, study_name) as archive:
        members = [path for path in archive.namelist() if has_databases or path[-3:] != ".db"]
        archive.extractall(desk.root, members)
    study.go_to(desk, desk.root / "project")
    return json.loads((desk.root / "expected.json").read_bytes())


def assert_figures(expected):
    found = part_done.figures()
    if "labels" in expected:
        found["labels"] = part_done.labels()
    assert found == expected


@in_place_and_from_files
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_part_done_task_has_the_same_figures(desk, version, has_databases):
    expected = unpack(desk, version, has_databases)
    assert_figures(expected["Study"])
    report = desk.text(desk.ok("context", "report")["reportPath"])
    assert "The price drives them away." in report
    if version >= 2:
        assert f"{expected['Study']['themes']['Price']['people']} people say so." in report
    assert desk.ok("context", "status")["warnings"] == []
    files = [desk.project / STATE, *desk.project.glob(f"{study.OUTPUTS}/*.json")]
    files += desk.project.glob(f"{study.OUTPUTS}/findings/*.json")
    assert {json.loads(path.read_bytes())["formatVersion"] for path in files} == {FORMAT_VERSION}

    desk.prepare(root="shop", name="Shop")
    assert_figures(expected["Shop"])

    study.copy(desk, "clone", "*.db")
    assert_figures(expected["Shop"])
    desk.prepare(name="Study")
    assert_figures(expected["Study"])


@in_place_and_from_files
def test_what_format_2_changed_can_still_be_undone(desk, has_databases):
    unpack(desk, 2, has_databases)
    for _change in ("review", "instead of", "remove", "label"):
        desk.ok("context", "undo")
    with stored(1) as archive:
        uncorrected = json.loads(archive.read("expected.json"))["Study"]
    assert part_done.figures()["themes"] == uncorrected["themes"]


@in_place_and_from_files
def test_labels_that_format_2_gave_to_unread_records_are_taken_back(desk, has_databases):
    """That release upgraded the task of format 1, and then two more units were coded."""
    wrong = unpack(desk, "1-then-2", has_databases)["Study"]
    assert wrong["themes"]["Sharing"]["records"] == 30
    (warning,) = desk.ok("context", "status")["warnings"]
    assert "before and now: Sharing 30 → 15." in warning
    assert warning in desk.ok("context", "report")["message"]

    found = part_done.figures()
    assert found["themes"].pop("Sharing") == {"records": 15, "people": 15, "likes": 120}
    del wrong["themes"]["Sharing"]
    assert found["themes"] == wrong["themes"]
    # The save of this unit did not name those records.
    assert found["status"]["stale"] == [*wrong["status"]["stale"], "XHS-008_1"]
    assert found["status"]["pending"] == [part_done.unit_id(number) for number in range(9, 13)]
    desk.ok("context", "next", "--unit", "XHS-008_1")
    assert list(desk.refs("XHS-008_1")) == [part_done.STOCK]
    desk.ok("context", "next", "--unit", "XHS-009_1")
    assert part_done.STOCK in desk.refs("XHS-009_1")

    mended = part_done.figures()
    (desk.project / UPGRADE_NOTICE).unlink()
    study.copy(desk, "clone", "*.db")
    assert_figures(mended)
    assert desk.ok("context", "status")["warnings"] == []
    part_done.code("XHS-008_1")
    assert part_done.figures()["themes"]["Sharing"]["records"] == 18
    assert "XHS-008_1" in desk.ok("context", "status")["completed"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_task_keeps_its_figures_while_its_folder_is_away(desk, version):
    expected = unpack(desk, version)["Study"]
    (desk.project / "data").rename(desk.root / "away")
    assert_figures(expected)
    (desk.root / "away").rename(desk.project / "data")
    assert_figures(expected)


@in_place_and_from_files
def test_a_later_file_takes_no_label_from_format_1(desk, has_databases):
    expected = unpack(desk, 1, has_databases)["Study"]
    study.write_comments(desk, "XHS-013_1", [part_done.STOCK])
    expected["status"]["pending"].append("XHS-013_1")
    expected["concluded"] = False  # The file is a new wave, which has no conclusions yet.
    assert_figures(expected)


@in_place_and_from_files
def test_labels_of_format_1_follow_a_file_into_a_new_unit(desk, has_databases):
    expected = unpack(desk, 1, has_databases)["Study"]
    document = desk.json(UNITS)
    moved = [document["units"][0]["files"].pop(), document["units"][1]["files"].pop()]
    document["units"].append({"unitId": "Moved", "files": moved})
    desk.write(UNITS, json.dumps(document))
    assert part_done.figures()["themes"] == expected["themes"]


@in_place_and_from_files
@pytest.mark.parametrize("version", [1, 2])
def test_words_that_are_read_better_and_coded_hidden_sheets_keep_their_labels(
    desk, version, has_databases
):
    """read_anew.py stored these. Of their two hidden sheets, one was coded."""
    expected = unpack(desk, version, has_databases, study_name="read-anew")
    expected["status"]["pending"] = []
    expected["status"]["completed"].insert(1, "a-002")  # The batch of the rows with new words.
    assert_figures(expected)
    for words in ("太贵了 & 不买", "2 @$40"):
        found = desk.ok("context", "query", "--text", words, "--theme", "Price")
        assert found["total"]["records"] == 6
    hidden = [line for line in desk.prepare(name="Study")["warnings"] if "Hidden" in line]
    assert hidden[0].startswith("Hidden sheets are left out: uncoded.xlsx [Old].")
    study.copy(desk, "clone", "*.db")
    assert_figures(expected)


@in_place_and_from_files
def test_messages_that_lose_their_markup_or_page_text_keep_their_labels(desk, has_databases):
    """chats.py stored this. Format 2 kept no places, so they are known by their former words."""
    unpack(desk, 2, has_databases, study_name="chats")
    desk.prepare(name="Study")
    texts_by_theme = {
        "Spout": "The lid & the spout both leak",
        "Drips": "@ mine drips as well",
        "Noise": "The new model is too loud",
        "Lid": "The lid leaks\nin my bag",
        "Hum": "Mine hums at night",
        "Seal": "Der Deckel ist undicht",
        "Heat": "Der Griff wird zu heiß",
    }
    for theme, text in texts_by_theme.items():
        records = desk.ok("context", "query", "--theme", theme)["records"]
        assert [record["text"] for record in records] == [text]


def test_the_user_is_told_which_figures_of_format_1_have_moved(desk):
    unpack(desk, 1)
    path = f"data/{part_done.unit_id(2)}/comments.csv"
    desk.write(path, "\n".join(desk.text(path).splitlines()[:-1]))  # One of three has gone.
    (notice,) = [line for line in desk.ok("context", "status")["warnings"] if "anew" in line]
    assert "before and now: Sharing 12 → 11." in notice


@pytest.mark.parametrize("version", [1, 2])
def test_a_hook_that_meets_the_task_first_loses_nothing(desk, version):
    expected = unpack(desk, version)["Study"]
    session = desk.session()
    assert "Study" in session.hook("SessionStart", source="startup").model
    assert "is closed" in session.read(f"data/{part_done.unit_id(1)}/comments.csv").refusal
    session.hook("PreCompact", trigger="manual")
    study.copy(desk, "clone", "*.db")
    assert_figures(expected)


@needs_fork
@pytest.mark.parametrize("name", [1, "1-then-2"])
def test_an_upgrade_that_is_killed_is_finished_by_the_next_command(desk, name):
    unpack(desk, name)
    stored_project = desk.project
    study.copy(desk, "undisturbed")
    expected = part_done.figures()
    warnings = desk.ok("context", "status")["warnings"]
    study.go_to(desk, stored_project)
    for _ in killed_at_each_step(desk, "status", stride=3):
        assert desk.ok("context", "status")["warnings"] == warnings
        assert_figures(expected)
