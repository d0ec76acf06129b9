import subprocess
import time
import uuid

import pytest

from tests.desk import Session


class Chat(Session):
    """A session whose transcript is a chain of rows, as the host writes it."""

    def __init__(self, desk, name, source="startup", pid=None):
        super().__init__(desk, name)
        self.leaf = None
        self.tokens = 20_000
        self.pid = pid or Chat.pid
        self.started = self.hook("SessionStart", source=source)

    pid = 4_000_000  # No process has it, so a session seems killed.

    def hook(self, event, **fields):
        self.desk.set(CLAUDE_PID=self.pid)
        return super().hook(event, **fields)

    def append(self, **row):
        parent, self.leaf = self.leaf, uuid.uuid4().hex
        super().append(parentUuid=parent, uuid=self.leaf, version="2.1.358", **row)

    def say(self, content):
        self.tokens += 10
        self.answer(self.tokens, content)

    def turn(self, prompt, answer="Done."):
        heard = self.prompt(prompt)
        self.say(answer)
        return heard

    def call(self, tool, result="", *, failed=False, details=None, during=None, **arguments):
        call_id = uuid.uuid4().hex
        self.say([{"type": "tool_use", "id": call_id, "name": tool, "input": arguments}])
        if during:
            subprocess.run(during, shell=True, check=True, cwd=self.desk.project)
        block = {
            "tool_use_id": call_id,
            "type": "tool_result",
            "content": result,
            "is_error": failed,
        }
        self.append(type="user", message={"content": [block]}, toolUseResult=details)
        return call_id

    def passes(self, command, output="ok"):
        self.call("Bash", output, command=command)

    def fails(self, command, output="FAILED"):
        self.call("Bash", f"Exit code 1\n{output}", failed=True, command=command)

    def attach(self, prompt):
        self.append(type="attachment", attachment={"type": "queued_command", "prompt": prompt})

    def fill_up(self):
        self.tokens = 140_000
        self.say("Nearly full.")
        return self.hook("Stop")

    def clear(self, name):
        self.hook("SessionEnd", reason="clear")
        return Chat(self.desk, name, "clear", self.pid)

    @property
    def path(self):
        return f".claude/task-state/handoffs/{self.name}.md"

    def page(self):
        """Its handoff, as /voc:handoff writes it."""
        return self.desk.text(self.desk.ok("context", "handoff", session=self.name)["handoffPath"])


@pytest.fixture
def start(desk):
    return lambda name, **options: Chat(desk, name, **options)


@pytest.fixture
def chat(start):
    chat = start("one")
    chat.prompt("Make the parser accept tabs")
    chat.passes("ls")
    return chat


@pytest.fixture
def pause():
    """Longer than the slack between a file's clock and the transcript's."""
    return lambda: time.sleep(0.15)
