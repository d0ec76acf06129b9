"""A project on disk, with the CLI and the hooks run in this process.

For the real host, see `tests.rig`.
"""

import csv
import io
import json
import os
import random
import sys
import uuid
from contextlib import redirect_stdout
from datetime import UTC, datetime
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from voc_hooks.cli.main import run
from voc_hooks.hooks.event import Event
from voc_hooks.hooks.main import respond

SHARED = Path(os.environ.get("VOC_TEST_SHARED", Path(__file__).parents[2] / "shared"))
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="The shared samples are not here.")

SUMMARY = "## Comments and real concerns\n\nPeople mind the price.\n"
STATE = ".claude/task-state/voc-context-state.json"
HANDOFF = ".claude/task-state/handoff.md"
UNITS = "outputs/voc-context/sample-units.json"
MANIFEST = "outputs/voc-context/file-manifest.json"


def chinese(length, seed=0):
    """Sentences of common characters, in lines of 40, that no other seed shares."""
    pick = random.Random(seed).choices
    common = "的一是在不了有和人这中大为上个我以要他时来用们生到"
    common += "作地于出就分对成会可主发年动同工也能下过子说产种"
    return "".join(
        "".join(pick(common, k=19)) + "，" + "".join(pick(common, k=18)) + "。\n"
        for _ in range(length // 40)
    )


class Desk:
    def __init__(self, root, monkeypatch):
        self.root = root
        self.project = root / "我的 project"
        self.project.mkdir()
        self.data = root / "data folder"
        self.monkeypatch = monkeypatch
        monkeypatch.chdir(self.project)
        self.set(VOC_DATA=self.data, HOME=root / "home")

    def set(self, **variables):
        for name, value in variables.items():
            self.monkeypatch.setenv(name, str(value))

    def write(self, name, content="text"):
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def text(self, name):
        return (self.project / name).read_text(encoding="utf-8")

    def json(self, name):
        return json.loads(self.text(name))

    def files(self):
        return {path: path.read_bytes() for path in self.project.rglob("*") if path.is_file()}

    def add_units(self, count, folder="data"):
        for number in range(1, count + 1):
            for index, name in enumerate(("note", "comments")):
                self.write(
                    f"{folder}/XHS-{number:03}_1/{name}.txt", chinese(200, seed=number * 2 + index)
                )

    def table(self, name, *rows):
        """A CSV file, or with that suffix a workbook."""
        if name.endswith(".xlsx"):
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append(row)
            return book.save(self.write(name))
        with self.write(name).open("w", encoding="utf-8", newline="") as file:
            return csv.writer(file).writerows(rows)

    def image(self, name, size=(400, 300), seed=0):
        Image.new("RGB", size, (seed % 256, seed // 256, 90)).save(self.write(name))

    def units(self):
        return {unit["unitId"]: unit for unit in self.json(UNITS)["units"]}

    def manifest(self):
        return {file["path"]: file for file in self.json(MANIFEST)["files"]}

    def pages(self, unit):
        first = self.ok("context", "read", "--unit", unit)
        later = range(2, first["pageCount"] + 1)
        return [
            first,
            *(self.ok("context", "read", "--unit", unit, "--page", page) for page in later),
        ]

    def pack(self, unit):
        return "\n".join(page["text"] for page in self.pages(unit))

    def refs(self, unit):
        return {
            record["text"]: record["ref"] for page in self.pages(unit) for record in page["records"]
        }

    def prepare(self, *flags, root="data", name="Reviews"):
        return self.ok("context", "prepare", "--root", root, "--task", name, *flags)

    def finish(self, unit, summary=SUMMARY, *flags):
        return self.ok(
            "context", "checkpoint", "--unit", unit, "--summary", "-", *flags, stdin=summary
        )

    def run(self, *arguments, stdin="", session=None):
        """The JSON object that a command prints."""
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()) as output:
            patch.setattr(
                sys,
                "stdin",
                io.TextIOWrapper(
                    io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin), "utf-8"
                ),
            )
            if session:
                patch.setenv("CLAUDE_CODE_SESSION_ID", session)
            status = run([*map(str, arguments), "--json"])
        reply = json.loads(output.getvalue())
        assert status == ("error" in reply)
        return reply

    def ok(self, *arguments, **options):
        reply = self.run(*arguments, **options)
        assert "error" not in reply, reply["assistantMessage"] + self.log()
        return reply["data"] | {"message": reply["assistantMessage"]}

    def refused(self, *arguments, **options):
        """The code of a refusal, which must have changed nothing."""
        before = self.files()
        code = self.run(*arguments, **options)["error"]["code"]
        assert self.files() == before
        return code

    def log(self):
        path = self.data / "errors.log"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def session(self, name="one", agent=None):
        return Session(self, name, agent)


class Heard:
    """A hook's output, as the host would take it."""

    def __init__(self, output):
        self.output = output
        fields = output if isinstance(output, dict) else {}
        specific = fields.get("hookSpecificOutput", {})
        self.refusal = specific.get("permissionDecisionReason") or fields.get("reason")
        self.model = specific.get("additionalContext", "")
        self.user = fields.get("systemMessage", "")
        self.replacement = specific.get("updatedToolOutput")


class Session:
    """Plays the host for one context: it sends the payloads and writes the transcript."""

    def __init__(self, desk, name, agent=None):
        self.desk = desk
        self.name = name
        self.agent = agent
        self.fields = {"model": "some-model", "context_window": {"context_window_size": 1_000_000}}
        self._main_transcript = desk.root / f"{name}.jsonl"
        self.transcript = (
            desk.root / name / f"subagents/agent-{agent}.jsonl" if agent else self._main_transcript
        )
        desk.set(ANTHROPIC_BASE_URL="http://gateway.invalid", CLAUDE_PID=os.getpid())

    def payload(self, event, **fields):
        agent = {"agent_id": self.agent, "agent_type": "general-purpose"} if self.agent else {}
        common = {
            "session_id": self.name,
            "transcript_path": str(self._main_transcript),
            "cwd": os.getcwd(),
        }
        return {"hook_event_name": event, **common, **self.fields, **agent, **fields}

    def hook(self, event, **fields):
        heard = Heard(respond(Event(self.payload(event, **fields))))
        assert not self.desk.log()
        return heard

    def append(self, **row):
        self.transcript.parent.mkdir(parents=True, exist_ok=True)
        row = {"timestamp": datetime.now(UTC).isoformat(), "isSidechain": bool(self.agent), **row}
        with self.transcript.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row, ensure_ascii=False) + "\n")

    def answer(self, tokens, content="ok"):
        """The model speaks, and the API reports this much input."""
        usage = {
            "input_tokens": 1,
            "cache_read_input_tokens": max(0, tokens - 1),
            "output_tokens": 0,
        }
        message = {
            "id": uuid.uuid4().hex,
            "model": "some-model",
            "stop_reason": "end_turn",
            "usage": usage,
        }
        self.append(type="assistant", message=message | {"content": content})

    def fail(self, error):
        """The API answers with an error."""
        message = {
            "model": "<synthetic>",
            "content": [{"type": "text", "text": f"API Error: {error}"}],
        }
        self.append(type="assistant", isApiErrorMessage=True, message=message)

    def shell(self, command, stdout="", tool="Bash"):
        return self.use(
            tool, {"stdout": stdout, "stderr": "", "interrupted": False}, command=command
        )

    def budget(self):
        return self.desk.ok("budget", session=self.name)

    def prompt(self, text="继续"):
        heard = self.hook("UserPromptSubmit", prompt=text)
        self.append(type="user", message={"content": text})
        return heard

    def before(self, tool, call_id=None, **arguments):
        return self.hook(
            "PreToolUse",
            tool_name=tool,
            tool_input=arguments,
            tool_use_id=call_id or uuid.uuid4().hex,
        )

    def use(self, tool, response, **arguments):
        """A whole call. Returns what PreToolUse said if it refused, else what PostToolUse said."""
        call = {"tool_name": tool, "tool_input": arguments, "tool_use_id": uuid.uuid4().hex}
        before = self.hook("PreToolUse", **call)
        if before.output:
            return before
        return self.hook(
            "PostToolUse", **call, tool_response=response() if callable(response) else response
        )

    def read(self, name, **arguments):
        path = self.desk.project / name

        def response():
            lines = (
                path.read_text(encoding="utf-8", errors="replace").split("\n")
                if path.is_file()
                else []
            )
            first = arguments.get("offset", 1)
            shown = lines[first - 1 :][: arguments.get("limit")]
            file = {
                "content": "\n".join(shown),
                "startLine": first,
                "numLines": len(shown),
                "totalLines": len(lines),
            }
            return {"type": "text", "file": {"filePath": str(path), **file}}

        return self.use("Read", response, file_path=str(path), **arguments)

    def run(self, *arguments, stdin=""):
        call = {
            "tool_name": "Bash",
            "tool_input": {"command": "claude-voc"},
            "tool_use_id": uuid.uuid4().hex,
        }
        assert not self.hook("PreToolUse", **call).output
        reply = self.desk.run(*arguments, stdin=stdin, session=self.name)
        self.heard = self.hook(
            "PostToolUse", **call, tool_response={"stdout": reply["assistantMessage"], "stderr": ""}
        )
        return reply

    def next(self, *flags):
        reply = self.run("context", "next", *flags)
        return reply["error"]["code"] if "error" in reply else reply["data"]["unitId"]

    def finish(self, unit, *flags, summary=SUMMARY):
        reply = self.run(
            "context", "checkpoint", "--unit", unit, "--summary", "-", *flags, stdin=summary
        )
        if reply.get("error") == {"code": "unread_material"}:  # It is sent back only once.
            reply = self.run(
                "context", "checkpoint", "--unit", unit, "--summary", "-", *flags, stdin=summary
            )
        assert "error" not in reply, reply
        return reply["data"]
