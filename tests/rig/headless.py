"""A session of `claude -p`, spoken to in stream-json."""

import json
import queue
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tests.rig.processes import kill_tree
from tests.rig.script import Json

FLAGS = [
    "-p",
    "--verbose",
    "--input-format=stream-json",
    "--output-format=stream-json",
    "--include-hook-events",
]


@dataclass(frozen=True)
class Turn:
    """The host's events for one turn. The last is its result."""

    events: list[Json]

    @property
    def text(self) -> str:
        return str(self.events[-1].get("result", ""))

    @property
    def is_error(self) -> bool:
        return bool(self.events[-1]["is_error"])

    @property
    def session_id(self) -> str:
        return str(self.events[-1]["session_id"])

    @property
    def hooks(self) -> list[Json]:
        """Each hook that ran, with its `hook_event`, `stdout`, `stderr` and `exit_code`."""
        return [event for event in self.events if event.get("subtype") == "hook_response"]

    @property
    def shown(self) -> list[str]:
        """What hooks told the user through `systemMessage`, or as the reason to end its turn."""
        outputs = [
            json.loads(hook["stdout"]) for hook in self.hooks if hook["stdout"].startswith("{")
        ]
        return [
            output[field]
            for output in outputs
            for field in ("systemMessage", "stopReason")
            if field in output
        ]


class Headless:
    def __init__(self, command: list[str], cwd: Path, env: dict[str, str]) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            [*command, *FLAGS],
            cwd=cwd,
            env=env,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._events: queue.Queue[Json | None] = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, prompt: str, timeout: float = 120) -> Turn:
        """Type a prompt, or a command such as /clear, and wait for the turn to end."""
        message = {"type": "user", "message": {"role": "user", "content": prompt}}
        print(json.dumps(message), file=self._process.stdin, flush=True)
        return self.next_turn(timeout)

    def next_turn(self, timeout: float = 120) -> Turn:
        """Wait for a turn to end.

        The host starts one by itself when a background agent finishes.
        """
        deadline = time.monotonic() + timeout
        events: list[Json] = []
        while not events or events[-1]["type"] != "result":
            try:
                event = self._events.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                raise TimeoutError(
                    f"The turn took over {timeout} s. Its last events: {events[-3:]}"
                ) from None
            if event is None:
                raise EOFError(f"Claude Code exited in mid-turn. Its last events: {events[-3:]}")
            events.append(event)
        return Turn(events)

    def wait_for_servers(self, timeout: float = 60) -> None:
        """2.1.150 starts a turn while MCP servers are still connecting, and a script answers before
        they have.
        """
        question = {
            "type": "control_request",
            "request_id": "servers",
            "request": {"subtype": "mcp_status"},
        }
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            print(json.dumps(question), file=self._process.stdin, flush=True)
            events = iter(lambda: self._events.get(timeout=timeout), None)
            answer = next(event for event in events if event["type"] == "control_response")
            if {server["status"] for server in answer["response"]["response"]["mcpServers"]} == {
                "connected"
            }:
                return
            time.sleep(0.2)
        raise TimeoutError(f"The MCP servers did not connect in {timeout} s.")

    def kill(self) -> None:
        """End as a crash would: no hook gets to run. A script may call this in mid-turn."""
        if self._process.poll() is None:
            kill_tree(self._process.pid)
        self._process.wait(10)

    def close(self) -> None:
        """End as a user would, so that SessionEnd runs."""
        assert self._process.stdin
        with suppress(BrokenPipeError, subprocess.TimeoutExpired):
            self._process.stdin.close()
            self._process.wait(10)
        self.kill()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                try:
                    self._events.put(json.loads(line))
                except json.JSONDecodeError:
                    self._events.put({"type": "stderr", "text": line})
        self._events.put(None)
