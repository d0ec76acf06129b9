"""The server as the plugin starts it, called by the official client."""

import json
import os
import sys

import anyio
from mcp import Client, StdioServerParameters

from tests.desk import SUMMARY
from tests.rig import REPO

FINDINGS = [{"theme": "Price", "stance": "negative", "refs": [1, "2-4"]}]
GOOD = [
    (
        "prepare",
        {"rootDir": "data", "taskName": "Reviews", "question": "Why?", "groupBy": None},
        "unitCount",
        3,
    ),
    (
        "next_unit",
        {"statePath": ".claude/task-state/voc-context-state.json"},
        "unitId",
        "XHS-001_1",
    ),
    ("checkpoint", {"unitId": "XHS-001_1", "summary": SUMMARY}, "nextUnitId", "XHS-002_1"),
    (
        "checkpoint",
        {"unitId": "XHS-001_1", "summary": SUMMARY, "findings": FINDINGS},
        "status",
        "completed",
    ),
    (
        "checkpoint",
        {"unitId": "XHS-001_1", "summary": SUMMARY, "findings": json.dumps(FINDINGS)},
        "status",
        "completed",
    ),
    ("report", {"merge": {"Price": "Cost"}}, "themeCount", 1),
    ("report", {"conclusions": {"answer": "{Cost.people} mind the cost."}}, "concluded", True),
    ("search", {"text": "price"}, "total", 1),
    ("status", {}, "progress", {"completed": 1, "total": 3}),
    ("handoff", {}, "handoffPath", ".claude/task-state/handoff.md"),
    ("control", {"action": "auto"}, "auto", True),
    ("control", {"action": "auto", "argument": "off"}, "auto", False),
    ("control", {"action": "pause"}, "paused", True),
    ("control", {"action": "resume"}, "paused", False),
    (
        "control",
        {"action": "allow", "argument": "data/XHS-003_1/note.txt"},
        "path",
        "data/XHS-003_1/note.txt",
    ),
    ("control", {"action": "reopen", "argument": "XHS-001_1"}, "status", "pending"),
    (
        "control",
        {"action": "note", "kind": "decision", "argument": "Count people"},
        "text",
        "Count people",
    ),
    ("control", {"action": "note", "argument": "constraint: Only 2026"}, "kind", "constraint"),
]
BAD = [
    ("query", {"where": {"colour": "red"}}, "unknown_field"),
    ("prepare", {"rootDir": "../outside", "taskName": "x"}, "outside_project"),
    ("prepare", {"rootDir": "link", "taskName": "x"}, "outside_project"),
    ("prepare", {"taskName": ["x"]}, "bad_input"),
    ("next_unit", {"statePath": "../other.json"}, "other_state"),
    ("read", {"page": 9}, "no_such_page"),
    ("read", {"page": "two"}, "bad_input"),
    ("checkpoint", {"unitId": "../../x", "summary": SUMMARY}, "unknown_unit"),
    ("checkpoint", {"unitId": "XHS-002_1", "summary": " "}, "empty_summary"),
    ("checkpoint", {"unitId": "XHS-002_1", "summary": SUMMARY, "findings": "[{"}, "bad_json"),
    ("report", {"conclusions": {"answer": "90% mind the cost."}}, "unverified_conclusions"),
    ("report", {"merge": {"Nothing": "Cost"}}, "unknown_theme"),
    ("search", {"text": ""}, "empty_search"),
    ("columns", {"set": ["nothing=text"]}, "unknown_column"),
    ("codebook", {"file": "../outside/a/a.txt"}, "outside_project"),
    ("recode", {"themes": ["Nothing"]}, "unknown_theme"),
    ("label", {"id": "7", "theme": "Cost"}, "bad_id"),
    ("review", {"import": "../outside/a/a.txt"}, "outside_project"),
    ("status", {"verbose": True}, "bad_input"),
    ("handoff", {"path": "../x"}, "bad_input"),
    ("control", {"action": "delete"}, "bad_input"),
    ("control", {"action": "allow", "argument": "../outside/a/a.txt"}, "outside_project"),
    ("nothing", {}, "bad_input"),
]


def test_every_tool_with_good_and_bad_input(desk):
    desk.add_units(3)
    desk.write("../outside/a/a.txt")
    (desk.project / "link").symlink_to(desk.root / "outside")
    env = os.environ | {"VOC_PYTHON": sys.executable}
    server = StdioServerParameters(
        command=str(REPO / "bin/claude-voc"), args=["mcp"], env=env, cwd=desk.project
    )

    async def talk():
        async with Client(server) as client:

            async def call(name, arguments):
                return await client.call_tool(f"voc_context_{name}", arguments)

            tools = {
                tool.name.removeprefix("voc_context_"): tool
                for tool in (await client.list_tools()).tools
            }
            assert {name for name, tool in tools.items() if tool.annotations.read_only_hint} == {
                "read",
                "status",
                "search",
                "query",
            }
            assert tools.keys() <= {name for name, *_ in BAD}
            for name, arguments, field, value in GOOD:
                result = await call(name, arguments)
                assert json.loads(result.content[0].text) == result.structured_content
                assert result.structured_content["data"][field] == value
            page = await call("read", {"unitId": "XHS-002_1"})
            assert (page.content[0].text, page.structured_content) == (desk.pack("XHS-002_1"), None)
            before = desk.files()
            for name, arguments, code in BAD:
                result = await call(name, arguments)
                assert result.is_error and result.structured_content["error"]["code"] == code
            assert desk.files() == before
            assert not (await call("control", {"action": "close"})).is_error

    anyio.run(talk)


def test_a_deny_rule_that_comes_later_empties_the_pack(task):
    text = task.text("data/XHS-001_1/note.txt")[:19]
    assert text in task.pack("XHS-001_1")
    task.write(
        ".claude/settings.local.json",
        '{"permissions": {"deny": ["Read(./data/XHS-001_1/note.txt)"]}}',
    )
    assert text not in task.pack("XHS-001_1")
    assert "deny rule" in task.manifest()["data/XHS-001_1/note.txt"]["reason"]
