import json
import shutil
import subprocess

import pytest

from tests.analysis.coding import labels
from tests.desk import STATE
from tests.durability import study
from tests.durability.study import OUTPUTS

REPORT = f"{OUTPUTS}/final/Reviews"
ANSWER = "The price drives them away."


def git(desk, *arguments):
    command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *arguments]
    subprocess.run(command, cwd=desk.project, check=True, capture_output=True)


def commit(desk):
    git(desk, "add", "--all")
    git(desk, "commit", "-m", "Work")


def finals(desk):
    return {path.name: path.read_bytes() for path in desk.project.glob(f"{OUTPUTS}/final/*")}


def test_an_edited_report_is_kept_and_an_untouched_one_is_not(desk, whole):
    desk.write(f"{REPORT}.md", "My own words")
    assert "is kept as" in desk.ok("context", "report")["message"]
    study.copy(desk, "clone", "*.db")
    desk.ok("context", "report")
    assert len(finals(desk)) == 6 and b"My own words" in finals(desk).values()


def test_a_second_study_keeps_the_first_and_its_report(desk, whole):
    first, before = finals(desk), labels(desk)
    desk.prepare("--new")
    assert desk.ok("context", "report")["themes"] == []
    assert set(first.values()) < set(finals(desk).values())
    desk.prepare(name="Second")
    assert desk.json(STATE)["completed"] == []
    desk.prepare()
    assert labels(desk) == before
    desk.prepare(name="Second")
    assert desk.json(STATE)["completed"] == []


def test_a_second_study_under_the_same_name_leaves_the_name_to_the_first(desk, whole):
    assert "so the new one is “Reviews 2”" in desk.prepare("--new")["message"]
    assert "so the new one is “Reviews 3”" in desk.prepare("--new")["message"]
    assert desk.json(STATE)["completed"] == []
    desk.prepare()
    assert study.everything(desk) == whole


def test_a_new_question_never_shows_the_old_answer(desk, whole):
    desk.prepare("--question", "What do they like?")
    assert ANSWER not in desk.text(desk.ok("context", "report")["reportPath"])
    assert any(ANSWER.encode() in content for content in finals(desk).values())
    study.copy(desk, "clone", "*.db")
    desk.prepare("--question", "Why do people leave?")
    assert ANSWER in desk.text(desk.ok("context", "report")["reportPath"])


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed.")
@pytest.mark.parametrize("first", ["a command", "a hook"])
def test_a_pull_under_a_lower_revision_is_taken_in(desk, whole, first):
    ours = desk.project
    git(desk, "init", "-b", "main")
    commit(desk)
    study.copy(desk, "colleague", "*.db")
    study.save(desk, "XHS-003_1", "All done.", {"Safety": ["敏感肌能用吗"]})
    commit(desk)
    theirs, expected, revision = desk.project, labels(desk), desk.json(STATE)["revision"]
    study.go_to(desk, ours)
    while desk.json(STATE)["revision"] <= revision:
        desk.ok("context", "handoff")
    git(desk, "checkout", ".")
    git(desk, "pull", theirs, "main")
    if first == "a hook":
        desk.session().hook("SessionStart", source="startup")
    status = desk.ok("context", "status")
    assert (labels(desk), "XHS-003_1" in status["completed"], status["warnings"]) == (
        expected,
        True,
        [],
    )


@pytest.mark.parametrize("state_of", ["ours", "theirs", "both, with conflict marks"])
def test_units_finished_in_two_clones_both_count(desk, whole, state_of):
    ours = desk.project
    study.copy(desk, "colleague", "*.db")
    study.save(desk, "XHS-003_1", "All done.", {"Safety": ["敏感肌能用吗"]})
    pulled = {
        path.relative_to(desk.project): path.read_bytes()
        for path in desk.project.glob(f"{OUTPUTS}/**/XHS-003_1*")
    }
    state = desk.text(STATE)
    study.go_to(desk, ours)
    study.save(desk, "survey-001", "Service.", {"Service": ["客服不理人"]})
    for name, content in pulled.items():
        desk.write(name, content)
    if state_of != "ours":
        desk.write(STATE, state if state_of == "theirs" else f"<<<<<<<\n{state}=======\n")
    assert {"XHS-003_1", "survey-001"} <= set(desk.ok("context", "status")["completed"])
    assert {"Safety", "Service"} <= {
        theme["theme"] for theme in desk.ok("context", "report")["themes"]
    }


def test_one_commit_gives_one_report_and_what_it_lacks_is_kept(desk, whole):
    old, expected = (
        {path: content for path, content in desk.files().items() if path.suffix != ".db"},
        labels(desk),
    )
    study.save(desk, "XHS-002_1", "A later view.", {"Later": ["价格有点高"]})
    for path, content in old.items():
        path.write_bytes(content)
    assert labels(desk) == expected
    assert f"{OUTPUTS}/kept" in desk.ok("context", "status")["warnings"][0]
    kept = "".join(
        path.read_text(encoding="utf-8") for path in desk.project.glob(f"{OUTPUTS}/kept/*")
    )
    assert "A later view." in kept and json.dumps("Later") in kept
