"""Part-done tasks open with the figures that their own release gave.

make_fixture.py stored each of them with that release, and the figures beside it.
"""

import json
import zipfile
from pathlib import Path

import pytest

from tests.desk import STATE
from tests.durability import part_done, study
from voc_hooks.task.project import FORMAT_VERSION

TASKS = {"Study": "data", "Shop": "shop"}  # The second is set aside.
in_place_and_from_files = pytest.mark.parametrize("has_databases", [True, False])


def stored(name):
    return zipfile.ZipFile(Path(__file__).with_name(f"part-done-{name}.zip"))


def unpack(desk, name, has_databases=True):
    """Put a stored project on the desk, and give the figures of its own release."""
    with stored(name) as archive:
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
@pytest.mark.parametrize("version", [2])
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

    study.copy(desk, "clone", "*.db")
    assert_figures(expected["Study"])
    desk.prepare(root="shop", name="Shop")
    assert_figures(expected["Shop"])


@in_place_and_from_files
def test_what_format_2_changed_can_still_be_undone(desk, has_databases):
    unpack(desk, 2, has_databases)
    for _change in ("review", "instead of", "remove", "label"):
        desk.ok("context", "undo")
    with stored(1) as archive:
        uncorrected = json.loads(archive.read("expected.json"))["Study"]
    assert part_done.figures()["themes"] == uncorrected["themes"]
