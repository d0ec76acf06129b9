import json

import pytest

from tests.desk import HANDOFF
from voc_hooks.hooks.main import HANDLERS


def test_it_gives_the_real_decision(task):
    task.ok("context", "next")
    refused = task.ok("hook", "PreToolUse", "--tool", "Read", "--path", "data/XHS-002_1/note.txt")
    assert refused["decision"] == "deny"
    assert refused["reason"] in refused["output"]["hookSpecificOutput"]["permissionDecisionReason"]
    passed = task.ok("hook", "PreToolUse", "--path", "data/XHS-001_1/note.txt")
    assert (passed["decision"], passed["output"]) == ("pass", None)


def test_a_level_names_what_it_would_write(task):
    task.ok("context", "next")
    crossed = task.ok("hook", "PostToolUse", "--path", "data/XHS-001_1/note.txt", "--used", 140_000)
    assert HANDOFF in crossed["wouldWrite"]
    assert "84%" in crossed["output"]["systemMessage"]


def test_a_payload_speaks_for_its_own_session(task):
    task.session("one").next()
    for name, decision in (("one", "pass"), ("two", "deny")):
        payload = task.session(name).payload("PreToolUse", tool_name="Read")
        payload["tool_input"] = {"file_path": "data/XHS-001_1/note.txt"}
        assert (
            task.ok("hook", "PreToolUse", "--payload", "-", stdin=json.dumps(payload))["decision"]
            == decision
        )


@pytest.mark.parametrize("event", HANDLERS)
@pytest.mark.parametrize("prepared", [True, False])
def test_it_changes_nothing(desk, event, prepared):
    desk.add_units(2)
    if prepared:
        desk.prepare()
        desk.ok("context", "next")
    before = desk.files()
    desk.ok("hook", event, "--path", "data/XHS-001_1/note.txt", "--used", 160_000)
    assert desk.files() == before
    assert not (desk.data / "meters.db").exists()
