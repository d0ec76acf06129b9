"""Every format that was released opens whole, and a newer one is left alone."""

import json
import re
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.desk import MANIFEST, STATE, UNITS
from tests.durability import study
from tests.durability.study import DATABASE, MATERIAL, OUTPUTS
from tests.rig import REPO
from voc_hooks.hooks.event import Event
from voc_hooks.hooks.main import respond
from voc_hooks.task.project import FORMAT_VERSION

FINDINGS = f"{OUTPUTS}/findings/XHS-001_1.json"
PUBLIC = [
    STATE,
    MANIFEST,
    UNITS,
    *(f"{OUTPUTS}/{name}.json" for name in ("grouping", "themes", "conclusions")),
]
COMMANDS = [
    ("status",),
    ("next",),
    ("note", "decision", "Leave out staff"),
    ("checkpoint", "--unit", "XHS-001_1", "--summary", "-"),
    ("prepare", "--root", "data", "--task", "Reviews"),
    ("prepare", "--root", "earlier", "--task", "Earlier"),
    ("report",),
    ("close",),
]


def holds(found, expected):
    """A later release may add a field to an answer, or a column to a table."""
    if isinstance(expected, dict):
        return all(name in found and holds(found[name], value) for name, value in expected.items())
    if isinstance(found, tuple):
        return list(found[: len(expected)]) == expected
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
@pytest.mark.parametrize("has_databases", [True, False])
def test_a_stored_task_opens_whole(desk, version, has_databases):
    with zipfile.ZipFile(Path(__file__).with_name(f"format-{version}.zip")) as archive:
        archive.extractall(
            desk.root, [name for name in archive.namelist() if has_databases or name[-3:] != ".db"]
        )
    study.go_to(desk, desk.root / "project")
    found, expected = study.everything(desk), json.loads((desk.root / "expected.json").read_bytes())
    assert {
        name: (found[name], value)
        for name, value in expected.items()
        if not holds(found[name], value)
    } == {}
    assert desk.prepare()["staleUnits"] == []
    assert not list(desk.project.rglob("*.damaged"))
    study.save(desk, "XHS-003_1", "All done.", {"Safety": ["敏感肌能用吗"]})
    study.assert_files_agree(desk)
    desk.prepare(root="earlier", name="Earlier")
    assert [theme["theme"] for theme in desk.ok("context", "report")["themes"]] == ["Slow delivery"]


def make_newer(path):
    if path.suffix == ".db":
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    else:
        path.write_bytes(
            re.sub(rb'"formatVersion": \d+', b'"formatVersion": 99', path.read_bytes())
        )


def assert_refused(desk, name, commands):
    before = desk.files()
    for arguments in commands:
        reply = desk.run("context", *arguments, stdin="A summary.")
        assert reply.get("error") == {"code": "newer_format"}, arguments
        assert Path(name).name in reply["assistantMessage"]
        assert desk.files() == before, arguments


@pytest.mark.parametrize("name", [DATABASE, MATERIAL, *PUBLIC])
def test_a_newer_format_is_refused_and_nothing_is_changed(desk, whole, name):
    make_newer(desk.project / name)
    assert_refused(desk, name, COMMANDS)


@pytest.mark.parametrize("name", [MATERIAL, *PUBLIC, FINDINGS])
def test_a_newer_format_is_not_rebuilt_from(desk, whole, name):
    study.copy(desk, "clone", "voc-context.db", ".gitignore")
    make_newer(desk.project / name)
    assert_refused(desk, name, COMMANDS[:1])


@pytest.mark.parametrize(
    "name", ["voc-context.db", "material.db", "themes.json", "findings/XHS-001_1.json"]
)
def test_a_newer_task_that_is_set_aside_stays_there(desk, whole, name):
    desk.ok("context", "status")
    make_newer(desk.project / OUTPUTS / "set-aside/Earlier" / name)
    assert_refused(desk, name, [("prepare", "--root", "earlier", "--task", "Earlier")])


def test_a_newer_format_is_known_however_the_file_is_laid_out(desk, whole):
    desk.write(STATE, json.dumps(desk.json(STATE) | {"formatVersion": 99}, sort_keys=True))
    assert_refused(desk, STATE, COMMANDS[:1])


def test_newer_meters_are_refused(desk, whole):
    desk.session().hook("SessionStart", source="startup")
    make_newer(meters := desk.data / "meters.db")
    before = meters.read_bytes()
    assert desk.refused("context", "next", session="one") == "newer_format"
    assert meters.read_bytes() == before


@pytest.mark.parametrize("name", [DATABASE, STATE])
def test_hooks_leave_a_newer_task_alone(desk, whole, name):
    make_newer(desk.project / name)
    before, session = desk.files(), desk.session()
    read = {"tool_name": "Read", "tool_input": {"file_path": "data/XHS-003_1/comments.csv"}}
    outputs = [
        respond(Event(session.payload(event, **read)))
        for event in ("SessionStart", "PreToolUse", "Stop")
    ]
    assert (any(outputs), desk.files()) == (False, before)


def test_every_public_field_is_in_the_manual(desk, whole):
    manual = (REPO / "docs/formats.md").read_text(encoding="utf-8")
    fields = {field for name in [*PUBLIC, FINDINGS] for field in desk.json(name)} | desk.units()[
        "XHS-001_1"
    ].keys()
    assert [field for field in fields if f"`{field}`" not in manual] == []
