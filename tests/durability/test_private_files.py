"""Nothing that quotes a prompt or a command reaches git, or another user of the machine."""

import json
import os
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.desk import HANDOFF, STATE, chinese
from tests.durability import study
from tests.durability.study import DATABASE, NOTES, OUTPUTS
from tests.durability.test_recovery import clone, commit, git, needs_git
from voc_hooks.log import log_crash
from voc_hooks.redaction import redact

pytestmark = needs_git

SECRETS = ["plumcactus", "ottervelvet", "quartzmango", "fernwhistle", "maplecomet", "lilacanvil"]
STATE_MARKDOWN = ".claude/task-state/voc-context-state.md"
OLD_NOTE = "Count people, not likes"


def note_secrets(desk):
    for secret in SECRETS:
        text = f"The user said to log in with {secret}"
        assert redact(text) == text
        desk.ok("context", "note", "failure", text)


def note_texts(desk):
    return [text for (text,) in study.rows(desk, "SELECT text FROM notes ORDER BY id")]


def work_with_secrets(desk):
    """Leave them in notes, a kept file, a draft, a spill and a task that is set aside."""
    words = " ".join(SECRETS)
    note_secrets(desk)
    desk.write(NOTES, desk.text(NOTES) + "<<<<<<<")
    refused = f"## Evidence\n\n> {words}"
    desk.run("context", "checkpoint", "--unit", "survey-001", "--summary", "-", stdin=refused)
    desk.prepare(root="earlier", name="Earlier")
    note_secrets(desk)
    session = desk.session()
    session.answer(20_000)
    session.next()
    session.shell("./deploy", f"{words}\n{chinese(200_000)}")


def files_with_secrets(desk):
    files = desk.files()
    return [path for path in files if any(secret.encode() in files[path] for secret in SECRETS)]


def staged(desk):
    """All that the next commit would hold."""
    git(desk, "add", "-A")
    return git(desk, "grep", "--cached", "--text", "-h", "-e", "")


def assert_secrets_stay_here(desk):
    holders = files_with_secrets(desk)
    assert {"task-state", "spilled", "kept", "drafts", "Reviews"} <= {
        path.parent.name for path in holders
    }
    everything_staged = staged(desk)
    assert [secret for secret in SECRETS if secret in everything_staged] == []
    if os.name != "nt":
        assert [path for path in holders if path.stat().st_mode & 0o077] == []


@pytest.fixture
def released(desk):
    """A project that the release of format 2 wrote."""
    with zipfile.ZipFile(Path(__file__).with_name("format-2.zip")) as archive:
        archive.extractall(desk.root)
    study.go_to(desk, desk.root / "project")
    git(desk, "init")
    return desk


def test_a_fresh_project_stages_no_secret(desk, whole):
    git(desk, "init")
    work_with_secrets(desk)
    assert_secrets_stay_here(desk)
    assert SECRETS[0] in desk.text(HANDOFF)


def test_a_project_that_the_last_release_committed_stages_no_secret(released):
    commit(released)
    work_with_secrets(released)
    assert_secrets_stay_here(released)
    released.prepare()
    assert SECRETS[0] not in staged(released)
    assert len(note_texts(released)) == 1 + len(SECRETS)


def test_a_tracked_handoff_points_to_the_notes_until_the_user_takes_the_step(released):
    commit(released)
    note_secrets(released)
    assert NOTES in released.text(HANDOFF)
    assert NOTES in released.text(STATE_MARKDOWN)
    assert "Why do people leave?" in released.text(HANDOFF)
    (warning,) = released.ok("context", "status")["warnings"]
    git(released, *warning.split("`")[1].split()[1:])
    released.ok("context", "handoff")
    assert released.ok("context", "status")["warnings"] == []
    assert SECRETS[0] in released.text(HANDOFF)
    assert SECRETS[0] not in staged(released)


@pytest.mark.parametrize("has_database", [True, False])
def test_the_notes_of_an_older_state_move_with_the_first_command(released, has_database):
    if not has_database:
        (released.project / DATABASE).unlink()
    assert OLD_NOTE in released.text(STATE)
    released.ok("context", "status")
    assert OLD_NOTE not in staged(released)
    (released.project / DATABASE).unlink()
    assert OLD_NOTE in released.ok("context", "status")["message"]


def test_an_older_shelf_is_made_private_and_keeps_its_notes(released):
    shelf = released.project / OUTPUTS / "set-aside/Earlier"
    state = json.loads((shelf / "voc-context-state.json").read_bytes())
    state["notes"] = [{"kind": "failure", "text": SECRETS[0]}]
    released.write(shelf / "voc-context-state.json", json.dumps(state, indent=2))
    released.write(shelf / "handoff.md", SECRETS[0])
    with closing(sqlite3.connect(shelf / "voc-context.db")) as database, database:
        database.execute("INSERT INTO notes (kind, text) VALUES ('failure', ?)", [SECRETS[0]])
    released.ok("context", "status")
    assert SECRETS[0] not in staged(released)
    if os.name != "nt":
        assert [path for path in files_with_secrets(released) if path.stat().st_mode & 0o077] == []
    (shelf / "voc-context.db").unlink()
    released.prepare(root="earlier", name="Earlier")
    assert note_texts(released) == [SECRETS[0]]


@pytest.mark.parametrize("change", [{"taskName": "Renamed"}, {"notes": []}])
def test_a_pull_drops_no_note(desk, whole, change):
    desk.write(STATE, json.dumps(desk.json(STATE) | change, indent=2))
    assert desk.ok("context", "status")["warnings"] == []
    assert note_texts(desk) == [OLD_NOTE]
    assert desk.json(STATE)["taskName"] in desk.text(HANDOFF)


def test_a_pull_from_an_earlier_release_adds_its_notes(desk, whole):
    theirs = [{"kind": "decision", "text": text} for text in (OLD_NOTE, "Leave out staff")]
    desk.write(STATE, json.dumps(desk.json(STATE) | {"formatVersion": 2, "notes": theirs}))
    desk.ok("context", "status")
    assert study.notes(desk) == theirs
    assert "notes" not in desk.json(STATE)


def test_a_pull_that_brings_another_task_does_not_give_it_our_notes(desk, whole):
    desk.write(STATE, json.dumps(desk.json(STATE) | {"taskName": "Other", "rootDir": "earlier"}))
    desk.ok("context", "status")
    assert note_texts(desk) == []
    (kept,) = desk.project.glob(f"{OUTPUTS}/kept/voc-context-notes.*")
    assert OLD_NOTE in desk.text(kept)


def test_a_note_can_be_corrected_in_its_file_and_a_deleted_file_comes_back(desk, whole):
    desk.write(NOTES, desk.text(NOTES).replace(OLD_NOTE, "Count likes"))
    desk.ok("context", "status")
    assert "Count likes" in desk.text(HANDOFF)
    (desk.project / NOTES).unlink()
    desk.ok("context", "handoff")
    assert [note["text"] for note in study.notes(desk)] == ["Count likes"]


def test_a_clone_gets_its_handoff_when_a_session_starts(desk, whole):
    clone(desk)
    desk.session().hook("SessionStart", source="startup")
    assert "Reviews" in desk.text(HANDOFF)
    assert git(desk, "status", "--porcelain") == ""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits.")
def test_the_log_the_meters_and_a_journal_are_the_owners_alone(task):
    task.session().hook("SessionStart", source="startup")
    with closing(sqlite3.connect(task.project / DATABASE)) as database:
        database.execute("DELETE FROM units")
        paths = [log_crash("here"), task.data / "meters.db", f"{task.project / DATABASE}-journal"]
        assert [os.stat(path).st_mode & 0o077 for path in paths] == [0, 0, 0]
    os.remove(paths[0])
