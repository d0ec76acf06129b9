"""The safety net in an ordinary session."""

import json

import pytest

from tests.desk import chinese


@pytest.fixture
def session(desk):
    session = desk.session()
    session.prompt("Make the parser accept tabs")
    edit = {
        "type": "tool_use",
        "id": "a",
        "name": "Edit",
        "input": {"file_path": str(desk.project / "parser.py")},
    }
    test = {
        "type": "tool_use",
        "id": "b",
        "name": "Bash",
        "input": {"command": "TOKEN=abc123xyz pytest -q"},
    }
    session.answer(20_000, [edit, test])
    failure = {
        "type": "tool_result",
        "tool_use_id": "b",
        "is_error": True,
        "content": "FAILED test_tabs",
    }
    session.append(type="user", message={"content": [failure]})
    return session


def test_it_is_silent_and_creates_nothing_until_the_handoff_level(desk, session):
    session.answer(130_000)
    assert session.shell("ls").output == session.hook("Stop").output == {}
    assert list(desk.project.iterdir()) == []


def test_an_assumed_limit_refuses_nothing_and_a_known_one_does(desk, session):
    desk.write("setup.py", chinese(16_000))
    session.answer(260_000)
    assert not session.read("setup.py").refusal
    desk.set(VOC_CONTEXT_LIMIT=272_000)
    assert "272,000" in session.read("setup.py").refusal


def test_it_leaves_room_for_the_hosts_own_compaction(desk, session):
    desk.set(ANTHROPIC_BASE_URL="https://api.anthropic.com")
    session.fields["context_window"] = {"context_window_size": 200_000}
    desk.write("setup.py", chinese(10_000))
    session.answer(166_000)
    assert not session.read("setup.py").refusal
    assert session.hook("PreCompact", trigger="auto").output == ""


def test_one_batch_stops_at_100_000_tokens(desk, session):
    paths = [desk.write(f"{seed}.py", chinese(16_000, seed)) for seed in range(10)]
    refusals = [session.before("Read", file_path=str(path)).refusal for path in paths]
    assert 4 <= refusals.count(None) <= 5
    session.answer(120_000)
    assert not session.read(paths[-1]).refusal


def test_a_big_folder_of_material_brings_one_suggestion(desk, session):
    for seed in range(12):
        desk.write(f"访谈/{seed}.txt", chinese(16_000, seed))
    desk.write("notes/a.txt")
    assert session.read("notes/a.txt").output == {}
    assert "context prepare --root 访谈" in session.read("访谈/0.txt").model
    assert session.read("访谈/1.txt").output == {}


def test_a_code_repositorys_documents_bring_none(desk, session):
    desk.write("package.json")
    for seed in range(12):
        desk.write(f"docs/{seed}.md", chinese(16_000, seed))
    assert session.read("docs/0.md").output == {}


def test_a_session_that_went_on_to_prepare_a_task_hands_off_the_task(desk, session):
    session.answer(140_000)
    assert "/clear" in session.shell("ls").user
    desk.add_units(2)
    session.run("context", "prepare", "--root", "data", "--task", "Reviews")
    session.hook("SessionEnd", reason="clear")
    told = desk.session("two").hook("SessionStart", source="clear").model
    assert "XHS-001_1" in told and "accept tabs" not in told


def test_half_an_emoji_in_an_error_does_not_stop_the_meter(session):
    error = {
        "type": "assistant",
        "message": {"model": "<synthetic>", "content": "API Error: \ud83d"},
    }
    call = {"type": "tool_use", "id": "c", "name": "Read", "input": {"file_path": "\ud83d"}}
    rows = [{"type": "assistant", "message": {"id": "\ud83d", "content": [call]}}, error]
    with session.transcript.open("a", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    assert session.shell("ls").output == {}
